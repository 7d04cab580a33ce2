// The targeting API's option tables, read as strictly as its arguments. Reading one may run a script.
#pragma once
#include "api/picking/arguments.h"

// An option table on the stack.
typedef struct RtOptionTable {
    lua_State *L;
    int index; // absolute; 0 when there is no table, and every option takes its default
    const char *function;
} RtOptionTable;

// Checks that the value at `index` is nil, absent, or a table whose keys are all among `names`, which ends with NULL.
RtOptionTable rt_check_options(lua_State *L, int index, const char *function, const char *const *names);

// Pushes the option and returns true, or pushes nothing if it is nil.
bool rt_option_push(RtOptionTable options, const char *name);

double rt_option_finite(RtOptionTable options, const char *name, double fallback);
double rt_option_positive(RtOptionTable options, const char *name, double fallback);
double rt_option_not_negative(RtOptionTable options, const char *name, double fallback);
bool rt_option_boolean(RtOptionTable options, const char *name, bool fallback);
RtVec3 rt_option_vector(RtOptionTable options, const char *name, RtVec3 fallback);
RtVec2 rt_option_point(RtOptionTable options, const char *name, RtVec2 fallback);
// The place in `choices`, which ends with NULL, of a string option. The default is the first.
int rt_option_choice(RtOptionTable options, const char *name, const char *const *choices);
