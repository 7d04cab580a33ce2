// Pictures that take the place of Codea's built-in art, which cannot ship with Reticle.
#pragma once
#include "gfx/gfx.h"
#include "scene/image.h"

// A rounded tile, `width` by `height` points, with a colour that comes from `name` and the name written on it. A
// name that speaks of something see-through, such as a glow or a shadow, gets a soft grey patch instead.
RtImage *rt_stand_in_create(RtGfx *gfx, const char *name, int width, int height, int scale, RtBudget *budget,
                            RtError *error);
