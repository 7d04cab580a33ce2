#include "gfx/stand_ins/pictures.h"

#include "base/array.h"
#include "base/map.h"
#include "base/numbers.h"
#include "gfx/stand_ins/painter.h"

#include <string.h>

#define COLORS "data/stand_ins/colors.txt"
#define FRAMES "data/stand_ins/frames.txt"
#define PICTURES "data/stand_ins/pictures.txt"

static void follow(RtPainter *painter, RtRecipe recipe);

// Of middling lightness, so that white text reads on it and it shows on both black and white.
static uint32_t color_of(const char *name) {
    double hue = (double)(rt_hash(name, strlen(name), 0) % 360);
    uint32_t color = 0;
    for (int i = 0; i < 3; i++) {
        color = (color | (uint32_t)(255 * (0.52 + 0.28 * cos(rt_radians(hue - 120 * i))))) << 8;
    }
    return color | 0xFF;
}

// The first to be given holds, so the name's own comes before any recipe's.
static void set_color(RtPainter *painter, const RtStep *step) {
    painter->color = painter->color_is_set ? painter->color : step->colors[0].rgba;
    painter->color_is_set = true;
}

static void set_frame(RtPainter *painter, const RtStep *step) {
    vec2s from = rt_painter_point(painter, step->numbers), to = rt_painter_point(painter, step->numbers + 2);
    painter->frame = (RtPaintArea){from.x, from.y, to.x, to.y};
}

static void use_whole(RtPainter *painter, const RtStep *step) {
    (void)step;
    painter->frame = (RtPaintArea){0, 0, (float)painter->image->width, (float)painter->image->height};
}

static void use_square(RtPainter *painter, const RtStep *step) {
    (void)step;
    RtPaintArea frame = painter->frame;
    float ratio = fabsf((frame.right - frame.left) / (frame.top - frame.bottom));
    float x = 50 / fmaxf(ratio, 1), y = 50 * fminf(ratio, 1);
    set_frame(painter, &(RtStep){.numbers = {50 - x, 50 - y, 50 + x, 50 + y}});
}

static void use_entry(RtPainter *painter, const RtStep *step) {
    RtPaintArea frame = painter->frame;
    if (step->number_count > 0) {
        set_frame(painter, step);
    }
    follow(painter, rt_recipe_named(PICTURES, step->text));
    painter->frame = frame;
}

static void use_both_ways(RtPainter *painter, const RtStep *step) {
    for (int side = 0; side < 2; side++) {
        use_entry(painter, step);
        set_frame(painter, &(RtStep){.numbers = {100, 0, 0, 100}});
    }
}

static void follow(RtPainter *painter, RtRecipe recipe) {
    static const struct {
        const char *verb;
        void (*run)(RtPainter *, const RtStep *);
    } verbs[] = {
        {"color", set_color},      {"frame", set_frame},        {"whole", use_whole},    {"square", use_square},
        {"use", use_entry},        {"pair", use_both_ways},     {"box", rt_paint_box},   {"oval", rt_paint_oval},
        {"glow", rt_paint_glow},   {"poly", rt_paint_polygon},  {"line", rt_paint_line}, {"star", rt_paint_star},
        {"emoji", rt_paint_emoji}, {"text", rt_paint_text},     {"tile", rt_paint_tile}, {"relief", rt_paint_relief},
        {"sky", rt_paint_sky},     {"specks", rt_paint_specks},
    };
    for (RtStep step; rt_recipe_next(&recipe, &step);) {
        for (size_t i = 0; i < RT_COUNT(verbs); i++) {
            if (strcmp(verbs[i].verb, step.verb) == 0) {
                verbs[i].run(painter, &step);
            }
        }
    }
}

RtImage *rt_stand_in_create(RtFonts *fonts, RtStandInPicture wanted, RtBudget *budget, RtError *error) {
    RtImage *image = rt_image_create(wanted.width * wanted.scale, wanted.height * wanted.scale, wanted.scale,
                                     RT_IMAGE_RGBA, budget, error);
    if (!image) {
        return NULL;
    }
    RtPainter painter = {image, fonts, wanted.item, rt_words_of(wanted.pack, wanted.item), color_of(wanted.item)};
    RtRecipe recipe = rt_recipe_find(PICTURES, &painter.words);
    use_whole(&painter, NULL);
    follow(&painter, rt_recipe_find(COLORS, &painter.words));
    follow(&painter, rt_recipe_find(FRAMES, &painter.words));
    follow(&painter, recipe);
    if (!recipe || painter.failed) {
        rt_image_fill(image, rt_image_bounds(image), (RtPixel){0});
        follow(&painter, rt_recipe_named(PICTURES, "_labelled"));
    }
    image->premultiplied = true;
    return image;
}

void rt_stand_in_emoji(const char *pack, const char *item, RtBuffer *text) {
    RtWords words = rt_words_of(pack, item);
    RtRecipe recipe = rt_recipe_find(PICTURES, &words);
    for (RtStep step; rt_recipe_next(&recipe, &step);) {
        if (strcmp(step.verb, "emoji") == 0) {
            rt_buffer_printf(text, "%s" RT_AS_EMOJI, step.text);
        }
    }
}
