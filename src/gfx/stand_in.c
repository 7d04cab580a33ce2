#include "gfx/stand_in.h"

#include "base/map.h"
#include "gfx/text/caption.h"
#include "gfx/text/labels.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Points.
#define CAPTION_SIZE 12
#define RIM_WIDTH 2
#define LARGEST_MARGIN 3
#define LARGEST_CORNER 16

#define CAPTION_OPACITY 0.6f // faint enough that a program's own text reads on top of it

// Of middling lightness, so that white text reads on it and it shows on both black and white.
static vec3s color_of(const char *name) {
    double hue = (double)(rt_hash(name, strlen(name), 0) % 360);
    vec3s color;
    for (int i = 0; i < 3; i++) {
        color.raw[i] = (float)(0.48 + 0.26 * cos(rt_radians(hue - 120 * i)));
    }
    return color;
}

// How far a point lies inside a rounded box around the origin; negative outside.
static float depth_in_tile(vec2s point, vec2s half_size, float corner) {
    float x = fabsf(point.x) - half_size.x + corner;
    float y = fabsf(point.y) - half_size.y + corner;
    return corner - (x > 0 && y > 0 ? hypotf(x, y) : (x > y ? x : y));
}

static uint8_t to_byte(float share) {
    return (uint8_t)(share * 255 + 0.5f);
}

static void paint_tile(RtImage *image, vec3s color, const uint8_t *caption) {
    float scale = (float)image->scale;
    float short_side = (float)rt_min(image->width, image->height);
    float margin = fminf(floorf(short_side / 16), LARGEST_MARGIN * scale);
    float corner = fminf(short_side / 4, LARGEST_CORNER * scale);
    vec2s center = {{(float)image->width / 2, (float)image->height / 2}};
    vec2s half_size = glms_vec2_subs(center, margin);
    for (int y = 0; y < image->height; y++) {
        vec3s body = glms_vec3_scale(color, 0.85f + 0.3f * (float)y / (float)image->height);
        for (int x = 0; x < image->width; x++) {
            vec2s point = glms_vec2_sub((vec2s){{(float)x + 0.5f, (float)y + 0.5f}}, center);
            float depth = depth_in_tile(point, half_size, corner) + 0.5f;
            float rim = 0.45f * glm_clamp_zo(RIM_WIDTH * scale + 1 - depth);
            float white =
                glm_max(rim, CAPTION_OPACITY * (float)caption[(size_t)y * (size_t)image->width + (size_t)x] / 255);
            float alpha = glm_clamp_zo(depth);
            vec3s shade = glms_vec3_scale(glms_vec3_lerp(body, glms_vec3_one(), white), alpha);
            *rt_image_at(image, x, y) = (RtPixel){to_byte(shade.r), to_byte(shade.g), to_byte(shade.b), to_byte(alpha)};
        }
    }
}

// A picture that programs draw over others, and so must not hide them.
typedef struct Overlay {
    const char *words; // any of which its name holds, each between spaces
    float lightness;
    float middle_opacity, edge_opacity;
} Overlay;

static const Overlay overlays[] = {
    {" fade faded vignette overlay tint ", 0, 0, 0.5f},
    {" shadow shade ", 0, 0.4f, 0},
    {" glow glowing flare halo aura shine glare gleam highlight ", 1, 0.6f, 0},
    {" smoke fog mist haze steam dust cloud cloudy nebula puff ", 0.8f, 0.6f, 0},
};

// In "Smoke Particle", "smoke_2" and "blackSmoke" alike. A plural counts too.
static const Overlay *overlay_of(const char *name) {
    while (*name) {
        char word[16] = " ";
        size_t length = 1;
        for (bool more = true; more && isalpha((unsigned char)*name); name++) {
            word[length] = (char)tolower((unsigned char)*name);
            length += length < sizeof word - 2;
            more = !(islower((unsigned char)name[0]) && isupper((unsigned char)name[1]));
        }
        name += length == 1;
        length -= word[length - 1] == 's';
        memcpy(word + length, " ", 2);
        for (size_t i = 0; i < RT_COUNT(overlays); i++) {
            if (strstr(overlays[i].words, word)) {
                return &overlays[i];
            }
        }
    }
    return NULL;
}

static void paint_overlay(RtImage *image, const Overlay *overlay) {
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            float radius =
                hypotf((float)(2 * x + 1) / (float)image->width - 1, (float)(2 * y + 1) / (float)image->height - 1);
            float alpha = glm_lerp(overlay->middle_opacity, overlay->edge_opacity, glm_smoothstep(0.2f, 1, radius));
            uint8_t grey = to_byte(overlay->lightness * alpha);
            *rt_image_at(image, x, y) = (RtPixel){grey, grey, grey, to_byte(alpha)};
        }
    }
}

RtImage *rt_stand_in_create(RtGfx *gfx, const char *name, int width, int height, int scale, RtBudget *budget,
                            RtError *error) {
    RtImage *image = rt_image_create(width * scale, height * scale, scale, RT_IMAGE_RGBA, budget, error);
    if (!image) {
        return NULL;
    }
    const Overlay *overlay = overlay_of(name);
    if (overlay) {
        paint_overlay(image, overlay);
    } else {
        uint8_t *caption = rt_alloc((size_t)image->width, (size_t)image->height);
        rt_write_caption(rt_gfx_fonts(gfx), name, (float)(CAPTION_SIZE * scale), caption, image->width, image->height);
        paint_tile(image, color_of(name), caption);
        free(caption);
    }
    image->premultiplied = true;
    return image;
}
