// What bends a mesh: the bones that each vertex follows, and its morph targets. The renderer and targeting both read
// a pose from here, and do the same arithmetic with it.
#pragma once
#include "base/str.h"
#include "scene/mesh_block.h"

#include <cglm/struct.h>

// Of one mesh. Together they fill the least uniform block that a driver may offer.
#define RT_MOST_BONES 256
#define RT_MOST_MORPHS 256

// It does not change once a mesh holds it. A mesh with a skin has three vertices of its own for each triangle.
typedef struct RtSkin {
    RtResource resource;
    RtStrings bone_names; // "" for a bone that a hit does not name
    // Each has an element for every vertex of the mesh. All are NULL in a mesh that moves whole, with its one bone.
    RtBlock *bones;     // four places in `bone_names`, the heaviest first
    RtBlock *weights;   // four, which sum to 1
    RtBlock *originals; // which vertex of the file it is a copy of
    // For each morph target, and in it each original vertex: an element that moves the position, and one the normal.
    RtBlock *morphs; // or NULL
    size_t original_count, morph_count;
    RtResource *cache; // for targeting to fill with a reference
} RtSkin;

// An empty skin.
RtSkin *rt_skin_create(void);

typedef struct RtMorphWeight {
    uint32_t target;
    float weight;
} RtMorphWeight;

// A skin as it was for one draw. It does not change once it has been drawn.
typedef struct RtSkinPose {
    RtResource resource;
    RtSkin *skin;
    RtResource *cache;     // for targeting to fill with a reference
    RtMorphWeight *morphs; // those that are not 0
    size_t morph_count;
    mat4s bones[]; // affine; each takes the stored vertices to where its bone has them
} RtSkinPose;

// A pose of a skin that has `bones`, with a weight for each morph target. The caller fills in its matrices. Returns
// NULL past the budget.
RtSkinPose *rt_skin_pose_create(RtSkin *skin, const float *morph_weights, RtError *error);

// How a morph target moves an original vertex: x, y, z and a spare.
static inline const float *rt_skin_morph(const RtSkin *skin, size_t target, size_t original) {
    return rt_block_at(skin->morphs, 2 * (target * skin->original_count + original));
}
