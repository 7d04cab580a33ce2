#define _GNU_SOURCE // NOLINT: for dl_iterate_phdr
#include "platform/library.h"

#include <dlfcn.h>

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define FILE_NAME "lib%s.%d.dylib"
#else
#include <link.h>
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

#ifdef __APPLE__
void rt_shared_libraries_list(RtStrings *paths) {
    for (uint32_t i = 1; i < _dyld_image_count(); i++) {
        *rt_array_push(paths) = rt_strdup(_dyld_get_image_name(i));
    }
}
#else
static int note_library(struct dl_phdr_info *library, size_t size, void *context) {
    (void)size;
    RtStrings *paths = context;
    if (strchr(library->dlpi_name, '/')) { // the executable and the kernel's page have no path
        *rt_array_push(paths) = rt_strdup(library->dlpi_name);
    }
    return 0;
}

void rt_shared_libraries_list(RtStrings *paths) {
    dl_iterate_phdr(note_library, paths);
}
#endif

#ifdef __SANITIZE_ADDRESS__
// The leak checker can excuse a driver's leaks by name (tests/leaks.supp) only if the driver is still loaded at exit.
int dlclose(void *library) {
    (void)library;
    return 0;
}
#endif
