// Replacing, removing and renaming whole files.
#include "files/paths.h"
#include "files/sandbox/target.h"

#include <errno.h>

static bool holds_bytes(const char *real, const void *bytes, size_t size) {
    size_t old_size = 0;
    char *old = rt_file_info(real).size == size ? rt_file_read(real, &old_size, NULL) : NULL;
    bool same = old && old_size == size && (size == 0 || memcmp(old, bytes, size) == 0);
    free(old);
    return same;
}

static bool replace(const RtWriteTarget *target, const void *bytes, size_t size, RtError *error) {
    bool foreign = rt_target_is_foreign(target);
    if (foreign && holds_bytes(target->real, bytes, size)) {
        return true;
    }
    int64_t cost = RT_ENTRY_COST + (int64_t)size - (foreign ? 0 : rt_tree_cost(target->real));
    if (!rt_sandbox_charge(target->sandbox, cost, error)) {
        return false;
    }
    uint64_t mark = rt_target_begin_change(target);
    bool ok = rt_target_preserve(target, true, error) && rt_file_write(target->real, bytes, size, error);
    rt_target_end_change(target, mark, ok);
    target->sandbox->disk_used -= ok ? 0 : cost;
    return ok;
}

bool rt_sandbox_write_now(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error) {
    if (size > RT_LARGEST_FILE) {
        errno = EFBIG;
        return rt_fail(error, "%.700s: the limit for a file is 1 GiB", path);
    }
    RtWriteTarget target;
    bool ok = rt_target_open(sandbox, path, true, &target, error) && rt_target_prepare_file(&target, error) &&
              replace(&target, bytes, size, error);
    return rt_target_release(&target, ok);
}

// Hides what the lower layers have.
static bool add_tombstone(const RtWriteTarget *target, RtError *error) {
    char *below = rt_place_find(target->sandbox, rt_target_place(target), 1);
    if (!below) {
        return true;
    }
    rt_place_note_original(target->sandbox, rt_target_place(target));
    char *parent = rt_path_parent(target->real);
    char *tombstone = rt_format("%s/" RT_TOMBSTONE "%s", parent, rt_path_name(target->real));
    bool ok = rt_target_make_parent(target, error) && rt_file_write(tombstone, "", 0, error);
    free(tombstone);
    free(parent);
    free(below);
    return ok;
}

static bool check_exists(const RtWriteTarget *target, RtError *error) {
    char *present = rt_place_find(target->sandbox, rt_target_place(target), 0);
    bool found = present || rt_sandbox_fail(error, target->path, errno);
    free(present);
    return found;
}

// What keeps a file or folder in its place.
enum {
    HOLDS_LINK = 1,
    HOLDS_UNREACHABLE = 2,
    HOLDS_READ_ONLY = 4,
};

static unsigned find_obstacles(const RtSandbox *sandbox, const char *real) {
    RtFileInfo info = rt_link_info(real);
    if (rt_starts_with(rt_path_name(real), RT_RESERVED) || info.kind == RT_FILE_MISSING) {
        return 0;
    }
    RtStrings names = {0};
    if (!rt_sandbox_stack_of(sandbox, real) || info.kind == RT_FILE_OTHER ||
        (info.kind == RT_FILE_FOLDER && !rt_folder_list(real, &names, NULL))) {
        return HOLDS_UNREACHABLE;
    }
    unsigned found = info.kind == RT_FILE_LINK ? HOLDS_LINK : info.read_only ? HOLDS_READ_ONLY : 0;
    rt_array_each (name, &names) {
        char *child = rt_path_tidy(real, *name);
        found |= find_obstacles(sandbox, child);
        free(child);
    }
    rt_strings_free(&names);
    return found;
}

static bool check_movable(const RtWriteTarget *target, unsigned obstacles, RtError *error) {
    if (rt_sandbox_holds_mount(target->sandbox, target->real)) {
        return rt_sandbox_deny(error, target->path, "it holds a folder that is in use");
    }
    unsigned found = find_obstacles(target->sandbox, target->real) & obstacles;
    return !found ||
           rt_sandbox_deny(error, target->path,
                           found & HOLDS_READ_ONLY ? "it is read-only, or holds a file that is"
                           : found & HOLDS_LINK    ? "a program cannot move a symbolic link, or a folder with one"
                                                   : "it holds hidden files, or another project's saves");
}

static bool check_empty(const RtWriteTarget *target, RtError *error) {
    RtStrings names = {0};
    bool is_link = rt_link_info(target->real).kind == RT_FILE_LINK;
    bool empty = is_link || !rt_sandbox_list(target->sandbox, target->path, &names, NULL) ||
                 (names.count == 0 && !(find_obstacles(target->sandbox, target->real) & HOLDS_UNREACHABLE));
    rt_strings_free(&names);
    return empty || rt_sandbox_fail(error, target->path, ENOTEMPTY);
}

// The real folder with the hidden files that the program made inside this one, for the caller to free; or NULL.
static char *hidden_folder(const RtWriteTarget *target) {
    const RtSandbox *sandbox = target->sandbox;
    size_t stack = rt_target_place(target).stack->hidden_stack;
    bool usable = stack && (!sandbox->protect || sandbox->stacks.items[stack].protected);
    return usable ? rt_format("%s%s", sandbox->stacks.items[stack].layers.items[0], target->rest) : NULL;
}

// The bytes that removing it would free.
static int64_t refund_for(const RtWriteTarget *target) {
    return rt_target_is_foreign(target) || rt_target_count_streams(target, 0) > 0 ? 0 : rt_tree_cost(target->real);
}

bool rt_sandbox_remove_now(RtSandbox *sandbox, const char *path, bool whole_tree, RtError *error) {
    RtWriteTarget target;
    if (!rt_target_open(sandbox, path, false, &target, error) || !check_exists(&target, error) ||
        !(whole_tree || check_empty(&target, error)) || !check_movable(&target, HOLDS_READ_ONLY, error)) {
        return rt_target_release(&target, false);
    }
    int64_t refund = refund_for(&target);
    uint64_t mark = rt_target_begin_change(&target);
    bool ok = add_tombstone(&target, error) && rt_target_preserve(&target, false, error) &&
              rt_remove_tree(target.real, error);
    rt_target_end_change(&target, mark, ok);
    char *hidden = hidden_folder(&target);
    if (ok && hidden) {
        rt_remove_tree(hidden, NULL);
    }
    sandbox->disk_used -= ok ? refund : 0;
    free(hidden);
    return rt_target_release(&target, ok);
}

// Links in the documents are taken for the user's own and followed, so a program must not be able to put one there.
static bool prepare_rename(const RtWriteTarget *source, const RtWriteTarget *target, RtError *error) {
    if (!check_movable(source, HOLDS_LINK | HOLDS_UNREACHABLE | HOLDS_READ_ONLY, error)) {
        return false;
    }
    if (rt_sandbox_is_file(source->sandbox, source->path)) {
        return rt_target_prepare_file(target, error) && rt_target_copy_up(source, error);
    }
    char *below = rt_place_find(source->sandbox, rt_target_place(source), 1);
    int code = below                                               ? EXDEV
               : rt_path_within(source->real, target->real)        ? EINVAL
               : rt_sandbox_is_file(target->sandbox, target->path) ? ENOTDIR
                                                                   : 0;
    free(below);
    return (!code || rt_sandbox_fail(error, source->path, code)) && check_empty(target, error) &&
           check_movable(target, HOLDS_READ_ONLY, error) && rt_target_make_parent(target, error);
}

static void move_hidden_files(const RtWriteTarget *source, const RtWriteTarget *target) {
    char *from = hidden_folder(source), *to = hidden_folder(target);
    char *parent = to ? rt_path_parent(to) : NULL;
    if (from && to && rt_is_folder(from) && rt_folder_make(parent, NULL)) {
        rt_file_rename(from, to);
    }
    free(parent);
    free(to);
    free(from);
}

// To the user, a file that is gone from its place is deleted, so the trash gets a copy of the source too.
static bool move(const RtWriteTarget *source, const RtWriteTarget *target, RtError *error) {
    RtSandbox *sandbox = source->sandbox;
    int64_t cost = (rt_target_is_foreign(source) ? rt_tree_cost(source->real) : 0) - refund_for(target);
    if (!rt_sandbox_charge(sandbox, cost, error)) {
        return false;
    }
    uint64_t source_mark = rt_target_begin_change(source), target_mark = rt_target_begin_change(target);
    bool ok = rt_target_preserve(source, true, error) && rt_target_preserve(target, true, error) &&
              rt_move_tree(source->real, target->real, error) && add_tombstone(source, error);
    rt_target_end_change(source, source_mark, ok);
    rt_target_end_change(target, target_mark, ok);
    if (ok) {
        move_hidden_files(source, target);
    } else if (cost < 0) {
        sandbox->disk_used -= cost;
    }
    return ok;
}

bool rt_sandbox_rename_now(RtSandbox *sandbox, const char *from, const char *to, RtError *error) {
    RtWriteTarget source, target = {0};
    bool ok = rt_target_open(sandbox, from, false, &source, error) && check_exists(&source, error) &&
              rt_target_open(sandbox, to, false, &target, error) &&
              (strcmp(source.real, target.real) == 0 ||
               (prepare_rename(&source, &target, error) && move(&source, &target, error)));
    return rt_target_release(&source, rt_target_release(&target, ok));
}
