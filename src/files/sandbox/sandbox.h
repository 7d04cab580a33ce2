// The files that a program may use. It sees a few mounted folders, and each is a stack of real folders: reads find the
// topmost copy, and writes go to the top. That is how a single file or a zip saves to the data folder, and how a test
// leaves saved data as it was. The user's hidden files are out of its reach, and a file that it did not make goes to
// the trash before it is changed.
//
// A `path` is as the program gives it; a relative one starts from the working folder. A part that differs from a real
// name only in letter case or Unicode form finds it. A failure sets errno, as well as `error`, which may be NULL.
#pragma once
#include "base/journal.h"
#include "platform/file_info.h"

#include <stdint.h>

#define RT_LARGEST_JOURNALED_FILE ((size_t)64 << 20) // a larger one is read from the disk each time

typedef struct RtSandbox RtSandbox;

typedef struct RtSandboxOptions {
    bool protect;        // every write goes to a temporary folder that is discarded with the sandbox
    const char *trash;   // its folder
    const char *ledger;  // the file that lists what the program has made
    uint64_t disk_limit; // the bytes that it may add
} RtSandboxOptions;

// Paths are absolute and free of links. The folders need not exist yet.
typedef struct RtMount {
    const char *path;      // where the program sees it
    const char *folder;    // what it holds
    const char *saves;     // lies over `folder` and takes the writes; NULL if `folder` takes them
    bool private_top;      // the folder that takes the writes is this program's alone
    const char *read_only; // what to call it when a write is refused, "a pack"; NULL if it is writable
    const char *only;      // the one file of `folder` that may be read; NULL for all
    const char *hidden;    // takes the hidden files that the program makes, where the top is not private
    const char *originals; // notes what each saved copy replaced, for rt_sandbox_retire_copies; or NULL
} RtMount;

RtSandbox *rt_sandbox_new(const RtSandboxOptions *options);
void rt_sandbox_free(RtSandbox *sandbox);

// The first mount is the project, and the working folder. Mounting a path again does nothing.
void rt_sandbox_mount(RtSandbox *sandbox, RtMount mount);
// Shows the mount at `target` under another path too.
void rt_sandbox_alias(RtSandbox *sandbox, const char *path, const char *target);
// Puts a folder out of reach, but for what is mounted inside it.
void rt_sandbox_forbid(RtSandbox *sandbox, const char *folder);
bool rt_sandbox_is_forbidden(const RtSandbox *sandbox, const char *real);

// Where a saved copy hides a file that has changed since, moves the copy to the trash. With `adopt`, a copy of which
// nothing is noted is taken to replace the file as it is now.
void rt_sandbox_retire_copies(RtSandbox *sandbox, bool adopt);

const char *rt_sandbox_working_folder(const RtSandbox *sandbox);
bool rt_sandbox_change_folder(RtSandbox *sandbox, const char *path, RtError *error);
// Goes back to what rt_sandbox_working_folder once gave.
void rt_sandbox_restore_folder(RtSandbox *sandbox, const char *folder);

// From now on reads and writes go through `journal`, unless it is NULL.
void rt_sandbox_set_journal(RtSandbox *sandbox, RtJournal *journal);
// While this is on, what is read stays out of recordings. It is for what the engine reads to give a hint.
void rt_sandbox_keep_reads_local(RtSandbox *sandbox, bool local);

// The next thing that the user should be told, or NULL. Each kind comes once, and the sandbox keeps the text.
const char *rt_sandbox_next_notice(RtSandbox *sandbox);

// Reading

// The real path of a file or folder that the program may read, for the caller to free.
char *rt_sandbox_find(const RtSandbox *sandbox, const char *path, RtError *error);
// The same, and says whether it is a file.
char *rt_sandbox_locate(const RtSandbox *sandbox, const char *path, bool *is_file, RtError *error);
// Sets only the kind, the size and the time of the last change.
bool rt_sandbox_describe(const RtSandbox *sandbox, const char *path, RtFileInfo *info, RtError *error);
bool rt_sandbox_is_file(const RtSandbox *sandbox, const char *path);
bool rt_sandbox_is_folder(const RtSandbox *sandbox, const char *path);
// As rt_file_read.
char *rt_sandbox_read(const RtSandbox *sandbox, const char *path, size_t *size, RtError *error);
// Fills the empty `names`, in byte order.
bool rt_sandbox_list(const RtSandbox *sandbox, const char *path, RtStrings *names, RtError *error);
// Adds only the names that `word` may stand for (see folder_index.h), quickly, and leaves `names` in byte order.
void rt_sandbox_list_alike(const RtSandbox *sandbox, const char *path, const char *word, RtStrings *names);
// Says that someone else has changed files.
void rt_sandbox_refresh(RtSandbox *sandbox);

// Writing

// As rt_file_write, and makes missing folders.
bool rt_sandbox_write(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error);
// The same for an edit that the engine makes on the user's behalf: the file stays the user's, and needs no trash.
bool rt_sandbox_write_for_user(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error);
bool rt_sandbox_make_folder(RtSandbox *sandbox, const char *path, RtError *error);
// Removes a file or an empty folder. The last part of `path` must be spelled exactly.
bool rt_sandbox_remove(RtSandbox *sandbox, const char *path, RtError *error);
// The same for a folder with all it holds.
bool rt_sandbox_remove_tree(RtSandbox *sandbox, const char *path, RtError *error);
bool rt_sandbox_rename(RtSandbox *sandbox, const char *from, const char *to, RtError *error);
// Counts bytes against the limit for the disk, or fails. A negative number gives some back.
bool rt_sandbox_charge(RtSandbox *sandbox, int64_t bytes, RtError *error);

// Goes up when a name may have been added or removed.
unsigned long rt_sandbox_changes(const RtSandbox *sandbox);
// True if what the real path holds now, or its absence, is the result of the last write made through the sandbox.
bool rt_sandbox_is_own_write(const RtSandbox *sandbox, const char *real);
