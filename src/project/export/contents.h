// The entries of an export while they are being gathered.
#pragma once
#include "files/archive.h"
#include "project/check/code.h"
#include "project/export.h"
#include "project/internal.h"

typedef struct RtContents {
    RtProject *project;
    const RtExportOptions *options;
    RtExport *result;
    char *bundle; // "Name.codea"
    RtArchiveEntries entries;
    RtMap taken;  // the names of the entries
    RtMap warned; // each place with its message
} RtContents;

bool rt_contents_has(const RtContents *contents, const char *name);
// Takes over the entry's strings. The first entry of a name stands. `source` is the real path that it is from.
void rt_contents_add(RtContents *contents, RtArchiveEntry entry, const char *source);
// Adds a real file, or a folder without its hidden files, earlier outputs and links that lead out of it. A bundle also
// goes without its tests, and without its saved values unless it is the project.
void rt_contents_add_tree(RtContents *contents, const char *real, const char *name);
// Warns that something is left out. Takes over `message`.
void rt_contents_warn(RtContents *contents, const char *file, int line, char *message);

// What a file is called in the zip, given its path as the program sees it and its real one, for the caller to free.
// NULL for one that is hidden, or is saved data.
char *rt_contents_name(const RtContents *contents, const char *path, const char *real);

// Adds the files that the code names.
void rt_contents_add_named(RtContents *contents, const RtCode *code);
// Adds the tabs of other projects that the code reads.
void rt_contents_add_tabs_of_others(RtContents *contents, const RtCode *code);
// Appends the paths of the materials, buffers and textures that the model or material file at `path` names.
void rt_list_model_parts(const RtSandbox *sandbox, const char *path, RtStrings *paths);
