// Parameters are globals that the user can change while the program runs. This keeps each in step with its widget.
#include "api/families.h"
#include "api/maths/values.h"
#include "api/parameters/parameters.h"
#include "api/parameters/state.h"
#include "base/numbers.h"

struct RtKeptParameters {
    RtParameterList list;
};

static void push_function(lua_State *L, const RtParameter *parameter) {
    lua_getfield(L, LUA_REGISTRYINDEX, RT_PARAMETER_FUNCTIONS);
    lua_rawgeti(L, -1, parameter->id);
    lua_remove(L, -2);
}

void rt_push_parameter_value(lua_State *L, RtParameterKind kind, RtParameterValue value) {
    const double *numbers = value.numbers;
    if (kind == RT_PARAMETER_NUMBER) {
        lua_pushnumber(L, numbers[0]);
    } else if (kind == RT_PARAMETER_INTEGER) {
        lua_pushinteger(L, isnan(numbers[0]) ? 0 : (lua_Integer)rt_clamp(numbers[0], -0x1p62, 0x1p62));
    } else if (kind == RT_PARAMETER_BOOLEAN) {
        lua_pushboolean(L, numbers[0] != 0);
    } else if (kind == RT_PARAMETER_COLOR) {
        rt_push_color(L, numbers[0], numbers[1], numbers[2], numbers[3]);
    } else {
        lua_pushstring(L, value.text);
    }
}

bool rt_read_parameter_value(lua_State *L, RtParameterKind kind, RtParameterValue *value) {
    *value = (RtParameterValue){0};
    if (kind == RT_PARAMETER_NUMBER || kind == RT_PARAMETER_INTEGER) {
        value->numbers[0] = lua_tonumber(L, -1);
        return lua_isnumber(L, -1);
    }
    if (kind == RT_PARAMETER_BOOLEAN) {
        value->numbers[0] = lua_toboolean(L, -1);
        return true;
    }
    if (kind == RT_PARAMETER_COLOR) {
        const double *channels = rt_test_value(L, -1, &rt_color_type);
        return channels && memcpy(value->numbers, channels, sizeof value->numbers);
    }
    value->text = (char *)lua_tostring(L, -1);
    return value->text != NULL;
}

static void postpone(RtParametersApi *parameters, long id) {
    if (parameters->postponed.count < RT_MOST_PARAMETERS) {
        *rt_array_push(&parameters->postponed) = id;
    }
}

static void announce(lua_State *L, const RtParameter *parameter, bool may_postpone) {
    int value = lua_gettop(L);
    push_function(L, parameter);
    if (*parameter->global) {
        lua_pushvalue(L, value);
        lua_setglobal(L, parameter->global);
    }
    if (!lua_isnil(L, -1)) {
        lua_pushvalue(L, value);
        if (!may_postpone) {
            lua_call(L, 1, 0);
        } else if (lua_pcall(L, 1, 0, 0) != LUA_OK) {
            postpone(rt_api(L)->parameters, parameter->id);
        }
    }
    lua_settop(L, value - 1);
}

void rt_announce_parameter(lua_State *L, const RtParameter *parameter) {
    announce(L, parameter, false);
}

void rt_announce_new_parameter(lua_State *L, const RtParameter *parameter) {
    announce(L, parameter, !rt_api(L)->parameters->setup_is_over);
}

static const RtParameter *find_by_id(const RtParameterList *list, long id) {
    rt_array_each (parameter, &list->all) {
        if (parameter->id == id) {
            return parameter;
        }
    }
    return NULL;
}

// Each gets what its global holds by now.
static void call_postponed(RtApi *api) {
    RtParametersApi *parameters = api->parameters;
    parameters->setup_is_over = true;
    while (parameters->postponed.count > 0) {
        const RtParameter *found = find_by_id(&parameters->list, parameters->postponed.items[0]);
        rt_array_remove(&parameters->postponed, 0);
        if (found) {
            RtParameter parameter = *found;
            lua_getglobal(api->L, parameter.global);
            rt_announce_parameter(api->L, &parameter);
        }
    }
}

// evaluate(index) -> what that widget should show
static int l_evaluate(lua_State *L) {
    size_t index = (size_t)lua_tointeger(L, 1);
    if (index >= rt_parameters_of(L)->all.count) {
        return 0;
    }
    RtParameter parameter = rt_parameters_of(L)->all.items[index];
    if (parameter.kind == RT_PARAMETER_WATCH) {
        push_function(L, &parameter);
        lua_call(L, 0, 1);
        luaL_tolstring(L, -1, NULL);
    } else {
        lua_getglobal(L, parameter.global);
    }
    return 1;
}

// It runs with no window too, so that a watch with side effects replays the same everywhere.
void rt_parameters_follow(RtApi *api) {
    lua_State *L = api->L;
    RtParameterList *list = rt_parameters_of(L);
    for (size_t i = 0; i < list->all.count; i++) {
        RtParameterKind kind = list->all.items[i].kind;
        if (kind == RT_PARAMETER_ACTION) {
            continue;
        }
        long version = list->version;
        lua_pushcfunction(L, l_evaluate);
        lua_pushinteger(L, (lua_Integer)i);
        RtParameterValue value = {0};
        bool known = lua_pcall(L, 1, 1, 0) == LUA_OK && rt_read_parameter_value(L, kind, &value);
        if ((known || kind == RT_PARAMETER_WATCH) && version == list->version) {
            rt_parameter_store(list, &list->all.items[i], value);
        }
        lua_pop(L, 1);
    }
}

const RtParameterList *rt_parameters_list(const RtApi *api) {
    static const RtParameterList none;
    return api && api->parameters ? &api->parameters->list : &none;
}

void rt_parameters_set(RtApi *api, const char *name, const char *value) {
    lua_State *L = api->L;
    RtParameter *found = rt_parameter_find(rt_parameters_of(L), name);
    RtParameterValue parsed;
    RtError error = {"the program has none of that name"};
    if (!found || !rt_parameter_parse(found->kind, value ? value : "", &parsed, &error)) {
        rt_api_warn(L, "parameter %s: %s", name, error.message);
        return;
    }
    rt_parameter_store(rt_parameters_of(L), found, parsed);
    RtParameter parameter = *found;
    if (parameter.kind == RT_PARAMETER_ACTION) {
        lua_pushstring(L, parameter.label);
    } else {
        rt_push_parameter_value(L, parameter.kind, parsed);
    }
    rt_announce_parameter(L, &parameter);
}

static void keep_values(RtParameterList *kept, const RtParameterList *list) {
    rt_array_each (parameter, &list->all) {
        RtParameter *copy = *parameter->global ? rt_parameter_add(kept, parameter->kind, parameter->label) : NULL;
        if (copy) {
            rt_parameter_store(kept, copy, parameter->initial);
            rt_parameter_mark_initial(copy);
            rt_parameter_store(kept, copy, parameter->value);
        }
    }
}

RtKeptParameters *rt_parameters_keep(const RtApi *api) {
    RtKeptParameters *kept = rt_new(RtKeptParameters);
    if (api->parameters) {
        keep_values(&kept->list, &api->parameters->kept);
        keep_values(&kept->list, &api->parameters->list);
    }
    return kept;
}

void rt_parameters_restore(RtApi *api, RtKeptParameters *kept) {
    if (kept && api->parameters) {
        keep_values(&api->parameters->kept, &kept->list);
    }
    rt_parameters_free_kept(kept);
}

RtKeptParameters *rt_parameters_copy_kept(const RtKeptParameters *kept) {
    RtKeptParameters *copy = kept ? rt_new(RtKeptParameters) : NULL;
    if (copy) {
        keep_values(&copy->list, &kept->list);
    }
    return copy;
}

void rt_parameters_free_kept(RtKeptParameters *kept) {
    if (kept) {
        rt_parameter_remove_all(&kept->list);
        free(kept);
    }
}

void rt_parameters_forget(RtApi *api) {
    if (api->parameters) {
        rt_parameter_remove_all(&api->parameters->list);
        rt_parameter_remove_all(&api->parameters->kept);
    }
}

static void open_parameters(RtApi *api) {
    api->parameters = rt_new(RtParametersApi);
    rt_open_parameter_functions(api->L);
}

static void close_parameters(RtApi *api) {
    rt_parameters_forget(api);
    if (api->parameters) {
        rt_array_free(&api->parameters->postponed);
    }
    free(api->parameters);
}

const RtFamily rt_parameters_family = {.open = open_parameters,
                                       .after_draw = call_postponed,
                                       .end_frame = rt_parameters_follow,
                                       .close = close_parameters};
