#include "api/picking/arguments.h"

#include "api/maths/values.h"
#include "api/picking/queries.h"

#include <stdarg.h>
#include <stdio.h>

const char *rt_push_formatted(lua_State *L, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    luaL_checkstack(L, 2, NULL);
    return lua_pushstring(L, text);
}

// printf spells NaN with a sign that differs between machines.
static const char *describe_number(lua_State *L, double number) {
    return isnan(number) ? "NaN" : rt_push_formatted(L, "%.14g", number);
}

const char *rt_show_value(lua_State *L, int index) {
    const double *v = rt_test_value(L, index, &rt_vec2_type);
    if (v) {
        return rt_push_formatted(L, "vec2(%s, %s)", describe_number(L, v[0]), describe_number(L, v[1]));
    }
    v = rt_test_value(L, index, &rt_vec3_type);
    if (v) {
        return rt_push_formatted(L, "vec3(%s, %s, %s)", describe_number(L, v[0]), describe_number(L, v[1]),
                                 describe_number(L, v[2]));
    }
    switch (lua_type(L, index)) {
    case LUA_TNUMBER:
        return describe_number(L, lua_tonumber(L, index));
    case LUA_TSTRING:
        return rt_push_formatted(L, "\"%.60s\"", lua_tostring(L, index));
    case LUA_TBOOLEAN:
        return lua_toboolean(L, index) ? "true" : "false";
    case LUA_TNONE:
    case LUA_TNIL:
        return "nil";
    default:
        break;
    }
    const char *type = luaL_typename(L, index);
    return rt_push_formatted(L, "a %.60s",
                             luaL_getmetafield(L, index, "__name") == LUA_TSTRING ? lua_tostring(L, -1) : type);
}

void rt_refuse(lua_State *L, int index, const char *function, const char *name, const char *rule) {
    rt_raise(L, "%s: %s must be %s, got %s", function, name, rule, rt_show_value(L, index));
}

static bool is_usable(double number) {
    return fabs(number) <= RT_LARGEST_NUMBER;
}

static const char *size_rule(bool finite) {
    return finite ? "at most 1e30 in size" : "finite";
}

double rt_check_finite(lua_State *L, int index, const char *function, const char *name) {
    if (lua_type(L, index) != LUA_TNUMBER) {
        rt_refuse(L, index, function, name, "a number");
    }
    double number = lua_tonumber(L, index);
    if (!is_usable(number)) {
        rt_refuse(L, index, function, name, size_rule(isfinite(number)));
    }
    return number;
}

double rt_check_positive(lua_State *L, int index, const char *function, const char *name) {
    double number = rt_check_finite(L, index, function, name);
    if (number <= 0) {
        rt_refuse(L, index, function, name, "positive");
    }
    return number;
}

double rt_check_not_negative(lua_State *L, int index, const char *function, const char *name) {
    double number = rt_check_finite(L, index, function, name);
    if (number < 0) {
        rt_refuse(L, index, function, name, "0 or more");
    }
    return number;
}

static bool test_vector(lua_State *L, int index, const char *function, const char *name, RtTarget *target) {
    const RtValue *value = lua_touserdata(L, index);
    if (!value || (value->type != &rt_vec2_type && value->type != &rt_vec3_type)) {
        return false;
    }
    bool flat = value->type == &rt_vec2_type;
    RtVec3 v = {value->v[0], value->v[1], flat ? 0 : value->v[2]};
    if (!is_usable(v.x) || !is_usable(v.y) || !is_usable(v.z)) {
        rt_refuse(L, index, function, name, size_rule(rt_vec3_is_finite(v)));
    }
    *target = (RtTarget){v, flat};
    return true;
}

RtVec3 rt_check_vector(lua_State *L, int index, const char *function, const char *name) {
    RtTarget target;
    if (!test_vector(L, index, function, name, &target)) {
        rt_refuse(L, index, function, name, "a vec2 or a vec3");
    }
    return target.position;
}

RtVec3 rt_check_direction(lua_State *L, int index, const char *function, const char *name) {
    RtVec3 direction = rt_check_vector(L, index, function, name);
    if (!rt_vec3_normalize(&direction)) {
        rt_refuse(L, index, function, name, "a direction, so not zero");
    }
    return direction;
}

static bool has_fields(lua_State *L, int index) {
    if (lua_type(L, index) == LUA_TUSERDATA && luaL_getmetafield(L, index, "__index") != LUA_TNIL) {
        lua_pop(L, 1);
        return true;
    }
    return lua_istable(L, index);
}

// Returns false if the field is nil. `index` is absolute.
static bool read_coordinate(lua_State *L, int index, const char *field, const char *function, const char *name,
                            double *coordinate) {
    int type = lua_getfield(L, index, field);
    *coordinate = lua_tonumber(L, -1);
    if (type != LUA_TNIL && (type != LUA_TNUMBER || !is_usable(*coordinate))) {
        const char *path = lua_pushfstring(L, "%s.%s", name, field);
        rt_check_finite(L, -2, function, path);
    }
    lua_pop(L, 1);
    return type != LUA_TNIL;
}

RtVec2 rt_check_point(lua_State *L, int index, const char *function, const char *name) {
    RtTarget vector;
    if (test_vector(L, index, function, name, &vector)) {
        return (RtVec2){vector.position.x, vector.position.y};
    }
    index = lua_absindex(L, index);
    RtVec2 point;
    if (!has_fields(L, index) || !read_coordinate(L, index, "x", function, name, &point.x) ||
        !read_coordinate(L, index, "y", function, name, &point.y)) {
        rt_refuse(L, index, function, name, "a touch, a vec2 or a table with x and y");
    }
    return point;
}

static bool test_position_fields(lua_State *L, int index, const char *function, const char *name, RtTarget *target) {
    static const char *const fields[] = {"pos", "position"};
    for (size_t i = 0; i < RT_COUNT(fields); i++) {
        lua_getfield(L, index, fields[i]);
        bool found = test_vector(L, -1, function, name, target);
        lua_pop(L, 1);
        if (found) {
            return true;
        }
    }
    if (!read_coordinate(L, index, "x", function, name, &target->position.x) ||
        !read_coordinate(L, index, "y", function, name, &target->position.y)) {
        return false;
    }
    target->flat = !read_coordinate(L, index, "z", function, name, &target->position.z);
    return true;
}

// An entity's `position` is relative to its parent, so it has a metamethod that says where it is in the world.
static bool has_own_position(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TUSERDATA || luaL_getmetafield(L, index, "__position") == LUA_TNIL) {
        return false;
    }
    lua_pop(L, 1);
    return true;
}

static bool test_own_position(lua_State *L, int index, const char *function, const char *name, RtTarget *target) {
    if (!luaL_callmeta(L, index, "__position")) {
        return false;
    }
    bool found = test_vector(L, -1, function, name, target);
    lua_pop(L, 1);
    return found;
}

bool rt_test_target(lua_State *L, int index, const RtView *view, const char *function, const char *name,
                    RtTarget *target) {
    if (test_vector(L, index, function, name, target)) {
        return true;
    }
    index = lua_absindex(L, index);
    if (has_own_position(L, index)) {
        return rt_tagged_center(L, index, view, target) || test_own_position(L, index, function, name, target);
    }
    return (has_fields(L, index) && test_position_fields(L, index, function, name, target)) ||
           (!lua_isnoneornil(L, index) && rt_tagged_center(L, index, view, target));
}

RtTarget rt_check_target(lua_State *L, int index, const RtView *view, const char *function, const char *name) {
    RtTarget target;
    if (!rt_test_target(L, index, view, function, name, &target)) {
        rt_refuse(L, index, function, name,
                  "a vector, a table with pos, position or x and y, or an object tagged in the last frame");
    }
    return target;
}

void rt_drop_extra_results(lua_State *L, int index) {
    static const char *const misses[] = {"nothing", "range"};
    int extra = lua_gettop(L) - index;
    if (extra < 1 || lua_istable(L, index + 1)) {
        return;
    }
    bool has_number = lua_type(L, index + 1) == LUA_TNUMBER;
    bool projected = extra == 2 && has_number && lua_isboolean(L, index + 2) && rt_test_value(L, index, &rt_vec2_type);
    bool met = extra == 1 && has_number && rt_test_value(L, index, &rt_vec3_type);
    bool missed = extra == 1 && lua_istable(L, index) && RT_FIND_KEY(L, index + 1, misses) >= 0;
    if (projected || met || missed) {
        lua_settop(L, index);
    }
}
