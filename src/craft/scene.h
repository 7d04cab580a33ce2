// A Craft scene: a world of entities. (An RtScene is something else: the state of drawing.)
#pragma once
#include "base/array.h"
#include "craft/entity.h"
#include "scene/mesh_block.h"

#include <cglm/struct.h>

#define RT_CRAFT_STEP (1.0 / 60) // seconds in a fixed step

// Colours run from 0 to 255.
typedef struct RtCraftScene {
    RtCraftObject object;
    RT_ARRAY(RtEntity *) entities;            // in order of creation
    RT_ARRAY(struct RtCraftCamera *) cameras; // likewise
    size_t cameras_made;
    bool has_destroyed; // there are entities to sweep
    vec4s ambient_color, fog_color;
    bool fog_enabled;
    float fog_near, fog_far;
    int batches_drawn, batches_culled; // by the latest draw
    RtBlock *lines;                    // for debugging: two ends and a colour in each element
    double unstepped;                  // seconds that fixed steps have yet to cover
    // For those parts of Craft to fill with a reference, which is released after every component has been detached.
    void *physics, *voxels;
} RtCraftScene;

// It has no entities. Both return NULL past the budget.
RtCraftScene *rt_craft_scene_create(RtBudget *budget, RtError *error);
// An active entity at the origin. The only reference is the scene's.
RtEntity *rt_craft_scene_add_entity(RtCraftScene *scene, RtError *error);

// Lets go of the entities that were destroyed.
void rt_craft_scene_sweep(RtCraftScene *scene);

// Lets `seconds` pass, and returns the number of fixed steps that are now due. Time beyond a few steps is dropped.
int rt_craft_scene_advance(RtCraftScene *scene, double seconds);

// A line for the next draw to show. Fails past the budget.
bool rt_craft_scene_add_line(RtCraftScene *scene, RtVec3 from, RtVec3 to, vec4s color, RtError *error);
