#include "files/sandbox/stream.h"

#include "files/sandbox/layers.h"
#include "platform/file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

struct RtStream {
    RtSandbox *sandbox;
    FILE *file;
    char *real;
    bool writes;
    char *draft; // takes the writes until it replaces `real`
};

static FILE *open_draft(RtStream *stream, bool readable) {
    char *folder = rt_path_parent(stream->real);
    FILE *file = NULL;
    for (int number = 0; !file && (number == 0 || errno == EEXIST); number++) {
        free(stream->draft);
        stream->draft = rt_format("%s/" RT_RESERVED "%ld-%d.draft", folder, (long)getpid(), number);
        file = fopen(stream->draft, readable ? "w+x" : "wx");
    }
    struct stat old;
    if (file && stat(stream->real, &old) == 0) {
        fchmod(fileno(file), old.st_mode & 0777);
    }
    free(folder);
    return file;
}

// Keeps errno.
static void release(RtStream *stream) {
    int code = errno;
    if (stream->real && stream->writes) {
        rt_sandbox_end_write(stream->sandbox, stream->real);
    }
    free(stream->draft);
    free(stream->real);
    free(stream);
    errno = code;
}

RtStream *rt_stream_open(RtSandbox *sandbox, const char *path, const char *mode, FILE **file, RtError *error) {
    RtStream *stream = rt_new(RtStream);
    stream->sandbox = sandbox;
    stream->writes = *mode != 'r' || strchr(mode, '+');
    stream->real = stream->writes ? rt_sandbox_begin_write(sandbox, path, *mode != 'w', error)
                                  : rt_sandbox_find(sandbox, path, error);
    if (stream->real) {
        stream->file = *mode == 'w' ? open_draft(stream, strchr(mode, '+')) : fopen(stream->real, mode);
        if (!stream->file) {
            int code = errno;
            rt_fail(error, "%.700s: %s", path, strerror(code));
            errno = code;
        }
    }
    if (!stream->file) {
        release(stream);
        return NULL;
    }
    *file = stream->file;
    return stream;
}

bool rt_stream_flush(RtStream *stream) {
    if (fflush(stream->file) != 0) {
        return false;
    }
    if (!stream->draft) {
        return true;
    }
    if (ferror(stream->file)) {
        errno = EIO;
        return false;
    }
    if (fsync(fileno(stream->file)) != 0 || rename(stream->draft, stream->real) != 0) {
        return false;
    }
    free(stream->draft);
    stream->draft = NULL;
    return true;
}

bool rt_stream_close(RtStream *stream) {
    bool ok = !stream->writes || rt_stream_flush(stream);
    int code = errno;
    fclose(stream->file);
    if (stream->draft) {
        remove(stream->draft);
    }
    errno = code;
    release(stream);
    return ok;
}
