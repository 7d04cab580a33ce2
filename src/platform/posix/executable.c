#include "platform/executable.h"

#include <stdlib.h>

#ifdef __APPLE__
#include <limits.h>
#include <mach-o/dyld.h>

char *rt_executable_path(void) {
    char path[PATH_MAX];
    uint32_t size = sizeof path;
    return _NSGetExecutablePath(path, &size) == 0 ? realpath(path, NULL) : NULL;
}
#else
char *rt_executable_path(void) {
    return realpath("/proc/self/exe", NULL);
}
#endif
