#include "files/trash.h"

#include "platform/clock.h"
#include "platform/file.h"
#include "platform/file_lock.h"

#define SECONDS_PER_DAY (24 * 60 * 60)
#define LONGEST_NAME 200 // leaves room for a number

static char *path_in(const char *trash, const char *part, const char *name) {
    return rt_format("%s/%s/%s", trash, part, name);
}

static bool is_taken(const char *trash, const char *name) {
    char *file = path_in(trash, "files", name);
    bool taken = rt_link_info(file).kind != RT_FILE_MISSING;
    free(file);
    return taken;
}

// The file's own name if that is free, made safe to type as an argument.
static char *free_name(const char *trash, const char *path) {
    char *plain = rt_format("%.*s", LONGEST_NAME, rt_path_name(path));
    for (char *at = plain; *at; at++) {
        if ((unsigned char)*at < ' ' || *at == '\x7F' || (at == plain && *at == '-')) {
            *at = '_';
        }
    }
    char *name = rt_strdup(plain);
    for (int number = 2; is_taken(trash, name); number++) {
        free(name);
        name = rt_format("%s~%d", plain, number);
    }
    free(plain);
    return name;
}

// The origin is written first, so that a kill never leaves a file without one.
static bool put_locked(const char *trash, const char *path, bool copy, RtError *error) {
    char *name = free_name(trash, path);
    char *origin = path_in(trash, "origins", name);
    char *file = path_in(trash, "files", name);
    bool ok = rt_file_write(origin, path, strlen(path), error) &&
              (copy ? rt_copy_tree(path, file, error) : rt_move_tree(path, file, error));
    free(file);
    free(origin);
    free(name);
    return ok;
}

bool rt_trash_put(const char *trash, const char *path, bool copy, RtError *error) {
    char *files = path_in(trash, "files", "");
    char *origins = path_in(trash, "origins", "");
    bool ok = rt_folder_make(files, error) && rt_folder_make(origins, error);
    RtFileLock *lock = rt_file_lock(trash, true);
    ok = ok && put_locked(trash, path, copy, error);
    rt_file_unlock(lock);
    free(origins);
    free(files);
    return ok;
}

static int compare_items(const void *a, const void *b) {
    const RtTrashItem *first = a, *second = b;
    return first->time != second->time ? (first->time > second->time ? 1 : -1) : strcmp(first->name, second->name);
}

void rt_trash_list(const char *trash, RtTrashItems *items) {
    RtStrings names = {0};
    char *files = path_in(trash, "files", "");
    rt_folder_list(files, &names, NULL);
    rt_array_each (name, &names) {
        char *path = path_in(trash, "origins", *name);
        char *origin = rt_file_read(path, NULL, NULL);
        if (origin) {
            *rt_array_push(items) = (RtTrashItem){rt_strdup(*name), origin, (double)rt_file_info(path).modified / 1e9};
        }
        free(path);
    }
    if (items->count > 1) {
        qsort(items->items, items->count, sizeof *items->items, compare_items);
    }
    free(files);
    rt_strings_free(&names);
}

void rt_trash_items_free(RtTrashItems *items) {
    rt_array_each (item, items) {
        free(item->name);
        free(item->origin);
    }
    rt_array_free(items);
}

static void discard(const char *trash, const char *name) {
    char *file = path_in(trash, "files", name);
    char *origin = path_in(trash, "origins", name);
    if (rt_remove_tree(file, NULL)) {
        remove(origin);
    }
    free(origin);
    free(file);
}

static bool is_empty_folder(const char *path) {
    RtStrings names = {0};
    bool empty = rt_link_info(path).kind == RT_FILE_FOLDER && rt_folder_list(path, &names, NULL) && names.count == 0;
    rt_strings_free(&names);
    return empty;
}

bool rt_trash_restore(const char *trash, const RtTrashItem *item, RtError *error) {
    RtFileLock *lock = rt_file_lock(trash, true);
    char *file = path_in(trash, "files", item->name);
    char *parent = rt_path_parent(item->origin);
    bool is_free = rt_link_info(item->origin).kind == RT_FILE_MISSING;
    // A folder that was emptied and then removed comes back with the first of its files.
    bool ok = (is_empty_folder(file) && rt_is_folder(item->origin)) ||
              (rt_folder_make(parent, error) && (is_free || put_locked(trash, item->origin, false, error)) &&
               rt_move_tree(file, item->origin, error));
    if (ok) {
        discard(trash, item->name);
    }
    free(parent);
    free(file);
    rt_file_unlock(lock);
    return ok;
}

void rt_trash_expire(const char *trash) {
    RtFileLock *lock = rt_file_lock(trash, false);
    RtTrashItems items = {0};
    if (lock) {
        rt_trash_list(trash, &items);
    }
    rt_array_each (item, &items) {
        if (rt_clock_calendar() - item->time > RT_TRASH_DAYS * SECONDS_PER_DAY) {
            discard(trash, item->name);
        }
    }
    rt_trash_items_free(&items);
    rt_file_unlock(lock);
}
