#include "host/installed.h"

#include "platform/executable.h"
#include "platform/file.h"

char *rt_installed_folder(RtInstalled which) {
    static const char *const places[][2] = {
        [RT_INSTALLED_EXAMPLES] = {"../share/reticle/examples", "../examples"},
        [RT_INSTALLED_WEB] = {"../share/reticle/web", "../build-web/share"},
        [RT_INSTALLED_STUDIO] = {"../share/reticle/studio", "../build-web/studio"},
    };
    char *executable = rt_executable_path();
    if (!executable) {
        return NULL;
    }
    char *folder = rt_path_parent(executable);
    char *found = NULL;
    for (size_t i = 0; !found && i < RT_COUNT(places[which]); i++) {
        char *candidate = rt_format("%s/%s", folder, places[which][i]);
        found = rt_path_real(candidate);
        free(candidate);
    }
    free(folder);
    free(executable);
    return found;
}
