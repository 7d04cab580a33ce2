#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/bundle.h"
#include "project/internal.h"

// A download must not be able to make just any folder readable, so what may be a dependency depends on where it is.
typedef enum Place {
    INSIDE, // the project or its zip: any folder with tabs
    BESIDE, // the project: only a bundle
    CHOSEN, // by the user: any folder with tabs, or a link to one
} Place;

// The real path of the subfolder that matches `name`, or NULL.
static char *subfolder(const char *folder, const char *name, Place place) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    const char *match = rt_name_is_plain(name) ? rt_names_find(&names, name) : NULL;
    char *path = match ? rt_path_tidy(folder, match) : NULL;
    char *real = path ? rt_path_resolve(path) : NULL;
    const char *rest = real ? rt_path_within(folder, real) : NULL;
    if (real && !(rt_is_folder(real) && (place == CHOSEN || (rest && !strstr(rest, "/."))))) {
        free(real);
        real = NULL;
    }
    free(path);
    rt_strings_free(&names);
    return real;
}

static bool is_bundle(const char *folder) {
    char *info = rt_format("%s/Info.plist", folder);
    bool bundle = rt_name_has_extension(folder, "codea") || rt_is_file(info);
    free(info);
    return bundle;
}

static char *bundle_in(const char *folder, const char *name, Place place) {
    char *bundle = rt_format("%s.codea", name);
    char *found = subfolder(folder, bundle, place);
    found = found ? found : subfolder(folder, name, place);
    if (found && !(rt_folder_has_tabs(found) && (place != BESIDE || is_bundle(found)))) {
        free(found);
        found = NULL;
    }
    free(bundle);
    return found;
}

// Looks in the collection's folder within `folder`, and then in `folder` itself.
static char *search_folder(const char *folder, const char *collection, const char *name, Place place) {
    char *with_extension = rt_format("%s.collection", collection);
    char *inner = subfolder(folder, collection, place);
    inner = inner ? inner : subfolder(folder, with_extension, place);
    char *found = inner ? bundle_in(inner, name, place) : NULL;
    free(inner);
    free(with_extension);
    return found ? found : bundle_in(folder, name, place);
}

const char *rt_dependency_name(const char *key) {
    const char *colon = strchr(key, ':');
    return colon ? colon + 1 : key;
}

static char *search(const RtProject *project, const char *key) {
    const char *name = rt_dependency_name(key);
    char *collection = name > key ? rt_copy(key, (size_t)(name - 1 - key)) : rt_strdup("Documents");
    char *found = project->is_lone ? NULL : search_folder(project->real_folder, "Dependencies", name, INSIDE);
    rt_array_each (folder, &project->neighbours) {
        Place place = project->unpacked.path && rt_path_within(project->unpacked.path, *folder) ? INSIDE : BESIDE;
        found = found ? found : search_folder(*folder, collection, name, place);
    }
    if (!found && !project->unpacked.path && project->neighbours.count > 0) {
        char *above = rt_path_parent(project->neighbours.items[0]); // holds the project's own collection
        char *other = subfolder(above, collection, BESIDE);
        char *bundle = rt_format("%s.codea", name);
        found = other ? subfolder(other, bundle, BESIDE) : NULL;
        free(bundle);
        free(other);
        free(above);
    }
    rt_array_each (folder, &project->libraries) {
        found = found ? found : search_folder(*folder, collection, name, CHOSEN);
    }
    char *documents = rt_path_resolve(project->documents);
    found = found ? found : search_folder(documents, collection, name, CHOSEN);
    free(documents);
    free(collection);
    if (found && rt_sandbox_is_forbidden(project->sandbox, found)) {
        free(found);
        return NULL;
    }
    return found;
}

bool rt_bundle_read_neighbour(const RtProject *project, const char *key, RtTabTexts *tabs) {
    char *folder = search(project, key);
    // It gets a sandbox of its own, so that the program gains nothing but the text of the tabs.
    RtProject *other =
        folder ? rt_project_open(&(RtProjectOptions){folder, project->data, .without_saves = true}, NULL) : NULL;
    bool ok = other && rt_bundle_read(other, other->folder, false, tabs, NULL, NULL);
    rt_project_close(other);
    free(folder);
    return ok;
}

static void mount(RtProject *project, const char *name, const char *folder) {
    rt_sandbox_mount(project->sandbox, (RtMount){.path = folder, .folder = folder, .read_only = "a dependency"});
    char *alias = rt_format("%s/%s.codea", project->documents, name);
    if (!rt_is_folder(alias)) {
        rt_sandbox_alias(project->sandbox, alias, folder);
    }
    free(alias);
}

static void report_missing(RtProject *project, const char *key, const char *name, RtFindings *findings) {
    rt_bundle_report(
        project, project->folder, key, findings,
        (RtFinding){RT_SEVERITY_WARNING, "missing-dependency",
                    .message = rt_format("the dependency \"%s\" is missing", key),
                    .fix = rt_format("put %s.codea beside the project, or name its folder with --library", name)});
}

void rt_project_forget_dependencies(RtProject *project) {
    rt_array_each (dependency, &project->dependencies) {
        free(dependency->name);
        free(dependency->folder);
    }
    rt_array_free(&project->dependencies);
    project->built_in = 0;
}

void rt_project_add_built_in(RtProject *project, RtBuiltInSet set) {
    RtBuiltInSet replaced = rt_built_in_named(project->name) & ~set;
    rt_array_each (dependency, &project->dependencies) {
        replaced |= rt_built_in_named(dependency->name);
    }
    project->built_in |= rt_built_in_with_needs(set) & ~replaced;
}

// Craft's projects are listed as "Craft:Cameras", or by older programs as "Cameras".
static RtBuiltInSet built_in_for(const RtProject *project, const char *key) {
    const char *name = rt_dependency_name(key);
    bool is_bare = name == key && !rt_names_match(name, project->name);
    return is_bare || rt_starts_with(key, "Craft:") ? rt_built_in_named(name) : 0;
}

typedef struct Walk {
    RtProject *project;
    RtMap claimed; // the real folders that have their place in the order
    RtBuiltInSet built_in;
} Walk;

static bool claim(Walk *walk, const char *folder) {
    uint64_t key = rt_hash(folder, strlen(folder), 0);
    bool is_new = !rt_map_get(&walk->claimed, key);
    rt_map_set(&walk->claimed, key, walk);
    return is_new;
}

// Adds what `folder` lists, each after what it lists in turn. All of one list are claimed before any is followed, so
// they load in the order that their author chose, even where they list each other.
static void follow(Walk *walk, const char *folder, RtFindings *findings) {
    RtProject *project = walk->project;
    RtStrings keys = {0};
    plist_t info = rt_bundle_info(project, folder, NULL);
    rt_plist_get_strings(info, "Dependencies", &keys);
    plist_free(info);
    RT_ARRAY(RtDependency) listed = {0};
    rt_array_each (key, &keys) {
        const char *name = rt_dependency_name(*key);
        char *found = search(project, *key);
        if (found && claim(walk, found)) {
            mount(project, name, found);
            *rt_array_push(&listed) = (RtDependency){rt_strdup(name), rt_strdup(found)};
        } else if (!found || strcmp(found, project->real_folder) == 0) {
            RtBuiltInSet built_in = built_in_for(project, *key);
            walk->built_in |= built_in;
            if (!found && !built_in && !rt_names_match(name, project->name)) {
                report_missing(project, *key, name, findings);
            }
        }
        free(found);
    }
    rt_array_each (dependency, &listed) {
        follow(walk, dependency->folder, NULL); // a library's list often names what only its own Main uses
        *rt_array_push(&project->dependencies) = *dependency;
    }
    rt_array_free(&listed);
    rt_strings_free(&keys);
}

void rt_project_find_dependencies(RtProject *project, RtFindings *findings) {
    rt_project_forget_dependencies(project);
    if (project->file) {
        return;
    }
    Walk walk = {project};
    claim(&walk, project->real_folder);
    follow(&walk, project->folder, findings);
    rt_project_add_built_in(project, walk.built_in);
    rt_map_free(&walk.claimed, NULL);
}
