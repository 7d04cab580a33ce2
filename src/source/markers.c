#include "source/markers.h"

#include "base/str.h"
#include "files/names.h"
#include "source/tokens.h"

#define NO_BREAK_SPACE "\xC2\xA0"

RtTabText *rt_tab_texts_find(const RtTabTexts *tabs, const char *name) {
    RtTabText *match = NULL;
    rt_array_each (tab, tabs) {
        if (strcmp(tab->name, name) == 0) {
            return tab;
        }
        match = !match && rt_names_match(tab->name, name) ? tab : match;
    }
    return match;
}

void rt_tab_texts_remove(RtTabTexts *tabs, RtTabText *tab) {
    free(tab->name);
    free(tab->path);
    free(tab->text);
    size_t index = (size_t)(tab - tabs->items);
    rt_array_remove(tabs, index);
}

void rt_tab_texts_free(RtTabTexts *tabs) {
    while (tabs->count > 0) {
        rt_tab_texts_remove(tabs, &tabs->items[tabs->count - 1]);
    }
    rt_array_free(tabs);
}

static size_t space_at(const char *text, const char *end) {
    if (text < end && (*text == ' ' || *text == '\t' || *text == '\n')) {
        return 1;
    }
    return end - text >= 2 && memcmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : 0;
}

// Drops the spaces at both ends.
static char *trimmed(const char *start, const char *end) {
    while (space_at(start, end)) {
        start += space_at(start, end);
    }
    const char *last = start;
    for (const char *at = start; at < end;) {
        size_t space = space_at(at, end);
        at += space ? space : 1;
        last = space ? last : at;
    }
    return rt_copy(start, (size_t)(last - start));
}

// A marker in a long string or comment is only text.
static bool ends_in_long_brackets(const char *start, const char *end) {
    if ((size_t)(end - start) > RT_LARGEST_OUTLINED_SOURCE) {
        return false;
    }
    RtTokens tokens = rt_tokenize(start, (size_t)(end - start));
    const RtToken *last = rt_token_at(&tokens, tokens.count - 2);
    bool open = last->kind == RT_TOKEN_BROKEN && (start[last->offset] == '[' || start[last->offset] == '-');
    rt_array_free(&tokens);
    return open;
}

// Takes over `name`, and returns it with the line added if a tab has it already.
static char *unused_name(const RtTabTexts *tabs, char *name, int line) {
    while (rt_tab_texts_find(tabs, name)) {
        char *longer = rt_format("%s (line %d)", name, line);
        free(name);
        name = longer;
    }
    return name;
}

// Takes over `tab.name`, which is NULL for the text before the first marker.
static void add_tab(RtTabTexts *tabs, RtTabText tab, const char *start, const char *end) {
    tab.name = unused_name(tabs, tab.name ? tab.name : rt_strdup(""), tab.line - 1);
    tab.path = rt_strdup(tab.path);
    tab.size = end > start ? (size_t)(end - start) : 0;
    tab.text = rt_copy(start, tab.size);
    *rt_array_push(tabs) = tab;
}

static void settle_leading_tab(RtTabTexts *tabs) {
    RtTabText *first = &tabs->items[0];
    char *words = trimmed(first->text, first->text + first->size);
    if (!*words && tabs->count > 1) {
        rt_tab_texts_remove(tabs, first);
    } else {
        char *name = unused_name(tabs, rt_strdup(rt_tab_texts_find(tabs, "Main") ? "(start)" : "Main"), 1);
        free(first->name);
        first->name = name;
    }
    free(words);
}

void rt_split_tabs(const char *path, const char *text, size_t size, RtTabTexts *tabs) {
    const char *end = text + size;
    const char *start = text;
    RtTabText tab = {.path = (char *)path, .line = 1};
    int number = 1;
    for (const char *line = text; line < end; number++) {
        const char *line_end = memchr(line, '\n', (size_t)(end - line));
        line_end = line_end ? line_end : end;
        const char *next = line_end + (line_end < end);
        bool marked = line_end - line > 3 && memcmp(line, "--#", 3) == 0 && space_at(line + 3, line_end);
        char *name = marked ? trimmed(line + 3, line_end) : NULL;
        if (name && *name && !ends_in_long_brackets(start, line)) {
            add_tab(tabs, tab, start, line > start ? line - 1 : line);
            tab.name = name;
            tab.line = number + 1;
            start = next;
        } else {
            free(name);
        }
        line = next;
    }
    add_tab(tabs, tab, start, end);
    settle_leading_tab(tabs);
}
