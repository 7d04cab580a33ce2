#include "host/game/licences.h"

#include "platform/file.h"

#define PACKAGES "/var/lib/dpkg/info"
#define COMMON_LICENCES "/usr/share/common-licenses"

// Frees `path`. NULL if there is no such file.
static char *read_text(char *path) {
    char *text = rt_file_read(path, NULL, NULL);
    free(path);
    return text;
}

static void append_notice(RtBuffer *text, const char *title, char *path) {
    char *notice = read_text(path);
    if (notice) {
        rt_buffer_printf(text, "\n== %s\n%s", title, notice);
    }
    free(notice);
}

// A line of a shlibs file starts "libzip 4" for libzip.so.4 (Debian Policy, 8.6.4.2).
static bool lists_any(const char *shlibs, const RtStrings *libraries) {
    for (const char *line = shlibs; line; line = strchr(line + 1, '\n')) {
        char name[64], version[32], file[128];
        if (sscanf(line, "%63s %31s", name, version) != 2) {
            continue;
        }
        snprintf(file, sizeof file, "%s.so.%s", name, version);
        rt_array_each (library, libraries) {
            if (strcmp(*library, file) == 0) {
                return true;
            }
        }
    }
    return false;
}

static void append_packages(RtBuffer *text, const RtStrings *libraries) {
    RtStrings names = {0};
    rt_folder_list(PACKAGES, &names, NULL);
    rt_array_each (name, &names) {
        char *shlibs = rt_ends_with(*name, ".shlibs") ? read_text(rt_format(PACKAGES "/%s", *name)) : NULL;
        if (shlibs && lists_any(shlibs, libraries)) {
            char *package = *name; // "libzip4:amd64.shlibs"
            *strrchr(package, '.') = '\0';
            package[strcspn(package, ":")] = '\0';
            append_notice(text, package, rt_format("/usr/share/doc/%s/copyright", package));
        }
        free(shlibs);
    }
    rt_strings_free(&names);
}

void rt_licences_append(RtBuffer *text, const RtStrings *libraries) {
    rt_buffer_printf(text, "\nThe shared libraries are unchanged copies from the Debian packages below, whose source "
                           "`apt-get source` gives.\nA library of the same name that is installed, or in "
                           "LD_LIBRARY_PATH, is used in place of the game's. They are:\n");
    rt_array_each (library, libraries) {
        rt_buffer_printf(text, "  %s\n", *library);
    }
    append_packages(text, libraries);
    RtStrings names = {0};
    rt_folder_list(COMMON_LICENCES, &names, NULL);
    rt_array_each (name, &names) {
        char *path = rt_format(COMMON_LICENCES "/%s", *name);
        if (strstr(text->items, path)) {
            append_notice(text, *name, rt_strdup(path));
        }
        free(path);
    }
    rt_strings_free(&names);
}
