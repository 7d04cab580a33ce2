#include "cli/cli.h"

#include "cli/commands.h"
#include "cli/run_options.h"
#include "host/installed.h"
#include "platform/terminal.h"

#include <stdarg.h>
#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
    const char *usage, *purpose; // NULL for the last ones, which are for the build
} commands[] = {
    {"run", rt_command_run, "[run] PROJECT [options]", "run a program"},
    {"new", rt_command_new, "new NAME [--template 2d|3d]", "start a project"},
    {"test", rt_command_test, "test PROJECT [options]", "run the project's tests/*.lua"},
    {"debug", rt_command_debug, "debug", "serve an editor's debugger on standard input and output"},
    {"check", rt_command_check, "check PROJECT [--json]", "report what would go wrong, without running it"},
    {"export", rt_command_export, "export PROJECT -o FILE", "write a .html page, an executable, or a .zip"},
    {"serve", rt_command_serve, "serve PROJECT [--port N] [--lan]", "play it in browsers, and reload it as you edit"},
    {"studio", rt_command_studio, "studio [--port N]", "write games in your browser"},
    {"assets", rt_command_assets, "assets add [--data DIR] PATH", "install asset packs"},
    {"assets", rt_command_assets, "assets list [--data DIR]", "list the installed packs"},
    {"trash", rt_command_trash, "trash list [--data DIR]", "list what programs replaced or deleted"},
    {"trash", rt_command_trash, "trash restore [--data DIR] NAME", "put one of those back"},
    {"write-fonts", rt_command_write_fonts},
};

static void print_help(FILE *stream) {
    fprintf(stream, "Reticle runs Codea-style Lua programs, and reloads them as you edit.\n\nUsage:\n");
    for (size_t i = 0; i < RT_COUNT(commands) && commands[i].usage; i++) {
        rt_terminal_printf(stream, "  reticle %-34s %s\n", commands[i].usage, commands[i].purpose);
    }
    fprintf(stream, "  reticle --help | --version\n\n"
                    "A PROJECT is a .codea bundle, a folder, a .lua file, or a .zip of one.\n\n");
    rt_print_options(stream, RT_TAKEN_BY_RUN | RT_TAKES(ONLY) | RT_TAKES(INCLUDE) | RT_TAKES(PORT) | RT_TAKES(LAN));
    fprintf(stream,
            "\nIn a window: F1 sidebar, F2 statistics, F3 targeting overlay, F5 pause, F6 step, Ctrl+R restart.\n");
    char *examples = rt_installed_folder(RT_INSTALLED_EXAMPLES);
    if (examples) {
        rt_terminal_printf(stream, "Examples to run are in %s\n", examples);
        free(examples);
    }
}

int rt_wrong_call(const char *format, ...) {
    RtError error;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error.message, sizeof error.message, format, arguments);
    va_end(arguments);
    rt_log("%s\nSee 'reticle --help'.", error.message);
    return RT_EXIT_WRONG_CALL;
}

// An exported game's launcher calls `NAME --exported GAME [OPTION...]`, with the options of `run`.
static int play_exported(int argc, char **argv) {
    if (argc == 4 && (strcmp(argv[3], "--help") == 0 || strcmp(argv[3], "--version") == 0)) {
        rt_terminal_printf(stdout, "Usage: %s [options] | --licences\nA game made with Reticle " RT_VERSION ".\n\n",
                           argv[0]);
        rt_print_options(stdout, RT_TAKEN_BY_RUN);
        return RT_EXIT_NORMAL;
    }
    argv[0] = "--no-watch";
    argv[1] = "--player";
    return rt_command_run(argc, argv);
}

int rt_cli_main(int argc, char **argv) {
    if (argc > 2 && strcmp(argv[1], "--exported") == 0) {
        return play_exported(argc, argv);
    }
    for (int i = 1; i < argc && strcmp(argv[i], "--") != 0; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            print_help(stdout);
            return RT_EXIT_NORMAL;
        }
        if (strcmp(argv[i], "--version") == 0) {
            puts("Reticle " RT_VERSION);
            return RT_EXIT_NORMAL;
        }
    }
    if (argc < 2) {
        print_help(stderr);
        return RT_EXIT_WRONG_CALL;
    }
    for (size_t i = 0; i < RT_COUNT(commands); i++) {
        if (strcmp(argv[1], commands[i].name) == 0) {
            return commands[i].run(argc - 2, argv + 2);
        }
    }
    return rt_command_run(argc - 1, argv + 1);
}
