// A pool's broad phase: a grid over the last frame's draws, in the pool's world, built once an update.
//
// Each draw is listed in every cell from which a step could reach it, so a shot looks in one cell: that of its step's
// middle. What lies outside the grid counts as in the nearest cell, so the grid's extent affects only speed.
#pragma once
#include "aim/shots/pool.h"

#define RT_SHOT_LANES 4 // shots that are looked up together

// A draw, or one triangle of a large mesh.
typedef struct RtObstacle {
    RtVec3 min, max; // of where a shot's centre may be when it touches
    RtVec2 center;   // these two are a disc's, which 2D shots meet without a cast
    double radius;   // 0 for any other shape
    uint32_t draw, layer;
} RtObstacle;

typedef struct RtGridLink {
    uint32_t obstacle;
    uint32_t next; // one more than an index into the links; 0 for none
} RtGridLink;

typedef struct RtShotGrid {
    bool is_built;   // if not, it was not worth building, and every shot needs a cast
    double reach[3]; // on each axis, half of the longest step that it serves
    double origin[3];
    double density; // cells to a unit
    int size[3];
    RT_ARRAY(uint32_t) cells; // each as a link's `next`
    RT_ARRAY(RtGridLink) links;
    RT_ARRAY(RtObstacle) obstacles;
    RtMat4 from_draws;
} RtShotGrid;

// Accepts NULL.
void rt_shot_grid_destroy(RtShotGrid *grid);

// Builds the pool's grid for steps of `coast`, and lists in its `suspects` the shots that may meet something by
// coasting so far. The pool must have shots. Fails past the budget, or if a shader's triangles cannot be read back.
bool rt_shot_grid_sort(RtPool *pool, const RtPoolWorld *world, RtCoast coast, RtError *error);

static inline int rt_shot_grid_place(const RtShotGrid *grid, int axis, double coordinate) {
    double place = (coordinate - grid->origin[axis]) * grid->density;
    double last = grid->size[axis] - 1;
    place = place > 0 ? place : 0;
    return (int)(place < last ? place : last);
}

// Finds the first link of a list that holds all that a straight step can touch. False if the grid does not serve it.
static inline bool rt_shot_grid_find(const RtShotGrid *grid, RtVec3 from, RtVec3 step, uint32_t *link) {
    RtVec3 half = rt_vec3_scale(step, 0.5);
    if (!grid->is_built || fabs(half.x) > grid->reach[0] || fabs(half.y) > grid->reach[1] ||
        fabs(half.z) > grid->reach[2]) {
        return false;
    }
    int slab = grid->size[2] > 1 ? rt_shot_grid_place(grid, 2, from.z + half.z) : 0;
    int row = slab * grid->size[1] + rt_shot_grid_place(grid, 1, from.y + half.y);
    *link = grid->cells.items[row * grid->size[0] + rt_shot_grid_place(grid, 0, from.x + half.x)];
    return true;
}
