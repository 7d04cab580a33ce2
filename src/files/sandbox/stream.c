#include "files/sandbox/stream.h"

#include "files/paths.h"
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
    // A stream that was opened for writing while frames were played again has a temporary file, until it is written to
    // in earnest. These say how to open the real one then.
    RtSandbox *sandbox;
    char *deferred_path;
    char mode[3];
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

// A temporary file that holds `bytes`, which it frees. They may be NULL.
static FILE *open_copy(char *bytes, size_t size) {
    FILE *file = tmpfile();
    if (file && bytes && (fwrite(bytes, 1, size, file) != size || fseek(file, 0, SEEK_SET) != 0)) {
        fclose(file);
        file = NULL;
    }
    free(bytes);
    return file;
}

static bool open_for_reading(RtStream *stream, const RtSandbox *sandbox, const char *path, RtError *error) {
    char *real = rt_sandbox_find(sandbox, path, error);
    if (!real) {
        return false;
    }
    size_t size;
    char *known = rt_sandbox_recall_file(sandbox, path, &size);
    if (!known) {
        rt_sandbox_note_file(sandbox, path, real);
    }
    stream->file = known ? open_copy(known, size) : fopen(real, "rb");
    bool ok = stream->file || fail_with_errno(path, error);
    free(real);
    return ok;
}

// Keeps errno, and passes `result` on.
static bool release(RtStream *stream, bool result) {
    int code = errno;
    rt_target_release(&stream->target, result);
    free(stream->draft);
    free(stream->deferred_path);
    free(stream);
    errno = code;
    return result;
}

static bool open_target(RtStream *stream, const char *path, RtError *error) {
    RtJournal *journal = stream->sandbox->journal;
    bool opened = rt_journal_begin_write(journal) &&
                  rt_target_open(stream->sandbox, path, true, &stream->target, error) &&
                  open_for_writing(stream, stream->mode, error);
    return rt_journal_end_write(journal, opened, error);
}

static bool open_or_defer(RtStream *stream, const char *path, RtError *error) {
    RtSandbox *sandbox = stream->sandbox;
    size_t size = 0;
    bool shows_contents = *stream->mode != 'w' && stream->mode[1] == '+';
    char *contents = shows_contents && sandbox->journal ? rt_sandbox_read(sandbox, path, &size, NULL) : NULL;
    bool opened = open_target(stream, path, error);
    if (!opened || stream->file) {
        free(contents);
        return opened;
    }
    stream->appends = *stream->mode == 'a';
    stream->deferred_path = rt_path_tidy(sandbox->working_folder, path);
    stream->file = open_copy(contents, size);
    return stream->file || fail_with_errno(path, error);
}

RtStream *rt_stream_open(RtSandbox *sandbox, const char *path, const char *mode, FILE **file, RtError *error) {
    RtStream *stream = rt_new(RtStream);
    stream->sandbox = sandbox;
    snprintf(stream->mode, sizeof stream->mode, "%s", mode);
    bool ok = *mode == 'r' && !strchr(mode, '+') ? open_for_reading(stream, sandbox, path, error)
                                                 : open_or_defer(stream, path, error);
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

// Moves a deferred stream to its real file. One that replaces that file brings along what it has written.
static bool open_deferred(RtStream *stream, RtError *error) {
    FILE *copy = stream->file;
    long position = ftell(copy);
    stream->file = NULL;
    if (!rt_target_open(stream->sandbox, stream->deferred_path, true, &stream->target, error) ||
        !open_for_writing(stream, stream->mode, error)) {
        stream->file = copy;
        rt_target_release(&stream->target, false);
        stream->target = (RtWriteTarget){0};
        return false;
    }
    char block[4096];
    bool ok = fseek(copy, 0, SEEK_SET) == 0;
    for (size_t size; ok && *stream->mode == 'w' && !feof(copy) && (size = fread(block, 1, sizeof block, copy)) > 0;) {
        ok = make_room(stream, size, error) && fwrite(block, 1, size, stream->file) == size && !ferror(copy);
    }
    fclose(copy);
    free(stream->deferred_path);
    stream->deferred_path = NULL;
    return (ok && fseek(stream->file, position, SEEK_SET) == 0) || fail_with_errno(stream->target.path, error);
}

bool rt_stream_prepare_write(RtStream *stream, uint64_t bytes, FILE **file, RtError *error) {
    RtJournal *journal = stream->sandbox->journal;
    if (stream->deferred_path && rt_journal_repeats(journal)) {
        return !stream->appends || fseek(stream->file, 0, SEEK_END) == 0 ||
               fail_with_errno(stream->deferred_path, error);
    }
    if (stream->deferred_path) {
        rt_sandbox_set_journal(stream->sandbox, NULL); // a later rewind will not come this way
        bool opened = open_deferred(stream, error);
        rt_sandbox_set_journal(stream->sandbox, journal);
        *file = stream->file;
        if (!opened) {
            stream->refused = true;
            return false;
        }
    }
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
