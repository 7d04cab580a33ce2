// Whole files and folders. Every message names the path and the cause.
#pragma once
#include "base/str.h"
#include "platform/file_info.h"

#include <stdio.h>

#define RT_LARGEST_FILE ((size_t)1 << 30)

// Reads a regular file of at most RT_LARGEST_FILE bytes, and adds a NUL. `size` may be NULL.
char *rt_file_read(const char *path, size_t *size, RtError *error);

// Replaces a file atomically: a kill or a full disk at any moment leaves the old contents or the new.
bool rt_file_write(const char *path, const void *bytes, size_t size, RtError *error);

// A draft is a new file beside `path`, with its permissions, that is to replace it. Sets `draft` to its path, for the
// caller to free. On failure, returns NULL and sets errno.
FILE *rt_draft_open(const char *path, char **draft);
// Removes the drafts that killed processes left in a folder.
void rt_drafts_sweep(const char *folder);
// Flushes an open file, and waits until the disk has it. Sets errno on failure.
bool rt_file_sync(FILE *file);

// Lets everyone who may read the file run it.
bool rt_file_make_executable(const char *path, RtError *error);
// Renames a file or folder in one step, replacing a file or an empty folder at `to`. Sets errno on failure.
bool rt_file_rename(const char *from, const char *to);
// Copies a file, link or folder with its permissions. A failure leaves no part of the copy.
bool rt_copy_tree(const char *from, const char *to, RtError *error);
// Moves a file, link or folder as rt_file_rename does, and also to another disk. A failure loses nothing.
bool rt_move_tree(const char *from, const char *to, RtError *error);

// Makes a folder and any missing parents.
bool rt_folder_make(const char *path, RtError *error);
// Appends the names in a folder, in byte order, without "." and "..".
bool rt_folder_list(const char *path, RtStrings *names, RtError *error);
// Makes an empty private folder in the system's place for temporary files, and returns its path.
char *rt_folder_make_temporary(RtError *error);
// Removes a file, or a folder with all it holds. Never follows a symbolic link. A missing path is no failure.
bool rt_remove_tree(const char *path, RtError *error);

// The absolute path, free of links, of something that exists. Otherwise NULL, and sets errno.
char *rt_path_real(const char *path);
// The part of `path` after its last slash.
const char *rt_path_name(const char *path);
// The part before it: "." when there is no slash.
char *rt_path_parent(const char *path);
