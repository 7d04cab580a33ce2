#include "host/game.h"

#include "files/archive.h"
#include "platform/executable.h"
#include "platform/file.h"

char *rt_game_carried(void) {
    char *path = rt_executable_path();
    if (path && !rt_carries_archive(path)) {
        free(path);
        return NULL;
    }
    return path;
}

bool rt_game_write(const char *path, const RtBuffer *zip, RtError *error) {
    char *self = rt_executable_path();
    if (!self) {
        return rt_fail(error, "cannot find Reticle's own executable to copy");
    }
    RtBuffer program = {0};
    program.items = rt_file_read(self, &program.count, error);
    program.capacity = program.count;
    bool ok = program.items != NULL;
    if (ok) {
        rt_archive_append(&program, zip);
        ok = rt_file_write(path, program.items, program.count, error) && rt_file_make_executable(path, error);
    }
    rt_array_free(&program);
    free(self);
    return ok;
}
