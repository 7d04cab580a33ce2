#include "project/export.h"

#include "files/archive.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/assets/library.h"
#include "project/assets/packs.h"
#include "project/bundle.h"
#include "project/check/mentions.h"
#include "project/internal.h"
#include "source/repair.h"

#define DEEPEST 16

typedef struct Export {
    RtProject *project;
    bool for_codea;
    char *output; // real
    char *bundle; // "Name.codea"
    RtArchiveEntries entries;
    RtMap taken; // the names of the entries
} Export;

// Takes over the strings. The first entry of a name stands.
static void add_entry(Export *export, RtArchiveEntry entry) {
    *rt_array_push(&export->entries) = entry;
    uint64_t key = rt_hash(entry.name, strlen(entry.name), 0);
    if (rt_map_get(&export->taken, key)) {
        rt_archive_entry_free(&export->entries.items[--export->entries.count]);
    }
    rt_map_set(&export->taken, key, export);
}

static bool is_left_out(const Export *export, const char *real) {
    return strcmp(real, export->output) == 0 || strcmp(real, export->project->data) == 0 || rt_carries_archive(real);
}

static void add_tree(Export *export, const char *path, const char *name, int depth);

static void add_children(Export *export, const char *path, const char *name, int depth, bool (*wanted)(const char *)) {
    RtStrings names = {0};
    rt_sandbox_list(export->project->sandbox, path, &names, NULL);
    rt_array_each (child, &names) {
        if (!rt_name_is_litter(*child) && (!wanted || wanted(*child))) {
            char *child_path = rt_format("%s/%s", path, *child);
            char *child_name = rt_format("%s/%s", name, *child);
            add_tree(export, child_path, child_name, depth + 1);
            free(child_name);
            free(child_path);
        }
    }
    rt_strings_free(&names);
}

static bool leads_back(const RtSandbox *sandbox, const char *path, const char *real) {
    char *parent = rt_path_parent(path);
    char *real_parent = rt_sandbox_find(sandbox, parent, NULL);
    bool back = real_parent && rt_path_within(real, real_parent);
    free(real_parent);
    free(parent);
    return back;
}

static void add_tree(Export *export, const char *path, const char *name, int depth) {
    char *real = rt_sandbox_find(export->project->sandbox, path, NULL);
    if (real && !is_left_out(export, real)) {
        if (rt_is_file(real)) {
            add_entry(export, (RtArchiveEntry){rt_strdup(name), .path = rt_strdup(real)});
        } else if (depth < DEEPEST && !leads_back(export->project->sandbox, path, real)) {
            add_children(export, path, name, depth, NULL);
        }
    }
    free(real);
}

static bool belongs_in_bundle(const char *name) {
    return strcmp(name, "tests") != 0 && strcmp(name, "Dependencies") != 0 && !rt_names_match(name, "Info.plist");
}

// Tabs go in mended, as today's Codea needs them too.
static void add_tab(Export *export, const char *bundle, const RtTabText *tab, RtStrings *order) {
    char *name = rt_format("%s%s", *tab->name == '.' ? "_" : "", tab->name);
    for (char *slash = name; (slash = strpbrk(slash, "/\\"));) {
        *slash = '-';
    }
    RtArchiveEntry entry = {rt_format("%s/%s.lua", bundle, name)};
    entry.bytes = rt_repair_source(tab->text, tab->size, &entry.size);
    entry.bytes = entry.bytes ? entry.bytes : rt_copy(tab->text, tab->size);
    add_entry(export, entry);
    *rt_array_push(order) = name;
}

static bool add_bundle(Export *export, const char *folder, const char *bundle, const RtStrings *dependencies,
                       RtError *error) {
    const RtProject *project = export->project;
    bool is_single_file = rt_is_single_file(project, folder);
    RtTabTexts tabs = {0};
    RtStrings order = {0};
    bool ok = rt_bundle_read(project, folder, false, &tabs, NULL, error);
    rt_array_each (tab, &tabs) {
        add_tab(export, bundle, tab, &order);
    }
    plist_t info = is_single_file ? NULL : rt_bundle_info(project, folder, NULL);
    info = info ? info : plist_new_dict();
    rt_plist_set_strings(info, "Buffer Order", &order);
    rt_plist_set_strings(info, "Dependencies", dependencies);
    RtArchiveEntry entry = {rt_format("%s/Info.plist", bundle)};
    entry.bytes = rt_plist_write(info, &entry.size);
    add_entry(export, entry);
    if (!is_single_file) {
        add_children(export, folder, bundle, 0, belongs_in_bundle);
    }
    plist_free(info);
    rt_strings_free(&order);
    rt_tab_texts_free(&tabs);
    return ok;
}

// The project's dependencies under their new names, with those that are missing as they were: Codea may have them.
static void list_dependencies(const RtProject *project, RtStrings *keys) {
    plist_t info = project->file ? NULL : rt_bundle_info(project, project->folder, NULL);
    rt_plist_get_strings(info, "Dependencies", keys);
    rt_array_each (key, keys) {
        rt_array_each (dependency, &project->dependencies) {
            if (strcmp(rt_dependency_name(*key), dependency->name) == 0) {
                free(*key);
                *key = rt_format("Documents:%s", dependency->name);
            }
        }
    }
    plist_free(info);
}

static bool add_bundles(Export *export, RtError *error) {
    const RtProject *project = export->project;
    RtStrings keys = {0};
    list_dependencies(project, &keys);
    bool ok = add_bundle(export, project->folder, export->bundle, &keys, error);
    rt_array_each (dependency, &project->dependencies) {
        char *bundle = rt_format("%s.codea", dependency->name);
        ok = ok && add_bundle(export, dependency->folder, bundle, &(RtStrings){0}, error);
        free(bundle);
    }
    rt_strings_free(&keys);
    return ok;
}

// What `path` is called in the zip; NULL if it is in a bundle, which is taken whole, or is not to be taken.
static char *name_in_zip(const Export *export, const char *path) {
    const RtProject *project = export->project;
    const char *in_project = rt_path_within(project->folder, path);
    const char *in_data = rt_path_within(project->data, path);
    bool is_shared = rt_path_within(project->documents, path) || rt_path_within(project->packs, path);
    if (is_shared && !(in_project && strlen(in_project) < strlen(in_data))) {
        bool in_bundle = strstr(in_data, export->bundle) != NULL;
        rt_array_each (dependency, &project->dependencies) {
            char *alias = rt_format("%s/%s.codea", project->documents, dependency->name);
            in_bundle |= rt_path_within(alias, path) != NULL;
            free(alias);
        }
        return in_bundle ? NULL : rt_strdup(in_data + 1);
    }
    return in_project && project->file ? rt_format("%s%s", export->bundle, in_project) : NULL;
}

// Takes the files that `path` may stand for: with any extension or variant, or with any ending if it is `partial`.
static void add_named(Export *export, const char *path, bool partial) {
    char *folder = rt_path_parent(path);
    char *wanted = partial ? rt_strdup(rt_path_name(path)) : rt_name_base(rt_path_name(path));
    RtStrings names = {0};
    rt_sandbox_list(export->project->sandbox, folder, &names, NULL);
    rt_array_each (name, &names) {
        char *base = rt_name_base(*name);
        bool fits = partial ? rt_starts_with(*name, wanted) && (*wanted || rt_asset_kind_of(*name) != RT_ASSET_TEXT)
                            : rt_names_match(base, wanted) || rt_names_match(base, rt_path_name(path));
        char *file = rt_format("%s/%s", folder, *name);
        char *zip_name = fits && !rt_name_is_litter(*name) ? name_in_zip(export, file) : NULL;
        if (zip_name && !(export->project->file && strcmp(file, export->project->file) == 0)) {
            add_tree(export, file, zip_name, 0);
        }
        free(zip_name);
        free(file);
        free(base);
    }
    rt_strings_free(&names);
    free(wanted);
    free(folder);
}

// A pack is taken whole, because programs work out the names of its sprites.
static void add_pack(Export *export, const char *rest) {
    char *folder = rt_format("%s%.*s", export->project->packs, 1 + (int)strcspn(rest + 1, "/"), rest);
    char *name = rt_name_stem(rt_path_name(folder));
    if (!export->for_codea || !rt_pack_item(name, "").known_pack) {
        add_named(export, folder, false);
    }
    free(name);
    free(folder);
}

static void add_mentioned(Export *export, const RtMention *mention) {
    // The star keeps an empty name from standing for its folder.
    char *name = rt_format("%s%s", mention->name, mention->partial ? "*" : "");
    char *path = rt_asset_path(export->project, name);
    path[strlen(path) - mention->partial] = '\0';
    const char *in_packs = rt_path_within(export->project->packs, path);
    if (in_packs && strlen(in_packs) > 1) {
        add_pack(export, in_packs);
    } else {
        add_named(export, path, mention->partial);
        RtStrings folders = {0};
        char *folder = rt_path_parent(path);
        rt_library_fallbacks(export->project, folder, &folders);
        rt_array_each (other, &folders) {
            char *elsewhere = rt_format("%s/%s", *other, rt_path_name(path));
            add_named(export, elsewhere, mention->partial);
            free(elsewhere);
        }
        rt_strings_free(&folders);
        free(folder);
    }
    free(path);
    free(name);
}

// A single file may lie among anything, so of its neighbours only its modules and those that a string names are taken.
static void add_neighbours(Export *export, const RtUnit *unit) {
    const RtProject *project = export->project;
    add_named(export, unit->tab.path, false);
    rt_array_each (token, &unit->outline.tokens) {
        if (token->kind != RT_TOKEN_STRING) {
            continue;
        }
        char *text = rt_token_text(&unit->outline.tokens, (size_t)(token - unit->outline.tokens.items));
        char *path = rt_path_tidy(project->folder, text);
        if (*rt_name_extension(path) && rt_sandbox_is_file(project->sandbox, path)) {
            add_named(export, path, false);
        }
        free(path);
        free(text);
    }
}

static void add_assets(Export *export, const RtSurvey *survey) {
    RtMentions mentions = {0};
    rt_find_mentions(survey, &mentions);
    rt_array_each (mention, &mentions) {
        if (!mention->nil_field && mention->use != RT_MENTION_SAVED) {
            add_mentioned(export, mention);
        }
    }
    rt_array_each (unit, &survey->units) {
        if (export->project->file) {
            add_neighbours(export, unit);
        }
    }
    rt_mentions_free(&mentions);
}

bool rt_project_export(RtProject *project, bool for_codea, const char *output, RtBuffer *zip, RtError *error) {
    Export export = {project, for_codea, rt_path_resolve(output), rt_format("%s.codea", project->name)};
    RtSurvey survey;
    bool ok = rt_survey_open(&survey, project, NULL, error) && add_bundles(&export, error);
    if (ok) {
        add_assets(&export, &survey);
        ok = rt_archive_pack(&export.entries, zip, error);
    }
    rt_survey_free(&survey);
    rt_array_each (entry, &export.entries) {
        rt_archive_entry_free(entry);
    }
    rt_array_free(&export.entries);
    rt_map_free(&export.taken, NULL);
    free(export.bundle);
    free(export.output);
    return ok;
}
