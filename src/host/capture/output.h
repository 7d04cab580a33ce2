// The files that a run writes for its user. Each can be told from any other file, and replaces only one of its kind.
#pragma once
#include "base/str.h"

typedef enum RtOutputFile {
    RT_OUTPUT_FILE_SCREENSHOT,
    RT_OUTPUT_FILE_ANIMATION,
    RT_OUTPUT_FILE_RECORDING,
    RT_OUTPUT_FILE_PROFILE,
} RtOutputFile;

// True if Reticle wrote the file at `path` as this kind of output.
bool rt_output_file_is(const char *path, RtOutputFile kind);
// Fails unless `path` is free, empty, a device, or an earlier output of this kind.
bool rt_output_file_may_replace(const char *path, RtOutputFile kind, RtError *error);
// Marks a finished PNG or GIF as a screenshot or an animation, and writes it if it may replace what is there.
bool rt_output_file_write(const char *path, RtOutputFile kind, RtBuffer *picture, RtError *error);
