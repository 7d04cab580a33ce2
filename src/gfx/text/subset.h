// Cuts a font down to the characters that a page needs.
#pragma once
#include "base/str.h"
#include "gfx/text/catalog.h"

struct hb_set_t;

// False if the font says that it may not travel inside other files.
bool rt_font_allows_embedding(const RtFontFile *file);

// Fills the empty `bytes` with a font that sets `characters` just as `file` does. It keeps the copyright and licence
// notices but not the font's name, which many licences deny to a changed copy. Fails if the font forbids it.
bool rt_font_subset(const RtFontFile *file, const struct hb_set_t *characters, RtBuffer *bytes, RtError *error);

// Appends the terms under which `file` may be passed on.
void rt_font_licence(const RtFontFile *file, RtBuffer *text);
