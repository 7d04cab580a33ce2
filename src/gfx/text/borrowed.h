// Glyphs borrowed from a browser's own fonts, for characters that a page's fonts lack. A desktop has none to borrow, as
// its catalog holds all that there is.
#pragma once
#include "gfx/text/names.h"
#include "gfx/text/raster.h"

// A borrowed glyph may be a whole word. One of this many ems still fits the atlas at the largest size.
#define RT_WIDEST_BORROWED 7
#define RT_LARGEST_BORROWED 128 // pixels

bool rt_can_borrow_glyphs(void);

// The index of one glyph that draws all of `characters`. Its `advance` is in ems.
uint32_t rt_borrow_glyph(RtFontStyle style, const uint32_t *characters, size_t count, float *advance);

// As rt_raster_glyph.
bool rt_raster_borrowed(uint32_t index, float pixels, float shift, RtRasterRoom *room, RtGlyphBitmap *bitmap);
