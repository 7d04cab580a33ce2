// reticle write-fonts FOLDER [PROJECT]: gives the studio and the browser tests their fonts. It is not in the help.
#include "cli/commands.h"
#include "host/page/fonts.h"
#include "platform/file.h"

int rt_command_write_fonts(int argc, char **argv) {
    if (argc != 1 && argc != 2) {
        return rt_wrong_call("write-fonts takes a folder, and perhaps a project whose text the fonts must cover");
    }
    RtError error;
    RtArchiveEntries fonts = {0};
    RtProject *project =
        argc == 2 ? rt_project_open(&(RtProjectOptions){argv[1], .without_saves = true}, &error) : NULL;
    bool ok = (argc == 1 || project) && rt_page_fonts(project, true, &fonts, &error) && rt_folder_make(argv[0], &error);
    rt_array_each (font, &fonts) {
        char *path = rt_format("%s/%s", argv[0], font->name);
        ok = ok && rt_file_write(path, font->bytes, font->size, &error);
        free(path);
        rt_archive_entry_free(font);
    }
    rt_array_free(&fonts);
    if (project) {
        rt_project_close(project);
    }
    if (!ok) {
        rt_log("%s", error.message);
    }
    return ok ? RT_EXIT_NORMAL : RT_EXIT_FAILED;
}
