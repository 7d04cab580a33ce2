// Cube textures, as images in the layout of RT_TEXTURE_CUBE that are looked up by a direction in the world.
#pragma once
#include "scene/image.h"

#define RT_CUBE_FACES 6

// From the views from inside along -x, +x, -y, +y, +z and -z. The sides are upright, and top and bottom adjoin the view
// along +z. A NULL view is black, and smaller ones are stretched to the largest. Returns NULL past the budget.
RtImage *rt_cube_from_views(RtImage *const views[RT_CUBE_FACES], RtBudget *budget, RtError *error);

// From a cross, four views wide and three high, whose second column holds the top, the view along +z and the bottom.
RtImage *rt_cube_from_cross(RtImage *cross, RtBudget *budget, RtError *error);
