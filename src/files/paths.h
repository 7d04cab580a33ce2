// Absolute paths. A returned `char *` is the caller's to free.
#pragma once
#include <stdint.h>

// Makes `path` absolute from `folder`, and removes ".", ".." and spare slashes, without looking at the disk.
char *rt_path_tidy(const char *folder, const char *path);

// As realpath, for a path whose last parts need not exist yet.
char *rt_path_resolve(const char *path);

// As a key for an RtMap.
uint64_t rt_path_hash(const char *path);

// The rest of `path` after `folder`: "" for the folder itself, "/a/b" for something inside it, otherwise NULL.
const char *rt_path_within(const char *folder, const char *path);
