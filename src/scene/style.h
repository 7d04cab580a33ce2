// Everything that pushStyle saves. The values of the enumerations are Codea's.
#pragma once
#include "scene/geometry.h"

#include <cglm/struct.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum RtShapeMode {
    RT_CORNER,
    RT_CORNERS,
    RT_CENTER,
    RT_RADIUS,
} RtShapeMode;

// The box that the four numbers of a shape stand for.
static inline RtBox rt_box_for_mode(RtShapeMode mode, float a, float b, float c, float d) {
    switch (mode) {
    case RT_CORNER:
        return (RtBox){a, b, c, d};
    case RT_CENTER:
        return (RtBox){a - c / 2, b - d / 2, c, d};
    case RT_RADIUS:
        return (RtBox){a - c, b - d, 2 * c, 2 * d};
    default:
        return (RtBox){a < c ? a : c, b < d ? b : d, fabsf(c - a), fabsf(d - b)};
    }
}

typedef enum RtTextAlign {
    RT_ALIGN_LEFT,
    RT_ALIGN_RIGHT,
    RT_ALIGN_CENTER,
} RtTextAlign;

typedef enum RtLineCap {
    RT_CAP_ROUND,
    RT_CAP_SQUARE,
    RT_CAP_PROJECT,
} RtLineCap;

typedef enum RtBlendMode {
    RT_BLEND_NORMAL,
    RT_BLEND_ADDITIVE,
    RT_BLEND_MULTIPLY,
    RT_BLEND_DISABLED,
    RT_BLEND_TWO_FACTORS,
    RT_BLEND_FOUR_FACTORS,
} RtBlendMode;

#define RT_EQUATION_ADD 32774

// Factors and equations are OpenGL's numbers. There is no padding, so two compare with memcmp.
typedef struct RtBlend {
    uint32_t mode;         // an RtBlendMode
    uint16_t factors[4];   // source, destination, and the same for alpha; zero in a named mode
    uint16_t equations[2]; // colour, alpha
} RtBlend;

typedef struct RtStyle {
    vec4s fill, stroke, tint; // 0..255, neither clamped nor premultiplied
    RtBlend blend;
    float stroke_width, point_size;
    RtShapeMode rect_mode, ellipse_mode, sprite_mode, text_mode;
    RtLineCap line_cap;
    bool smooth;
    uint8_t light; // 0 for none; else one more than the depth in the stack of styles at which it was set
    RtTextAlign text_align;
    float font_size, text_wrap_width;
    uint64_t font_hash; // of the name, for caches
    char font[96];
} RtStyle;

RtStyle rt_default_style(void);

// Sets `font` and `font_hash`. A name too long to be any font's is cut.
void rt_style_set_font(RtStyle *style, const char *name);
