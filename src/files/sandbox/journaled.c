// The sandbox as a run sees it: each read is noted in the run's journal or answered from it, and no write is repeated.
#include "files/paths.h"
#include "files/sandbox/layers.h"
#include "platform/file.h"

#include <errno.h>

void rt_sandbox_set_journal(RtSandbox *sandbox, RtJournal *journal) {
    sandbox->journal = journal;
}

void rt_sandbox_keep_reads_local(RtSandbox *sandbox, bool local) {
    sandbox->reads_are_local = local;
}

// A topic names a file by its mount, so it is the same wherever the project lies. Returns NULL for what is not kept,
// such as the packs, which do not change.
static char *topic_of(const RtSandbox *sandbox, const char *verb, const char *path) {
    if (!sandbox->journal || sandbox->journal->depth > 0) {
        return NULL;
    }
    char *tidy = rt_path_tidy(sandbox->working_folder, path);
    const RtMountPoint *point = *path ? rt_sandbox_point_of(sandbox, tidy) : NULL;
    char *topic = NULL;
    if (point && !sandbox->stacks.items[point->stack].read_only) {
        bool is_code = point->stack == 0 && rt_ends_with(tidy, ".lua");
        bool is_local = is_code || sandbox->reads_are_local;
        topic = rt_format("%s%s:%zu%s", is_local ? "." : "", verb, point->stack, rt_path_within(point->path, tidy));
    }
    free(tidy);
    return topic;
}

// Each accepts a NULL topic.
static const char *recall(const RtSandbox *sandbox, const char *topic, size_t *size) {
    return topic ? rt_journal_recall(sandbox->journal, topic, size) : NULL;
}

static void note(const RtSandbox *sandbox, const char *topic, const void *bytes, size_t size) {
    if (topic) {
        rt_journal_note(sandbox->journal, topic, bytes, size);
    }
}

// Where a file that has gone since would lie. A recording may claim anything, so it is never a path that exists.
static char *path_of_lost_file(const RtSandbox *sandbox, const char *path, RtError *error) {
    RtPlace place;
    if (!rt_place_of(sandbox, path, true, &place, error)) {
        return NULL;
    }
    char *real = rt_format("%s%s", place.stack->layers.items[0], place.rest);
    free(place.rest);
    if (rt_link_info(real).kind != RT_FILE_MISSING) {
        free(real);
        rt_sandbox_fail(error, path, ENOENT);
        return NULL;
    }
    return real;
}

// `kind` is "file", "folder", or the errno.
static char *find_again(const RtSandbox *sandbox, const char *path, const char *kind, RtError *error) {
    if (*kind != 'f') {
        rt_sandbox_fail(error, path, (int)strtol(kind, NULL, 10));
        return NULL;
    }
    char *topic = topic_of(sandbox, ".real", path);
    const char *known = recall(sandbox, topic, NULL);
    char *real = known ? rt_strdup(known) : rt_sandbox_find_now(sandbox, path, NULL);
    free(topic);
    return real ? real : path_of_lost_file(sandbox, path, error);
}

char *rt_sandbox_locate(const RtSandbox *sandbox, const char *path, bool *is_file, RtError *error) {
    char *topic = topic_of(sandbox, "find", path);
    const char *kind = recall(sandbox, topic, NULL);
    char *real = kind ? find_again(sandbox, path, kind, error) : rt_sandbox_find_now(sandbox, path, error);
    int code = errno;
    *is_file = real && (kind ? strcmp(kind, "file") == 0 : rt_is_file(real));
    if (topic && !kind) {
        char *found = real ? rt_strdup(*is_file ? "file" : "folder") : rt_format("%d", code);
        char *real_topic = real ? topic_of(sandbox, ".real", path) : NULL;
        note(sandbox, topic, found, strlen(found));
        note(sandbox, real_topic, real, real ? strlen(real) : 0);
        free(real_topic);
        free(found);
    }
    free(topic);
    errno = code;
    return real;
}

char *rt_sandbox_find(const RtSandbox *sandbox, const char *path, RtError *error) {
    bool is_file;
    return rt_sandbox_locate(sandbox, path, &is_file, error);
}

bool rt_sandbox_is_file(const RtSandbox *sandbox, const char *path) {
    bool is_file;
    free(rt_sandbox_locate(sandbox, path, &is_file, NULL));
    return is_file;
}

bool rt_sandbox_is_folder(const RtSandbox *sandbox, const char *path) {
    bool is_file;
    char *real = rt_sandbox_locate(sandbox, path, &is_file, NULL);
    bool is_folder = real && !is_file;
    free(real);
    return is_folder;
}

bool rt_sandbox_describe(const RtSandbox *sandbox, const char *path, RtFileInfo *info, RtError *error) {
    bool is_file;
    char *real = rt_sandbox_locate(sandbox, path, &is_file, error);
    if (!real) {
        return false;
    }
    RtFileInfo now = rt_file_info(real);
    char *topic = topic_of(sandbox, "describe", path);
    char *facts = rt_format("%llu %lld", (unsigned long long)now.size, (long long)now.modified);
    const char *known = recall(sandbox, topic, NULL);
    if (!known) {
        note(sandbox, topic, facts, strlen(facts));
    }
    char *rest;
    *info = (RtFileInfo){is_file ? RT_FILE_REGULAR : RT_FILE_FOLDER, strtoull(known ? known : facts, &rest, 10)};
    info->modified = strtoll(rest, NULL, 10);
    free(facts);
    free(topic);
    free(real);
    return true;
}

char *rt_sandbox_recall_file(const RtSandbox *sandbox, const char *path, size_t *size) {
    char *topic = topic_of(sandbox, "file", path);
    const char *known = recall(sandbox, topic, size);
    free(topic);
    return known ? rt_copy(known, *size) : NULL;
}

static void note_contents(const RtSandbox *sandbox, const char *path, const char *bytes, size_t size) {
    char *topic = bytes && size <= RT_LARGEST_JOURNALED_FILE ? topic_of(sandbox, "file", path) : NULL;
    note(sandbox, topic, bytes, size);
    free(topic);
}

void rt_sandbox_note_file(const RtSandbox *sandbox, const char *path, const char *real) {
    if (sandbox->journal && rt_file_info(real).size <= RT_LARGEST_JOURNALED_FILE) {
        size_t size = 0;
        char *bytes = rt_file_read(real, &size, NULL);
        note_contents(sandbox, path, bytes, size);
        free(bytes);
    }
}

char *rt_sandbox_read(const RtSandbox *sandbox, const char *path, size_t *size, RtError *error) {
    bool is_file;
    char *real = rt_sandbox_locate(sandbox, path, &is_file, error);
    if (!real) {
        return NULL;
    }
    size_t length = 0;
    char *bytes = is_file ? rt_sandbox_recall_file(sandbox, path, &length) : NULL;
    if (!bytes) {
        bytes = rt_file_read(real, &length, error);
        note_contents(sandbox, path, bytes, length);
    }
    if (size) {
        *size = length;
    }
    free(real);
    errno = bytes ? 0 : EIO;
    return bytes;
}

// The names are kept with a slash after each.
static bool list(const RtSandbox *sandbox, const char *path, const char *word, RtStrings *names, RtError *error) {
    if (!rt_sandbox_check_folder(sandbox, path, error)) {
        return false;
    }
    char *verb = word ? rt_format("like %s", word) : rt_strdup("list");
    char *topic = topic_of(sandbox, verb, path);
    const char *known = recall(sandbox, topic, NULL);
    RtStrings found = {0};
    bool listed = known || rt_sandbox_list_now(sandbox, path, word, &found, error);
    for (const char *end; known && (end = strchr(known, '/')); known = end + 1) {
        *rt_array_push(&found) = rt_copy(known, (size_t)(end - known));
    }
    RtBuffer joined = {0};
    rt_array_each (name, &found) {
        rt_buffer_printf(&joined, "%s/", *name);
        *rt_array_push(names) = *name;
    }
    if (listed && !known) {
        note(sandbox, topic, rt_buffer_text(&joined), joined.count);
    }
    rt_names_merge(names);
    rt_array_free(&joined);
    rt_array_free(&found);
    free(topic);
    free(verb);
    return listed;
}

bool rt_sandbox_list(const RtSandbox *sandbox, const char *path, RtStrings *names, RtError *error) {
    return list(sandbox, path, NULL, names, error);
}

void rt_sandbox_list_alike(const RtSandbox *sandbox, const char *path, const char *word, RtStrings *names) {
    list(sandbox, path, word, names, NULL);
}

unsigned long rt_sandbox_changes(const RtSandbox *sandbox) {
    unsigned long changes = sandbox->changes;
    const char *known = rt_journal_recall(sandbox->journal, "changes", NULL);
    if (known) {
        return strtoul(known, NULL, 16);
    }
    if (sandbox->journal) {
        char digits[2 * sizeof changes];
        char *first = digits + sizeof digits; // by hand, as this runs for each use of `asset`
        for (unsigned long rest = changes; rest > 0; rest /= 16) {
            *--first = "0123456789abcdef"[rest % 16];
        }
        rt_journal_note(sandbox->journal, "changes", first, (size_t)(digits + sizeof digits - first));
    }
    return changes;
}

#define ONCE(write) rt_journal_end_write(sandbox->journal, rt_journal_begin_write(sandbox->journal) && (write), error)

bool rt_sandbox_write(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error) {
    return ONCE(rt_sandbox_write_now(sandbox, path, bytes, size, error));
}

bool rt_sandbox_make_folder(RtSandbox *sandbox, const char *path, RtError *error) {
    return ONCE(rt_sandbox_make_folder_now(sandbox, path, error));
}

bool rt_sandbox_remove(RtSandbox *sandbox, const char *path, RtError *error) {
    return ONCE(rt_sandbox_remove_now(sandbox, path, false, error));
}

bool rt_sandbox_remove_tree(RtSandbox *sandbox, const char *path, RtError *error) {
    return ONCE(rt_sandbox_remove_now(sandbox, path, true, error));
}

bool rt_sandbox_rename(RtSandbox *sandbox, const char *from, const char *to, RtError *error) {
    return ONCE(rt_sandbox_rename_now(sandbox, from, to, error));
}
