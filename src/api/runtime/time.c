// The clocks and the random seed: the parts of Lua's own library that would make two runs differ.
#include "api/runtime/state.h"
#include "base/journal.h"
#include "base/numbers.h"
#include "platform/clock.h"

#include <math.h>

// A program that waits for the clock in a loop would wait for ever on one that moves only between frames.
#define READS_BEFORE_DRIFT 1000
#define DRIFT_PER_READ 1e-5

// So that such a loop does not fill the journal, past this many reads in a frame a real clock moves in steps.
#define EXACT_READS 32
#define COARSE_STEP 1e-3

#define RANDOMSEED "reticle.randomseed"

static double simulated_seconds(const RtApi *api) {
    RtRuntimeApi *runtime = api->runtime;
    if (++runtime->clock_reads > READS_BEFORE_DRIFT) {
        runtime->clock_drift += DRIFT_PER_READ;
    }
    return api->elapsed_time + runtime->clock_drift;
}

// `real` is the clock now, and `last` what it gave before. The simulated one counts from `origin`.
static double read_clock(const RtApi *api, const char *topic, double real, double *last, double origin) {
    RtRuntimeApi *runtime = api->runtime;
    double simulated = origin + simulated_seconds(api);
    const char *recalled = rt_journal_recall(api->journal, topic, NULL);
    if (recalled) {
        // Edited code may wait for longer than the clock was ever read.
        bool drifts = api->journal->code_differs && runtime->clock_reads > READS_BEFORE_DRIFT;
        return strtod(recalled, NULL) +
               (drifts ? (double)(runtime->clock_reads - READS_BEFORE_DRIFT) * DRIFT_PER_READ : 0);
    }
    if (runtime->simulated_time) {
        return simulated;
    }
    if (!api->journal || runtime->clock_reads <= EXACT_READS || fabs(real - *last) >= COARSE_STEP) {
        *last = real;
    }
    return rt_journal_number(api->journal, topic, *last);
}

double rt_runtime_calendar(const RtApi *api) {
    RtRuntimeApi *runtime = api->runtime;
    return read_clock(api, "calendar", rt_clock_calendar(), &runtime->last_calendar, runtime->start_time);
}

static void push_calendar_time(lua_State *L) {
    const RtApi *api = rt_api(L);
    double seconds = read_clock(api, "os.time", floor(rt_clock_calendar()), &(double){0}, api->runtime->start_time);
    lua_pushinteger(L, (lua_Integer)rt_clamp(floor(seconds), 0, 1e15));
}

// os.clock() -> seconds
static int l_clock(lua_State *L) {
    const RtApi *api = rt_api(L);
    RtRuntimeApi *runtime = api->runtime;
    double real = runtime->simulated_time ? 0 : rt_clock_processor() - runtime->start_time;
    double seconds = read_clock(api, "os.clock", real, &runtime->last_clock, 0);
    if (rt_journal_repeats(api->journal) && !runtime->simulated_time) {
        runtime->start_time += real - seconds; // so that it goes on from here when play resumes
    }
    lua_pushnumber(L, seconds);
    return 1;
}

// Lua 5.1 accepted fractions.
static void truncate_top(lua_State *L) {
    if (lua_type(L, -1) == LUA_TNUMBER && !lua_isinteger(L, -1)) {
        lua_pushnumber(L, trunc(lua_tonumber(L, -1)));
        lua_replace(L, -2);
    }
}

// os.time([date]) -> seconds since 1970
static int l_time(lua_State *L) {
    static const char *const fields[] = {"year", "month", "day", "hour", "min", "sec"};
    if (!lua_isnoneornil(L, 1)) {
        luaL_checktype(L, 1, LUA_TTABLE);
        for (size_t i = 0; i < RT_COUNT(fields); i++) {
            lua_getfield(L, 1, fields[i]);
            truncate_top(L);
            lua_setfield(L, 1, fields[i]);
        }
        return rt_call_wrapped(L);
    }
    push_calendar_time(L);
    return 1;
}

// os.date([format[, time]]) -> text or table
static int l_date(lua_State *L) {
    lua_settop(L, 2);
    if (lua_isnil(L, 2)) {
        push_calendar_time(L);
        lua_replace(L, 2);
    }
    truncate_top(L);
    return rt_call_wrapped(L);
}

// math.randomseed([seed]): with no seed, one is drawn from the generator itself.
static int l_randomseed(lua_State *L) {
    if (lua_isnone(L, 1)) {
        lua_pushvalue(L, lua_upvalueindex(2));
        lua_pushinteger(L, 0);
        lua_call(L, 1, 1);
    }
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

void rt_open_time(lua_State *L) {
    rt_api(L)->runtime->start_time = rt_clock_processor();
    lua_getglobal(L, "os");
    rt_wrap_field(L, "clock", l_clock);
    rt_wrap_field(L, "time", l_time);
    rt_wrap_field(L, "date", l_date);

    lua_getglobal(L, "math");
    lua_getfield(L, -1, "randomseed");
    lua_getfield(L, -2, "random");
    lua_pushcclosure(L, l_randomseed, 2);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, RANDOMSEED);
    lua_setfield(L, -2, "randomseed");
    lua_pop(L, 2);
}

void rt_runtime_seed(RtApi *api, lua_Integer seed) {
    lua_getfield(api->L, LUA_REGISTRYINDEX, RANDOMSEED);
    lua_pushinteger(api->L, seed);
    lua_call(api->L, 1, 0);
}

void rt_runtime_simulate_time(RtApi *api, double start_time) {
    api->runtime->simulated_time = true;
    api->runtime->start_time = start_time;
}
