// parameter.number and the rest.
#include "api/maths/values.h"
#include "api/parameters/state.h"
#include "base/journal.h"

#include <ctype.h>

// Pops the function, or nil.
static void set_function(lua_State *L, long id) {
    lua_getfield(L, LUA_REGISTRYINDEX, RT_PARAMETER_FUNCTIONS);
    lua_insert(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
}

static bool has_name(lua_State *L) {
    const char *name = rt_string_or_empty(L, 1);
    while (isspace((unsigned char)*name)) {
        name++;
    }
    return *name != '\0';
}

// Moves the callback, or nil, to index 2, and drops what came after it and any nils that are left at the end.
static void take_callback(lua_State *L) {
    int callback = 2;
    while (callback <= lua_gettop(L) && !lua_isfunction(L, callback)) {
        callback++;
    }
    lua_settop(L, callback);
    lua_insert(L, 2);
    while (lua_gettop(L) > 2 && lua_isnil(L, -1)) {
        lua_pop(L, 1);
    }
}

// Adds the parameter that index 1 names, with the function at index 2. NULL if it has no name or there is no room.
static RtParameter *add(lua_State *L, RtParameterKind kind) {
    if (!has_name(L)) {
        return NULL;
    }
    RtParameter *parameter = rt_parameter_add(rt_parameters_of(L), kind, lua_tostring(L, 1));
    if (!parameter) {
        rt_api_warn(L, "there are already %d parameters, so no more are made; parameter.clear() removes them",
                    RT_MOST_PARAMETERS);
        return NULL;
    }
    lua_pushvalue(L, 2);
    set_function(L, parameter->id);
    return parameter;
}

// Gives a new parameter the value that it had before the restart, if its initial value is still the same.
static bool take_kept_value(RtParametersApi *parameters, RtParameter *parameter) {
    rt_array_each (kept, &parameters->kept.all) {
        if (strcmp(kept->global, parameter->global) == 0) {
            bool same = kept->kind == parameter->kind && rt_parameter_values_equal(kept->initial, parameter->initial);
            if (same) {
                rt_parameter_store(&parameters->list, parameter, kept->value);
            }
            rt_parameter_remove(&parameters->kept, kept);
            return same;
        }
    }
    return false;
}

// A kept value comes from outside the run, so it goes in the journal: four numbers and then any text, or nothing.
static bool take_journaled_value(const RtApi *api, RtParameter *parameter) {
    bool kept = take_kept_value(api->parameters, parameter);
    char *topic = rt_format("parameter:%s", parameter->global);
    const char *known =
        api->journal && !api->journal->code_differs ? rt_journal_recall(api->journal, topic, NULL) : NULL;
    if (known && *known && !kept) {
        RtParameterValue value = {.text = (char *)known};
        for (size_t i = 0; i < RT_COUNT(value.numbers); i++) {
            value.numbers[i] = strtod(value.text, &value.text);
        }
        value.text = parameter->kind == RT_PARAMETER_TEXT ? value.text + (*value.text == ' ') : NULL;
        rt_parameter_store(&api->parameters->list, parameter, value);
        kept = true;
    } else if (!known) {
        const double *numbers = parameter->value.numbers;
        char *text = rt_format("%.17g %.17g %.17g %.17g %s", numbers[0], numbers[1], numbers[2], numbers[3],
                               parameter->value.text ? parameter->value.text : "");
        rt_journal_note(api->journal, topic, text, kept ? strlen(text) : 0);
        free(text);
    }
    free(topic);
    return kept;
}

// Makes a parameter that has a global, whose initial value is on top of the stack.
static int declare(lua_State *L, RtParameterKind kind, double min, double max) {
    RtParameterValue initial;
    rt_read_parameter_value(L, kind, &initial);
    RtParameter *added = add(L, kind);
    if (added) {
        added->min = min;
        added->max = max;
        rt_parameter_store(rt_parameters_of(L), added, initial);
        rt_parameter_mark_initial(added);
        bool kept = take_journaled_value(rt_api(L), added);
        RtParameter parameter = *added;
        if (kept) {
            rt_push_parameter_value(L, kind, parameter.value);
        }
        rt_announce_new_parameter(L, &parameter);
    }
    return 0;
}

static int declare_slider(lua_State *L, RtParameterKind kind, double usual_max) {
    take_callback(L);
    bool only_max = lua_gettop(L) == 3;
    double min = only_max ? 0 : rt_number_or(L, 3, 0);
    double max = rt_number_or(L, only_max ? 3 : 4, usual_max);
    rt_push_parameter_value(L, kind, (RtParameterValue){{rt_number_or(L, 5, min)}});
    return declare(L, kind, min, max);
}

// parameter.number(name [, min, max [, initial]] [, callback]), or (name, max)
static int l_number(lua_State *L) {
    return declare_slider(L, RT_PARAMETER_NUMBER, 1);
}

// parameter.integer, likewise
static int l_integer(lua_State *L) {
    return declare_slider(L, RT_PARAMETER_INTEGER, 10);
}

// parameter(...), as parameter.number(...)
static int l_call(lua_State *L) {
    luaL_checkany(L, 1);
    lua_remove(L, 1);
    return l_number(L);
}

// parameter.boolean(name [, initial] [, callback])
static int l_boolean(lua_State *L) {
    take_callback(L);
    lua_pushboolean(L, lua_toboolean(L, 3));
    return declare(L, RT_PARAMETER_BOOLEAN, 0, 0);
}

// parameter.text(name [, initial] [, callback])
static int l_text(lua_State *L) {
    take_callback(L);
    if (lua_isstring(L, 3)) {
        lua_pushvalue(L, 3);
    } else {
        lua_pushliteral(L, "");
    }
    return declare(L, RT_PARAMETER_TEXT, 0, 0);
}

// parameter.color(name [, anything that fill takes] [, callback])
static int l_color(lua_State *L) {
    take_callback(L);
    const double *given = rt_test_value(L, 3, &rt_color_type);
    double first = rt_number_or(L, 3, 255);
    if (given) {
        rt_push_color(L, given[0], given[1], given[2], given[3]);
    } else if (lua_gettop(L) < 5) {
        rt_push_color(L, first, first, first, rt_number_or(L, 4, 255));
    } else {
        rt_push_color(L, first, rt_number_or(L, 4, 255), rt_number_or(L, 5, 255), rt_number_or(L, 6, 255));
    }
    return declare(L, RT_PARAMETER_COLOR, 0, 0);
}

// parameter.action(name, callback)
static int l_action(lua_State *L) {
    take_callback(L);
    add(L, RT_PARAMETER_ACTION);
    return 0;
}

// parameter.watch(expression)
static int l_watch(lua_State *L) {
    if (has_name(L)) {
        lua_settop(L, 1);
        const char *source = lua_pushfstring(L, "return %s", lua_tostring(L, 1));
        if (luaL_loadbufferx(L, source, strlen(source), "=watch", "t") != LUA_OK) {
            lua_pushnil(L);
        }
        lua_replace(L, 2);
        add(L, RT_PARAMETER_WATCH);
    }
    return 0;
}

// parameter.clear()
static int l_clear(lua_State *L) {
    lua_newtable(L);
    lua_setfield(L, LUA_REGISTRYINDEX, RT_PARAMETER_FUNCTIONS);
    rt_parameter_remove_all(rt_parameters_of(L));
    return 0;
}

static const luaL_Reg functions[] = {
    {"number", l_number}, {"integer", l_integer}, {"boolean", l_boolean}, {"text", l_text}, {"color", l_color},
    {"action", l_action}, {"watch", l_watch},     {"clear", l_clear},     {NULL, NULL},
};

static const luaL_Reg old_names[] = {
    {"iparameter", l_integer}, {"watch", l_watch}, {"iwatch", l_watch}, {"clearParameters", l_clear}, {NULL, NULL}};

void rt_open_parameter_functions(lua_State *L) {
    l_clear(L);
    luaL_newlib(L, functions);
    rt_set_call(L, l_call);
    lua_setglobal(L, "parameter");
    rt_set_globals(L, old_names, NULL);
}
