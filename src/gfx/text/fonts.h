// The machine's fonts, found by name. Every font and face lives as long as its RtFonts.
#pragma once
#include "base/error.h"
#include "gfx/text/catalog.h"

#include <stdint.h>

typedef struct RtFonts RtFonts;
typedef struct RtFont RtFont;

// One font file, with the changes that make it look as was asked.
typedef struct RtFace {
    uint32_t id;            // counts from 1
    const RtFontFile *file; // NULL for a face of borrowed glyphs, which has only an id and a style
    RtFontStyle style;
    struct FT_FaceRec_ *outlines;
    struct hb_font_t *shaper;
    struct RtPairs *pairs;
    float units_per_em;
    float size, stretch; // multiply the font size, and then widths
    float embolden;      // ems added to the thickness of strokes
    bool slanted;
} RtFace;

// In ems, upward from the baseline, but `descent` is positive.
typedef struct RtFontMetrics {
    double ascent, descent, leading;
    double x_height, cap_height;
    double underline_position, underline_thickness;
    double slant_degrees;
} RtFontMetrics;

// Costs nothing: the catalog is opened for the first font.
RtFonts *rt_fonts_create(void);
void rt_fonts_destroy(RtFonts *fonts);

// The installed font of this name, or else a stand-in for it. Fails only on a machine that has no fonts.
RtFont *rt_fonts_find(RtFonts *fonts, const char *name, RtError *error);

const RtFontMetrics *rt_font_metrics(const RtFont *font);
// The family that was found, such as "Liberation Sans".
const char *rt_font_family(const RtFont *font);

// The face that draws `character`: the font's own if it can, or else the nearest that can. An `emoji` prefers a face
// with colours. A font of small capitals changes a lower-case `character` to the capital to draw.
const RtFace *rt_font_face(RtFont *font, uint32_t *character, bool emoji);
// The face that rt_font_face gave for a cluster; or, if it cannot draw all of that and others can be borrowed, theirs.
const RtFace *rt_font_face_or_borrowed(RtFont *font, const RtFace *face, const uint32_t *cluster, size_t length,
                                       bool emoji);

// What the catalog was asked for, and how it answered.
typedef struct RtFontRequest {
    const char *family;
    RtFontStyle style;
    const RtFontFiles *candidates;
} RtFontRequest;

RtFontRequest rt_font_request(const RtFont *font);
