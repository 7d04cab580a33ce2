// Where a run's shader programs come from. Nothing here calls Lua but rt_program_of_asset.
#pragma once
#include "api/meshes/family.h"

// The files of a Name.shader folder.
extern const char *const rt_stage_files[RT_BOTH_STAGES];

// Each of these three returns a reference to a program, which may not have been compiled yet.

// Returns NULL past the budget.
RtProgram *rt_program_of_sources(RtApi *api, const char *vertex, const char *fragment, RtError *error);
// Reads a Name.shader folder. Returns NULL if it cannot, or past the budget.
RtProgram *rt_program_of_folder(RtApi *api, const char *folder, RtError *error);
// For the asset at `index`, or the template when `index` is 0. Raises if there is no such shader. If it came from
// a folder, sets `*folder` to its path, for the caller to free.
RtProgram *rt_program_of_asset(lua_State *L, int index, char **folder);

// Compiles the program unless that has been tried, and shows its errors if that fails. `folder` is where its
// sources came from, or NULL.
void rt_program_compile(RtApi *api, RtProgram *program, const char *folder);
// Shows the errors of a program that has some.
void rt_program_show_errors(RtApi *api, const RtProgram *program, const char *folder);

void rt_programs_free(RtMeshesApi *meshes);
