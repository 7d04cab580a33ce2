// Sets a text in lines: breaks, wraps and aligns it.
#pragma once
#include "gfx/text/shaper.h"

// Bytes. A text this long already fills a hundred screens. Labels refuse a longer one, and a layout stops here.
#define RT_LONGEST_TEXT ((size_t)1 << 19)
#define RT_LARGEST_FONT_SIZE 1e6

typedef struct RtTextStyle {
    RtFont *font;
    float size;       // points, from 0 to RT_LARGEST_FONT_SIZE
    float wrap_width; // points; lines wrap only if it is positive
    float alignment;  // the share of a line's spare room that goes to its left: 0, 0.5 or 1
} RtTextStyle;

typedef struct RtTextLine {
    size_t first_glyph;
    double width;
} RtTextLine;

// A zeroed layout is ready, and may be set again and again.
typedef struct RtLayout {
    double width, height;  // points: the widest line, and all the lines
    double baseline;       // of the last line
    RtShapedGlyphs glyphs; // from the lower left corner of that box
    RT_ARRAY(RtTextLine) lines;

    RtShaper shaper;
    RT_ARRAY(float) advances; // of the paragraph being wrapped, by character
} RtLayout;

// Lays out `size` bytes of UTF-8, valid or not.
void rt_layout_set(RtLayout *layout, const char *text, size_t size, const RtTextStyle *style);
void rt_layout_free(RtLayout *layout);
