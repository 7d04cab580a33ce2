#include "platform/stderr.h"

#include <fcntl.h>
#include <unistd.h>

int rt_stderr_silence(void) {
    int saved = dup(STDERR_FILENO);
    int nowhere = saved >= 0 ? open("/dev/null", O_WRONLY) : -1;
    if (nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return saved;
}

void rt_stderr_restore(int saved_stderr) {
    if (saved_stderr >= 0) {
        dup2(saved_stderr, STDERR_FILENO);
        close(saved_stderr);
    }
}
