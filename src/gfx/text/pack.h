// Gathers the fonts that a page needs to set text as this machine does.
#pragma once
#include "base/str.h"

typedef struct RtFontPack RtFontPack;

// Takes one file.
typedef void RtFontPackWriter(void *context, const char *name, const RtBuffer *bytes);

RtFontPack *rt_font_pack_create(void);
void rt_font_pack_destroy(RtFontPack *pack);

// Adds the font that `name` gives. `is_new` is false if an earlier name gave the same; it may be NULL.
bool rt_font_pack_add_font(RtFontPack *pack, const char *name, bool *is_new, RtError *error);
// Every font will be able to set this UTF-8, beside the Latin letters and common signs that it always can.
void rt_font_pack_add_text(RtFontPack *pack, const char *text, size_t size);

// Writes the fonts, cut down, with their list and licences. One that cannot be packed is left out, with a warning.
bool rt_font_pack_write(RtFontPack *pack, RtFontPackWriter *write, void *context, RtError *error);
// Writes the same fonts as they are installed, for Fontconfig to find, and their licences.
bool rt_font_pack_write_whole(RtFontPack *pack, RtFontPackWriter *write, void *context, RtError *error);
