#include "api/craft/class.h"

#include "base/numbers.h"

#include <float.h>

// The upvalues of __index and __newindex.
#define FIELD_NUMBERS lua_upvalueindex(1) // each field's name to its place in the list
#define METATABLE lua_upvalueindex(2)
#define CLASS lua_upvalueindex(3)

void rt_craft_finalize(RtApi *api, void *handle) {
    (void)api;
    rt_craft_release(((RtCraftHandle *)handle)->object);
}

static const RtCraftField *find_field(lua_State *L, const RtCraftClass *class) {
    lua_pushvalue(L, 2);
    const RtCraftField *field = lua_rawget(L, FIELD_NUMBERS) == LUA_TNIL ? NULL : &class->fields[lua_tointeger(L, -1)];
    lua_pop(L, 1);
    return field;
}

static void push_field(lua_State *L, const RtCraftField *field, void *place) {
    const float *v = place;
    switch (field->kind) {
    case RT_CRAFT_COMPUTED:
        field->get(L, place);
        break;
    case RT_CRAFT_FLOAT:
        lua_pushnumber(L, *v);
        break;
    case RT_CRAFT_BOOL:
        lua_pushboolean(L, *(bool *)place);
        break;
    case RT_CRAFT_MASK:
        lua_pushinteger(L, *(int32_t *)place);
        break;
    case RT_CRAFT_COLOR:
        rt_push_color(L, v[0], v[1], v[2], v[3]);
        break;
    case RT_CRAFT_TINT:
        rt_push_vec3(L, v[0], v[1], v[2]);
        break;
    case RT_CRAFT_VEC2:
        rt_push_vec2(L, v[0], v[1]);
        break;
    case RT_CRAFT_VEC4:
        rt_push_vec4(L, v[0], v[1], v[2], v[3]);
        break;
    }
}

// value[key]: a field, what a script stored there, or a method
static int l_index(lua_State *L) {
    const RtCraftClass *class = lua_touserdata(L, CLASS);
    char *object = rt_craft_check(L, 1, class);
    lua_settop(L, 2);
    if (class->get_special && class->get_special(L, object)) {
        return 1;
    }
    const RtCraftField *field = find_field(L, class);
    if (field) {
        push_field(L, field, object + field->offset);
    } else if (rt_push_stored_field(L, 1, 2) == LUA_TNIL) {
        lua_pushvalue(L, 2);
        lua_rawget(L, METATABLE);
    }
    return 1;
}

void rt_craft_warn_not_finite(lua_State *L) {
    const RtCraftHandle *handle = lua_touserdata(L, 1);
    rt_api_warn(L, "%s.%s was given NaN or an infinity, and keeps its value", handle->type->name,
                rt_string_or_empty(L, 2));
}

// Components from 0 to 1.
static void read_color(lua_State *L, int index, double rgba[4]) {
    const double *color = rt_test_value(L, index, &rt_color_type);
    const double *three = rt_test_value(L, index, &rt_vec3_type);
    const double *four = rt_test_value(L, index, &rt_vec4_type);
    if (!color && !three && !four) {
        rt_type_error(L, index, "color or vec3");
    }
    for (int i = 0; i < 4; i++) {
        rgba[i] = color ? color[i] / 255 : (four ? four[i] : (i < 3 ? three[i] : 1));
    }
}

vec4s rt_craft_check_color(lua_State *L, int index) {
    double v[4];
    read_color(L, index, v);
    return (vec4s){{(float)v[0], (float)v[1], (float)v[2], (float)v[3]}};
}

uint32_t rt_craft_check_mask(lua_State *L, int index) {
    return lua_isinteger(L, index) ? (uint32_t)lua_tointeger(L, index)
                                   : (uint32_t)(int64_t)rt_clamp(luaL_checknumber(L, index), INT32_MIN, UINT32_MAX);
}

static void store_floats(lua_State *L, float *place, const double *values, int count, double factor) {
    for (int i = 0; i < count; i++) {
        if (isnan(values[i])) {
            rt_craft_warn_not_finite(L);
            return;
        }
    }
    for (int i = 0; i < count; i++) {
        place[i] = (float)rt_clamp(values[i] * factor, -FLT_MAX, FLT_MAX);
    }
}

static void set_field(lua_State *L, const RtCraftField *field, void *place) {
    double values[4];
    switch (field->kind) {
    case RT_CRAFT_COMPUTED:
        field->set(L, place);
        break;
    case RT_CRAFT_FLOAT:
        values[0] = luaL_checknumber(L, 3);
        store_floats(L, place, values, 1, 1);
        break;
    case RT_CRAFT_BOOL:
        *(bool *)place = lua_toboolean(L, 3);
        break;
    case RT_CRAFT_MASK:
        *(uint32_t *)place = rt_craft_check_mask(L, 3);
        break;
    case RT_CRAFT_COLOR:
    case RT_CRAFT_TINT:
        read_color(L, 3, values);
        store_floats(L, place, values, field->kind == RT_CRAFT_COLOR ? 4 : 3, field->kind == RT_CRAFT_COLOR ? 255 : 1);
        break;
    case RT_CRAFT_VEC2:
        store_floats(L, place, rt_check_value(L, 3, &rt_vec2_type), 2, 1);
        break;
    case RT_CRAFT_VEC4:
        store_floats(L, place, rt_check_value(L, 3, &rt_vec4_type), 4, 1);
        break;
    }
}

// value[key] = new
static int l_newindex(lua_State *L) {
    const RtCraftClass *class = lua_touserdata(L, CLASS);
    char *object = rt_craft_check(L, 1, class);
    lua_settop(L, 3);
    if (class->set_special && class->set_special(L, object)) {
        return 0;
    }
    const RtCraftField *field = find_field(L, class);
    if (!field) {
        rt_store_field(L, 1, 2, 3);
    } else if (field->kind == RT_CRAFT_COMPUTED && !field->set) {
        rt_api_warn(L, "%s.%s is read-only, so it keeps its value", class->type.name, field->name);
    } else {
        ((RtResource *)object)->version++;
        set_field(L, field, object + field->offset);
    }
    return 0;
}

// tostring(value) -> the name of its class
static int l_tostring(lua_State *L) {
    lua_pushstring(L, ((const RtCraftClass *)lua_touserdata(L, CLASS))->type.name);
    return 1;
}

static void define(lua_State *L, const RtCraftClass *class) {
    static const luaL_Reg none[] = {{0}};
    static const luaL_Reg metamethods[] = {
        {"__index", l_index}, {"__newindex", l_newindex}, {"__tostring", l_tostring}, {0}};
    rt_define_type(L, &class->type, class->methods ? class->methods : none);
    lua_newtable(L);
    for (lua_Integer i = 0; class->fields && class->fields[i].name; i++) {
        lua_pushinteger(L, i);
        lua_setfield(L, -2, class->fields[i].name);
    }
    lua_pushvalue(L, -2);
    lua_pushlightuserdata(L, (void *)class);
    luaL_setfuncs(L, metamethods, 3);
}

void rt_craft_push_metatable(lua_State *L, const RtCraftClass *class) {
    rt_push_metatable(L, &class->type);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        define(L, class);
    }
}

RtCraftHandle *rt_craft_push_empty(lua_State *L, const RtCraftClass *class) {
    enum {
        USUAL_OBJECT_BYTES = 256
    };
    rt_report_memory(L, USUAL_OBJECT_BYTES);
    rt_craft_push_metatable(L, class);
    lua_pop(L, 1);
    return rt_new_object(L, &class->type, sizeof(RtCraftHandle), rt_max(class->user_values, 1));
}

void *rt_craft_fill(lua_State *L, RtCraftHandle *handle, void *object, const RtError *error) {
    if (!object) {
        rt_raise(L, "%s: %s", handle->type->name, error->message);
    }
    return handle->object = object;
}
