// Carries numbers between a program's units and the world's.
#include "api/physics/physics.h"
#include "base/numbers.h"

enum {
    CATEGORY_COUNT = 16
};

static double to_world(lua_State *L, double number, RtPhysicsUnit unit) {
    if (unit == RT_UNIT_PIXELS) {
        return number / rt_physics(L)->pixels_per_metre;
    }
    return unit == RT_UNIT_DEGREES ? rt_radians(number) : number;
}

// The world holds angles as floats. Rounding the degrees likewise gives back the 90 that was set, not 90.0000025.
static double from_world(lua_State *L, double number, RtPhysicsUnit unit) {
    if (unit == RT_UNIT_PIXELS) {
        return number * rt_physics(L)->pixels_per_metre;
    }
    return unit == RT_UNIT_DEGREES ? (float)rt_degrees(number) : number;
}

RtPoint rt_check_physics_point(lua_State *L, int index, RtPhysicsUnit unit) {
    const double *v = rt_check_value(L, index, &rt_vec2_type);
    return (RtPoint){to_world(L, v[0], unit), to_world(L, v[1], unit)};
}

void rt_push_physics_point(lua_State *L, RtPoint point, RtPhysicsUnit unit) {
    rt_push_vec2(L, from_world(L, point.x, unit), from_world(L, point.y, unit));
}

bool rt_accept_numbers(lua_State *L, const char *what, double first, double second) {
    if (isnan(first) || isnan(second)) {
        rt_api_warn(L, "physics: ignored NaN for %s (from 0/0, or normalizing a vector of no length?)", what);
        return false;
    }
    return true;
}

unsigned rt_category_bit(double category) {
    return 1U << (int)rt_clamp(category, 0, CATEGORY_COUNT - 1);
}

static void push_categories(lua_State *L, unsigned bits) {
    lua_newtable(L);
    int count = 0;
    for (int category = 0; category < CATEGORY_COUNT; category++) {
        if (bits & rt_category_bit(category)) {
            lua_pushinteger(L, category);
            lua_rawseti(L, -2, ++count);
        }
    }
}

static _Noreturn void wrong_type(lua_State *L, const RtPhysicsField *field, const char *expected) {
    const char *given = luaL_getmetafield(L, 3, "__name") == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, 3);
    rt_raise(L, "bad value for '%s' (%s expected, got %s)", field->name, expected, given);
}

static unsigned check_categories(lua_State *L, const RtPhysicsField *field) {
    if (!lua_istable(L, 3)) {
        wrong_type(L, field, "array of numbers from 0 to 15");
    }
    unsigned bits = 0;
    for (lua_Integer i = 1; lua_rawgeti(L, 3, i) != LUA_TNIL; i++) {
        bits |= rt_category_bit(lua_tonumber(L, -1));
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return bits;
}

void rt_push_field(lua_State *L, const RtPhysicsField *field, const double numbers[2]) {
    switch (field->form) {
    case RT_FIELD_NUMBER:
        lua_pushnumber(L, from_world(L, numbers[0], field->unit));
        break;
    case RT_FIELD_VECTOR:
        rt_push_physics_point(L, (RtPoint){numbers[0], numbers[1]}, field->unit);
        break;
    case RT_FIELD_FLAG:
        lua_pushboolean(L, numbers[0] != 0);
        break;
    case RT_FIELD_CONSTANT:
        lua_pushinteger(L, (lua_Integer)numbers[0]);
        break;
    case RT_FIELD_CATEGORIES:
        push_categories(L, (unsigned)numbers[0]);
        break;
    }
}

bool rt_check_field(lua_State *L, const RtPhysicsField *field, double numbers[2]) {
    numbers[1] = 0;
    if (field->form == RT_FIELD_FLAG) {
        numbers[0] = lua_toboolean(L, 3);
    } else if (field->form == RT_FIELD_CATEGORIES) {
        numbers[0] = check_categories(L, field);
    } else if (field->form == RT_FIELD_VECTOR && lua_type(L, 3) == LUA_TNUMBER && lua_tonumber(L, 3) == 0) {
        numbers[0] = 0; // old programs stop a body with `linearVelocity = 0`
    } else if (field->form == RT_FIELD_VECTOR) {
        if (!rt_test_value(L, 3, &rt_vec2_type)) {
            wrong_type(L, field, "vec2");
        }
        RtPoint point = rt_check_physics_point(L, 3, field->unit);
        numbers[0] = point.x;
        numbers[1] = point.y;
    } else if (lua_isnumber(L, 3)) {
        numbers[0] = to_world(L, lua_tonumber(L, 3), field->unit);
    } else {
        wrong_type(L, field, "number");
    }
    return rt_accept_numbers(L, field->name, numbers[0], numbers[1]);
}
