// A long clip, read a chunk at a time as it plays.
#pragma once
#include "audio/clip.h"
#include "audio/decoder.h"

#define RT_CHUNK_FRAMES (1 << 14)
#define RT_CHUNKS_AHEAD 6 // about two seconds

// It borrows its clip. A zeroed one may be closed.
typedef struct RtClipStream {
    const RtClip *clip;
    RtDecoder *decoder; // for a clip that stays in its file
    int64_t next_frame;
} RtClipStream;

RtClipStream rt_clip_stream_open(const RtClip *clip, int64_t first_frame);
void rt_clip_stream_close(RtClipStream *stream);

// Returns the number of frames, which is 0 at the end. A stream that loops starts again there.
size_t rt_clip_stream_read(RtClipStream *stream, bool loops, int16_t samples[2 * RT_CHUNK_FRAMES]);
