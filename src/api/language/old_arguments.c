// Lua 5.1 truncated a fraction wherever its library wanted an integer, let table positions stray, and overlooked
// other mistakes. Lua 5.4 raises errors instead. These wrappers mend the arguments and then run Lua's own function in
// the same call frame, so that they cost little and errors read as usual.
#include "api/language/language.h"
#include "base/numbers.h"

#include <ctype.h>
#include <string.h>

#define MOST_FLAGS 5 // in one conversion of a format

typedef struct Wrapped {
    lua_CFunction original;
    int first, last; // the arguments that are integers
} Wrapped;

// The first upvalue is left to the original function: math.random keeps its generator there.
static const Wrapped *wrapped(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(2));
}

static inline void truncate_argument(lua_State *L, int index) {
    int is_number;
    lua_tointegerx(L, index, &is_number);
    if (is_number) {
        return;
    }
    double number = lua_tonumberx(L, index, &is_number);
    if (is_number) {
        lua_Integer whole;
        lua_pushinteger(L, lua_numbertointeger(trunc(number), &whole) ? whole : rt_to_int(number));
        lua_replace(L, index);
    }
}

static int l_truncating(lua_State *L) {
    const Wrapped *function = wrapped(L);
    int last = rt_min(function->last, lua_gettop(L));
    for (int i = function->first; i <= last; i++) {
        truncate_argument(L, i);
    }
    return function->original(L);
}

// math.random(0) means "any integer", which is not what a program that passes 0.5 wants.
static int l_random(lua_State *L) {
    if (lua_gettop(L) == 1) {
        double limit = lua_tonumber(L, 1);
        luaL_argcheck(L, limit == 0 || fabs(limit) >= 1, 1, "interval is empty");
    }
    return l_truncating(L);
}

// Lua 5.4 refuses the flags that mean nothing to a conversion, such as the 0 of "%02s".
static const char *idle_flags(char conversion) {
    return strchr("cs", conversion)    ? "+ #0"
           : strchr("di", conversion)  ? "#"
           : strchr("oxX", conversion) ? "+ "
           : conversion == 'u'         ? "+ #"
                                       : "";
}

// Takes the flag at `at` out of the format, which is the first argument.
static void drop_flag(lua_State *L, const char *at) {
    size_t size;
    const char *format = lua_tolstring(L, 1, &size);
    size_t before = (size_t)(at - format);
    lua_pushlstring(L, format, before);
    lua_pushlstring(L, at + 1, size - before - 1);
    lua_concat(L, 2);
    lua_replace(L, 1);
}

static int l_format(lua_State *L) {
    const char *format = luaL_checkstring(L, 1);
    int count = lua_gettop(L);
    const char *at = format;
    for (int index = 2; index <= count && (at = strchr(at, '%'));) {
        const char *flags = at + 1;
        size_t flag_count = strspn(flags, "-+ #0");
        const char *conversion = flags + strspn(flags, "-+ #.0123456789");
        if (*conversion == '\0') {
            break;
        }
        size_t useful =
            flag_count > 0 && flag_count <= MOST_FLAGS ? strcspn(flags, idle_flags(*conversion)) : flag_count;
        if (useful < flag_count) {
            ptrdiff_t offset = at - format;
            drop_flag(L, flags + useful);
            format = lua_tostring(L, 1);
            at = format + offset;
            continue;
        }
        if (strchr("cdiouxX", *conversion)) {
            truncate_argument(L, index);
        }
        index += *conversion != '%';
        at = conversion + 1;
    }
    return wrapped(L)->original(L);
}

// In a replacement, a % before anything but a digit stands for that character, as it does in a pattern.
static int l_gsub(lua_State *L) {
    size_t size = 0;
    const char *at = lua_type(L, 3) == LUA_TSTRING ? lua_tolstring(L, 3, &size) : NULL;
    if (at && memchr(at, '%', size)) {
        luaL_Buffer mended;
        luaL_buffinit(L, &mended);
        for (const char *end = at + size; at < end; at++) {
            if (*at == '%' && at + 1 < end) {
                at++;
                if (*at == '%' || isdigit((unsigned char)*at)) {
                    luaL_addchar(&mended, '%');
                }
            } else if (*at == '%') {
                luaL_addchar(&mended, '%');
            }
            luaL_addchar(&mended, *at);
        }
        luaL_pushresult(&mended);
        lua_replace(L, 3);
    }
    return l_truncating(L);
}

// With a base, a number is read as its digits.
static int l_tonumber(lua_State *L) {
    if (!lua_isnoneornil(L, 2) && lua_type(L, 1) == LUA_TNUMBER) {
        truncate_argument(L, 1);
        lua_pushfstring(L, "%I", lua_tointeger(L, 1));
        lua_replace(L, 1);
    }
    return wrapped(L)->original(L);
}

// A divisor of 0 gives NaN, even for integers.
static int l_fmod(lua_State *L) {
    if (lua_isinteger(L, 2) && lua_tointeger(L, 2) == 0) {
        lua_pushnumber(L, 0);
        lua_replace(L, 2);
    }
    return wrapped(L)->original(L);
}

// The second time may be left out.
static int l_difftime(lua_State *L) {
    if (lua_isnoneornil(L, 2)) {
        lua_settop(L, 1);
        lua_pushinteger(L, 0);
    }
    return l_truncating(L);
}

// Reads the position that table.insert or table.remove was given, and the length of its table.
static lua_Integer check_position(lua_State *L, lua_Integer *length) {
    truncate_argument(L, 2);
    lua_Integer position = luaL_checkinteger(L, 2);
    *length = luaL_len(L, 1);
    return position;
}

// A position past the end is a plain assignment, and position 0 moves the whole array up.
static int l_insert(lua_State *L) {
    if (lua_gettop(L) == 3 && lua_istable(L, 1)) {
        lua_Integer length;
        lua_Integer position = check_position(L, &length);
        if (position == 0) {
            lua_pushinteger(L, 1);
            lua_replace(L, 2);
            lua_geti(L, 1, 0);
            lua_insert(L, 3);
            lua_seti(L, 1, 0);
        } else if (position > 0 && position - 1 > length) {
            lua_seti(L, 1, position);
            return 0;
        }
    }
    return wrapped(L)->original(L);
}

// A position outside the array removes nothing.
static int l_remove(lua_State *L) {
    if (!lua_isnoneornil(L, 2) && lua_istable(L, 1)) {
        lua_Integer length;
        lua_Integer position = check_position(L, &length);
        if (position != length && (position < 1 || position > length)) {
            lua_pushnil(L);
            return 1;
        }
    }
    return wrapped(L)->original(L);
}

static const struct {
    const char *library, *name;
    lua_CFunction wrapper;
    int first, last;
} wrappers[] = {
    {"math", "fmod", l_fmod},
    {"math", "random", l_random, 1, 2},
    {"math", "randomseed", l_truncating, 1, 2},
    {"os", "difftime", l_difftime, 1, 2},
    {"string", "byte", l_truncating, 2, 3},
    {"string", "char", l_truncating, 1, INT_MAX},
    {"string", "find", l_truncating, 3, 3},
    {"string", "format", l_format},
    {"string", "gsub", l_gsub, 4, 4},
    {"string", "match", l_truncating, 3, 3},
    {"string", "rep", l_truncating, 2, 2},
    {"string", "sub", l_truncating, 2, 3},
    {"table", "concat", l_truncating, 3, 4},
    {"table", "insert", l_insert},
    {"table", "remove", l_remove},
    {"table", "unpack", l_truncating, 2, 3},
    {"_G", "collectgarbage", l_truncating, 2, 2},
    {"_G", "select", l_truncating, 1, 1},
    {"_G", "tonumber", l_tonumber},
};

void rt_open_old_arguments(lua_State *L) {
    for (size_t i = 0; i < RT_COUNT(wrappers); i++) {
        lua_getglobal(L, wrappers[i].library);
        lua_getfield(L, -1, wrappers[i].name);
        lua_CFunction original = lua_tocfunction(L, -1);
        if (!lua_getupvalue(L, -1, 1)) {
            lua_pushnil(L);
        }
        Wrapped *function = lua_newuserdatauv(L, sizeof *function, 0);
        *function = (Wrapped){original, wrappers[i].first, wrappers[i].last};
        lua_pushcclosure(L, wrappers[i].wrapper, 2);
        lua_setfield(L, -3, wrappers[i].name);
        lua_pop(L, 2);
    }
}
