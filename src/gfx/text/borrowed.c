#include "gfx/text/borrowed.h"

bool rt_can_borrow_glyphs(void) {
    return false;
}

uint32_t rt_borrow_glyph(RtFontStyle style, const uint32_t *characters, size_t count, float *advance) {
    (void)style, (void)characters, (void)count;
    *advance = 0;
    return 0;
}

bool rt_raster_borrowed(uint32_t index, float pixels, float shift, RtRasterRoom *room, RtGlyphBitmap *bitmap) {
    (void)index, (void)pixels, (void)shift, (void)room, (void)bitmap;
    return false;
}
