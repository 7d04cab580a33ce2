#include "project/assets/packs.h"

#include "base/embedded.h"
#include "files/names.h"

#include <stdio.h>

#define USUAL_SIDE 100

typedef struct Row {
    char pack[128], item[128];
    char extension[8];
    int width, height;
    bool wanted; // of the pack being looked for
} Row;

static void read_field(const char **at, char *field, size_t size) {
    size_t length = strcspn(*at, "\t\n");
    snprintf(field, size, "%.*s", (int)length, *at);
    *at += length + ((*at)[length] == '\t');
}

static bool is_named(const char *name, const char *wanted) {
    return rt_names_match(name, wanted) || rt_name_is_mangled(name, wanted, true);
}

// `at` starts as NULL, and `row` zeroed.
static bool next_row(const char **at, const char *pack, Row *row) {
    *at = *at ? strchr(*at, '\n') + 1 : rt_embedded_find("data/packs.tsv")->text;
    while (**at == '#') {
        *at = strchr(*at, '\n') + 1;
    }
    if (!**at) {
        return false;
    }
    Row previous = *row;
    read_field(at, row->pack, sizeof row->pack);
    read_field(at, row->item, sizeof row->item);
    char *dot = strchr(row->item, '.');
    snprintf(row->extension, sizeof row->extension, "%s", dot ? dot + 1 : "png");
    row->item[strcspn(row->item, ".")] = '\0';
    row->wanted = strcmp(row->pack, previous.pack) == 0 ? previous.wanted : pack && is_named(row->pack, pack);
    char *end = (char *)*at;
    row->width = **at == '\n' ? 0 : (int)strtol(*at, &end, 10);
    row->height = row->width ? (int)strtol(end, NULL, 10) : 0;
    return true;
}

// With or without its extension.
static bool is_item(const Row *row, const char *wanted) {
    char file[sizeof row->item + sizeof row->extension];
    snprintf(file, sizeof file, "%s.%s", row->item, row->extension);
    return is_named(row->item, wanted) || is_named(file, wanted);
}

static void unmangle(char *name, size_t size, const char *given) {
    snprintf(name, size, "%s", given);
    for (char *underscore = name; (underscore = strchr(underscore, '_'));) {
        *underscore = ' ';
    }
}

RtPackItem rt_pack_item(const char *pack, const char *item) {
    RtPackItem found = {.width = USUAL_SIDE, .height = USUAL_SIDE};
    unmangle(found.pack, sizeof found.pack, pack);
    unmangle(found.item, sizeof found.item, item);
    Row row = {0};
    for (const char *at = NULL; !found.listed && next_row(&at, pack, &row);) {
        if (!row.wanted) {
            continue;
        }
        bool is_guess = strcmp(row.item, "*") == 0;
        found.known_pack = true;
        found.listed = *row.item && !is_guess && is_item(&row, item);
        found.sized = found.listed && row.width > 0;
        memcpy(found.pack, row.pack, sizeof found.pack);
        if (found.listed) {
            memcpy(found.item, row.item, sizeof found.item);
            memcpy(found.extension, row.extension, sizeof found.extension);
        }
        if (is_guess || found.sized) {
            found.width = row.width;
            found.height = row.height;
        }
    }
    return found;
}

bool rt_pack_list(const char *pack, RtStrings *names) {
    bool complete = false;
    Row row = {0};
    for (const char *at = NULL; next_row(&at, pack, &row);) {
        if (!pack && (names->count == 0 || strcmp(names->items[names->count - 1], row.pack) != 0)) {
            *rt_array_push(names) = rt_strdup(row.pack);
        } else if (row.wanted && *row.item && strcmp(row.item, "*") != 0) {
            *rt_array_push(names) = rt_format("%s.%s", row.item, row.extension);
            complete |= row.width > 0;
        }
    }
    return complete;
}
