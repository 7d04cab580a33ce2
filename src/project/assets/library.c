#include "project/assets/library.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/find.h"
#include "project/assets/packs.h"
#include "project/internal.h"

#include <limits.h>
#include <stdio.h>

#define NO_MATCH INT_MAX

const char *rt_library_root(const RtProject *project, RtLibraryRoot root) {
    const char *const roots[] = {project->folder, project->documents, project->packs, project->data};
    return roots[root];
}

const char *rt_library_title(const RtProject *project, const char *folder) {
    if (strcmp(folder, project->folder) != 0) {
        return rt_path_name(folder);
    }
    return project->file || project->unpacked.path ? project->name : rt_path_name(project->real_folder);
}

RtAssetEntry rt_library_entry(const RtProject *project, const char *folder, const char *name) {
    RtAssetEntry entry;
    snprintf(entry.path, sizeof entry.path, "%s/%s", folder, name);
    bool is_pack = strcmp(folder, project->packs) == 0 && rt_name_has_extension(name, RT_PACK_EXTENSIONS);
    entry.is_library =
        is_pack || (!rt_name_has_extension(name, "shader") && rt_sandbox_is_folder(project->sandbox, entry.path));
    return entry;
}

// Lower is better.
static int rank(const char *name, const char *field) {
    if (strcmp(name, field) == 0) {
        return 0;
    }
    if (rt_name_is_litter(name)) {
        return NO_MATCH;
    }
    RtStrings spellings = {0};
    rt_name_spellings(name, &spellings);
    int best = NO_MATCH;
    for (size_t i = 0; i < spellings.count && best > 1; i++) {
        const char *spelling = spellings.items[i];
        if (strcmp(spelling, field) == 0 || rt_name_is_mangled(spelling, field, false)) {
            best = 1;
        } else if (rt_names_match(spelling, field) || rt_name_is_mangled(spelling, field, true)) {
            best = 2;
        }
    }
    rt_strings_free(&spellings);
    // A sprite often has the name of its class's tab.
    return best == NO_MATCH ? best : best * 8 + rt_name_has_extension(name, "lua") * 4 + rt_name_scale(name);
}

bool rt_library_find(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry) {
    RtStrings names = {0};
    rt_sandbox_list_alike(project->sandbox, folder, field, &names);
    const char *best = NULL;
    int best_rank = NO_MATCH;
    rt_array_each (name, &names) {
        int name_rank = rank(*name, field);
        if (name_rank < best_rank) {
            best_rank = name_rank;
            best = *name;
        }
    }
    if (best) {
        *entry = rt_library_entry(project, folder, best);
    }
    rt_strings_free(&names);
    return best_rank != NO_MATCH;
}

const char *rt_library_type(const RtProject *project, const char *path, bool is_library) {
    if (is_library) {
        return rt_name_has_extension(path, "codea") || strcmp(path, project->folder) == 0 ? "project" : "folder";
    }
    return rt_asset_kind_word(path);
}

// A folder called `pack` in `parent`, which with `marked` must have a pack's extension.
static char *find_pack_in(const RtProject *project, const char *parent, const char *pack, bool marked) {
    RtStrings names = {0};
    rt_sandbox_list_alike(project->sandbox, parent, pack, &names);
    char *found = NULL;
    rt_array_each (name, &names) {
        if (!found && (!marked || rt_name_has_extension(*name, RT_PACK_EXTENSIONS)) && rank(*name, pack) != NO_MATCH) {
            RtAssetEntry entry = rt_library_entry(project, parent, *name);
            found = entry.is_library ? rt_strdup(entry.path) : NULL;
        }
    }
    rt_strings_free(&names);
    return found;
}

static char *find_pack(const RtProject *project, const char *pack) {
    bool built_in = rt_pack_item(pack, "").known_pack;
    char *found = project->file ? NULL : find_pack_in(project, project->folder, pack, true);
    found = found ? found : find_pack_in(project, project->packs, pack, false);
    found = found ? found : find_pack_in(project, project->documents, pack, built_in);
    found = found || built_in ? found : find_pack_in(project, project->folder, pack, false);
    return found ? found : rt_format("%s/%s.assets", project->packs, rt_pack_item(pack, "").pack);
}

char *rt_library_of_pack(const RtProject *project, const char *pack) {
    if (rt_names_match(pack, "Project")) {
        return rt_strdup(project->folder);
    }
    if (rt_names_match(pack, "Documents")) {
        return rt_strdup(project->documents);
    }
    if (rt_names_match(pack, "Dropbox")) {
        return rt_format("%s/Dropbox.assets", project->documents);
    }
    return find_pack(project, pack);
}

char *rt_library_built_in_pack(const RtProject *project, const char *folder) {
    if (!rt_name_has_extension(folder, RT_PACK_EXTENSIONS)) {
        return NULL;
    }
    char *pack = rt_name_stem(rt_path_name(folder));
    bool absent = rt_path_within(project->packs, folder) && !rt_sandbox_is_folder(project->sandbox, folder);
    if (!absent && !rt_pack_item(pack, "").known_pack) {
        free(pack);
        return NULL;
    }
    return pack;
}

void rt_library_fallbacks(const RtProject *project, const char *folder, RtStrings *folders) {
    const char *rest = rt_path_within(project->documents, folder);
    bool is_shared = rest && (!*rest || strcmp(rest, "/Dropbox.assets") == 0);
    if (is_shared) {
        *rt_array_push(folders) = rt_strdup(project->folder);
    }
    if (is_shared || strcmp(folder, project->folder) == 0) {
        rt_array_each (dependency, &project->dependencies) {
            *rt_array_push(folders) = rt_strdup(dependency->folder);
        }
    }
}

static bool find_elsewhere(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry) {
    RtStrings folders = {0};
    rt_library_fallbacks(project, folder, &folders);
    bool is_own = strcmp(folder, project->folder) == 0; // a dependency's code calls its own folder `asset` too
    bool found = false;
    rt_array_each (other, &folders) {
        found = found || (rt_library_find(project, *other, field, entry) &&
                          (is_own || (!entry->is_library && rt_asset_kind_of(entry->path) != RT_ASSET_TEXT)));
    }
    rt_strings_free(&folders);
    return found;
}

static bool set_library(RtAssetEntry *entry, const char *folder) {
    snprintf(entry->path, sizeof entry->path, "%s", folder);
    entry->is_library = true;
    return true;
}

static bool invent_entry(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry) {
    char *pack = rt_library_built_in_pack(project, folder);
    if (!pack) {
        return false;
    }
    RtPackItem item = rt_pack_item(pack, field);
    snprintf(entry->path, sizeof entry->path, "%s/%s%s%s", folder, item.item, item.listed ? "." : "", item.extension);
    entry->is_library = false;
    free(pack);
    return true;
}

bool rt_library_member(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry) {
    if (strcmp(folder, project->packs) == 0) {
        char *pack = rt_name_has_extension(field, RT_PACK_EXTENSIONS) ? rt_name_stem(field) : rt_strdup(field);
        char *found = find_pack(project, pack);
        set_library(entry, found);
        free(found);
        free(pack);
        return true;
    }
    if (rt_library_find(project, folder, field, entry)) {
        return true;
    }
    if (strcmp(folder, project->documents) == 0 && rt_names_find(&project->former_names, field)) {
        return set_library(entry, project->folder);
    }
    return find_elsewhere(project, folder, field, entry) || invent_entry(project, folder, field, entry);
}

// True for Name@3x.png beside Name.png or Name@2x.png.
static bool is_spare_variant(const RtProject *project, const char *folder, const char *name) {
    int scale = rt_name_scale(name);
    char *base = rt_name_base(name);
    bool spare = false;
    for (int lower = 1; lower < scale; lower++) {
        char *other = rt_format("%s%s.%s", base, lower == 2 ? "@2x" : "", rt_name_extension(name));
        RtStrings names = {0};
        rt_sandbox_list_alike(project->sandbox, folder, other, &names);
        spare |= rt_names_find(&names, other) != NULL;
        rt_strings_free(&names);
        free(other);
    }
    free(base);
    return spare;
}

static void add_known_names(const RtProject *project, const char *folder, RtStrings *names) {
    bool is_root = strcmp(folder, project->packs) == 0;
    char *pack = names->count == 0 ? rt_library_built_in_pack(project, folder) : NULL;
    RtStrings known = {0};
    if (is_root || pack) {
        rt_pack_list(pack, &known);
    }
    rt_array_each (item, &known) {
        char *name = rt_format("%s%s", *item, is_root ? ".assets" : "");
        if (rt_names_find(names, name)) {
            free(name);
        } else {
            *rt_array_push(names) = name;
        }
    }
    rt_strings_sort(names);
    rt_strings_free(&known);
    free(pack);
}

void rt_library_list(const RtProject *project, const char *folder, RtStrings *names) {
    RtStrings all = {0};
    rt_sandbox_list(project->sandbox, folder, &all, NULL);
    rt_array_each (name, &all) {
        if (!rt_name_is_litter(*name) && !is_spare_variant(project, folder, *name)) {
            *rt_array_push(names) = rt_strdup(*name);
        }
    }
    rt_strings_free(&all);
    add_known_names(project, folder, names);
}

bool rt_library_list_kind(const RtProject *project, const char *folder, const char *kind, RtStrings *names) {
    RtStrings files = {0};
    rt_library_list(project, folder, &files);
    rt_array_each (file, &files) {
        if ((!kind || rt_names_match(kind, rt_asset_kind_word(*file))) && !rt_name_has_extension(*file, "plist") &&
            !rt_library_entry(project, folder, *file).is_library) {
            *rt_array_push(names) = rt_name_base(*file);
        }
    }
    rt_strings_free(&files);
    return rt_sandbox_is_folder(project->sandbox, folder);
}

bool rt_library_may_suggest(const RtProject *project) {
    return *project->suggestions_left > 0 && (*project->suggestions_left)-- > 0;
}

char *rt_library_nearest(const RtProject *project, const char *folder, const char *field) {
    if (!rt_library_may_suggest(project)) {
        return NULL;
    }
    RtStrings names = {0}, fields = {0};
    rt_sandbox_keep_reads_local(project->sandbox, true);
    rt_library_list(project, folder, &names);
    rt_sandbox_keep_reads_local(project->sandbox, false);
    rt_array_each (name, &names) {
        char *base = rt_name_base(*name);
        *rt_array_push(&fields) = rt_name_mangle(base);
        free(base);
    }
    const char *nearest = rt_nearest_word(field, (const char *const *)fields.items, fields.count);
    char *copy = nearest ? rt_strdup(nearest) : NULL;
    rt_strings_free(&fields);
    rt_strings_free(&names);
    return copy;
}
