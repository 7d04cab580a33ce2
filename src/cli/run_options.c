#include "cli/run_options.h"

#include "cli/commands.h"
#include "cli/outputs.h"
#include "host/profile/profile.h"

#include <math.h>

#define LARGEST_SIDE 16384
#define MOST_MEMORY (sizeof(size_t) > 4 ? 1e6 : 1024) // megabytes; WebAssembly has 2 GiB in all
#define LARGEST_SEED 9007199254740992.0

// Leaves `number` alone if the option was not given.
static bool read_number(const char *const *values, RtOption option, bool whole, double low, double high, double *number,
                        RtError *error) {
    const char *text = values[option];
    if (!text) {
        return true;
    }
    char *end;
    *number = strtod(text, &end);
    return (!*end && *number >= low && *number <= high && (!whole || *number == floor(*number))) ||
           rt_fail(error, "%s takes a %snumber from %.16g to %.16g, got '%s'", rt_option_name(option),
                   whole ? "whole " : "", low, high, text);
}

bool rt_read_size(const RtArguments *arguments, int *view_width, int *view_height, RtError *error) {
    const char *text = arguments->values[RT_OPTION_SIZE];
    if (!text) {
        return true;
    }
    char *end;
    long width = strtol(text, &end, 10);
    long height = *end == 'x' || *end == 'X' ? strtol(end + 1, &end, 10) : 0;
    if (*end || width < 1 || height < 1 || width > LARGEST_SIDE || height > LARGEST_SIDE) {
        return rt_fail(error, "--size takes WxH, such as 1024x768, each from 1 to %d; got '%s'", LARGEST_SIDE, text);
    }
    *view_width = (int)width;
    *view_height = (int)height;
    return true;
}

static bool make_options(const RtArguments *arguments, RtRunOptions *options, RtError *error) {
    const char *const *values = arguments->values;
    *options = (RtRunOptions){
        .project = arguments->project,
        .width = 1024,
        .height = 768,
        .size_given = values[RT_OPTION_SIZE],
        .seed_given = values[RT_OPTION_SEED],
        .headless = values[RT_OPTION_HEADLESS],
        .unpaced = values[RT_OPTION_UNPACED],
        .watch = values[RT_OPTION_WATCH] ||
                 !(values[RT_OPTION_NO_WATCH] || values[RT_OPTION_HEADLESS] || values[RT_OPTION_PLAYER]),
        .catch_up = values[RT_OPTION_CATCH_UP],
        .for_player = values[RT_OPTION_PLAYER],
        .allow_net = values[RT_OPTION_ALLOW_NET],
        .screenshot = values[RT_OPTION_SCREENSHOT],
        .gif = values[RT_OPTION_GIF],
        .input = values[RT_OPTION_INPUT],
        .record = values[RT_OPTION_RECORD],
        .profile = values[RT_OPTION_PROFILE],
        .only = values[RT_OPTION_ONLY],
    };
    double frames = 0;
    double seed = 0;
    double megabytes = 4096;
    double disk = 0;
    if (!rt_read_size(arguments, &options->width, &options->height, error) ||
        !read_number(values, RT_OPTION_SCALE, false, 0.25, 8, &options->scale, error) ||
        !read_number(values, RT_OPTION_TIMEOUT, false, 0.001, 1e9, &options->timeout, error) ||
        !read_number(values, RT_OPTION_FRAMES, true, 1, 2e9, &frames, error) ||
        !read_number(values, RT_OPTION_MEMORY, true, 1, 1e6, &megabytes, error) ||
        !read_number(values, RT_OPTION_DISK, true, 1, 1e9, &disk, error) ||
        !read_number(values, RT_OPTION_SEED, true, -LARGEST_SEED, LARGEST_SEED, &seed, error)) {
        return false;
    }
    options->frames = (long)frames;
    options->seed = (long long)seed;
    options->project.disk_limit = (uint64_t)disk << 20;
    options->memory = (size_t)fmin(megabytes, MOST_MEMORY) << 20;
    return true;
}

static RtExitStatus play_profiled(const RtRunOptions *options, RtExitStatus (*play)(const RtRunOptions *options)) {
    rt_profile_start();
    RtExitStatus status = play(options);
    RtError error;
    if (!rt_profile_finish(status == RT_EXIT_WRONG_CALL ? NULL : options->profile, options->project.path, &error)) {
        rt_log("%s", error.message);
        return RT_EXIT_FAILED;
    }
    return status;
}

int rt_with_run_options(const RtArguments *arguments, RtExitStatus (*play)(const RtRunOptions *options)) {
    RtRunOptions options;
    RtError error;
    if (!make_options(arguments, &options, &error)) {
        return rt_wrong_call("%s", error.message);
    }
    if (!rt_check_outputs(&options, &error)) {
        rt_log("%s", error.message);
        return RT_EXIT_WRONG_CALL;
    }
    return (int)(options.profile ? play_profiled(&options, play) : play(&options));
}
