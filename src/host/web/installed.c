// The studio puts the web build here when it exports a page (web/studio/downloads.js).
#include "host/installed.h"

#include "platform/file.h"

char *rt_installed_folder(RtInstalled which) {
    return which == RT_INSTALLED_WEB ? rt_path_real("/web") : NULL;
}
