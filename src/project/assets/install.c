#include "project/assets/install.h"

#include "files/archive.h"
#include "files/names.h"
#include "files/paths.h"
#include "files/scratch.h"
#include "platform/file.h"
#include "project/assets/find.h"
#include "project/assets/packs.h"

#include <errno.h>
#include <stdio.h>
#include <sys/stat.h>

#define DEEPEST 4

// Appends the paths in a folder, without litter and links.
static void list_paths(const char *folder, RtStrings *paths) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        char *path = rt_format("%s/%s", folder, *name);
        struct stat status;
        if (!rt_name_is_litter(*name) && lstat(path, &status) == 0 &&
            (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode))) {
            *rt_array_push(paths) = path;
        } else {
            free(path);
        }
    }
    rt_strings_free(&names);
}

static size_t count_media(const char *folder, bool deep) {
    RtStrings paths = {0};
    list_paths(folder, &paths);
    size_t count = 0;
    rt_array_each (path, &paths) {
        if (rt_asset_kind_of(*path) != RT_ASSET_TEXT) {
            count++;
        } else if (deep && rt_is_folder(*path)) {
            count += count_media(*path, true);
        }
    }
    rt_strings_free(&paths);
    return count;
}

// With `marked`, only the folders that have a pack's extension count; otherwise any that holds pictures or sounds.
static void find_packs(const char *folder, bool marked, int depth, RtStrings *packs) {
    if (marked ? rt_name_has_extension(folder, RT_PACK_EXTENSIONS) : count_media(folder, false) > 0) {
        *rt_array_push(packs) = rt_strdup(folder);
        return;
    }
    RtStrings paths = {0};
    list_paths(folder, &paths);
    rt_array_each (path, &paths) {
        if (depth < DEEPEST && rt_is_folder(*path)) {
            find_packs(*path, marked, depth + 1, packs);
        }
    }
    rt_strings_free(&paths);
}

static bool copy_tree(const char *from, const char *to, RtError *error) {
    if (!rt_is_folder(from)) {
        size_t size;
        char *bytes = rt_file_read(from, &size, error);
        bool ok = bytes && rt_file_write(to, bytes, size, error);
        free(bytes);
        return ok;
    }
    RtStrings paths = {0};
    list_paths(from, &paths);
    bool ok = rt_folder_make(to, error);
    for (size_t i = 0; ok && i < paths.count; i++) {
        char *target = rt_format("%s/%s", to, rt_path_name(paths.items[i]));
        ok = strcmp(paths.items[i], to) == 0 || copy_tree(paths.items[i], target, error);
        free(target);
    }
    rt_strings_free(&paths);
    return ok;
}

static char *name_of(const char *folder) {
    const char *name = rt_path_name(folder);
    return rt_name_has_extension(name, RT_PACK_EXTENSIONS) ? rt_name_stem(name) : rt_strdup(name);
}

// The copy is made under a hidden name, so that a failure leaves the old pack as it was.
static bool install(const char *data_folder, const char *source, RtPacks *installed, RtError *error) {
    char *name = name_of(source);
    char *draft = rt_format("%s/" RT_PACKS_FOLDER "/.%s.draft", data_folder, name);
    char *target = rt_format("%s/" RT_PACKS_FOLDER "/%s.assets", data_folder, name);
    bool ok = rt_remove_tree(draft, error) && copy_tree(source, draft, error) && rt_remove_tree(target, error) &&
              (rename(draft, target) == 0 || rt_fail(error, "cannot make %s: %s", target, strerror(errno)));
    if (ok) {
        *rt_array_push(installed) = (RtPack){rt_strdup(name), count_media(target, true)};
    }
    rt_remove_tree(draft, NULL);
    free(target);
    free(draft);
    free(name);
    return ok;
}

static bool install_folder(const char *data_folder, const char *folder, RtPacks *installed, RtError *error) {
    RtStrings packs = {0};
    find_packs(folder, true, 0, &packs);
    if (packs.count == 0) {
        find_packs(folder, false, 0, &packs);
    }
    bool ok = packs.count > 0 || rt_fail(error, "it holds no pack, picture or sound");
    rt_array_each (pack, &packs) {
        ok = ok && install(data_folder, *pack, installed, error);
    }
    rt_strings_free(&packs);
    return ok;
}

static bool install_archive(const char *data_folder, const char *path, RtPacks *installed, RtError *error) {
    RtScratch scratch;
    if (!rt_scratch_make(&scratch, error)) {
        return false;
    }
    // Loose pictures make a pack with the zip's name.
    char *stem = rt_name_stem(rt_path_name(path));
    char *name = name_of(stem);
    char *folder = rt_format("%s/%s", scratch.path, rt_name_is_plain(name) ? name : "Pack");
    bool ok = rt_archive_unpack(path, folder, error) && install_folder(data_folder, folder, installed, error);
    rt_scratch_remove(&scratch);
    free(folder);
    free(name);
    free(stem);
    return ok;
}

bool rt_packs_install(const char *data_folder, const char *path, RtPacks *installed, RtError *error) {
    char *real = rt_path_resolve(path);
    bool ok = rt_is_folder(path)    ? install_folder(data_folder, real, installed, error)
              : rt_is_archive(path) ? install_archive(data_folder, real, installed, error)
              : rt_is_file(path)    ? rt_fail(error, "a pack is a folder or a zip, not a single file")
                                    : rt_fail(error, "there is no such file or folder");
    free(real);
    return ok;
}

void rt_packs_list(const char *data_folder, RtPacks *packs) {
    char *folder = rt_format("%s/" RT_PACKS_FOLDER, data_folder);
    RtStrings paths = {0};
    list_paths(folder, &paths);
    rt_array_each (path, &paths) {
        if (rt_is_folder(*path)) {
            *rt_array_push(packs) = (RtPack){name_of(*path), count_media(*path, true)};
        }
    }
    rt_strings_free(&paths);
    free(folder);
}

void rt_packs_free(RtPacks *packs) {
    rt_array_each (pack, packs) {
        free(pack->name);
    }
    rt_array_free(packs);
}
