// The files that a program may use. It sees a few mounted folders, and each is a stack of real folders: reads find the
// topmost copy, and writes go to the top. That is how a single file or a zip saves to the data folder, and how a test
// leaves saved data as it was.
//
// A `path` is as the program gives it; a relative one starts from the working folder. A part that differs from a real
// name only in letter case or Unicode form finds it. A failure sets errno, as well as `error`, which may be NULL.
#pragma once
#include "base/str.h"

typedef struct RtSandbox RtSandbox;

// Paths are absolute and free of links. The folders need not exist yet.
typedef struct RtMount {
    const char *path;   // where the program sees it
    const char *folder; // what it holds
    const char *saves;  // takes the writes: `folder` itself, another folder, or NULL if it is read-only
    bool hide_dotfiles; // those of `folder`
} RtMount;

// With `protect`, every write goes to a temporary folder that is discarded with the sandbox.
RtSandbox *rt_sandbox_new(bool protect);
void rt_sandbox_free(RtSandbox *sandbox);

// The first mount is the working folder. Mounting a path again does nothing.
void rt_sandbox_mount(RtSandbox *sandbox, RtMount mount);
// Shows the mount at `target` under another path too.
void rt_sandbox_alias(RtSandbox *sandbox, const char *path, const char *target);

const char *rt_sandbox_working_folder(const RtSandbox *sandbox);
bool rt_sandbox_change_folder(RtSandbox *sandbox, const char *path, RtError *error);

// Reading

// The real path of a file or folder that the program may read, for the caller to free.
char *rt_sandbox_find(const RtSandbox *sandbox, const char *path, RtError *error);
bool rt_sandbox_is_file(const RtSandbox *sandbox, const char *path);
bool rt_sandbox_is_folder(const RtSandbox *sandbox, const char *path);
// As rt_file_read.
char *rt_sandbox_read(const RtSandbox *sandbox, const char *path, size_t *size, RtError *error);
// Fills the empty `names` with those in a folder, in byte order.
bool rt_sandbox_list(const RtSandbox *sandbox, const char *path, RtStrings *names, RtError *error);

// Writing

// Replaces a file atomically, and makes the folders above it.
bool rt_sandbox_write(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error);
bool rt_sandbox_make_folder(RtSandbox *sandbox, const char *path, RtError *error);
// Removes a file, or a folder with all it holds. The last part of `path` must be spelled exactly.
bool rt_sandbox_remove(RtSandbox *sandbox, const char *path, RtError *error);
bool rt_sandbox_rename(RtSandbox *sandbox, const char *from, const char *to, RtError *error);

// Goes up when a write may have added or removed a name.
unsigned long rt_sandbox_changes(const RtSandbox *sandbox);
// True if what the real path holds now, or its absence, is the result of the last write made through the sandbox.
bool rt_sandbox_is_own_write(const RtSandbox *sandbox, const char *real);
