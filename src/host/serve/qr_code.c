#include "host/serve/qr_code.h"

#include "platform/library.h"

#include <qrencode.h>

#define MARGIN 4 // modules, as the standard asks
#define BLACK_ON_WHITE "\033[38;5;16;48;5;231m"
#define USUAL_COLOURS "\033[0m"

static bool is_dark(const QRcode *code, int x, int y) {
    return x >= 0 && y >= 0 && x < code->width && y < code->width && code->data[y * code->width + x] & 1;
}

bool rt_qr_code_draw(const char *text, RtBuffer *lines, RtError *error) {
    void *library = rt_shared_library_open("qrencode", 4, error);
    if (!library) {
        return rt_fail(error, "a QR code needs libqrencode, so install that (%s)", error->message);
    }
    __typeof__(QRcode_encodeString8bit) *encode = rt_shared_library_function(library, "QRcode_encodeString8bit");
    __typeof__(QRcode_free) *release = rt_shared_library_function(library, "QRcode_free");
    QRcode *code = encode && release ? encode(text, 0, QR_ECLEVEL_L) : NULL;
    if (!code) {
        return rt_fail(error, "libqrencode could not make a QR code");
    }
    static const char *const halves[2][2] = {{" ", "▄"}, {"▀", "█"}}; // by the upper module, then the lower
    for (int y = -MARGIN; y < code->width + MARGIN; y += 2) {
        rt_buffer_printf(lines, BLACK_ON_WHITE);
        for (int x = -MARGIN; x < code->width + MARGIN; x++) {
            rt_buffer_printf(lines, "%s", halves[is_dark(code, x, y)][is_dark(code, x, y + 1)]);
        }
        rt_buffer_printf(lines, USUAL_COLOURS "\n");
    }
    release(code);
    return true;
}
