// Stand-ins for the pictures of the pack Blocks: tiles in the colours and pattern that their names suggest.
#pragma once
#include "scene/image.h"

#define RT_BLOCKS_PACK "Blocks"

// The same for a name on every run. Fails past the budget.
RtImage *rt_block_picture_create(const char *name, int width, int height, RtBudget *budget, RtError *error);
