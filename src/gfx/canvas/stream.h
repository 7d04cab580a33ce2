// Room for quads in OpenGL's own memory: a ring of buffers, each guarded by a fence until it has been drawn.
// WebGL has neither mapping nor fences. There the room is in main memory, and is copied to each buffer in turn.
#pragma once
#include "gfx/canvas/pipeline.h"

#define RT_STREAM_BUFFERS 3

typedef struct RtStreamBuffer {
    GLuint name, vertex_array; // 0 until needed
    GLsync fence;
} RtStreamBuffer;

// Zeroed but for `pipeline` at first.
typedef struct RtQuadStream {
    RtPipeline *pipeline;
    RtStreamBuffer buffers[RT_STREAM_BUFFERS]; // the one in use is first, and the one that has rested longest last
    size_t used;                               // quads of the first
    RtQuad *staging;                           // on WebGL, once it has been used
} RtQuadStream;

void rt_quad_stream_free(RtQuadStream *stream);

// Maps room for RT_QUADS_PER_BUFFER - `stream->used` quads, which is at least `needed`. The room is for writing only.
RtQuad *rt_quad_stream_map(RtQuadStream *stream, size_t needed);
// Ends the writing of `count` quads, and binds them for drawing. Returns the place of the first in its buffer.
size_t rt_quad_stream_unmap(RtQuadStream *stream, size_t count);
// Has the next quads start a buffer.
void rt_quad_stream_retire(RtQuadStream *stream);
