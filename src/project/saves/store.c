// A store is a property list, and a journal of the changes made since that was written. A small store has no journal.
// A large one adds a record for each save, and writes the list only when the journal has outgrown it, or the run ends.
// Applying a journal twice does no harm, so a kill between those two steps loses nothing.
//
// A single file or a zip never changes the lists that it ships. Its journal stays, and lies over each new version.
#include "project/store.h"

#include "platform/file.h"
#include "platform/file_lock.h"
#include "project/internal.h"
#include "project/saves/values.h"

#include <errno.h>

#define VERSION 1
// Up to this size, writing the whole list costs about what a record does.
#define SMALL_STORE 4096

struct RtStore {
    RtProject *project;
    RtStoreKind kind;
    char *path;    // of the list: as the program sees it if that is in the project, otherwise real
    char *journal; // real
    char *folder;  // the journal's, which writers lock
    RtValues values;
    bool loaded;
    uint64_t list_stamp, journal_stamp, journal_inode;
    size_t journal_size; // as far as its records are whole
    size_t merged_size;  // what was left of it after the last merge
    bool unsynced, appended;
};

static bool is_in_project(const RtStore *store) {
    return store->kind == RT_STORE_PROJECT || store->kind == RT_STORE_INFO;
}

static bool keeps_journal(const RtStore *store) {
    return is_in_project(store) && !rt_saves_in_place(store->project) && !store->project->protect_saves;
}

static RtStore *store_of(RtProject *project, RtStoreKind kind) {
    RtStore *store = rt_map_get(&project->stores, kind);
    if (store) {
        return store;
    }
    store = rt_new(RtStore);
    *store = (RtStore){project, kind};
    if (kind == RT_STORE_LOCAL) {
        store->path = rt_slot_path(project->data, project->slot, RT_SLOT_VALUES);
        store->journal = rt_slot_path(project->data, project->slot, RT_SLOT_JOURNAL);
    } else if (kind == RT_STORE_GLOBAL) {
        store->path = rt_format("%s/Global.plist", project->data);
        store->journal = rt_format("%s/Global.journal", project->data);
    } else {
        const char *name = kind == RT_STORE_INFO ? "Info" : "Data";
        store->path = rt_format("%s/%s.plist", project->folder, name);
        store->journal = rt_format("%s/%s.journal", project->notes, name);
    }
    store->folder = rt_path_parent(store->journal);
    store->values.textual_booleans = is_in_project(store);
    rt_map_set(&project->stores, kind, store);
    return store;
}

// Its real path, for the caller to free; NULL if there is none.
static char *find_list(const RtStore *store) {
    return is_in_project(store)      ? rt_sandbox_find(store->project->sandbox, store->path, NULL)
           : rt_is_file(store->path) ? rt_strdup(store->path)
                                     : NULL;
}

static uint64_t stamp_list(const RtStore *store) {
    char *real = find_list(store);
    uint64_t stamp = real ? rt_file_stamp(real) : 0;
    free(real);
    return stamp;
}

static void stamp_journal(RtStore *store) {
    store->journal_stamp = rt_file_stamp(store->journal);
    store->journal_inode = rt_file_info(store->journal).inode;
}

static bool set_aside(RtStore *store, const char *real, const char *cause, RtError *notice, RtError *error) {
    if (store->kind == RT_STORE_INFO) {
        return rt_fail(error, "%s is broken (%s); mend or delete it", real, cause);
    }
    if (store->project->protect_saves || keeps_journal(store)) {
        rt_fail(notice, "%s is corrupt (%s), so it is passed over", real, cause);
        return true;
    }
    char *aside = rt_format("%s.corrupt", real);
    for (int number = 2; rt_link_info(aside).kind != RT_FILE_MISSING; number++) {
        free(aside);
        aside = rt_format("%s.corrupt-%d", real, number);
    }
    bool ok = rt_file_rename(real, aside) ||
              rt_fail(error, "%s is corrupt (%s), and cannot be set aside: %s", real, cause, strerror(errno));
    if (ok) {
        rt_fail(notice, "%s is corrupt (%s), so it was set aside as %s", real, cause, aside);
    }
    free(aside);
    return ok;
}

static bool read_list(RtStore *store, const char *real, RtError *notice, RtError *error) {
    size_t size;
    char *bytes = rt_file_read(real, &size, error);
    if (!bytes) {
        return false;
    }
    RtError cause = {"it lacks its values"};
    plist_t root = rt_plist_decode(bytes, size, &cause);
    free(bytes);
    plist_t values = is_in_project(store) ? root : plist_dict_get_item(root, "Values");
    plist_t version_node = is_in_project(store) ? NULL : plist_dict_get_item(root, "Version");
    uint64_t version = VERSION;
    if (plist_get_node_type(version_node) == PLIST_UINT) {
        plist_get_uint_val(version_node, &version);
    }
    bool ok = true;
    if (version > VERSION) {
        ok = rt_fail(error, "%s was saved by a newer Reticle (format %llu); update Reticle to use it", real,
                     (unsigned long long)version);
    } else if (plist_get_node_type(values) == PLIST_DICT) {
        rt_values_import(&store->values, values);
    } else {
        ok = set_aside(store, real, cause.message, notice, error);
    }
    plist_free(root);
    return ok;
}

// Applies the records that are new.
static bool read_journal(RtStore *store, RtError *error) {
    stamp_journal(store);
    FILE *file = fopen(store->journal, "rb");
    if (!file) {
        return errno == ENOENT || errno == ENOTDIR ||
               rt_fail(error, "cannot read %s: %s", store->journal, strerror(errno));
    }
    RtBuffer records = {0};
    char block[1 << 14];
    fseek(file, (long)store->journal_size, SEEK_SET);
    while (!feof(file) && !ferror(file)) {
        rt_buffer_append(&records, block, fread(block, 1, sizeof block, file));
    }
    bool ok = !ferror(file) || rt_fail(error, "cannot read %s", store->journal);
    fclose(file);
    store->journal_size += rt_journal_apply(&store->values, rt_buffer_text(&records), records.count);
    rt_array_free(&records);
    return ok;
}

static bool is_current(const RtStore *store) {
    if (store->project->protect_saves) {
        return store->loaded && (!is_in_project(store) || store->list_stamp == stamp_list(store));
    }
    return store->loaded && store->list_stamp == stamp_list(store) &&
           store->journal_stamp == rt_file_stamp(store->journal);
}

// Takes in what other programs have saved. The caller holds the lock.
static bool catch_up(RtStore *store, RtError *notice, RtError *error) {
    if (is_current(store)) {
        return true;
    }
    RtFileInfo journal = rt_file_info(store->journal);
    bool only_grew = store->loaded && store->list_stamp == stamp_list(store) && !keeps_journal(store) &&
                     journal.inode == store->journal_inode && journal.size >= store->journal_size;
    bool starts_empty = store->project->empty_saves && store->kind != RT_STORE_INFO;
    bool ok = true;
    if (!only_grew) {
        rt_values_clear(&store->values);
        store->journal_size = 0;
        char *real = starts_empty && !is_in_project(store) ? NULL : find_list(store);
        ok = !real || read_list(store, real, notice, error);
        store->list_stamp = stamp_list(store);
        free(real);
    }
    store->loaded = ok && (starts_empty || read_journal(store, error));
    return store->loaded;
}

static RtFileLock *lock(const RtStore *store, bool to_write) {
    if (to_write && !store->project->protect_saves) {
        rt_folder_make(store->folder, NULL);
    }
    return rt_file_lock(store->folder, true);
}

RtStore *rt_store_open(RtProject *project, RtStoreKind kind, RtError *notice, RtError *error) {
    *notice->message = '\0';
    RtStore *store = store_of(project, kind);
    if (is_current(store)) {
        return store;
    }
    RtFileLock *held = lock(store, false);
    bool ok = catch_up(store, notice, error);
    rt_file_unlock(held);
    return ok ? store : NULL;
}

RtStoredValue rt_store_get(const RtStore *store, const char *key) {
    char *stored = rt_values_key(key);
    RtStoredValue value = rt_values_get(&store->values, stored);
    free(stored);
    return value;
}

void rt_store_list(const RtStore *store, RtStrings *keys) {
    rt_array_each (entry, &store->values.entries) {
        if ((*entry)->node) {
            *rt_array_push(keys) = rt_strdup((*entry)->key);
        }
    }
    rt_strings_sort(keys);
}

static bool fail_for_size(RtError *error) {
    return rt_fail(error, "a store's limit is 64 MB; use saveText for more");
}

static bool write_real(const RtStore *store, const char *real, const char *bytes, size_t size, RtError *error) {
    int64_t growth = (int64_t)size - (int64_t)rt_file_info(real).size;
    return rt_sandbox_charge(store->project->sandbox, growth, error) && rt_file_write(real, bytes, size, error);
}

static bool write_list(RtStore *store, RtError *error) {
    plist_t root = rt_values_export(&store->values);
    if (!is_in_project(store)) {
        plist_t values = root;
        root = plist_new_dict();
        plist_dict_set_item(root, "Version", rt_plist_new_integer(VERSION));
        plist_dict_set_item(root, "Values", values);
    }
    size_t size;
    char *xml = rt_plist_write(root, &size);
    plist_free(root);
    bool ok = size > RT_LARGEST_PLIST ? fail_for_size(error)
              : is_in_project(store)
                  ? rt_sandbox_write(store->project->sandbox, store->path, xml, size, error)
                  : store->project->protect_saves || write_real(store, store->path, xml, size, error);
    free(xml);
    store->list_stamp = stamp_list(store);
    return ok;
}

// Leaves one record for each key that was changed.
static bool rewrite_journal(RtStore *store, RtError *error) {
    RtBuffer records = {0};
    rt_array_each (entry, &store->values.entries) {
        if ((*entry)->changed) {
            rt_journal_add(&records, (*entry)->key, rt_values_get(&store->values, (*entry)->key));
        }
    }
    bool ok = write_real(store, store->journal, records.items, records.count, error);
    store->journal_size = ok ? records.count : store->journal_size;
    stamp_journal(store);
    rt_array_free(&records);
    return ok;
}

// Call it only when the journal holds every change that is in memory.
static bool merge_journal(RtStore *store, RtError *error) {
    if (keeps_journal(store)) {
        return rewrite_journal(store, error);
    }
    int64_t freed = (int64_t)store->journal_size;
    rt_sandbox_charge(store->project->sandbox, -freed, NULL);
    if (!write_list(store, error) || (remove(store->journal) != 0 && errno != ENOENT)) {
        rt_sandbox_charge(store->project->sandbox, freed, NULL);
        return false;
    }
    store->journal_size = 0;
    stamp_journal(store);
    return true;
}

static bool append(RtStore *store, const RtBuffer *records, RtError *error) {
    bool is_torn = rt_file_info(store->journal).size != store->journal_size; // by a kill or a full disk
    bool is_long = store->journal_size > 2 * store->values.bytes + SMALL_STORE &&
                   (!keeps_journal(store) || store->journal_size > 2 * store->merged_size);
    if (is_torn && !merge_journal(store, error)) {
        return false;
    }
    if (is_long && !is_torn) {
        merge_journal(store, NULL);
        store->merged_size = store->journal_size;
    }
    if (!rt_sandbox_charge(store->project->sandbox, (int64_t)records->count, error)) {
        return false;
    }
    FILE *file = fopen(store->journal, "ab");
    bool ok = file && fwrite(records->items, records->count, 1, file) == 1;
    ok = (file && fclose(file) == 0 && ok) || rt_fail(error, "cannot write %s: %s", store->journal, strerror(errno));
    store->journal_size += ok ? records->count : 0;
    store->unsynced = store->appended = true;
    stamp_journal(store);
    return ok;
}

// Applies changes, in memory and on the disk. `growth` is the most that they add.
static bool commit(RtStore *store, const RtBuffer *records, size_t growth, RtError *error) {
    bool is_small = store->values.bytes + growth <= SMALL_STORE;
    bool protect = store->project->protect_saves;
    bool as_list = is_small && !keeps_journal(store) && (protect || store->journal_stamp == 0);
    bool ok = as_list || protect || append(store, records, error);
    if (ok) {
        rt_journal_apply(&store->values, records->items, records->count);
        ok = !as_list || write_list(store, error);
    }
    store->loaded = ok;
    return ok;
}

static bool needs_saving(const RtStore *store, const char *key, RtStoredValue value) {
    const RtValueEntry *entry = rt_values_find(&store->values, key);
    bool is_shipped = keeps_journal(store) && entry && !entry->changed; // the next version might ship another
    return is_shipped || !rt_stored_values_equal(rt_values_get(&store->values, key), value);
}

static bool set_locked(RtStore *store, const char *key, RtStoredValue value, RtError *error) {
    size_t old_size = rt_values_get(&store->values, key).size, growth = strlen(key) + value.size;
    if (value.kind != RT_VALUE_NONE && store->values.bytes - old_size + growth > RT_LARGEST_PLIST) {
        return fail_for_size(error);
    }
    RtBuffer record = {0};
    rt_journal_add(&record, key, value);
    bool ok = commit(store, &record, growth, error);
    rt_array_free(&record);
    return ok;
}

bool rt_store_set(RtStore *store, const char *key, RtStoredValue value, RtError *error) {
    char *stored = rt_values_key(key);
    bool ok = true;
    if (needs_saving(store, stored, value)) { // games save their best score on every frame
        RtFileLock *held = lock(store, true);
        if (!store->project->protect_saves && !keeps_journal(store) && store->values.bytes <= SMALL_STORE) {
            store->loaded = false; // a small list can be replaced twice within a tick of the clock, and keep its stamp
        }
        ok = catch_up(store, NULL, error) && set_locked(store, stored, value, error);
        rt_file_unlock(held);
    }
    free(stored);
    return ok;
}

bool rt_store_clear(RtStore *store, RtError *error) {
    RtFileLock *held = lock(store, store->values.bytes > 0);
    bool ok = catch_up(store, NULL, error);
    RtBuffer records = {0};
    rt_array_each (entry, &store->values.entries) {
        if ((*entry)->node) {
            rt_journal_add(&records, (*entry)->key, (RtStoredValue){RT_VALUE_NONE});
        }
    }
    ok = ok && (records.count == 0 || commit(store, &records, 0, error));
    rt_array_free(&records);
    rt_file_unlock(held);
    return ok;
}

void rt_stores_sync(RtProject *project) {
    for (RtStoreKind kind = 0; kind <= RT_STORE_INFO; kind++) {
        RtStore *store = rt_map_get(&project->stores, kind);
        FILE *file = store && store->unsynced ? fopen(store->journal, "r+b") : NULL;
        if (file) {
            rt_file_sync(file);
            fclose(file);
        }
        if (store) {
            store->unsynced = false;
        }
    }
}

// Turns a saved copy of a shipped list into a journal of what differs. Returns true if the journal now has it all.
static bool journal_copy(RtStore *store, plist_t copy, const char *shipped_path) {
    RtValues saved = {0};
    rt_values_import(&saved, copy);
    plist_t shipped = rt_plist_read(shipped_path);
    if (shipped) {
        rt_values_import(&store->values, shipped);
    }
    rt_array_each (entry, &saved.entries) {
        RtStoredValue value = rt_values_get(&saved, (*entry)->key);
        if (!rt_stored_values_equal(value, rt_values_get(&store->values, (*entry)->key))) {
            rt_values_set(&store->values, (*entry)->key, value);
        }
    }
    bool ok = read_journal(store, NULL) && rewrite_journal(store, NULL);
    plist_free(shipped);
    rt_values_clear(&saved);
    return ok;
}

void rt_stores_migrate(RtProject *project, bool with_info) {
    char *files = rt_slot_path(project->data, project->slot, RT_SLOT_FILES);
    const RtStoreKind kinds[] = {RT_STORE_PROJECT, RT_STORE_INFO};
    for (size_t i = 0; !rt_saves_in_place(project) && i < 1U + with_info; i++) {
        RtStore *store = store_of(project, kinds[i]);
        char *path = rt_format("%s/%s", files, rt_path_name(store->path));
        char *shipped = rt_format("%s/%s", project->real_folder, rt_path_name(store->path));
        RtFileLock *held = lock(store, false);
        plist_t copy = rt_plist_read(path);
        // The copy of Info.plist also orders the saved tabs, so it stays.
        if (copy && journal_copy(store, copy, project->is_lone ? "" : shipped) && kinds[i] == RT_STORE_PROJECT) {
            remove(path);
        }
        plist_free(copy);
        rt_file_unlock(held);
        free(shipped);
        free(path);
    }
    free(files);
}

void rt_stores_hide(RtProject *project) {
    rt_sandbox_remove(project->sandbox, store_of(project, RT_STORE_PROJECT)->path, NULL);
}

static void close_store(void *item) {
    RtStore *store = item;
    if (store->appended && !keeps_journal(store)) {
        RtFileLock *held = lock(store, false);
        if (catch_up(store, NULL, NULL) && store->journal_stamp != 0) {
            merge_journal(store, NULL); // if this fails, the journal stays
        }
        rt_file_unlock(held);
    }
    rt_values_clear(&store->values);
    free(store->folder);
    free(store->journal);
    free(store->path);
    free(store);
}

void rt_stores_free(RtProject *project) {
    rt_stores_sync(project);
    rt_map_free(&project->stores, close_store);
}
