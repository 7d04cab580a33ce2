// The catalog of the fonts that a page has brought along.
#include "gfx/text/catalog.h"

#include "base/str.h"
#include "platform/file.h"

#include <hb-ot.h>

struct RtFontCatalog {
    RtFontFiles files;
};

static RtFontFile describe(const char *path, hb_face_t *face) {
    char family[128] = "";
    static const hb_ot_name_id_t names[] = {HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY, HB_OT_NAME_ID_FONT_FAMILY};
    for (size_t i = 0; i < RT_COUNT(names) && !*family; i++) {
        hb_ot_name_get_utf8(face, names[i], HB_LANGUAGE_INVALID, &(unsigned){sizeof family}, family);
    }
    hb_set_t *characters = hb_set_create();
    hb_face_collect_unicodes(face, characters);
    hb_font_t *font = hb_font_create(face);
    RtFontFile file = {.path = rt_strdup(path),
                       .family = rt_strdup(family),
                       .style.weight = (int)hb_style_get_value(font, HB_STYLE_TAG_WEIGHT),
                       .style.italic = hb_style_get_value(font, HB_STYLE_TAG_ITALIC) > 0,
                       .style.condensed = hb_style_get_value(font, HB_STYLE_TAG_WIDTH) < 100,
                       .colored = hb_ot_color_has_png(face),
                       .characters = characters};
    hb_font_destroy(font);
    return file;
}

RtFontCatalog *rt_font_catalog_open(void) {
    RtFontCatalog *catalog = rt_new(RtFontCatalog);
    RtStrings names = {0};
    rt_folder_list(RT_PAGE_FONTS, &names, NULL);
    rt_array_each (name, &names) {
        char *path = rt_format(RT_PAGE_FONTS "/%s", *name);
        hb_blob_t *bytes = hb_blob_create_from_file(path);
        hb_face_t *face = hb_face_create(bytes, 0);
        *rt_array_push(&catalog->files) = describe(path, face);
        hb_face_destroy(face);
        hb_blob_destroy(bytes);
        free(path);
    }
    rt_strings_free(&names);
    return catalog;
}

void rt_font_catalog_close(RtFontCatalog *catalog) {
    rt_array_each (file, &catalog->files) {
        free((char *)file->path);
        free((char *)file->family);
        hb_set_destroy((hb_set_t *)file->characters);
    }
    rt_array_free(&catalog->files);
    free(catalog);
}

const char *rt_font_catalog_family(RtFontCatalog *catalog, const char *name, RtFontStyle *style) {
    rt_array_each (file, &catalog->files) {
        if (rt_font_name_has_family(name, file->family, style)) {
            return file->family;
        }
    }
    return NULL;
}

// Family counts most, then slant, then width, then weight. Of other families, the default font's comes first.
static int distance(const RtFontFile *file, const RtStandIn *wanted, RtFontStyle style) {
    const char *usual = rt_font_stand_in("", &(RtFontStyle){0})->family;
    int family = strcmp(file->family, wanted->family) == 0 ? 0 : strcmp(file->family, usual) == 0 ? 1 : 2;
    return 10000 * family + 2000 * (file->style.italic != style.italic) +
           1000 * (file->style.condensed != style.condensed) + abs(file->style.weight - style.weight);
}

void rt_font_catalog_sort(RtFontCatalog *catalog, const RtStandIn *wanted, RtFontStyle style, RtFontFiles *files) {
    size_t first = files->count;
    rt_array_each (file, &catalog->files) {
        RtFontFile *place = rt_array_push(files);
        for (; place > files->items + first && distance(place - 1, wanted, style) > distance(file, wanted, style);
             place--) {
            *place = place[-1];
        }
        *place = *file;
    }
}

bool rt_font_file_has(const RtFontFile *file, uint32_t character) {
    return hb_set_has(file->characters, character);
}
