#include "host/debug/inspector.h"

#include "api/maths/values.h"
#include "api/picking/picking.h"
#include "host/console.h"
#include "host/function_name.h"
#include "host/guard.h"
#include "vm/hook.h"
#include "vm/mirror.h"

#define DEEPEST_LEVEL 1000 // of each coroutine
#define MOST_RESULTS 100

static struct {
    RtRun *run;
    lua_State *failed;
    RT_ARRAY(RtStackFrame) frames; // each that has been shown
} inspector;

void rt_inspector_look_at(lua_State *L, RtRun *run, lua_State *failed) {
    inspector.run = run && run->opened ? run : NULL;
    inspector.failed = failed;
    rt_array_free(&inspector.frames);
    rt_mirror_reset(L, inspector.run ? run->api.L : NULL);
}

static RtRun *check_run(lua_State *L) {
    if (!inspector.run) {
        luaL_error(L, "no program is running");
    }
    return inspector.run;
}

static void set_string(lua_State *L, const char *key, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, key);
}

static void push_frame(lua_State *L, const RtStackFrame *frame, const RtTab *tab) {
    *rt_array_push(&inspector.frames) = *frame;
    lua_newtable(L);
    lua_pushinteger(L, (lua_Integer)inspector.frames.count);
    lua_setfield(L, -2, "number");
    lua_pushinteger(L, frame->level.currentline);
    lua_setfield(L, -2, "line");
    set_string(L, "chunk", tab->chunk_name);
    char *name = rt_function_name(tab, &frame->level);
    set_string(L, "name", name);
    free(name);
    rt_mirror_push_frame(L, frame->thread, &frame->level);
    lua_setfield(L, -3, "locals");
    lua_setfield(L, -2, "func");
}

// Appends to the list on top of the stack, until that has `most`.
static void add_frames(lua_State *L, lua_State *thread, lua_Integer most) {
    RtStackFrame frame = {thread};
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    for (int level = 0; count < most && level < DEEPEST_LEVEL && lua_getstack(thread, level, &frame.level); level++) {
        lua_getinfo(thread, "Sln", &frame.level);
        const RtTab *tab = rt_find_chunk(&inspector.run->sources, frame.level.source);
        if (tab) {
            push_frame(L, &frame, tab);
            lua_rawseti(L, -2, ++count);
        }
    }
}

// host.stack(most, coroutine) -> frames
static int l_stack(lua_State *L) {
    lua_Integer most = luaL_optinteger(L, 1, LUA_MAXINTEGER);
    lua_State *chosen = lua_isnoneornil(L, 2) ? NULL : rt_mirror_thread(L, 2);
    lua_newtable(L);
    if (inspector.run && (chosen || inspector.failed)) {
        add_frames(L, chosen ? chosen : inspector.failed, most);
    }
    RtResumer running = rt_hook_threads();
    for (const RtResumer *at = &running; inspector.run && !chosen && at && at->thread; at = at->resumer) {
        add_frames(L, at->thread, most);
    }
    return 1;
}

static int push_numbers(lua_State *L, const char *type, const double *numbers, int count) {
    lua_pushstring(L, type);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushnumber(L, numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    return 2;
}

// host.components(userdata) -> type, numbers
static int l_components(lua_State *L) {
    static const struct {
        const RtType *type;
        int count;
    } tuples[] = {{&rt_vec2_type, 2},  {&rt_vec3_type, 3}, {&rt_vec4_type, 4},
                  {&rt_color_type, 4}, {&rt_quat_type, 4}, {&rt_matrix_type, 16}};
    size_t size;
    const RtValue *value = rt_mirror_userdata(L, 1, &size);
    if (size < sizeof *value) {
        return 0;
    }
    for (size_t i = 0; i < RT_COUNT(tuples); i++) {
        if (value->type == tuples[i].type) {
            return push_numbers(L, value->type->name, value->v, tuples[i].count);
        }
    }
    const RtHit *hit = rt_hit_in_userdata(value);
    if (!hit) {
        return 0;
    }
    const double numbers[] = {hit->point.x,  hit->point.y,  hit->point.z, hit->normal.x,
                              hit->normal.y, hit->normal.z, hit->distance};
    return push_numbers(L, "hit", numbers, RT_COUNT(numbers));
}

typedef struct Evaluation {
    lua_State *asker; // its stack has the arguments of host.evaluate, and gets the results
    const char *text;
    RtStackFrame frame;
} Evaluation;

static int l_run_typed_code(lua_State *program) {
    const Evaluation *evaluation = lua_touserdata(program, 1);
    int arguments = lua_gettop(evaluation->asker) - 2;
    rt_console_compile(program, evaluation->text);
    rt_scope_push_copy(program, &evaluation->frame);
    for (int i = 0; i < arguments; i++) {
        rt_mirror_push_original(program, evaluation->asker, 3 + i);
    }
    rt_scope_call(program, arguments, &evaluation->frame);
    return lua_gettop(program) - 1;
}

static int l_evaluate_in_program(lua_State *program) {
    const Evaluation *evaluation = lua_touserdata(program, 1);
    lua_pushcfunction(program, l_run_typed_code);
    lua_insert(program, 1);
    bool succeeded = lua_pcall(program, 1, LUA_MULTRET, 0) == LUA_OK;
    if (lua_gettop(program) > MOST_RESULTS) {
        lua_settop(program, MOST_RESULTS);
    }
    lua_pushboolean(evaluation->asker, succeeded);
    for (int i = -lua_gettop(program); i < 0; i++) {
        rt_mirror_push(evaluation->asker, program, i);
    }
    return 0;
}

// host.evaluate(text, frameNumber, ...) -> succeeded, ...
static int l_evaluate(lua_State *L) {
    RtRun *run = check_run(L);
    Evaluation evaluation = {L, luaL_checkstring(L, 1)};
    lua_Integer number = luaL_optinteger(L, 2, 0);
    if (number >= 1 && number <= (lua_Integer)inspector.frames.count) {
        evaluation.frame = inspector.frames.items[number - 1];
    }
    int arguments = lua_gettop(L);
    luaL_checkstack(L, MOST_RESULTS + LUA_MINSTACK, NULL);
    bool called = rt_guard_call_aside(run->api.L, l_evaluate_in_program, &evaluation);
    return called ? lua_gettop(L) - arguments : luaL_error(L, "the program's stack has no room to run anything");
}

void rt_inspector_open(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"stack", l_stack},
        {"components", l_components},
        {"evaluate", l_evaluate},
        {0},
    };
    luaL_setfuncs(L, functions, 0);
}
