// The steps that draw from fonts.
#include "base/numbers.h"
#include "gfx/stand_ins/painter.h"
#include "gfx/text/caption.h"
#include "gfx/text/layout.h"
#include "gfx/text/raster.h"

#include <stdio.h>

#define MOST_STRETCH 1.35f // by which an emoji may lose its shape to fill a frame
#define LABEL_SIZE 12      // points

// Premultiplied, with y up, and clear outside.
static vec4s texel(const RtGlyphBitmap *glyph, int x, int y) {
    if (x < 0 || y < 0 || x >= glyph->width || y >= glyph->height) {
        return glms_vec4_zero();
    }
    const uint8_t *bgra = glyph->rows + (ptrdiff_t)(glyph->height - 1 - y) * glyph->pitch + (ptrdiff_t)x * 4;
    return glms_vec4_divs((vec4s){{bgra[2], bgra[1], bgra[0], bgra[3]}}, 255);
}

static vec4s sample(const RtGlyphBitmap *glyph, vec2s point) {
    int x = (int)floorf(point.x - 0.5f), y = (int)floorf(point.y - 0.5f);
    float across = point.x - 0.5f - (float)x, up = point.y - 0.5f - (float)y;
    return glms_vec4_lerp(glms_vec4_lerp(texel(glyph, x, y), texel(glyph, x + 1, y), across),
                          glms_vec4_lerp(texel(glyph, x, y + 1), texel(glyph, x + 1, y + 1), across), up);
}

// `turn` is the cosine and sine of an angle.
static vec2s turned(vec2s v, vec2s turn) {
    return (vec2s){{v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x}};
}

// Around what is not clear, once the glyph is turned. Its left is beyond its right if there is nothing.
static RtPaintArea ink_of(const RtGlyphBitmap *glyph, vec2s turn) {
    RtPaintArea ink = {INFINITY, INFINITY, -INFINITY, -INFINITY};
    for (int y = 0; y < glyph->height; y++) {
        for (int x = 0; x < glyph->width; x++) {
            if (texel(glyph, x, y).a > 0.1f) {
                vec2s point = turned((vec2s){{(float)x + 0.5f, (float)y + 0.5f}}, turn);
                ink = (RtPaintArea){glm_min(ink.left, point.x - 1), glm_min(ink.bottom, point.y - 1),
                                    glm_max(ink.right, point.x + 1), glm_max(ink.top, point.y + 1)};
            }
        }
    }
    return ink;
}

// The main colour, as light or dark as `color`.
static vec4s tinted(const RtPainter *painter, vec4s color) {
    float lightness = (0.3f * color.r + 0.5f * color.g + 0.2f * color.b) / glm_max(color.a, 0.001f);
    vec4s tint;
    rt_step_color((RtStepColor){0xFF, true, glm_min(0.15f + 1.5f * lightness, 2)}, painter->color, tint.raw);
    return glms_vec4_scale(tint, color.a);
}

static void stamp(RtPainter *painter, const RtGlyphBitmap *glyph, RtPaintArea ink, vec2s turn, bool tints) {
    RtPaintArea frame = painter->frame;
    vec2s zoom = {{(frame.right - frame.left) / (ink.right - ink.left), //
                   (frame.top - frame.bottom) / (ink.top - ink.bottom)}};
    float most = MOST_STRETCH * fminf(fabsf(zoom.x), fabsf(zoom.y));
    zoom = glms_vec2_clamp(zoom, -most, most);
    vec2s middle = rt_painter_point(painter, (float[]){50, 50});
    vec2s ink_middle = {{(ink.left + ink.right) / 2, (ink.bottom + ink.top) / 2}};
    vec2s turn_back = {{turn.x, -turn.y}};
    RtPixelRect pixels = rt_painter_pixels(painter, rt_painter_area(painter, (float[]){0, 0, 100, 100}));
    for (int y = pixels.y; y < pixels.y + pixels.height; y++) {
        for (int x = pixels.x; x < pixels.x + pixels.width; x++) {
            vec2s offset = glms_vec2_div(glms_vec2_sub((vec2s){{(float)x + 0.5f, (float)y + 0.5f}}, middle), zoom);
            vec4s color = sample(glyph, turned(glms_vec2_add(ink_middle, offset), turn_back));
            rt_painter_blend(painter, x, y, tints ? tinted(painter, color) : color);
        }
    }
}

static bool rasterize(RtPainter *painter, const char *emoji, RtRasterRoom *room, RtGlyphBitmap *bitmap) {
    RtTextStyle style = {rt_fonts_find(painter->fonts, "Helvetica", NULL), LABEL_SIZE};
    if (!style.font) {
        return false;
    }
    char text[64];
    RtLayout layout = {0};
    rt_layout_set(&layout, text, (size_t)snprintf(text, sizeof text, "%s" RT_AS_EMOJI, emoji), &style);
    const RtFace *face = layout.glyphs.count > 0 ? layout.glyphs.items[0].face : NULL;
    float side = fmaxf(fabsf(painter->frame.right - painter->frame.left), //
                       fabsf(painter->frame.top - painter->frame.bottom));
    bool found = face && rt_raster_glyph(face, layout.glyphs.items[0].index,
                                         fminf(1.2f * side, rt_raster_largest_size(face)), 0, room, bitmap);
    rt_layout_free(&layout);
    return found && bitmap->colored;
}

void rt_paint_emoji(RtPainter *painter, const RtStep *step) {
    RtRasterRoom room = {0};
    RtGlyphBitmap glyph = {0};
    bool found = rasterize(painter, step->text, &room, &glyph);
    vec2s turn = {{cosf(glm_rad(step->numbers[0])), sinf(glm_rad(step->numbers[0]))}};
    RtPaintArea ink = found ? ink_of(&glyph, turn) : (RtPaintArea){0};
    if (ink.left < ink.right) {
        stamp(painter, &glyph, ink, turn, painter->color_is_set);
    } else {
        painter->failed = true;
    }
    rt_array_free(&room);
}

// Without a text of its own, it writes the item's name, less the word Button.
void rt_paint_text(RtPainter *painter, const RtStep *step) {
    RtPixelRect pixels = rt_painter_pixels(painter, rt_painter_area(painter, (float[]){0, 0, 100, 100}));
    if (pixels.width <= 0 || pixels.height <= 0) {
        return;
    }
    const char *text = *step->text ? step->text : painter->item, *button = strstr(text, " Button");
    char *words = rt_copy(text, button ? (size_t)(button - text) : strlen(text));
    float size = step->number_count ? step->numbers[0] * (float)pixels.height / 100
                                    : (float)(LABEL_SIZE * painter->image->scale);
    uint8_t *coverage = rt_alloc((size_t)pixels.width, (size_t)pixels.height);
    rt_write_caption(painter->fonts, words, size, coverage, pixels.width, pixels.height);
    vec4s color = rt_painter_color(painter, step, 0);
    for (int i = 0; i < pixels.width * pixels.height; i++) {
        rt_painter_blend(painter, pixels.x + i % pixels.width, pixels.y + i / pixels.width,
                         glms_vec4_scale(color, (float)coverage[i] / 255));
    }
    free(coverage);
    free(words);
}
