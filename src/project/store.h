// Saved values under keys. docs/reference/storage.md describes the files.
#pragma once
#include "project/project.h"

#include <stdint.h>

typedef enum RtStoreKind {
    RT_STORE_LOCAL,
    RT_STORE_PROJECT,
    RT_STORE_GLOBAL,
    RT_STORE_INFO,
} RtStoreKind;

typedef enum RtStoredKind {
    RT_VALUE_NONE,
    RT_VALUE_BOOLEAN,
    RT_VALUE_INTEGER,
    RT_VALUE_NUMBER,
    RT_VALUE_STRING,
} RtStoredKind;

typedef struct RtStoredValue {
    RtStoredKind kind;
    int64_t integer; // also a boolean
    double number;
    const char *bytes; // borrowed; from a store, until that is next used
    size_t size;
} RtStoredValue;

typedef struct RtStore RtStore;

// The store as its file is now; the project owns it. A corrupt file is set aside, and `notice` says so; otherwise its
// message is empty.
RtStore *rt_store_open(RtProject *project, RtStoreKind kind, RtError *notice, RtError *error);

RtStoredValue rt_store_get(const RtStore *store, const char *key);
// In byte order.
void rt_store_list(const RtStore *store, RtStrings *keys);
// Each writes at once, so that a kill loses nothing. After a failure the store is as it was. RT_VALUE_NONE deletes.
bool rt_store_set(RtStore *store, const char *key, RtStoredValue value, RtError *error);
bool rt_store_clear(RtStore *store, RtError *error);

// Waits until the disk has all that was saved.
void rt_stores_sync(RtProject *project);

// For a single file or a zip: takes the values out of a saved copy of Data.plist, and perhaps of Info.plist.
void rt_stores_migrate(RtProject *project, bool with_info);
// Hides the Data.plist of a project whose saves are protected.
void rt_stores_hide(RtProject *project);
void rt_stores_free(RtProject *project);
