#include "gfx/canvas/surface.h"

#include <stdlib.h>

#define OBJECT_BYTES 2048 // what a driver keeps for each object beside its pixels, roughly

static bool can_draw_floats(const RtGfx *gfx) {
    return !rt_gfx_is_es(gfx) || GLAD_GL_EXT_color_buffer_float || GLAD_GL_EXT_color_buffer_half_float;
}

RtSurface rt_surface_create(RtGfx *gfx, int width, int height, RtStorage storage) {
    if (storage == RT_STORAGE_HALF_FLOATS && !can_draw_floats(gfx)) {
        storage = RT_STORAGE_BYTES;
    }
    RtSurface surface = {.gfx = gfx, .width = width, .height = height, .storage = storage, .channels = 4};
    glGenTextures(1, &surface.texture);
    rt_gfx_counters(gfx)->live_objects++;
    rt_surface_bind_texture(&surface);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    if (storage == RT_STORAGE_HALF_FLOATS) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, width, height, 0, GL_RGBA, GL_FLOAT, NULL);
    } else if (storage == RT_STORAGE_WINDOW && !rt_gfx_is_es(gfx)) {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, width, height, 0, GL_BGRA, GL_UNSIGNED_BYTE, NULL);
    } else {
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    }
    return surface;
}

static size_t bytes_of(const RtSurface *surface, size_t bytes_per_pixel) {
    return (size_t)surface->width * (size_t)surface->height * bytes_per_pixel;
}

static size_t color_bytes(const RtSurface *surface) {
    return bytes_of(surface, surface->storage == RT_STORAGE_HALF_FLOATS ? 8 : 4);
}

void rt_surface_charge(RtSurface *surface, size_t bytes) {
    if (surface->budget) {
        // Where size_t has 32 bits, an overdraft could wrap round.
        size_t room = SIZE_MAX - surface->budget->used;
        bytes = OBJECT_BYTES + bytes < room ? OBJECT_BYTES + bytes : room;
        surface->budget->used += bytes;
        surface->charged += bytes;
    }
}

void rt_surface_charge_to(RtSurface *surface, RtBudget *budget) {
    surface->budget = budget;
    rt_surface_charge(surface, color_bytes(surface));
}

// Makes a renderbuffer of samples, of four bytes each.
static GLuint create_sample_buffer(RtSurface *surface, GLenum format) {
    GLuint name;
    glGenRenderbuffers(1, &name);
    rt_surface_charge(surface, bytes_of(surface, 4 * (size_t)surface->samples.count));
    rt_gfx_counters(surface->gfx)->live_objects++;
    glBindRenderbuffer(GL_RENDERBUFFER, name);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, surface->samples.count, format, surface->width, surface->height);
    return name;
}

void rt_surface_multisample(RtSurface *surface, int count) {
    RtSamples *samples = &surface->samples;
    GLint most = 0;
    glGetIntegerv(GL_MAX_SAMPLES, &most);
    samples->count = rt_min(count, most);
    samples->color = create_sample_buffer(surface, GL_RGBA8);
    glGenFramebuffers(1, &samples->framebuffer);
    rt_gfx_counters(surface->gfx)->live_objects++;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, samples->framebuffer);
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, samples->color);
}

void rt_surface_free(RtSurface *surface) {
    rt_budget_give(surface->budget, surface->charged);
    const RtSamples *samples = &surface->samples;
    if (samples->framebuffer) {
        glDeleteFramebuffers(1, &samples->framebuffer);
        glDeleteRenderbuffers(2, (GLuint[]){samples->color, samples->depth});
        rt_gfx_counters(surface->gfx)->live_objects -= 2 + (samples->depth != 0);
    }
    if (surface->texture) {
        glDeleteFramebuffers(1, &surface->framebuffer);
        glDeleteTextures(1, &surface->depth);
        glDeleteTextures(1, &surface->texture);
        rt_gfx_counters(surface->gfx)->live_objects -= 1 + (surface->framebuffer != 0) + (surface->depth != 0);
    }
    *surface = (RtSurface){0};
}

void rt_surface_bind_texture(const RtSurface *surface) {
    glActiveTexture(GL_TEXTURE0 + RT_CANVAS_UNIT);
    glBindTexture(GL_TEXTURE_2D, surface->texture);
}

void rt_surface_make_mipmaps(RtSurface *surface) {
    rt_surface_bind_texture(surface);
    if (!surface->has_mipmaps) {
        surface->has_mipmaps = true;
        rt_surface_charge(surface, color_bytes(surface) / 3);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, (GLint)log2(rt_max(surface->width, surface->height)));
    }
    glGenerateMipmap(GL_TEXTURE_2D);
}

bool rt_surface_is_upside_down(const RtSurface *surface) {
    return surface->storage == RT_STORAGE_WINDOW && GLAD_GL_MESA_framebuffer_flip_y && glFramebufferParameteriMESA &&
           !rt_gfx_is_webgl(surface->gfx);
}

static void bind_framebuffer(RtSurface *surface, GLenum binding) {
    if (surface->framebuffer || !surface->texture) {
        glBindFramebuffer(binding, surface->framebuffer);
        return;
    }
    glGenFramebuffers(1, &surface->framebuffer);
    rt_surface_charge(surface, 0);
    rt_gfx_counters(surface->gfx)->live_objects++;
    glBindFramebuffer(binding, surface->framebuffer);
    glFramebufferTexture2D(binding, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, surface->texture, 0);
    if (rt_surface_is_upside_down(surface)) {
        glFramebufferParameteriMESA(binding, GL_FRAMEBUFFER_FLIP_Y_MESA, GL_TRUE);
    }
}

static void bind_for_drawing(RtSurface *surface) {
    if (surface->samples.count > 0) {
        glBindFramebuffer(GL_DRAW_FRAMEBUFFER, surface->samples.framebuffer);
        surface->samples.resolved = false;
    } else {
        bind_framebuffer(surface, GL_DRAW_FRAMEBUFFER);
    }
}

static void blit(RtPixelRect to, RtPixelRect from, GLenum filter) {
    glDisable(GL_SCISSOR_TEST);
    glBlitFramebuffer(from.x, from.y, from.x + from.width, from.y + from.height, to.x, to.y, to.x + to.width,
                      to.y + to.height, GL_COLOR_BUFFER_BIT, filter);
}

void rt_surface_resolve(RtSurface *surface) {
    if (surface->samples.count > 0 && !surface->samples.resolved) {
        glBindFramebuffer(GL_READ_FRAMEBUFFER, surface->samples.framebuffer);
        bind_framebuffer(surface, GL_DRAW_FRAMEBUFFER);
        blit(rt_surface_bounds(surface), rt_surface_bounds(surface), GL_NEAREST);
        surface->samples.resolved = true;
    }
}

static void bind_for_reading(RtSurface *surface) {
    rt_surface_resolve(surface);
    bind_framebuffer(surface, GL_READ_FRAMEBUFFER);
}

// Depth is reversed: 0 is the farthest.
static void clear_bound_depth(RtPixelRect area) {
    rt_set_scissor(area);
    glClearBufferfv(GL_DEPTH, 0, &(const float){0});
}

static void attach_sample_depth(RtSurface *surface, bool wanted) {
    RtSamples *samples = &surface->samples;
    if (wanted && !samples->depth) {
        samples->depth = create_sample_buffer(surface, GL_DEPTH_COMPONENT24);
    }
    glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER, wanted ? samples->depth : 0);
}

static void attach_depth_texture(RtSurface *surface, bool wanted) {
    if (wanted && !surface->depth) {
        glGenTextures(1, &surface->depth);
        rt_surface_charge(surface, bytes_of(surface, 4));
        rt_gfx_counters(surface->gfx)->live_objects++;
        glActiveTexture(GL_TEXTURE0 + RT_CANVAS_UNIT);
        glBindTexture(GL_TEXTURE_2D, surface->depth);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 0);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, surface->width, surface->height, 0, GL_DEPTH_COMPONENT,
                     GL_UNSIGNED_INT, NULL);
    }
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, wanted ? surface->depth : 0, 0);
}

// A depth buffer slows a software renderer even while the test is off.
static void attach_depth(RtSurface *surface, bool wanted) {
    if (wanted != surface->depth_is_attached) {
        (surface->samples.count > 0 ? attach_sample_depth : attach_depth_texture)(surface, wanted);
        surface->depth_is_attached = wanted;
    }
}

void rt_surface_draw_into(RtSurface *surface, bool with_depth) {
    bind_for_drawing(surface);
    attach_depth(surface, with_depth);
    glViewport(0, 0, surface->width, surface->height);
    glDisable(GL_CULL_FACE);
    if (surface->channels < 4) {
        glColorMask(GL_TRUE, surface->channels > 1, surface->channels > 1, GL_FALSE);
    }
    if (!with_depth) {
        glDisable(GL_DEPTH_TEST);
        return;
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GEQUAL);
    if (!surface->holds_depth) {
        clear_bound_depth(rt_surface_bounds(surface));
        surface->holds_depth = true;
    }
}

void rt_surface_clear(RtSurface *surface, RtPixelRect area, vec4s color) {
    for (int i = surface->channels; i < 4; i++) {
        color.raw[i] = i == 3;
    }
    bind_for_drawing(surface);
    rt_set_scissor(area);
    glClearBufferfv(GL_COLOR, 0, color.raw);
}

void rt_surface_clear_depth(RtSurface *surface, RtPixelRect area) {
    if (area.width == surface->width && area.height == surface->height) {
        surface->holds_depth = false;
    } else if (surface->holds_depth) {
        bind_for_drawing(surface);
        attach_depth(surface, true);
        clear_bound_depth(area);
    }
}

// OpenGL ES converts neither way between bytes and floats. These two do, a row at a time.
static void write_floats(RtPixelRect area, const RtPixel *pixels, int stride) {
    float *floats = rt_alloc((size_t)area.width, sizeof(float[4]));
    for (int row = 0; row < area.height; row++) {
        const uint8_t *bytes = (const uint8_t *)(pixels + (size_t)row * (size_t)stride);
        for (int i = 0; i < area.width * 4; i++) {
            floats[i] = (float)bytes[i] / 255;
        }
        glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y + row, area.width, 1, GL_RGBA, GL_FLOAT, floats);
    }
    free(floats);
}

static void read_floats(RtPixelRect area, RtPixel *pixels) {
    float *floats = rt_alloc((size_t)area.width, sizeof(float[4]));
    for (int row = 0; row < area.height; row++) {
        glReadPixels(area.x, area.y + row, area.width, 1, GL_RGBA, GL_FLOAT, floats);
        uint8_t *bytes = (uint8_t *)(pixels + (size_t)row * (size_t)area.width);
        for (int i = 0; i < area.width * 4; i++) {
            bytes[i] = (uint8_t)(rt_clamp(floats[i], 0, 1) * 255 + 0.5);
        }
    }
    free(floats);
}

static void reset_missing_channels(RtSurface *surface, RtPixelRect area) {
    glColorMask(GL_FALSE, surface->channels < 2, surface->channels < 2, GL_TRUE);
    rt_surface_clear(surface, area, glms_vec4_zero());
    rt_surface_end_drawing(surface);
}

void rt_surface_write(RtSurface *surface, RtPixelRect area, const RtPixel *pixels, int stride) {
    rt_surface_bind_texture(surface);
    if (surface->storage == RT_STORAGE_HALF_FLOATS) {
        write_floats(area, pixels, stride);
    } else {
        glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
        glTexSubImage2D(GL_TEXTURE_2D, 0, area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
        glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    }
    if (surface->channels < 4) {
        reset_missing_channels(surface, area);
    }
}

void rt_surface_read(RtSurface *surface, RtPixelRect area, RtPixel *pixels) {
    bind_for_reading(surface);
    if (surface->storage == RT_STORAGE_HALF_FLOATS) {
        read_floats(area, pixels);
    } else {
        glReadPixels(area.x, area.y, area.width, area.height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    }
}

void rt_surface_copy(RtSurface *surface, int x, int y, RtSurface *source, RtPixelRect area) {
    bind_for_reading(source);
    bind_framebuffer(surface, GL_DRAW_FRAMEBUFFER);
    blit((RtPixelRect){x, y, area.width, area.height}, area, GL_NEAREST);
}

void rt_surface_stretch(RtSurface *surface, RtPixelRect area, RtSurface *source, bool smooth) {
    bind_for_reading(source);
    bind_framebuffer(surface, GL_DRAW_FRAMEBUFFER);
    blit(area, rt_surface_bounds(source), smooth ? GL_LINEAR : GL_NEAREST);
}

void rt_surface_swap(RtSurface *surface, RtSurface *other) {
    rt_surface_resolve(surface);
    GLuint texture = other->texture;
    other->texture = surface->texture;
    surface->texture = texture;
    bind_framebuffer(surface, GL_DRAW_FRAMEBUFFER);
    glFramebufferTexture2D(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture, 0);
}
