// The values of a store in memory, and their forms in a property list and in a journal.
#pragma once
#include "base/map.h"
#include "project/plist.h"
#include "project/store.h"

typedef struct RtValueEntry {
    char *key;
    plist_t node; // NULL once deleted
    bool changed; // since the property list was read or written
} RtValueEntry;

// libplist takes longer to change a dictionary the larger that is, so the entries are kept here. Zeroed, it is empty.
typedef struct RtValues {
    RT_ARRAY(RtValueEntry *) entries; // in the order of the file
    RtMap by_key;
    size_t bytes;          // about what they take as XML
    bool textual_booleans; // as Codea writes them
} RtValues;

// The form in which a property list can hold a key, for the caller to free.
char *rt_values_key(const char *key);
// NULL if the key was never set.
const RtValueEntry *rt_values_find(const RtValues *values, const char *key);
RtStoredValue rt_values_get(const RtValues *values, const char *key);
void rt_values_set(RtValues *values, const char *key, RtStoredValue value);
bool rt_stored_values_equal(RtStoredValue a, RtStoredValue b);
// Keeps `textual_booleans`.
void rt_values_clear(RtValues *values);

// Adds the entries of a dictionary, as unchanged.
void rt_values_import(RtValues *values, plist_t dictionary);
// A new dictionary.
plist_t rt_values_export(const RtValues *values);

// Appends the record of one change.
void rt_journal_add(RtBuffer *journal, const char *key, RtStoredValue value);
// Applies the records that are whole, and returns how many bytes they take. A NUL must follow `bytes`.
size_t rt_journal_apply(RtValues *values, const char *bytes, size_t size);
