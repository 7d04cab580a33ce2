#include "host/function_name.h"

#include <ctype.h>

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    return text + (rt_starts_with(text, "\r\n") ? 2 : *text != '\0');
}

static const char *find_line(const char *text, int number) {
    for (int line = 1; line < number && *text; line++) {
        text = next_line(text);
    }
    return text;
}

// A tab that was loaded for live reload is wrapped in a function, which ends past the tab's last line.
bool rt_is_top_level(const RtTab *tab, const lua_Debug *frame) {
    return frame->linedefined == 0 || !*find_line(tab->source, frame->lastlinedefined);
}

static size_t name_length(const char *text) {
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || (text[length] && strchr("_.:", text[length]))) {
        length++;
    }
    return length;
}

static const char *skip_blanks(const char *text) {
    return text + strspn(text, " \t");
}

static const char *skip_word(const char *text, const char *word) {
    return name_length(text) == strlen(word) && rt_starts_with(text, word) ? skip_blanks(text + strlen(word)) : text;
}

// Reads "[local] function NAME" or "[local] NAME = function" at the start of a line.
static char *read_definition(const char *line) {
    const char *start = skip_word(skip_blanks(line), "local");
    const char *name = skip_word(start, "function");
    size_t length = name_length(name);
    const char *after = skip_blanks(name + length);
    const char *value = *after == '=' ? skip_blanks(after + 1) : after;
    bool defines = name != start || (*after == '=' && skip_word(value, "function") != value);
    return defines && length > 0 ? rt_copy(name, length) : NULL;
}

char *rt_function_name(const RtTab *tab, const lua_Debug *frame) {
    if (rt_is_top_level(tab, frame)) {
        return rt_strdup("(top level)");
    }
    char *name = read_definition(find_line(tab->source, frame->linedefined));
    return name ? name : rt_strdup(frame->name && strcmp(frame->name, "?") != 0 ? frame->name : "(anonymous)");
}
