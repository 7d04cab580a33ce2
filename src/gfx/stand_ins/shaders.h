// Reticle's own versions of the shaders in Codea's packs. Each is known by its fragment stage.
#pragma once
#include "base/embedded.h"

#include <stdbool.h>

// NULL if there is none.
const RtEmbedded *rt_stand_in_shader(const char *pack, const char *item);
bool rt_has_stand_in_shaders(const char *pack);
// The one that a new shader starts as.
const RtEmbedded *rt_template_shader(void);
const RtEmbedded *rt_vertex_stage_of(const RtEmbedded *fragment);
