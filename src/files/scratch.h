// Temporary folders. Those that a killed process leaves behind are removed when the next one is made.
#pragma once
#include "base/error.h"
#include "platform/file_lock.h"

typedef struct RtScratch {
    char *path;       // real; NULL when there is no folder
    RtFileLock *lock; // held for as long as the folder is in use
} RtScratch;

// Makes an empty folder.
bool rt_scratch_make(RtScratch *scratch, RtError *error);
// Removes it with all it holds. Accepts a zeroed scratch.
void rt_scratch_remove(RtScratch *scratch);
