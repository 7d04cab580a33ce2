#include "platform/system.h"

#include "base/memory.h"

#include <errno.h>

const char *rt_system_name(void) {
    return "web";
}

// Emscripten numbers errors alphabetically. Programs test for the numbers of Unix.
int rt_system_error_number(int code) {
    static const int unix_numbers[] = {
        [EPERM] = 1,   [ENOENT] = 2,  [EBADF] = 9,   [EACCES] = 13, [EEXIST] = 17,   [ENOTDIR] = 20,
        [EISDIR] = 21, [EINVAL] = 22, [ENOSPC] = 28, [EROFS] = 30,  [ENOTEMPTY] = 39};
    return (size_t)code < RT_COUNT(unix_numbers) && unix_numbers[code] ? unix_numbers[code] : code;
}
