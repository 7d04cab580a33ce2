#include "files/user_folders.h"

#include "files/paths.h"
#include "platform/file.h"

static const struct {
    const char *name, *variable;
} usual[] = {{"Desktop", "XDG_DESKTOP_DIR"}, {"Downloads", "XDG_DOWNLOAD_DIR"}, {"Documents", "XDG_DOCUMENTS_DIR"}};

static void add_variable(RtStrings *folders, const char *variable) {
    const char *value = getenv(variable);
    if (value && *value) {
        *rt_array_push(folders) = rt_strdup(value);
    }
}

// user-dirs.dirs has lines such as XDG_DOWNLOAD_DIR="$HOME/Téléchargements", with a shell's backslashes.
static void add_configured(RtStrings *folders, const char *text, const char *variable, const char *home) {
    char *start = rt_format("%s=\"", variable);
    for (const char *at = text; (at = strstr(at, start));) {
        at += strlen(start);
        RtBuffer path = {0};
        bool in_home = rt_starts_with(at, "$HOME");
        rt_buffer_printf(&path, "%s", in_home ? home : "");
        for (at += in_home ? strlen("$HOME") : 0; *at && *at != '"'; at++) {
            at += *at == '\\' && at[1];
            rt_buffer_append(&path, at, 1);
        }
        *rt_array_push(folders) = path.items;
    }
    free(start);
}

static void add_users_folders(RtStrings *folders, const char *home) {
    const char *config = getenv("XDG_CONFIG_HOME");
    char *path =
        config && *config ? rt_format("%s/user-dirs.dirs", config) : rt_format("%s/.config/user-dirs.dirs", home);
    char *text = rt_file_read(path, NULL, NULL);
    for (size_t i = 0; i < RT_COUNT(usual); i++) {
        *rt_array_push(folders) = rt_format("%s/%s", home, usual[i].name);
        add_variable(folders, usual[i].variable);
        add_configured(folders, text ? text : "", usual[i].variable, home);
    }
    free(text);
    free(path);
}

bool rt_is_general_folder(const char *folder) {
    const char *home = getenv("HOME");
    char *real_home = rt_path_resolve(home && *home ? home : "/");
    RtStrings folders = {0};
    add_users_folders(&folders, real_home);
    add_variable(&folders, "TMPDIR");
    *rt_array_push(&folders) = rt_strdup("/tmp");
    *rt_array_push(&folders) = rt_strdup("/var/tmp");
    bool general = strcmp(folder, real_home) == 0;
    rt_array_each (other, &folders) {
        general |= rt_is_same_file(folder, *other);
    }
    rt_strings_free(&folders);
    free(real_home);
    return general;
}
