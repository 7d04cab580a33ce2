#include "platform/streams.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <unistd.h>

#define BLOCK 65536

static int originals[3]; // by the number of the standard stream

// Output goes to files with no name, since a pipe would fill up and block the only thread that could empty it.
bool rt_streams_take(RtError *error) {
    FILE *replacements[] = {fopen("/dev/null", "r"), tmpfile(), tmpfile()};
    bool opened = replacements[0] && replacements[1] && replacements[2];
    if (!opened) {
        rt_fail(error, "cannot make a temporary file: %s", strerror(errno));
    }
    for (int i = 0; i < 3; i++) {
        if (opened) {
            originals[i] = fcntl(i, F_DUPFD_CLOEXEC, 3);
            dup2(fileno(replacements[i]), i);
            fcntl(i, F_SETFL, O_APPEND);
        }
        if (replacements[i]) {
            fclose(replacements[i]);
        }
    }
    signal(SIGPIPE, SIG_IGN);
    return opened;
}

void rt_streams_give_back(void) {
    fflush(stdout);
    for (int i = 0; i < 3; i++) {
        dup2(originals[i], i);
        close(originals[i]);
    }
}

bool rt_streams_read(RtBuffer *bytes, double seconds) {
    struct pollfd input = {.fd = originals[STDIN_FILENO], .events = POLLIN};
    if (poll(&input, 1, (int)(seconds * 1000)) <= 0) {
        return true;
    }
    char block[BLOCK];
    ssize_t size = read(input.fd, block, sizeof block);
    if (size > 0) {
        rt_buffer_append(bytes, block, (size_t)size);
    }
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

bool rt_streams_write(const char *bytes, size_t size) {
    struct pollfd output = {.fd = originals[STDOUT_FILENO], .events = POLLOUT};
    while (size > 0) {
        ssize_t written = write(output.fd, bytes, size);
        if (written >= 0) {
            bytes += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN || errno == EINTR) {
            poll(&output, 1, -1);
        } else {
            return false;
        }
    }
    return true;
}

void rt_streams_collect(FILE *stream, RtBuffer *text) {
    fflush(stream);
    char block[BLOCK];
    off_t offset = 0;
    for (ssize_t size; (size = pread(fileno(stream), block, sizeof block, offset)) > 0; offset += size) {
        rt_buffer_append(text, block, (size_t)size);
    }
    if (offset > 0 && ftruncate(fileno(stream), 0) != 0) {
        rt_buffer_printf(text, "(this may be shown again: %s)\n", strerror(errno));
    }
}
