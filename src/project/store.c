#include "project/store.h"

#include "files/encoding.h"
#include "project/internal.h"
#include "project/plist.h"

#include <sys/stat.h>

#define VERSION 1
// How Codea writes booleans in Data.plist.
#define TRUE_TEXT "§"
#define FALSE_TEXT "§§"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct RtStore {
    RtSandbox *sandbox;
    RtStoreKind kind;
    char *path;
    plist_t root; // NULL until read, and after a failed save
    plist_t values;
    char *real; // where the file was last seen, if anywhere
    uint64_t stamp;
};

static bool has_version(RtStoreKind kind) {
    return kind == RT_STORE_LOCAL || kind == RT_STORE_GLOBAL;
}

static char *path_of(const RtProject *project, RtStoreKind kind) {
    switch (kind) {
    case RT_STORE_LOCAL:
        return rt_format("%s/Local/%s.plist", project->data, project->name);
    case RT_STORE_GLOBAL:
        return rt_format("%s/Global.plist", project->data);
    default:
        return rt_format("%s/%s.plist", project->folder, kind == RT_STORE_INFO ? "Info" : "Data");
    }
}

// Changes when the file does, which another running program may cause. 0 if there is none.
static uint64_t stamp_of(const char *real) {
    struct stat status;
    if (!real || stat(real, &status) != 0) {
        return 0;
    }
    int64_t facts[] = {(int64_t)status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
    return rt_hash(facts, sizeof facts, 0) | 1;
}

// Returns true if the file is not as it was at the last call.
static bool restamp(RtStore *store) {
    uint64_t old = store->stamp;
    free(store->real);
    store->real = rt_sandbox_find(store->sandbox, store->path, NULL);
    store->stamp = stamp_of(store->real);
    return store->stamp != old;
}

static void forget(RtStore *store) {
    plist_free(store->root);
    store->root = store->values = NULL;
}

static void start_empty(RtStore *store) {
    forget(store);
    store->root = store->values = plist_new_dict();
    if (has_version(store->kind)) {
        store->values = plist_new_dict();
        plist_dict_set_item(store->root, "Version", plist_new_uint(VERSION));
        plist_dict_set_item(store->root, "Values", store->values);
    }
}

static bool set_aside(RtStore *store, const char *cause, RtError *notice, RtError *error) {
    char *aside = rt_format("%s.corrupt", store->path);
    for (int number = 2; rt_sandbox_is_file(store->sandbox, aside); number++) {
        free(aside);
        aside = rt_format("%s.corrupt-%d", store->path, number);
    }
    bool ok = rt_sandbox_rename(store->sandbox, store->path, aside, error);
    char *real = rt_sandbox_find(store->sandbox, aside, NULL);
    if (ok) {
        rt_fail(notice, "%s is corrupt (%s), so it was set aside as %s", store->real, cause, real ? real : aside);
        start_empty(store);
        restamp(store);
    } else {
        rt_fail(error, "%s is corrupt (%s), and cannot be set aside: %s", store->real, cause, error->message);
    }
    free(real);
    free(aside);
    return ok;
}

static bool load(RtStore *store, RtError *notice, RtError *error) {
    size_t size;
    char *bytes = rt_sandbox_read(store->sandbox, store->path, &size, error);
    if (!bytes) {
        return false;
    }
    bool cut_short;
    RtError cause = {"it ends too soon, or lacks its values"};
    store->root = rt_plist_parse(bytes, size, &cut_short, &cause);
    store->values = has_version(store->kind) ? plist_dict_get_item(store->root, "Values") : store->root;
    free(bytes);

    uint64_t version = VERSION;
    plist_t version_node = has_version(store->kind) ? plist_dict_get_item(store->root, "Version") : NULL;
    if (plist_get_node_type(version_node) == PLIST_UINT) {
        plist_get_uint_val(version_node, &version);
    }
    if (version > VERSION) {
        return rt_fail(error, "%s was saved by a newer Reticle (format %llu); update Reticle to use it", store->real,
                       (unsigned long long)version);
    }
    // What is left of an Info.plist still orders the tabs.
    bool whole = plist_get_node_type(store->values) == PLIST_DICT && (!cut_short || store->kind == RT_STORE_INFO);
    return whole || set_aside(store, cause.message, notice, error);
}

RtStore *rt_store_open(RtProject *project, RtStoreKind kind, RtError *notice, RtError *error) {
    *notice->message = '\0';
    RtStore *store = rt_map_get(&project->stores, kind);
    if (!store) {
        store = rt_new(RtStore);
        *store = (RtStore){.sandbox = project->sandbox, .kind = kind, .path = path_of(project, kind)};
        rt_map_set(&project->stores, kind, store);
    }
    if (!restamp(store) && store->root) {
        return store;
    }
    forget(store);
    if (!store->real) {
        start_empty(store);
    } else if (!load(store, notice, error)) {
        forget(store);
        return NULL;
    }
    return store;
}

// A key as XML gives it back.
static char *stored_key(const char *key) {
    size_t size = strlen(key);
    return rt_to_plain_text(key, &size);
}

static RtStoredValue value_of(plist_t node) {
    RtStoredValue value = {0};
    uint64_t number = 0;
    switch (plist_get_node_type(node)) {
    case PLIST_BOOLEAN:
        return (RtStoredValue){RT_VALUE_BOOLEAN, .integer = plist_bool_val_is_true(node)};
    case PLIST_UINT:
        plist_get_uint_val(node, &number);
        return (RtStoredValue){RT_VALUE_INTEGER, .integer = (int64_t)number};
    case PLIST_REAL:
        plist_get_real_val(node, &value.number);
        value.kind = RT_VALUE_NUMBER;
        return value;
    case PLIST_DATA:
        value.bytes = plist_get_data_ptr(node, &number);
        return (RtStoredValue){RT_VALUE_STRING, .bytes = value.bytes ? value.bytes : "", .size = number};
    case PLIST_STRING:
        value.bytes = rt_plist_string(node);
        if (strcmp(value.bytes, TRUE_TEXT) == 0 || strcmp(value.bytes, FALSE_TEXT) == 0) {
            return (RtStoredValue){RT_VALUE_BOOLEAN, .integer = strcmp(value.bytes, TRUE_TEXT) == 0};
        }
        return (RtStoredValue){RT_VALUE_STRING, .bytes = value.bytes, .size = strlen(value.bytes)};
    default:
        return value;
    }
}

RtStoredValue rt_store_get(const RtStore *store, const char *key) {
    char *stored = stored_key(key);
    RtStoredValue value = value_of(plist_dict_get_item(store->values, stored));
    free(stored);
    return value;
}

void rt_store_list(const RtStore *store, RtStrings *keys) {
    plist_dict_iter entries = NULL;
    plist_dict_new_iter(store->values, &entries);
    for (;;) {
        char *key = NULL;
        plist_t value = NULL;
        plist_dict_next_item(store->values, entries, &key, &value);
        if (!value) {
            break;
        }
        *rt_array_push(keys) = key;
    }
    free(entries);
    rt_strings_sort(keys);
}

static bool fits_in_xml(RtStoredValue value) {
    for (size_t i = 0; i < value.size; i++) {
        if ((unsigned char)value.bytes[i] < ' ' && value.bytes[i] != '\n' && value.bytes[i] != '\t') {
            return false;
        }
    }
    return rt_is_utf8(value.bytes, value.size) && strcmp(value.bytes, TRUE_TEXT) != 0 &&
           strcmp(value.bytes, FALSE_TEXT) != 0;
}

static plist_t node_of(RtStoredValue value, RtStoreKind kind) {
    switch (value.kind) {
    case RT_VALUE_BOOLEAN:
        return has_version(kind) ? plist_new_bool(value.integer != 0)
                                 : plist_new_string(value.integer ? TRUE_TEXT : FALSE_TEXT);
    case RT_VALUE_INTEGER:
        return plist_new_uint((uint64_t)value.integer);
    case RT_VALUE_NUMBER:
        return plist_new_real(value.number);
    default:
        return fits_in_xml(value) ? plist_new_string(value.bytes) : plist_new_data(value.bytes, value.size);
    }
}

static bool fail_for_size(RtError *error) {
    return rt_fail(error, "a store's limit is 64 MB; use saveText for more");
}

static bool save(RtStore *store, RtError *error) {
    size_t size;
    char *xml = rt_plist_write(store->root, &size);
    bool ok = size <= RT_LARGEST_PLIST ? rt_sandbox_write(store->sandbox, store->path, xml, size, error)
                                       : fail_for_size(error);
    free(xml);
    restamp(store);
    if (!ok) {
        forget(store);
    }
    return ok;
}

static bool is_same(RtStoredValue a, RtStoredValue b) {
    return a.kind == b.kind && a.integer == b.integer && a.number == b.number && a.size == b.size &&
           (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

bool rt_store_set(RtStore *store, const char *key, RtStoredValue value, RtError *error) {
    if (is_same(rt_store_get(store, key), value)) {
        return true; // games save their best score on every frame
    }
    if (value.size + strlen(key) > RT_LARGEST_PLIST) {
        return fail_for_size(error);
    }
    char *stored = stored_key(key);
    if (value.kind == RT_VALUE_NONE) {
        plist_dict_remove_item(store->values, stored);
    } else {
        plist_dict_set_item(store->values, stored, node_of(value, store->kind));
    }
    free(stored);
    return save(store, error);
}

bool rt_store_clear(RtStore *store, RtError *error) {
    if (plist_dict_get_size(store->values) == 0) {
        return true;
    }
    start_empty(store);
    return save(store, error);
}

void rt_stores_hide(RtProject *project) {
    for (RtStoreKind kind = RT_STORE_LOCAL; kind < RT_STORE_INFO; kind++) {
        char *path = path_of(project, kind);
        if (rt_sandbox_is_file(project->sandbox, path)) {
            rt_sandbox_remove(project->sandbox, path, NULL);
        }
        free(path);
    }
}

static void free_store(void *item) {
    RtStore *store = item;
    forget(store);
    free(store->real);
    free(store->path);
    free(store);
}

void rt_stores_free(RtProject *project) {
    rt_map_free(&project->stores, free_store);
}
