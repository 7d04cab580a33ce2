// Coarse tiles, like those of a voxel game, in the colours and pattern that a name suggests.
#pragma once
#include "scene/image.h"

#define RT_TILE_SIDE 16

// Rows from the bottom up, not premultiplied. The same for a name on every run.
void rt_tile_texels(const char *name, RtPixel texels[RT_TILE_SIDE][RT_TILE_SIDE]);
