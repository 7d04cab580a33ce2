// What the system knows about a file, without opening it.
#pragma once
#include <stdbool.h>
#include <stdint.h>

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
