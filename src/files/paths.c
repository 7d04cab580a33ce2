#include "files/paths.h"

#include "base/map.h"
#include "platform/file.h"

static void append_parts(RtBuffer *tidy, const char *path) {
    while (*path) {
        size_t length = strcspn(path, "/");
        if (length == 2 && rt_starts_with(path, "..")) {
            while (tidy->count > 0 && tidy->items[--tidy->count] != '/') {
            }
        } else if (length > 1 || (length == 1 && *path != '.')) {
            rt_buffer_append(tidy, "/", 1);
            rt_buffer_append(tidy, path, length);
        }
        path += length + (path[length] == '/');
    }
}

char *rt_path_tidy(const char *folder, const char *path) {
    RtBuffer tidy = {0};
    append_parts(&tidy, *path == '/' ? "" : folder);
    append_parts(&tidy, path);
    rt_buffer_append(&tidy, "/", tidy.count == 0);
    return tidy.items;
}

char *rt_path_resolve(const char *path) {
    char *start = rt_strdup(path);
    char *real = rt_path_real(start);
    for (char *slash; !real && (slash = strrchr(start, '/'));) {
        *slash = '\0';
        real = rt_path_real(*start ? start : "/");
    }
    const char *rest = real ? path + strlen(start) : path;
    real = real ? real : rt_path_real(".");
    char *resolved = rt_path_tidy(real ? real : "/", rest + strspn(rest, "/"));
    free(real);
    free(start);
    return resolved;
}

uint64_t rt_path_hash(const char *path) {
    return rt_hash(path, strlen(path), 0);
}

const char *rt_path_within(const char *folder, const char *path) {
    size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    bool inside = strncmp(path, folder, length) == 0 && (path[length] == '/' || path[length] == '\0');
    return inside ? path + length : NULL;
}
