// What a lock-on needs to know of the last frame's objects: which may be in its cone, and how near to the aim each
// can be seen. The choosing is in scripts/picking/lock.lua.
#pragma once
#include "aim/lock/sight.h"
#include "aim/pick/objects.h"

// Set the first four fields, and call rt_lock_aim.
typedef struct RtLock {
    RtLayerChoice layers;
    const RtView *world; // positions and the range are in its world; NULL for that of the draws
    double cone;         // degrees from the aim
    double range;        // from the eye; in a flat scene, from the aim across the screen

    double cone_tangent; // 0 for a cone of 90 degrees or more
    RtSight sight;       // in points of what the layers were drawn on. Its view is NULL if nothing was drawn
    RtVec2 size;         // of the screen, or of the image that was asked for
    RtVec2 aim;          // in the same points
} RtLock;

// `aim` is NULL for the centre.
void rt_lock_aim(RtLock *lock, const RtPickIndex *pick_index, const RtVec2 *aim);

// An object that may be within the cone and the range.
typedef struct RtSighting {
    double least_angle; // none of it is nearer to the aim than this
    RtVec3 center;      // of what the lock aims at, in the lock's world
    RtVec2 screen;      // where that is; if it is behind the eye, where the object comes nearest to the aim
    bool is_behind;
} RtSighting;

// Judges an object by its bounds, and those of the part that is aimed at. False if it is surely out of reach.
bool rt_lock_sight(const RtLock *lock, const RtObject *object, RtBounds whole, RtBounds part, RtSighting *sighting);
// False for a posed figure that is plainly out of the cone or of range, which then needs no skinning to be measured.
bool rt_lock_may_sight(const RtLock *lock, const RtObject *object);

typedef enum RtPieceOutcome {
    RT_PIECE_FOUND,
    RT_PIECE_HIDDEN,  // none of it is in sight within the cone and the range
    RT_PIECE_OUTSIDE, // it is on the screen, but outside the cone
    RT_PIECE_FAILED,  // see the error
} RtPieceOutcome;

typedef struct RtVisiblePiece {
    double angle;    // degrees from the aim
    RtVec3 position; // in the lock's world
    RtError error;
} RtVisiblePiece;

// Finds the visible piece of an object that is nearest in angle to the aim. `query` says what a pick passes through.
RtPieceOutcome rt_lock_find_piece(const RtLock *lock, const RtObject *object, RtQuery query, RtVisiblePiece *piece);

// How far a position in the space of the draws is, as the range measures it.
double rt_lock_distance(const RtLock *lock, RtVec3 position);
