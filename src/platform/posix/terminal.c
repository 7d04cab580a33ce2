#include "platform/terminal.h"

#include <poll.h>
#include <unistd.h>

bool rt_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

static bool has_input(void) {
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    if (poll(&input, 1, 0) <= 0) {
        return false;
    }
    // A background job that reads its terminal is suspended.
    return !isatty(STDIN_FILENO) || tcgetpgrp(STDIN_FILENO) == getpgrp();
}

static void end_line(RtBuffer *line, RtStrings *lines) {
    if (line->count > 0 && line->items[line->count - 1] == '\r') {
        line->count--;
    }
    if (line->count > 0) {
        *rt_array_push(lines) = rt_copy(line->items, line->count);
    }
    line->count = 0;
}

void rt_terminal_read(RtTerminal *terminal, RtStrings *lines) {
    if (terminal->ended || !has_input()) {
        return;
    }
    char bytes[4096];
    ssize_t size = read(STDIN_FILENO, bytes, sizeof bytes);
    for (ssize_t i = 0; i < size; i++) {
        if (bytes[i] == '\n') {
            end_line(&terminal->pending, lines);
        } else {
            rt_buffer_append(&terminal->pending, &bytes[i], 1);
        }
    }
    if (size <= 0) {
        terminal->ended = true;
        end_line(&terminal->pending, lines);
    }
}

void rt_terminal_free(RtTerminal *terminal) {
    rt_array_free(&terminal->pending);
}
