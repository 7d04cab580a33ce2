// Has the browser measure and draw text on a canvas that nobody sees.
#include "gfx/text/borrowed.h"

#include "base/numbers.h"

#include <emscripten.h>

enum {
    MOST_CHARACTERS = 64,  // in one glyph; only a heap of accents has more
    MOST_GLYPHS = 1 << 20, // that the atlas can tell apart
};

// clang-format off
EM_JS(uint32_t, page_add_glyph, (int weight, bool italic, const uint32_t *characters, size_t count, int most), {
    const store = Module.borrowed = Module.borrowed || {
        context: (self.OffscreenCanvas ? new OffscreenCanvas(1, 1) : document.createElement("canvas"))
            .getContext("2d", {willReadFrequently: true}),
        indices: new Map(),
        glyphs: [],
    };
    const text = String.fromCodePoint.apply(null, HEAPU32.subarray(characters >> 2, (characters >> 2) + count));
    const style = (italic ? "italic " : "") + weight + " ";
    if (!store.indices.has(style + text) && store.glyphs.length < most) {
        store.context.font = style + "100px sans-serif";
        store.indices.set(style + text, store.glyphs.length);
        store.glyphs.push({text: text, style: style, advance: store.context.measureText(text).width / 100});
    }
    return store.indices.get(style + text) || 0;
})

EM_JS(float, page_glyph_advance, (uint32_t index), {
    return Module.borrowed.glyphs[index].advance;
})

// Fills `box` with the left, top, width and height of the glyph's ink.
EM_JS(void, page_measure_glyph, (uint32_t index, float pixels, int *box), {
    const context = Module.borrowed.context;
    const glyph = Module.borrowed.glyphs[index];
    context.font = glyph.style + pixels + "px sans-serif";
    const ink = context.measureText(glyph.text);
    const left = Math.floor(-ink.actualBoundingBoxLeft) - 1;
    const top = Math.ceil(ink.actualBoundingBoxAscent) + 1;
    HEAP32.set([left, top, Math.ceil(ink.actualBoundingBoxRight) + 2 - left,
                Math.ceil(ink.actualBoundingBoxDescent) + 1 + top], box >> 2);
})

// In white, unless the glyph has colours of its own, as straight RGBA.
EM_JS(void, page_draw_glyph, (uint32_t index, float pixels, float x, float y, int width, int height, uint8_t *rows), {
    const context = Module.borrowed.context;
    const glyph = Module.borrowed.glyphs[index];
    context.canvas.width = width;
    context.canvas.height = height;
    context.font = glyph.style + pixels + "px sans-serif";
    context.fillStyle = "#fff";
    context.fillText(glyph.text, x, y);
    HEAPU8.set(context.getImageData(0, 0, width, height).data, rows);
})
// clang-format on

bool rt_can_borrow_glyphs(void) {
    return true;
}

uint32_t rt_borrow_glyph(RtFontStyle style, const uint32_t *characters, size_t count, float *advance) {
    uint32_t index = page_add_glyph(style.weight, style.italic, characters,
                                    count < MOST_CHARACTERS ? count : MOST_CHARACTERS, MOST_GLYPHS);
    *advance = page_glyph_advance(index);
    return index;
}

static void to_premultiplied_bgra(uint8_t *pixel) {
    int red = pixel[0], alpha = pixel[3];
    pixel[0] = (uint8_t)((pixel[2] * alpha + 127) / 255);
    pixel[1] = (uint8_t)((pixel[1] * alpha + 127) / 255);
    pixel[2] = (uint8_t)((red * alpha + 127) / 255);
}

bool rt_raster_borrowed(uint32_t index, float pixels, float shift, RtRasterRoom *room, RtGlyphBitmap *bitmap) {
    int box[4];
    page_measure_glyph(index, pixels, box);
    int width = rt_min(box[2], RT_LARGEST_GLYPH), height = rt_min(box[3], RT_LARGEST_GLYPH);
    if (width <= 0 || height <= 0) {
        return false;
    }
    size_t size = (size_t)width * height * 4;
    rt_array_reserve(room, size);
    page_draw_glyph(index, pixels, shift - (float)box[0], (float)box[1], width, height, room->items);
    for (size_t i = 0; i < size; i += 4) {
        to_premultiplied_bgra(room->items + i);
    }
    *bitmap = (RtGlyphBitmap){width, height, box[0], box[1], .pitch = width * 4, .colored = true, .rows = room->items};
    return true;
}
