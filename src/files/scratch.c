// Each lies in an outer folder of its own, which its process locks.
#include "files/scratch.h"

#include "files/paths.h"
#include "platform/file.h"

// Made only once the outer folder is locked, so it also tells that from a user's folder with a similar name.
#define INNER_NAME "reticle-scratch"

static void remove_if_abandoned(const char *outer) {
    RtFileInfo info = rt_link_info(outer);
    char *inner = rt_format("%s/" INNER_NAME, outer);
    RtFileLock *lock =
        info.kind == RT_FILE_FOLDER && info.own && rt_is_folder(inner) ? rt_file_lock(outer, false) : NULL;
    if (lock) {
        rt_remove_tree(outer, NULL);
    }
    rt_file_unlock(lock);
    free(inner);
}

static void sweep_beside(const char *outer) {
    char *folder = rt_path_parent(outer);
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        if (rt_starts_with(*name, "reticle-")) {
            char *path = rt_format("%s/%s", folder, *name);
            remove_if_abandoned(path);
            free(path);
        }
    }
    rt_strings_free(&names);
    free(folder);
}

bool rt_scratch_make(RtScratch *scratch, RtError *error) {
    char *made = rt_folder_make_temporary(error);
    if (!made) {
        return false;
    }
    char *outer = rt_path_resolve(made);
    *scratch = (RtScratch){rt_format("%s/" INNER_NAME, outer), rt_file_lock(outer, true)};
    if (scratch->lock) { // not every file system has locks
        sweep_beside(outer);
    }
    bool ok = rt_folder_make(scratch->path, error);
    if (!ok) {
        rt_scratch_remove(scratch);
    }
    free(outer);
    free(made);
    return ok;
}

void rt_scratch_remove(RtScratch *scratch) {
    if (!scratch->path) {
        return;
    }
    char *outer = rt_path_parent(scratch->path);
    rt_remove_tree(outer, NULL);
    rt_file_unlock(scratch->lock);
    free(outer);
    free(scratch->path);
    *scratch = (RtScratch){0};
}
