// What the files of the parameters family share.
#pragma once
#include "api/bind.h"
#include "input/parameters.h"

// In the registry: each parameter's callback, or a watch's compiled expression, by id.
#define RT_PARAMETER_FUNCTIONS "reticle.parameters"

// A metamethod or a finalizer can change `list`, so a parameter is copied before any Lua runs or any value is made.
typedef struct RtParametersApi {
    RtParameterList list;
    RtParameterList kept; // from before a restart, and not yet made again
    bool setup_is_over;
    RT_ARRAY(long) postponed; // the ids of those whose first callback failed before it was
} RtParametersApi;

static inline RtParameterList *rt_parameters_of(lua_State *L) {
    return &rt_api(L)->parameters->list;
}

void rt_open_parameter_functions(lua_State *L);

void rt_push_parameter_value(lua_State *L, RtParameterKind kind, RtParameterValue value);
// Reads the value on top of the stack, borrowing its text. Fails if it is of no use to this kind of widget.
bool rt_read_parameter_value(lua_State *L, RtParameterKind kind, RtParameterValue *value);
// Pops a value, makes it the global's, and then gives it to the callback.
void rt_announce_parameter(lua_State *L, const RtParameter *parameter);
// The same for one that has just been made. Codea calls back only once setup has returned, and programs rely on what
// setup makes later, so a callback that fails before then is called again afterward.
void rt_announce_new_parameter(lua_State *L, const RtParameter *parameter);
