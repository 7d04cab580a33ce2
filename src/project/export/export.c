#include "project/export.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/bundle.h"
#include "project/export/contents.h"
#include "source/check/rules.h"
#include "source/repair.h"

// Tabs go in mended, as today's Codea needs them too.
static void add_tab(RtContents *contents, const char *bundle, const RtTabText *tab, RtStrings *order) {
    char *name = rt_format("%s%s", *tab->name == '.' ? "_" : "", tab->name);
    for (char *slash = name; (slash = strpbrk(slash, "/\\"));) {
        *slash = '-';
    }
    RtArchiveEntry entry = {rt_format("%s/%s.lua", bundle, name)};
    entry.bytes = rt_repair_source(tab->text, tab->size, &entry.size);
    entry.bytes = entry.bytes ? entry.bytes : rt_copy(tab->text, tab->size);
    char *real = rt_sandbox_find(contents->project->sandbox, tab->path, NULL);
    rt_contents_add(contents, entry, real);
    free(real);
    *rt_array_push(order) = name;
}

static bool add_bundle(RtContents *contents, const char *folder, const char *bundle, const RtStrings *dependencies,
                       RtError *error) {
    const RtProject *project = contents->project;
    bool is_single_file = rt_is_single_file(project, folder);
    RtTabTexts tabs = {0};
    RtStrings order = {0};
    bool ok = rt_bundle_read(project, folder, false, &tabs, NULL, error);
    rt_array_each (tab, &tabs) {
        add_tab(contents, bundle, tab, &order);
    }
    plist_t info = is_single_file ? NULL : rt_bundle_info(project, folder, NULL);
    info = info ? info : plist_new_dict();
    rt_plist_set_strings(info, "Buffer Order", &order);
    rt_plist_set_strings(info, "Dependencies", dependencies);
    RtArchiveEntry entry = {rt_format("%s/Info.plist", bundle)};
    entry.bytes = rt_plist_write(info, &entry.size);
    rt_contents_add(contents, entry, NULL);
    plist_free(info);
    rt_strings_free(&order);
    rt_tab_texts_free(&tabs);
    return ok;
}

// Every dependency in load order under its new name, and those that are missing as they were: Codea may have them.
static void list_dependencies(const RtProject *project, RtStrings *keys) {
    RtStrings names = {0}, listed = {0};
    rt_built_in_list(project->built_in, &names);
    rt_array_each (name, &names) {
        *rt_array_push(keys) = rt_format("Craft:%s", *name);
    }
    rt_array_each (dependency, &project->dependencies) {
        *rt_array_push(keys) = rt_format("Documents:%s", dependency->name);
        *rt_array_push(&names) = rt_strdup(dependency->name);
    }
    plist_t info = project->file ? NULL : rt_bundle_info(project, project->folder, NULL);
    rt_plist_get_strings(info, "Dependencies", &listed);
    rt_array_each (key, &listed) {
        if (!rt_names_find(&names, rt_dependency_name(*key))) {
            *rt_array_push(keys) = rt_strdup(*key);
        }
    }
    plist_free(info);
    rt_strings_free(&listed);
    rt_strings_free(&names);
}

// Their tabs and Info.plist files, which stand in place of those on the disk.
static bool add_bundles(RtContents *contents, RtError *error) {
    const RtProject *project = contents->project;
    RtStrings keys = {0};
    list_dependencies(project, &keys);
    bool ok = add_bundle(contents, project->folder, contents->bundle, &keys, error);
    rt_array_each (dependency, &project->dependencies) {
        char *bundle = rt_format("%s.codea", dependency->name);
        ok = ok && add_bundle(contents, dependency->folder, bundle, &(RtStrings){0}, error);
        free(bundle);
    }
    rt_strings_free(&keys);
    return ok;
}

static void add_bundle_files(RtContents *contents) {
    const RtProject *project = contents->project;
    if (!project->file) {
        rt_contents_add_tree(contents, project->real_folder, contents->bundle);
    }
    rt_array_each (dependency, &project->dependencies) {
        char *bundle = rt_format("%s.codea", dependency->name);
        rt_contents_add_tree(contents, dependency->folder, bundle);
        free(bundle);
    }
}

// A file keeps its place in Documents, a pack or the project. Any other goes into the project, under its own name.
static char *name_of_included(const RtContents *contents, const char *path) {
    const RtProject *project = contents->project;
    const char *const places[][2] = {
        {project->documents, "Documents"}, {project->packs, RT_PACKS_FOLDER}, {project->real_folder, contents->bundle}};
    char *parent = rt_path_parent(path);
    char *real_parent = rt_path_resolve(parent);
    char *place = rt_path_tidy(real_parent, rt_path_name(path)); // a link goes in under its own name
    const char *top = contents->bundle, *rest = strrchr(place, '/');
    size_t longest = 0;
    for (size_t i = 0; i < RT_COUNT(places); i++) {
        char *real = rt_path_resolve(places[i][0]);
        const char *inside = rt_path_within(real, place);
        inside = inside ? inside : rt_path_within(places[i][0], place);
        if (inside && strlen(real) > longest) {
            longest = strlen(real);
            top = places[i][1];
            rest = inside;
        }
        free(real);
    }
    char *name = rt_format("%s%s", top, rest);
    free(place);
    free(real_parent);
    free(parent);
    return name;
}

static bool add_included(RtContents *contents, const char *path, RtError *error) {
    char *real = rt_path_resolve(path);
    char *name = name_of_included(contents, path);
    const char *in_bundle = rt_path_within(contents->bundle, name);
    char *own = rt_format("%s%s", contents->project->real_folder, in_bundle ? in_bundle : "");
    bool clashes = in_bundle && rt_file_info(own).kind != RT_FILE_MISSING && !rt_is_same_file(own, real);
    free(own);
    rt_array_each (entry, &contents->entries) {
        clashes |= entry->path && strcmp(entry->name, name) == 0 && !rt_is_same_file(entry->path, real);
    }
    bool ok = strstr(name, "/.")
                  ? rt_fail(error, "cannot include %s: a game cannot read a hidden file", path)
                  : !clashes || rt_fail(error, "cannot include %s: the export has another %s", path, name);
    if (ok) {
        rt_contents_add_tree(contents, real, name);
    }
    free(name);
    free(real);
    return ok;
}

static void free_entries(RtArchiveEntries *entries) {
    rt_array_each (entry, entries) {
        rt_archive_entry_free(entry);
    }
    rt_array_free(entries);
}

static void free_contents(RtContents *contents) {
    free_entries(&contents->entries);
    rt_map_free(&contents->taken, NULL);
    rt_map_free(&contents->warned, NULL);
    free(contents->bundle);
}

bool rt_project_export(RtProject *project, const RtExportOptions *options, RtExport *result, RtError *error) {
    *result = (RtExport){0};
    RtContents contents = {project, options, result, rt_format("%s.codea", project->name)};
    RtCode code;
    bool ok = rt_code_read(&code, project, NULL, error) && add_bundles(&contents, error);
    for (size_t i = 0; ok && i < options->include_count; i++) {
        ok = add_included(&contents, options->includes[i], error);
    }
    if (ok) {
        rt_contents_add_named(&contents, &code);
        rt_contents_add_tabs_of_others(&contents, &code);
        add_bundle_files(&contents);
    }
    if (ok && options->for_codea) {
        rt_check_for_codea(&code.survey, &result->warnings);
    }
    if (options->unpacked) {
        result->entries = contents.entries;
        contents.entries = (RtArchiveEntries){0};
    } else {
        ok = ok && rt_archive_pack(&contents.entries, &result->zip, error);
    }
    rt_strings_sort(&result->outside);
    rt_code_free(&code);
    free_contents(&contents);
    return ok;
}

void rt_export_free(RtExport *result) {
    rt_array_free(&result->zip);
    free_entries(&result->entries);
    rt_strings_free(&result->outside);
    rt_findings_free(&result->warnings);
}

bool rt_project_names_file(RtProject *project, const char *path) {
    RtExport result = {0};
    RtContents contents = {project, &(RtExportOptions){0}, &result, rt_format("%s.codea", project->name)};
    RtCode code;
    if (rt_code_read(&code, project, NULL, NULL)) {
        rt_contents_add_named(&contents, &code);
        rt_contents_add_tabs_of_others(&contents, &code);
    }
    bool named = false;
    rt_array_each (entry, &contents.entries) {
        named = named || rt_is_same_file(entry->path, path);
    }
    rt_code_free(&code);
    free_contents(&contents);
    rt_export_free(&result);
    return named;
}
