// What an export of a project would hold at one moment, in memory. A page asks for contents by their hash, so no path
// that it sends ever reaches the disk.
#pragma once
#include "base/map.h"
#include "project/export.h"

typedef struct RtSnapshotFile {
    char *place;  // where the page's engine keeps it
    char *source; // its path on this machine; NULL if the export made it
    char *bytes;
    size_t size;
    uint64_t hash;
    uint64_t stamp; // of the source's path and state
} RtSnapshotFile;

// Zeroed to begin with.
typedef struct RtSnapshot {
    RT_ARRAY(RtSnapshotFile) files;
    RtMap by_hash, by_stamp;
    char *project;    // its place
    uint64_t version; // a hash of all the places and contents
} RtSnapshot;

// The folder in which the page's engine finds the project and its dependencies, each as NAME.codea.
#define RT_SNAPSHOT_PROJECTS "/game/"

// Brings it up to date, and reads only the files that have changed. A failure leaves it as it was. Fills the empty
// `warnings` with what the export leaves out.
bool rt_snapshot_update(RtSnapshot *snapshot, RtProject *project, const RtExportOptions *options, RtFindings *warnings,
                        RtError *error);
void rt_snapshot_free(RtSnapshot *snapshot);

// Appends the version, the project's place, and then each file's hash and place. A NUL ends each, and numbers are in
// hexadecimal.
void rt_snapshot_list(const RtSnapshot *snapshot, RtBuffer *list);
// NULL if no file has this hash.
const RtSnapshotFile *rt_snapshot_find(const RtSnapshot *snapshot, uint64_t hash);
