#include "host/examples.h"

#include "platform/executable.h"
#include "platform/file.h"

char *rt_examples_folder(void) {
    static const char *const places[] = {"../share/reticle/examples", "../examples"};
    char *executable = rt_executable_path();
    if (!executable) {
        return NULL;
    }
    char *folder = rt_path_parent(executable);
    char *found = NULL;
    for (size_t i = 0; !found && i < RT_COUNT(places); i++) {
        char *candidate = rt_format("%s/%s", folder, places[i]);
        found = realpath(candidate, NULL);
        free(candidate);
    }
    free(folder);
    free(executable);
    return found;
}
