// Locks that processes take in turn. The system drops one however its process ends.
#pragma once
#include <stdbool.h>

typedef struct RtFileLock RtFileLock;

// Locks a folder that exists. NULL if it cannot be locked or, without `wait`, if another holds it.
RtFileLock *rt_file_lock(const char *folder, bool wait);
// Accepts NULL. Keeps errno.
void rt_file_unlock(RtFileLock *lock);
