#include "host/serve/serve.h"
#include "cli/commands.h"
#include "cli/export.h"
#include "cli/run_options.h"
#include "host/serve/studio.h"

#define LAST_PORT 65535

static bool read_port(const char *text, int *port, RtError *error) {
    if (!text) {
        return true;
    }
    char *end;
    long number = strtol(text, &end, 10);
    *port = (int)number;
    return (!*end && number >= 1 && number <= LAST_PORT) ||
           rt_fail(error, "--port takes a whole number from 1 to %d, got '%s'", LAST_PORT, text);
}

static int serve(const RtArguments *arguments) {
    const char *const *values = arguments->values;
    RtServeOptions options = {
        .project = arguments->project,
        .export = {.includes = arguments->includes,
                   .include_count = arguments->include_count,
                   .is_output = rt_is_command_output},
        .page = {.allow_net = values[RT_OPTION_ALLOW_NET], .develop = values[RT_OPTION_DEVELOP]},
        .on_lan = values[RT_OPTION_LAN],
    };
    RtError error;
    if (!read_port(values[RT_OPTION_PORT], &options.port, &error) || !rt_check_includes(arguments, &error) ||
        !rt_read_size(arguments, &options.page.width, &options.page.height, &error)) {
        return rt_wrong_call("%s", error.message);
    }
    return (int)rt_serve(&options);
}

int rt_command_serve(int argc, char **argv) {
    unsigned options = RT_TAKES(PORT) | RT_TAKES(LAN) | RT_TAKES(SIZE) | RT_TAKES(ALLOW_NET) | RT_TAKES(DEVELOP) |
                       RT_TAKES(INCLUDE) | RT_TAKES_FOLDERS;
    return rt_call_command(&(RtCommand){"serve", options, RT_PROJECT_OPERAND, serve}, argc, argv);
}

static int serve_studio(const RtArguments *arguments) {
    int port = 0;
    RtError error;
    if (!read_port(arguments->values[RT_OPTION_PORT], &port, &error)) {
        return rt_wrong_call("%s", error.message);
    }
    return (int)rt_serve_studio(port);
}

int rt_command_studio(int argc, char **argv) {
    return rt_call_command(&(RtCommand){"studio", RT_TAKES(PORT), NULL, serve_studio}, argc, argv);
}
