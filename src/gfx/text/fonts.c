#include "gfx/text/fonts.h"

#include "base/map.h"
#include "base/str.h"
#include "gfx/text/borrowed.h"
#include "gfx/text/pairs.h"
#include "gfx/text/unicode.h"

#include <ft2build.h>
#include <hb-ot.h>
#include FT_FREETYPE_H

enum {
    MOST_NAMES = 1024
};

// Most stand-ins take Helvetica's line, which iOS fonts are close to, so a layout does not depend on what is installed.
static const double stand_in_ascent = 0.92;
static const double stand_in_descent = 0.23;

static const float condensed_stretch = 0.82f;
static const float small_capital_size = 0.8f;

struct RtFont {
    RtFonts *fonts;
    RtFontStyle style;
    const char *wanted_family;
    RtFontFiles candidates; // every installed font, nearest first
    const RtFontFile *file; // that of `face`
    const RtFace *face;
    const RtFace *small_capitals; // usually NULL
    RtFontMetrics metrics;
};

struct RtFonts {
    RtFontCatalog *catalog;
    FT_Library library;
    RtMap by_name;    // RtFont; only a shortcut, so it may be emptied
    RtMap by_request; // RtFont, owned
    RtMap faces;      // RtFace, owned
};

static void destroy_face(void *value) {
    RtFace *face = value;
    hb_font_destroy(face->shaper);
    FT_Done_Face(face->outlines);
    free(face->pairs);
    free(face);
}

static void destroy_font(void *value) {
    RtFont *font = value;
    rt_array_free(&font->candidates);
    free(font);
}

// The upper half of `index` numbers a variable font's named styles from 1.
static hb_font_t *open_shaper(const char *path, unsigned index) {
    hb_blob_t *file = hb_blob_create_from_file(path);
    hb_face_t *tables = hb_face_create(file, index & 0xFFFF);
    hb_font_t *shaper = hb_font_create(tables);
    if (index >> 16) {
        hb_font_set_var_named_instance(shaper, (index >> 16) - 1);
    }
    hb_face_destroy(tables);
    hb_blob_destroy(file);
    return shaper;
}

// The face of an installed font, made to look like `style` where it does not. NULL if its file cannot be read.
static const RtFace *open_face(RtFonts *fonts, const RtFontFile *file, RtFontStyle style, float size, float stretch) {
    int missing_weight = style.weight - file->style.weight;
    bool squeezed = style.condensed && !file->style.condensed;
    RtFace face = {
        .id = (uint32_t)fonts->faces.count + 1,
        .file = file,
        .style = style,
        .size = size,
        .stretch = squeezed ? stretch * condensed_stretch : stretch,
        .embolden = missing_weight >= 200 ? (float)missing_weight / 10000 : 0,
        .slanted = style.italic && !file->style.italic,
    };
    float looks[] = {face.size, face.stretch, face.embolden, face.slanted};
    uint64_t key = rt_hash(looks, sizeof looks, rt_hash(file->path, strlen(file->path), file->index));
    RtFace *known = rt_map_get(&fonts->faces, key);
    if (known || FT_New_Face(fonts->library, file->path, file->index, &face.outlines) != 0) {
        return known;
    }
    face.shaper = open_shaper(file->path, file->index);
    face.pairs = rt_new(RtPairs);
    face.units_per_em = (float)hb_face_get_upem(hb_font_get_face(face.shaper));
    known = rt_copy(&face, sizeof face);
    rt_map_set(&fonts->faces, key, known);
    return known;
}

static double metric_of(const RtFace *face, hb_ot_metrics_tag_t tag) {
    hb_position_t value = 0;
    hb_ot_metrics_get_position_with_fallback(face->shaper, tag, &value);
    return (double)value / face->units_per_em;
}

static RtFontMetrics measure(const RtFace *face, bool italic) {
    float slant = hb_style_get_value(face->shaper, HB_STYLE_TAG_SLANT_ANGLE);
    return (RtFontMetrics){
        .ascent = metric_of(face, HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER),
        .descent = -metric_of(face, HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER),
        .leading = metric_of(face, HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP),
        .x_height = metric_of(face, HB_OT_METRICS_TAG_X_HEIGHT),
        .cap_height = metric_of(face, HB_OT_METRICS_TAG_CAP_HEIGHT),
        .underline_position = metric_of(face, HB_OT_METRICS_TAG_UNDERLINE_OFFSET),
        .underline_thickness = metric_of(face, HB_OT_METRICS_TAG_UNDERLINE_SIZE),
        .slant_degrees = italic && slant == 0 ? -12 : slant,
    };
}

static RtFont *open_font(RtFonts *fonts, const RtStandIn *wanted, RtFontStyle style) {
    RtFont font = {fonts, style, wanted->family};
    rt_font_catalog_sort(fonts->catalog, wanted, style, &font.candidates);
    rt_array_each (file, &font.candidates) {
        font.file = file;
        font.face = open_face(fonts, file, style, 1, wanted->stretch);
        if (font.face) {
            if (wanted->small_caps) {
                font.small_capitals = open_face(fonts, file, style, small_capital_size, wanted->stretch);
            }
            font.metrics = measure(font.face, style.italic);
            return rt_copy(&font, sizeof font);
        }
    }
    rt_array_free(&font.candidates);
    return NULL;
}

static RtFont *resolve(RtFonts *fonts, const char *name) {
    RtFontStyle style = {.weight = 400};
    RtStandIn installed = {rt_font_catalog_family(fonts->catalog, name, &style), "sans-serif", .stretch = 1};
    const RtStandIn *wanted = installed.family ? &installed : rt_font_stand_in(name, &style);

    float looks[] = {(float)style.weight, style.italic,       style.condensed,
                     wanted->stretch,     wanted->small_caps, wanted->keeps_line};
    uint64_t key = rt_hash(looks, sizeof looks, rt_hash(wanted->family, strlen(wanted->family), !installed.family));
    RtFont *font = rt_map_get(&fonts->by_request, key);
    if (font) {
        return font;
    }
    font = open_font(fonts, wanted, style);
    if (!font) {
        return NULL;
    }
    if (!installed.family) {
        font->metrics.ascent = wanted->keeps_line ? font->metrics.ascent : stand_in_ascent;
        font->metrics.descent = wanted->keeps_line ? font->metrics.descent : stand_in_descent;
        font->metrics.leading = 0;
    }
    rt_map_set(&fonts->by_request, key, font);
    return font;
}

static bool start(RtFonts *fonts) {
    if (!fonts->catalog) {
        fonts->catalog = rt_font_catalog_open();
    }
    return fonts->catalog && (fonts->library || FT_Init_FreeType(&fonts->library) == 0);
}

RtFonts *rt_fonts_create(void) {
    return rt_new(RtFonts);
}

void rt_fonts_destroy(RtFonts *fonts) {
    rt_map_free(&fonts->by_name, NULL);
    rt_map_free(&fonts->by_request, destroy_font);
    rt_map_free(&fonts->faces, destroy_face);
    FT_Done_FreeType(fonts->library);
    if (fonts->catalog) {
        rt_font_catalog_close(fonts->catalog);
    }
    free(fonts);
}

RtFont *rt_fonts_find(RtFonts *fonts, const char *name, RtError *error) {
    uint64_t key = rt_hash(name, strlen(name), 0);
    RtFont *font = rt_map_get(&fonts->by_name, key);
    if (font) {
        return font;
    }
    font = start(fonts) ? resolve(fonts, name) : NULL;
    if (!font) {
        rt_fail(error, "this machine has no TrueType or OpenType font; install fonts-liberation2");
        return NULL;
    }
    if (fonts->by_name.count == MOST_NAMES) {
        rt_map_free(&fonts->by_name, NULL);
    }
    rt_map_set(&fonts->by_name, key, font);
    return font;
}

const RtFontMetrics *rt_font_metrics(const RtFont *font) {
    return &font->metrics;
}

const char *rt_font_family(const RtFont *font) {
    return font->file->family;
}

static const RtFace *find_fallback(RtFont *font, uint32_t character, bool colored) {
    rt_array_each (file, &font->candidates) {
        if (file->colored == colored && rt_font_file_has(file, character)) {
            const RtFace *face = open_face(font->fonts, file, colored ? (RtFontStyle){400} : font->style, 1, 1);
            if (face) {
                return face;
            }
        }
    }
    return NULL;
}

static bool is_small_latin_letter(uint32_t character) {
    return (character >= 'a' && character <= 'z') || (character >= 0xE0 && character <= 0xFE && character != 0xF7);
}

const RtFace *rt_font_face(RtFont *font, uint32_t *character, bool emoji) {
    if (font->small_capitals && is_small_latin_letter(*character)) {
        *character -= 'a' - 'A';
        return font->small_capitals;
    }
    if (!emoji && *character < RT_ASCII_COUNT && font->face->pairs->letters[*character].glyph) {
        return font->face;
    }
    const RtFace *face = emoji ? find_fallback(font, *character, true) : NULL;
    if (!face && !rt_font_file_has(font->file, *character)) {
        face = find_fallback(font, *character, false);
        face = face ? face : find_fallback(font, *character, true);
    }
    return face ? face : font->face;
}

static const RtFace *borrowed_face(RtFonts *fonts, RtFontStyle style) {
    int looks[] = {style.weight, style.italic};
    uint64_t key = rt_hash(looks, sizeof looks, 0);
    if (!rt_map_get(&fonts->faces, key)) {
        RtFace face = {.id = (uint32_t)fonts->faces.count + 1, .style = style};
        rt_map_set(&fonts->faces, key, rt_copy(&face, sizeof face));
    }
    return rt_map_get(&fonts->faces, key);
}

// A font may have an accent only as part of its letters.
static bool has_cluster(const RtFontFile *file, const uint32_t *cluster, size_t length) {
    uint32_t letter = cluster[0];
    for (size_t i = 0; i < length; i++) {
        uint32_t accented;
        if (i > 0 && hb_unicode_compose(hb_unicode_funcs_get_default(), letter, cluster[i], &accented) &&
            rt_font_file_has(file, accented)) {
            letter = accented;
        } else if (!rt_font_file_has(file, cluster[i]) && !rt_is_invisible(cluster[i])) {
            return false;
        }
    }
    return true;
}

const RtFace *rt_font_face_or_borrowed(RtFont *font, const RtFace *face, const uint32_t *cluster, size_t length,
                                       bool emoji) {
    if (!rt_can_borrow_glyphs()) {
        return face;
    }
    bool whole = (!emoji || face->file->colored) && has_cluster(face->file, cluster, length);
    return whole ? face : borrowed_face(font->fonts, emoji ? (RtFontStyle){400} : font->style);
}

RtFontRequest rt_font_request(const RtFont *font) {
    return (RtFontRequest){font->wanted_family, font->style, &font->candidates};
}
