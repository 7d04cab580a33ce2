#include "cli/commands.h"

int rt_command_debug(int argc, char **argv) {
    (void)argc;
    (void)argv;
    return rt_wrong_call("a browser cannot talk to an editor");
}
