// color: four channels from 0 to 255. They are stored as given; only arithmetic clamps them.
#include "api/maths/maths.h"
#include "base/numbers.h"

enum {
    ALPHA = 3,
    CHANNELS = 4
};

static double *check_color(lua_State *L, int index) {
    return rt_check_value(L, index, &rt_color_type);
}

static int push_clamped(lua_State *L, const double channels[CHANNELS]) {
    double *result = rt_new_own_value(L, &rt_color_type, CHANNELS);
    for (int i = 0; i < CHANNELS; i++) {
        result[i] = rt_clamp(channels[i], 0, 255);
    }
    return 1;
}

// color(), color(gray, [alpha]), color(r, g, b, [alpha]). Whatever is not a number counts as 0.
static int l_color(lua_State *L) {
    int count = rt_min(lua_gettop(L), CHANNELS);
    double given[CHANNELS] = {0, 0, 0, 255};
    for (int i = 0; i < count; i++) {
        given[i] = lua_tonumber(L, i + 1);
    }
    if (count == 2) {
        given[ALPHA] = given[1];
    }
    if (count <= 2) {
        given[1] = given[2] = given[0];
    }
    memcpy(rt_new_own_value(L, &rt_color_type, CHANNELS), given, sizeof given);
    return 1;
}

// The channel that the key of __index or __newindex names, or -1.
static int channel_key(lua_State *L) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        return rt_position_key(L, CHANNELS);
    }
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    int channel = rt_rgba_component(*key);
    if (length == 1) {
        return channel >= 0 ? channel : rt_xyzw_component(*key);
    }
    // Codea reads only a key's first letter, so these work there too.
    static const char *const words[CHANNELS] = {"red", "green", "blue", "alpha"};
    return channel >= 0 && strcmp(key, words[channel]) == 0 ? channel : -1;
}

// c.r, c[1], c.method
static int l_index(lua_State *L) {
    const double *c = check_color(L, 1);
    int channel = channel_key(L);
    if (channel < 0) {
        return rt_index_method(L);
    }
    lua_pushnumber(L, c[channel]);
    return 1;
}

// c.r = number. An unknown key is ignored.
static int l_newindex(lua_State *L) {
    double *c = check_color(L, 1);
    double number = rt_check_number(L, 3);
    int channel = channel_key(L);
    if (channel >= 0) {
        c[channel] = number;
    }
    return 0;
}

// a + b
static int l_add(lua_State *L) {
    const double *a = check_color(L, 1);
    const double *b = check_color(L, 2);
    return push_clamped(L, (double[]){a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3]});
}

// a - b
static int l_subtract(lua_State *L) {
    const double *a = check_color(L, 1);
    const double *b = check_color(L, 2);
    return push_clamped(L, (double[]){a[0] - b[0], a[1] - b[1], a[2] - b[2], a[3] - b[3]});
}

// a * b, which adds the alphas; c * number, number * c
static int l_multiply(lua_State *L) {
    const double *a = rt_test_value(L, 1, &rt_color_type);
    const double *b = rt_test_value(L, 2, &rt_color_type);
    if (a && b) {
        return push_clamped(L, (double[]){a[0] * b[0] / 255, a[1] * b[1] / 255, a[2] * b[2] / 255, a[3] + b[3]});
    }
    const double *c = a ? a : check_color(L, 2);
    double factor = luaL_checknumber(L, a ? 2 : 1);
    return push_clamped(L, (double[]){c[0] * factor, c[1] * factor, c[2] * factor, c[3] * factor});
}

// a / b; c / number, which is nil unless the number is positive
static int l_divide(lua_State *L) {
    const double *a = check_color(L, 1);
    const double *b = rt_test_value(L, 2, &rt_color_type);
    if (b) {
        return push_clamped(L, (double[]){a[0] / b[0], a[1] / b[1], a[2] / b[2], a[3] / b[3]});
    }
    double divisor = luaL_checknumber(L, 2);
    if (divisor <= 0) {
        return 0;
    }
    return push_clamped(L, (double[]){a[0] / divisor, a[1] / divisor, a[2] / divisor, a[3] / divisor});
}

// a == b
static int l_equal(lua_State *L) {
    return rt_compare_values(L, &rt_color_type, CHANNELS);
}

// tostring(c) -> "(255, 128, 0, 255)"
static int l_tostring(lua_State *L) {
    const double *c = check_color(L, 1);
    lua_pushfstring(L, "(%d, %d, %d, %d)", rt_to_int(c[0]), rt_to_int(c[1]), rt_to_int(c[2]), rt_to_int(c[3]));
    return 1;
}

// a:mix(b, t) -> a at 0, b at 1; the other way in a program from before 2020
static int l_mix(lua_State *L) {
    const double *a = check_color(L, 1);
    const double *b = check_color(L, 2);
    double t = luaL_checknumber(L, 3);
    if (rt_api(L)->predates_2020) {
        const double *receiver = a;
        a = b;
        b = receiver;
    }
    double mixed[CHANNELS];
    for (int i = 0; i < CHANNELS; i++) {
        mixed[i] = a[i] * (1 - t) + b[i] * t;
    }
    return push_clamped(L, mixed);
}

// a:blend(b) -> a laid over b by its alpha
static int l_blend(lua_State *L) {
    const double *a = check_color(L, 1);
    const double *b = check_color(L, 2);
    double cover = a[ALPHA] / 255;
    double blended[CHANNELS] = {[ALPHA] = a[ALPHA] + b[ALPHA]};
    for (int i = 0; i < ALPHA; i++) {
        blended[i] = a[i] * cover + b[i] * (1 - cover);
    }
    return push_clamped(L, blended);
}

static const luaL_Reg functions[] = {
    {"__index", l_index},  {"__newindex", l_newindex}, {"__add", l_add},  {"__sub", l_subtract},
    {"__mul", l_multiply}, {"__div", l_divide},        {"__eq", l_equal}, {"__tostring", l_tostring},
    {"mix", l_mix},        {"blend", l_blend},         {NULL, NULL},
};

void rt_open_color(lua_State *L) {
    rt_define_type(L, &rt_color_type, functions);
    rt_set_constructor(L, &rt_color_type, l_color);
}
