#include "platform/file_lock.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

struct RtFileLock {
    int folder;
};

RtFileLock *rt_file_lock(const char *folder, bool wait) {
    RtFileLock *lock = rt_new(RtFileLock);
    lock->folder = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    while (flock(lock->folder, wait ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
        if (errno != EINTR) {
            rt_file_unlock(lock);
            return NULL;
        }
    }
    return lock;
}

void rt_file_unlock(RtFileLock *lock) {
    int code = errno;
    if (lock && lock->folder >= 0) {
        close(lock->folder);
    }
    free(lock);
    errno = code;
}
