// What `serve` shares with `export`.
#pragma once
#include "cli/arguments.h"

// Fails if something that --include names does not exist.
bool rt_check_includes(const RtArguments *arguments, RtError *error);
// True for a file that a command wrote, which is no part of a game.
bool rt_is_command_output(const char *path);
