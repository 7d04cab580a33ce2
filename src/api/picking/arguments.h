// Strict readers for the targeting API's arguments. Each raises an error that names the function, the argument and the
// value: "aim: speed must be positive, got 0". Readers of points and targets index tables, so they may run a script.
#pragma once
#include "aim/view.h"
#include "api/bind.h"

// Numbers are refused beyond this size, so that products of several of them stay finite.
#define RT_LARGEST_NUMBER 1e30

// As lua_pushfstring, with all of printf's formats.
const char *rt_push_formatted(lua_State *L, const char *format, ...) RT_PRINTF(2);
// A value as an error shows it. This runs none of its metamethods, and may leave strings on the stack.
const char *rt_show_value(lua_State *L, int index);

// Raises "FUNCTION: NAME must be RULE, got VALUE" for the value at `index`.
_Noreturn void rt_refuse(lua_State *L, int index, const char *function, const char *name, const char *rule);

double rt_check_finite(lua_State *L, int index, const char *function, const char *name);
double rt_check_positive(lua_State *L, int index, const char *function, const char *name);
double rt_check_not_negative(lua_State *L, int index, const char *function, const char *name);

// A vec3, or a vec2 with z = 0.
RtVec3 rt_check_vector(lua_State *L, int index, const char *function, const char *name);
// The same, not zero, scaled to length 1.
RtVec3 rt_check_direction(lua_State *L, int index, const char *function, const char *name);

// A screen point: a touch, a vec2, or any table with `x` and `y`.
RtVec2 rt_check_point(lua_State *L, int index, const char *function, const char *name);

typedef struct RtTarget {
    RtVec3 position;
    bool flat; // given in 2D: by a vec2, by `x` and `y` alone, or by an object whose draws were flat
} RtTarget;

// A vector; a table with a `pos` or `position` vector, or with `x`, `y` and perhaps `z`; or else an object that was
// tagged in the last frame, whose centre is given in the world of `view` (NULL for the space of the draws).
RtTarget rt_check_target(lua_State *L, int index, const RtView *view, const char *function, const char *name);
// The same, but returns false for a value with no position. It still raises for a position that is not finite.
bool rt_test_target(lua_State *L, int index, const RtView *view, const char *function, const char *name,
                    RtTarget *target);

// Call this first in a function whose last required argument, at `index`, is a point, a position or a list. Written
// there, a call of project, ray:plane, ray:sphere or ray:box, or a miss with `all`, leaves its further results where
// the optional arguments belong. This drops them.
void rt_drop_extra_results(lua_State *L, int index);
