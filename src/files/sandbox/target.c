#include "files/sandbox/target.h"

#include "files/paths.h"
#include "files/trash.h"

#include <errno.h>

typedef struct LastWrite {
    uint64_t stamp; // 0 after a removal
    int streams;    // that are still writing
    bool claimed;   // one of those has made the file the program's own, though the ledger may lag behind its writes
} LastWrite;

static LastWrite *last_write(RtSandbox *sandbox, const char *real) {
    LastWrite *write = rt_map_get(&sandbox->writes, rt_path_hash(real));
    if (!write) {
        write = rt_new(LastWrite);
        rt_map_set(&sandbox->writes, rt_path_hash(real), write);
    }
    return write;
}

bool rt_sandbox_is_own_write(const RtSandbox *sandbox, const char *real) {
    const LastWrite *write = rt_map_get(&sandbox->writes, rt_path_hash(real));
    return write && (write->streams > 0 || write->stamp == rt_file_stamp(real));
}

bool rt_sandbox_charge(RtSandbox *sandbox, int64_t bytes, RtError *error) {
    if (bytes <= 0 || sandbox->disk_used + bytes <= sandbox->disk_limit) {
        sandbox->disk_used += bytes;
        return true;
    }
    char *text = rt_format("a run may add %lld MB to the disk, and this would be more; --disk MB raises the limit",
                           (long long)(sandbox->disk_limit >> 20));
    rt_fail(error, "%s", text);
    rt_sandbox_notify(sandbox, RT_NOTICE_DISK, text); // few programs look at what file:write returns
    errno = ENOSPC;
    return false;
}

int64_t rt_tree_cost(const char *real) {
    RtFileInfo info = rt_link_info(real);
    int64_t cost = info.kind == RT_FILE_MISSING ? 0 : RT_ENTRY_COST;
    if (info.kind != RT_FILE_FOLDER) {
        return cost + (int64_t)info.size;
    }
    RtStrings names = {0};
    rt_folder_list(real, &names, NULL);
    rt_array_each (name, &names) {
        char *child = rt_path_tidy(real, *name);
        cost += rt_tree_cost(child);
        free(child);
    }
    rt_strings_free(&names);
    return cost;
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
    stack->private_layers++;
    stack->protected = true;
    *rt_array_push(&sandbox->points) = (RtMountPoint){.path = rt_strdup(layer), .stack = index};
    return true;
}

// The entry in the top layer, with the links above it followed; also a link of its own, with `follow`.
static char *top_entry(const RtSandbox *sandbox, RtPlace place, bool follow) {
    const char *top = place.stack->layers.items[0];
    char *joined = rt_format("%s%s", top, place.rest);
    char *parent = rt_path_parent(joined);
    char *real_parent = rt_path_resolve(parent);
    char *real = follow ? rt_path_resolve(joined) : rt_path_tidy(real_parent, rt_path_name(joined));
    const char *rest = rt_path_within(top, real);
    bool dangles = follow && rt_link_info(real).kind == RT_FILE_LINK;
    const RtStack *holder = rt_sandbox_stack_of(sandbox, real);
    if (!rest || !*rest || dangles || holder != place.stack) {
        free(real);
        real = NULL;
    }
    free(real_parent);
    free(parent);
    free(joined);
    return real;
}

bool rt_target_open(RtSandbox *sandbox, const char *path, bool follow, RtWriteTarget *target, RtError *error) {
    *target = (RtWriteTarget){sandbox, .path = rt_strdup(path)};
    RtPlace place;
    if (!rt_place_of(sandbox, path, true, &place, error)) {
        return false;
    }
    target->stack = (size_t)(place.stack - sandbox->stacks.items);
    target->rest = place.rest;
    if (place.stack->read_only) {
        rt_fail(error, "%.700s: Permission denied: %s can only be read", path, place.stack->read_only);
        errno = EACCES;
        return false;
    }
    if (sandbox->protect && !place.stack->protected && !protect(sandbox, target->stack, error)) {
        return false;
    }
    target->real = top_entry(sandbox, place, follow);
    return target->real || rt_sandbox_fail(error, path, EACCES);
}

bool rt_target_release(RtWriteTarget *target, bool result) {
    int code = errno;
    free(target->path);
    free(target->rest);
    free(target->real);
    errno = code;
    return result;
}

RtPlace rt_target_place(const RtWriteTarget *target) {
    return (RtPlace){&target->sandbox->stacks.items[target->stack], target->rest};
}

static bool is_private(const RtWriteTarget *target) {
    return rt_target_place(target).stack->private_layers > 0;
}

static bool make_folders(const RtWriteTarget *target, const char *folder, RtError *error) {
    if (rt_is_folder(folder)) {
        return true;
    }
    char *parent = rt_path_parent(folder);
    bool ok = make_folders(target, parent, error) && rt_sandbox_charge(target->sandbox, RT_ENTRY_COST, error);
    rt_folder_index_before_change(target->sandbox->index, folder);
    ok = ok && rt_folder_make(folder, error);
    rt_folder_index_after_change(target->sandbox->index, folder);
    if (ok && !is_private(target)) {
        rt_ledger_replace(&target->sandbox->ledger, 0, rt_ledger_mark(folder));
    }
    target->sandbox->changes++;
    free(parent);
    return ok;
}

bool rt_sandbox_make_folder_now(RtSandbox *sandbox, const char *path, RtError *error) {
    RtWriteTarget target;
    bool ok = rt_target_open(sandbox, path, true, &target, error) && make_folders(&target, target.real, error);
    return rt_target_release(&target, ok);
}

bool rt_target_make_parent(const RtWriteTarget *target, RtError *error) {
    char *parent = rt_path_parent(target->real);
    bool ok = make_folders(target, parent, error);
    if (ok && !rt_map_get(&target->sandbox->swept, rt_path_hash(parent))) {
        rt_map_set(&target->sandbox->swept, rt_path_hash(parent), target->sandbox);
        rt_drafts_sweep(parent);
    }
    free(parent);
    return ok;
}

bool rt_target_prepare_file(const RtWriteTarget *target, RtError *error) {
    char *present = rt_place_find(target->sandbox, rt_target_place(target), 0);
    bool is_folder = present && rt_is_folder(present);
    free(present);
    if (is_folder) {
        return rt_sandbox_fail(error, target->path, EISDIR);
    }
    RtFileInfo info = rt_link_info(target->real);
    if (info.kind == RT_FILE_OTHER || info.read_only) {
        return rt_sandbox_deny(error, target->path, info.read_only ? "the file is read-only" : "it is not a file");
    }
    rt_place_note_original(target->sandbox, rt_target_place(target));
    return rt_target_make_parent(target, error);
}

bool rt_target_copy_up(const RtWriteTarget *target, RtError *error) {
    if (rt_is_file(target->real) || !rt_sandbox_is_file(target->sandbox, target->path)) {
        return true;
    }
    size_t size;
    char *bytes = rt_sandbox_read(target->sandbox, target->path, &size, error);
    bool ok = bytes && rt_sandbox_write(target->sandbox, target->path, bytes, size, error);
    free(bytes);
    return ok;
}

static bool holds_foreign(RtSandbox *sandbox, const char *real) {
    uint64_t mark = rt_ledger_mark(real);
    bool foreign = mark && !rt_ledger_has(&sandbox->ledger, mark);
    RtStrings names = {0};
    if (!foreign && rt_link_info(real).kind == RT_FILE_FOLDER) {
        foreign = !rt_folder_list(real, &names, NULL);
    }
    rt_array_each (name, &names) {
        char *child = rt_path_tidy(real, *name);
        foreign = foreign || holds_foreign(sandbox, child);
        free(child);
    }
    rt_strings_free(&names);
    return foreign;
}

bool rt_target_is_foreign(const RtWriteTarget *target) {
    const LastWrite *write = rt_map_get(&target->sandbox->writes, rt_path_hash(target->real));
    return !is_private(target) && !(write && write->claimed) && holds_foreign(target->sandbox, target->real);
}

bool rt_target_preserve(const RtWriteTarget *target, bool copy, RtError *error) {
    if (!rt_target_is_foreign(target)) {
        return true;
    }
    if (!rt_trash_put(target->sandbox->trash, target->real, copy, error)) {
        errno = EIO;
        return false;
    }
    rt_sandbox_notify(target->sandbox, RT_NOTICE_TRASH,
                      rt_format("the program changed or deleted %s, which it did not make. That, and any other such "
                                "file, stays in the trash for %d days: see `reticle trash list`",
                                target->real, RT_TRASH_DAYS));
    return true;
}

uint64_t rt_target_begin_change(const RtWriteTarget *target) {
    rt_folder_index_before_change(target->sandbox->index, target->real);
    return rt_ledger_mark(target->real);
}

void rt_target_end_change(const RtWriteTarget *target, uint64_t old_mark, bool made) {
    int code = errno;
    RtSandbox *sandbox = target->sandbox;
    rt_folder_index_after_change(sandbox->index, target->real);
    uint64_t mark = rt_ledger_mark(target->real);
    sandbox->changes += !old_mark || !mark;
    if (made) {
        LastWrite *write = last_write(sandbox, target->real);
        write->stamp = rt_file_stamp(target->real);
        write->claimed = write->streams > 0;
    }
    if (made && !is_private(target)) {
        rt_ledger_replace(&sandbox->ledger, old_mark, mark);
    }
    errno = code;
}

int rt_target_count_streams(const RtWriteTarget *target, int change) {
    if (change == 0 && !rt_map_get(&target->sandbox->writes, rt_path_hash(target->real))) {
        return 0;
    }
    LastWrite *write = last_write(target->sandbox, target->real);
    write->streams += change;
    write->claimed &= write->streams > 0;
    return write->streams;
}

bool rt_sandbox_write_for_user(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error) {
    RtWriteTarget target;
    bool ok = rt_target_open(sandbox, path, true, &target, error) && rt_target_prepare_file(&target, error) &&
              rt_file_write(target.real, bytes, size, error);
    if (ok) {
        last_write(sandbox, target.real)->stamp = rt_file_stamp(target.real);
    }
    return rt_target_release(&target, ok);
}
