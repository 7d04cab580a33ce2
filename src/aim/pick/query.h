// What is at a point of the screen, or along a ray, in the last finished frame.
#pragma once
#include "aim/pick/index.h"

typedef struct RtQuery {
    const RtImage *target;       // read the draws made into this image; NULL for the screen
    const RtView *view;          // positions and distances are in its world; NULL for that of the draws
    const RtLayerChoice *layers; // all that a pick may see; NULL for every layer of the target
    double radius;               // a pick's tolerance in points, or a cast's sphere in world units
    double range;                // may be infinite
    double alpha;                // texels under this opacity, from 0 to 255, are holes
    bool all;
    // For one of many picks in a frame: it meets what shaders move as casts do, in triangles that are read back once.
    // Otherwise a pick draws each such mesh again, which costs less the first time.
    bool is_one_of_many;
    // Optional: returns false for a tagged thing that shots pass through. It may make queries of its own.
    bool (*accepts)(void *context, int tag, const char *part);
    void *context;
} RtQuery;

static inline RtQuery rt_default_query(void) {
    return (RtQuery){.range = INFINITY, .alpha = 128};
}

typedef struct RtHit {
    RtVec3 point;
    RtVec3 normal; // length 1, facing the ray
    double distance;
    RtVec2 uv;
    RtVec2 screen;
    double offset;     // points from the finger
    double exposure;   // the share of an overlap's surface that is in the clear; 0 if that was not asked
    uint32_t triangle; // from 1; 0 for none
    uint32_t instance; // likewise
    bool has_uv, has_screen;
} RtHit;

// A hit, with what was hit and where it comes among others.
typedef struct RtRankedHit {
    RtHit hit;
    int tag;             // RT_TAG_NONE for scenery
    const char *part;    // a region or a bone of the mesh, or NULL; it lasts as long as the frame's record
    uint32_t draw;       // an index into the record
    uint32_t depth_pass; // rises each time depth is cleared; a later pass covers an earlier at any depth
    double depth;        // orders the hits of one pass
    double slack;        // how far rounding in the program's floats may have moved `depth`
    const char *bone;    // or NULL; it lasts as `part` does
} RtRankedHit;

typedef enum RtOutcome {
    RT_OUTCOME_HIT,
    RT_OUTCOME_NOTHING,
    RT_OUTCOME_RANGE,  // the first thing is farther than the range
    RT_OUTCOME_FAILED, // see the error
} RtOutcome;

typedef RT_ARRAY(RtRankedHit) RtRankedHits;

typedef struct RtAnswer {
    RtRankedHit first; // with a hit, and when out of range
    RtRankedHits all;  // for a query that asks for all, nearest first; the caller frees it whatever the outcome
    RtError error;
} RtAnswer;

// `point` is in points of the query's target.
RtOutcome rt_pick(RtPickIndex *pick_index, const RtQuery *query, RtVec2 point, RtAnswer *answer);

typedef struct RtCast {
    RtRay ray;
    double length; // may be infinite
    bool planar;   // a shot across a 2D scene, which ignores z
} RtCast;

RtOutcome rt_cast(RtPickIndex *pick_index, const RtQuery *query, const RtCast *cast, RtAnswer *answer);
