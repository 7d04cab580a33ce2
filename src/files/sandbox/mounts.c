// Which folders are mounted, and what in them a program may reach.
#include "files/paths.h"
#include "files/sandbox/layers.h"

#include <errno.h>

static char *copy_or_null(const char *text) {
    return text ? rt_strdup(text) : NULL;
}

RtSandbox *rt_sandbox_new(const RtSandboxOptions *options) {
    RtSandbox *sandbox = rt_new(RtSandbox);
    sandbox->protect = options->protect;
    sandbox->trash = rt_strdup(options->trash);
    sandbox->ledger.path = rt_strdup(options->ledger);
    sandbox->disk_limit = options->disk_limit < INT64_MAX / 2 ? (int64_t)options->disk_limit : INT64_MAX / 2;
    sandbox->index = rt_new(RtFolderIndex);
    sandbox->notices = rt_alloc(RT_NOTICE_COUNT, sizeof *sandbox->notices);
    return sandbox;
}

void rt_sandbox_free(RtSandbox *sandbox) {
    rt_scratch_remove(&sandbox->scratch);
    rt_array_each (stack, &sandbox->stacks) {
        rt_strings_free(&stack->layers);
        free(stack->only);
        free(stack->originals);
    }
    rt_array_each (point, &sandbox->points) {
        free(point->path);
    }
    for (size_t i = 0; i < RT_NOTICE_COUNT; i++) {
        free(sandbox->notices[i].text);
    }
    rt_array_free(&sandbox->stacks);
    rt_array_free(&sandbox->points);
    rt_strings_free(&sandbox->forbidden);
    rt_map_free(&sandbox->retired, NULL);
    rt_map_free(&sandbox->writes, free);
    rt_map_free(&sandbox->swept, NULL);
    rt_ledger_free(&sandbox->ledger);
    rt_folder_index_clear(sandbox->index);
    free(sandbox->index);
    free(sandbox->notices);
    free(sandbox->trash);
    free(sandbox->working_folder);
    free(sandbox);
}

static const RtMountPoint *point_at(const RtSandbox *sandbox, const char *path) {
    rt_array_each (point, &sandbox->points) {
        if (strcmp(point->path, path) == 0) {
            return point;
        }
    }
    return NULL;
}

static void add_point(RtSandbox *sandbox, const char *path, size_t stack, bool listed) {
    if (!point_at(sandbox, path)) {
        *rt_array_push(&sandbox->points) = (RtMountPoint){rt_strdup(path), stack, listed};
    }
}

void rt_sandbox_mount(RtSandbox *sandbox, RtMount mount) {
    if (point_at(sandbox, mount.path)) {
        return;
    }
    size_t index = sandbox->stacks.count;
    RtStack stack = {.private_layers = mount.private_top,
                     .read_only = mount.read_only,
                     .only = copy_or_null(mount.only),
                     .originals = copy_or_null(mount.originals)};
    if (mount.saves && strcmp(mount.saves, mount.folder) != 0) {
        *rt_array_push(&stack.layers) = rt_strdup(mount.saves);
    }
    *rt_array_push(&stack.layers) = rt_strdup(mount.folder);
    add_point(sandbox, mount.path, index, true);
    // Real paths work too, because one file may name another beside it.
    rt_array_each (layer, &stack.layers) {
        add_point(sandbox, *layer, index, false);
    }
    *rt_array_push(&sandbox->stacks) = stack;
    if (!sandbox->working_folder) {
        sandbox->working_folder = rt_strdup(mount.path);
    }
    if (mount.hidden) {
        rt_sandbox_mount(sandbox, (RtMount){mount.hidden, mount.hidden, .private_top = true});
        sandbox->stacks.items[index].hidden_stack = point_at(sandbox, mount.hidden)->stack;
    }
}

void rt_sandbox_alias(RtSandbox *sandbox, const char *path, const char *target) {
    add_point(sandbox, path, point_at(sandbox, target)->stack, true);
}

void rt_sandbox_forbid(RtSandbox *sandbox, const char *folder) {
    *rt_array_push(&sandbox->forbidden) = rt_strdup(folder);
    *rt_array_push(&sandbox->forbidden) = rt_path_resolve(folder);
}

// True if `path` is in a forbidden folder that is further in than `mounted`.
static bool is_forbidden_below(const RtSandbox *sandbox, const char *mounted, const char *path) {
    rt_array_each (folder, &sandbox->forbidden) {
        if (strlen(*folder) >= strlen(mounted) && rt_path_within(*folder, path)) {
            return true;
        }
    }
    return false;
}

bool rt_sandbox_is_forbidden(const RtSandbox *sandbox, const char *real) {
    return is_forbidden_below(sandbox, "", real);
}

const RtMountPoint *rt_sandbox_point_of(const RtSandbox *sandbox, const char *path) {
    const RtMountPoint *nearest = NULL;
    rt_array_each (point, &sandbox->points) {
        if (rt_path_within(point->path, path) && (!nearest || strlen(point->path) > strlen(nearest->path))) {
            nearest = point;
        }
    }
    return nearest && !is_forbidden_below(sandbox, nearest->path, path) ? nearest : NULL;
}

// The rules for a layer that holds the user's files.
static bool is_readable(const RtSandbox *sandbox, const RtStack *stack, const char *real, const char *rest) {
    bool is_own_data = stack == sandbox->stacks.items && strcmp(rest, "/Data.plist") == 0;
    bool is_others_data = !is_own_data && rt_ends_with(real, ".codea/Data.plist");
    bool is_neighbour = stack->only && *rest && strcmp(rest + 1, stack->only) != 0;
    bool is_the_program = stack->only && *rest && !is_neighbour;
    return is_the_program || !(strstr(rest, "/.") || is_others_data || is_neighbour);
}

const RtStack *rt_sandbox_stack_of(const RtSandbox *sandbox, const char *real) {
    const RtStack *nearest = NULL;
    const char *folder = "";
    bool is_private = false;
    rt_array_each (stack, &sandbox->stacks) {
        for (size_t i = 0; i < stack->layers.count; i++) {
            const char *layer = stack->layers.items[i];
            if (rt_path_within(layer, real) && strlen(layer) > strlen(folder)) {
                nearest = stack;
                folder = layer;
                is_private = i < stack->private_layers;
            }
        }
    }
    bool allowed = nearest && !is_forbidden_below(sandbox, folder, real) &&
                   (is_private || is_readable(sandbox, nearest, real, rt_path_within(folder, real)));
    return allowed ? nearest : NULL;
}

bool rt_sandbox_holds_mount(const RtSandbox *sandbox, const char *real) {
    bool holds = false;
    rt_array_each (point, &sandbox->points) {
        holds |= rt_path_within(real, point->path) != NULL;
    }
    rt_array_each (folder, &sandbox->forbidden) {
        holds |= rt_path_within(real, *folder) != NULL;
    }
    return holds;
}

void rt_sandbox_notify(const RtSandbox *sandbox, RtNoticeKind kind, char *text) {
    if (sandbox->notices[kind].text) {
        free(text);
    } else {
        sandbox->notices[kind].text = text;
    }
}

const char *rt_sandbox_next_notice(RtSandbox *sandbox) {
    for (RtNotice *notice = sandbox->notices; notice < sandbox->notices + RT_NOTICE_COUNT; notice++) {
        if (notice->text && !notice->given) {
            notice->given = true;
            return notice->text;
        }
    }
    return NULL;
}

bool rt_sandbox_deny(RtError *error, const char *path, const char *reason) {
    rt_fail(error, "%.700s: Permission denied: %s", path, reason);
    errno = EACCES;
    return false;
}

bool rt_sandbox_fail(RtError *error, const char *path, int code) {
    if (code == EACCES) {
        return rt_sandbox_deny(error, path, "a program may use only its project, its dependencies and the documents");
    }
    rt_fail(error, "%.700s: %s", path, strerror(code));
    errno = code;
    return false;
}
