#include "cli/arguments.h"
#include "cli/commands.h"
#include "platform/file.h"
#include "platform/terminal.h"
#include "project/assets/install.h"

#include <stdio.h>

static void print_packs(const char *prefix, const RtPacks *packs) {
    rt_array_each (pack, packs) {
        rt_terminal_printf(stdout, "%s%s: %zu file%s\n", prefix, pack->name, pack->files, pack->files == 1 ? "" : "s");
    }
}

static int add(const RtArguments *arguments) {
    char *data = rt_data_folder(arguments->project.data_folder);
    RtPacks packs = {0};
    RtError error;
    bool installed = rt_packs_install(data, arguments->project.path, &packs, &error);
    print_packs("Installed ", &packs);
    if (!installed) {
        rt_log("cannot install %s: %s", arguments->project.path, error.message);
    }
    rt_packs_free(&packs);
    free(data);
    return installed ? RT_EXIT_NORMAL : RT_EXIT_WRONG_CALL;
}

static int list(const RtArguments *arguments) {
    char *data = rt_data_folder(arguments->project.data_folder);
    RtPacks packs = {0};
    rt_packs_list(data, &packs);
    print_packs("", &packs);
    if (packs.count == 0) {
        rt_terminal_printf(
            stdout, "No packs are installed in %s/" RT_PACKS_FOLDER ". Add one with `reticle assets add PATH`.\n",
            data);
    }
    rt_packs_free(&packs);
    free(data);
    return RT_EXIT_NORMAL;
}

int rt_command_assets(int argc, char **argv) {
    if (argc > 0 && strcmp(argv[0], "add") == 0) {
        return rt_call_command(&(RtCommand){"assets add", RT_TAKES(DATA), "the folder or zip of a pack", add}, argc - 1,
                               argv + 1);
    }
    if (argc > 0 && strcmp(argv[0], "list") == 0) {
        return rt_call_command(&(RtCommand){"assets list", RT_TAKES(DATA), NULL, list}, argc - 1, argv + 1);
    }
    return rt_wrong_call("use `reticle assets add PATH` or `reticle assets list`");
}
