#include "cli/commands.h"
#include "cli/run_options.h"
#include "host/debug/debugger.h"

static int play(const RtArguments *arguments) {
    return rt_with_run_options(arguments, rt_debugger_play);
}

static int launch(int argc, char **argv) {
    return rt_call_command(&(RtCommand){"run", RT_TAKEN_BY_RUN, RT_PROJECT_OPERAND, play}, argc, argv);
}

static int serve(const RtArguments *arguments) {
    (void)arguments;
    return (int)rt_debugger_serve(launch);
}

int rt_command_debug(int argc, char **argv) {
    return rt_call_command(&(RtCommand){"debug", 0, NULL, serve}, argc, argv);
}
