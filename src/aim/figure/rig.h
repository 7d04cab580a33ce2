// What all the poses of one mesh share: the shape of its tree, its pieces, and the boxes that bound them.
//
// A posed vertex is a weighted mean of where its bones would each put it. So it lies in any box that holds, for each
// bone, the box of the vertices which that bone touches, moved by the bone.
#pragma once
#include "aim/figure/figure.h"

enum {
    RT_PIECE_LEAVES = 16, // at most
    RT_PIECE_CORNERS = RT_PIECE_LEAVES * RT_BVH_WIDTH * 3,
};

// Skinning rounds a dozen times, and weights sum to 1 only roughly.
#define RT_SKINNING_BLUR (16 * RT_FLOAT_BLUR)

// It is wider than its vertices by their blur, since a bone's translation may cancel most of their size.
typedef struct RtBoneBox {
    RtFloat4 center, half_size;
    uint32_t bone;
} RtBoneBox;

typedef RT_ARRAY(RtBoneBox) RtBoneBoxes;

typedef struct RtRigVertex {
    RtFloat4 position;
    float weights[4];
    uint8_t bones[4];
    uint32_t original;
} RtRigVertex;

typedef struct RtRigTriangle {
    uint32_t number;
    uint16_t corners[3]; // among the vertices of its piece
} RtRigTriangle;

// A stretch of one of the rig's arrays.
typedef struct RtRigSpan {
    uint32_t first, count;
} RtRigSpan;

// A place for a child in the tree, numbered RT_BVH_WIDTH to a node. RT_BVH_NONE is the root's.
typedef uint32_t RtRigSlot;

// A branch of the tree.
typedef struct RtRigPiece {
    uint32_t child;
    RtRigSlot slot;
    RtRigSpan boxes, vertices, triangles;
} RtRigPiece;

typedef struct RtRig {
    RtResource resource;
    RtBlock *positions; // which it was made from. A reference is held
    RtBoneBoxes bone_boxes;
    RT_ARRAY(RtFloat4) morph_reach; // for each target, the farthest that it moves a vertex on each axis

    // Made by rt_rig_cut.
    RtBvh tree;
    RtRigSlot *node_slots;
    RT_ARRAY(RtRigPiece) pieces;
    RtBoneBoxes piece_boxes;
    RT_ARRAY(RtRigVertex) vertices;
    RT_ARRAY(RtRigTriangle) triangles;
    size_t charged;

    RT_ARRAY(RtSkinned *) spares; // left by poses that are gone, for later ones
} RtRig;

// The rig of a mesh that has a pose. Its skin holds the reference.
RtRig *rt_rig_of(const RtMeshSnapshot *mesh);
// Makes the pieces, unless there are some. Fails past the budget.
bool rt_rig_cut(RtRig *rig, const RtSkin *skin, RtError *error);

// Room for a pose's triangles, with no piece in it, of a rig that has been cut. NULL past the budget.
RtSkinned *rt_rig_take_room(RtRig *rig, RtError *error);

static inline void rt_rig_set_slot(RtBvh *tree, RtRigSlot slot, RtBounds box) {
    for (int axis = 0; axis < 3; axis++) {
        tree->nodes[slot / RT_BVH_WIDTH].planes[axis][0][slot % RT_BVH_WIDTH] = box.min[axis];
        tree->nodes[slot / RT_BVH_WIDTH].planes[axis][1][slot % RT_BVH_WIDTH] = box.max[axis];
    }
}
