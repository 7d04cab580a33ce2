#include "host/profile/profile.h"

#include "host/capture/output.h"
#include "host/profile/samples.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/sampler.h"
#include "platform/terminal.h"
#include "vm/hook.h"

#define INTERVAL 0.001 // seconds between samples
#define PERIOD 1.0     // seconds between changes of the list that is shown
#define PRINTED 10

static struct {
    bool for_file, for_statistics;
    RtCallTree samples;
    double period_start;
    long period_frames;
    RtDearFunction shown[RT_PROFILE_SHOWN];
    size_t shown_count;
} profile;

static void take_sample(int level) {
    double seconds = rt_sampler_take_time();
    if (seconds > 0) {
        rt_samples_add(&profile.samples, level, seconds);
    }
}

static void interrupt(void) {
    rt_hook_ask_for_sample(take_sample);
}

static void set_users(bool for_file, bool for_statistics) {
    bool was_on = profile.for_file || profile.for_statistics;
    bool is_on = for_file || for_statistics;
    profile.for_file = for_file;
    profile.for_statistics = for_statistics;
    profile.shown_count = 0;
    if (is_on && !was_on) {
        rt_sampler_start(INTERVAL, interrupt);
    } else if (was_on && !is_on) {
        rt_sampler_stop();
        rt_sampler_take_time();
        rt_samples_free(&profile.samples);
    }
}

static double cost(const RtSampledFunction *function, bool recent) {
    return recent ? function->recent : function->seconds;
}

// Fills `dearest` with at most `room` functions, and returns how many.
static size_t rank(const RtSampledFunction **dearest, size_t room, bool recent) {
    size_t count = 0;
    rt_array_each (function, &profile.samples.functions) {
        if (cost(*function, recent) <= (count == room ? cost(dearest[room - 1], recent) : 0)) {
            continue;
        }
        size_t place = count < room ? count++ : room - 1;
        for (; place > 0 && cost(dearest[place - 1], recent) < cost(*function, recent); place--) {
            dearest[place] = dearest[place - 1];
        }
        dearest[place] = *function;
    }
    return count;
}

static void start_period(void) {
    rt_array_each (function, &profile.samples.functions) {
        (*function)->recent = 0;
    }
    profile.period_start = rt_clock_now();
    profile.period_frames = 0;
}

void rt_profile_count_frame(bool statistics_shown) {
    if (statistics_shown != profile.for_statistics) {
        set_users(profile.for_file, statistics_shown);
        start_period();
    } else if (statistics_shown) {
        profile.period_frames++;
        if (rt_clock_now() - profile.period_start >= PERIOD) {
            const RtSampledFunction *dearest[RT_PROFILE_SHOWN];
            profile.shown_count = rank(dearest, RT_PROFILE_SHOWN, true);
            for (size_t i = 0; i < profile.shown_count; i++) {
                profile.shown[i] =
                    (RtDearFunction){dearest[i]->name, dearest[i]->recent / (double)profile.period_frames};
            }
            start_period();
        }
    }
}

const RtDearFunction *rt_profile_dearest(size_t *count) {
    *count = profile.shown_count;
    return profile.shown;
}

void rt_profile_start(void) {
    set_users(true, profile.for_statistics);
}

static void print_dearest(void) {
    const RtSampledFunction *dearest[PRINTED];
    size_t count = rank(dearest, PRINTED, false);
    rt_log("the dearest functions, each without what it calls, of %.0f ms in all", profile.samples.seconds * 1000);
    for (size_t i = 0; i < count; i++) {
        const RtSampledFunction *function = dearest[i];
        rt_terminal_printf(stderr, "%5.1f%% %8.0f ms  %s", 100 * function->seconds / profile.samples.seconds,
                           function->seconds * 1000, function->name);
        if (function->file) {
            rt_terminal_printf(stderr, "  %s:%d", function->file, function->line);
        }
        fputc('\n', stderr);
    }
}

bool rt_profile_finish(const char *path, const char *title, RtError *error) {
    if (!path) {
        set_users(false, false);
        return true;
    }
    RtBuffer json = {0};
    rt_samples_write_speedscope(&profile.samples, title, &json);
    print_dearest();
    set_users(false, false);
    bool written = rt_output_file_may_replace(path, RT_OUTPUT_FILE_PROFILE, error) &&
                   rt_file_write(path, json.items, json.count, error);
    rt_array_free(&json);
    return written;
}
