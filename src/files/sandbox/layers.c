#include "files/sandbox/layers.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#include <errno.h>
#include <limits.h>
#include <unistd.h>

RtSandbox *rt_sandbox_new(bool protect) {
    RtSandbox *sandbox = rt_new(RtSandbox);
    sandbox->protect = protect;
    return sandbox;
}

void rt_sandbox_free(RtSandbox *sandbox) {
    rt_scratch_remove(&sandbox->scratch);
    rt_array_each (stack, &sandbox->stacks) {
        rt_strings_free(&stack->layers);
    }
    rt_array_each (entrance, &sandbox->entrances) {
        free(entrance->path);
    }
    rt_array_free(&sandbox->stacks);
    rt_array_free(&sandbox->entrances);
    rt_map_free(&sandbox->writes, free);
    rt_map_free(&sandbox->swept, NULL);
    free(sandbox->working_folder);
    free(sandbox);
}

static const RtEntrance *entrance_at(const RtSandbox *sandbox, const char *path) {
    rt_array_each (entrance, &sandbox->entrances) {
        if (strcmp(entrance->path, path) == 0) {
            return entrance;
        }
    }
    return NULL;
}

static void add_entrance(RtSandbox *sandbox, const char *path, size_t stack, bool listed) {
    if (!entrance_at(sandbox, path)) {
        *rt_array_push(&sandbox->entrances) = (RtEntrance){rt_strdup(path), stack, listed};
    }
}

void rt_sandbox_mount(RtSandbox *sandbox, RtMount mount) {
    if (entrance_at(sandbox, mount.path)) {
        return;
    }
    RtStack stack = {.writable = mount.saves != NULL, .hide_dotfiles = mount.hide_dotfiles};
    if (mount.saves && strcmp(mount.saves, mount.folder) != 0) {
        *rt_array_push(&stack.layers) = rt_strdup(mount.saves);
    }
    *rt_array_push(&stack.layers) = rt_strdup(mount.folder);
    add_entrance(sandbox, mount.path, sandbox->stacks.count, true);
    // Real paths work too, because one file may name another beside it.
    rt_array_each (layer, &stack.layers) {
        add_entrance(sandbox, *layer, sandbox->stacks.count, false);
    }
    *rt_array_push(&sandbox->stacks) = stack;
    if (!sandbox->working_folder) {
        sandbox->working_folder = rt_strdup(mount.path);
    }
}

void rt_sandbox_alias(RtSandbox *sandbox, const char *path, const char *target) {
    add_entrance(sandbox, path, entrance_at(sandbox, target)->stack, true);
}

bool rt_sandbox_fail(RtError *error, const char *path, int code) {
    const char *outside = "Permission denied: a program may use only its project, its dependencies and the data folder";
    rt_fail(error, "%.700s: %s", path, code == EACCES ? outside : strerror(code));
    errno = code;
    return false;
}

static const RtEntrance *nearest_entrance(const RtSandbox *sandbox, const char *path) {
    const RtEntrance *nearest = NULL;
    rt_array_each (entrance, &sandbox->entrances) {
        if (rt_path_within(entrance->path, path) && (!nearest || strlen(entrance->path) > strlen(nearest->path))) {
            nearest = entrance;
        }
    }
    return nearest;
}

static bool is_allowed(const RtSandbox *sandbox, const char *real) {
    rt_array_each (stack, &sandbox->stacks) {
        for (size_t i = 0; i < stack->layers.count; i++) {
            const char *rest = rt_path_within(stack->layers.items[i], real);
            if (rest && !(stack->hide_dotfiles && i + 1 == stack->layers.count && strstr(rest, "/."))) {
                return true;
            }
        }
    }
    return false;
}

// True if the layer hides `rest`, or a folder above it, in the layers below.
static bool is_buried(const char *layer, const char *rest) {
    bool buried = false;
    for (const char *slash = rest; !buried && *slash; slash += 1 + strcspn(slash + 1, "/")) {
        char *tombstone = rt_format("%s%.*s/" RT_TOMBSTONE "%.*s", layer, (int)(slash - rest), rest,
                                    (int)strcspn(slash + 1, "/"), slash + 1);
        buried = access(tombstone, F_OK) == 0;
        free(tombstone);
    }
    return buried;
}

static size_t visible_layers(RtPlace place) {
    size_t count = 1;
    while (count < place.stack->layers.count && !is_buried(place.stack->layers.items[count - 1], place.rest)) {
        count++;
    }
    return count;
}

// As rt_place_find, in one layer.
static char *find_in_layer(const RtSandbox *sandbox, const char *layer, const char *rest) {
    char *joined = rt_format("%s%s", layer, rest);
    char *real = rt_path_resolve(joined);
    int code = is_allowed(sandbox, real) ? 0 : strcmp(real, joined) == 0 ? ENOENT : EACCES;
    if (!code && !rt_is_file(joined) && !rt_is_folder(joined)) {
        code = ENOENT;
    }
    free(joined);
    if (code) {
        free(real);
        errno = code;
        return NULL;
    }
    return real;
}

char *rt_place_find(const RtSandbox *sandbox, RtPlace place, size_t first_layer) {
    size_t count = visible_layers(place);
    char *real = NULL;
    errno = ENOENT;
    for (size_t i = first_layer; i < count && !real && errno == ENOENT; i++) {
        real = find_in_layer(sandbox, place.stack->layers.items[i], place.rest);
    }
    return real;
}

static bool exists(const RtSandbox *sandbox, RtPlace place) {
    char *real = rt_place_find(sandbox, place, 0);
    bool found = real != NULL;
    free(real);
    return found;
}

static void sort_and_merge(RtStrings *names) {
    rt_strings_sort(names);
    size_t kept = 0;
    rt_array_each (name, names) {
        if (kept > 0 && strcmp(names->items[kept - 1], *name) == 0) {
            free(*name);
        } else {
            names->items[kept++] = *name;
        }
    }
    names->count = kept;
}

static bool is_shown(RtPlace folder, size_t layer, const char *name) {
    const RtStrings *layers = &folder.stack->layers;
    bool is_last = layer + 1 == layers->count;
    bool shown = !rt_starts_with(name, is_last && folder.stack->hide_dotfiles ? "." : RT_RESERVED);
    for (size_t above = 0; shown && above < layer; above++) {
        char *rest = rt_format("%s/%s", folder.rest, name);
        shown = !is_buried(layers->items[above], rest);
        free(rest);
    }
    return shown;
}

static void list_place(const RtSandbox *sandbox, RtPlace place, RtStrings *names) {
    for (size_t i = 0, count = visible_layers(place); i < count; i++) {
        RtStrings found = {0};
        char *real = find_in_layer(sandbox, place.stack->layers.items[i], place.rest);
        if (real) {
            rt_folder_list(real, &found, NULL);
        }
        rt_array_each (name, &found) {
            if (is_shown(place, i, *name)) {
                *rt_array_push(names) = rt_strdup(*name);
            }
        }
        rt_strings_free(&found);
        free(real);
    }
    sort_and_merge(names);
}

// `rest`, with each part spelled as on disk for as long as there is one that matches.
static char *respell(const RtSandbox *sandbox, const RtStack *stack, const char *rest, bool exact_name) {
    RtBuffer spelled = {0};
    rt_buffer_append(&spelled, "", 0);
    for (bool found = true; found && *rest;) {
        char *part = rt_copy(rest + 1, strcspn(rest + 1, "/"));
        rest += 1 + strlen(part);
        RtStrings names = {0};
        if (*rest || !exact_name) {
            list_place(sandbox, (RtPlace){stack, spelled.items}, &names);
        }
        const char *match = rt_names_find(&names, part);
        found = match != NULL;
        rt_buffer_printf(&spelled, "/%s", found ? match : part);
        rt_strings_free(&names);
        free(part);
    }
    rt_buffer_printf(&spelled, "%s", rest);
    return spelled.items;
}

bool rt_place_of(const RtSandbox *sandbox, const char *path, bool exact_name, RtPlace *place, RtError *error) {
    if (!*path || strnlen(path, PATH_MAX / 2) == PATH_MAX / 2) {
        return rt_sandbox_fail(error, path, *path ? ENAMETOOLONG : ENOENT);
    }
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    const RtEntrance *entrance = nearest_entrance(sandbox, tidy);
    const char *rest = entrance ? rt_path_within(entrance->path, tidy) : NULL;
    bool allowed = rest && !strstr(rest, "/" RT_RESERVED);
    if (allowed) {
        *place = (RtPlace){&sandbox->stacks.items[entrance->stack], (char *)rest};
        place->rest = exists(sandbox, *place) ? rt_strdup(rest) : respell(sandbox, place->stack, rest, exact_name);
    }
    free(tidy);
    return allowed || rt_sandbox_fail(error, path, EACCES);
}

char *rt_sandbox_find(const RtSandbox *sandbox, const char *path, RtError *error) {
    RtPlace place;
    if (!rt_place_of(sandbox, path, false, &place, error)) {
        return NULL;
    }
    char *real = rt_place_find(sandbox, place, 0);
    int code = errno;
    if (!real && !*place.rest) {
        real = rt_strdup(place.stack->layers.items[0]); // a mount is there before anything is saved in it
    }
    free(place.rest);
    if (!real) {
        rt_sandbox_fail(error, path, code);
    }
    return real;
}

bool rt_sandbox_is_file(const RtSandbox *sandbox, const char *path) {
    char *real = rt_sandbox_find(sandbox, path, NULL);
    bool is_file = real && rt_is_file(real);
    free(real);
    return is_file;
}

bool rt_sandbox_is_folder(const RtSandbox *sandbox, const char *path) {
    char *real = rt_sandbox_find(sandbox, path, NULL);
    bool is_folder = real && !rt_is_file(real);
    free(real);
    return is_folder;
}

char *rt_sandbox_read(const RtSandbox *sandbox, const char *path, size_t *size, RtError *error) {
    char *real = rt_sandbox_find(sandbox, path, error);
    if (!real) {
        return NULL;
    }
    char *bytes = rt_file_read(real, size, error);
    free(real);
    errno = bytes ? 0 : EIO;
    return bytes;
}

static bool check_folder(const RtSandbox *sandbox, const char *path, RtError *error) {
    char *real = rt_sandbox_find(sandbox, path, error);
    if (!real) {
        return false;
    }
    bool is_file = rt_is_file(real);
    free(real);
    return !is_file || rt_sandbox_fail(error, path, ENOTDIR);
}

bool rt_sandbox_list(const RtSandbox *sandbox, const char *path, RtStrings *names, RtError *error) {
    RtPlace place;
    if (!check_folder(sandbox, path, error) || !rt_place_of(sandbox, path, false, &place, error)) {
        return false;
    }
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    rt_array_each (entrance, &sandbox->entrances) {
        const char *rest = rt_path_within(tidy, entrance->path);
        if (entrance->listed && rest && *rest && !strchr(rest + 1, '/')) {
            *rt_array_push(names) = rt_strdup(rest + 1);
        }
    }
    list_place(sandbox, place, names);
    free(tidy);
    free(place.rest);
    return true;
}

const char *rt_sandbox_working_folder(const RtSandbox *sandbox) {
    return sandbox->working_folder;
}

bool rt_sandbox_change_folder(RtSandbox *sandbox, const char *path, RtError *error) {
    if (!check_folder(sandbox, path, error)) {
        return false;
    }
    char *folder = rt_path_tidy(sandbox->working_folder, path);
    free(sandbox->working_folder);
    sandbox->working_folder = folder;
    return true;
}
