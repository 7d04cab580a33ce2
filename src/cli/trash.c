#include "files/trash.h"

#include "cli/arguments.h"
#include "cli/commands.h"
#include "platform/terminal.h"

#include <time.h>

static char *trash_folder(const RtArguments *arguments) {
    char *data = rt_data_folder(arguments->project.data_folder);
    char *trash = rt_format("%s/" RT_TRASH_FOLDER, data);
    free(data);
    return trash;
}

static int list(const RtArguments *arguments) {
    char *trash = trash_folder(arguments);
    RtTrashItems items = {0};
    rt_trash_expire(trash);
    rt_trash_list(trash, &items);
    rt_array_each (item, &items) {
        char date[32] = "";
        const struct tm *local = localtime(&(time_t){(time_t)item->time});
        if (local) {
            strftime(date, sizeof date, "%Y-%m-%d %H:%M", local);
        }
        rt_terminal_printf(stdout, "%s\t%s\t%s\n", item->name, date, item->origin);
    }
    if (items.count == 0) {
        puts("The trash is empty.");
    }
    rt_trash_items_free(&items);
    free(trash);
    return RT_EXIT_NORMAL;
}

static int restore(const RtArguments *arguments) {
    const char *name = arguments->project.path;
    char *trash = trash_folder(arguments);
    RtTrashItems items = {0};
    rt_trash_list(trash, &items);
    const RtTrashItem *found = NULL;
    rt_array_each (item, &items) {
        found = strcmp(item->name, name) == 0 ? item : found;
    }
    RtError error = {"the trash holds nothing of that name; see `reticle trash list`"};
    bool restored = found && rt_trash_restore(trash, found, &error);
    if (restored) {
        rt_terminal_printf(stdout, "Restored %s\n", found->origin);
    } else {
        rt_log("cannot restore %s: %s", name, error.message);
    }
    rt_trash_items_free(&items);
    free(trash);
    return restored ? RT_EXIT_NORMAL : RT_EXIT_WRONG_CALL;
}

int rt_command_trash(int argc, char **argv) {
    if (argc > 0 && strcmp(argv[0], "list") == 0) {
        return rt_call_command(&(RtCommand){"trash list", RT_TAKES(DATA), NULL, list}, argc - 1, argv + 1);
    }
    if (argc > 0 && strcmp(argv[0], "restore") == 0) {
        return rt_call_command(
            &(RtCommand){"trash restore", RT_TAKES(DATA), "a name from `reticle trash list`", restore}, argc - 1,
            argv + 1);
    }
    return rt_wrong_call("use `reticle trash list` or `reticle trash restore NAME`");
}
