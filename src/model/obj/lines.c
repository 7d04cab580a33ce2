#include "model/obj/obj.h"

#include <ctype.h>

static void skip_spaces(RtObjLines *lines) {
    while (isspace((unsigned char)*lines->rest)) {
        lines->rest++;
    }
}

bool rt_obj_next_line(RtObjLines *lines) {
    RtBuffer *line = &lines->line;
    line->count = 0;
    if (lines->next >= lines->end) {
        return false;
    }
    for (bool continues = true; continues && lines->next < lines->end; lines->number++) {
        const char *start = lines->next;
        const char *newline = memchr(start, '\n', (size_t)(lines->end - start));
        const char *stop = newline ? newline : lines->end;
        lines->next = newline ? newline + 1 : lines->end;
        while (stop > start && isspace((unsigned char)stop[-1])) {
            stop--;
        }
        continues = stop > start && stop[-1] == '\\' && (line->count > 0 || *start != '#');
        rt_buffer_append(line, start, (size_t)(stop - start));
        if (continues) {
            line->items[line->count - 1] = ' ';
        }
    }
    lines->rest = line->items;
    skip_spaces(lines);
    return true;
}

static bool ends_word(char c) {
    return c == '\0' || isspace((unsigned char)c);
}

bool rt_obj_take_word(RtObjLines *lines, const char *word) {
    char *at = lines->rest;
    while (*word && tolower((unsigned char)*at) == *word) {
        at++;
        word++;
    }
    if (*word || !ends_word(*at)) {
        return false;
    }
    lines->rest = at;
    skip_spaces(lines);
    return true;
}

int rt_obj_take_numbers(RtObjLines *lines, float *numbers, int most) {
    int count = 0;
    for (; count < most; count++) {
        char *end;
        float number = strtof(lines->rest, &end);
        if (end == lines->rest || !(ends_word(*end) || *end == '#')) {
            break;
        }
        numbers[count] = number;
        lines->rest = end;
        skip_spaces(lines);
    }
    return count;
}
