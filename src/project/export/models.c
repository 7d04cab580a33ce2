// Every model format keeps the names of its other files as plain text, so they are found without importing it.
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"
#include "project/export/contents.h"

#include <ctype.h>

#define LONGEST_NAME 255

// Undoes a URI's %20, and the backslashes of Windows and of JSON.
static char *plain_name(const char *text, size_t length) {
    char *name = rt_alloc(length + 1, 1);
    for (size_t at = 0, kept = 0; at < length; at++) {
        if (text[at] == '%' && at + 2 < length && isxdigit((unsigned char)text[at + 1]) &&
            isxdigit((unsigned char)text[at + 2])) {
            name[kept++] = (char)strtol((char[]){text[at + 1], text[at + 2], '\0'}, NULL, 16);
            at += 2;
        } else {
            name[kept++] = (char)(text[at] == '\\' ? '/' : text[at]);
        }
    }
    return name;
}

static bool can_be_in_name(char byte) {
    return (unsigned char)byte >= ' ' && !strchr("\"<>", byte);
}

// A name may hold spaces, so this takes the longest that ends at `end` and is a file.
static void add_name_before(const RtSandbox *sandbox, const char *folder, const char *bytes, size_t end,
                            RtStrings *paths) {
    size_t first = end;
    while (first > 0 && end - first < LONGEST_NAME && can_be_in_name(bytes[first - 1])) {
        first--;
    }
    for (size_t start = first; start < end; start++) {
        if (start > first && !strchr(" /\\", bytes[start - 1])) {
            continue;
        }
        char *name = plain_name(bytes + start, end - start);
        char *path = rt_path_tidy(folder, name);
        free(name);
        if (rt_sandbox_is_file(sandbox, path)) {
            *rt_array_push(paths) = path;
            return;
        }
        free(path);
    }
}

void rt_list_model_parts(const RtSandbox *sandbox, const char *path, RtStrings *paths) {
    size_t size = 0;
    char *bytes = rt_sandbox_read(sandbox, path, &size, NULL);
    char *folder = rt_path_parent(path);
    for (size_t dot = 0; bytes && dot < size; dot++) {
        if (bytes[dot] != '.' || !isalpha((unsigned char)bytes[dot + 1])) {
            continue;
        }
        char name[8] = "a.";
        size_t length = 0;
        for (; length < sizeof name - 3 && isalpha((unsigned char)bytes[dot + 1 + length]); length++) {
            name[2 + length] = bytes[dot + 1 + length];
        }
        if (rt_name_has_extension(name, "mtl bin png jpg jpeg gif bmp webp tga")) {
            add_name_before(sandbox, folder, bytes, dot + 1 + length, paths);
        }
    }
    free(folder);
    free(bytes);
}
