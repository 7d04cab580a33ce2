#include "gfx/text/pack.h"

#include "base/map.h"
#include "gfx/text/fonts.h"
#include "gfx/text/subset.h"
#include "gfx/text/unicode.h"
#include "platform/file.h"

#include <hb.h>

// What players type and programs compute: Latin letters, accents, punctuation and currencies.
static const struct {
    uint32_t first, last;
} usual_characters[] = {{0x20, 0x7E},     {0xA0, 0x17F},    {0x300, 0x30C},   {0x2010, 0x2026},
                        {0x20AC, 0x20AC}, {0x2122, 0x2122}, {0x2212, 0x2212}, {0xFFFD, 0xFFFD}};

typedef RT_ARRAY(uint32_t) Characters;

typedef struct Part {
    const RtFontFile *file;
    hb_set_t *characters;
    bool written;
} Part;

struct RtFontPack {
    RtFonts *catalog;
    RT_ARRAY(RtFont *) fonts;
    RT_ARRAY(Characters) clusters; // each once
    RtMap known_clusters;
    RT_ARRAY(Part) parts;
};

RtFontPack *rt_font_pack_create(void) {
    RtFontPack *pack = rt_new(RtFontPack);
    pack->catalog = rt_fonts_create();
    return pack;
}

void rt_font_pack_destroy(RtFontPack *pack) {
    rt_array_each (cluster, &pack->clusters) {
        rt_array_free(cluster);
    }
    rt_array_each (part, &pack->parts) {
        hb_set_destroy(part->characters);
    }
    rt_array_free(&pack->parts);
    rt_array_free(&pack->clusters);
    rt_map_free(&pack->known_clusters, NULL);
    rt_array_free(&pack->fonts);
    rt_fonts_destroy(pack->catalog);
    free(pack);
}

bool rt_font_pack_add_font(RtFontPack *pack, const char *name, bool *is_new, RtError *error) {
    RtFont *font = rt_fonts_find(pack->catalog, name, error);
    bool known = !font;
    rt_array_each (other, &pack->fonts) {
        known |= *other == font;
    }
    if (!known) {
        *rt_array_push(&pack->fonts) = font;
    }
    if (is_new) {
        *is_new = !known;
    }
    return font != NULL;
}

static void add_cluster(RtFontPack *pack, const uint32_t *characters, size_t count) {
    uint64_t key = rt_hash(characters, count * sizeof *characters, 0);
    if (!rt_map_get(&pack->known_clusters, key)) {
        rt_map_set(&pack->known_clusters, key, pack);
        *rt_array_push(&pack->clusters) = (Characters){rt_copy(characters, count * sizeof *characters), count, count};
    }
}

void rt_font_pack_add_text(RtFontPack *pack, const char *text, size_t size) {
    Characters characters = {0};
    for (const char *next = text; next < text + size;) {
        *rt_array_push(&characters) = rt_utf8_next(&next, text + size);
    }
    for (size_t i = 0, length; i < characters.count; i += length) {
        length = rt_cluster_length(characters.items + i, characters.count - i);
        if (characters.items[i] >= ' ') {
            add_cluster(pack, characters.items + i, length);
        }
    }
    rt_array_free(&characters);
}

static Part *find_part(RtFontPack *pack, const RtFontFile *file) {
    rt_array_each (part, &pack->parts) {
        if (part->file->index == file->index && strcmp(part->file->path, file->path) == 0) {
            return part;
        }
    }
    return NULL;
}

// The characters go to the file that draws them here.
static void assign(RtFontPack *pack, RtFont *font, const uint32_t *cluster, size_t length) {
    const RtFontFile *file = rt_font_face(font, &(uint32_t){*cluster}, rt_is_emoji(cluster, length))->file;
    Part *part = find_part(pack, file);
    if (!part) {
        part = rt_array_push(&pack->parts);
        *part = (Part){file, hb_set_create()};
    }
    for (size_t i = 0; i < length; i++) {
        hb_set_add(part->characters, cluster[i]);
        hb_set_add(part->characters, hb_unicode_mirroring(hb_unicode_funcs_get_default(), cluster[i]));
        hb_codepoint_t composed; // a shaper prefers one glyph to a letter and its accent
        if (i > 0 && hb_unicode_compose(hb_unicode_funcs_get_default(), cluster[0], cluster[i], &composed)) {
            hb_set_add(part->characters, composed);
        }
    }
    hb_set_add(part->characters, ' '); // stands in for joiners and other invisible characters
}

static void assign_all(RtFontPack *pack, RtFont *font) {
    for (size_t i = 0; i < RT_COUNT(usual_characters); i++) {
        for (uint32_t character = usual_characters[i].first; character <= usual_characters[i].last; character++) {
            assign(pack, font, &character, 1);
        }
    }
    rt_array_each (cluster, &pack->clusters) {
        assign(pack, font, cluster->items, cluster->count);
    }
}

static void list_order(RtFontPack *pack, const RtFont *font, RtBuffer *list) {
    RtFontRequest request = rt_font_request(font);
    rt_buffer_printf(list, "order %d %d %d %s\t", request.style.weight, request.style.italic, request.style.condensed,
                     request.family);
    rt_array_each (file, request.candidates) {
        const Part *part = find_part(pack, file);
        if (part && part->written) {
            rt_buffer_printf(list, " %d", (int)(part - pack->parts.items));
        }
    }
    rt_buffer_printf(list, "\n");
}

static bool is_first_of_family(const RtFontPack *pack, const Part *part) {
    const Part *first = pack->parts.items;
    while (!first->written || strcmp(first->file->family, part->file->family) != 0) {
        first++;
    }
    return first == part;
}

bool rt_font_pack_write(RtFontPack *pack, RtFontPackWriter *write, void *context, RtError *error) {
    rt_array_each (font, &pack->fonts) {
        assign_all(pack, *font);
    }
    RtBuffer list = {0}, licences = {0};
    rt_array_each (part, &pack->parts) {
        const RtFontFile *file = part->file;
        RtBuffer bytes = {0};
        RtError problem;
        part->written = rt_font_subset(file, part->characters, &bytes, &problem);
        if (!part->written) {
            rt_log("warning: %s; the page will use another", problem.message);
            continue;
        }
        int number = (int)(part - pack->parts.items);
        char *name = rt_format("%d.otf", number);
        write(context, name, &bytes);
        free(name);
        rt_array_free(&bytes);
        rt_buffer_printf(&list, "font %d %d %d %s\t %d %d %d\n", file->style.weight, file->style.italic,
                         file->style.condensed, file->family, number, file->index >> 16, file->colored);
        if (is_first_of_family(pack, part)) {
            rt_font_licence(file, &licences);
        }
    }
    bool any = list.count > 0;
    if (any) {
        rt_array_each (font, &pack->fonts) {
            list_order(pack, *font, &list);
        }
        write(context, RT_FONT_LIST, &list);
        write(context, RT_FONT_LICENCES, &licences);
    }
    rt_array_free(&list);
    rt_array_free(&licences);
    return any || rt_fail(error, "none of this machine's fonts can go into a page; install fonts-liberation2");
}

bool rt_font_pack_write_whole(RtFontPack *pack, RtFontPackWriter *write, void *context, RtError *error) {
    rt_array_each (font, &pack->fonts) {
        assign_all(pack, *font);
    }
    RtBuffer licences = {0};
    bool ok = true;
    for (Part *part = pack->parts.items; ok && part && part < pack->parts.items + pack->parts.count; part++) {
        if (!rt_font_allows_embedding(part->file)) {
            rt_log("warning: the font %s does not allow embedding; the game will use another", part->file->family);
            continue;
        }
        RtBuffer bytes = {0};
        bytes.items = rt_file_read(part->file->path, &bytes.count, error);
        ok = part->written = bytes.items != NULL;
        if (ok) {
            char *name = rt_format("%d-%s", (int)(part - pack->parts.items), strrchr(part->file->path, '/') + 1);
            write(context, name, &bytes);
            free(name);
        }
        if (ok && is_first_of_family(pack, part)) {
            rt_font_licence(part->file, &licences);
        }
        free(bytes.items);
    }
    write(context, RT_FONT_LICENCES, &licences);
    rt_array_free(&licences);
    return ok;
}
