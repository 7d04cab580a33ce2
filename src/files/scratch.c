// Each lies in a shell of its own, which its process locks. The system drops a lock however the process ends.
#include "files/scratch.h"

#include "files/paths.h"
#include "platform/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

// Made only once the shell is locked, so it also tells a shell from a user's folder with a similar name.
#define INNER_NAME "reticle-scratch"

static int open_shell(const char *path) {
    return open(path, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

static void remove_if_abandoned(const char *path) {
    int shell = open_shell(path);
    if (shell < 0) {
        return;
    }
    struct stat status;
    if (fstat(shell, &status) == 0 && status.st_uid == geteuid() && faccessat(shell, INNER_NAME, F_OK, 0) == 0 &&
        flock(shell, LOCK_EX | LOCK_NB) == 0) {
        rt_remove_tree(path, NULL);
    }
    close(shell);
}

static void sweep_beside(const char *shell) {
    char *folder = rt_path_parent(shell);
    RtStrings names = {0};
    rt_folder_list(folder, &names, NULL);
    rt_array_each (name, &names) {
        if (rt_starts_with(*name, "reticle-")) {
            char *path = rt_format("%s/%s", folder, *name);
            remove_if_abandoned(path);
            free(path);
        }
    }
    rt_strings_free(&names);
    free(folder);
}

bool rt_scratch_make(RtScratch *scratch, RtError *error) {
    char *made = rt_folder_make_temporary(error);
    if (!made) {
        return false;
    }
    char *shell = rt_path_resolve(made);
    *scratch = (RtScratch){rt_format("%s/" INNER_NAME, shell), open_shell(shell)};
    if (flock(scratch->lock, LOCK_EX) == 0) { // not every file system has locks
        sweep_beside(shell);
    }
    bool ok = rt_folder_make(scratch->path, error);
    if (!ok) {
        rt_scratch_remove(scratch);
    }
    free(shell);
    free(made);
    return ok;
}

void rt_scratch_remove(RtScratch *scratch) {
    if (!scratch->path) {
        return;
    }
    char *shell = rt_path_parent(scratch->path);
    rt_remove_tree(shell, NULL);
    close(scratch->lock);
    free(shell);
    free(scratch->path);
    *scratch = (RtScratch){0};
}
