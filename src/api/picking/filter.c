#include "api/picking/filter.h"

void rt_filter_read_function(RtFilter *filter, RtOptionTable options) {
    if (rt_option_push(options, "filter")) {
        filter->function = lua_gettop(options.L);
        if (!lua_isfunction(options.L, -1)) {
            rt_refuse(options.L, -1, options.function, "filter", "a function");
        }
    }
}

void rt_filter_read_list(RtFilter *filter, RtOptionTable options) {
    if (rt_option_push(options, "ignore")) {
        filter->list = lua_gettop(options.L);
        if (!lua_istable(options.L, -1)) {
            rt_refuse(options.L, -1, options.function, "ignore", "an array of objects");
        }
    }
}

// The names of the fields wait above the vector, since making them during a query could raise an error.
void rt_filter_ignore_owner(RtFilter *filter, int position) {
    lua_pushvalue(filter->L, position);
    filter->position = lua_gettop(filter->L);
    lua_pushliteral(filter->L, "pos");
    lua_pushliteral(filter->L, "position");
}

// An object given where a list of them belongs stands for itself.
static bool list_holds(lua_State *L, int list, int object) {
    bool found = lua_rawequal(L, list, object);
    lua_pushnil(L);
    while (!found && lua_next(L, list)) {
        found = lua_isinteger(L, -2) && lua_rawequal(L, -1, object);
        lua_pop(L, 1);
    }
    lua_settop(L, object);
    return found;
}

static bool is_at(lua_State *L, int object, int position) {
    bool found = false;
    for (int field = position + 1; field <= position + 2 && lua_istable(L, object); field++) {
        lua_pushvalue(L, field);
        lua_rawget(L, object);
        found = found || lua_rawequal(L, -1, position);
        lua_pop(L, 1);
    }
    return found;
}

static bool is_ignored(const RtFilter *filter, int tag) {
    lua_State *L = filter->L;
    rt_push_tagged_object(L, tag);
    int object = lua_gettop(L);
    bool found = filter->list && list_holds(L, filter->list, object);
    found = found || (filter->position && is_at(L, object, filter->position));
    for (size_t i = 0; i < RT_COUNT(filter->ignored); i++) {
        found = found || (filter->ignored[i] && lua_rawequal(L, filter->ignored[i], object));
    }
    lua_pop(L, 1);
    return found;
}

// (verdict, function) -> the function's result
static int l_ask(lua_State *L) {
    const RtVerdict *verdict = lua_touserdata(L, 1);
    rt_push_tagged_object(L, verdict->tag);
    if (verdict->part) {
        lua_pushstring(L, verdict->part);
    } else {
        rt_push_tagged_part(L, verdict->tag);
    }
    lua_call(L, 2, 1);
    return 1;
}

static bool ask(RtFilter *filter, RtVerdict *verdict) {
    lua_State *L = filter->L;
    lua_pushcfunction(L, l_ask);
    lua_pushlightuserdata(L, verdict);
    lua_pushvalue(L, filter->function);
    if (lua_pcall(L, 2, 1, 0) != LUA_OK) {
        filter->error = lua_gettop(L);
        return false;
    }
    bool accepted = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return accepted;
}

static bool accepts(void *context, int tag, const char *part) {
    RtFilter *filter = context;
    if (filter->rejects_all || filter->error) {
        return false;
    }
    RtVerdict *verdict = &filter->recent[(size_t)tag % RT_COUNT(filter->recent)];
    if (verdict->tag != tag || verdict->part != part) {
        *verdict = (RtVerdict){tag, part};
        verdict->accepted = !is_ignored(filter, tag) && (!filter->function || ask(filter, verdict));
    }
    return verdict->accepted;
}

void rt_filter_attach(RtFilter *filter, RtQuery *query) {
    if (filter->function || filter->list || filter->ignored[0] || filter->ignored[1] || filter->position ||
        filter->rejects_all) {
        luaL_checkstack(filter->L, 8, NULL);
        query->accepts = accepts;
        query->context = filter;
    }
}

void rt_filter_finish(const RtFilter *filter) {
    if (filter->error) {
        lua_pushvalue(filter->L, filter->error);
        lua_error(filter->L);
    }
}
