// A scene's physics: rigid bodies and shapes as components, and the world that they make with volumes and terrain.
//
// Changes are only noted. Bullet hears of them at the next step or cast, which is also when its memory is charged.
#pragma once
#include "craft/model.h"
#include "craft/physics/simulation.h"
#include "craft/scene.h"

#define RT_NOT_QUEUED SIZE_MAX

// After writing to `state`, call rt_rigid_body_touch. Its pose and `present` are the entity's, and are filled in later.
typedef struct RtRigidBody {
    RtComponent component;
    RtColliderState state;

    // Private.
    RtCollider *collider; // or NULL
    size_t place;         // in the queue of changed bodies
    bool has_forms;       // those of the collider are up to date
    bool forms_are_dynamic;
} RtRigidBody;

// After writing to `form`, call rt_craft_shape_touch.
typedef struct RtCraftShape {
    RtComponent component;
    RtForm form;
} RtCraftShape;

// A volume or a terrain, and what its collider was last told.
typedef struct RtBlockCollider {
    RtComponent *blocks;
    RtCollider *collider; // or NULL
    RtForm form;
    uint64_t version;
} RtBlockCollider;

typedef struct RtCraftPhysics {
    RtCraftObject object;
    RtVec3 gravity;
    bool paused;

    // Private.
    RtBudget *budget;
    size_t charged;
    RtSimulation *simulation; // NULL until the first step or cast
    RT_ARRAY(RtRigidBody *) queue;
    RT_ARRAY(RtBlockCollider) blocks;
} RtCraftPhysics;

typedef struct RtPhysicsHit {
    RtEntity *entity;
    RtVec3 point, normal;
    double fraction;
    int triangle; // of a model's shape, counting from 0; or -1, and then the rest is unset
    RtVec3 barycentric;
    RtVec2 uv;
} RtPhysicsHit;

static inline RtTriple rt_triple(RtVec3 v) {
    return (RtTriple){v.x, v.y, v.z};
}

static inline RtVec3 rt_triple_vec3(RtTriple v) {
    return (RtVec3){v.x, v.y, v.z};
}

// components.c
extern const RtComponentKind rt_rigid_body_kind, rt_shape_kind;

// These three fail only past the budget.
RtRigidBody *rt_rigid_body_create(RtBodyMotion motion, double mass, RtBudget *budget, RtError *error);
RtCraftShape *rt_craft_shape_create(RtForm form, RtBudget *budget, RtError *error);
// Copies the model's triangles as they are now. Given NULL, the shape has none.
bool rt_craft_shape_set_model(RtCraftShape *shape, const RtCraftModel *model, RtError *error);

void rt_rigid_body_touch(RtRigidBody *body);
void rt_craft_shape_touch(RtCraftShape *shape);
// Adds a force for the next step, and wakes the body. `point` is in the world, or NULL for the body's centre.
void rt_rigid_body_push(RtRigidBody *body, RtVec3 force, const RtVec3 *point);
void rt_rigid_body_twist(RtRigidBody *body, RtVec3 torque);

// world.c
// The scene's, which is made when first needed.
RtCraftPhysics *rt_craft_physics(RtCraftScene *scene);

// The `attach` and `detach` of volumes and terrain.
void rt_craft_physics_add_blocks(RtComponent *blocks);
void rt_craft_physics_remove_blocks(RtComponent *blocks);

// Both fail past the budget.
// Takes one fixed step, and moves the entities.
bool rt_craft_physics_step(RtCraftPhysics *physics, RtSimulationTrouble *trouble, RtError *error);
// The hit's entity is NULL after a miss.
bool rt_craft_physics_cast(RtCraftPhysics *physics, const RtBodySweep *sweep, RtPhysicsHit *hit, RtError *error);
