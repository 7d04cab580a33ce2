// Blocks as things to collide with. Everything is in the space of the component's entity.
#pragma once
#include "craft/entity.h"
#include "craft/geometry.h"

// True for a volume or a terrain. The other functions take only those.
bool rt_voxels_is_solid(const RtComponent *component);

RtBox3 rt_voxels_bounds(const RtComponent *component);
// Rises with each edit.
uint64_t rt_voxels_version(const RtComponent *component);

// `open` has the bit 1 << face for each side that is not against a whole block: +x, +z, -x, -z, +y, -y.
typedef void (*RtBoxVisitor)(void *context, RtBox3 box, unsigned open);

// Visits each box of the blocks that touch `region`, but for those with no open side.
void rt_voxels_each_box(const RtComponent *component, RtBox3 region, RtBoxVisitor visit, void *context);

// Finds where a segment first enters a block, as a fraction of its length. It passes out of one that it starts in.
bool rt_voxels_cast(const RtComponent *component, RtVec3 from, RtVec3 to, double *fraction, RtVec3 *normal);
