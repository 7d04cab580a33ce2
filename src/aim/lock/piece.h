// The search for an object's nearest visible piece, as the files of this folder share it.
#pragma once
#include "aim/lock/lock.h"

typedef struct RtPieceSearch {
    const RtLock *lock;
    const RtObject *object;
    RtQuery query;
    const RtLayer *layer; // of the object's first draw
    double cone;          // within which a glimpse is wanted
    RtBearing best;       // of the pieces seen so far
    RtVisiblePiece *piece;
    bool failed;
} RtPieceSearch;

// Keeps a point that is nearer than the best, if the object shows there.
bool rt_piece_try_point(RtPieceSearch *search, RtVec2 point);

// samples.c: tries points all over the object. Returns about how far apart they were.
double rt_piece_try_samples(RtPieceSearch *search);
