#include "project/export/contents.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

bool rt_contents_has(const RtContents *contents, const char *name) {
    return rt_map_get(&contents->taken, rt_hash(name, strlen(name), 0)) != NULL;
}

static bool is_projects_own(const RtContents *contents, const char *name, const char *real) {
    const RtProject *project = contents->project;
    if (project->unpacked.path) {
        return rt_path_within(project->unpacked.path, real) != NULL;
    }
    return project->file ? strcmp(real, project->file) == 0
                         : rt_path_within(contents->bundle, name) && rt_path_within(project->real_folder, real);
}

void rt_contents_add(RtContents *contents, RtArchiveEntry entry, const char *source) {
    if (rt_contents_has(contents, entry.name)) {
        rt_archive_entry_free(&entry);
        return;
    }
    rt_set_add(&contents->taken, entry.name);
    *rt_array_push(&contents->entries) = entry;
    if (source && !is_projects_own(contents, entry.name, source)) {
        *rt_array_push(&contents->result->outside) = rt_strdup(entry.name);
    }
}

void rt_contents_warn(RtContents *contents, const char *file, int line, char *message) {
    uint64_t key = rt_hash(message, strlen(message), rt_hash(file, strlen(file), (uint64_t)line));
    if (rt_map_get(&contents->warned, key)) {
        free(message);
        return;
    }
    rt_map_set(&contents->warned, key, contents);
    *rt_array_push(&contents->result->warnings) = (RtFinding){RT_SEVERITY_WARNING,
                                                              "left-out",
                                                              rt_strdup(file),
                                                              line,
                                                              message,
                                                              rt_strdup("add what the game needs with --include PATH")};
}

// A folder that is being added, and those that led to it.
typedef struct Visit {
    const char *real, *name;
    const struct Visit *outer;
} Visit;

static bool is_hidden(const char *rest) {
    return strstr(rest, "/.") != NULL;
}

static bool belongs_in(const RtContents *contents, const Visit *folder, const char *name) {
    bool is_bundle = rt_name_has_extension(folder->name, "codea");
    bool is_saves = rt_names_match(name, "Data.plist") && strcmp(folder->name, contents->bundle) != 0;
    return !rt_name_is_litter(name) &&
           !(is_bundle && (is_saves || strcmp(name, "tests") == 0 || strcmp(name, "Dependencies") == 0));
}

static bool is_left_out(const RtContents *contents, const Visit *visit) {
    for (const Visit *outer = visit->outer; outer; outer = outer->outer) {
        if (strcmp(outer->real, visit->real) == 0) {
            return true; // a loop of links
        }
    }
    const RtExportOptions *options = contents->options;
    return (options->output && rt_is_same_file(options->output, visit->real)) ||
           (visit->outer && options->is_output && options->is_output(visit->real));
}

static void add_tree(RtContents *contents, const char *root, const Visit *visit) {
    if (is_left_out(contents, visit)) {
        return;
    }
    if (rt_is_file(visit->real)) {
        rt_contents_add(contents, (RtArchiveEntry){rt_strdup(visit->name), rt_strdup(visit->real)}, visit->real);
        return;
    }
    const char *data = contents->project->data;
    RtStrings names = {0};
    rt_folder_list(visit->real, &names, NULL);
    rt_array_each (child, &names) {
        char *path = rt_format("%s/%s", visit->real, *child);
        char *name = rt_format("%s/%s", visit->name, *child);
        char *real = belongs_in(contents, visit, *child) && !rt_contents_has(contents, name) && strcmp(path, data) != 0
                         ? rt_path_real(path)
                         : NULL;
        const char *rest = real ? rt_path_within(root, real) : NULL;
        if (rest && !is_hidden(rest) && (!rt_path_within(data, real) || rt_path_within(data, root))) {
            add_tree(contents, root, &(Visit){real, name, visit});
        } else if (real) {
            rt_contents_warn(
                contents, path, 0,
                rt_format("the link to %s is not followed, as it leads out of the folder or to a hidden file", real));
        }
        free(real);
        free(name);
        free(path);
    }
    rt_strings_free(&names);
}

void rt_contents_add_tree(RtContents *contents, const char *real, const char *name) {
    add_tree(contents, real, &(Visit){real, name});
}

// True if the real path is in one of the user's folders that a program draws on, and is not hidden there.
static bool is_visible_in(const char *folder, const char *real) {
    char *root = folder ? rt_path_real(folder) : NULL;
    const char *rest = root ? rt_path_within(root, real) : NULL;
    free(root);
    return rest && !is_hidden(rest);
}

static bool may_be_shipped(const RtProject *project, const char *real) {
    char *dropbox = rt_format("%s/Dropbox.assets", project->documents);
    bool in_saves = rt_path_within(project->data, real) && !rt_path_within(project->data, project->real_folder);
    bool visible = is_visible_in(project->documents, real) || is_visible_in(dropbox, real) ||
                   is_visible_in(project->packs, real) || is_visible_in(project->unpacked.path, real) ||
                   (!in_saves && is_visible_in(project->real_folder, real));
    rt_array_each (dependency, &project->dependencies) {
        visible = visible || is_visible_in(dependency->folder, real);
    }
    free(dropbox);
    return visible;
}

char *rt_contents_name(const RtContents *contents, const char *path, const char *real) {
    const RtProject *project = contents->project;
    if (!may_be_shipped(project, real)) {
        return NULL;
    }
    rt_array_each (dependency, &project->dependencies) {
        if (rt_path_within(dependency->folder, real) && !rt_path_within(dependency->folder, project->real_folder)) {
            return rt_format("%s.codea%s", dependency->name, rt_path_within(dependency->folder, real));
        }
    }
    const char *in_project = rt_path_within(project->folder, path);
    const char *in_data = rt_path_within(project->data, path);
    bool is_shared = rt_path_within(project->documents, path) || rt_path_within(project->packs, path);
    if (!is_shared || (in_project && strlen(in_project) < strlen(in_data))) {
        return in_project ? rt_format("%s%s", contents->bundle, in_project) : NULL;
    }
    // The project also appears in Documents, under its name.
    char *alias = rt_format("%s/%s", project->documents, contents->bundle);
    const char *in_alias = rt_path_within(project->real_folder, real) ? rt_path_within(alias, path) : NULL;
    free(alias);
    return in_alias ? rt_format("%s%s", contents->bundle, in_alias) : rt_strdup(in_data + 1);
}
