// From Lua values to a shader's uniforms.
#include "api/files/lookup.h"
#include "api/graphics/graphics.h"
#include "api/maths/values.h"
#include "api/meshes/shader.h"

static RtShader *shader_at(lua_State *L, int index) {
    return &((RtShaderObject *)rt_check_object(L, index, &rt_shader_type))->shader;
}

// The type of the Lua values that fill a vector or a matrix.
static const RtType *vector_type(const RtUniform *uniform) {
    static const RtType *const types[] = {
        [2] = &rt_vec2_type, [3] = &rt_vec3_type, [4] = &rt_vec4_type, [16] = &rt_matrix_type};
    return types[uniform->components];
}

static const char *type_name(const RtUniform *uniform) {
    if (uniform->components > 1) {
        return uniform->components == 16 ? "mat4" : vector_type(uniform)->name;
    }
    static const char *const names[] = {"float", "int", "uint", "bool", "sampler2D"};
    return names[uniform->kind];
}

// Fails for the value on top of the stack.
static bool refuse(lua_State *L, const RtUniform *uniform, RtError *error) {
    const RtType *const *object = lua_touserdata(L, -1);
    const char *given = luaL_typename(L, -1);
    static const RtType *const known[] = {&rt_vec2_type, &rt_vec3_type, &rt_vec4_type, &rt_color_type, &rt_matrix_type};
    for (size_t i = 0; object && i < RT_COUNT(known); i++) {
        given = *object == known[i] ? known[i]->name : given;
    }
    return rt_fail(error, "%s expected, got %s", type_name(uniform), given);
}

static void store_number(const RtUniform *uniform, double number, float *slot) {
    if (uniform->kind == RT_UNIFORM_FLOAT) {
        *slot = (float)number;
        return;
    }
    bool is_unsigned = uniform->kind == RT_UNIFORM_UNSIGNED;
    uint32_t bits = is_unsigned ? (uint32_t)rt_clamp(number, 0, UINT32_MAX) : (uint32_t)rt_to_int(number);
    memcpy(slot, &bits, sizeof bits);
}

// A vec4 may also be given as a colour, or as a vec3 that is a position. Returns NULL for any other value.
static const double *read_as_vec4(lua_State *L, double converted[4]) {
    const double *color = rt_test_value(L, -1, &rt_color_type);
    const double *position = rt_test_value(L, -1, &rt_vec3_type);
    if (!color && !position) {
        return NULL;
    }
    for (int i = 0; i < 4; i++) {
        converted[i] = color ? color[i] / 255 : (i < 3 ? position[i] : 1);
    }
    return converted;
}

// Stores the value on top of the stack as one element of the uniform.
static bool store_element(lua_State *L, const RtUniform *uniform, float *element, RtError *error) {
    if (uniform->components == 1) {
        int is_number = 1;
        double number = uniform->kind == RT_UNIFORM_BOOL ? lua_toboolean(L, -1) : lua_tonumberx(L, -1, &is_number);
        if (is_number) {
            store_number(uniform, number, element);
        }
        return is_number || refuse(L, uniform, error);
    }
    double converted[4];
    const double *components = rt_test_value(L, -1, vector_type(uniform));
    if (!components && uniform->components == 4) {
        components = read_as_vec4(L, converted);
    }
    for (int i = 0; components && i < uniform->components; i++) {
        store_number(uniform, components[i], element + i);
    }
    return components || refuse(L, uniform, error);
}

static bool store_array(lua_State *L, const RtUniform *uniform, float *elements, RtError *error) {
    lua_Unsigned length = lua_rawlen(L, -1);
    if (length > (lua_Unsigned)uniform->declared) {
        return rt_fail(error, "Table has mismatching length for %s array uniform: %llu is more than %d",
                       type_name(uniform), (unsigned long long)length, uniform->declared);
    }
    bool stored = true;
    for (int i = 0; stored && i < uniform->length && (lua_Unsigned)i < length; i++) {
        lua_rawgeti(L, -1, i + 1);
        stored = store_element(L, uniform, elements + (size_t)i * (size_t)uniform->components, error);
        lua_pop(L, 1);
    }
    return stored;
}

static bool set_sampler(lua_State *L, int index, const RtUniform *uniform, int element, RtError *error) {
    int value = lua_gettop(L);
    bool is_picture = lua_type(L, value) == LUA_TSTRING || rt_test_image(L, value) || rt_is_asset_key(L, value);
    if (!is_picture && !lua_isnil(L, value)) {
        return refuse(L, uniform, error);
    }
    // Loading a picture can run a finalizer that gives the shader another program.
    size_t unit = uniform->offset + (size_t)element;
    RtImage *picture = is_picture ? rt_check_picture(L, value, "shader") : NULL;
    RtImage **sampler = &shader_at(L, index)->samplers[unit];
    rt_image_retain(picture);
    rt_image_release(*sampler);
    *sampler = picture;
    return true;
}

// `uniform` is a copy, for the same reason.
static bool set_samplers(lua_State *L, int index, RtUniform uniform, RtError *error) {
    index = lua_absindex(L, index);
    size_t count = lua_rawlen(L, -1);
    if (count > (size_t)uniform.declared) {
        return rt_fail(error, "the table has %zu pictures, and the array %d", count, uniform.declared);
    }
    bool is_set = true;
    for (int i = 0; is_set && i < uniform.length; i++) {
        lua_rawgeti(L, -1, i + 1);
        is_set = set_sampler(L, index, &uniform, i, error);
        lua_pop(L, 1);
    }
    return is_set;
}

bool rt_set_uniform(lua_State *L, int index, const char *name, RtError *error) {
    RtShader *shader = shader_at(L, index);
    const RtUniform *uniform = rt_program_uniform(shader->program, name);
    if (!uniform || uniform->components == 9) { // no Lua value is a mat3
        return true;
    }
    if (uniform->kind == RT_UNIFORM_SAMPLER) {
        bool is_list = uniform->declared > 0 && lua_istable(L, -1) && !rt_is_asset_key(L, -1);
        return is_list ? set_samplers(L, index, *uniform, error) : set_sampler(L, index, uniform, 0, error);
    }
    if (lua_isnil(L, -1) && uniform->kind != RT_UNIFORM_BOOL) {
        return true;
    }
    if (!rt_block_edit(&shader->values, error)) {
        return false;
    }
    float *elements = rt_block_at(shader->values, uniform->offset);
    if (uniform->declared > 0 && lua_istable(L, -1)) {
        return store_array(L, uniform, elements, error);
    }
    return store_element(L, uniform, elements, error);
}
