#include "project/assets/find.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/library.h"
#include "project/assets/packs.h"
#include "project/internal.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>

#define NO_MATCH INT_MAX
#define LONGEST_PATH 4096

// These are found, so that the message can say what they are, but any other picture of the name is preferred.
#define UNREADABLE_PICTURES "heic heif avif tif tiff"

static const struct {
    const char *noun, *word;
    const char *extensions; // the first is the one that saving adds, so it is preferred
} kinds[] = {
    [RT_ASSET_IMAGE] = {"image", "sprites", "png jpg jpeg gif bmp webp pdf heic heif avif tif tiff"},
    [RT_ASSET_SOUND] = {"sound", "sounds", "wav caf aif aiff ogg flac mp3 m4a aac"},
    [RT_ASSET_TEXT] = {"text", "text",
                       "txt lua json js php html css xml csv tsv vs fs frag vert notes yaml md markdown"},
    [RT_ASSET_SHADER] = {"shader", "shaders", "shader"},
    [RT_ASSET_MODEL] = {"model", "models", "obj gltf glb fbx dae stl ply blend"},
};

RtAssetKind rt_asset_kind_of(const char *path) {
    for (size_t kind = 0; kind < RT_COUNT(kinds); kind++) {
        if (rt_name_has_extension(path, kinds[kind].extensions)) {
            return (RtAssetKind)kind;
        }
    }
    return RT_ASSET_TEXT;
}

const char *rt_asset_kind_word(const char *path) {
    return rt_name_has_extension(path, "m4a mp3 aac") ? "music" : kinds[rt_asset_kind_of(path)].word;
}

// The length of the "Pack:" that starts `name`, or 0.
static size_t prefix_length(const char *name) {
    size_t length = strcspn(name, ":/");
    return name[length] == ':' ? length + 1 : 0;
}

char *rt_asset_path(const RtProject *project, const char *name) {
    if (strlen(name) >= LONGEST_PATH) {
        return rt_format("%s/%.*s", project->folder, LONGEST_PATH, name); // enough for the sandbox to refuse
    }
    size_t prefix = prefix_length(name);
    if (!prefix) {
        return rt_path_tidy(project->folder, name);
    }
    char *pack = rt_copy(name, prefix - 1);
    char *folder = rt_library_of_pack(project, pack);
    char *path = rt_path_tidy(folder, name + prefix + strspn(name + prefix, "/"));
    free(folder);
    free(pack);
    return path;
}

typedef struct Search {
    const RtProject *project;
    RtAssetKind kind;
    const char *wanted; // a file name, perhaps without its extension
    char *base;         // `wanted` without an extension of the kind, or a picture's variant mark
    int scale;
} Search;

static bool is_of_kind(const char *name, RtAssetKind kind) {
    return rt_name_has_extension(name, kinds[kind].extensions);
}

static char *base_of(const char *name, RtAssetKind kind) {
    return kind == RT_ASSET_IMAGE ? rt_name_base(name) : rt_name_stem(name);
}

// `name` as a name of this kind of asset, to which only its variant mark and extension may be added.
static char *wanted_base(const char *name, RtAssetKind kind) {
    char *complete = rt_format("%s%s", name, is_of_kind(name, kind) ? "" : ".any");
    char *base = base_of(complete, kind);
    free(complete);
    return base;
}

static int rank_spelling(const Search *search, const char *name) {
    char *base = base_of(name, search->kind);
    char *wanted_stem = rt_name_stem(search->wanted);
    int rank = NO_MATCH;
    if (is_of_kind(search->wanted, search->kind)) {
        bool same = rt_names_match(rt_name_extension(name), rt_name_extension(search->wanted));
        rank = !same || !rt_names_match(base, search->base) ? NO_MATCH : strcmp(base, search->base) != 0;
    } else if (rt_names_match(base, search->base)) {
        rank = 1 + (strcmp(base, search->base) != 0);
    } else if (search->kind != RT_ASSET_TEXT && rt_names_match(base, wanted_stem)) {
        rank = 3; // asset.Ship stands for both Ship.png and Ship.obj
    }
    free(wanted_stem);
    free(base);
    return rank;
}

// Lower is better.
static int rank(const Search *search, const char *name) {
    if (!is_of_kind(name, search->kind)) {
        return !rt_names_match(name, search->wanted) ? NO_MATCH : search->kind == RT_ASSET_TEXT ? 0 : 1000;
    }
    int spelling = rank_spelling(search, name);
    if (spelling == NO_MATCH) {
        return NO_MATCH;
    }
    int scale = rt_name_scale(name);
    int sharpness = scale >= search->scale ? scale - search->scale : 3 + search->scale - scale;
    char *usual = rt_copy(kinds[search->kind].extensions, strcspn(kinds[search->kind].extensions, " "));
    int unusual = !rt_name_has_extension(name, usual) + rt_name_has_extension(name, UNREADABLE_PICTURES);
    free(usual);
    return spelling * 100 + unusual * 10 + sharpness;
}

static bool search_folder(const Search *search, const char *folder, RtAssetFile *file) {
    const RtSandbox *sandbox = search->project->sandbox;
    RtStrings names = {0};
    char *stem = rt_name_stem(search->wanted);
    const char *const words[] = {search->wanted, search->base, stem};
    for (size_t i = 0; i < RT_COUNT(words); i++) {
        if (i == 0 || strcmp(words[i], words[i - 1]) != 0) {
            rt_sandbox_list_alike(sandbox, folder, words[i], &names);
        }
    }
    free(stem);
    int best = NO_MATCH;
    rt_array_each (name, &names) {
        int name_rank = rank(search, *name);
        char *path = name_rank < best ? rt_format("%s/%s", folder, *name) : NULL;
        bool is_file;
        char *real = path ? rt_sandbox_locate(sandbox, path, &is_file, NULL) : NULL;
        if (real && is_file != (search->kind == RT_ASSET_SHADER)) {
            best = name_rank;
            file->scale = search->kind == RT_ASSET_IMAGE ? rt_name_scale(*name) : 1;
            snprintf(file->path, sizeof file->path, "%s", real);
            snprintf(file->seen_path, sizeof file->seen_path, "%s", path);
        }
        free(real);
        free(path);
    }
    rt_strings_free(&names);
    return best != NO_MATCH;
}

static bool search_all(const Search *search, const char *folder, RtAssetFile *file) {
    RtStrings others = {0};
    if (search->kind != RT_ASSET_TEXT) {
        rt_library_fallbacks(search->project, folder, &others);
    }
    bool found = search_folder(search, folder, file);
    rt_array_each (other, &others) {
        found = found || search_folder(search, *other, file);
    }
    rt_strings_free(&others);
    return found;
}

// Callers read a shader's files themselves, so those must be the program's to read.
static bool holds_only_own_files(const RtSandbox *sandbox, const char *folder) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    bool own = true;
    rt_array_each (name, &names) {
        char *path = rt_format("%s/%s", folder, *name);
        own &= rt_name_is_litter(*name) || !rt_is_file(path) || rt_sandbox_is_file(sandbox, path);
        free(path);
    }
    rt_strings_free(&names);
    return own;
}

static char *nearest_name(const RtProject *project, const char *folder, const char *wanted, RtAssetKind kind) {
    if (!rt_library_may_suggest(project)) {
        return NULL;
    }
    RtStrings names = {0}, bases = {0};
    rt_sandbox_keep_reads_local(project->sandbox, true);
    rt_library_list(project, folder, &names);
    rt_sandbox_keep_reads_local(project->sandbox, false);
    rt_array_each (name, &names) {
        if (is_of_kind(*name, kind)) {
            *rt_array_push(&bases) = base_of(*name, kind);
        }
    }
    const char *nearest = rt_nearest_word(wanted, (const char *const *)bases.items, bases.count);
    char *copy = nearest ? rt_strdup(nearest) : NULL;
    rt_strings_free(&bases);
    rt_strings_free(&names);
    return copy;
}

// Returns true if there is such a file after all, and says why it cannot be used. iCloud leaves .Name.png.icloud in the
// place of a file that it has not downloaded. The sandbox tells the user of a neighbour that it keeps from the program.
static bool describe_unavailable(const Search *search, const char *folder, RtAssetFile *file) {
    const RtProject *project = search->project;
    bool is_own = strcmp(folder, project->folder) == 0;
    char *real_folder = is_own ? rt_strdup(project->real_folder) : rt_sandbox_find(project->sandbox, folder, NULL);
    bool in_cloud = false;
    for (const char *next = kinds[search->kind].extensions; *next && !in_cloud; next += strspn(next, " ")) {
        int length = (int)strcspn(next, " ");
        char *name = rt_format("%s.%.*s", search->base, length, next);
        char *path = rt_format("%s/%s", folder, name);
        char *placeholder = rt_format("%s/.%s.icloud", real_folder ? real_folder : "", name);
        if (project->is_lone && rt_path_within(project->folder, folder) && !rt_path_within(project->data, folder)) {
            rt_sandbox_is_file(project->sandbox, path);
        } else if (real_folder && rt_is_file(placeholder)) {
            in_cloud = true;
            rt_fail(&file->missing, "the %s \"%s\" is still in iCloud; download %s there, and copy it again",
                    kinds[search->kind].noun, file->name, name);
        }
        free(placeholder);
        free(path);
        free(name);
        next += length;
    }
    free(real_folder);
    return in_cloud;
}

static void describe_missing(const Search *search, const char *path, const char *folder, RtAssetFile *file) {
    const RtProject *project = search->project;
    char *real = rt_sandbox_find(project->sandbox, path, &file->missing);
    if ((!real && errno == EACCES) || describe_unavailable(search, folder, file)) {
        free(real);
        return;
    }
    rt_fail(&file->missing, "no %s \"%s\" in %s", kinds[search->kind].noun, file->name,
            rt_library_title(project, folder));
    char *nearest = nearest_name(project, folder, search->base, search->kind);
    if (nearest) {
        size_t start = strlen(file->name) - strlen(rt_path_name(file->name + prefix_length(file->name)));
        rt_fail(&file->missing, "%s (did you mean \"%.*s%s\"?)", file->missing.message, (int)start, file->name,
                nearest);
    }
    if (project->is_lone && strcmp(folder, project->folder) == 0) {
        rt_fail(&file->missing, "%s; to read files beside it, give %s a folder of its own", file->missing.message,
                rt_path_name(project->file));
    }
    free(nearest);
    free(real);
}

static void describe_built_in(const char *pack, const char *name, RtAssetFile *file) {
    RtPackItem item = rt_pack_item(pack, name);
    file->status = RT_ASSET_BUILT_IN;
    memcpy(file->pack, item.pack, sizeof file->pack);
    memcpy(file->item, item.item, sizeof file->item);
    file->width = item.width;
    file->height = item.height;
}

static void describe_dropbox_item(const Search *search, const char *folder, RtAssetFile *file) {
    char *dropbox = rt_library_of_pack(search->project, "Dropbox");
    if (strcmp(folder, dropbox) == 0) {
        describe_built_in("Dropbox", search->base, file);
        file->status = RT_ASSET_MISSING;
        file->in_dropbox = true;
    }
    free(dropbox);
}

// A key's path is shown in the old form, which is short and the same on every machine.
static void set_shown_name(const RtProject *project, const char *name, RtAssetFile *file) {
    const char *in_project = rt_path_within(project->folder, name);
    const char *in_documents = rt_path_within(project->documents, name);
    const char *in_packs = rt_path_within(project->packs, name);
    const char *item = in_packs ? strstr(in_packs, ".assets/") : NULL;
    if (item) {
        char *stem = rt_name_stem(item + strlen(".assets/"));
        snprintf(file->name, sizeof file->name, "%.*s:%s", (int)(item - in_packs - 1), in_packs + 1, stem);
        free(stem);
    } else if (in_documents && *in_documents) {
        snprintf(file->name, sizeof file->name, "Documents:%s", in_documents + 1);
    } else if (in_project && *in_project) {
        snprintf(file->name, sizeof file->name, "Project:%s", in_project + 1);
    } else {
        snprintf(file->name, sizeof file->name, "%s", name);
    }
}

void rt_asset_find(const RtProject *project, const char *name, RtAssetKind kind, double scale, RtAssetFile *file) {
    *file = (RtAssetFile){.status = RT_ASSET_MISSING, .scale = 1};
    set_shown_name(project, name, file);
    char *path = rt_asset_path(project, name);
    char *folder = rt_path_parent(path);
    Search search = {project, kind, rt_path_name(path), wanted_base(rt_path_name(path), kind)};
    search.scale = rt_name_scale(path) > 1 ? rt_name_scale(path) : 1 + (scale > 1) + (scale > 2);

    bool found = search_all(&search, folder, file);
    char *pack = found ? NULL : rt_library_built_in_pack(project, folder);
    if (found && kind == RT_ASSET_SHADER && !holds_only_own_files(project->sandbox, file->path)) {
        rt_fail(&file->missing, "the shader \"%s\" holds a link that leads out of the project", file->name);
    } else if (found) {
        file->status = RT_ASSET_FOUND;
    } else if (pack && (kind != RT_ASSET_TEXT || strcmp(rt_pack_item(pack, search.base).extension, "json") == 0)) {
        describe_built_in(pack, search.base, file);
    } else {
        describe_missing(&search, path, folder, file);
        describe_dropbox_item(&search, folder, file);
    }
    free(pack);
    free(search.base);
    free(folder);
    free(path);
}

bool rt_asset_pack_is_installed(const RtProject *project, const RtAssetFile *file) {
    char *folder = rt_library_of_pack(project, file->pack);
    bool installed = rt_sandbox_is_folder(project->sandbox, folder);
    free(folder);
    return installed;
}

char *rt_asset_nearest_built_in(const RtProject *project, const RtAssetFile *file) {
    RtStrings items = {0};
    bool complete = rt_pack_list(file->pack, &items) || rt_asset_pack_is_installed(project, file);
    rt_strings_free(&items);
    if (!complete || rt_pack_item(file->pack, file->item).listed) {
        return NULL;
    }
    char *folder = rt_library_of_pack(project, file->pack);
    char *nearest = nearest_name(project, folder, file->item, RT_ASSET_IMAGE);
    nearest = nearest ? nearest : nearest_name(project, folder, file->item, RT_ASSET_SOUND);
    free(folder);
    return nearest;
}

static char *path_to_save(const char *path, const char *variant, const char *extension) {
    if (strcmp(extension, "png") != 0) {
        return *extension && !*rt_name_extension(path) ? rt_format("%s.%s", path, extension) : rt_strdup(path);
    }
    char *base = wanted_base(path, RT_ASSET_IMAGE);
    char *target =
        rt_format("%s%s.%s", base, variant, is_of_kind(path, RT_ASSET_IMAGE) ? rt_name_extension(path) : extension);
    free(base);
    return target;
}

bool rt_asset_save(RtProject *project, const char *name, const char *variant, const char *extension, const void *bytes,
                   size_t size, RtError *error) {
    char *path = rt_asset_path(project, name);
    char *target = path_to_save(path, variant, extension);
    bool ok;
    if (rt_path_within(project->packs, target)) {
        ok = rt_fail(error, "cannot save to %s: a pack can only be read; use Project or Documents", name);
    } else if (bytes) {
        ok = rt_sandbox_write(project->sandbox, target, bytes, size, error);
    } else {
        ok = !rt_sandbox_is_file(project->sandbox, target) || rt_sandbox_remove(project->sandbox, target, error) ||
             errno == ENOENT;
    }
    free(target);
    free(path);
    return ok;
}
