// Turns one paragraph's characters into glyphs, with fallback fonts and in either direction.
#pragma once
#include "base/array.h"
#include "gfx/text/fonts.h"

typedef struct RtShapedGlyph {
    const RtFace *face;
    uint32_t index;     // in the face
    uint32_t character; // the place in the paragraph of the first character that it draws
    float x, y;         // its origin, in points
    float advance;
} RtShapedGlyph;

typedef RT_ARRAY(RtShapedGlyph) RtShapedGlyphs;

typedef struct RtCharacterClass {
    const RtFace *face; // NULL for a control character
    uint32_t script;
    int8_t level; // of nested directions: odd runs from right to left
    bool starts_cluster;
} RtCharacterClass;

// A zeroed shaper is ready. It keeps its memory from one paragraph to the next.
typedef struct RtShaper {
    RT_ARRAY(uint32_t) characters; // the caller fills these, and then calls rt_shaper_classify
    RT_ARRAY(RtCharacterClass) classes;
    RT_ARRAY(struct RtGlyphRun) runs;
    struct hb_buffer_t *buffer;
} RtShaper;

void rt_shaper_free(RtShaper *shaper);

// Chooses each character's face, script and direction.
void rt_shaper_classify(RtShaper *shaper, RtFont *font);

// Appends the glyphs of the characters from `start` up to `end` as one line that begins at 0, 0. Returns its width.
double rt_shaper_shape(RtShaper *shaper, size_t start, size_t end, double font_size, RtShapedGlyphs *glyphs);
