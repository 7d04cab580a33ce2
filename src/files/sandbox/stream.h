// Open files, as io.open gives them. A file that is being replaced keeps its old contents until it is flushed or
// closed.
#pragma once
#include "files/sandbox/sandbox.h"

#include <stdio.h>

typedef struct RtStream RtStream;

// `mode` is as for fopen. Sets `file`, which only rt_stream_close may close.
RtStream *rt_stream_open(RtSandbox *sandbox, const char *path, const char *mode, FILE **file, RtError *error);
// Call it before writing up to `bytes` to the file, and write nothing if it fails. It may replace `file`.
bool rt_stream_prepare_write(RtStream *stream, uint64_t bytes, FILE **file, RtError *error);
// These set errno on failure. If any write failed, the old contents stay.
bool rt_stream_flush(RtStream *stream);
bool rt_stream_close(RtStream *stream);
