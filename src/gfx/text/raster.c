#include "gfx/text/raster.h"

#include "gfx/text/borrowed.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_OUTLINE_H

enum {
    SUBPIXELS = 64,      // FreeType's lengths are in 64ths of a pixel
    FIXED_ONE = 0x10000, // and its factors in 65536ths
    LARGEST_HINTED = 40,
    LARGEST_OUTLINE = 400, // an alphabet still fits in the atlas
};

static const float slant = 0.21f;

// Emoji fonts hold pictures in a few sizes instead of outlines. Returns the largest, or NULL for other fonts.
static const FT_Bitmap_Size *picture_size(FT_Face face) {
    const FT_Bitmap_Size *largest = NULL;
    for (int i = 0; FT_HAS_COLOR(face) && i < face->num_fixed_sizes; i++) {
        if (!largest || face->available_sizes[i].y_ppem > largest->y_ppem) {
            largest = &face->available_sizes[i];
        }
    }
    return largest;
}

float rt_raster_largest_size(const RtFace *face) {
    if (!face->file) {
        return RT_LARGEST_BORROWED;
    }
    const FT_Bitmap_Size *picture = picture_size(face->outlines);
    return picture ? (float)picture->y_ppem / SUBPIXELS : LARGEST_OUTLINE;
}

// Hinting is vertical only: it sharpens small text without changing its width.
static bool load_outline(const RtFace *face, uint32_t index, float pixels, float shift) {
    FT_Face outlines = face->outlines;
    FT_Int32 hinting = pixels <= LARGEST_HINTED ? FT_LOAD_TARGET_LIGHT : FT_LOAD_NO_HINTING;
    if (FT_Set_Char_Size(outlines, 0, lroundf(pixels * SUBPIXELS), 72, 72) != 0 ||
        FT_Load_Glyph(outlines, index, hinting | FT_LOAD_NO_BITMAP | FT_LOAD_COLOR) != 0) {
        return false;
    }
    FT_Outline *outline = &outlines->glyph->outline;
    FT_Matrix shape = {.xx = lroundf(face->stretch * FIXED_ONE), .yy = FIXED_ONE};
    shape.xy = face->slanted ? lroundf(slant * FIXED_ONE) : 0;
    FT_Pos thickening = lroundf(face->embolden * pixels * SUBPIXELS);
    FT_Outline_Transform(outline, &shape);
    FT_Outline_EmboldenXY(outline, thickening, thickening / 2);
    FT_Outline_Translate(outline, lroundf(shift * SUBPIXELS) - thickening / 2, 0);
    return FT_Render_Glyph(outlines->glyph, FT_RENDER_MODE_NORMAL) == 0;
}

static bool load_picture(FT_Face face, uint32_t index, const FT_Bitmap_Size *size) {
    return FT_Select_Size(face, (int)(size - face->available_sizes)) == 0 &&
           FT_Load_Glyph(face, index, FT_LOAD_COLOR) == 0 && face->glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA;
}

// Averages the part of `source` from `left`, `top` that is `side` pixels square.
static void average(const RtGlyphBitmap *source, float left, float top, float side, uint8_t *pixel) {
    float sums[4] = {0};
    for (int y = (int)top; y < source->height && (float)y < top + side; y++) {
        float height = fminf((float)y + 1, top + side) - fmaxf((float)y, top);
        for (int x = (int)left; x < source->width && (float)x < left + side; x++) {
            float area = height * (fminf((float)x + 1, left + side) - fmaxf((float)x, left));
            for (int channel = 0; channel < 4; channel++) {
                sums[channel] += area * (float)source->rows[y * source->pitch + x * 4 + channel];
            }
        }
    }
    for (int channel = 0; channel < 4; channel++) {
        pixel[channel] = (uint8_t)fminf(sums[channel] / (side * side) + 0.5f, 255);
    }
}

static void shrink(RtGlyphBitmap *bitmap, float factor, RtRasterRoom *room) {
    RtGlyphBitmap source = *bitmap;
    bitmap->width = (int)ceilf((float)source.width * factor);
    bitmap->height = (int)ceilf((float)source.height * factor);
    bitmap->left = (int)lroundf((float)source.left * factor);
    bitmap->top = (int)lroundf((float)source.top * factor);
    bitmap->pitch = bitmap->width * 4;
    rt_array_reserve(room, (size_t)bitmap->pitch * bitmap->height);
    bitmap->rows = room->items;
    for (int y = 0; y < bitmap->height; y++) {
        for (int x = 0; x < bitmap->width; x++) {
            average(&source, (float)x / factor, (float)y / factor, 1 / factor, &room->items[y * bitmap->pitch + x * 4]);
        }
    }
}

bool rt_raster_glyph(const RtFace *face, uint32_t index, float pixels, float shift, RtRasterRoom *room,
                     RtGlyphBitmap *bitmap) {
    if (!face->file) {
        return rt_raster_borrowed(index, pixels, shift, room, bitmap);
    }
    const FT_Bitmap_Size *picture = picture_size(face->outlines);
    if (picture ? !load_picture(face->outlines, index, picture)
                : !load_outline(face, index, pixels * face->size, shift)) {
        return false;
    }
    FT_GlyphSlot glyph = face->outlines->glyph;
    *bitmap = (RtGlyphBitmap){
        .width = (int)glyph->bitmap.width,
        .height = (int)glyph->bitmap.rows,
        .left = glyph->bitmap_left,
        .top = glyph->bitmap_top,
        .pitch = glyph->bitmap.pitch,
        .colored = glyph->bitmap.pixel_mode == FT_PIXEL_MODE_BGRA,
        .rows = glyph->bitmap.buffer,
    };
    if (picture) {
        shrink(bitmap, pixels / rt_raster_largest_size(face), room);
    }
    return bitmap->width > 0 && bitmap->height > 0;
}
