#include "files/names.h"
#include "files/paths.h"
#include "files/sandbox/layers.h"
#include "platform/file.h"

#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <strings.h>
#include <sys/stat.h>

// Fingerprints that stand for no contents.
enum {
    ABSENT,
    BEING_WRITTEN
};

static uint64_t key_of(const char *path) {
    return rt_hash(path, strlen(path), 0);
}

static uint64_t fingerprint(const char *real) {
    size_t size;
    char *bytes = rt_file_read(real, &size, NULL);
    uint64_t hash = bytes ? rt_hash(bytes, size, 1) : ABSENT;
    free(bytes);
    return hash;
}

static void remember(RtSandbox *sandbox, const char *real, uint64_t contents) {
    uint64_t *old = rt_map_get(&sandbox->writes, key_of(real));
    sandbox->changes += !old || *old == ABSENT || contents == ABSENT;
    free(old);
    rt_map_set(&sandbox->writes, key_of(real), rt_copy(&contents, sizeof contents));
}

unsigned long rt_sandbox_changes(const RtSandbox *sandbox) {
    return sandbox->changes;
}

bool rt_sandbox_is_own_write(const RtSandbox *sandbox, const char *real) {
    const uint64_t *written = rt_map_get(&sandbox->writes, key_of(real));
    return written && (*written == BEING_WRITTEN || *written == fingerprint(real));
}

// Gives a stack a temporary top layer.
static bool protect(RtSandbox *sandbox, size_t index, RtError *error) {
    if (!sandbox->scratch.path && !rt_scratch_make(&sandbox->scratch, error)) {
        return false;
    }
    RtStack *stack = &sandbox->stacks.items[index];
    char *layer = rt_format("%s/%zu", sandbox->scratch.path, index);
    rt_array_push(&stack->layers);
    memmove(stack->layers.items + 1, stack->layers.items, (stack->layers.count - 1) * sizeof layer);
    stack->layers.items[0] = layer;
    stack->protected = true;
    *rt_array_push(&sandbox->entrances) = (RtEntrance){.path = rt_strdup(layer), .stack = index};
    return true;
}

// Other tools run commands that they find in these folders.
static bool is_for_tools(const char *rest) {
    static const char *const names[] = {"/.git", "/.hg", "/.vscode"};
    for (const char *part = rest; part; part = *part ? strchr(part + 1, '/') : NULL) {
        for (size_t i = 0; i < RT_COUNT(names); i++) {
            size_t length = strlen(names[i]);
            if (strncasecmp(part, names[i], length) == 0 && (part[length] == '/' || !part[length])) {
                return true;
            }
        }
    }
    return false;
}

// The entry in the top layer, with the links above it followed; also a link of its own, with `follow`.
static char *top_entry(RtPlace place, bool follow) {
    const char *top = place.stack->layers.items[0];
    char *joined = rt_format("%s%s", top, place.rest);
    char *parent = rt_path_parent(joined);
    char *real_parent = rt_path_resolve(parent);
    char *real = follow ? rt_path_resolve(joined) : rt_path_tidy(real_parent, rt_path_name(joined));
    const char *rest = rt_path_within(top, real);
    struct stat status;
    bool dangles = follow && lstat(real, &status) == 0 && S_ISLNK(status.st_mode);
    if (!rest || !*rest || dangles || is_for_tools(rest)) {
        free(real);
        real = NULL;
    }
    free(real_parent);
    free(parent);
    free(joined);
    return real;
}

typedef struct Target {
    RtPlace place;
    char *real; // in the top layer
} Target;

// Keeps errno, and passes `result` on.
static bool release(Target *target, bool result) {
    int code = errno;
    free(target->place.rest);
    free(target->real);
    errno = code;
    return result;
}

static bool aim(RtSandbox *sandbox, const char *path, bool follow, Target *target, RtError *error) {
    *target = (Target){0};
    if (!rt_place_of(sandbox, path, true, &target->place, error)) {
        return false;
    }
    const RtStack *stack = target->place.stack;
    if (!stack->writable) {
        rt_fail(error, "%.700s: Permission denied: a dependency can only be read", path);
        errno = EACCES;
        return false;
    }
    if (sandbox->protect && !stack->protected && !protect(sandbox, (size_t)(stack - sandbox->stacks.items), error)) {
        return false;
    }
    target->real = top_entry(target->place, follow);
    return target->real || rt_sandbox_fail(error, path, EACCES);
}

// A process that was killed while saving leaves a draft that is named after it.
static void sweep_drafts(const char *folder) {
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        bool is_draft = rt_starts_with(*name, RT_RESERVED) && rt_ends_with(*name, ".draft");
        long owner = is_draft ? strtol(*name + strlen(RT_RESERVED), NULL, 10) : 0;
        if (owner > 0 && kill((pid_t)owner, 0) != 0 && errno == ESRCH) {
            char *draft = rt_format("%s/%s", folder, *name);
            remove(draft);
            free(draft);
        }
    }
    rt_strings_free(&names);
}

static bool make_parent(RtSandbox *sandbox, const char *real, RtError *error) {
    char *parent = rt_path_parent(real);
    bool ok = rt_folder_make(parent, error);
    if (ok && !rt_map_get(&sandbox->swept, key_of(parent))) {
        rt_map_set(&sandbox->swept, key_of(parent), sandbox);
        sweep_drafts(parent);
    }
    free(parent);
    return ok;
}

static bool check_not_folder(const RtSandbox *sandbox, const char *path, const Target *target, RtError *error) {
    char *present = rt_place_find(sandbox, target->place, 0);
    bool is_folder = present && rt_is_folder(present);
    free(present);
    return !is_folder || rt_sandbox_fail(error, path, EISDIR);
}

bool rt_sandbox_write(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error) {
    if (size > RT_LARGEST_FILE) {
        errno = EFBIG;
        return rt_fail(error, "%.700s: the limit for a file is 1 GiB", path);
    }
    Target target;
    bool ok = aim(sandbox, path, true, &target, error) && check_not_folder(sandbox, path, &target, error) &&
              make_parent(sandbox, target.real, error) && rt_file_write(target.real, bytes, size, error);
    if (ok) {
        remember(sandbox, target.real, rt_hash(bytes, size, 1));
    }
    return release(&target, ok);
}

bool rt_sandbox_make_folder(RtSandbox *sandbox, const char *path, RtError *error) {
    Target target;
    sandbox->changes++;
    return release(&target, aim(sandbox, path, true, &target, error) && rt_folder_make(target.real, error));
}

// Hides what the lower layers have.
static bool bury(RtSandbox *sandbox, const Target *target, RtError *error) {
    char *below = rt_place_find(sandbox, target->place, 1);
    if (!below) {
        return true;
    }
    char *parent = rt_path_parent(target->real);
    char *tombstone = rt_format("%s/" RT_TOMBSTONE "%s", parent, rt_path_name(target->real));
    bool ok = rt_folder_make(parent, error) && rt_file_write(tombstone, "", 0, error);
    free(tombstone);
    free(parent);
    free(below);
    return ok;
}

static bool check_exists(const RtSandbox *sandbox, const char *path, const Target *target, RtError *error) {
    char *present = rt_place_find(sandbox, target->place, 0);
    bool found = present || rt_sandbox_fail(error, path, errno);
    free(present);
    return found;
}

bool rt_sandbox_remove(RtSandbox *sandbox, const char *path, RtError *error) {
    Target target;
    bool ok = aim(sandbox, path, false, &target, error) && check_exists(sandbox, path, &target, error) &&
              bury(sandbox, &target, error) && rt_remove_tree(target.real, error);
    if (ok) {
        remember(sandbox, target.real, ABSENT);
    }
    return release(&target, ok);
}

// Brings the present contents of a file to the top layer, if they are not there.
static bool copy_up(RtSandbox *sandbox, const char *path, const Target *target, RtError *error) {
    if (rt_is_file(target->real) || !rt_sandbox_is_file(sandbox, path)) {
        return true;
    }
    size_t size;
    char *bytes = rt_sandbox_read(sandbox, path, &size, error);
    bool ok = bytes && make_parent(sandbox, target->real, error) && rt_file_write(target->real, bytes, size, error);
    free(bytes);
    return ok;
}

static bool holds_link(const char *real) {
    struct stat status;
    if (lstat(real, &status) != 0) {
        return errno != ENOENT; // what cannot be examined may be one
    }
    RtStrings names = {0};
    bool found = S_ISLNK(status.st_mode) || (S_ISDIR(status.st_mode) && !rt_folder_list(real, &names, NULL));
    rt_array_each (name, &names) {
        char *child = rt_format("%s/%s", real, *name);
        found = found || holds_link(child);
        free(child);
    }
    rt_strings_free(&names);
    return found;
}

// Links in the data folder are taken for the user's own and followed, so a program must not be able to put one there.
static bool check_no_link(const char *path, const Target *target, RtError *error) {
    if (!holds_link(target->real)) {
        return true;
    }
    rt_fail(error, "%.700s: Permission denied: a program cannot move a symbolic link, or a folder with one", path);
    errno = EACCES;
    return false;
}

bool rt_sandbox_rename(RtSandbox *sandbox, const char *from, const char *to, RtError *error) {
    Target source, target = {0};
    bool ok = aim(sandbox, from, false, &source, error) && check_exists(sandbox, from, &source, error) &&
              check_no_link(from, &source, error) && aim(sandbox, to, false, &target, error);
    char *below = ok ? rt_place_find(sandbox, source.place, 1) : NULL;
    if (below && rt_is_folder(below)) {
        ok = rt_sandbox_fail(error, from, EXDEV);
    }
    free(below);
    ok = ok && copy_up(sandbox, from, &source, error) && make_parent(sandbox, target.real, error) &&
         (rename(source.real, target.real) == 0 || rt_sandbox_fail(error, from, errno)) &&
         bury(sandbox, &source, error);
    if (ok) {
        remember(sandbox, source.real, ABSENT);
        remember(sandbox, target.real, fingerprint(target.real));
    }
    return release(&source, release(&target, ok));
}

char *rt_sandbox_begin_write(RtSandbox *sandbox, const char *path, bool keep, RtError *error) {
    Target target;
    bool ok = aim(sandbox, path, true, &target, error) && check_not_folder(sandbox, path, &target, error);
    if (ok) {
        char *parent = rt_path_parent(path);
        ok = rt_sandbox_is_folder(sandbox, parent) || rt_sandbox_fail(error, path, ENOENT);
        free(parent);
    }
    ok = ok && make_parent(sandbox, target.real, error) && (!keep || copy_up(sandbox, path, &target, error));
    char *real = ok ? rt_strdup(target.real) : NULL;
    if (ok) {
        remember(sandbox, real, BEING_WRITTEN);
    }
    release(&target, ok);
    return real;
}

void rt_sandbox_end_write(RtSandbox *sandbox, const char *real) {
    remember(sandbox, real, fingerprint(real));
}
