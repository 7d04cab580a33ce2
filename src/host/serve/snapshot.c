#include "host/serve/snapshot.h"

#include "host/page/page.h"
#include "platform/file.h"

#include <inttypes.h>

#define DATA "/data/" // the page's data folder

static uint64_t hash_text(const char *text, uint64_t seed) {
    return rt_hash(text, strlen(text), seed);
}

static bool check_size(const RtArchiveEntries *entries, RtError *error) {
    uint64_t total = 0;
    rt_array_each (entry, entries) {
        total += entry->path ? rt_file_info(entry->path).size : entry->size;
    }
    return total <= RT_LARGEST_PAGE ||
           rt_fail(error, "the game has %" PRIu64 " MB, and a page can hold %zu; shrink its sounds and pictures",
                   total >> 20, RT_LARGEST_PAGE >> 20);
}

static bool add_file(RtSnapshot *snapshot, const RtArchiveEntry *entry, const RtSnapshot *earlier, RtError *error) {
    bool is_data = rt_starts_with(entry->name, "Documents/") || rt_starts_with(entry->name, RT_PACKS_FOLDER "/");
    RtSnapshotFile *file = rt_array_push(&snapshot->files);
    *file = (RtSnapshotFile){.place = rt_format("%s%s", is_data ? DATA : RT_SNAPSHOT_PROJECTS, entry->name)};
    const RtSnapshotFile *same = NULL;
    if (entry->path) {
        file->source = rt_strdup(entry->path);
        file->stamp = hash_text(entry->path, rt_file_stamp(entry->path));
        same = rt_map_get(&earlier->by_stamp, file->stamp);
    }
    if (entry->path && !same) {
        file->bytes = rt_file_read(entry->path, &file->size, error);
    } else {
        file->size = same ? same->size : entry->size;
        file->bytes = rt_copy(same ? same->bytes : entry->bytes, file->size);
    }
    file->hash = same ? same->hash : rt_hash(file->bytes, file->size, 0);
    snapshot->version = hash_text(file->place, snapshot->version ^ file->hash);
    return file->bytes != NULL;
}

static void index_files(RtSnapshot *snapshot) {
    rt_array_each (file, &snapshot->files) {
        rt_map_set(&snapshot->by_hash, file->hash, file);
        if (file->source) {
            rt_map_set(&snapshot->by_stamp, file->stamp, file);
        }
    }
}

bool rt_snapshot_update(RtSnapshot *snapshot, RtProject *project, const RtExportOptions *options, RtFindings *warnings,
                        RtError *error) {
    RtExportOptions unpacked = *options;
    unpacked.unpacked = true;
    RtExport export;
    RtSnapshot fresh = {.project = rt_format(RT_SNAPSHOT_PROJECTS "%s.codea", rt_project_name(project))};
    bool ok = rt_project_export(project, &unpacked, &export, error) && check_size(&export.entries, error);
    rt_array_each (entry, &export.entries) {
        ok = ok && add_file(&fresh, entry, snapshot, error);
    }
    *warnings = export.warnings;
    export.warnings = (RtFindings){0};
    rt_export_free(&export);
    rt_snapshot_free(ok ? snapshot : &fresh);
    if (ok) {
        index_files(&fresh);
        *snapshot = fresh;
    }
    return ok;
}

void rt_snapshot_free(RtSnapshot *snapshot) {
    rt_array_each (file, &snapshot->files) {
        free(file->place);
        free(file->source);
        free(file->bytes);
    }
    free(snapshot->project);
    rt_array_free(&snapshot->files);
    rt_map_free(&snapshot->by_hash, NULL);
    rt_map_free(&snapshot->by_stamp, NULL);
}

void rt_snapshot_list(const RtSnapshot *snapshot, RtBuffer *list) {
    rt_buffer_printf(list, "%" PRIx64 "%c%s%c", snapshot->version, '\0', snapshot->project, '\0');
    rt_array_each (file, &snapshot->files) {
        rt_buffer_printf(list, "%" PRIx64 "%c%s%c", file->hash, '\0', file->place, '\0');
    }
}

const RtSnapshotFile *rt_snapshot_find(const RtSnapshot *snapshot, uint64_t hash) {
    return rt_map_get(&snapshot->by_hash, hash);
}
