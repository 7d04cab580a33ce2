// The steps that every change to a file takes: find where it goes, keep what it would destroy, and record it.
#pragma once
#include "files/sandbox/layers.h"
#include "platform/file.h"

// What a new file or folder counts for against the limit, beyond its contents.
#define RT_ENTRY_COST 512

typedef struct RtWriteTarget {
    RtSandbox *sandbox;
    size_t stack;
    char *path; // as the program gave it
    char *rest; // within the stack
    char *real; // in the top layer
} RtWriteTarget;

// Fails where the program may not write. With `follow`, a link stands for the file that it leads to. Release the target
// whatever the result.
bool rt_target_open(RtSandbox *sandbox, const char *path, bool follow, RtWriteTarget *target, RtError *error);
// Keeps errno, and passes `result` on.
bool rt_target_release(RtWriteTarget *target, bool result);
RtPlace rt_target_place(const RtWriteTarget *target);

bool rt_target_make_parent(const RtWriteTarget *target, RtError *error);
// Fails for a folder or a read-only file, and makes the real folders above.
bool rt_target_prepare_file(const RtWriteTarget *target, RtError *error);
// Brings the present contents of a file to the top layer, if they are not there.
bool rt_target_copy_up(const RtWriteTarget *target, RtError *error);

// True if the real path holds something that the program did not make.
bool rt_target_is_foreign(const RtWriteTarget *target);
// Moves or copies such a thing to the trash. Does nothing for any other.
bool rt_target_preserve(const RtWriteTarget *target, bool copy, RtError *error);

// These go around each change. The first returns the ledger's mark for what was there, which the second takes.
// `made` says that what is there now is the program's own.
uint64_t rt_target_begin_change(const RtWriteTarget *target);
void rt_target_end_change(const RtWriteTarget *target, uint64_t old_mark, bool made);
// Counts the streams that are writing to it. Returns how many there are now.
int rt_target_count_streams(const RtWriteTarget *target, int change);

// The bytes that a real file or folder counts for.
int64_t rt_tree_cost(const char *real);
