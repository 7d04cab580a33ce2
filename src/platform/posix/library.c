#include "platform/library.h"

#include "base/str.h"

#include <dlfcn.h>

#ifdef __APPLE__
#define FILE_NAME "lib%s.%d.dylib"
#else
#define FILE_NAME "lib%s.so.%d"
#endif

void *rt_shared_library_open(const char *name, int major, RtError *error) {
    char *file = rt_format(FILE_NAME, name, major);
    void *library = dlopen(file, RTLD_LAZY | RTLD_LOCAL);
    if (!library) {
        rt_fail(error, "%s", dlerror());
    }
    free(file);
    return library;
}

void *rt_shared_library_function(void *library, const char *name) {
    return dlsym(library, name);
}

#ifdef __SANITIZE_ADDRESS__
// The leak checker can excuse a driver's leaks by name (tests/leaks.supp) only if the driver is still loaded at exit.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif
