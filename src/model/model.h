// Reads OBJ and glTF files: a tree of nodes that place indexed triangles, their materials, and the clips that move
// them. A model that was read is consistent, whatever the file held: every index in it is in range.
#pragma once
#include "files/sandbox/sandbox.h"

#include <cglm/struct.h>

#define RT_MODEL_NONE SIZE_MAX // as an index

typedef struct RtModelPicture {
    char *name;
    char *bytes; // a PNG or the like; NULL if it was not found
    size_t size;
    bool opaque; // its alpha is to be ignored
} RtModelPicture;

typedef enum RtModelWrap {
    RT_MODEL_REPEAT,
    RT_MODEL_CLAMP,
    RT_MODEL_MIRROR,
} RtModelWrap;

typedef enum RtModelFilter {
    RT_MODEL_FILTER_UNSTATED,
    RT_MODEL_NEAREST,
    RT_MODEL_LINEAR,
    RT_MODEL_MIPMAP,
} RtModelFilter;

typedef enum RtModelAlpha {
    RT_MODEL_BLEND,
    RT_MODEL_OPAQUE,
    RT_MODEL_MASK, // solid where alpha reaches the cutoff, and absent elsewhere
} RtModelAlpha;

typedef enum RtModelSides {
    RT_MODEL_SIDES_UNSTATED,
    RT_MODEL_FRONT_ONLY,
    RT_MODEL_BOTH_SIDES,
} RtModelSides;

typedef enum RtModelMap {
    RT_MODEL_NORMAL_MAP,
    RT_MODEL_ROUGHNESS_METALNESS_MAP, // in green and blue
    RT_MODEL_OCCLUSION_MAP,
    RT_MODEL_EMISSIVE_MAP,
    RT_MODEL_MAPS,
} RtModelMap;

// How a glTF material takes light. Its maps are laid on as its picture is.
typedef struct RtModelFinish {
    bool unlit;
    float roughness, metalness, normal_scale, occlusion;
    vec3s emissive;
    size_t maps[RT_MODEL_MAPS]; // pictures, or RT_MODEL_NONE
} RtModelFinish;

typedef struct RtModelMaterial {
    vec4s color;
    // In glTF, `color` and the vertices' colours are linear, and multiply the picture. In OBJ they are sRGB, and
    // `color` serves only where there are no others.
    bool linear;
    size_t picture; // or RT_MODEL_NONE
    RtModelWrap wrap_u, wrap_v;
    RtModelFilter magnify, minify;
    RtModelAlpha alpha;
    float cutoff;
    RtModelSides sides;
    RtModelFinish finish; // only if `linear`
} RtModelMaterial;

typedef enum RtModelAttribute {
    RT_MODEL_POSITIONS,  // x, y, z
    RT_MODEL_COLORS,     // r, g, b, a from 0 to 1
    RT_MODEL_TEX_COORDS, // u, v from the bottom left of the material's picture
    RT_MODEL_NORMALS,    // x, y, z
    RT_MODEL_ATTRIBUTES,
} RtModelAttribute;

extern const size_t rt_model_components[RT_MODEL_ATTRIBUTES];

typedef RT_ARRAY(float) RtModelFloats;
typedef RT_ARRAY(uint32_t) RtModelIndices;

// The most that one primitive may use.
#define RT_MODEL_MOST_BONES 256
#define RT_MODEL_MOST_MORPHS 256

// The bones that a vertex follows, the heaviest first. The weights sum to 1.
typedef struct RtModelInfluence {
    uint8_t bones[4];
    float weights[4];
} RtModelInfluence;

// What a morph target adds to each vertex. Either may be empty.
typedef struct RtModelMorph {
    RtModelFloats positions, normals;
} RtModelMorph;

// Triangles that share a material.
typedef struct RtModelPrimitive {
    RtModelFloats attributes[RT_MODEL_ATTRIBUTES]; // each is empty, or has values for every vertex
    RtModelIndices indices;                        // three a triangle, anticlockwise from the front
    size_t material;
    RT_ARRAY(RtModelInfluence) influences; // empty, or one for every vertex
    RtModelIndices joints;                 // for each bone of those, its place in the joints of a skin
    RT_ARRAY(RtModelMorph) morphs;
} RtModelPrimitive;

// A pose is an array of floats. These are the places of each node's, from its `offset`.
enum {
    RT_POSE_TRANSLATION = 0,
    RT_POSE_ROTATION = 3, // x, y, z, w
    RT_POSE_SCALE = 7,
    RT_POSE_MORPHS = 10, // a weight for each
};

typedef struct RtModelNode {
    char *name;                 // or ""
    size_t parent;              // an earlier node, or RT_MODEL_NONE. All that is below a node comes straight after it
    mat4s local;                // to its parent's space, at rest
    mat4s world;                // to the model's
    size_t offset, morph_count; // in a pose
    size_t number;              // in the file
    size_t joint;               // the nearest node, from this one up, that is a joint of some skin; or RT_MODEL_NONE
    char stand_in[16];          // a name made from its number
} RtModelNode;

// What a program calls it.
static inline const char *rt_model_node_name(const RtModelNode *node) {
    return node->name[0] ? node->name : node->stand_in;
}

typedef struct RtModelBone {
    size_t node;
    mat4s bind; // from a flattened piece to the node's space
} RtModelBone;

// A primitive where a node places it.
typedef struct RtModelPiece {
    size_t node, primitive;
    const char *group;           // the name of the node, its mesh or its nearest named ancestor; or ""
    mat4s placing;               // from the primitive to the flattened piece
    RT_ARRAY(RtModelBone) bones; // those of its influences; or just its node, if it is not skinned
    bool is_skinned;
    bool is_placed;   // `placing` is where it rests. If not, that could not be undone, and this is the identity
    bool is_mirrored; // by `placing`
} RtModelPiece;

typedef enum RtModelInterpolation {
    RT_MODEL_STEP,
    RT_MODEL_STRAIGHT,
    RT_MODEL_CUBIC, // each key has a tangent before its value, and one after
} RtModelInterpolation;

// The keys that move `width` floats of a pose, from `offset`.
typedef struct RtModelChannel {
    size_t offset, width;
    bool is_rotation;
    RtModelInterpolation interpolation;
    RtModelFloats times; // at least one, in order
    RtModelFloats values;
} RtModelChannel;

typedef struct RtModelClip {
    char *name;   // or ""
    float length; // seconds
    RT_ARRAY(RtModelChannel) channels;
} RtModelClip;

typedef struct RtModel {
    RT_ARRAY(RtModelNode) nodes;
    RT_ARRAY(RtModelPiece) pieces;
    RT_ARRAY(RtModelPrimitive) primitives;
    RT_ARRAY(RtModelMaterial) materials;
    RT_ARRAY(RtModelPicture) pictures;
    RT_ARRAY(RtModelClip) clips;
    RtModelFloats rest; // a pose
    RtStrings mesh_names;
    RtStrings files; // the real paths that were read, or looked for
} RtModel;

// Reads the model at a path of the sandbox, through which it finds every other file too. It fails if the model and its
// flattened pieces would take more than `most_bytes`. `model` is zeroed, and needs freeing even after a failure.
bool rt_model_read(RtModel *model, const RtSandbox *sandbox, const char *path, size_t most_bytes, RtError *error);
void rt_model_free(RtModel *model);
// Frees the primitives and pictures, which posing does not need. Returns the size of what is left.
size_t rt_model_keep_skeleton(RtModel *model);

// A piece as a mesh holds it: three vertices a triangle, in the model's space, with normals, and with sRGB colours that
// include the material's.
typedef struct RtFlatPiece {
    RtModelFloats attributes[RT_MODEL_ATTRIBUTES];
    size_t vertex_count;
    const RtModelMaterial *material;
    size_t picture;     // RT_MODEL_NONE if the material has none, or the piece no texture coordinates
    float alpha_cutoff; // of the picture's alpha times the vertices'; 0 for none
    bool cuts_by_color; // there is a cutoff, and some vertex is not opaque
    bool linear_colors; // it looks wrong unless its colours are multiplied and interpolated as light is
} RtFlatPiece;

// Overwrites `flat`, which is zeroed or holds an earlier piece.
void rt_model_flatten(const RtModel *model, const RtModelPiece *piece, RtFlatPiece *flat);
void rt_flat_piece_free(RtFlatPiece *flat);
// Which vertex of its primitive a flattened piece has at place `index`.
uint32_t rt_flat_original(const RtModel *model, const RtModelPiece *piece, size_t index);
// Writes eight floats for each vertex of the piece's primitive: how a morph target moves its flattened position, a
// spare, how it moves its normal, and a spare.
void rt_model_flatten_morph(const RtModel *model, const RtModelPiece *piece, size_t target, float *moves);
