#include "gfx/canvas/stream.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#define LONGEST_WAIT 10000000000 // nanoseconds

static void add_attribute(GLuint location, GLint size, GLenum type, size_t offset) {
    glEnableVertexAttribArray(location);
    if (type == GL_UNSIGNED_SHORT) {
        glVertexAttribIPointer(location, size, type, sizeof(RtVertex), (void *)offset);
    } else {
        glVertexAttribPointer(location, size, type, type == GL_UNSIGNED_BYTE, sizeof(RtVertex), (void *)offset);
    }
}

static void create_buffer(RtQuadStream *stream, RtStreamBuffer *buffer) {
    glGenBuffers(1, &buffer->name);
    glGenVertexArrays(1, &buffer->vertex_array);
    rt_gfx_counters(stream->pipeline->gfx)->live_objects += 2;
    glBindVertexArray(buffer->vertex_array);
    rt_pipeline_bind_indices(stream->pipeline);
    glBindBuffer(GL_ARRAY_BUFFER, buffer->name);
    glBufferData(GL_ARRAY_BUFFER, RT_QUADS_PER_BUFFER * sizeof(RtQuad), NULL, GL_STREAM_DRAW);
    add_attribute(0, 4, GL_FLOAT, offsetof(RtVertex, position));
    add_attribute(1, 2, GL_FLOAT, offsetof(RtVertex, coordinates));
    add_attribute(2, 4, GL_UNSIGNED_BYTE, offsetof(RtVertex, paint.color));
    add_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(RtVertex, paint.outline_color));
    add_attribute(4, 1, GL_FLOAT, offsetof(RtVertex, paint.outline_width));
    add_attribute(5, 2, GL_UNSIGNED_SHORT, offsetof(RtVertex, paint.softness));
}

static void delete_fence(RtStreamBuffer *buffer) {
    if (buffer->fence) {
        glDeleteSync(buffer->fence);
        buffer->fence = NULL;
    }
}

void rt_quad_stream_free(RtQuadStream *stream) {
    free(stream->staging);
    for (RtStreamBuffer *buffer = stream->buffers; buffer < stream->buffers + RT_STREAM_BUFFERS; buffer++) {
        if (buffer->name) {
            delete_fence(buffer);
            glDeleteVertexArrays(1, &buffer->vertex_array);
            glDeleteBuffers(1, &buffer->name);
            rt_gfx_counters(stream->pipeline->gfx)->live_objects -= 2;
        }
    }
}

static bool is_drawn(const RtStreamBuffer *buffer, GLuint64 wait) {
    return !buffer->fence || glClientWaitSync(buffer->fence, GL_SYNC_FLUSH_COMMANDS_BIT, wait) != GL_TIMEOUT_EXPIRED;
}

// Prefers the buffer that was used last, which is still in the cache, so the others exist only if the driver lags.
// Without fences it takes the one that has rested longest.
static void take_free_buffer(RtQuadStream *stream) {
    size_t index = stream->staging ? RT_STREAM_BUFFERS - 1 : 0;
    while (!is_drawn(&stream->buffers[index], index == RT_STREAM_BUFFERS - 1 ? LONGEST_WAIT : 0)) {
        index = index == RT_STREAM_BUFFERS - 1 ? index : index + 1;
    }
    RtStreamBuffer buffer = stream->buffers[index];
    delete_fence(&buffer);
    if (!buffer.name) {
        create_buffer(stream, &buffer);
    }
    memmove(stream->buffers + 1, stream->buffers, index * sizeof buffer);
    stream->buffers[0] = buffer;
}

RtQuad *rt_quad_stream_map(RtQuadStream *stream, size_t needed) {
    if (stream->used + needed > RT_QUADS_PER_BUFFER) {
        rt_quad_stream_retire(stream);
    }
    if (stream->used == 0) {
        if (!stream->staging && rt_gfx_is_webgl(stream->pipeline->gfx)) {
            stream->staging = rt_alloc(RT_QUADS_PER_BUFFER, sizeof(RtQuad));
        }
        take_free_buffer(stream);
    }
    if (stream->staging) {
        return stream->staging;
    }
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffers[0].name);
    // Unless the range is invalidated, a driver whose buffers lie across a bus may fetch it first.
    GLbitfield access =
        GL_MAP_WRITE_BIT | GL_MAP_INVALIDATE_RANGE_BIT | GL_MAP_UNSYNCHRONIZED_BIT | GL_MAP_FLUSH_EXPLICIT_BIT;
    RtQuad *room = glMapBufferRange(GL_ARRAY_BUFFER, (GLintptr)(stream->used * sizeof(RtQuad)),
                                    (GLsizeiptr)((RT_QUADS_PER_BUFFER - stream->used) * sizeof(RtQuad)), access);
    if (!room) {
        rt_log("the graphics driver is out of memory");
        exit(EXIT_FAILURE);
    }
    return room;
}

size_t rt_quad_stream_unmap(RtQuadStream *stream, size_t count) {
    glBindBuffer(GL_ARRAY_BUFFER, stream->buffers[0].name);
    GLsizeiptr size = (GLsizeiptr)(count * sizeof(RtQuad));
    if (stream->staging) {
        glBufferSubData(GL_ARRAY_BUFFER, (GLintptr)(stream->used * sizeof(RtQuad)), size, stream->staging);
    } else {
        glFlushMappedBufferRange(GL_ARRAY_BUFFER, 0, size);
        glUnmapBuffer(GL_ARRAY_BUFFER);
    }
    glBindVertexArray(stream->buffers[0].vertex_array);
    stream->used += count;
    return stream->used - count;
}

void rt_quad_stream_retire(RtQuadStream *stream) {
    if (stream->used > 0) {
        stream->buffers[0].fence = stream->staging ? NULL : glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0);
        stream->used = 0;
    }
}
