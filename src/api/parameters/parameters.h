// What the host needs of a program's parameters.
#pragma once
#include "api/api.h"
#include "input/parameters.h"

// As they were at the end of the last frame, or after the latest change by the user. `api` may be NULL.
const RtParameterList *rt_parameters_list(const RtApi *api);

// Evaluates the watches and has each widget follow its global, as after every frame. Call it in protected mode.
void rt_parameters_follow(RtApi *api);

// A user's change, or a press of an action: sets the global and runs the callback. Call it in protected mode.
void rt_parameters_set(RtApi *api, const char *name, const char *value);

// Carries values over a restart. `keep` touches no Lua state. `restore` takes ownership, before any tab loads; a
// parameter made later with a kept name and kind starts at the kept value, unless its initial value was edited.
typedef struct RtKeptParameters RtKeptParameters;
RtKeptParameters *rt_parameters_keep(const RtApi *api);
RtKeptParameters *rt_parameters_copy_kept(const RtKeptParameters *kept); // NULL for NULL
void rt_parameters_free_kept(RtKeptParameters *kept);
void rt_parameters_restore(RtApi *api, RtKeptParameters *kept);
// Leaves nothing to keep. A program that restarts itself expects its initial values, as in Codea.
void rt_parameters_forget(RtApi *api);
