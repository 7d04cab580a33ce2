// The frame record: what a frame drew, in order, for targeting to read. Only src/draw writes it.
//
// It holds only what a shot can strike. Untagged flat draws and those under tag(false) are left out, so ordinary 2D
// drawing pays one test of a flag.
#pragma once
#include "base/array.h"
#include "scene/image.h"
#include "scene/style.h"

enum {
    RT_TAG_PASS = -1, // tag(false)
    RT_TAG_NONE = 0,  // numbers above this are the picking bindings' to give out
};

// Where draws land, and how they are seen.
typedef struct RtCamera {
    mat4s view, projection; // as a script sees them: the renderer's reversal of depth is not included
    RtImage *target;        // NULL for the screen. In a record, a reference is held
    float width, height;    // of the target, in points
    RtBox clip;             // in points, on whole pixels, inside the target; all of it when there is no clip
    bool has_depth;         // if not, the latest draw wins
    bool flat;              // orthographic, with the identity for a view
    bool passed;            // these matrices have been under tag(false), as a skybox's are
} RtCamera;

typedef enum RtDrawKind {
    RT_DRAW_QUAD,    // a rect, or a sprite when there is an `image`
    RT_DRAW_ELLIPSE, // the one that fits `box`
    RT_DRAW_LINE,
    RT_DRAW_TEXT, // its box
    RT_DRAW_MESH,
    RT_DRAW_CLEAR,       // background(): covers everything drawn before within its camera's clip
    RT_DRAW_CLEAR_DEPTH, // likewise, but earlier draws still show where nothing later covers them
} RtDrawKind;

typedef struct RtLine {
    vec2s from, to;
    float width;
    RtLineCap cap;
} RtLine;

// Geometry is in the model's coordinates, at z = 0. Any number may be NaN or infinite.
typedef struct RtDraw {
    mat4s model;
    RtDrawKind kind;
    int tag;         // RT_TAG_NONE or above
    uint32_t camera; // an index into the record's cameras
    union {
        RtBox box; // texture coordinates run from 0, 0 at its x, y to 1, 1 at the far corner
        RtLine line;
    };
    uint32_t same_image;  // one more than the index of the draw of `image` before this, or 0
    RtImage *image;       // a sprite's picture or a mesh's texture as it was drawn, or NULL. A reference is held
    RtResource *snapshot; // what a mesh was when drawn (scene/mesh.h), or NULL. A reference is held
} RtDraw;

typedef struct RtRecord {
    RT_ARRAY(RtDraw) draws;
    RT_ARRAY(RtCamera) cameras; // in order of use; one that is left and taken up again appears again
    RtCamera last_camera;       // in effect when the frame finished, drawn with or not
    uint64_t serial;            // differs from frame to frame, so it can key what is built from a finished record
    int slot;                   // in an image's `uses`
    size_t charged;             // bytes of the budget
} RtRecord;
