#include "host/run.h"

#include "api/graphics/screen.h"
#include "api/language/unsupported.h"
#include "api/parameters/parameters.h"
#include "api/runtime/runtime.h"
#include "host/console.h"
#include "host/debug/stops.h"
#include "host/editor.h"
#include "host/guard.h"
#include "host/profile/profile.h"
#include "host/reload/reload.h"
#include "host/sources.h"
#include "source/era.h"

typedef struct Call {
    RtRunAction action;
    const void *context;
} Call;

static int l_call(lua_State *L) {
    const Call *call = lua_touserdata(L, 1);
    lua_pop(L, 1);
    call->action(rt_run_of(L), call->context);
    return 0;
}

static int l_capture_problem(lua_State *L) {
    RtRun *run = rt_run_of(L);
    const char *message = lua_tostring(L, 1);
    if (!message && luaL_callmeta(L, 1, "__tostring")) {
        message = lua_tostring(L, -1);
    }
    if (!message) {
        message = lua_pushfstring(L, "error raised with a %s value", luaL_typename(L, 1));
    }
    rt_problem_capture(&run->problem, &run->sources, message, L);
    rt_stop_at_error(L);
    return 1;
}

static void explain_failure(RtRun *run, int status) {
    RtProblem *problem = &run->problem;
    if (status == LUA_ERRMEM) {
        RtError limit;
        rt_budget_fail(&run->budget, &limit);
        rt_problem_set(problem, &run->sources, limit.message);
    } else if (status != LUA_ERRRUN) {
        rt_problem_set(problem, &run->sources, "stack overflow");
    }
    const char *unsupported = rt_explain_unsupported(problem->message);
    if (unsupported) {
        free(problem->message);
        problem->message = rt_strdup(unsupported);
    }
}

bool rt_run_protect(RtRun *run, RtRunAction action, const void *context) {
    lua_State *L = run->api.L;
    int top = lua_gettop(L);
    lua_pushcfunction(L, l_capture_problem);
    lua_pushcfunction(L, l_call);
    lua_pushlightuserdata(L, &(Call){action, context});
    rt_guard_enter(L);
    int status = lua_pcall(L, 1, 0, top + 1);
    rt_guard_leave();
    lua_settop(L, top);
    if (status != LUA_OK) {
        explain_failure(run, status);
    }
    return status == LUA_OK;
}

static void open_api(RtRun *run, const void *unused) {
    (void)unused;
    rt_api_open(&run->api, rt_program_families);
    rt_stop_open(run->api.L);
    rt_runtime_seed(&run->api, run->settings.seed);
    if (run->settings.simulated_time) {
        rt_runtime_simulate_time(&run->api, run->settings.start_time);
    }
    if (run->settings.reloadable) {
        rt_reload_open(run->api.L);
    }
}

void rt_run_date_program(RtRun *run) {
    run->api.predates_2020 = false;
    for (size_t i = 0; i < run->tab_count; i++) {
        const RtTab *tab = &run->sources.items[i];
        run->api.predates_2020 |= rt_pre_2020_line(tab->source, tab->size) != 0;
    }
}

RtRun *rt_run_create(const RtRunSettings *settings, RtTabs *tabs) {
    RtRun *run = rt_new(RtRun);
    *run = (RtRun){.api = settings->api,
                   .settings = *settings,
                   .budget = {.limit = settings->memory_limit},
                   .sources = *tabs,
                   .tab_count = tabs->count};
    *tabs = (RtTabs){0};
    rt_editor_mark(NULL);
    rt_run_date_program(run);
    run->api.budget = &run->budget;
    run->api.load_file = rt_sources_load_file;
    run->api.label_chunk = rt_sources_label;
    run->heap = rt_heap_open(&run->budget, &run->api.L);
    if (!run->heap) {
        explain_failure(run, LUA_ERRMEM);
        return run;
    }
    *(RtApi **)lua_getextraspace(run->api.L) = &run->api;
    run->opened = rt_run_protect(run, open_api, NULL);
    rt_heap_begin_program(run->heap);
    return run;
}

static void will_close(RtRun *run, const void *unused) {
    (void)unused;
    rt_api_callback(run->api.L, "willClose", 0);
}

bool rt_run_destroy(RtRun *run) {
    bool clean = !run->set_up || rt_run_protect(run, will_close, NULL);
    if (!clean) {
        rt_problem_print(&run->problem, stderr);
    }
    if (run->heap) {
        rt_guard_close_api(&run->api);
        rt_heap_destroy(run->heap);
    }
    rt_profile_count_frame(false);
    rt_tabs_free(&run->sources);
    rt_problem_clear(&run->problem);
    free(run);
    return clean;
}

static void load_tabs(RtRun *run, const void *unused) {
    (void)unused;
    // Nothing runs unless every tab compiles.
    lua_State *L = run->api.L;
    lua_newtable(L);
    for (size_t i = 0; i < run->tab_count; i++) {
        if (rt_sources_compile_tab(L, &run->sources.items[i]) != LUA_OK) {
            lua_error(L);
        }
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    for (size_t i = 0; i < run->tab_count; i++) {
        lua_rawgeti(L, -1, (lua_Integer)i + 1);
        lua_call(L, 0, 0);
    }
}

bool rt_run_load(RtRun *run) {
    return rt_run_protect(run, load_tabs, NULL);
}

static void advance(RtRun *run, const void *delta_time) {
    RtApi *api = &run->api;
    if (run->set_up) {
        RT_API_RUN(api, poll, api)
        api->delta_time = *(const double *)delta_time;
        api->elapsed_time += api->delta_time;
    }
    api->frame++;
    RT_API_RUN(api, update, api)
}

static void draw(RtRun *run, const void *unused) {
    (void)unused;
    RtApi *api = &run->api;
    RT_API_RUN(api, begin_draw, api)
    rt_api_callback(api->L, run->set_up ? "draw" : "setup", 0);
    run->set_up = true;
    RT_API_RUN(api, after_draw, api)
    RT_API_RUN(api, end_frame, api)
}

bool rt_run_frame(RtRun *run, double delta_time) {
    rt_console_forget_locals(run);
    rt_profile_count_frame(!run->api.headless && rt_viewer(&run->api)->display_stats);
    if (!rt_run_protect(run, advance, &delta_time)) {
        return false;
    }
    if (!rt_run_protect(run, draw, NULL)) {
        rt_screen_abandon_frame(&run->api);
        return false;
    }
    return true;
}

static void deliver(RtRun *run, const void *context) {
    const RtEvent *event = context;
    switch (event->kind) {
    case RT_EVENT_SIZE:
        rt_runtime_resize(&run->api, (int)event->x, (int)event->y);
        break;
    case RT_EVENT_PARAMETER:
        rt_parameters_set(&run->api, event->name, event->text);
        break;
    case RT_EVENT_SEED:
        rt_runtime_seed(&run->api, (lua_Integer)event->value);
        break;
    default:
        rt_runtime_deliver(&run->api, event);
    }
}

// No frame may follow a line of the console, so the sidebar catches up at once.
static void follow_parameters(RtRun *run, const void *unused) {
    (void)unused;
    rt_parameters_follow(&run->api);
}

bool rt_run_deliver(RtRun *run, const RtEvent *event) {
    if (event->kind == RT_EVENT_CONSOLE) {
        rt_console_run(run, event->text);
        return rt_run_protect(run, follow_parameters, NULL);
    }
    return rt_run_protect(run, deliver, event);
}

static void set_paused(RtRun *run, const void *context) {
    bool paused = *(const bool *)context;
    RT_API_RUN(&run->api, set_paused, &run->api, paused)
    if (paused) {
        rt_runtime_deliver(&run->api, &(RtEvent){.kind = RT_EVENT_FOCUS_LOST});
    }
}

bool rt_run_set_paused(RtRun *run, bool paused) {
    return rt_run_protect(run, set_paused, &paused);
}
