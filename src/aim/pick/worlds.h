// Finds where the world of a view stood in the last finished frame.
//
// A 2D game scrolls by changing its model matrix, and so the record holds that frame's scroll in every draw. A view has
// the scroll of the moment when it was taken, which may be a frame later or many earlier. To meet the draws, it needs
// the matrix that played its part in their frame. So each frame notes the views that it took, and the matrices that
// were on the stack when it tagged things.
#pragma once
#include "aim/vector.h"
#include "base/map.h"
#include "scene/scene.h"

// Where in the course of a frame a model matrix was made. A program makes its world's at the same step in each frame.
typedef struct RtMatrixStep {
    uint32_t edit;  // see RtPlacement
    uint32_t depth; // in the matrix stack
} RtMatrixStep;

// How a view came to be.
typedef struct RtWorldOrigin {
    RtMat4 matrix;
    uint64_t site;    // a hash of the file and line that took it
    uint32_t ordinal; // how many other worlds that line had taken in the frame
    uint64_t serial;  // of the frame
    bool is_drawing;  // it was taken in draw, not between frames
    bool is_model;    // `matrix` was the model matrix then, made at `step`
    RtMatrixStep step;
} RtWorldOrigin;

typedef struct RtStackedMatrix {
    RtMat4 matrix;
    RtMatrixStep step;
} RtStackedMatrix;

typedef struct RtWorldFrame {
    uint64_t serial;
    RT_ARRAY(RtWorldOrigin) views;
    RtMap places;                      // by site and ordinal, one more than an index into `views`
    RtMap counts;                      // by site, how many of `views` it took
    RT_ARRAY(RtStackedMatrix) stacked; // in the order in which they were made
} RtWorldFrame;

// Zeroed, it is ready.
typedef struct RtWorlds {
    RtWorldFrame current, finished;
    RtMap steps; // by site, the RtMatrixStep at which its world was last drawn under; depth is UINT32_MAX if it was not
    bool is_drawing; // the owner keeps this true from the start of draw to the end of the frame
} RtWorlds;

// Catches up with the scene. Call it before the functions below, whenever a frame may have ended.
void rt_worlds_follow(RtWorlds *worlds, const RtScene *scene);
void rt_worlds_free(RtWorlds *worlds);

// Notes the matrix stack, as something is tagged.
void rt_worlds_note_stack(RtWorlds *worlds, const RtScene *scene);
// Notes that a view of `matrix` is taken. The result has the matrix to use, which differs if this one flattens z.
RtWorldOrigin rt_worlds_note_view(RtWorlds *worlds, const RtScene *scene, RtMat4 matrix, uint64_t site);

// The view's world as the last finished frame had it. With no sign of it there, the view's own matrix.
RtMat4 rt_worlds_find(const RtWorlds *worlds, const RtWorldOrigin *view);
