#include "gfx/text/labels.h"

#include "base/map.h"
#include "base/numbers.h"
#include "gfx/text/layout.h"
#include "gfx/text/raster.h"

enum {
    SWEEP_AFTER_FRAME = 1 << 18, // bytes of new labels
    SWEEP_AT_ONCE = 1 << 24,
    MOST_KEPT = 1 << 26, // bytes of labels that outlast a sweep
    SMALLEST_RASTER = 4, // pixels; a smaller font is drawn at this size and scaled down
    LARGEST_FINE = 48,   // up to this many pixels, sizes and positions are kept to a fraction of a pixel
    FINE_STEPS = 4,
    BLANK = INT_MIN, // the `top` of a glyph that has no ink
};

static const float smallest_font_size = 1e-6f;

// All of a style that changes a layout. There is no padding, so two compare with memcmp.
typedef struct Look {
    uint64_t font_hash;
    float size, wrap_width;
    uint32_t alignment;
    float scale; // pixels per point
} Look;

// One block of memory, with what a draw reads at its start.
struct RtLabel {
    Look look;
    double width, height;
    float baseline;      // of the last line, above the bottom of the box. Quads are placed from its left end
    bool used;           // since the last sweep
    uint64_t generation; // of the atlas that the quads are for, or 0
    size_t size, quad_count, glyph_count;
    char *text;
    RtGlyphQuad *quads;
    RtShapedGlyph *glyphs;
    uint64_t key; // in the cache
};

struct RtLabels {
    RtCanvas *canvas;
    RtScene *scene;
    RT_ARRAY(RtLabel *) all; // owned, oldest first
    RtMap cache;             // the same by text and look; of two with one key, the later
    size_t bytes_kept, bytes_since_sweep;
    RtLayout layout;
    RtRasterRoom room;
};

static void *create_fonts(RtGfx *gfx) {
    (void)gfx;
    return rt_fonts_create();
}

static void destroy_fonts(RtGfx *gfx, void *fonts) {
    (void)gfx;
    rt_fonts_destroy(fonts);
}

RtFonts *rt_gfx_fonts(RtGfx *gfx) {
    static const RtGfxPart part = {create_fonts, destroy_fonts};
    return rt_gfx_part(gfx, &part);
}

RtLabels *rt_labels_create(RtCanvas *canvas, RtScene *scene) {
    RtLabels *labels = rt_new(RtLabels);
    labels->canvas = canvas;
    labels->scene = scene;
    return labels;
}

void rt_labels_destroy(RtLabels *labels) {
    rt_array_each (label, &labels->all) {
        free(*label);
    }
    rt_array_free(&labels->all);
    rt_map_free(&labels->cache, NULL);
    rt_layout_free(&labels->layout);
    rt_array_free(&labels->room);
    free(labels);
}

// The text is padded, to align what follows it.
static size_t text_room(size_t size) {
    return (size + sizeof(void *)) & ~(sizeof(void *) - 1);
}

static size_t label_bytes(size_t size, size_t glyph_count) {
    return sizeof(RtLabel) + text_room(size) + glyph_count * (sizeof(RtGlyphQuad) + sizeof(RtShapedGlyph));
}

static void forget(RtLabels *labels, RtLabel *label) {
    if (rt_map_get(&labels->cache, label->key) == label) {
        rt_map_remove(&labels->cache, label->key);
    }
    free(label);
}

static void sweep(RtLabels *labels) {
    size_t kept = 0;
    labels->bytes_kept = labels->bytes_since_sweep = 0;
    for (size_t i = 0; i < labels->all.count; i++) {
        RtLabel *label = labels->all.items[i];
        if (label->used && labels->bytes_kept < MOST_KEPT) {
            label->used = false;
            labels->bytes_kept += label_bytes(label->size, label->glyph_count);
            labels->all.items[kept++] = label;
        } else {
            forget(labels, label);
        }
    }
    labels->all.count = kept;
}

// A sweep visits every label, so the more there are, the longer it waits.
void rt_labels_end_frame(RtLabels *labels) {
    if (labels->bytes_since_sweep > SWEEP_AFTER_FRAME && labels->bytes_since_sweep > labels->bytes_kept / 8) {
        sweep(labels);
    }
}

float rt_usable_font_size(float size) {
    return (float)rt_clamp(size, 0, RT_LARGEST_FONT_SIZE);
}

static RtLabel *make_label(RtLabels *labels, const char *text, size_t size, const Look *look, RtFont *font) {
    static const float alignments[] = {[RT_ALIGN_LEFT] = 0, [RT_ALIGN_CENTER] = 0.5f, [RT_ALIGN_RIGHT] = 1};
    RtLayout *layout = &labels->layout;
    rt_layout_set(layout, text, size, &(RtTextStyle){font, look->size, look->wrap_width, alignments[look->alignment]});

    size_t count = layout->glyphs.count;
    size_t bytes = label_bytes(size, count);
    RtLabel *label = rt_realloc(NULL, 1, bytes);
    *label =
        (RtLabel){*look, layout->width, layout->height, (float)layout->baseline, .size = size, .glyph_count = count};
    label->text = memcpy(label + 1, text, size);
    label->quads = (RtGlyphQuad *)(label->text + text_room(size));
    label->glyphs = (RtShapedGlyph *)(label->quads + count);
    if (count > 0) {
        memcpy(label->glyphs, layout->glyphs.items, count * sizeof *label->glyphs);
    }
    labels->bytes_since_sweep += bytes;
    return label;
}

// Cheaper than hashing the look, and rt_hash scrambles its seed.
static uint64_t seed_for(const Look *look) {
    uint64_t words[sizeof *look / sizeof(uint64_t)];
    memcpy(words, look, sizeof words);
    return (words[0] * 0x9E3779B97F4A7C15U + words[1]) * 0x9E3779B97F4A7C15U + words[2];
}

RtLabel *rt_labels_get(RtLabels *labels, const char *text, size_t size, RtError *error) {
    const RtStyle *style = labels->scene->style;
    Look look = {style->font_hash, rt_usable_font_size(style->font_size), style->text_wrap_width, style->text_align,
                 (float)labels->scene->scale};
    if (size > RT_LONGEST_TEXT) {
        rt_fail(error, "the text is %zu bytes long, and the limit is %zu; draw it in pieces", size, RT_LONGEST_TEXT);
        return NULL;
    }
    uint64_t key = rt_hash(text, size, seed_for(&look));
    RtLabel *label = rt_map_get(&labels->cache, key);
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): equal bits are what is meant, for NaN too
    if (!label || label->size != size || memcmp(&label->look, &look, sizeof look) != 0 ||
        memcmp(label->text, text, size) != 0) {
        RtFont *font = rt_fonts_find(rt_gfx_fonts(rt_canvas_gfx(labels->canvas)), style->font, error);
        if (!font) {
            return NULL;
        }
        if (labels->bytes_since_sweep > SWEEP_AT_ONCE) {
            sweep(labels);
        }
        label = make_label(labels, text, size, &look, font);
        label->key = key;
        *rt_array_push(&labels->all) = label;
        rt_map_set(&labels->cache, key, label);
    }
    label->used = true;
    return label;
}

double rt_label_width(const RtLabel *label) {
    return label->width;
}

double rt_label_height(const RtLabel *label) {
    return label->height;
}

// How the glyphs of one face in one label become pixels.
typedef struct Raster {
    const RtFace *face;
    float pixels;     // the font size that they are drawn at
    float pixel_size; // the points that one of their pixels covers
    int steps;        // places within a pixel that a glyph may start at
} Raster;

static Raster choose_raster(const Look *look, const RtFace *face) {
    float wanted = look->size * look->scale;
    float pixels = fminf(fmaxf(wanted, SMALLEST_RASTER), rt_raster_largest_size(face));
    int steps = pixels <= LARGEST_FINE ? FINE_STEPS : 1;
    return (Raster){face, roundf(pixels * (float)steps) / (float)steps, look->size / pixels, steps};
}

static const RtGlyph *atlas_glyph(RtLabels *labels, const Raster *raster, uint32_t index, int step) {
    uint64_t size = (uint64_t)(raster->pixels * FINE_STEPS);
    uint64_t key = (uint64_t)raster->face->id << 40 | size << 24 | (uint64_t)step << 20 | index;
    const RtGlyph *glyph = rt_canvas_find_glyph(labels->canvas, key);
    if (glyph) {
        return glyph;
    }
    RtGlyphBitmap bitmap;
    float shift = (float)step / (float)raster->steps;
    if (!rt_raster_glyph(raster->face, index, raster->pixels, shift, &labels->room, &bitmap) ||
        rt_max(bitmap.width, bitmap.height) > RT_LARGEST_GLYPH) {
        static const uint8_t nothing = 0;
        bitmap = (RtGlyphBitmap){.width = 1, .height = 1, .top = BLANK, .pitch = 1, .rows = &nothing};
    }
    return rt_canvas_add_glyph(labels->canvas, key, &bitmap);
}

// Puts a glyph in the atlas and on whole pixels of the label. Returns false if it has no ink.
static bool place_glyph(RtLabels *labels, const RtLabel *label, const RtShapedGlyph *shaped, Raster *raster,
                        RtGlyphQuad *quad) {
    if (!shaped->face) {
        return false;
    }
    if (raster->face != shaped->face) {
        *raster = choose_raster(&label->look, shaped->face);
    }
    float unit = raster->pixel_size;
    float exact_x = shaped->x / unit + 0.5f / (float)raster->steps;
    float x = floorf(exact_x);
    float y = floorf((shaped->y - label->baseline) / unit + 0.5f);
    const RtGlyph *glyph = atlas_glyph(labels, raster, shaped->index, (int)((exact_x - x) * (float)raster->steps));
    if (glyph->top == BLANK) {
        return false;
    }
    quad->area = glyph->area;
    quad->box = (RtBox){(x + (float)glyph->left) * unit, (y + (float)(glyph->top - glyph->height)) * unit,
                        (float)glyph->width * unit, (float)glyph->height * unit};
    return true;
}

// Fails if the atlas filled up on the way, which voids the quads made before.
static bool make_quads(RtLabels *labels, RtLabel *label) {
    uint64_t generation = rt_canvas_atlas_generation(labels->canvas);
    Raster raster = {0};
    label->quad_count = 0;
    for (size_t i = 0; i < label->glyph_count; i++) {
        label->quad_count += place_glyph(labels, label, &label->glyphs[i], &raster, &label->quads[label->quad_count]);
    }
    label->generation = generation;
    return generation == rt_canvas_atlas_generation(labels->canvas);
}

static void draw_glyph_by_glyph(RtLabels *labels, const RtLabel *label, vec2s origin) {
    Raster raster = {0};
    for (size_t i = 0; i < label->glyph_count; i++) {
        RtGlyphQuad quad;
        if (place_glyph(labels, label, &label->glyphs[i], &raster, &quad)) {
            rt_canvas_draw_glyphs(labels->canvas, origin.x, origin.y, &quad, 1);
        }
    }
}

// Where the matrices only move things, shifts a point to the nearest corner of a pixel, so that glyphs stay sharp.
static vec2s snap_to_pixel(RtScene *scene, vec2s point) {
    const mat4s *to_clip = rt_scene_transform(scene);
    vec2s half = {{scene->camera.width / 2, scene->camera.height / 2}};
    float distortion = fabsf(to_clip->m00 * half.x - 1) + fabsf(to_clip->m11 * half.y - 1) +
                       fabsf(to_clip->m01 * half.y) + fabsf(to_clip->m10 * half.x) + fabsf(to_clip->m33 - 1);
    if (distortion < 1e-4f) {
        float scale = (float)scene->scale;
        vec2s offset = {{(to_clip->m30 + 1) * half.x, (to_clip->m31 + 1) * half.y}};
        // A little under a half, so that rounding errors cannot send two equal positions different ways.
        point.x = floorf((point.x + offset.x) * scale + 0.49f) / scale - offset.x;
        point.y = floorf((point.y + offset.y) * scale + 0.49f) / scale - offset.y;
    }
    return point;
}

void rt_labels_draw(RtLabels *labels, RtLabel *label, float x, float y) {
    if (label->look.size < smallest_font_size) {
        return;
    }
    vec2s origin = snap_to_pixel(labels->scene, (vec2s){{x, y + label->baseline}});
    if (label->generation == rt_canvas_atlas_generation(labels->canvas) || make_quads(labels, label)) {
        rt_canvas_draw_glyphs(labels->canvas, origin.x, origin.y, label->quads, label->quad_count);
    } else {
        draw_glyph_by_glyph(labels, label, origin);
    }
}
