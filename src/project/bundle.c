#include "project/bundle.h"

#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/internal.h"
#include "source/modules.h"
#include "source/order.h"

#include <errno.h>
#include <inttypes.h>

#define BUFFER_ORDER "Buffer Order"
// Where there is no Buffer Order, these record what saveProjectTab did, without fixing the order of the other tabs.
#define ADDED_TABS "Added Tabs"
#define DELETED_TABS "Deleted Tabs"
// For a single file: from the name of each tab that it saved or deleted to a hash of what the file had for it then.
#define ORIGINALS "Originals"

static char *info_path(const char *folder) {
    return rt_format("%s/Info.plist", folder);
}

void rt_bundle_report(const RtProject *project, const char *folder, const char *text, RtFindings *findings,
                      RtFinding finding) {
    char *path = info_path(folder);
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
    char *path = info_path(folder);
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

// All its .lua files, in alphabetical order.
static bool read_files(const RtProject *project, const char *folder, RtTabTexts *files, RtFindings *findings,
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

// Moves the files that `key` lists to `tabs`.
static void take_listed(const RtProject *project, const char *folder, plist_t info, const char *key, RtTabTexts *files,
                        RtTabTexts *tabs, RtFindings *findings) {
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
    take_listed(project, folder, info, ADDED_TABS, tabs, &added, NULL);
    move_all(&added, tabs);
    rt_order_tabs(tabs);
    rt_array_free(&added);
    rt_array_free(&modules);
    free(is_module);
}

static bool is_archives_folder(const RtProject *project, const char *folder) {
    return project->unpacked.path && !project->file && strcmp(folder, project->folder) == 0;
}

static bool read_folder(const RtProject *project, const char *folder, bool unlisted, RtTabTexts *tabs,
                        RtFindings *findings, RtError *error) {
    RtTabTexts files = {0};
    bool ok = read_files(project, folder, &files, findings, error);
    plist_t info = rt_bundle_info(project, folder, findings);
    take_listed(project, folder, info, BUFFER_ORDER, &files, tabs, findings);
    bool ordered = tabs->count > 0;
    if (!ordered) {
        take_unordered(project, folder, info, &files, tabs);
    }
    if (is_archives_folder(project, folder)) { // its next version may bring a new Buffer Order
        plist_t saved = rt_bundle_info(project, project->tab_folder, NULL);
        take_listed(project, folder, saved, ADDED_TABS, &files, tabs, NULL);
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

static char *hash_original(const RtTabText *tab) {
    return rt_format("%016" PRIx64, tab ? rt_hash(tab->text, tab->size, 0) : 0);
}

// True if the file's own tab has changed since the program saved or deleted one of that name.
static bool is_newer_than_saved(plist_t info, const RtTabText *tab) {
    char *key = rt_name_fold(tab->name);
    const char *noted = rt_plist_string(plist_dict_get_item(plist_dict_get_item(info, ORIGINALS), key));
    char *hash = hash_original(tab);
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
    read_files(project, project->tab_folder, &saved, NULL, NULL);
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
    take_listed(project, project->tab_folder, info, ADDED_TABS, &saved, tabs, NULL);
    rt_tab_texts_free(&saved);
    rt_strings_free(&deleted);
    plist_free(info);
}

static bool split_file(const RtProject *project, RtTabTexts *tabs, RtError *error) {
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
    if (!split_file(project, tabs, error)) {
        return false;
    }
    apply_saved_tabs(project, tabs, findings);
    return true;
}

// Returns true if that changed the list.
static bool set_listed(plist_t info, const char *key, const char *name, bool listed) {
    RtStrings names = {0};
    rt_plist_get_strings(info, key, &names);
    size_t index = 0;
    while (index < names.count && !rt_names_match(names.items[index], name)) {
        index++;
    }
    bool changed = listed != (index < names.count);
    if (changed && listed) {
        *rt_array_push(&names) = rt_strdup(name);
    } else if (changed) {
        free(names.items[index]);
        rt_array_remove(&names, index);
    }
    if (changed) {
        rt_plist_set_strings(info, key, &names);
    }
    rt_strings_free(&names);
    return changed;
}

static bool write_info(RtProject *project, const char *folder, plist_t info, RtError *error) {
    size_t size;
    char *xml = rt_plist_write(info, &size);
    char *path = info_path(folder);
    bool ok = rt_sandbox_write(project->sandbox, path, xml, size, error);
    free(path);
    free(xml);
    return ok;
}

// The Info.plist of `folder`, to be changed and written back. One that is broken is an error, and is left alone.
static plist_t open_info(const RtProject *project, const char *folder, RtError *error) {
    char *path = info_path(folder);
    size_t size = 0;
    char *bytes = rt_sandbox_read(project->sandbox, path, &size, NULL);
    RtError cause;
    plist_t whole = size > 0 ? rt_plist_decode(bytes, size, &cause) : plist_new_dict();
    plist_t info = whole ? rt_bundle_info(project, folder, NULL) : NULL;
    if (!whole) {
        rt_fail(error, "%s is broken (%s); mend or delete it", path, cause.message);
    } else if (info) {
        plist_free(whole);
    }
    free(bytes);
    free(path);
    return info ? info : whole;
}

static void note_original(plist_t info, const RtTabTexts *originals, const char *name) {
    if (plist_get_node_type(plist_dict_get_item(info, ORIGINALS)) != PLIST_DICT) {
        plist_dict_set_item(info, ORIGINALS, plist_new_dict());
    }
    char *key = rt_name_fold(name);
    char *hash = hash_original(rt_tab_texts_find(originals, name));
    plist_dict_set_item(plist_dict_get_item(info, ORIGINALS), key, plist_new_string(hash));
    free(hash);
    free(key);
}

void rt_bundle_adopt_saved_tabs(RtProject *project) {
    plist_t info =
        project->file && rt_is_folder(project->tab_folder) ? open_info(project, project->tab_folder, NULL) : NULL;
    RtTabTexts originals = {0}, saved = {0};
    RtStrings names = {0};
    if (info && !plist_dict_get_item(info, ORIGINALS) && split_file(project, &originals, NULL)) {
        read_files(project, project->tab_folder, &saved, NULL, NULL);
        rt_plist_get_strings(info, DELETED_TABS, &names);
        rt_array_each (tab, &saved) {
            note_original(info, &originals, tab->name);
        }
        rt_array_each (name, &names) {
            note_original(info, &originals, *name);
        }
        write_info(project, project->tab_folder, info, NULL);
    }
    rt_strings_free(&names);
    rt_tab_texts_free(&saved);
    rt_tab_texts_free(&originals);
    plist_free(info);
}

// Records in the tab folder what a single file or a zip did to one of its tabs.
static bool list_saved_tab(RtProject *project, const char *name, bool existed, bool exists, RtError *error) {
    plist_t info = open_info(project, project->tab_folder, error);
    RtTabTexts originals = {0};
    bool ok = info && (!project->file || split_file(project, &originals, error));
    if (ok && existed != exists) {
        set_listed(info, ADDED_TABS, name, exists);
    }
    if (ok && project->file) {
        set_listed(info, DELETED_TABS, name, !exists);
        note_original(info, &originals, name);
    }
    ok = ok && write_info(project, project->tab_folder, info, error);
    rt_tab_texts_free(&originals);
    plist_free(info);
    return ok;
}

static bool list_tab(RtProject *project, const char *folder, const char *name, bool existed, bool exists,
                     RtError *error) {
    if (rt_is_single_file(project, folder)) {
        return list_saved_tab(project, name, existed, exists, error);
    }
    if (existed == exists) {
        return true;
    }
    plist_t info = open_info(project, folder, error);
    bool ordered = plist_array_get_size(plist_dict_get_item(info, BUFFER_ORDER)) > 0;
    bool ok = info && (!set_listed(info, ordered ? BUFFER_ORDER : ADDED_TABS, name, exists) ||
                       write_info(project, folder, info, error));
    plist_free(info);
    return ok && (!is_archives_folder(project, folder) || list_saved_tab(project, name, existed, exists, error));
}

void rt_project_note_spare_files(RtProject *project) {
    RtStrings names = {0};
    rt_sandbox_list(project->sandbox, project->folder, &names, NULL);
    rt_array_each (name, &names) {
        if (rt_name_could_be_tab(*name)) {
            *rt_array_push(&project->known_files) = rt_name_stem(*name);
        }
    }
    rt_strings_free(&names);
}

bool rt_project_list_new_tabs(RtProject *project, RtError *error) {
    RtTabTexts tabs = {0}, files = {0};
    plist_t info = rt_saves_in_place(project) ? rt_bundle_info(project, project->folder, NULL) : NULL;
    if (info && read_files(project, project->folder, &files, NULL, NULL)) {
        take_listed(project, project->folder, info, BUFFER_ORDER, &files, &tabs, NULL);
    }
    bool *is_module = rt_find_modules(&tabs, &files);
    bool changed = false;
    for (size_t i = 0; tabs.count > 0 && i < files.count; i++) {
        const char *name = files.items[i].name;
        if (!is_module[i] && !rt_names_find(&project->known_files, name)) {
            changed |= set_listed(info, BUFFER_ORDER, name, true);
        }
    }
    size_t size = 0;
    char *xml = changed ? rt_plist_write(info, &size) : NULL;
    char *path = info_path(project->folder);
    bool ok = !changed || rt_sandbox_write_for_user(project->sandbox, path, xml, size, error);
    free(path);
    free(xml);
    rt_strings_free(&project->known_files);
    rt_project_note_spare_files(project);
    free(is_module);
    plist_free(info);
    rt_tab_texts_free(&files);
    rt_tab_texts_free(&tabs);
    return ok;
}

bool rt_bundle_save_tab(RtProject *project, const char *folder, const char *name, const char *text, size_t size,
                        RtError *error) {
    if (!rt_name_is_plain(name)) {
        return rt_fail(error, "a tab cannot be called \"%s\"", name);
    }
    if (!text && rt_names_match(name, "Main")) {
        return rt_fail(error, "the Main tab cannot be deleted");
    }
    RtTabTexts tabs = {0};
    bool ok = rt_bundle_read(project, folder, false, &tabs, NULL, error);
    const RtTabText *old = rt_tab_texts_find(&tabs, name);
    bool single = rt_is_single_file(project, folder);
    char *path = old && !single ? rt_strdup(old->path)
                                : rt_format("%s/%s.lua", single ? project->tab_folder : folder, old ? old->name : name);
    if (text) {
        ok = ok && rt_sandbox_write(project->sandbox, path, text, size, error);
    } else if (rt_sandbox_is_file(project->sandbox, path)) {
        ok = ok && rt_sandbox_remove(project->sandbox, path, error);
    }
    ok = ok && list_tab(project, folder, name, old != NULL, text != NULL, error);
    free(path);
    rt_tab_texts_free(&tabs);
    return ok;
}

bool rt_bundle_create(RtProject *project, const char *folder, RtError *error) {
    static const char text[] = "function setup()\nend\n\nfunction draw()\nend\n";
    plist_t info = plist_new_dict();
    set_listed(info, BUFFER_ORDER, "Main", true);
    bool ok = write_info(project, folder, info, error) &&
              rt_bundle_save_tab(project, folder, "Main", text, strlen(text), error);
    plist_free(info);
    return ok;
}
