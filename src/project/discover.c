// Finds the project inside a download or a zip, which may wrap it in folders and put its dependencies beside it.
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/internal.h"
#include "project/plist.h"

#define DEEPEST 3

bool rt_folder_has_tabs(const char *folder) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    bool found = false;
    rt_array_each (name, &names) {
        found |= rt_name_could_be_tab(*name);
    }
    rt_strings_free(&names);
    return found;
}

// Appends the folders with tabs that are exactly `depth` below `folder`.
static void find_candidates(const char *folder, int depth, RtStrings *candidates) {
    if (depth == 0) {
        if (rt_folder_has_tabs(folder)) {
            *rt_array_push(candidates) = rt_strdup(folder);
        }
        return;
    }
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        char *child = rt_path_tidy(folder, *name);
        char *real = rt_path_resolve(child);
        if (!rt_name_is_litter(*name) && strcmp(*name, "tests") != 0 && strcmp(child, real) == 0) {
            find_candidates(child, depth - 1, candidates);
        }
        free(real);
        free(child);
    }
    rt_strings_free(&names);
}

static void add_dependency_names(const char *folder, RtStrings *names) {
    char *path = rt_format("%s/Info.plist", folder);
    plist_t info = rt_plist_read(path);
    RtStrings keys = {0};
    rt_plist_get_strings(info, "Dependencies", &keys);
    rt_array_each (key, &keys) {
        *rt_array_push(names) = rt_strdup(rt_dependency_name(*key));
    }
    rt_strings_free(&keys);
    plist_free(info);
    free(path);
}

// The only one that is no dependency of another, else the one that `hint` names.
static const char *choose(const RtStrings *candidates, const char *hint) {
    RtStrings needed = {0};
    rt_array_each (folder, candidates) {
        add_dependency_names(*folder, &needed);
    }
    const char *named = NULL, *unneeded = NULL;
    size_t unneeded_count = 0;
    rt_array_each (folder, candidates) {
        if (strcmp(rt_path_name(*folder), "Documents") == 0 || strcmp(rt_path_name(*folder), RT_PACKS_FOLDER) == 0) {
            continue; // what an export brought along
        }
        char *name = rt_name_stem(rt_path_name(*folder));
        named = rt_names_match(name, hint) ? *folder : named;
        if (!rt_names_find(&needed, name)) {
            unneeded = *folder;
            unneeded_count++;
        }
        free(name);
    }
    rt_strings_free(&needed);
    return unneeded_count == 1 ? unneeded : named;
}

char *rt_folder_find_project(const char *folder, const char *hint, RtError *error) {
    RtStrings candidates = {0};
    for (int depth = 0; depth <= DEEPEST && candidates.count == 0; depth++) {
        find_candidates(folder, depth, &candidates);
    }
    const char *choice = candidates.count == 1 ? candidates.items[0] : choose(&candidates, hint);
    if (candidates.count == 0) {
        rt_fail(error, "it holds no .lua file");
    } else if (!choice) {
        rt_fail(error, "it holds %zu projects, such as %s and %s; open one of them", candidates.count,
                rt_path_within(folder, candidates.items[0]) + 1, rt_path_within(folder, candidates.items[1]) + 1);
    }
    char *found = choice ? rt_strdup(choice) : NULL;
    rt_strings_free(&candidates);
    return found;
}
