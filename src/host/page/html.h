// Puts text and bytes into HTML.
#pragma once
#include "base/str.h"

// Appends `text` so that it stays text, in an element or a quoted attribute.
void rt_html_text(RtBuffer *html, const char *text);
// Appends an element that carries a file, for web/page/payload.js.
void rt_html_file(RtBuffer *html, const char *path, const void *bytes, size_t size);

typedef struct RtHtmlSlot {
    const char *name;
    const char *html;
} RtHtmlSlot;

// Appends `pattern` with each {{name}} filled in. What is filled in is never searched. `slots` ends with no name.
void rt_html_fill(RtBuffer *html, const char *pattern, const RtHtmlSlot *slots);
