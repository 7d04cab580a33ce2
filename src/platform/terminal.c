#include "platform/terminal.h"

#include "base/escape.h"

#include <stdarg.h>

static void write_text(FILE *stream, const char *text, size_t size, bool keep_colours) {
    if (!rt_is_terminal(stream)) {
        fwrite(text, 1, size, stream);
        return;
    }
    RtBuffer escaped = {0};
    rt_escape_controls(&escaped, text, size, keep_colours);
    fputs(rt_buffer_text(&escaped), stream);
    rt_array_free(&escaped);
}

void rt_terminal_write(FILE *stream, const char *text, size_t size) {
    write_text(stream, text, size, true);
}

void rt_terminal_printf(FILE *stream, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rt_vformat(format, arguments);
    va_end(arguments);
    write_text(stream, text, strlen(text), false);
    free(text);
}
