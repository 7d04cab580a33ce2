// Finding and listing files through the layers of a mount.
#include "files/sandbox/layers.h"

#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#include <errno.h>

#define LONGEST_PATH 2048

// True if the layer hides `rest`, or a folder above it, in the layers below.
static bool is_deleted(const RtSandbox *sandbox, const char *layer, const char *rest) {
    bool deleted = false;
    for (const char *slash = rest; !deleted && *slash; slash += 1 + strcspn(slash + 1, "/")) {
        char *tombstone = rt_format("%s%.*s/" RT_TOMBSTONE "%.*s", layer, (int)(slash - rest), rest,
                                    (int)strcspn(slash + 1, "/"), slash + 1);
        deleted = rt_is_file(tombstone) && !rt_map_get(&sandbox->retired, rt_path_hash(tombstone));
        free(tombstone);
    }
    return deleted;
}

static size_t visible_layers(const RtSandbox *sandbox, RtPlace place) {
    const RtStrings *layers = &place.stack->layers;
    size_t count = 1;
    while (count < layers->count && !is_deleted(sandbox, layers->items[count - 1], place.rest)) {
        count++;
    }
    return count;
}

// As rt_place_find, in one layer. What is out of reach looks missing, unless a link that is in reach leads to it.
static char *find_in_layer(const RtSandbox *sandbox, const char *layer, const char *rest) {
    char *joined = rt_format("%s%s", layer, rest);
    char *real = rt_path_resolve(joined);
    int code = !rt_sandbox_stack_of(sandbox, joined) ? ENOENT : !rt_sandbox_stack_of(sandbox, real) ? EACCES : 0;
    RtFileKind kind = code ? RT_FILE_MISSING : rt_file_info(joined).kind;
    if (!code &&
        ((kind != RT_FILE_REGULAR && kind != RT_FILE_FOLDER) || rt_map_get(&sandbox->retired, rt_path_hash(joined)))) {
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
    size_t count = visible_layers(sandbox, place);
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

void rt_names_merge(RtStrings *names) {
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

static bool is_shown(const RtSandbox *sandbox, RtPlace folder, size_t layer, const char *real_folder,
                     const char *name) {
    char *real = rt_path_tidy(real_folder, name);
    char *rest = rt_format("%s/%s", folder.rest, name);
    bool shown = !rt_starts_with(name, RT_RESERVED) && rt_sandbox_stack_of(sandbox, real);
    for (size_t above = 0; shown && above < layer; above++) {
        shown = !is_deleted(sandbox, folder.stack->layers.items[above], rest);
    }
    free(rest);
    free(real);
    return shown;
}

// Appends what one layer has in a folder: every name, or those that `word` may stand for.
static void list_layer(const RtSandbox *sandbox, RtPlace place, size_t layer, const char *word, RtStrings *names) {
    RtStrings found = {0};
    char *real = find_in_layer(sandbox, place.stack->layers.items[layer], place.rest);
    if (real && word) {
        rt_folder_index_find(sandbox->index, real, word, &found);
    } else if (real) {
        rt_folder_list(real, &found, NULL);
    }
    rt_array_each (name, &found) {
        char *path = word ? rt_path_tidy(real, *name) : NULL;
        if ((!path || rt_link_info(path).kind != RT_FILE_MISSING) && is_shown(sandbox, place, layer, real, *name)) {
            *rt_array_push(names) = rt_strdup(*name);
        }
        free(path);
    }
    rt_strings_free(&found);
    free(real);
}

static void list_place(const RtSandbox *sandbox, RtPlace place, const char *word, RtStrings *names) {
    for (size_t i = 0, count = visible_layers(sandbox, place); i < count; i++) {
        list_layer(sandbox, place, i, word, names);
    }
    if (place.stack->hidden_stack && (!word || *word == '.')) {
        RtStrings kept = {0};
        list_place(sandbox, (RtPlace){&sandbox->stacks.items[place.stack->hidden_stack], place.rest}, word, &kept);
        rt_array_each (name, &kept) {
            if (**name == '.') {
                *rt_array_push(names) = rt_strdup(*name);
            }
        }
        rt_strings_free(&kept);
    }
    rt_names_merge(names);
}

static RtPlace place_in(const RtSandbox *sandbox, const RtStack *stack, char *rest) {
    return (RtPlace){stack->hidden_stack && strstr(rest, "/.") ? &sandbox->stacks.items[stack->hidden_stack] : stack,
                     rest};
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
            list_place(sandbox, place_in(sandbox, stack, spelled.items), part, &names);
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

// Sets `place` to a part of `tidy`.
static const RtMountPoint *locate(const RtSandbox *sandbox, char *tidy, RtPlace *place) {
    const RtMountPoint *point = rt_sandbox_point_of(sandbox, tidy);
    char *rest = point ? (char *)rt_path_within(point->path, tidy) : NULL;
    if (!rest || strstr(rest, "/" RT_RESERVED)) {
        return NULL;
    }
    *place = place_in(sandbox, &sandbox->stacks.items[point->stack], rest);
    return point;
}

bool rt_place_of(const RtSandbox *sandbox, const char *path, bool exact_name, RtPlace *place, RtError *error) {
    if (!*path || strlen(path) >= LONGEST_PATH) {
        return rt_sandbox_fail(error, path, *path ? ENAMETOOLONG : ENOENT);
    }
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    RtPlace found;
    const RtMountPoint *point = locate(sandbox, tidy, &found);
    if (point && !exists(sandbox, found)) {
        char *rest = respell(sandbox, &sandbox->stacks.items[point->stack], found.rest, exact_name);
        free(tidy);
        tidy = rt_path_tidy(point->path, rest + (*rest == '/'));
        free(rest);
        point = locate(sandbox, tidy, &found); // the true spelling may lead into another mount
    }
    if (point) {
        *place = (RtPlace){found.stack, rt_strdup(found.rest)};
    }
    free(tidy);
    return point || rt_sandbox_fail(error, path, EACCES);
}

// The program learns nothing of a file that is kept from it, but the user is told why it was not found.
static void explain_refusal(const RtSandbox *sandbox, const char *path) {
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    const RtMountPoint *point = rt_sandbox_point_of(sandbox, tidy);
    const RtStack *stack = point ? &sandbox->stacks.items[point->stack] : NULL;
    const char *rest = point ? rt_path_within(point->path, tidy) : "";
    if (stack && (stack->only || strstr(rest, "/."))) {
        const char *folder = stack->layers.items[stack->layers.count - 1];
        char *real = rt_format("%s%s", folder, rest);
        bool refused = rt_file_info(real).kind != RT_FILE_MISSING && !rt_sandbox_stack_of(sandbox, real);
        if (refused && strstr(rest, "/.")) {
            rt_sandbox_notify(
                sandbox, RT_NOTICE_HIDDEN,
                rt_format("a program cannot read the hidden file %s; if it should, take the dot off the name", real));
        } else if (refused) {
            rt_sandbox_notify(sandbox, RT_NOTICE_NEIGHBOUR,
                              rt_format("%s lies directly in %s, so it cannot read the files beside it, such as %s; "
                                        "give it a folder of its own",
                                        stack->only, folder, rest + 1));
        }
        free(real);
    }
    free(tidy);
}

char *rt_sandbox_find_now(const RtSandbox *sandbox, const char *path, RtError *error) {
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
        explain_refusal(sandbox, path);
        rt_sandbox_fail(error, path, code);
    }
    return real;
}

bool rt_sandbox_check_folder(const RtSandbox *sandbox, const char *path, RtError *error) {
    bool is_file;
    char *real = rt_sandbox_locate(sandbox, path, &is_file, error);
    if (!real) {
        return false;
    }
    free(real);
    return !is_file || rt_sandbox_fail(error, path, ENOTDIR);
}

bool rt_sandbox_list_now(const RtSandbox *sandbox, const char *path, const char *word, RtStrings *names,
                         RtError *error) {
    RtPlace place;
    if (!rt_place_of(sandbox, path, false, &place, error)) {
        return false;
    }
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    rt_array_each (point, &sandbox->points) {
        const char *rest = rt_path_within(tidy, point->path);
        if (point->listed && rest && *rest && !strchr(rest + 1, '/')) {
            *rt_array_push(names) = rt_strdup(rest + 1);
        }
    }
    list_place(sandbox, place, word, names);
    free(tidy);
    free(place.rest);
    return true;
}

void rt_sandbox_refresh(RtSandbox *sandbox) {
    sandbox->changes++;
    rt_folder_index_clear(sandbox->index);
}

const char *rt_sandbox_working_folder(const RtSandbox *sandbox) {
    return sandbox->working_folder;
}

bool rt_sandbox_change_folder(RtSandbox *sandbox, const char *path, RtError *error) {
    if (!rt_sandbox_check_folder(sandbox, path, error)) {
        return false;
    }
    char *folder = rt_path_tidy(sandbox->working_folder, path);
    free(sandbox->working_folder);
    sandbox->working_folder = folder;
    return true;
}

void rt_sandbox_restore_folder(RtSandbox *sandbox, const char *folder) {
    char *copy = rt_strdup(folder);
    free(sandbox->working_folder);
    sandbox->working_folder = copy;
}
