#include "base/base64.h"

static const char digits[64] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

void rt_base64_encode(RtBuffer *text, const void *bytes, size_t size) {
    for (size_t at = 0; at < size; at += 3) {
        uint8_t three[3] = {0};
        size_t count = size - at < 3 ? size - at : 3;
        memcpy(three, (const char *)bytes + at, count);
        uint32_t bits = (uint32_t)three[0] << 16 | (uint32_t)three[1] << 8 | three[2];
        char four[4] = {'=', '=', '=', '='};
        for (size_t i = 0; i <= count; i++) {
            four[i] = digits[bits >> (18 - 6 * i) & 63];
        }
        rt_buffer_append(text, four, sizeof four);
    }
}

size_t rt_base64_decode(const char *text, size_t size, uint8_t *bytes, size_t room) {
    size_t count = 0;
    uint32_t pending = 0;
    int pending_bits = 0;
    for (size_t i = 0; i < size && count < room; i++) {
        const char *digit = memchr(digits, text[i], sizeof digits);
        if (digit) {
            pending = pending << 6 | (uint32_t)(digit - digits);
            pending_bits += 6;
        }
        if (pending_bits >= 8) {
            pending_bits -= 8;
            bytes[count++] = (uint8_t)(pending >> pending_bits);
        }
    }
    return count;
}
