// Zip archives, alone or carried at the end of an executable.
#pragma once
#include "base/str.h"

// True if the file is named or starts as a zip, or carries one.
bool rt_is_archive(const char *path);
// True if the file was made by rt_archive_pack, and has not changed since.
bool rt_is_packed_archive(const char *path);
// True if the file was made by rt_archive_append.
bool rt_carries_archive(const char *path);

// Unpacks into an empty folder, leaving out links and what macOS adds. Fails on an entry that would land outside it,
// and past RT_LARGEST_FILE bytes in all.
bool rt_archive_unpack(const char *path, const char *folder, RtError *error);

typedef struct RtArchiveEntry {
    char *name;
    char *path; // of the file that has its contents; if NULL, they are `bytes`
    char *bytes;
    size_t size;
} RtArchiveEntry;

typedef RT_ARRAY(RtArchiveEntry) RtArchiveEntries;

void rt_archive_entry_free(RtArchiveEntry *entry);

// Fills the empty `zip`. The same entries always give the same bytes.
bool rt_archive_pack(const RtArchiveEntries *entries, RtBuffer *zip, RtError *error);
// Makes `program` carry `zip`.
void rt_archive_append(RtBuffer *program, const RtBuffer *zip);
