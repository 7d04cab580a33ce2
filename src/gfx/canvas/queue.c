#include "gfx/canvas/queue.h"

// llvmpipe fills an upright quad twice as fast as its two triangles, but it cuts a longer call in the middle of one.
#define QUADS_PER_SOFTWARE_CALL 170

void rt_queue_free(RtQueue *queue) {
    rt_array_free(&queue->closed);
    rt_quad_stream_free(&queue->stream);
}

void rt_queue_start(RtQueue *queue, RtSurface *surface, bool has_depth, size_t count) {
    queue->first = queue->next = rt_quad_stream_map(&queue->stream, count);
    queue->end = queue->first + (RT_QUADS_PER_BUFFER - queue->stream.used);
    queue->surface = surface;
    queue->has_depth = has_depth;
    queue->nearest = -INFINITY;
}

static void close_batch(RtQueue *queue) {
    if (queue->open.features) {
        queue->open.end = (size_t)(queue->next - queue->first);
        *rt_array_push(&queue->closed) = queue->open;
        queue->open.features = 0;
    }
}

void rt_queue_open_batch(RtQueue *queue, RtPixelRect scissor, const RtBlend *blend, RtSampling sampling) {
    close_batch(queue);
    queue->open = (RtBatch){.scissor = scissor, .blend = *blend, .sampling = sampling};
}

// Clipping a triangle is slow in a software renderer. In a viewport that reaches beyond the surface, the scissor box
// trims quads at the edge instead. Returns how many times wider it is.
static int widen_viewport(const RtSurface *surface) {
    if (3 * rt_max(surface->width, surface->height) > rt_gfx_largest_image(surface->gfx)) {
        return 1;
    }
    glViewport(-surface->width, -surface->height, 3 * surface->width, 3 * surface->height);
    return 3;
}

// Sets what differs from the batch before, which is NULL for the first.
static void use_batch(RtPipeline *pipeline, const RtBatch *batch, const RtBatch *before, int widening,
                      bool multisampled) {
    if (!before || memcmp(&batch->scissor, &before->scissor, sizeof batch->scissor) != 0) {
        rt_set_scissor(batch->scissor);
    }
    if (!before || memcmp(&batch->blend, &before->blend, sizeof batch->blend) != 0) {
        rt_set_blending(&batch->blend, true);
    }
    if (!before || batch->features != before->features) {
        unsigned sampling = multisampled && batch->features & RT_QUAD_PICTURE ? RT_QUAD_MULTISAMPLED : 0;
        rt_pipeline_use(pipeline, batch->features | sampling, widening);
    }
    if (batch->features & RT_QUAD_PICTURE) {
        glBindTexture(GL_TEXTURE_2D, batch->sampling.texture);
        glBindSampler(RT_CANVAS_UNIT, pipeline->quad_samplers[batch->sampling.sampler]);
    }
}

static void draw_quads(const RtPipeline *pipeline, size_t start, size_t end) {
    size_t most = pipeline->in_software ? QUADS_PER_SOFTWARE_CALL : RT_QUADS_PER_BUFFER;
    for (; start < end; start += most) {
        size_t count = end - start < most ? end - start : most;
        glDrawElements(GL_TRIANGLES, (GLsizei)(6 * count), GL_UNSIGNED_SHORT, (void *)(start * sizeof(uint16_t[6])));
    }
}

void rt_queue_flush(RtQueue *queue, bool depth_lasts) {
    if (!queue->surface) {
        return;
    }
    close_batch(queue);
    RtPipeline *pipeline = queue->stream.pipeline;
    size_t base = rt_quad_stream_unmap(&queue->stream, (size_t)(queue->next - queue->first));
    bool depth_matters = depth_lasts || queue->surface->holds_depth || isnan(queue->nearest);
    rt_surface_draw_into(queue->surface, queue->has_depth && depth_matters);
    int widening = widen_viewport(queue->surface);
    glActiveTexture(GL_TEXTURE0 + RT_CANVAS_UNIT);

    const RtBatch *before = NULL;
    rt_array_each (batch, &queue->closed) {
        size_t start = before ? before->end : 0;
        if (queue->surface->hidden) {
            break;
        }
        use_batch(pipeline, batch, before, widening, queue->surface->samples.count > 0);
        draw_quads(pipeline, base + start, base + batch->end);
        before = batch;
    }
    rt_surface_end_drawing(queue->surface);
    rt_gfx_counters(pipeline->gfx)->draw_calls += queue->closed.count;
    queue->closed.count = 0;
    queue->first = queue->next = queue->end = NULL;
    queue->surface = NULL;
    queue->serial++;
}
