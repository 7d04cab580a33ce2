// Polling stat() works on every system and on shared folders, where change notifications often do not.
#include "platform/watch.h"

#include "base/map.h"
#include "platform/clock.h"
#include "platform/file.h"

#include <math.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

#define MOST_ENTRIES 20000
#define DEEPEST_FOLDER 8
#define RESTS_PER_SWEEP 30 // a large project's assets are checked less often, to keep to 3% of the time
// Timestamps can be this coarse, so a file this fresh may change again with no sign in its stamp.
#define FRESH_SECONDS 2
#define LARGEST_HASHED_FILE (1 << 20)

typedef struct Entry {
    char *path;
    int depth;
    uint64_t stamp;    // of its size, inode and times; 0 while it is absent
    uint64_t content;  // of its bytes if it is code, otherwise the stamp
    uint64_t reported; // the content when it was last reported
    bool fresh;
    bool busy; // it changed at the last poll
} Entry;

struct RtWatch {
    RT_ARRAY(Entry *) entries;
    RtMap by_path;
    double next_sweep;
};

RtWatch *rt_watch_create(void) {
    return rt_new(RtWatch);
}

void rt_watch_destroy(RtWatch *watch) {
    rt_array_each (entry, &watch->entries) {
        free((*entry)->path);
    }
    rt_map_free(&watch->by_path, free);
    rt_array_free(&watch->entries);
    free(watch);
}

static void add_entry(RtWatch *watch, const char *path, int depth) {
    uint64_t key = rt_hash(path, strlen(path), 0);
    if (watch->entries.count < MOST_ENTRIES && depth <= DEEPEST_FOLDER && !rt_map_get(&watch->by_path, key)) {
        Entry *entry = rt_new(Entry);
        *entry = (Entry){.path = rt_strdup(path), .depth = depth};
        rt_map_set(&watch->by_path, key, entry);
        *rt_array_push(&watch->entries) = entry;
    }
}

static void add_children(RtWatch *watch, const Entry *folder) {
    RtStrings names = {0};
    rt_folder_list(folder->path, &names, NULL);
    rt_array_each (name, &names) {
        if (**name != '.' && **name != '#' && !rt_ends_with(*name, "~")) {
            char *path = rt_format("%s/%s", folder->path, *name);
            add_entry(watch, path, folder->depth + 1);
            free(path);
        }
    }
    rt_strings_free(&names);
}

static uint64_t hash_content(const char *path) {
    size_t size = 0;
    char *bytes = rt_file_read(path, &size, NULL);
    uint64_t hash = rt_hash(bytes, size, 0);
    free(bytes);
    return hash;
}

static bool is_code(const Entry *entry) {
    return rt_ends_with(entry->path, ".lua");
}

// Reporting a change writes to these, so watching them would never end.
static bool is_own_output(const struct stat *file) {
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++) {
        struct stat output;
        if (fstat(stream, &output) == 0 && output.st_dev == file->st_dev && output.st_ino == file->st_ino) {
            return true;
        }
    }
    return false;
}

// Looks at one path again. Returns true if it is a file whose content differs from last time.
static bool refresh(RtWatch *watch, Entry *entry) {
    struct stat status = {0};
    uint64_t stamp = 0;
    if (stat(entry->path, &status) == 0) {
        int64_t facts[] = {status.st_size,         (int64_t)status.st_ino, status.st_mtim.tv_sec,
                           status.st_mtim.tv_nsec, status.st_ctim.tv_sec,  status.st_ctim.tv_nsec};
        stamp = rt_hash(facts, sizeof facts, 0);
    }
    if (stamp == entry->stamp && !entry->fresh) {
        return false;
    }
    entry->stamp = stamp;
    entry->fresh = fabs(rt_clock_calendar() - (double)status.st_ctim.tv_sec) < FRESH_SECONDS;

    uint64_t before = entry->content;
    if (S_ISDIR(status.st_mode)) {
        add_children(watch, entry);
        entry->content = 0;
    } else if (!is_own_output(&status)) {
        bool hashed = stamp && is_code(entry) && status.st_size <= LARGEST_HASHED_FILE;
        entry->content = hashed ? hash_content(entry->path) : stamp;
    }
    return entry->content != before;
}

void rt_watch_add(RtWatch *watch, const char *path) {
    size_t first = watch->entries.count;
    add_entry(watch, path, 0);
    for (size_t i = first; i < watch->entries.count; i++) { // folders add to the list as it goes
        Entry *entry = watch->entries.items[i];
        refresh(watch, entry);
        entry->reported = entry->content;
    }
}

void rt_watch_poll(RtWatch *watch, RtStrings *changed) {
    double start = rt_clock_now();
    bool sweep = start >= watch->next_sweep;
    bool settled = true;
    for (size_t i = 0; i < watch->entries.count; i++) {
        Entry *entry = watch->entries.items[i];
        bool due = sweep || entry->depth == 0 || entry->content != entry->reported || is_code(entry);
        entry->busy = due && refresh(watch, entry);
        // Only code holds back the other files: a log may never rest.
        settled &= !(entry->busy && is_code(entry));
    }
    if (sweep) {
        watch->next_sweep = start + (rt_clock_now() - start) * RESTS_PER_SWEEP;
    }
    rt_array_each (entry, &watch->entries) {
        if (settled && (*entry)->content != (*entry)->reported && !(*entry)->busy) {
            (*entry)->reported = (*entry)->content;
            *rt_array_push(changed) = rt_strdup((*entry)->path);
        }
    }
}
