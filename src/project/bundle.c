#include "project/bundle.h"

#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/bundle_internal.h"
#include "project/internal.h"
#include "source/modules.h"
#include "source/order.h"

#include <errno.h>
#include <inttypes.h>

char *rt_bundle_info_path(const char *folder) {
    return rt_format("%s/Info.plist", folder);
}

void rt_bundle_report(const RtProject *project, const char *folder, const char *text, RtFindings *findings,
                      RtFinding finding) {
    char *path = rt_bundle_info_path(folder);
    char *bytes = findings ? rt_sandbox_read(project->sandbox, path, NULL, NULL) : NULL;
    const char *found = bytes ? strstr(bytes, text) : NULL;
    finding.line = 1;
    for (const char *at = bytes; found && at < found; at++) {
        finding.line += *at == '\n';
    }
    finding.file = rt_project_label(project, path);
    rt_findings_add(findings, finding);
    free(finding.file);
    free(bytes);
    free(path);
}

// The tool that many authors used to put a project in Git keeps its Info.plist beside a folder called `tabs`.
static plist_t read_outer_info(const RtProject *project) {
    if (project->file || strcmp(rt_path_name(project->real_folder), "tabs") != 0) {
        return NULL;
    }
    char *path = rt_path_tidy(project->real_folder, "../Info.plist");
    char *real = rt_path_resolve(path);
    plist_t info = strcmp(real, path) == 0 ? rt_plist_read(real) : NULL;
    free(real);
    free(path);
    return info;
}

// Gives `info`, which may be NULL, the lists that it lacks and the outer Info.plist has.
static plist_t add_outer_lists(const RtProject *project, plist_t info) {
    static const char *const keys[] = {BUFFER_ORDER, "Dependencies"};
    plist_t outer = read_outer_info(project);
    for (size_t i = 0; outer && i < RT_COUNT(keys); i++) {
        info = info ? info : plist_new_dict();
        plist_t list = plist_dict_get_item(outer, keys[i]);
        if (list && !plist_dict_get_item(info, keys[i])) {
            plist_dict_set_item(info, keys[i], plist_copy(list));
        }
    }
    plist_free(outer);
    return info;
}

plist_t rt_bundle_info(const RtProject *project, const char *folder, RtFindings *findings) {
    char *path = rt_bundle_info_path(folder);
    size_t size;
    RtError cause;
    char *bytes = rt_sandbox_read(project->sandbox, path, &size, NULL);
    plist_t info = bytes ? rt_plist_decode(bytes, size, &cause) : NULL;
    if (bytes && !info) {
        const char *fix = "restore it; a tab order that cannot be read is worked out from the code";
        rt_bundle_report(project, folder, "", findings,
                         (RtFinding){RT_SEVERITY_WARNING, "broken-file",
                                     .message = rt_format("Info.plist is broken: %s", cause.message),
                                     .fix = rt_strdup(fix)});
    }
    free(bytes);
    free(path);
    return strcmp(folder, project->folder) == 0 ? add_outer_lists(project, info) : info;
}

char *rt_project_read_text(const RtProject *project, const char *path, size_t *size, RtError *error) {
    char *bytes = rt_sandbox_read(project->sandbox, path, size, error);
    char *text = bytes ? rt_to_plain_text(bytes, size) : NULL;
    free(bytes);
    return text;
}

static int compare_tabs(const void *a, const void *b) {
    const RtTabText *first = a, *second = b;
    int order = rt_name_compare(first->name, second->name);
    return order ? order : strcmp(first->path, second->path);
}

static bool read_file(const RtProject *project, const char *folder, const char *name, RtTabTexts *files,
                      RtFindings *findings, RtError *error) {
    RtTabText file = {.path = rt_format("%s/%s", folder, name), .line = 1};
    bool ok = true;
    if (rt_sandbox_is_file(project->sandbox, file.path)) {
        file.text = rt_project_read_text(project, file.path, &file.size, error);
        ok = file.text != NULL;
    } else if (errno == EACCES) {
        char *label = rt_project_label(project, file.path);
        rt_findings_add(findings, (RtFinding){RT_SEVERITY_WARNING, "missing-tab", label, 1,
                                              rt_format("%s is a link that leads out of the project", name),
                                              rt_strdup("copy the file in, or make its folder a dependency")});
        free(label);
    }
    if (file.text) {
        file.name = rt_name_stem(name);
        *rt_array_push(files) = file;
    } else {
        free(file.path);
    }
    return ok;
}

bool rt_bundle_read_files(const RtProject *project, const char *folder, RtTabTexts *files, RtFindings *findings,
                          RtError *error) {
    RtStrings names = {0};
    bool ok = rt_sandbox_list(project->sandbox, folder, &names, error);
    rt_array_each (name, &names) {
        if (ok && rt_name_could_be_tab(*name)) {
            ok = read_file(project, folder, *name, files, findings, error);
        }
    }
    if (files->count > 1) {
        qsort(files->items, files->count, sizeof *files->items, compare_tabs);
    }
    rt_strings_free(&names);
    return ok;
}

static void move_tab(RtTabTexts *from, RtTabText *tab, RtTabTexts *to) {
    *rt_array_push(to) = *tab;
    size_t index = (size_t)(tab - from->items);
    rt_array_remove(from, index);
}

static void move_all(RtTabTexts *from, RtTabTexts *to) {
    while (from->count > 0) {
        move_tab(from, from->items, to);
    }
}

// Forgives spaces around the name, and an extension.
static RtTabText *find_listed(const RtTabTexts *files, const char *name) {
    RtTabText *file = rt_tab_texts_find(files, name);
    name += strspn(name, " \t\n");
    size_t length = strlen(name);
    while (length > 0 && strchr(" \t\n", name[length - 1])) {
        length--;
    }
    char *bare = rt_copy(name, length);
    if (rt_name_has_extension(bare, "lua")) {
        *strrchr(bare, '.') = '\0';
    }
    file = file ? file : rt_tab_texts_find(files, bare);
    free(bare);
    return file;
}

void rt_bundle_take_listed(const RtProject *project, const char *folder, plist_t info, const char *key,
                           RtTabTexts *files, RtTabTexts *tabs, RtFindings *findings) {
    RtStrings names = {0};
    rt_plist_get_strings(info, key, &names);
    rt_array_each (name, &names) {
        RtTabText *file = find_listed(files, *name);
        if (file) {
            move_tab(files, file, tabs);
        } else if (!find_listed(tabs, *name)) {
            rt_bundle_report(project, folder, *name, findings,
                             (RtFinding){RT_SEVERITY_NOTE, "missing-tab",
                                         .message = rt_format("the tab \"%s\" has no file, so it is skipped", *name),
                                         .fix = rt_format("add %s.lua, or take it out of the Buffer Order", *name)});
        }
    }
    rt_strings_free(&names);
}

static void report_unlisted(const RtProject *project, const char *folder, const RtTabTexts *files,
                            const RtTabTexts *tabs, RtFindings *findings) {
    bool *is_module = rt_find_modules(tabs, files);
    rt_array_each (file, files) {
        if (!is_module[file - files->items]) {
            rt_bundle_report(project, folder, BUFFER_ORDER, findings,
                             (RtFinding){RT_SEVERITY_NOTE, "unlisted-tab",
                                         .message = rt_format("%s.lua is not in the Buffer Order", file->name),
                                         .fix = rt_strdup("list it there if it is a tab that should load")});
        }
    }
    free(is_module);
}

// Leaves the modules in `files`.
static void take_unordered(const RtProject *project, const char *folder, plist_t info, RtTabTexts *files,
                           RtTabTexts *tabs) {
    bool *is_module = rt_find_modules(files, files);
    RtTabTexts modules = {0}, added = {0};
    for (size_t i = 0; files->count > 0; i++) {
        move_tab(files, files->items, is_module[i] ? &modules : tabs);
    }
    move_all(&modules, files);
    rt_bundle_take_listed(project, folder, info, ADDED_TABS, tabs, &added, NULL);
    move_all(&added, tabs);
    rt_order_tabs(tabs);
    rt_array_free(&added);
    rt_array_free(&modules);
    free(is_module);
}

bool rt_bundle_is_unpacked(const RtProject *project, const char *folder) {
    return project->unpacked.path && !project->file && strcmp(folder, project->folder) == 0;
}

static bool read_folder(const RtProject *project, const char *folder, bool unlisted, RtTabTexts *tabs,
                        RtFindings *findings, RtError *error) {
    RtTabTexts files = {0};
    bool ok = rt_bundle_read_files(project, folder, &files, findings, error);
    plist_t info = rt_bundle_info(project, folder, findings);
    rt_bundle_take_listed(project, folder, info, BUFFER_ORDER, &files, tabs, findings);
    bool ordered = tabs->count > 0;
    if (!ordered) {
        take_unordered(project, folder, info, &files, tabs);
    }
    if (rt_bundle_is_unpacked(project, folder)) { // its next version may bring a new Buffer Order
        plist_t saved = rt_bundle_info(project, project->tab_folder, NULL);
        rt_bundle_take_listed(project, folder, saved, ADDED_TABS, &files, tabs, NULL);
        plist_free(saved);
    }
    if (ordered && findings && files.count > 0) {
        report_unlisted(project, folder, &files, tabs, findings);
    }
    if (unlisted) {
        move_all(&files, tabs);
    }
    plist_free(info);
    rt_tab_texts_free(&files);
    return ok;
}

char *rt_bundle_hash_tab(const RtTabText *tab) {
    return rt_format("%016" PRIx64, tab ? rt_hash(tab->text, tab->size, 0) : 0);
}

// True if the file's own tab has changed since the program saved or deleted one of that name.
static bool is_newer_than_saved(plist_t info, const RtTabText *tab) {
    char *key = rt_name_fold(tab->name);
    const char *noted = rt_plist_string(plist_dict_get_item(plist_dict_get_item(info, ORIGINALS), key));
    char *hash = rt_bundle_hash_tab(tab);
    bool newer = noted && strcmp(noted, hash) != 0;
    free(hash);
    free(key);
    return newer;
}

// A single file is never rewritten. The tabs that it saved are in the data folder, and replace its own until those
// are edited.
static void apply_saved_tabs(const RtProject *project, RtTabTexts *tabs, RtFindings *findings) {
    plist_t info = rt_bundle_info(project, project->tab_folder, NULL);
    RtStrings deleted = {0};
    rt_plist_get_strings(info, DELETED_TABS, &deleted);
    rt_array_each (name, &deleted) {
        RtTabText *tab = rt_tab_texts_find(tabs, *name);
        if (tab && !is_newer_than_saved(info, tab)) {
            rt_tab_texts_remove(tabs, tab);
        }
    }
    RtTabTexts saved = {0};
    rt_bundle_read_files(project, project->tab_folder, &saved, NULL, NULL);
    rt_array_each (tab, tabs) {
        RtTabText *copy = rt_tab_texts_find(&saved, tab->name);
        if (copy && is_newer_than_saved(info, tab)) {
            rt_tab_texts_remove(&saved, copy);
        } else if (copy) {
            RtTabText original = *tab;
            *tab = *copy;
            *copy = original;
            rt_tab_texts_remove(&saved, copy);
            rt_findings_add(findings, (RtFinding){RT_SEVERITY_NOTE, "saved-tab", tab->path, 1,
                                                  rt_format("the program saved this copy of its tab %s", tab->name),
                                                  rt_strdup("delete the copy to go back to the original")});
        }
    }
    rt_bundle_take_listed(project, project->tab_folder, info, ADDED_TABS, &saved, tabs, NULL);
    rt_tab_texts_free(&saved);
    rt_strings_free(&deleted);
    plist_free(info);
}

bool rt_bundle_split_file(const RtProject *project, RtTabTexts *tabs, RtError *error) {
    size_t size;
    char *text = rt_project_read_text(project, project->file, &size, error);
    if (!text) {
        return false;
    }
    rt_split_tabs(project->file, text, size, tabs);
    free(text);
    return true;
}

bool rt_bundle_read(const RtProject *project, const char *folder, bool unlisted, RtTabTexts *tabs, RtFindings *findings,
                    RtError *error) {
    if (!rt_is_single_file(project, folder)) {
        return read_folder(project, folder, unlisted, tabs, findings, error);
    }
    if (!rt_bundle_split_file(project, tabs, error)) {
        return false;
    }
    apply_saved_tabs(project, tabs, findings);
    return true;
}
