#include "cli/commands.h"

int rt_command_serve(int argc, char **argv) {
    (void)argc;
    (void)argv;
    return rt_wrong_call("a browser cannot serve");
}

int rt_command_studio(int argc, char **argv) {
    return rt_command_serve(argc, argv);
}
