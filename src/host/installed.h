// The folders that come with the executable, in a checkout or once it is installed.
#pragma once

typedef enum RtInstalled {
    RT_INSTALLED_EXAMPLES,
    RT_INSTALLED_WEB, // what tools/web builds for `export` and `serve`
    RT_INSTALLED_STUDIO,
} RtInstalled;

// Its real path, for the caller to free; NULL if it is missing.
char *rt_installed_folder(RtInstalled which);
