// The steps that cover an area with a material or a sky.
#include "base/map.h"
#include "base/numbers.h"
#include "gfx/stand_ins/painter.h"
#include "gfx/stand_ins/tiles.h"

#include <string.h>

#define RELIEFS "data/stand_ins/reliefs.txt"

void rt_paint_tile(RtPainter *painter, const RtStep *step) {
    RtPixel texels[RT_TILE_SIDE][RT_TILE_SIDE];
    rt_tile_texels(*step->text ? step->text : painter->item, texels);
    RtPixelRect pixels = rt_painter_pixels(painter, rt_painter_area(painter, step->numbers));
    for (int y = 0; y < pixels.height; y++) {
        for (int x = 0; x < pixels.width; x++) {
            RtPixel texel = texels[y * RT_TILE_SIDE / pixels.height][x * RT_TILE_SIDE / pixels.width];
            vec4s opaque = glms_vec4_divs((vec4s){{texel.r, texel.g, texel.b, 255}}, 255);
            rt_painter_blend(painter, pixels.x + x, pixels.y + y, glms_vec4_scale(opaque, (float)texel.a / 255));
        }
    }
}

// From 0 to 1.
static float random_at(int x, int y, int layer) {
    uint32_t mixed = (uint32_t)(x + y * 1021 + layer * 1048573) * 0x9E3779B1U;
    mixed = (mixed ^ mixed >> 15) * 0x85EBCA6BU;
    return (float)((mixed ^ mixed >> 13) >> 8) / (1 << 24);
}

// Smooth, from 0 to 1, and the same a whole picture away.
static float noise(float u, float v, int columns, int rows) {
    int x = (int)(u * (float)columns), y = (int)(v * (float)rows);
    int right = (x + 1) % columns, above = (y + 1) % rows;
    float across = glm_smooth(u * (float)columns - (float)x), up = glm_smooth(v * (float)rows - (float)y);
    return glm_lerp(glm_lerp(random_at(x, y, rows), random_at(right, y, rows), across),
                    glm_lerp(random_at(x, above, rows), random_at(right, above, rows), across), up);
}

// From 0 to 1. A relief's numbers are the columns and rows of its largest bumps, and then of its bricks, if any.
static float height_at(const RtStep *relief, float u, float v) {
    int columns = (int)relief->numbers[0], rows = (int)relief->numbers[1];
    float height = 0.55f * noise(u, v, columns, rows) + 0.3f * noise(u, v, 3 * columns, 3 * rows) +
                   0.15f * noise(u, v, 9 * columns, 9 * rows);
    if (relief->number_count < 4) {
        return height;
    }
    float y = v * relief->numbers[3], x = fmodf(u * relief->numbers[2] + floorf(y) / 2, relief->numbers[2]);
    float to_joint = glm_min((0.5f - fabsf(x - floorf(x) - 0.5f)) / relief->numbers[2],
                             (0.5f - fabsf(y - floorf(y) - 0.5f)) / relief->numbers[3]);
    return glm_smoothstep(0.003f, 0.009f, to_joint) * (0.55f + 0.25f * height + 0.2f * random_at((int)x, (int)y, 0));
}

void rt_paint_relief(RtPainter *painter, const RtStep *step) {
    RtRecipe recipe = rt_recipe_find(RELIEFS, &painter->words);
    recipe = recipe ? recipe : rt_recipe_named(RELIEFS, "_plain");
    RtStep relief;
    rt_recipe_next(&recipe, &relief);
    const RtStep *colors = step->color_count ? step : &relief;
    vec4s low = rt_painter_color(painter, colors, 0), high = rt_painter_color(painter, colors, 1);
    int width = painter->image->width, height = painter->image->height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float share = height_at(&relief, (float)x / (float)width, (float)y / (float)height);
            rt_painter_blend(painter, x, y, glms_vec4_lerp(low, high, share));
        }
    }
}

// The colour depends only on how high one looks, so the six faces of a cube meet without a seam.
void rt_paint_sky(RtPainter *painter, const RtStep *step) {
    float pole = (float)((rt_words_match(&painter->words, "up") || rt_words_match(&painter->words, "top")) -
                         (rt_words_match(&painter->words, "down") || rt_words_match(&painter->words, "bottom")));
    vec4s overhead = rt_painter_color(painter, step, 0), horizon = rt_painter_color(painter, step, 1);
    vec4s below = rt_painter_color(painter, step, 2);
    int width = painter->image->width, height = painter->image->height;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            float u = (float)(2 * x + 1) / (float)width - 1, v = (float)(2 * y + 1) / (float)height - 1;
            float rise = (pole != 0 ? pole : v) / sqrtf(1 + u * u + v * v), near_horizon = 1 - fabsf(rise);
            rt_painter_blend(painter, x, y,
                             glms_vec4_lerp(rise > 0 ? overhead : below, horizon, near_horizon * near_horizon));
        }
    }
}

void rt_paint_specks(RtPainter *painter, const RtStep *step) {
    int layer = (int)(rt_hash(painter->item, strlen(painter->item), 0) % 1000);
    RtPaintArea frame = painter->frame, area = rt_painter_area(painter, step->numbers);
    RtStep speck = {.numbers = {0, 0, 100, 100}, .colors = {step->colors[0]}, .color_count = 1};
    for (int i = 0; i < (int)step->numbers[4]; i++) {
        float size = (float)painter->image->scale * (1 + 1.5f * random_at(i, 0, layer));
        float x = glm_lerp(area.left, area.right - size, random_at(i, 1, layer));
        float y = glm_lerp(area.bottom, area.top - size, random_at(i, 2, layer));
        painter->frame = (RtPaintArea){x, y, x + size, y + size};
        rt_paint_oval(painter, &speck);
    }
    painter->frame = frame;
}
