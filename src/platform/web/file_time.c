#include "platform/web/file_time.h"

#include <emscripten.h>

// clang-format off
EM_JS(double, file_milliseconds, (const char *path), {
    const {object} = FS.analyzePath(UTF8ToString(path));
    return object ? object.timestamp : 0;
})
// clang-format on

int64_t rt_exact_file_time(const char *path) {
    return (int64_t)(file_milliseconds(path) * 1e6);
}
