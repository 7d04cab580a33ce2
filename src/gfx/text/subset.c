#include "gfx/text/subset.h"

#include "platform/file.h"

#include <hb-ot.h>
#include <hb-subset.h>

// The table OS/2 says how a font may be embedded.
enum {
    EMBEDDING_OFFSET = 8,
    EMBEDDING_USAGE = 0x000F,
    EMBEDDING_RESTRICTED = 0x0002,
    EMBEDDING_WHOLE_OR_BITMAPS = 0x0300,
};

#define KERN HB_TAG('k', 'e', 'r', 'n')
#define APACHE_LICENCE "/usr/share/common-licenses/Apache-2.0"

static const hb_ot_name_id_t notices[] = {HB_OT_NAME_ID_COPYRIGHT, HB_OT_NAME_ID_LICENSE, HB_OT_NAME_ID_LICENSE_URL};

// A font's own notice seldom has the whole of its licence, and its Debian package does.
static const struct {
    const char *family_start, *package;
} packages[] = {
    {"Cabin", "fonts-cabin"},
    {"Comic Neue", "fonts-comic-neue"},
    {"Dancing Script", "fonts-dancingscript"},
    {"DejaVu", "fonts-dejavu-core"},
    {"Inter", "fonts-inter"},
    {"League Spartan", "fonts-league-spartan"},
    {"Liberation", "fonts-liberation2"},
    {"Noto", "fonts-noto-color-emoji"},
    {"Quicksand", "fonts-quicksand"},
    {"Roboto Slab", "fonts-roboto-slab"},
    {"WenQuanYi Micro Hei", "fonts-wqy-microhei"},
};

static hb_face_t *open_tables(const RtFontFile *file) {
    hb_blob_t *blob = hb_blob_create_from_file(file->path);
    hb_face_t *face = hb_face_create(blob, file->index & 0xFFFF);
    hb_blob_destroy(blob);
    return face;
}

static bool has_table(hb_face_t *face, hb_tag_t tag) {
    hb_blob_t *table = hb_face_reference_table(face, tag);
    bool found = hb_blob_get_length(table) > 0;
    hb_blob_destroy(table);
    return found;
}

bool rt_font_allows_embedding(const RtFontFile *file) {
    hb_face_t *face = open_tables(file);
    hb_blob_t *table = hb_face_reference_table(face, HB_TAG('O', 'S', '/', '2'));
    unsigned size;
    const uint8_t *bytes = (const uint8_t *)hb_blob_get_data(table, &size);
    int flags = size >= EMBEDDING_OFFSET + 2 ? bytes[EMBEDDING_OFFSET] << 8 | bytes[EMBEDDING_OFFSET + 1] : 0;
    hb_blob_destroy(table);
    hb_face_destroy(face);
    return (flags & EMBEDDING_USAGE) != EMBEDDING_RESTRICTED && !(flags & EMBEDDING_WHOLE_OR_BITMAPS);
}

static bool needs_old_kerning(hb_face_t *face) {
    hb_tag_t features[256];
    unsigned count = RT_COUNT(features);
    hb_ot_layout_table_get_feature_tags(face, HB_OT_TAG_GPOS, 0, &count, features);
    for (unsigned i = 0; i < count; i++) {
        if (features[i] == KERN) {
            return false;
        }
    }
    return has_table(face, KERN);
}

static hb_subset_input_t *plan(hb_face_t *face, const hb_set_t *characters) {
    hb_subset_input_t *input = hb_subset_input_create_or_fail();
    hb_set_union(hb_subset_input_unicode_set(input), characters);
    hb_set_t *names = hb_subset_input_set(input, HB_SUBSET_SETS_NAME_ID);
    hb_set_clear(names);
    for (size_t i = 0; i < RT_COUNT(notices); i++) {
        hb_set_add(names, notices[i]);
    }
    unsigned flags = HB_SUBSET_FLAGS_NOTDEF_OUTLINE;
    if (has_table(face, HB_TAG('g', 'l', 'y', 'f'))) {
        flags |= HB_SUBSET_FLAGS_NO_HINTING; // FreeType's light hinting does not use TrueType's instructions
    }
    if (needs_old_kerning(face)) { // which HarfBuzz cannot renumber
        flags |= HB_SUBSET_FLAGS_RETAIN_GIDS;
        hb_set_del(hb_subset_input_set(input, HB_SUBSET_SETS_DROP_TABLE_TAG), KERN);
        hb_set_add(hb_subset_input_set(input, HB_SUBSET_SETS_NO_SUBSET_TABLE_TAG), KERN);
    }
    hb_subset_input_set_flags(input, flags);
    return input;
}

bool rt_font_subset(const RtFontFile *file, const hb_set_t *characters, RtBuffer *bytes, RtError *error) {
    hb_face_t *face = open_tables(file);
    hb_subset_input_t *input = plan(face, characters);
    bool allowed = rt_font_allows_embedding(file);
    hb_face_t *subset = allowed ? hb_subset_or_fail(face, input) : NULL;
    if (subset) {
        hb_blob_t *blob = hb_face_reference_blob(subset);
        rt_buffer_append(bytes, hb_blob_get_data(blob, NULL), hb_blob_get_length(blob));
        hb_blob_destroy(blob);
    }
    hb_face_destroy(subset);
    hb_subset_input_destroy(input);
    hb_face_destroy(face);
    return bytes->count > 0 || rt_fail(error, "the font %s (%s) %s", file->family, file->path,
                                       allowed ? "could not be packed" : "does not allow embedding");
}

static void append_file(RtBuffer *text, const char *path) {
    char *contents = rt_file_read(path, NULL, NULL);
    rt_buffer_printf(text, "%s\n", contents ? contents : "");
    free(contents);
}

void rt_font_licence(const RtFontFile *file, RtBuffer *text) {
    size_t start = text->count;
    rt_buffer_printf(text, "Letters from the font %s\n\n", file->family);
    hb_face_t *face = open_tables(file);
    for (size_t i = 0; i < RT_COUNT(notices); i++) {
        unsigned size = hb_ot_name_get_utf8(face, notices[i], HB_LANGUAGE_INVALID, NULL, NULL) + 1;
        char *notice = rt_alloc(size, 1);
        hb_ot_name_get_utf8(face, notices[i], HB_LANGUAGE_INVALID, &size, notice);
        rt_buffer_printf(text, "%s\n", notice);
        free(notice);
    }
    hb_face_destroy(face);
    for (size_t i = 0; i < RT_COUNT(packages); i++) {
        if (rt_starts_with(file->family, packages[i].family_start)) {
            char *path = rt_format("/usr/share/doc/%s/copyright", packages[i].package);
            append_file(text, path);
            free(path);
        }
    }
    if (strstr(text->items + start, APACHE_LICENCE)) {
        append_file(text, APACHE_LICENCE);
    }
}
