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

static void add(RtProject *project, const char *name, const char *folder) {
    bool known = strcmp(folder, project->real_folder) == 0;
    rt_array_each (dependency, &project->dependencies) {
        known |= strcmp(folder, dependency->folder) == 0;
    }
    if (known) {
        return;
    }
    *rt_array_push(&project->dependencies) = (RtDependency){rt_strdup(name), rt_strdup(folder)};
    rt_sandbox_mount(project->sandbox, (RtMount){.path = folder, .folder = folder, .read_only = "a dependency"});
    char *alias = rt_format("%s/%s.codea", project->documents, name);
    if (!rt_is_folder(alias)) {
        rt_sandbox_alias(project->sandbox, alias, folder);
    }
    free(alias);
}

static void report_missing(RtProject *project, const char *key, const char *name, RtFindings *findings) {
    if (rt_starts_with(key, "Craft:")) {
        rt_bundle_report(project, project->folder, key, findings,
                         (RtFinding){RT_SEVERITY_WARNING, "unsupported",
                                     .message = rt_format("the dependency \"%s\" is part of Craft", key),
                                     .fix = rt_strdup("Reticle has no Craft yet: do without it")});
        return;
    }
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
}

void rt_project_find_dependencies(RtProject *project, RtFindings *findings) {
    rt_project_forget_dependencies(project);
    RtStrings keys = {0};
    plist_t info = project->file ? NULL : rt_bundle_info(project, project->folder, NULL);
    rt_plist_get_strings(info, "Dependencies", &keys);
    rt_array_each (key, &keys) {
        const char *name = rt_dependency_name(*key);
        char *folder = search(project, *key);
        if (folder) {
            add(project, name, folder);
        } else if (!rt_names_match(name, project->name)) {
            report_missing(project, *key, name, findings);
        }
        free(folder);
    }
    rt_strings_free(&keys);
    plist_free(info);
}
