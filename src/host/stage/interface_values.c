#include "host/stage/interface_values.h"

#include "api/parameters/parameters.h"
#include "host/profile/profile.h"

static const char *const event_kinds[] = {
    [RT_EVENT_TOUCH] = "touch",          [RT_EVENT_KEY] = "key",       [RT_EVENT_TEXT] = "text",
    [RT_EVENT_MOUSE] = "mouse",          [RT_EVENT_BUTTON] = "button", [RT_EVENT_SCROLL] = "scroll",
    [RT_EVENT_FOCUS_LOST] = "focusLost",
};

static void set_string(lua_State *L, const char *field, const char *value) {
    lua_pushstring(L, value);
    lua_setfield(L, -2, field);
}

static void set_number(lua_State *L, const char *field, double value) {
    lua_pushnumber(L, value);
    lua_setfield(L, -2, field);
}

static void set_integer(lua_State *L, const char *field, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_setfield(L, -2, field);
}

static void set_strings(lua_State *L, const char *field, const RtStrings *strings) {
    lua_createtable(L, (int)strings->count, 0);
    for (size_t i = 0; i < strings->count; i++) {
        lua_pushstring(L, strings->items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, field);
}

bool rt_interface_wants(RtEventKind kind) {
    return kind < RT_COUNT(event_kinds) && event_kinds[kind];
}

void rt_interface_push_event(lua_State *L, const RtEvent *event) {
    static const char *const phases[] = {"began", "moving", "ended", "cancelled"};
    lua_createtable(L, 0, 8);
    set_string(L, "kind", event_kinds[event->kind]);
    set_string(L, "phase", phases[event->phase]);
    set_number(L, "x", event->x);
    set_number(L, "y", event->y);
    set_number(L, "dy", event->dy);
    set_number(L, "id", event->id);
    set_string(L, "name", event->name);
    set_string(L, "text", event->text);
}

void rt_interface_push_problem(lua_State *L, const RtProblem *problem) {
    if (!problem || !problem->message) {
        lua_pushnil(L);
        return;
    }
    lua_newtable(L);
    set_string(L, "message", problem->message);
    set_string(L, "file", problem->file);
    set_integer(L, "line", problem->line);
    set_string(L, "hint", problem->hint);
    set_strings(L, "excerpt", &problem->excerpt);
    set_integer(L, "excerptLine", problem->excerpt_line);
    set_strings(L, "stack", &problem->stack);
    set_strings(L, "locals", &problem->locals);
}

static void push_parameter(lua_State *L, const RtParameter *parameter) {
    lua_createtable(L, 0, 7);
    set_string(L, "kind", rt_parameter_kind_name(parameter->kind));
    set_string(L, "label", parameter->label);
    set_string(L, "name", parameter->name);
    set_number(L, "min", parameter->min);
    set_number(L, "max", parameter->max);
    set_string(L, "text", parameter->value.text);
    lua_createtable(L, RT_COUNT(parameter->value.numbers), 0);
    for (int i = 0; i < (int)RT_COUNT(parameter->value.numbers); i++) {
        lua_pushnumber(L, parameter->value.numbers[i]);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "numbers");
}

static void set_dearest(lua_State *L) {
    size_t count;
    const RtDearFunction *dearest = rt_profile_dearest(&count);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        lua_createtable(L, 0, 2);
        set_string(L, "name", dearest[i].name);
        set_number(L, "seconds", dearest[i].seconds);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "dearest");
}

void rt_interface_push_status(lua_State *L, const RtInterfaceStatus *status, const RtApi *program) {
    lua_createtable(L, 0, 8);
    set_number(L, "scale", status->window.scale);
    set_string(L, "title", status->title ? status->title : "");
    lua_pushboolean(L, status->paused);
    lua_setfield(L, -2, "paused");
    set_number(L, "frameTime", status->frame_time);
    set_number(L, "scriptTime", status->script_time);
    set_integer(L, "drawCalls", (lua_Integer)status->draw_calls);
    set_integer(L, "luaMemory", (lua_Integer)status->lua_memory);
    set_dearest(L);

    const RtParameterList *list = rt_parameters_list(program);
    lua_createtable(L, (int)list->all.count, 0);
    for (size_t i = 0; i < list->all.count; i++) {
        push_parameter(L, &list->all.items[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    lua_setfield(L, -2, "parameters");
}
