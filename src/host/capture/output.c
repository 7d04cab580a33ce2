#include "host/capture/output.h"

#include "host/profile/samples.h"
#include "platform/file.h"

#include <stdio.h>

#define BYTES(text) text, sizeof(text) - 1

// An empty private chunk with its CRC, and IEND. The capital L tells an editor that changes the picture to drop it.
#define PNG_ENDING "\0\0\0\0reTL\x0F\xD3\x2B\x2B\0\0\0\0IEND\xAE\x42\x60\x82"
// A comment after the last frame, and the trailer.
#define GIF_ENDING "\x21\xFE\x07Reticle\0;"

static const struct {
    const char *noun;
    const char *mark;
    size_t mark_size;
    size_t replaced; // how much of the format's usual ending the mark stands for; 0 if the mark starts the file
} kinds[] = {
    [RT_OUTPUT_FILE_SCREENSHOT] = {"screenshot", BYTES(PNG_ENDING), 12},
    [RT_OUTPUT_FILE_ANIMATION] = {"animation", BYTES(GIF_ENDING), 1},
    [RT_OUTPUT_FILE_RECORDING] = {"recording", BYTES("0 recording "), 0},
    [RT_OUTPUT_FILE_PROFILE] = {"profile", BYTES(RT_SPEEDSCOPE_START), 0},
};

bool rt_output_file_is(const char *path, RtOutputFile kind) {
    FILE *file = rt_is_file(path) ? fopen(path, "rb") : NULL;
    if (!file) {
        return false;
    }
    char found[sizeof PNG_ENDING];
    size_t size = kinds[kind].mark_size;
    bool marked = (!kinds[kind].replaced || fseek(file, -(long)size, SEEK_END) == 0) &&
                  fread(found, size, 1, file) == 1 && memcmp(found, kinds[kind].mark, size) == 0;
    fclose(file);
    return marked;
}

bool rt_output_file_may_replace(const char *path, RtOutputFile kind, RtError *error) {
    RtFileInfo old = rt_file_info(path);
    if (old.kind == RT_FILE_REGULAR && old.read_only) {
        return rt_fail(error, "%s is read-only; choose another name", path);
    }
    bool holds_something = old.kind == RT_FILE_FOLDER || (old.kind == RT_FILE_REGULAR && old.size > 0);
    return !holds_something || rt_output_file_is(path, kind) ||
           rt_fail(error, "%s exists, and is not an earlier %s by Reticle; choose another name, or remove it", path,
                   kinds[kind].noun);
}

bool rt_output_file_write(const char *path, RtOutputFile kind, RtBuffer *picture, RtError *error) {
    picture->count -= kinds[kind].replaced;
    rt_buffer_append(picture, kinds[kind].mark, kinds[kind].mark_size);
    return rt_output_file_may_replace(path, kind, error) && rt_file_write(path, picture->items, picture->count, error);
}
