#include "files/folder_index.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <ctype.h>
#include <math.h>

// File times are coarse, so a change soon after another may leave the folder's stamp as it was.
#define SETTLING_SECONDS 0.5

typedef RT_ARRAY(const char *) Bucket;

typedef struct Folder {
    uint64_t stamp;
    double expiry; // when to read it again, even if the stamp is the same
    RtStrings names;
    RtMap known;   // from the hash of a name
    RtMap buckets; // from the hash of a folded spelling
} Folder;

static uint64_t folded_hash(const char *spelling) {
    char *folded = rt_name_fold(spelling);
    uint64_t hash = rt_path_hash(folded);
    free(folded);
    return hash;
}

static void add_spelling(Folder *folder, const char *spelling, const char *name) {
    uint64_t key = folded_hash(spelling);
    Bucket *bucket = rt_map_get(&folder->buckets, key);
    if (!bucket) {
        bucket = rt_new(Bucket);
        rt_map_set(&folder->buckets, key, bucket);
    }
    if (bucket->count == 0 || bucket->items[bucket->count - 1] != name) {
        *rt_array_push(bucket) = name;
    }
}

static void add_name(Folder *folder, const char *given) {
    if (rt_map_get(&folder->known, rt_path_hash(given))) {
        return;
    }
    char *name = rt_strdup(given);
    *rt_array_push(&folder->names) = name;
    rt_map_set(&folder->known, rt_path_hash(name), name);
    RtStrings spellings = {0};
    rt_name_spellings(name, &spellings);
    rt_array_each (spelling, &spellings) {
        char *mangled = rt_name_mangle(*spelling);
        add_spelling(folder, *spelling, name);
        add_spelling(folder, mangled, name);
        free(mangled);
    }
    rt_strings_free(&spellings);
}

static void free_bucket(void *item) {
    Bucket *bucket = item;
    rt_array_free(bucket);
    free(bucket);
}

static void free_folder(void *item) {
    Folder *folder = item;
    rt_map_free(&folder->buckets, free_bucket);
    rt_map_free(&folder->known, NULL);
    rt_strings_free(&folder->names);
    free(folder);
}

static void restamp(Folder *folder, const char *path) {
    folder->stamp = rt_file_stamp(path);
    bool settled = fabs(rt_clock_calendar() - (double)rt_file_info(path).modified / 1e9) > SETTLING_SECONDS;
    folder->expiry = settled ? INFINITY : rt_clock_now() + SETTLING_SECONDS;
}

// Forgets a folder that has changed, and then returns NULL.
static Folder *current(RtFolderIndex *index, const char *path) {
    Folder *folder = rt_map_get(&index->folders, rt_path_hash(path));
    if (folder && (folder->stamp != rt_file_stamp(path) || rt_clock_now() > folder->expiry)) {
        free_folder(rt_map_remove(&index->folders, rt_path_hash(path)));
        return NULL;
    }
    return folder;
}

static Folder *read_folder(RtFolderIndex *index, const char *path) {
    Folder *folder = rt_new(Folder);
    restamp(folder, path);
    double start = rt_clock_now();
    RtStrings names = {0};
    rt_folder_list(path, &names, NULL);
    rt_array_each (name, &names) {
        add_name(folder, *name);
    }
    rt_strings_free(&names);
    folder->expiry += rt_clock_now() - start;
    rt_map_set(&index->folders, rt_path_hash(path), folder);
    return folder;
}

static void add_matches(const Folder *folder, const char *word, RtStrings *names) {
    const Bucket *bucket = rt_map_get(&folder->buckets, folded_hash(word));
    for (size_t i = 0; bucket && i < bucket->count; i++) {
        *rt_array_push(names) = rt_strdup(bucket->items[i]);
    }
}

void rt_folder_index_find(RtFolderIndex *index, const char *folder, const char *word, RtStrings *names) {
    const Folder *known = current(index, folder);
    known = known ? known : read_folder(index, folder);
    add_matches(known, word, names);
    if (*word == '_' && isdigit((unsigned char)word[1])) {
        add_matches(known, word + 1, names);
    }
}

void rt_folder_index_before_change(RtFolderIndex *index, const char *path) {
    char *parent = rt_path_parent(path);
    current(index, parent);
    free(parent);
}

void rt_folder_index_after_change(RtFolderIndex *index, const char *path) {
    char *parent = rt_path_parent(path);
    Folder *folder = rt_map_get(&index->folders, rt_path_hash(parent));
    if (folder && rt_link_info(path).kind != RT_FILE_MISSING) {
        add_name(folder, rt_path_name(path));
    }
    if (folder) {
        restamp(folder, parent);
    }
    free(parent);
}

void rt_folder_index_clear(RtFolderIndex *index) {
    rt_map_free(&index->folders, free_folder);
}
