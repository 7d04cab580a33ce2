// What the steps of data/stand_ins/pictures.txt paint with.
#pragma once
#include "base/recipes.h"
#include "gfx/text/fonts.h"
#include "scene/image.h"

#include <cglm/struct.h>

#define RT_AS_EMOJI "\xEF\xB8\x8F" // U+FE0F, which asks for the coloured form of the character before it

// In pixels. A frame whose left is beyond its right shows a mirror image.
typedef struct RtPaintArea {
    float left, bottom, right, top;
} RtPaintArea;

typedef struct RtPainter {
    RtImage *image; // premultiplied
    RtFonts *fonts;
    const char *item;
    RtWords words;
    uint32_t color;    // the main one, as 0xRRGGBBAA
    bool color_is_set; // by a word of the name or by a step, and not by chance
    RtPaintArea frame; // steps give places in hundredths of it
    bool failed;       // the machine lacks an emoji
} RtPainter;

static inline vec2s rt_painter_point(const RtPainter *painter, const float *place) {
    RtPaintArea frame = painter->frame;
    return (vec2s){
        {glm_lerp(frame.left, frame.right, place[0] / 100), glm_lerp(frame.bottom, frame.top, place[1] / 100)}};
}

// Between two places, and never mirrored.
RtPaintArea rt_painter_area(const RtPainter *painter, const float corners[4]);
// The pixels of the image that an area touches.
RtPixelRect rt_painter_pixels(const RtPainter *painter, RtPaintArea area);
// A step's colour, premultiplied. One that it lacks is its last, or the main colour.
vec4s rt_painter_color(const RtPainter *painter, const RtStep *step, int index);
// Lays a premultiplied colour over a pixel.
void rt_painter_blend(RtPainter *painter, int x, int y, vec4s color);

// shapes.c
void rt_paint_box(RtPainter *painter, const RtStep *step);
void rt_paint_oval(RtPainter *painter, const RtStep *step);
void rt_paint_glow(RtPainter *painter, const RtStep *step);
void rt_paint_polygon(RtPainter *painter, const RtStep *step);
void rt_paint_line(RtPainter *painter, const RtStep *step);
void rt_paint_star(RtPainter *painter, const RtStep *step);

// glyphs.c
void rt_paint_emoji(RtPainter *painter, const RtStep *step);
void rt_paint_text(RtPainter *painter, const RtStep *step);

// surfaces.c
void rt_paint_tile(RtPainter *painter, const RtStep *step);
void rt_paint_relief(RtPainter *painter, const RtStep *step);
void rt_paint_sky(RtPainter *painter, const RtStep *step);
void rt_paint_specks(RtPainter *painter, const RtStep *step);
