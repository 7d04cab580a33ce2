// A saved copy, or a tombstone, stands only for as long as the shipped file under it stays the same.
#include "files/paths.h"
#include "files/sandbox/layers.h"
#include "files/trash.h"
#include "platform/file.h"

#include <inttypes.h>

static uint64_t hash_contents(const char *real) {
    size_t size;
    char *bytes = rt_file_read(real, &size, NULL);
    uint64_t hash = bytes ? rt_hash(bytes, size, 0) : 0;
    RtStrings names = {0};
    if (rt_link_info(real).kind == RT_FILE_FOLDER) {
        rt_folder_list(real, &names, NULL);
    }
    rt_array_each (name, &names) {
        char *child = rt_path_tidy(real, *name);
        hash = rt_hash(*name, strlen(*name), hash + hash_contents(child));
        free(child);
    }
    rt_strings_free(&names);
    free(bytes);
    return hash;
}

// The shipped file of a place, for the caller to free; or NULL.
static char *original_of(const RtSandbox *sandbox, RtPlace place) {
    char *real = rt_format("%s%s", place.stack->layers.items[1], place.rest);
    if (rt_sandbox_stack_of(sandbox, real) && rt_file_info(real).kind != RT_FILE_MISSING) {
        return real;
    }
    free(real);
    return NULL;
}

static char *note_path(RtPlace place) {
    return rt_format("%s/%016" PRIx64, place.stack->originals, rt_path_hash(place.rest));
}

// 0 if nothing is noted.
static uint64_t read_note(RtPlace place) {
    char *path = note_path(place);
    char *text = rt_file_read(path, NULL, NULL);
    uint64_t hash = text ? strtoull(text, NULL, 16) : 0;
    free(text);
    free(path);
    return hash;
}

static void write_note(RtPlace place, uint64_t hash) {
    char *path = note_path(place);
    char *text = rt_format("%016" PRIx64 " %s\n", hash, place.rest);
    if (rt_folder_make(place.stack->originals, NULL)) {
        rt_file_write(path, text, strlen(text), NULL);
    }
    free(text);
    free(path);
}

static bool has_originals(const RtStack *stack) {
    return stack->originals && stack->layers.count == 2;
}

void rt_place_note_original(const RtSandbox *sandbox, RtPlace place) {
    char *original = has_originals(place.stack) && !sandbox->protect ? original_of(sandbox, place) : NULL;
    uint64_t hash = original ? hash_contents(original) | 1 : 0;
    if (hash && hash != read_note(place)) {
        write_note(place, hash);
    }
    free(original);
}

static bool retire(RtSandbox *sandbox, const char *copy, const char *rest) {
    if (sandbox->protect) {
        rt_map_set(&sandbox->retired, rt_path_hash(copy), sandbox);
        return true;
    }
    if (rt_starts_with(rt_path_name(copy), RT_TOMBSTONE)) {
        return remove(copy) == 0;
    }
    rt_sandbox_notify(
        sandbox, RT_NOTICE_RETIRED,
        rt_format(
            "the project has a new %s, so the copy that it saved earlier is in the trash; see `reticle trash list`",
            rest + 1));
    return rt_trash_put(sandbox->trash, copy, false, NULL);
}

// Returns the hash to note for the place, or 0 to leave its note as it is.
static uint64_t review_copy(RtSandbox *sandbox, RtPlace place, const char *copy, const char *original, bool adopt) {
    bool is_private = place.stack->private_layers > 0;
    uint64_t noted = read_note(place);
    bool is_own = is_private || (noted && rt_starts_with(rt_path_name(copy), RT_TOMBSTONE)) ||
                  rt_ledger_has(&sandbox->ledger, rt_ledger_mark(copy));
    uint64_t hash = is_own ? hash_contents(original) | 1 : 0;
    if (!is_own || hash == noted) {
        return 0;
    }
    return (adopt && !noted) || retire(sandbox, copy, place.rest) ? hash : 0;
}

// A place may have both a tombstone and a copy. The tombstone is reviewed first, and leaves the note to the copy.
static void review_folder(RtSandbox *sandbox, RtPlace folder, bool adopt) {
    char *top = rt_format("%s%s", folder.stack->layers.items[0], folder.rest);
    RtStrings names = {0};
    rt_folder_list(top, &names, NULL);
    for (int tombstones = 1; tombstones >= 0; tombstones--) {
        rt_array_each (name, &names) {
            if (rt_starts_with(*name, RT_TOMBSTONE) != tombstones) {
                continue;
            }
            const char *plain = *name + (tombstones ? strlen(RT_TOMBSTONE) : 0);
            RtPlace place = {folder.stack, rt_format("%s/%s", folder.rest, plain)};
            char *entry = rt_path_tidy(top, *name);
            char *copy = rt_path_tidy(top, plain);
            char *original = original_of(sandbox, place);
            if (original && rt_link_info(entry).kind == RT_FILE_FOLDER && rt_is_folder(original)) {
                review_folder(sandbox, place, adopt);
            } else if (original) {
                uint64_t hash = review_copy(sandbox, place, entry, original, adopt);
                if (hash && !sandbox->protect && !(tombstones && rt_is_file(copy))) {
                    write_note(place, hash);
                }
            }
            free(original);
            free(copy);
            free(entry);
            free(place.rest);
        }
    }
    rt_strings_free(&names);
    free(top);
}

void rt_sandbox_retire_copies(RtSandbox *sandbox, bool adopt) {
    rt_array_each (stack, &sandbox->stacks) {
        if (has_originals(stack)) {
            review_folder(sandbox, (RtPlace){stack, ""}, adopt);
        }
    }
    rt_sandbox_refresh(sandbox);
}
