// What a font's name asks for, and which free fonts stand in for those of iOS.
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct RtFontStyle {
    int weight; // 100 to 900; 400 is regular and 700 bold
    bool italic, condensed;
} RtFontStyle;

typedef struct RtStandIn {
    const char *family;  // a free font that looks alike
    const char *generic; // such as "serif", for machines that lack `family`
    RtFontStyle style;   // how the original looks when its name says no more
    float stretch;       // widens the stand-in's letters
    bool small_caps;
    bool keeps_line; // its ascent and descent are the original's too
} RtStandIn;

// Whether `name` is `family` followed by nothing but style words, which are then applied to `style`. Case, spaces
// and punctuation are ignored, so "HelveticaNeue-BoldItalic" is of the family "Helvetica Neue".
bool rt_font_name_has_family(const char *name, const char *family, RtFontStyle *style);

// The stand-in for any name, with the style that the name asks for.
const RtStandIn *rt_font_stand_in(const char *name, RtFontStyle *style);
// The names from index 0 until the first NULL give every stand-in between them.
const char *rt_font_stand_in_word(size_t index);
