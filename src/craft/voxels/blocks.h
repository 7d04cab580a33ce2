// The block types of one scene, as far as meshing and collisions need them.
#pragma once
#include "base/array.h"
#include "craft/object.h"
#include "scene/image.h"

#define RT_LAST_BLOCK_ID 65535

// The values of both are Codea's. The first four faces follow each other by quarter turns.
typedef enum RtBlockFace {
    RT_FACE_EAST,  // +x
    RT_FACE_SOUTH, // +z
    RT_FACE_WEST,
    RT_FACE_NORTH,
    RT_FACE_UP,
    RT_FACE_DOWN,
    RT_BLOCK_FACES,
} RtBlockFace;

typedef enum RtBlockGeometry {
    RT_BLOCK_EMPTY,       // neither drawn nor solid
    RT_BLOCK_SOLID,       // it hides the faces that touch it
    RT_BLOCK_TRANSPARENT, // it hides none
    RT_BLOCK_TRANSLUCENT, // it hides those of its own type
} RtBlockGeometry;

// An axis, 0 to 2, and a way along it, 1 or -1.
typedef struct RtHeading {
    int axis, sign;
} RtHeading;

// For each face: outward, and the right and the top of its picture as seen from outside.
typedef struct RtFaceAxes {
    RtHeading out, right, up;
} RtFaceAxes;

extern const RtFaceAxes rt_face_axes[RT_BLOCK_FACES];

typedef struct RtBlockType {
    RtBlockGeometry geometry;
    bool blends;
    bool tinted;    // its state is a colour
    bool scripted;  // Lua must hear when it comes and goes
    bool has_model; // each of its blocks is made of boxes that Lua gives
    bool hidden;    // it is solid, but something else draws it
    uint32_t first_state;
    uint32_t textures[RT_BLOCK_FACES]; // counting from 1, or 0 for none
    uint32_t colors[RT_BLOCK_FACES];   // 0xRRGGBBAA
} RtBlockType;

// The resource's version rises whenever meshes must be made again.
typedef struct RtBlockTypes {
    RtCraftObject object;
    RT_ARRAY(RtBlockType) types;  // by id
    RT_ARRAY(RtImage *) textures; // it holds a reference to each
} RtBlockTypes;

// What an id without a type looks like, and what a new type starts as.
extern const RtBlockType rt_white_block;

// It has one type, the empty one. Returns NULL past the budget.
RtBlockTypes *rt_block_types_create(RtBudget *budget, RtError *error);
// Replaces a type other than the empty one, or adds the next. Fails past the budget.
bool rt_block_types_define(RtBlockTypes *types, uint32_t id, const RtBlockType *type, RtError *error);
// The number of a picture, which is added if it is new; 0 for NULL.
uint32_t rt_block_types_texture(RtBlockTypes *types, RtImage *picture);

static inline const RtBlockType *rt_block_type(const RtBlockTypes *types, uint32_t id) {
    return id < types->types.count ? &types->types.items[id] : &rt_white_block;
}
