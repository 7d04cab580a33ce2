// A program on disk: a .codea bundle, a plain folder, a single file, or a zip of one of those.
#pragma once
#include "files/sandbox/sandbox.h"

#include <stdint.h>

typedef struct RtProject RtProject;

typedef struct RtProjectOptions {
    const char *path;
    const char *data_folder;      // made when first written to; NULL for the user's
    const char *const *libraries; // more folders to look in for dependencies
    size_t library_count;
    bool protect_saves;  // reads see saved data, but every write goes to a scratch copy that closing discards
    bool empty_saves;    // with protect_saves: also start with no local, project or global data
    bool without_saves;  // as it is shipped: with nothing that it has saved, and protected
    uint64_t disk_limit; // the bytes that a run may add; 0 for 1 GiB
} RtProjectOptions;

typedef struct RtTab {
    char *name;       // "Main"
    char *chunk_name; // "@Documents/Raid/Main.lua", as Codea names it; unique among the tabs
    char *path;       // absolute: the file that holds it
    char *label;      // that file as messages show it, so that an editor can open it: "games/Raid.codea/Main.lua"
    char *source;     // UTF-8 that Lua 5.4 accepts, padded so that its line numbers are the file's
    size_t size;
} RtTab;

typedef RT_ARRAY(RtTab) RtTabs;

// Folders of the data folder.
#define RT_PACKS_FOLDER "Packs"
#define RT_TRASH_FOLDER "Trash"

// The real path of the data folder, given the user's choice or NULL, for the caller to free.
char *rt_data_folder(const char *choice);

RtProject *rt_project_open(const RtProjectOptions *options, RtError *error);
void rt_project_close(RtProject *project);

// "Raid" for Raid.codea.
const char *rt_project_name(const RtProject *project);
// Absolute: the folder that holds its tabs and assets.
const char *rt_project_folder(const RtProject *project);
// Every file that the program names is reached through this.
RtSandbox *rt_project_sandbox(const RtProject *project);

// Reads the tabs as they are on disk now, dependencies first, in load order. Appends a sentence to `warnings` for each
// thing that it passes over, such as a missing dependency.
bool rt_project_read_tabs(RtProject *project, RtTabs *tabs, RtStrings *warnings, RtError *error);
// Appends any Lua file that the program may read, such as a module, in the form of a tab.
bool rt_project_read_file(const RtProject *project, const char *path, RtTabs *tabs, RtError *error);
void rt_tabs_free(RtTabs *tabs);
// The tab with this chunk name, or NULL.
const RtTab *rt_find_chunk(const RtTabs *tabs, const char *chunk_name);

// Appends the absolute paths that live reload should watch: the project's folder or single file, and its dependencies.
void rt_project_list_roots(const RtProject *project, RtStrings *paths);
// Notes which .lua files the project's folder has. Call it when watching begins.
void rt_project_note_spare_files(RtProject *project);
// Adds each .lua file that has come since, and is no module, to the Buffer Order, as Codea does with a new tab.
bool rt_project_list_new_tabs(RtProject *project, RtError *error);
// True if what `path` holds now, or its absence, is the result of the running program's own last save to it.
bool rt_project_is_own_write(RtProject *project, const char *path);
