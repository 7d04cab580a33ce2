// The options of every subcommand, and the reading of a command line.
#pragma once
#include "project/project.h"

#include <stdio.h>

typedef enum RtOption {
    RT_OPTION_SIZE,
    RT_OPTION_SCALE,
    RT_OPTION_HEADLESS,
    RT_OPTION_UNPACED,
    RT_OPTION_FRAMES,
    RT_OPTION_SCREENSHOT,
    RT_OPTION_GIF,
    RT_OPTION_INPUT,
    RT_OPTION_RECORD,
    RT_OPTION_PROFILE,
    RT_OPTION_SEED,
    RT_OPTION_WATCH,
    RT_OPTION_NO_WATCH,
    RT_OPTION_CATCH_UP,
    RT_OPTION_PLAYER,
    RT_OPTION_DEVELOP,
    RT_OPTION_DATA,
    RT_OPTION_LIBRARY,
    RT_OPTION_ALLOW_NET,
    RT_OPTION_TIMEOUT,
    RT_OPTION_MEMORY,
    RT_OPTION_DISK,
    RT_OPTION_ONLY,
    RT_OPTION_JSON,
    RT_OPTION_OUTPUT,
    RT_OPTION_INCLUDE,
    RT_OPTION_TEMPLATE,
    RT_OPTION_PORT,
    RT_OPTION_LAN,
    RT_OPTION_COUNT,
} RtOption;

// A set of options has a bit for each: RT_TAKES(DATA) | RT_TAKES(JSON).
#define RT_TAKES(option) (1U << RT_OPTION_##option)
// Those that say where a project finds things.
#define RT_TAKES_FOLDERS (RT_TAKES(DATA) | RT_TAKES(LIBRARY))

#define RT_PROJECT_OPERAND "a project: a .codea bundle, a folder, a .lua or a .zip"

typedef struct RtArguments {
    RtProjectOptions project;            // its path is the operand, or NULL if there is none
    const char *values[RT_OPTION_COUNT]; // NULL for an option that was not given; "" for a switch that was
    const char *const *includes;         // every --include
    size_t include_count;
} RtArguments;

typedef struct RtCommand {
    const char *name;
    unsigned options;
    const char *operand; // what its one operand is, for messages; NULL if it takes none
    int (*run)(const RtArguments *arguments);
} RtCommand;

// Reads the arguments and runs the command. Returns an exit status.
int rt_call_command(const RtCommand *command, int argc, char **argv);

// "--size"
const char *rt_option_name(RtOption option);
void rt_print_options(FILE *stream, unsigned options);
