// Saving and deleting tabs, and keeping their lists in Info.plist.
#include "files/names.h"
#include "platform/file.h"
#include "project/bundle_internal.h"
#include "project/internal.h"
#include "source/modules.h"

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
    char *path = rt_bundle_info_path(folder);
    bool ok = rt_sandbox_write(project->sandbox, path, xml, size, error);
    free(path);
    free(xml);
    return ok;
}

// The Info.plist of `folder`, to be changed and written back. One that is broken is an error, and is left alone.
static plist_t open_info(const RtProject *project, const char *folder, RtError *error) {
    char *path = rt_bundle_info_path(folder);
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
    char *hash = rt_bundle_hash_tab(rt_tab_texts_find(originals, name));
    plist_dict_set_item(plist_dict_get_item(info, ORIGINALS), key, plist_new_string(hash));
    free(hash);
    free(key);
}

void rt_bundle_adopt_saved_tabs(RtProject *project) {
    plist_t info =
        project->file && rt_is_folder(project->tab_folder) ? open_info(project, project->tab_folder, NULL) : NULL;
    RtTabTexts originals = {0}, saved = {0};
    RtStrings names = {0};
    if (info && !plist_dict_get_item(info, ORIGINALS) && rt_bundle_split_file(project, &originals, NULL)) {
        rt_bundle_read_files(project, project->tab_folder, &saved, NULL, NULL);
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
    bool ok = info && (!project->file || rt_bundle_split_file(project, &originals, error));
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
    return ok && (!rt_bundle_is_unpacked(project, folder) || list_saved_tab(project, name, existed, exists, error));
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
    if (info && rt_bundle_read_files(project, project->folder, &files, NULL, NULL)) {
        rt_bundle_take_listed(project, project->folder, info, BUFFER_ORDER, &files, &tabs, NULL);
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
    char *path = rt_bundle_info_path(project->folder);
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
