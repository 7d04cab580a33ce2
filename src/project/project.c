#include "files/archive.h"
#include "files/names.h"
#include "files/paths.h"
#include "files/user_folders.h"
#include "platform/file.h"
#include "project/internal.h"
#include "project/store.h"

#include <errno.h>

#define MOST_SUGGESTIONS 200

#ifdef __APPLE__
#define DATA_HOME "Library/Application Support"
#else
#define DATA_HOME ".local/share"
#endif

char *rt_data_folder(const char *choice) {
    const char *data_home = getenv("XDG_DATA_HOME");
    const char *home = getenv("HOME");
    char *path = choice                    ? rt_strdup(choice)
                 : data_home && *data_home ? rt_format("%s/reticle", data_home)
                                           : rt_format("%s/" DATA_HOME "/reticle", home ? home : ".");
    char *real = rt_path_resolve(path);
    free(path);
    return real;
}

// The many projects in a `src` or a `Main.lua` take the name of the folder above.
static char *name_for(const char *path) {
    static const char *const vague[] = {"main", "src", "source", "tabs"};
    bool has_extension = rt_is_file(path) || rt_name_has_extension(path, "codea");
    char *name = has_extension ? rt_name_stem(rt_path_name(path)) : rt_strdup(rt_path_name(path));
    for (size_t i = 0; i < RT_COUNT(vague) && !rt_name_has_extension(path, "codea"); i++) {
        if (rt_names_match(name, vague[i])) {
            char *parent = rt_path_parent(path);
            free(name);
            name = name_for(parent);
            free(parent);
            break;
        }
    }
    if (!rt_name_is_plain(name)) {
        free(name);
        name = rt_strdup("Project");
    }
    return name;
}

// Drops a trailing slash, and adds .codea if only that makes it exist.
static char *complete_path(const char *given) {
    size_t length = strlen(given);
    while (length > 1 && given[length - 1] == '/') {
        length--;
    }
    char *path = rt_format("%.*s.codea", (int)length, given);
    if (rt_is_file(given) || rt_is_folder(given) || !rt_is_folder(path)) {
        path[length] = '\0';
    }
    return path;
}

static void open_file(RtProject *project, const char *given, const char *real) {
    project->name = name_for(real);
    project->real_folder = rt_path_parent(real);
    project->folder = rt_strdup(project->real_folder);
    project->file = rt_strdup(real);
    project->is_lone = rt_is_general_folder(project->real_folder);
    char *parent = rt_path_parent(given);
    char *real_parent = rt_path_resolve(parent);
    project->label = rt_strdup(strcmp(real_parent, project->folder) == 0 ? parent : project->folder);
    free(real_parent);
    free(parent);
}

// `root` is the real folder that `given` stands for.
static bool find_inside(RtProject *project, const char *given, const char *root, const char *name, RtError *error) {
    project->real_folder = rt_folder_find_project(root, name, error);
    if (!project->real_folder) {
        return false;
    }
    const char *rest = rt_path_within(root, project->real_folder);
    project->name = rt_name_has_extension(rest, "codea") ? name_for(project->real_folder) : rt_strdup(name);
    project->label = rt_format("%s%s", given, rest);
    if (*rest || !project->unpacked.path) {
        *rt_array_push(&project->neighbours) = rt_path_parent(project->real_folder);
    }
    return true;
}

// The name of the only tab in a real folder that has no Info.plist, or NULL.
static char *lone_file(const char *folder) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    const char *found = NULL;
    size_t count = 0;
    rt_array_each (name, &names) {
        if (rt_name_could_be_tab(*name)) {
            found = *name;
            count++;
        }
    }
    char *name = count == 1 && !rt_names_find(&names, "Info.plist") ? rt_strdup(found) : NULL;
    rt_strings_free(&names);
    return name;
}

static bool open_archive(RtProject *project, const char *given, const char *real, const char *name, RtError *error) {
    if (!rt_scratch_make(&project->unpacked, error) || !rt_archive_unpack(real, project->unpacked.path, error) ||
        !find_inside(project, given, project->unpacked.path, name, error)) {
        return false;
    }
    *rt_array_push(&project->neighbours) = rt_path_parent(real);
    // The program sees the same path on every run, wherever it was unpacked.
    project->folder = rt_format("%s/Saved/%s", project->data, project->name);
    char *file = rt_name_has_extension(project->real_folder, "codea") ? NULL : lone_file(project->real_folder);
    project->file = file ? rt_format("%s/%s", project->folder, file) : NULL;
    free(file);
    return true;
}

static bool open_any(RtProject *project, const char *given, const char *real, RtError *error) {
    bool ok = true;
    char *name = name_for(real);
    if (rt_is_folder(real)) {
        ok = find_inside(project, given, real, name, error);
        project->folder = ok ? rt_strdup(project->real_folder) : NULL;
    } else if (rt_is_archive(real)) {
        if (rt_name_has_extension(name, "codea")) {
            *strrchr(name, '.') = '\0';
        }
        ok = open_archive(project, given, real, name, error);
    } else if (rt_is_file(real) && (!*rt_name_extension(real) || rt_name_has_extension(real, "lua txt codea"))) {
        open_file(project, given, real);
    } else {
        ok = rt_fail(error, "a project is a .codea bundle, a folder, a .lua file or a .zip of one of those");
    }
    free(name);
    return ok;
}

RtProject *rt_project_open(const RtProjectOptions *options, RtError *error) {
    RtProject *project = rt_new(RtProject);
    project->data = rt_data_folder(options->data_folder);
    for (size_t i = 0; i < options->library_count; i++) {
        *rt_array_push(&project->libraries) = rt_path_resolve(options->libraries[i]);
    }
    RtError cause;
    char *given = complete_path(options->path);
    char *real = rt_path_real(given);
    bool ok = real ? open_any(project, given, real, &cause)
                   : rt_fail(&cause, "%s", errno == ENOENT ? "there is no such file or folder" : strerror(errno));
    project->origin = ok ? rt_strdup(rt_saves_in_place(project) ? project->real_folder : real) : NULL;
    free(real);
    free(given);
    if (!ok) {
        rt_fail(error, "cannot open %s: %s", options->path, cause.message);
        rt_project_close(project);
        return NULL;
    }
    project->suggestions_left = rt_copy(&(int){MOST_SUGGESTIONS}, sizeof(int));
    rt_project_mount(project, options);
    rt_project_find_dependencies(project, NULL);
    if (project->empty_saves) {
        rt_stores_hide(project);
    }
    return project;
}

void rt_project_close(RtProject *project) {
    if (!project) {
        return;
    }
    if (project->sandbox) {
        rt_project_unmount(project);
    }
    rt_scratch_remove(&project->unpacked);
    rt_project_forget_dependencies(project);
    rt_strings_free(&project->libraries);
    rt_strings_free(&project->neighbours);
    rt_strings_free(&project->former_names);
    char *strings[] = {project->name,       project->folder, project->file,      project->real_folder,
                       project->label,      project->data,   project->documents, project->packs,
                       project->tab_folder, project->origin, project->slot,      project->notes};
    for (size_t i = 0; i < RT_COUNT(strings); i++) {
        free(strings[i]);
    }
    rt_strings_free(&project->known_files);
    free(project->suggestions_left);
    free(project);
}

const char *rt_project_name(const RtProject *project) {
    return project->name;
}

const char *rt_project_folder(const RtProject *project) {
    return project->real_folder;
}

RtSandbox *rt_project_sandbox(const RtProject *project) {
    return project->sandbox;
}

char *rt_project_label(const RtProject *project, const char *path) {
    char *real = rt_sandbox_find(project->sandbox, path, NULL);
    const char *shown = real ? real : path;
    const char *rest = rt_path_within(project->real_folder, shown);
    char *label = !rest                                       ? rt_strdup(shown)
                  : *rest && strcmp(project->label, ".") == 0 ? rt_strdup(rest + 1)
                                                              : rt_format("%s%s", project->label, rest);
    free(real);
    return label;
}

void rt_project_list_roots(const RtProject *project, RtStrings *paths) {
    if (!project->unpacked.path) {
        *rt_array_push(paths) = rt_strdup(project->file ? project->file : project->folder);
    }
    rt_array_each (dependency, &project->dependencies) {
        if (!rt_path_within(project->real_folder, dependency->folder)) {
            *rt_array_push(paths) = rt_strdup(dependency->folder);
        }
    }
}

bool rt_project_is_own_write(RtProject *project, const char *path) {
    return rt_sandbox_is_own_write(project->sandbox, path);
}
