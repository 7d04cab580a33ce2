// Reads OBJ and glTF files into plain lists of triangles.
#pragma once
#include "files/sandbox/sandbox.h"

typedef struct RtModelBytes {
    const void *data;
    size_t size;
} RtModelBytes;

typedef enum RtModelAttribute {
    RT_MODEL_POSITIONS,  // x, y, z, with the file's transforms applied
    RT_MODEL_COLORS,     // r, g, b, a from 0 to 1, the material's included
    RT_MODEL_TEX_COORDS, // u, v from the bottom left
    RT_MODEL_NORMALS,    // x, y, z
    RT_MODEL_ATTRIBUTES,
} RtModelAttribute;

// The triangles of one group that share a material.
typedef struct RtModelPiece {
    const char *group;                            // "" if it has no name
    RtModelBytes attributes[RT_MODEL_ATTRIBUTES]; // floats; each is empty, or has values for every vertex
    size_t picture;                               // one more than an index into the pictures; 0 for none
} RtModelPiece;

typedef struct RtModelPicture {
    const char *name;
    RtModelBytes file; // a PNG or the like; `data` is NULL if it was not found
} RtModelPicture;

// All that it points to lies in `store`.
typedef struct RtModel {
    RT_ARRAY(RtModelPiece) pieces;
    RT_ARRAY(RtModelPicture) pictures;
    RT_ARRAY(const char *) files; // the real paths that were read, or looked for
    RtBuffer store;
} RtModel;

// Reads the model at a path of the sandbox, through which it finds every other file too. It fails if the result would
// take more than `most_bytes`. `model` is zeroed, and needs freeing even after a failure.
bool rt_model_read(RtModel *model, const RtSandbox *sandbox, const char *path, size_t most_bytes, RtError *error);
void rt_model_free(RtModel *model);
