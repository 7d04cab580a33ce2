#include "files/sandbox/stream.h"

#include "files/sandbox/target.h"

#include <errno.h>

struct RtStream {
    FILE *file;
    RtWriteTarget target; // zeroed for a stream that only reads
    bool appends;
    bool changed;   // the file is now the program's own
    bool refused;   // a write was
    char *draft;    // takes the writes until it replaces the target
    int64_t size;   // the length that the limit for the disk has been charged for
    int64_t credit; // how much of that the file being replaced has paid
    uint64_t mark;  // the ledger's, as of the last flush
};

static bool check_parent(const RtWriteTarget *target, RtError *error) {
    char *parent = rt_path_parent(target->path);
    bool ok = rt_sandbox_is_folder(target->sandbox, parent) || rt_sandbox_fail(error, target->path, ENOENT);
    free(parent);
    return ok;
}

static bool fail_with_errno(const char *path, RtError *error) {
    int code = errno;
    rt_fail(error, "%.700s: %s", path, strerror(code));
    errno = code;
    return false;
}

static bool open_for_writing(RtStream *stream, const char *mode, RtError *error) {
    const RtWriteTarget *target = &stream->target;
    if (!check_parent(target, error) || !rt_target_prepare_file(target, error) ||
        (*mode != 'w' && !rt_target_copy_up(target, error))) {
        return false;
    }
    bool is_new = !rt_is_file(target->real);
    if (is_new && *mode != 'r' && !rt_sandbox_charge(target->sandbox, RT_ENTRY_COST, error)) {
        return false;
    }
    bool is_paid = *mode != 'w' || !(rt_target_is_foreign(target) || rt_target_count_streams(target, 0) > 0);
    stream->size = stream->credit = is_paid ? (int64_t)rt_file_info(target->real).size : 0;
    stream->appends = *mode == 'a';
    uint64_t mark = rt_target_begin_change(target);
    stream->file = *mode == 'w' ? rt_draft_open(target->real, &stream->draft) : fopen(target->real, mode);
    if (!stream->file) {
        return fail_with_errno(target->path, error);
    }
    stream->changed = is_new && stream->appends;
    rt_target_count_streams(target, 1);
    rt_target_end_change(target, mark, stream->changed);
    stream->mark = rt_ledger_mark(target->real);
    return true;
}

static bool open_for_reading(RtStream *stream, const RtSandbox *sandbox, const char *path, RtError *error) {
    char *real = rt_sandbox_find(sandbox, path, error);
    if (!real) {
        return false;
    }
    stream->file = fopen(real, "rb");
    bool ok = stream->file || fail_with_errno(path, error);
    free(real);
    return ok;
}

// Keeps errno, and passes `result` on.
static bool release(RtStream *stream, bool result) {
    int code = errno;
    rt_target_release(&stream->target, result);
    free(stream->draft);
    free(stream);
    errno = code;
    return result;
}

RtStream *rt_stream_open(RtSandbox *sandbox, const char *path, const char *mode, FILE **file, RtError *error) {
    RtStream *stream = rt_new(RtStream);
    bool ok = *mode == 'r' && !strchr(mode, '+') ? open_for_reading(stream, sandbox, path, error)
                                                 : rt_target_open(sandbox, path, true, &stream->target, error) &&
                                                       open_for_writing(stream, mode, error);
    if (!ok) {
        release(stream, false);
        return NULL;
    }
    *file = stream->file;
    return stream;
}

// Before the first write in place.
static bool keep_original(RtStream *stream, RtError *error) {
    const RtWriteTarget *target = &stream->target;
    stream->changed =
        !rt_target_is_foreign(target) || (rt_sandbox_charge(target->sandbox, rt_tree_cost(target->real), error) &&
                                          rt_target_preserve(target, true, error));
    if (stream->changed) {
        rt_target_end_change(target, rt_target_begin_change(target), true);
    }
    return stream->changed;
}

static bool make_room(RtStream *stream, uint64_t bytes, RtError *error) {
    int64_t start = stream->appends ? stream->size : ftell(stream->file);
    if (start < 0 || (uint64_t)start + bytes > RT_LARGEST_FILE) {
        errno = EFBIG;
        return rt_fail(error, "the limit for a file is 1 GiB");
    }
    int64_t growth = start + (int64_t)bytes > stream->size ? start + (int64_t)bytes - stream->size : 0;
    bool ok = (stream->draft || stream->changed || keep_original(stream, error)) &&
              rt_sandbox_charge(stream->target.sandbox, growth, error);
    stream->size += ok ? growth : 0;
    return ok;
}

bool rt_stream_prepare_write(RtStream *stream, uint64_t bytes, RtError *error) {
    bool ok = !stream->target.real || make_room(stream, bytes, error);
    stream->refused |= !ok;
    return ok;
}

static bool commit_draft(RtStream *stream) {
    const RtWriteTarget *target = &stream->target;
    if (ferror(stream->file) || stream->refused) {
        errno = stream->refused ? ENOSPC : EIO;
        return false;
    }
    if (!rt_file_sync(stream->file) || !rt_target_preserve(target, true, NULL) ||
        !rt_file_rename(stream->draft, target->real)) {
        return false;
    }
    free(stream->draft);
    stream->draft = NULL;
    stream->changed = true;
    return true;
}

bool rt_stream_flush(RtStream *stream) {
    if (!stream->target.real) {
        return true;
    }
    rt_target_begin_change(&stream->target);
    bool ok = fflush(stream->file) == 0 && (!stream->draft || commit_draft(stream));
    int code = errno;
    rt_target_end_change(&stream->target, stream->mark, stream->changed);
    stream->mark = rt_ledger_mark(stream->target.real);
    errno = code;
    return ok;
}

bool rt_stream_close(RtStream *stream) {
    bool ok = rt_stream_flush(stream);
    int code = errno;
    if (stream->target.real) {
        long end = fseek(stream->file, 0, SEEK_END) == 0 ? ftell(stream->file) : -1;
        int64_t kept = stream->draft ? stream->credit : end < 0 || end > stream->size ? stream->size : end;
        rt_sandbox_charge(stream->target.sandbox, kept - stream->size, NULL);
        rt_target_count_streams(&stream->target, -1);
    }
    fclose(stream->file);
    if (stream->draft) {
        remove(stream->draft);
    }
    errno = code;
    return release(stream, ok);
}
