// Keeps images and their textures in step, and decides which are drawn from the atlas.
#include "gfx/canvas/state.h"

#define LARGEST_ATLAS_IMAGE 256 // pixels a side
#define SETTLING_FRAMES 8       // an image that changed returns to the atlas after this many without change
#define FEW_PIXEL_READS 8       // after this many, reading back the whole image is the better bet

static void release_mirror(RtMirror *base) {
    RtImageMirror *mirror = (RtImageMirror *)base;
    const RtQueue *queue = &mirror->canvas->queue;
    if (mirror->surface.texture && (mirror->queue_serial == queue->serial || queue->surface == &mirror->surface)) {
        rt_canvas_flush(mirror->canvas);
    }
    if (mirror->cube) {
        glDeleteTextures(1, &mirror->cube);
        rt_gfx_counters(mirror->surface.gfx)->live_objects--;
    }
    rt_surface_free(&mirror->surface);
    mirror->image->resource.mirror = NULL;
    free(mirror);
}

static RtImageMirror *mirror_of(RtCanvas *canvas, RtImage *image) {
    if (!image->resource.mirror) {
        RtImageMirror *mirror = rt_new(RtImageMirror);
        *mirror = (RtImageMirror){
            .base.release = release_mirror,
            .canvas = canvas,
            .image = image,
            .version = image->resource.version,
            .changed_frame = canvas->frame - SETTLING_FRAMES,
        };
        image->resource.mirror = &mirror->base;
    }
    return (RtImageMirror *)image->resource.mirror;
}

static RtSurface create_surface(RtCanvas *canvas, const RtImage *image) {
    RtStorage storage = rt_image_format_is_float(image->format) ? RT_STORAGE_HALF_FLOATS : RT_STORAGE_BYTES;
    RtSurface surface =
        rt_surface_create(rt_canvas_gfx(canvas), rt_max(image->width, 1), rt_max(image->height, 1), storage);
    rt_surface_charge_to(&surface, image->budget);
    surface.channels = rt_image_format_channels(image->format);
    return surface;
}

RtImageMirror *rt_canvas_update_image(RtCanvas *canvas, RtImage *image) {
    RtImageMirror *mirror = mirror_of(canvas, image);
    if (!mirror->surface.texture) {
        mirror->surface = create_surface(canvas, image);
        if (image->starts_blank && image->resource.version == 0) {
            rt_surface_clear(&mirror->surface, rt_surface_bounds(&mirror->surface), glms_vec4_zero());
        } else {
            image->edited = rt_image_bounds(image);
        }
    }
    RtPixelRect edited = image->edited;
    if (!rt_pixel_rect_is_empty(edited)) {
        if (mirror->queue_serial == canvas->queue.serial) {
            rt_canvas_flush(canvas);
        }
        rt_surface_write(&mirror->surface, edited, rt_image_at(image, edited.x, edited.y), image->width);
        image->edited = (RtPixelRect){0};
    }
    return mirror;
}

static RtSurface *current_surface(RtCanvas *canvas, RtImage *image) {
    return &rt_canvas_update_image(canvas, image)->surface;
}

RtSurface *rt_canvas_target(RtCanvas *canvas) {
    RtImage *image = canvas->scene->camera.target;
    if (!image) {
        return &canvas->screen;
    }
    RtSurface *surface = current_surface(canvas, image);
    image->drawn_into = !rt_pixel_rect_is_empty(rt_image_bounds(image));
    image->resource.version++;
    mirror_of(canvas, image)->single_pixel_reads = 0;
    return surface;
}

static void read_back(RtImage *image, RtPixelRect area, RtPixel *pixels) {
    RtImageMirror *mirror = (RtImageMirror *)image->resource.mirror;
    if (mirror->canvas->queue.surface == &mirror->surface) {
        rt_canvas_flush(mirror->canvas);
    }
    rt_surface_read(&mirror->surface, area, pixels);
}

void rt_image_fetch(RtImage *image) {
    if (image->drawn_into) {
        read_back(image, rt_image_bounds(image), image->pixels);
        image->drawn_into = false;
    }
}

void rt_image_fetch_pixel(RtImage *image, int x, int y) {
    if (image->drawn_into && ((RtImageMirror *)image->resource.mirror)->single_pixel_reads++ < FEW_PIXEL_READS) {
        read_back(image, (RtPixelRect){x, y, 1, 1}, rt_image_at(image, x, y));
    } else {
        rt_image_fetch(image);
    }
}

RtImage *rt_image_fetch_copy(RtImage *image, RtPixelRect area, RtError *error) {
    rt_image_fetch(image);
    RtImage *copy = rt_image_copy(image, area, error);
    RtImageMirror *mirror = (RtImageMirror *)image->resource.mirror;
    if (copy && mirror && mirror->surface.storage == RT_STORAGE_HALF_FLOATS) {
        rt_surface_copy(current_surface(mirror->canvas, copy), 0, 0, current_surface(mirror->canvas, image), area);
    }
    return copy;
}

RtImage *rt_canvas_copy_image(RtCanvas *canvas, RtImage *image, RtError *error) {
    if (!image->drawn_into) {
        return rt_image_copy(image, rt_image_bounds(image), error);
    }
    RtImage *copy = rt_image_create(image->width, image->height, image->scale, image->format, image->budget, error);
    if (copy) {
        rt_canvas_flush(canvas);
        copy->premultiplied = image->premultiplied;
        copy->starts_blank = copy->drawn_into = true;
        rt_surface_copy(current_surface(canvas, copy), 0, 0, current_surface(canvas, image), rt_image_bounds(image));
    }
    return copy;
}

// OpenGL cannot read a texture while drawing into it, but programs do, and on an iPad they get its earlier pixels.
GLuint rt_canvas_copy_target(RtCanvas *canvas) {
    rt_canvas_flush(canvas);
    RtImage *image = canvas->scene->camera.target;
    RtSurface *target = image ? current_surface(canvas, image) : &canvas->screen;
    RtStorage storage = image ? target->storage : RT_STORAGE_BYTES;
    RtSurface *copy = &canvas->target_copy;
    if (copy->width != target->width || copy->height != target->height || copy->storage != storage) {
        rt_surface_free(copy);
        *copy = rt_surface_create(target->gfx, target->width, target->height, storage);
        rt_surface_charge_to(copy, canvas->budget);
    }
    rt_surface_copy(copy, 0, 0, target, rt_surface_bounds(target));
    return copy->texture;
}

static RtSampling sample_own_texture(RtCanvas *canvas, RtImage *image) {
    bool is_target = image == canvas->scene->camera.target;
    GLuint texture = is_target ? rt_canvas_copy_target(canvas) : current_surface(canvas, image)->texture;
    return (RtSampling){texture, rt_image_repeats(image) ? RT_SAMPLE_REPEAT : 0};
}

static bool suits_atlas(const RtCanvas *canvas, const RtImageMirror *mirror) {
    const RtImage *image = mirror->image;
    return rt_max(image->width, image->height) <= LARGEST_ATLAS_IMAGE && image->format == RT_IMAGE_RGBA &&
           canvas->frame - mirror->changed_frame >= SETTLING_FRAMES && image != canvas->scene->camera.target &&
           !canvas->unbatched;
}

static bool add_to_atlas(RtCanvas *canvas, RtImageMirror *mirror) {
    RtAtlas *atlas = &canvas->atlas;
    rt_image_fetch(mirror->image);
    if (rt_atlas_add_image(atlas, mirror->image, &mirror->area)) {
        return true;
    }
    if (rt_atlas_is_overwhelmed(atlas, canvas->frame)) {
        mirror->changed_frame = canvas->frame;
        return false;
    }
    rt_canvas_flush(canvas);
    rt_atlas_empty(atlas, canvas->frame);
    return rt_atlas_add_image(atlas, mirror->image, &mirror->area);
}

RtImageMirror *rt_canvas_place_image(RtCanvas *canvas, RtImage *image) {
    RtImageMirror *mirror = mirror_of(canvas, image);
    if (mirror->version != image->resource.version) {
        mirror->version = image->resource.version;
        mirror->changed_frame = canvas->frame;
    }
    if (suits_atlas(canvas, mirror) && add_to_atlas(canvas, mirror)) {
        mirror->generation = canvas->atlas.generation;
        mirror->sampling = (RtSampling){canvas->atlas.surface.texture, 0};
    } else {
        mirror->generation = 0;
        mirror->sampling = sample_own_texture(canvas, image);
        mirror->area = (RtTextureArea){0, 0, 1, 1};
    }
    return mirror;
}
