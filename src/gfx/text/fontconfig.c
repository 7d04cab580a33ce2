// The catalog of the machine's fonts.
#include "gfx/text/catalog.h"

#include "base/memory.h"

#include <fontconfig/fontconfig.h>

struct RtFontCatalog {
    FcConfig *config; // owns every pattern
};

static const char *string_of(FcPattern *pattern, const char *property) {
    FcChar8 *value = NULL;
    return FcPatternGetString(pattern, property, 0, &value) == FcResultMatch ? (const char *)value : "";
}

static int integer_of(FcPattern *pattern, const char *property, int fallback) {
    FcPatternGetInteger(pattern, property, 0, &fallback);
    return fallback;
}

static bool flag_of(FcPattern *pattern, const char *property) {
    FcBool value = FcFalse;
    FcPatternGetBool(pattern, property, 0, &value);
    return value;
}

static FcCharSet *characters_of(FcPattern *pattern) {
    FcCharSet *characters = NULL;
    FcPatternGetCharSet(pattern, FC_CHARSET, 0, &characters);
    return characters;
}

// HarfBuzz reads only OpenType. A variable font is also listed once for each of its named styles.
static bool is_usable(FcPattern *pattern) {
    const char *format = string_of(pattern, FC_FONTFORMAT);
    return (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0) && !flag_of(pattern, FC_VARIABLE);
}

RtFontCatalog *rt_font_catalog_open(void) {
    RtFontCatalog catalog = {FcInitLoadConfigAndFonts()};
    return catalog.config ? rt_copy(&catalog, sizeof catalog) : NULL;
}

void rt_font_catalog_close(RtFontCatalog *catalog) {
    FcConfigDestroy(catalog->config);
    free(catalog);
}

const char *rt_font_catalog_family(RtFontCatalog *catalog, const char *name, RtFontStyle *style) {
    FcFontSet *installed = FcConfigGetFonts(catalog->config, FcSetSystem);
    for (int i = 0; installed && i < installed->nfont; i++) {
        const char *family = string_of(installed->fonts[i], FC_FAMILY);
        if (is_usable(installed->fonts[i]) && rt_font_name_has_family(name, family, style)) {
            return family;
        }
    }
    return NULL;
}

static RtFontFile describe(FcPattern *pattern) {
    return (RtFontFile){
        .path = string_of(pattern, FC_FILE),
        .family = string_of(pattern, FC_FAMILY),
        .index = integer_of(pattern, FC_INDEX, 0),
        .style.weight = FcWeightToOpenType(integer_of(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR)),
        .style.italic = integer_of(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN,
        .style.condensed = integer_of(pattern, FC_WIDTH, FC_WIDTH_NORMAL) < FC_WIDTH_NORMAL,
        .colored = flag_of(pattern, FC_COLOR),
        .characters = characters_of(pattern),
    };
}

void rt_font_catalog_sort(RtFontCatalog *catalog, const RtStandIn *wanted, RtFontStyle style, RtFontFiles *files) {
    FcPattern *pattern = FcPatternCreate();
    FcPatternAddString(pattern, FC_FAMILY, (const FcChar8 *)wanted->generic);
    FcPatternAddInteger(pattern, FC_WEIGHT, FcWeightFromOpenType(style.weight));
    FcPatternAddInteger(pattern, FC_SLANT, style.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcPatternAddInteger(pattern, FC_WIDTH, style.condensed ? FC_WIDTH_CONDENSED : FC_WIDTH_NORMAL);
    FcConfigSubstitute(catalog->config, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    // Added last and in front, so that no alias of this machine overrides it.
    FcValue family = {.type = FcTypeString, .u.s = (const FcChar8 *)wanted->family};
    FcPatternAdd(pattern, FC_FAMILY, family, FcFalse);
    FcResult result;
    FcFontSet *sorted = FcFontSort(catalog->config, pattern, FcFalse, NULL, &result);
    FcPatternDestroy(pattern);
    if (!sorted) {
        return;
    }
    for (int i = 0; i < sorted->nfont; i++) {
        if (is_usable(sorted->fonts[i])) {
            *rt_array_push(files) = describe(sorted->fonts[i]);
        }
    }
    FcFontSetDestroy(sorted);
}

bool rt_font_file_has(const RtFontFile *file, uint32_t character) {
    return FcCharSetHasChar(file->characters, character);
}
