// The standard streams: text that is safe to show, and lines of input that are never waited for.
#pragma once
#include "base/str.h"

#include <stdio.h>

bool rt_is_terminal(FILE *stream);

// Use these for anything that holds a program's text, names or errors. On a terminal they escape control characters
// (base/escape.h); a pipe or a file gets every byte. The first is for what a program prints, and keeps its colours.
void rt_terminal_write(FILE *stream, const char *text, size_t size);
void rt_terminal_printf(FILE *stream, const char *format, ...) RT_PRINTF(2);

// A zeroed terminal is ready to read.
typedef struct RtTerminal {
    RtBuffer pending;
    bool ended;
} RtTerminal;

// Appends each complete line that has arrived, without its line ending.
void rt_terminal_read(RtTerminal *terminal, RtStrings *lines);
void rt_terminal_free(RtTerminal *terminal);
