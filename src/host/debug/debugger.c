#include "host/debug/debugger.h"

#include "files/paths.h"
#include "host/debug/inspector.h"
#include "host/debug/stops.h"
#include "host/guard.h"
#include "host/session/session.h"
#include "platform/clock.h"
#include "platform/file.h"
#include "platform/loop.h"
#include "platform/streams.h"
#include "platform/watchdog.h"
#include "vm/hook.h"
#include "vm/mirror.h"
#include "vm/trace.h"

#include <lualib.h>

#define ADAPTER "adapter" // in the registry: what scripts/debug/adapter.lua returns

static struct {
    lua_State *L;
    RtLauncher launcher;
    RtRunOptions options;
    RtSession *session;
} debugger;

// In a rewind it is not yet the session's.
static RtRun *current_run(void) {
    lua_State *running = rt_hook_threads().thread;
    return running ? rt_run_of(running) : debugger.session ? rt_session_current_run(debugger.session) : NULL;
}

// Calls a function of the adapter's with `arguments` from the stack. Returns whether its result is true.
static bool tell(const char *event, int arguments) {
    lua_State *L = debugger.L;
    lua_getfield(L, LUA_REGISTRYINDEX, ADAPTER);
    lua_getfield(L, -1, event);
    lua_remove(L, -2);
    lua_insert(L, -arguments - 1);
    bool called = lua_pcall(L, arguments, 1, 0) == LUA_OK;
    if (!called) {
        rt_log("the debugger failed: %s", lua_tostring(L, -1));
    }
    bool result = called && lua_toboolean(L, -1);
    lua_pop(L, 1);
    return result;
}

// The same for an event at which the adapter may look at the program, or stop it.
static bool show(const char *event, int arguments, lua_State *failed) {
    rt_inspector_look_at(debugger.L, current_run(), failed);
    bool result = tell(event, arguments);
    rt_inspector_look_at(debugger.L, NULL, NULL);
    return result;
}

static bool is_program(const char *chunk) {
    if (!rt_find_chunk(&current_run()->sources, chunk)) {
        return false;
    }
    lua_pushstring(debugger.L, chunk);
    tell("metFunction", 1);
    return true;
}

static bool has_breakpoint(const char *chunk, int line) {
    lua_pushstring(debugger.L, chunk);
    lua_pushinteger(debugger.L, line);
    return tell("hasBreakpoint", 2);
}

static void on_arrival(const char *chunk, int line, bool at_breakpoint, bool stepped) {
    lua_pushstring(debugger.L, chunk);
    lua_pushinteger(debugger.L, line);
    lua_pushboolean(debugger.L, at_breakpoint);
    lua_pushboolean(debugger.L, stepped);
    show("arrived", 4, NULL);
}

static void on_coroutine_failure(lua_State *coroutine) {
    if (!rt_hook_is_stopping()) {
        rt_inspector_look_at(debugger.L, current_run(), coroutine);
        rt_mirror_push(debugger.L, coroutine, -1);
        tell("coroutineFailed", 1);
        rt_inspector_look_at(debugger.L, NULL, NULL);
    }
}

static void on_stop(const RtProblem *problem) {
    lua_State *L = debugger.L;
    if (!problem) {
        show("breakpointCalled", 0, NULL);
        return;
    }
    lua_pushstring(L, problem->message);
    lua_pushstring(L, problem->file);
    lua_pushinteger(L, problem->line);
    show("failed", 3, NULL);
}

static const char *on_overdue(lua_State *program) {
    (void)program;
    return show("overdue", 0, NULL) ? "interrupted, as the debugger has ended the run" : NULL;
}

static int push_buffer(lua_State *L, RtBuffer *buffer) {
    lua_pushlstring(L, rt_buffer_text(buffer), buffer->count);
    rt_array_free(buffer);
    return 1;
}

// host.read(seconds) -> bytes?
static int l_read(lua_State *L) {
    RtBuffer bytes = {0};
    bool present = rt_streams_read(&bytes, luaL_checknumber(L, 1));
    return present && (debugger.session || !rt_watchdog_quit_asked()) ? push_buffer(L, &bytes) : 0;
}

// host.write(bytes) -> sent
static int l_write(lua_State *L) {
    size_t size;
    const char *bytes = luaL_checklstring(L, 1, &size);
    lua_pushboolean(L, rt_streams_write(bytes, size));
    return 1;
}

// host.collect() -> output, errors
static int l_collect(lua_State *L) {
    RtBuffer text = {0};
    rt_streams_collect(stdout, &text);
    push_buffer(L, &text);
    rt_streams_collect(stderr, &text);
    return 1 + push_buffer(L, &text);
}

static int l_now(lua_State *L) {
    lua_pushnumber(L, rt_clock_now());
    return 1;
}

static int push_and_free(lua_State *L, char *text) {
    lua_pushstring(L, text);
    free(text);
    return 1;
}

// host.realPath(path) -> path
static int l_real_path(lua_State *L) {
    return push_and_free(L, rt_path_resolve(luaL_checkstring(L, 1)));
}

// host.readFile(path) -> text?
static int l_read_file(lua_State *L) {
    const char *path = luaL_checkstring(L, 1);
    return push_and_free(L, rt_is_file(path) ? rt_file_read(path, NULL, NULL) : NULL);
}

// host.fileOf(chunk) -> path?
static int l_file_of(lua_State *L) {
    const RtRun *run = current_run();
    const RtTab *tab = run ? rt_find_chunk(&run->sources, luaL_checkstring(L, 1)) : NULL;
    return push_and_free(L, tab ? rt_path_resolve(tab->path) : NULL);
}

// host.launch(arguments)
static int l_launch(lua_State *L) {
    RtStrings arguments = {0};
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) == LUA_TSTRING; i++, lua_pop(L, 1)) {
        *rt_array_push(&arguments) = rt_strdup(lua_tostring(L, -1));
    }
    *rt_array_push(&arguments) = NULL;
    lua_pushinteger(L, debugger.launcher((int)arguments.count - 1, arguments.items));
    rt_strings_free(&arguments);
    return 1;
}

static int l_open(lua_State *L) {
    (void)L;
    debugger.session = rt_session_open(&debugger.options);
    return 0;
}

// host.step() -> seconds?
static int l_step(lua_State *L) {
    rt_inspector_look_at(L, NULL, NULL);
    double wait = rt_session_step(debugger.session);
    rt_inspector_look_at(L, current_run(), NULL);
    wait == RT_LOOP_END ? lua_pushnil(L) : lua_pushnumber(L, wait);
    return 1;
}

static int l_frame(lua_State *L) {
    lua_pushinteger(L, debugger.session ? rt_session_frame(debugger.session) : 0);
    return 1;
}

// host.rewind(frame)
static int l_rewind(lua_State *L) {
    RtError error;
    if (rt_session_rewind(debugger.session, (long)luaL_checkinteger(L, 1), &error)) {
        return 0;
    }
    lua_pushstring(L, error.message);
    return lua_error(L);
}

static int l_is_rewinding(lua_State *L) {
    lua_pushboolean(L, debugger.session && rt_session_is_rewinding(debugger.session));
    return 1;
}

static int l_is_watching(lua_State *L) {
    lua_pushboolean(L, debugger.options.watch);
    return 1;
}

// host.send(event)
static int l_send(lua_State *L) {
    bool resumes = luaL_checkoption(L, 1, NULL, (const char *const[]){"step", "resume", NULL});
    rt_session_send(debugger.session, (RtEvent){.kind = resumes ? RT_EVENT_RESUME : RT_EVENT_STEP});
    return 0;
}

// host.setSilent(silent)
static int l_set_silent(lua_State *L) {
    if (debugger.session && rt_session_current_run(debugger.session) && !rt_session_is_rewinding(debugger.session)) {
        rt_session_set_silent(debugger.session, lua_toboolean(L, 1));
    }
    return 0;
}

// host.idle() -> "resume" | "step" | "end" | nil
static int l_idle(lua_State *L) {
    static const char *const names[] = {[RT_STOP_RESUMES] = "resume", [RT_STOP_STEPS] = "step", [RT_STOP_ENDS] = "end"};
    lua_pushstring(L, names[rt_stop_idle(current_run())]);
    return 1;
}

// host.setBreakpoints(any)
static int l_set_breakpoints(lua_State *L) {
    const RtRun *run = current_run();
    rt_trace_set_breakpoints(run && run->heap ? run->api.L : NULL, lua_toboolean(L, 1));
    return 0;
}

// host.setStep(kind)
static int l_set_step(lua_State *L) {
    static const char *const kinds[] = {
        [RT_STEP_NONE] = "none", [RT_STEP_IN] = "in", [RT_STEP_OVER] = "over", [RT_STEP_OUT] = "out", NULL};
    rt_trace_step((RtStepKind)luaL_checkoption(L, 1, NULL, kinds));
    return 0;
}

static int l_depth(lua_State *L) {
    lua_pushinteger(L, rt_trace_depth());
    return 1;
}

static int l_serve(lua_State *L) {
    static const luaL_Reg host[] = {
        {"read", l_read},
        {"write", l_write},
        {"collect", l_collect},
        {"now", l_now},
        {"realPath", l_real_path},
        {"readFile", l_read_file},
        {"fileOf", l_file_of},
        {"launch", l_launch},
        {"open", l_open},
        {"step", l_step},
        {"frame", l_frame},
        {"rewind", l_rewind},
        {"isRewinding", l_is_rewinding},
        {"isWatching", l_is_watching},
        {"send", l_send},
        {"setSilent", l_set_silent},
        {"idle", l_idle},
        {"setBreakpoints", l_set_breakpoints},
        {"setStep", l_set_step},
        {"depth", l_depth},
        {0},
    };
    luaL_openlibs(L);
    lua_pushglobaltable(L);
    lua_newtable(L);
    luaL_newlib(L, host);
    rt_inspector_open(L);
    lua_setfield(L, -2, "debug.host");
    rt_mirror_open(L);
    lua_setfield(L, -2, "debug.mirror");
    rt_script_push_library(L, "dkjson", "json");
    lua_setfield(L, -2, "dkjson");
    rt_script_push_require(L);
    lua_pushvalue(L, -1);
    lua_setglobal(L, "require");
    rt_inspector_look_at(L, NULL, NULL);
    lua_pushliteral(L, "debug.adapter");
    lua_call(L, 1, 1);
    lua_pushvalue(L, -1);
    lua_setfield(L, LUA_REGISTRYINDEX, ADAPTER);
    lua_getfield(L, -1, "serve");
    lua_call(L, 0, 0);
    return 0;
}

RtExitStatus rt_debugger_play(const RtRunOptions *options) {
    RtError error;
    RtProjectOptions to_check = options->project;
    to_check.without_saves = true;
    RtProject *project = rt_project_open(&to_check, &error);
    if (!project) {
        rt_log("%s", error.message);
        return RT_EXIT_WRONG_CALL;
    }
    rt_project_close(project);

    debugger.options = *options;
    debugger.options.debugging = true;
    tell("play", 0);
    rt_inspector_look_at(debugger.L, NULL, NULL);
    RtSession *session = debugger.session;
    debugger.session = NULL;
    return session ? rt_session_close(session) : RT_EXIT_NORMAL;
}

RtExitStatus rt_debugger_serve(RtLauncher launcher) {
    static const RtTracer tracer = {is_program, has_breakpoint, on_arrival, on_coroutine_failure};
    RtError error;
    if (!rt_streams_take(&error)) {
        rt_log("%s", error.message);
        return RT_EXIT_FAILED;
    }
    RtBudget budget = {.limit = SIZE_MAX};
    RtHeap *heap = rt_heap_open(&budget, &debugger.L);
    debugger.launcher = launcher;
    rt_trace_set_tracer(&tracer);
    rt_stop_set_debugger(on_stop);
    rt_guard_observe(on_overdue);

    lua_pushcfunction(debugger.L, l_serve);
    bool served = lua_pcall(debugger.L, 0, 0, 0) == LUA_OK;
    rt_streams_give_back();
    if (!served) {
        rt_log("the debugger failed: %s", lua_tostring(debugger.L, -1));
    }
    lua_close(debugger.L);
    rt_heap_destroy(heap);
    return served ? RT_EXIT_NORMAL : RT_EXIT_FAILED;
}
