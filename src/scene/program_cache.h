// Gives the same program for the same sources, so that making a shader in every frame costs little.
#pragma once
#include "base/map.h"
#include "scene/shader.h"

// Zero it to begin.
typedef struct RtProgramCache {
    RtMap programs; // by the hash of their sources; each holds a reference
    size_t kept;    // how many were still in use when the rest were last dropped
} RtProgramCache;

// A reference to a program, which may not have been compiled yet; or NULL past the budget. Sets `*is_new`.
RtProgram *rt_program_cache_get(RtProgramCache *cache, const char *vertex, const char *fragment, RtBudget *budget,
                                bool *is_new, RtError *error);
void rt_program_cache_free(RtProgramCache *cache);
