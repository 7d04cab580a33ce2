// Whole files and folders. Every message names the path and the cause.
#pragma once
#include "base/str.h"

#include <stdint.h>
#include <stdio.h>

#define RT_LARGEST_FILE ((size_t)1 << 30)

typedef enum RtFileKind {
    RT_FILE_MISSING,
    RT_FILE_REGULAR,
    RT_FILE_FOLDER,
    RT_FILE_LINK,
    RT_FILE_OTHER, // a pipe, a device, or something that cannot be examined
} RtFileKind;

typedef struct RtFileInfo {
    RtFileKind kind;
    uint64_t size;
    int64_t modified, created; // nanoseconds since 1970; `created` is 0 where the system does not keep it
    uint64_t device, inode;    // a rename keeps them, but a new file may get those of a deleted one
    bool read_only;            // its owner may not write to it
    bool own;                  // it belongs to this user
} RtFileInfo;

// Follows symbolic links.
RtFileInfo rt_file_info(const char *path);
// Describes a symbolic link itself.
RtFileInfo rt_link_info(const char *path);

bool rt_is_file(const char *path);
bool rt_is_folder(const char *path);
// True if both exist and are one file, by whatever links.
bool rt_is_same_file(const char *a, const char *b);
// A number that changes when the file is written or replaced, or a folder's names change. 0 if there is nothing.
uint64_t rt_file_stamp(const char *path);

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

// Locks that processes take in turn. The system drops one however its process ends.
typedef struct RtLock RtLock;

// Locks a folder that exists. NULL if it cannot be locked or, without `wait`, if another holds it.
RtLock *rt_lock_take(const char *folder, bool wait);
// Accepts NULL. Keeps errno.
void rt_lock_release(RtLock *lock);
