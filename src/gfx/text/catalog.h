// The list of font files to choose from. fontconfig.c gives the machine's; a build that packs its fonts replaces that
// file.
#pragma once
#include "base/array.h"
#include "gfx/text/names.h"

#include <stdint.h>

// The web build finds its fonts in this folder, as 0.otf, 1.otf and so on. Their list has two kinds of line:
//     font WEIGHT ITALIC CONDENSED FAMILY <tab> NUMBER NAMED-STYLE COLORED
//     order WEIGHT ITALIC CONDENSED FAMILY <tab> NUMBER...     as the exporting machine sorted them for that request
#define RT_PAGE_FONTS "/fonts"
#define RT_FONT_LIST "list.txt"
#define RT_FONT_LICENCES "LICENCES.txt"

typedef struct RtFontCatalog RtFontCatalog;

// A TrueType or OpenType font. What it points to lives as long as the catalog.
typedef struct RtFontFile {
    const char *path, *family;
    int index; // of the font in its file, as FreeType counts
    RtFontStyle style;
    bool colored;
    const void *characters; // for rt_font_file_has
} RtFontFile;

typedef RT_ARRAY(RtFontFile) RtFontFiles;

// NULL if there is none.
RtFontCatalog *rt_font_catalog_open(void);
void rt_font_catalog_close(RtFontCatalog *catalog);

// The listed family that `name` means, with the style that it asks for; or NULL.
const char *rt_font_catalog_family(RtFontCatalog *catalog, const char *name, RtFontStyle *style);
// Appends every font, the nearest to what is wanted first.
void rt_font_catalog_sort(RtFontCatalog *catalog, const RtStandIn *wanted, RtFontStyle style, RtFontFiles *files);

bool rt_font_file_has(const RtFontFile *file, uint32_t character);
