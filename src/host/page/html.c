#include "host/page/html.h"

#include <stdint.h>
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

void rt_html_base64(RtBuffer *html, const void *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint8_t three[3] = {0};
        size_t count = size - at < 3 ? size - at : 3;
        memcpy(three, (const char *)bytes + at, count);
        uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        char four[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        rt_buffer_append(html, four, sizeof four);
    }
}

void rt_html_file(RtBuffer *html, const char *path, const void *bytes, size_t size) {
    uLongf packed_size = compressBound(size);
    Bytef *packed = rt_alloc(packed_size, 1);
    compress(packed, &packed_size, bytes, size);
    rt_buffer_printf(html, "<script type=\"application/octet-stream\" data-path=\"");
    rt_html_text(html, path);
    rt_buffer_printf(html, "\">");
    rt_html_base64(html, packed, packed_size);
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
