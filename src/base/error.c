#include "base/error.h"

#include "base/escape.h"

#include <stdarg.h>
#include <stdio.h>

bool rt_fail(RtError *error, const char *format, ...) {
    if (error) {
        RtError fresh;
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
        va_end(arguments);
        *error = fresh;
    }
    return false;
}

void rt_log(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = rt_vformat(format, arguments);
    va_end(arguments);
    RtBuffer escaped = {0};
    rt_escape_controls(&escaped, text, strlen(text), false);
    fprintf(stderr, "reticle: %s\n", rt_buffer_text(&escaped));
    rt_array_free(&escaped);
    free(text);
}
