// craft.noise
#pragma once
#include "api/craft/craft.h"
#include "craft/noise/noise.h"

extern const RtCraftPart rt_craft_noise;
extern const RtCraftClass rt_noise_class;

// Pushes a new table like craft.noise.
void rt_craft_push_noise_library(lua_State *L);
