// A page's fonts are cut down already, so one that it passes on goes whole, and with the licences that it came with.
#include "gfx/text/subset.h"

#include "platform/file.h"

static bool append_file(RtBuffer *bytes, const char *path, RtError *error) {
    size_t size;
    char *contents = rt_file_read(path, &size, error);
    if (!contents) {
        return false;
    }
    rt_buffer_append(bytes, contents, size);
    free(contents);
    return true;
}

bool rt_font_allows_embedding(const RtFontFile *file) {
    (void)file;
    return true;
}

bool rt_font_subset(const RtFontFile *file, const struct hb_set_t *characters, RtBuffer *bytes, RtError *error) {
    (void)characters;
    return append_file(bytes, file->path, error);
}

void rt_font_licence(const RtFontFile *file, RtBuffer *text) {
    (void)file;
    if (text->count == 0) {
        append_file(text, RT_PAGE_FONTS "/" RT_FONT_LICENCES, NULL);
    }
}
