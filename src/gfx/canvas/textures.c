// Binds images for the shaders of meshes: their colours, their depth, or the faces of a cube.
#include "gfx/canvas/state.h"

#define CUBE_FACES 6

static GLuint black_texture(RtCanvas *canvas) {
    if (!canvas->black.texture) {
        canvas->black = rt_surface_create(rt_canvas_gfx(canvas), 1, 1, RT_STORAGE_BYTES);
        rt_surface_write(&canvas->black, rt_surface_bounds(&canvas->black), &(RtPixel){0, 0, 0, 255}, 1);
    }
    return canvas->black.texture;
}

static GLuint color_texture(RtCanvas *canvas, RtImage *image, bool with_mipmaps) {
    if (image == canvas->scene->camera.target) {
        return rt_canvas_copy_target(canvas);
    }
    RtImageMirror *mirror = rt_canvas_update_image(canvas, image);
    if (with_mipmaps && (!mirror->surface.has_mipmaps || mirror->mipmap_version != image->resource.version)) {
        rt_surface_make_mipmaps(&mirror->surface);
        mirror->mipmap_version = image->resource.version;
    }
    return mirror->surface.texture;
}

static GLuint depth_texture(RtCanvas *canvas, const RtImage *image) {
    const RtImageMirror *mirror = (RtImageMirror *)image->resource.mirror;
    bool readable = mirror && mirror->surface.holds_depth && image != canvas->scene->camera.target;
    return readable ? mirror->surface.depth : black_texture(canvas);
}

// The texture 0 reads as black.
static GLuint cube_texture(RtCanvas *canvas, RtImage *image) {
    int side = image->width;
    if (image->height != CUBE_FACES * side) {
        return 0;
    }
    RtImageMirror *mirror = rt_canvas_update_image(canvas, image);
    if (!mirror->cube) {
        glGenTextures(1, &mirror->cube);
        rt_gfx_counters(mirror->surface.gfx)->live_objects++;
        rt_surface_charge(&mirror->surface, (size_t)side * (size_t)image->height * sizeof(RtPixel) / 3 * 4);
    } else if (mirror->cube_version == image->resource.version) {
        return mirror->cube;
    }
    rt_image_fetch(image);
    glActiveTexture(GL_TEXTURE0 + RT_CANVAS_UNIT);
    glBindTexture(GL_TEXTURE_CUBE_MAP, mirror->cube);
    for (int face = 0; face < CUBE_FACES; face++) {
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + (GLenum)face, 0, GL_RGBA8, side, side, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, rt_image_at(image, 0, face * side));
    }
    glGenerateMipmap(GL_TEXTURE_CUBE_MAP);
    mirror->cube_version = image->resource.version;
    return mirror->cube;
}

static void bind_on_unit(int unit, GLenum binding, GLuint texture, GLuint sampler) {
    glActiveTexture(GL_TEXTURE0 + (GLenum)unit);
    glBindTexture(binding, texture);
    glBindSampler((GLuint)unit, sampler);
}

static uint8_t resolve_filter(uint8_t filter, bool smooth) {
    if (filter != RT_FILTER_DEFAULT) {
        return filter;
    }
    return smooth ? RT_FILTER_LINEAR : RT_FILTER_NEAREST;
}

void rt_canvas_bind_image(RtCanvas *canvas, RtImage *image, int unit, const RtSampler *sampler, bool smooth) {
    rt_canvas_flush(canvas);
    GLenum binding = sampler->kind == RT_TEXTURE_CUBE ? GL_TEXTURE_CUBE_MAP : GL_TEXTURE_2D;
    if (!image || rt_pixel_rect_is_empty(rt_image_bounds(image))) {
        bind_on_unit(unit, binding, binding == GL_TEXTURE_2D ? black_texture(canvas) : 0,
                     canvas->pipeline->quad_samplers[0]);
        return;
    }
    RtSampler settings = {
        .wrap_u = rt_resolve_wrap(sampler->wrap_u, image),
        .wrap_v = rt_resolve_wrap(sampler->wrap_v, image),
        .magnify = resolve_filter(sampler->magnify, smooth),
        .minify = resolve_filter(sampler->minify, smooth),
    };
    GLuint texture;
    if (sampler->kind == RT_TEXTURE_COLOR) {
        texture = color_texture(canvas, image, settings.minify == RT_FILTER_MIPMAP);
    } else if (sampler->kind == RT_TEXTURE_CUBE) {
        texture = cube_texture(canvas, image);
    } else {
        texture = depth_texture(canvas, image);
        settings.magnify = settings.minify = RT_FILTER_NEAREST; // OpenGL ES has no other for depth
    }
    bind_on_unit(unit, binding, texture, rt_pipeline_sampler(canvas->pipeline, settings));
}

void rt_canvas_bind_target_copy(RtCanvas *canvas, int unit) {
    canvas->was_read |= !canvas->scene->camera.target;
    bind_on_unit(unit, GL_TEXTURE_2D, rt_canvas_copy_target(canvas), canvas->pipeline->quad_samplers[0]);
}
