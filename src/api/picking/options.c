#include "api/picking/options.h"

#include "base/str.h"

static size_t count_names(const char *const *names) {
    size_t count = 0;
    while (names[count]) {
        count++;
    }
    return count;
}

// The place of the string at `index` among `names`, or -1.
static int find_name(lua_State *L, int index, const char *const *names) {
    if (lua_type(L, index) == LUA_TSTRING) {
        size_t size;
        const char *text = lua_tolstring(L, index, &size);
        for (int i = 0; names[i]; i++) {
            if (names[i][0] == text[0] && strcmp(names[i], text) == 0 && strlen(text) == size) {
                return i;
            }
        }
    }
    return -1;
}

// Pushes "a, b or c".
static const char *push_names(lua_State *L, const char *const *names, const char *quote) {
    luaL_Buffer list;
    luaL_buffinit(L, &list);
    for (int i = 0; names[i]; i++) {
        const char *separator = names[i + 1] ? ", " : " or ";
        rt_push_formatted(L, "%s%s%s%s", i == 0 ? "" : separator, quote, names[i], quote);
        luaL_addvalue(&list);
    }
    luaL_pushresult(&list);
    return lua_tostring(L, -1);
}

static _Noreturn void refuse_option(lua_State *L, int key, const char *function, const char *const *names) {
    const char *unknown = rt_show_value(L, key);
    const char *nearest =
        lua_type(L, key) == LUA_TSTRING ? rt_nearest_word(lua_tostring(L, key), names, count_names(names)) : NULL;
    if (nearest) {
        rt_raise(L, "%s: unknown option %s (did you mean \"%s\"?)", function, unknown, nearest);
    }
    rt_raise(L, "%s: unknown option %s (it takes %s)", function, unknown, push_names(L, names, ""));
}

RtOptionTable rt_check_options(lua_State *L, int index, const char *function, const char *const *names) {
    if (lua_isnoneornil(L, index)) {
        return (RtOptionTable){L, 0, function};
    }
    if (!lua_istable(L, index)) {
        rt_refuse(L, index, function, "options", "a table");
    }
    index = lua_absindex(L, index);
    lua_pushnil(L);
    while (lua_next(L, index)) {
        lua_pop(L, 1);
        if (find_name(L, -1, names) < 0) {
            refuse_option(L, lua_gettop(L), function, names);
        }
    }
    return (RtOptionTable){L, index, function};
}

bool rt_option_push(RtOptionTable options, const char *name) {
    if (options.index == 0) {
        return false;
    }
    if (lua_getfield(options.L, options.index, name) == LUA_TNIL) {
        lua_pop(options.L, 1);
        return false;
    }
    return true;
}

typedef double (*NumberCheck)(lua_State *L, int index, const char *function, const char *name);

static double number_option(RtOptionTable options, const char *name, double number, NumberCheck check) {
    if (rt_option_push(options, name)) {
        number = check(options.L, -1, options.function, name);
        lua_pop(options.L, 1);
    }
    return number;
}

double rt_option_finite(RtOptionTable options, const char *name, double fallback) {
    return number_option(options, name, fallback, rt_check_finite);
}

double rt_option_positive(RtOptionTable options, const char *name, double fallback) {
    return number_option(options, name, fallback, rt_check_positive);
}

double rt_option_not_negative(RtOptionTable options, const char *name, double fallback) {
    return number_option(options, name, fallback, rt_check_not_negative);
}

bool rt_option_boolean(RtOptionTable options, const char *name, bool fallback) {
    if (!rt_option_push(options, name)) {
        return fallback;
    }
    if (!lua_isboolean(options.L, -1)) {
        rt_refuse(options.L, -1, options.function, name, "true or false");
    }
    bool value = lua_toboolean(options.L, -1);
    lua_pop(options.L, 1);
    return value;
}

RtVec3 rt_option_vector(RtOptionTable options, const char *name, RtVec3 fallback) {
    if (!rt_option_push(options, name)) {
        return fallback;
    }
    RtVec3 vector = rt_check_vector(options.L, -1, options.function, name);
    lua_pop(options.L, 1);
    return vector;
}

RtVec2 rt_option_point(RtOptionTable options, const char *name, RtVec2 fallback) {
    if (!rt_option_push(options, name)) {
        return fallback;
    }
    RtVec2 point = rt_check_point(options.L, -1, options.function, name);
    lua_pop(options.L, 1);
    return point;
}

int rt_option_choice(RtOptionTable options, const char *name, const char *const *choices) {
    if (!rt_option_push(options, name)) {
        return 0;
    }
    int choice = find_name(options.L, -1, choices);
    if (choice < 0) {
        int value = lua_gettop(options.L);
        rt_refuse(options.L, value, options.function, name, push_names(options.L, choices, "\""));
    }
    lua_pop(options.L, 1);
    return choice;
}
