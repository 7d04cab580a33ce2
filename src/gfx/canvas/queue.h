// Quads on their way to one surface, in batches that each take one draw call.
//
// Holding a frame's quads until its end has a second gain. If none lies behind an earlier one, as in most 2D frames,
// the depth test would pass them all, and it is skipped.
#pragma once
#include "base/array.h"
#include "gfx/canvas/stream.h"
#include "gfx/canvas/surface.h"

typedef struct RtSampling {
    GLuint texture; // 0 for a quad that needs none
    uint32_t sampler;
} RtSampling;

typedef struct RtBatch {
    RtPixelRect scissor;
    RtBlend blend;
    RtSampling sampling;
    unsigned features;
    float area; // of its quads in their local units, as a guess at their pixels
    size_t end; // the number of quads in the queue up to its last
} RtBatch;

typedef struct RtQueue {
    RtQuad *first, *next, *end; // the mapped room; all NULL in an empty queue
    RtBatch open;               // what quads join now
    RT_ARRAY(RtBatch) closed;
    RtSurface *surface; // NULL in an empty queue
    bool has_depth;
    float nearest;   // the depth of the last quad if none is tilted or behind an earlier one; otherwise NaN
    uint64_t serial; // rises with each flush
    RtQuadStream stream;
} RtQueue;

void rt_queue_free(RtQueue *queue);

// Starts an empty queue, with room for at least `count` quads.
void rt_queue_start(RtQueue *queue, RtSurface *surface, bool has_depth, size_t count);
// Closes the open batch, and opens one with these settings.
void rt_queue_open_batch(RtQueue *queue, RtPixelRect scissor, const RtBlend *blend, RtSampling sampling);
// Draws and empties the queue. Unless `depth_lasts`, the caller is about to clear all of the surface's depth.
void rt_queue_flush(RtQueue *queue, bool depth_lasts);

static inline bool rt_queue_has_room(const RtQueue *queue, size_t count) {
    return (uintptr_t)queue->end - (uintptr_t)queue->next >= count * sizeof(RtQuad);
}

// Call for the quads of each draw, with the matrix that takes their plane to clip space.
static inline void rt_queue_note_depth(RtQueue *queue, const mat4s *transform) {
    float tilt = fabsf(transform->m02) + fabsf(transform->m12) + fabsf(transform->m03) + fabsf(transform->m13);
    bool in_front = tilt == 0 && transform->m33 == 1 && transform->m32 >= queue->nearest;
    queue->nearest = in_front ? transform->m32 : NAN;
}
