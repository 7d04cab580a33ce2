// Folders as `asset` shows them. Paths are as the program sees them, and a `char *` is the caller's to free.
#pragma once
#include "project/project.h"

typedef struct RtAssetEntry {
    char path[4096];
    bool is_library; // a folder, other than a shader
} RtAssetEntry;

typedef enum RtLibraryRoot {
    RT_ROOT_PROJECT,
    RT_ROOT_DOCUMENTS,
    RT_ROOT_PACKS,
    RT_ROOT_DATA,
} RtLibraryRoot;

const char *rt_library_root(const RtProject *project, RtLibraryRoot root);

// How messages name a folder. The result lasts as long as both arguments.
const char *rt_library_title(const RtProject *project, const char *folder);

// The `type` of a key or a library: "sprites", "folder" and so on.
const char *rt_library_type(const RtProject *project, const char *path, bool is_library);

// What `field` names in this very folder: a file name, or a mangled one with or without its extension.
bool rt_library_find(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry);
// The value of `library.field`. Also looks where else the file may be, and invents the entries of built-in packs.
bool rt_library_member(const RtProject *project, const char *folder, const char *field, RtAssetEntry *entry);
// True for the first so many calls of a run. A suggestion reads a whole folder, and some programs probe for many files.
bool rt_library_may_suggest(const RtProject *project);
// The field that `field` is most likely a typo for, or NULL.
char *rt_library_nearest(const RtProject *project, const char *folder, const char *field);

// Fills the empty `names` with file names, in byte order, without litter and with one for each picture's variants.
void rt_library_list(const RtProject *project, const char *folder, RtStrings *names);
// Appends the files of a kind ("sprites"; NULL for all), without extensions. Returns false if there is no such folder.
bool rt_library_list_kind(const RtProject *project, const char *folder, const char *kind, RtStrings *names);
// The entry for a name from rt_library_list.
RtAssetEntry rt_library_entry(const RtProject *project, const char *folder, const char *name);

// The folder for the `pack` of "Pack:Name". For a pack that is not installed, it is where that would be.
char *rt_library_of_pack(const RtProject *project, const char *pack);
// The name of the pack, if `folder` is one whose missing files have stand-ins; otherwise NULL.
char *rt_library_built_in_pack(const RtProject *project, const char *folder);

// Appends the folders in which a picture, sound or model that `folder` lacks may be: a project's dependencies, or the
// project for what was in its author's Documents or Dropbox.
void rt_library_fallbacks(const RtProject *project, const char *folder, RtStrings *folders);
