// The catalog of the fonts that a page has brought along.
#include "gfx/text/catalog.h"

#include "base/map.h"
#include "base/str.h"
#include "platform/file.h"

#include <hb.h>
#include <stdio.h>

// A line of RT_FONT_LIST.
typedef struct Entry {
    RtFontStyle style;
    char family[128];
    const char *numbers;
} Entry;

struct RtFontCatalog {
    char *list;
    RtFontFiles files;
    RtMap by_number; // 1 more than an index of `files`
    RT_ARRAY(Entry) orders;
};

static void add_file(RtFontCatalog *catalog, const Entry *entry) {
    int number = 0, named_style = 0, colored = 0;
    sscanf(entry->numbers, "%d %d %d", &number, &named_style, &colored);
    char *path = rt_format(RT_PAGE_FONTS "/%d.otf", number);
    hb_blob_t *bytes = hb_blob_create_from_file(path);
    hb_face_t *face = hb_face_create(bytes, 0);
    hb_set_t *characters = hb_set_create();
    hb_face_collect_unicodes(face, characters);
    hb_face_destroy(face);
    hb_blob_destroy(bytes);
    *rt_array_push(&catalog->files) =
        (RtFontFile){path, rt_strdup(entry->family), named_style << 16, entry->style, colored, characters};
    rt_map_set(&catalog->by_number, number, (void *)catalog->files.count);
}

RtFontCatalog *rt_font_catalog_open(void) {
    char *list = rt_file_read(RT_PAGE_FONTS "/" RT_FONT_LIST, NULL, NULL);
    if (!list) {
        return NULL;
    }
    RtFontCatalog *catalog = rt_new(RtFontCatalog);
    catalog->list = list;
    for (char *line = strtok(list, "\n"); line; line = strtok(NULL, "\n")) {
        Entry entry = {.numbers = strchr(line, '\t')};
        int italic, condensed;
        if (!entry.numbers ||
            sscanf(line, "%*s %d %d %d %127[^\t]", &entry.style.weight, &italic, &condensed, entry.family) != 4) {
            continue;
        }
        entry.style.italic = italic;
        entry.style.condensed = condensed;
        if (rt_starts_with(line, "font ")) {
            add_file(catalog, &entry);
        } else {
            *rt_array_push(&catalog->orders) = entry;
        }
    }
    return catalog;
}

void rt_font_catalog_close(RtFontCatalog *catalog) {
    rt_array_each (file, &catalog->files) {
        free((char *)file->path);
        free((char *)file->family);
        hb_set_destroy((hb_set_t *)file->characters);
    }
    rt_array_free(&catalog->files);
    rt_map_free(&catalog->by_number, NULL);
    rt_array_free(&catalog->orders);
    free(catalog->list);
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

static void append_in_order(const RtFontCatalog *catalog, const char *numbers, RtFontFiles *files) {
    for (int number, length; sscanf(numbers, "%d%n", &number, &length) == 1; numbers += length) {
        size_t place = (size_t)rt_map_get(&catalog->by_number, number);
        if (place > 0) {
            *rt_array_push(files) = catalog->files.items[place - 1];
        }
    }
}

void rt_font_catalog_sort(RtFontCatalog *catalog, const RtStandIn *wanted, RtFontStyle style, RtFontFiles *files) {
    rt_array_each (order, &catalog->orders) {
        if (strcmp(order->family, wanted->family) == 0 && order->style.weight == style.weight &&
            order->style.italic == style.italic && order->style.condensed == style.condensed) {
            append_in_order(catalog, order->numbers, files);
            return;
        }
    }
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
