// The subcommands. Each takes the arguments after its own name, and returns an exit status.
#pragma once
#include "host/options.h"

int rt_command_run(int argc, char **argv);
int rt_command_new(int argc, char **argv);
int rt_command_test(int argc, char **argv);
int rt_command_debug(int argc, char **argv);
int rt_command_check(int argc, char **argv);
int rt_command_export(int argc, char **argv);
int rt_command_serve(int argc, char **argv);
int rt_command_studio(int argc, char **argv);
int rt_command_assets(int argc, char **argv);
int rt_command_trash(int argc, char **argv);
int rt_command_write_fonts(int argc, char **argv);

// Says what is wrong with the call, and where help is. Returns RT_EXIT_WRONG_CALL.
int rt_wrong_call(const char *format, ...) RT_PRINTF(1);
