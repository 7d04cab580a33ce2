// reticle write-fonts FOLDER: gives the studio's build its fonts. It is not in the help.
#include "cli/commands.h"
#include "host/page/fonts.h"
#include "platform/file.h"

int rt_command_write_fonts(int argc, char **argv) {
    if (argc != 1) {
        return rt_wrong_call("write-fonts takes one folder");
    }
    RtError error;
    RtArchiveEntries fonts = {0};
    bool ok = rt_page_fonts(NULL, true, &fonts, &error) && rt_folder_make(argv[0], &error);
    rt_array_each (font, &fonts) {
        char *path = rt_format("%s/%s", argv[0], font->name);
        ok = ok && rt_file_write(path, font->bytes, font->size, &error);
        free(path);
        rt_archive_entry_free(font);
    }
    rt_array_free(&fonts);
    if (!ok) {
        rt_log("%s", error.message);
    }
    return ok ? RT_EXIT_NORMAL : RT_EXIT_FAILED;
}
