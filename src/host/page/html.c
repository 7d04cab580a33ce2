#include "host/page/html.h"

#include "base/base64.h"

#include <zlib.h>

void rt_html_text(RtBuffer *html, const char *text) {
    for (; *text; text++) {
        if (strchr("&<>\"'", *text)) {
            rt_buffer_printf(html, "&#%d;", *text);
        } else {
            rt_buffer_append(html, text, 1);
        }
    }
}

void rt_html_file(RtBuffer *html, const char *path, const void *bytes, size_t size) {
    uLongf packed_size = compressBound(size);
    Bytef *packed = rt_alloc(packed_size, 1);
    compress(packed, &packed_size, bytes, size);
    rt_buffer_printf(html, "<script type=\"application/octet-stream\" data-path=\"");
    rt_html_text(html, path);
    rt_buffer_printf(html, "\">");
    rt_base64_encode(html, packed, packed_size);
    rt_buffer_printf(html, "</script>\n");
    free(packed);
}

void rt_html_fill(RtBuffer *html, const char *pattern, const RtHtmlSlot *slots) {
    for (const char *open; (open = strstr(pattern, "{{"));) {
        const char *name = open + strlen("{{");
        const RtHtmlSlot *slot = slots;
        while (slot->name && !(rt_starts_with(name, slot->name) && rt_starts_with(name + strlen(slot->name), "}}"))) {
            slot++;
        }
        rt_buffer_append(html, pattern, (size_t)((slot->name ? open : name) - pattern));
        if (slot->name) {
            rt_buffer_append(html, slot->html, strlen(slot->html));
        }
        pattern = slot->name ? name + strlen(slot->name) + strlen("}}") : name;
    }
    rt_buffer_append(html, pattern, strlen(pattern));
}
