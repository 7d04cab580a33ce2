// The `shader` type: making one, its fields, and giving it new sources.
#include "api/meshes/shader.h"

#include "api/meshes/programs.h"

// A weak set of every shader. C could not keep such a list: a program can take away the __gc that would mend it.
#define ALL_SHADERS "reticle.shaders"

static void finalize_shader(RtApi *api, void *pointer) {
    (void)api;
    RtShaderObject *object = pointer;
    rt_shader_clear(&object->shader);
    rt_program_release(object->wanted);
    free(object->folder);
}

const RtType rt_shader_type = {.name = "shader", .finalize = finalize_shader};

static RtShaderObject *check_object(lua_State *L, int index) {
    RtShaderObject *object = rt_check_object(L, index, &rt_shader_type);
    rt_check_made(L, index, object->wanted);
    return object;
}

// Sets each uniform from the field of its name, passing over values that no longer suit.
static void restore_uniforms(lua_State *L, int index) {
    for (size_t i = 0;; i++) {
        const RtProgram *program = check_object(L, index)->shader.program;
        if (i >= program->uniforms.count) {
            return;
        }
        const char *name = lua_pushstring(L, program->uniforms.items[i].name);
        if (rt_push_stored_field(L, index, lua_gettop(L)) != LUA_TNIL) {
            rt_set_uniform(L, index, name, NULL);
        }
        lua_pop(L, 2);
    }
}

RtShader *rt_check_shader(lua_State *L, int index) {
    RtShaderObject *object = check_object(L, index);
    if (object->wanted == object->shader.program) {
        return &object->shader;
    }
    rt_program_compile(rt_api(L), object->wanted, object->folder);
    if (object->wanted->compiled || !object->reloaded) {
        bool is_new = !object->shader.program;
        RtError error;
        if (!rt_shader_set_program(&object->shader, object->wanted, &error)) {
            rt_raise(L, "shader: %s", error.message);
        }
        if (!is_new) {
            restore_uniforms(L, index);
        }
    }
    return &object->shader;
}

static RtProgram *check_program(lua_State *L, const char *vertex, const char *fragment) {
    RtError error;
    RtProgram *program = rt_program_of_sources(rt_api(L), vertex, fragment, &error);
    if (!program) {
        rt_raise(L, "shader: %s", error.message);
    }
    return program;
}

// shader(), shader(asset), shader(vertexSource, fragmentSource) -> shader
static int l_shader(lua_State *L) {
    int count = lua_gettop(L);
    const char *vertex = count >= 2 ? luaL_checkstring(L, 1) : NULL;
    const char *fragment = count >= 2 ? luaL_checkstring(L, 2) : NULL;
    rt_report_memory(L, sizeof(RtBlock));

    RtShaderObject *object = rt_new_object(L, &rt_shader_type, sizeof *object, 1);
    lua_getfield(L, LUA_REGISTRYINDEX, ALL_SHADERS);
    lua_pushvalue(L, -2);
    lua_pushboolean(L, true);
    lua_rawset(L, -3);
    lua_pop(L, 1);

    object->wanted = vertex ? check_program(L, vertex, fragment) : rt_program_of_asset(L, count, &object->folder);
    lua_settop(L, count + 1);
    rt_check_shader(L, count + 1);
    return 1;
}

// The fields that hold sources are numbered as their stages are.
enum {
    FIELD_ERRORS = RT_BOTH_STAGES,
    FIELD_TRANSFORM
};

static const char *const fields[] = {
    [RT_VERTEX_STAGE] = "vertexProgram",
    [RT_FRAGMENT_STAGE] = "fragmentProgram",
    [FIELD_ERRORS] = "errors",
    [FIELD_TRANSFORM] = "modelViewProjection",
};

// Pushes the messages as one string, or nil when there are none.
static void push_errors(lua_State *L) {
    rt_check_shader(L, 1);
    int pieces = 0;
    for (size_t i = 0; i < check_object(L, 1)->wanted->errors.count; i++) {
        const RtProgramError *error = &check_object(L, 1)->wanted->errors.items[i];
        const char *stage = rt_shader_stage_names[error->stage];
        if (error->line > 0) {
            lua_pushfstring(L, "%s%s, line %d: %s", i > 0 ? "\n" : "", stage, error->line, error->message);
        } else {
            lua_pushfstring(L, "%s%s: %s", i > 0 ? "\n" : "", stage, error->message);
        }
        lua_concat(L, ++pieces);
        pieces = 1;
    }
    if (pieces == 0) {
        lua_pushnil(L);
    }
}

// shader[key]: the value last assigned, a source, or the errors
static int l_shader_index(lua_State *L) {
    const RtShaderObject *object = check_object(L, 1);
    lua_settop(L, 2);
    if (rt_push_stored_field(L, 1, 2) != LUA_TNIL) {
        return 1;
    }
    int field = RT_FIND_KEY(L, 2, fields);
    if (field == RT_VERTEX_STAGE || field == RT_FRAGMENT_STAGE) {
        lua_pushstring(L, object->wanted->sources[field]);
    } else if (field == FIELD_ERRORS) {
        push_errors(L);
    } else {
        lua_pushvalue(L, 2);
        lua_rawget(L, lua_upvalueindex(1));
    }
    return 1;
}

void rt_shader_want(RtShaderObject *object, RtProgram *program, bool reloaded) {
    object->reloaded = reloaded;
    object->unreported = reloaded;
    rt_program_release(object->wanted);
    object->wanted = program;
}

static void set_source(lua_State *L, RtShaderStage stage) {
    const char *source = luaL_checkstring(L, 3);
    RtShaderObject *object = check_object(L, 1);
    const char *sources[RT_BOTH_STAGES] = {object->wanted->sources[0], object->wanted->sources[1]};
    sources[stage] = source;
    rt_shader_want(object, check_program(L, sources[RT_VERTEX_STAGE], sources[RT_FRAGMENT_STAGE]), false);
    free(object->folder);
    object->folder = NULL;
    rt_report_memory(L, 0);
}

// shader[key] = value
static int l_shader_newindex(lua_State *L) {
    lua_settop(L, 3);
    const char *name = rt_string_or_empty(L, 2);
    int field = RT_FIND_NAME(name, fields);
    if (field == RT_VERTEX_STAGE || field == RT_FRAGMENT_STAGE) {
        set_source(L, field);
        return 0;
    }
    rt_check_shader(L, 1);
    RtError error;
    if (!rt_set_uniform(L, 1, name, &error)) {
        rt_raise(L, "shader.%s: %s", name, error.message);
    }
    if (field == FIELD_TRANSFORM) {
        rt_api_warn(L,
                    "shader.modelViewProjection is set from the current matrices at each draw, so this has no effect");
    }
    rt_store_field(L, 1, 2, 3);
    return 0;
}

// tostring(shader)
static int l_shader_tostring(lua_State *L) {
    lua_pushfstring(L, "shader: %d uniforms", (int)rt_check_shader(L, 1)->program->uniforms.count);
    return 1;
}

void rt_open_shader(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"__index", l_shader_index},
        {"__newindex", l_shader_newindex},
        {"__tostring", l_shader_tostring},
        {0},
    };
    rt_define_type(L, &rt_shader_type, methods);
    lua_pop(L, 1);
    lua_register(L, "shader", l_shader);
    rt_push_weak_table(L, "k");
    lua_setfield(L, LUA_REGISTRYINDEX, ALL_SHADERS);
}

RtShaderObject *rt_next_shader(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, ALL_SHADERS);
    lua_insert(L, -2);
    while (lua_next(L, -2)) {
        lua_pop(L, 1);
        RtShaderObject *object = rt_test_object(L, -1, &rt_shader_type);
        if (object) {
            lua_remove(L, -2);
            return object;
        }
    }
    lua_pop(L, 1);
    return NULL;
}
