// Whole files and folders. Every message names the path and the cause.
#pragma once
#include "base/str.h"

#define RT_LARGEST_FILE ((size_t)1 << 30)

// Reads a regular file of at most RT_LARGEST_FILE bytes, and adds a NUL. `size` may be NULL.
char *rt_file_read(const char *path, size_t *size, RtError *error);

// Replaces a file atomically: a kill or a full disk at any moment leaves the old contents or the new.
bool rt_file_write(const char *path, const void *bytes, size_t size, RtError *error);

bool rt_is_file(const char *path);
bool rt_is_folder(const char *path);

// Makes a folder and any missing parents.
bool rt_folder_make(const char *path, RtError *error);
// Appends the names in a folder, in byte order, without "." and "..".
bool rt_folder_list(const char *path, RtStrings *names, RtError *error);
// Makes an empty private folder in the system's place for temporary files, and returns its path.
char *rt_folder_make_temporary(RtError *error);
// Removes a file, or a folder with all it holds. Never follows a symbolic link. A missing path is no failure.
bool rt_remove_tree(const char *path, RtError *error);

// The part of `path` after its last slash.
const char *rt_path_name(const char *path);
// The part before it: "." when there is no slash.
char *rt_path_parent(const char *path);
