#include "project/assets/install.h"

#include "base/map.h"
#include "files/archive.h"
#include "files/names.h"
#include "files/paths.h"
#include "files/scratch.h"
#include "platform/file.h"
#include "project/assets/find.h"
#include "project/assets/packs.h"

#include <errno.h>
#include <inttypes.h>

#define DEEPEST 4
// In each installed pack: hashes of where it came from and of what it held.
#define RECEIPT ".installed"

// Appends the paths in a folder, without litter and links.
static void list_paths(const char *folder, RtStrings *paths) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        char *path = rt_format("%s/%s", folder, *name);
        RtFileKind kind = rt_link_info(path).kind;
        if (!rt_name_is_litter(*name) && (kind == RT_FILE_REGULAR || kind == RT_FILE_FOLDER)) {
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

// A hash of the names and bytes in a tree. With `all`, hidden files and links count too, which no install copies.
static uint64_t hash_tree(const char *path, bool all) {
    RtFileKind kind = rt_link_info(path).kind;
    size_t size = 0;
    char *bytes = kind == RT_FILE_REGULAR ? rt_file_read(path, &size, NULL) : NULL;
    uint64_t hash = bytes ? rt_hash(bytes, size, 0) : kind;
    free(bytes);
    RtStrings names = {0};
    if (kind == RT_FILE_FOLDER) {
        rt_folder_list(path, &names, NULL);
    }
    rt_array_each (name, &names) {
        char *child = rt_format("%s/%s", path, *name);
        if (all ? strcmp(*name, RECEIPT) != 0 : !rt_name_is_litter(*name) && rt_link_info(child).kind != RT_FILE_LINK) {
            hash = rt_hash(*name, strlen(*name), hash + hash_tree(child, all));
        }
        free(child);
    }
    rt_strings_free(&names);
    return hash;
}

typedef struct Install {
    const char *source;
    char *origin; // the source as the user knows it, which differs for a zip
    char *name, *target;
    bool needed; // false if the same files are there already
} Install;

static char *receipt_for(const Install *install, const char *copy) {
    return rt_format("%016" PRIx64 " %016" PRIx64 "\n", rt_hash(install->origin, strlen(install->origin), 0),
                     hash_tree(copy, true));
}

static bool is_earlier_install(const Install *install) {
    char *path = rt_format("%s/" RECEIPT, install->target);
    char *receipt = rt_file_read(path, NULL, NULL);
    char *expected = receipt_for(install, install->target);
    bool same = receipt && strcmp(receipt, expected) == 0;
    free(expected);
    free(receipt);
    free(path);
    return same;
}

// Programs cannot tell "Old Art" from "old_art".
static bool names_clash(const char *a, const char *b) {
    return rt_names_match(a, b) || rt_name_is_mangled(a, b, true) || rt_name_is_mangled(b, a, true);
}

static bool check_against_installed(const char *packs_folder, Install *install, RtError *error) {
    RtStrings names = {0};
    rt_folder_list(packs_folder, &names, NULL);
    bool ok = true;
    rt_array_each (name, &names) {
        char *path = rt_format("%s/%s", packs_folder, *name);
        char *pack = name_of(path);
        if (ok && names_clash(pack, install->name)) {
            bool is_target = strcmp(path, install->target) == 0;
            install->needed = !is_target || hash_tree(path, false) != hash_tree(install->source, false);
            ok = !install->needed || (is_target && is_earlier_install(install)) ||
                 rt_fail(error,
                         "the pack \"%s\" is there already, and came from elsewhere or has been changed; rename %s, or "
                         "remove %s",
                         pack, install->origin, path);
        }
        free(pack);
        free(path);
    }
    rt_strings_free(&names);
    return ok;
}

// The copy is made under a hidden name, so that a failure leaves the old pack as it was.
static bool copy_pack(const char *packs_folder, const Install *install, RtError *error) {
    char *draft = rt_format("%s/.%s.draft", packs_folder, install->name);
    char *receipt_path = rt_format("%s/" RECEIPT, draft);
    bool ok = rt_remove_tree(draft, error) && copy_tree(install->source, draft, error);
    char *receipt = receipt_for(install, draft);
    ok = ok && rt_file_write(receipt_path, receipt, strlen(receipt), error) && rt_remove_tree(install->target, error) &&
         (rt_file_rename(draft, install->target) ||
          rt_fail(error, "cannot make %s: %s", install->target, strerror(errno)));
    rt_remove_tree(draft, NULL);
    free(receipt);
    free(receipt_path);
    free(draft);
    return ok;
}

// Nothing is copied until every pack is known to fit. `origin` is how the user knows `folder`.
static bool install_folder(const char *data_folder, const char *folder, const char *origin, RtPacks *installed,
                           RtError *error) {
    RtStrings sources = {0};
    find_packs(folder, true, 0, &sources);
    if (sources.count == 0) {
        find_packs(folder, false, 0, &sources);
    }
    bool ok = sources.count > 0 || rt_fail(error, "it holds no pack, picture or sound");
    char *packs_folder = rt_format("%s/" RT_PACKS_FOLDER, data_folder);
    RT_ARRAY(Install) installs = {0};
    rt_array_each (source, &sources) {
        Install install = {*source, rt_format("%s%s", origin, *source + strlen(folder)), name_of(*source),
                           .needed = true};
        install.target = rt_format("%s/%s.assets", packs_folder, install.name);
        rt_array_each (other, &installs) {
            ok = ok && (!names_clash(other->name, install.name) ||
                        rt_fail(error, "%s and %s would both be the pack \"%s\"; rename one of them", other->origin,
                                install.origin, install.name));
        }
        ok = ok && check_against_installed(packs_folder, &install, error);
        *rt_array_push(&installs) = install;
    }
    rt_array_each (install, &installs) {
        ok = ok && (!install->needed || copy_pack(packs_folder, install, error));
        if (ok) {
            *rt_array_push(installed) = (RtPack){rt_strdup(install->name), count_media(install->target, true)};
        }
        free(install->origin);
        free(install->name);
        free(install->target);
    }
    rt_array_free(&installs);
    free(packs_folder);
    rt_strings_free(&sources);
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
    bool ok = rt_archive_unpack(path, folder, error) && install_folder(data_folder, folder, path, installed, error);
    rt_scratch_remove(&scratch);
    free(folder);
    free(name);
    free(stem);
    return ok;
}

bool rt_packs_install(const char *data_folder, const char *path, RtPacks *installed, RtError *error) {
    char *real = rt_path_resolve(path);
    bool ok = rt_is_folder(path)    ? install_folder(data_folder, real, real, installed, error)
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
