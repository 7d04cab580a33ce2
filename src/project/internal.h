// What the files of this module share. Paths are as the program sees them unless they are called real.
#pragma once
#include "base/map.h"
#include "files/sandbox/sandbox.h"
#include "files/scratch.h"
#include "project/built_in.h"
#include "project/project.h"
#include "project/saves/slot.h"
#include "source/findings.h"

typedef struct RtDependency {
    char *name;
    char *folder; // real
} RtDependency;

struct RtProject {
    char *name;
    char *folder;
    char *file;   // if it is a single file
    bool is_lone; // that file lies among unrelated ones, which it may not read
    char *origin; // real: the folder, file or archive that it is
    char *real_folder;
    char *label;        // `real_folder` as messages show it
    RtScratch unpacked; // if it is a zip

    char *data, *documents, *packs;
    char *slot, *notes; // the name of its saves, and their RT_SLOT_NOTES
    char *tab_folder;   // the tabs that a single file saved, and the list of those that a zip added
    bool protect_saves, empty_saves;

    RtStrings libraries;                 // the user's own folders of dependencies
    RtStrings neighbours;                // the folders around the project
    RT_ARRAY(RtDependency) dependencies; // in load order, with those that they depend on
    RtBuiltInSet built_in;               // the dependencies that come with Craft, which load before those
    RtStrings former_names;              // what its code calls it in `asset.documents`
    RtStrings known_files;               // the .lua files that are not new since watching began

    int *suggestions_left; // each "did you mean" reads a whole folder, so a run gets only so many
    RtSandbox *sandbox;
    RtMap stores;
};

// True if `folder` only stands for the single file that is the project.
static inline bool rt_is_single_file(const RtProject *project, const char *folder) {
    return project->file && strcmp(folder, project->folder) == 0;
}

// False for a single file or a zip, which saves to the data folder.
static inline bool rt_saves_in_place(const RtProject *project) {
    return !project->file && !project->unpacked.path;
}

// Finds the project's saves, and makes its sandbox.
void rt_project_mount(RtProject *project, const RtProjectOptions *options);
void rt_project_unmount(RtProject *project);

// How messages show a file, for the caller to free.
char *rt_project_label(const RtProject *project, const char *path);

// A file as plain UTF-8 text, for the caller to free.
char *rt_project_read_text(const RtProject *project, const char *path, size_t *size, RtError *error);

// Reads the lists of dependencies afresh, and mounts those that it finds.
void rt_project_find_dependencies(RtProject *project, RtFindings *findings);
// Adds these and what they need, but for those that the project or one of its own dependencies stands in place of.
void rt_project_add_built_in(RtProject *project, RtBuiltInSet set);
void rt_project_forget_dependencies(RtProject *project);
// The last part of an entry in such a list, which is "Collection:Project" or "Project".
const char *rt_dependency_name(const char *key);

// As rt_project_read_tabs.
bool rt_project_gather_tabs(RtProject *project, RtTabs *tabs, RtFindings *findings, RtError *error);

// True if the real folder holds a file that could be a tab.
bool rt_folder_has_tabs(const char *folder);
// The real path of the project in a real folder: itself, or one further in. `hint` names the likeliest of several.
char *rt_folder_find_project(const char *folder, const char *hint, RtError *error);
