// Every shape, sprite and glyph is one quad, transformed on the CPU and shaded by shaders/canvas/quad.*.
#pragma once
#include <cglm/struct.h>
#include <stdint.h>

// For the few functions that every quad passes through.
#define RT_INLINE static inline __attribute__((always_inline))

// What a quad needs of its shader: one kind, and perhaps a variation. A batch needs the union of its quads' features.
enum {
    RT_QUAD_PLAIN = 1, // one colour, to a hard edge
    RT_QUAD_PICTURE = 2,
    RT_QUAD_BOX = 4,
    RT_QUAD_DISC = 8,
    RT_QUAD_KINDS = 15,
    RT_QUAD_STRAIGHT = 16,     // a picture whose colour the shader multiplies by its alpha
    RT_QUAD_OUTLINE = 32,      // a box or a disc that has one
    RT_QUAD_MULTISAMPLED = 64, // never a quad's: added for pictures on a surface that has samples
    RT_QUAD_VARIANTS = 128,
};

#define RT_SOFTNESS_STEPS 16384 // to a local unit

typedef uint32_t RtPackedColor; // the bytes of an RtPixel

typedef struct RtPaint {
    RtPackedColor color, outline_color; // premultiplied
    float outline_width;                // local units
    uint16_t softness;                  // the width of the edge's fade
    uint16_t features;
} RtPaint;

typedef struct RtVertex {
    vec4s position;    // clip space
    vec2s coordinates; // in the texture, or in local units from a shape's centre
    RtPaint paint;
} RtVertex;

// Corners in the order bottom left, bottom right, top right, top left.
typedef struct RtQuad {
    RtVertex corners[4];
} RtQuad;
