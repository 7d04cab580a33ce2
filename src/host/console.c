#include "host/console.h"

#include "host/guard.h"

typedef struct Line {
    const char *text;
    RtStackFrame frame;
} Line;

void rt_console_compile(lua_State *L, const char *line) {
    const char *start = line + strspn(line, " \t");
    const char *expression = lua_pushfstring(L, "return %s", start + (*start == '='));
    if (luaL_loadbufferx(L, expression, strlen(expression), "=console", "t") != LUA_OK) {
        lua_pop(L, 1);
        if (luaL_loadbufferx(L, line, strlen(line), "=console", "t") != LUA_OK) {
            lua_error(L);
        }
    }
    lua_remove(L, -2);
}

static int l_evaluate(lua_State *L) {
    const Line *line = lua_touserdata(L, 1);
    RtRun *run = rt_run_of(L);
    lua_settop(L, 0);
    rt_script_run(L, "inspect", 0, 1);
    rt_console_compile(L, line->text);
    if (run->kept_locals && !line->frame.thread) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, run->kept_locals);
    } else {
        rt_scope_push_copy(L, &line->frame);
    }
    rt_scope_call(L, 0, &line->frame);
    luaL_checkstack(L, 4, NULL);
    rt_script_run(L, "console", lua_gettop(L), 1);
    if (lua_isstring(L, -1)) {
        run->api.output(run->api.output_context, RT_OUTPUT_PRINT, lua_tostring(L, -1), lua_rawlen(L, -1));
    }
    return 0;
}

static void evaluate(RtRun *run, const void *line) {
    lua_pushcfunction(run->api.L, l_evaluate);
    lua_pushlightuserdata(run->api.L, &(Line){line});
    lua_call(run->api.L, 1, 0);
}

static void warn(RtRun *run, const RtProblem *problem) {
    char *text = problem->file ? rt_format("%s:%d: %s", problem->file, problem->line, problem->message)
                               : rt_strdup(problem->message);
    run->api.output(run->api.output_context, RT_OUTPUT_ALERT, text, strlen(text));
    free(text);
}

void rt_console_run(RtRun *run, const char *line) {
    RtProblem standing = run->problem;
    run->problem = (RtProblem){0};
    run->in_console = true;
    if (!rt_run_protect(run, evaluate, line)) {
        warn(run, &run->problem);
    }
    run->in_console = false;
    rt_problem_clear(&run->problem);
    run->problem = standing;
}

static int l_evaluate_or_warn(lua_State *L) {
    lua_pushcfunction(L, l_evaluate);
    lua_insert(L, 1);
    if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
        RtProblem problem = {0};
        const char *message = lua_tostring(L, -1);
        rt_problem_set(&problem, &rt_run_of(L)->sources, message ? message : "error raised with no message");
        warn(rt_run_of(L), &problem);
        rt_problem_clear(&problem);
    }
    return 0;
}

void rt_console_run_in(RtRun *run, const RtStackFrame *frame, const char *line) {
    rt_guard_call_aside(run->api.L, l_evaluate_or_warn, &(Line){line, *frame});
}

void rt_console_keep_locals(lua_State *L) {
    RtRun *run = rt_run_of(L);
    RtStackFrame frame = rt_scope_innermost(L);
    rt_console_forget_locals(run);
    if (frame.thread) {
        rt_scope_push_copy(L, &frame);
        run->kept_locals = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}

void rt_console_forget_locals(RtRun *run) {
    if (run->kept_locals) {
        luaL_unref(run->api.L, LUA_REGISTRYINDEX, run->kept_locals);
        run->kept_locals = 0;
    }
}
