// Entities and their components.
//
// Read any field that is not private; change them through these functions. An entity's own position, rotation and scale
// are always finite, but its world matrix can overflow.
#pragma once
#include "craft/object.h"
#include "craft/rotation.h"

typedef struct RtEntity RtEntity;
typedef struct RtComponent RtComponent;
typedef struct RtRenderList RtRenderList;

// Make it a static object: its address names it. Any hook may be NULL, and none may change the tree of entities.
typedef struct RtComponentKind {
    void (*attach)(RtComponent *component); // it has joined an entity that is in a scene
    // It is leaving, because it was removed, its entity was destroyed, or the scene has died. Both are still there.
    void (*detach)(RtComponent *component);
    // The entity or an ancestor has moved, changed parent or changed `active`. Only take note: this is called once,
    // and then not again until someone has asked for the entity's rt_entity_world.
    void (*changed)(RtComponent *component);
    // Adds what it shows to a list (craft/render.h). Called for each camera, and only for active entities.
    bool (*collect)(RtComponent *component, RtRenderList *list, RtError *error);
} RtComponentKind;

// The first member of each kind's struct. Make one with rt_craft_create, and set its `kind`.
struct RtComponent {
    RtCraftObject object;
    const RtComponentKind *kind;
    RtEntity *entity;  // NULL unless it is attached; then the entity holds a reference to it
    RtComponent *next; // of the same entity, in order of attachment
};

// What an entity takes from its ancestors.
typedef struct RtEntityWorld {
    RtMat4 matrix;
    RtQuat rotation;
    bool active;            // it and all its ancestors are, and it is not destroyed
    const RtEntity *tagger; // the nearest of those with `has_tag`, or NULL
} RtEntityWorld;

struct RtEntity {
    RtCraftObject object;
    struct RtCraftScene
        *scene; // which holds a reference to it. NULL once it has been swept away, or the scene has died
    int handle; // the bindings' name for it. At 0, scripts never see it, and it is drawn as scenery
    RtVec3 position, scale;
    RtQuat rotation;
    bool active, destroyed;
    bool has_tag; // the bindings hold what targeting calls it and its descendants
    RtEntity *parent, *first_child, *last_child, *previous_sibling, *next_sibling;
    RtComponent *components;

    // Private.
    bool stale;      // `world` is. If so, so is that of every descendant
    RtEntity *below; // the way back down, while ancestors are brought up to date
    RtEntityWorld world;
};

void rt_entity_refresh(RtEntity *entity);

// Always up to date. It lasts until the next change to the entity or an ancestor.
static inline const RtEntityWorld *rt_entity_world(RtEntity *entity) {
    if (entity->stale) {
        rt_entity_refresh(entity);
    }
    return &entity->world;
}

static inline RtVec3 rt_entity_world_position(RtEntity *entity) {
    return rt_mat4_point(&rt_entity_world(entity)->matrix, (RtVec3){0});
}

// One of its axes, in the world.
static inline RtVec3 rt_entity_axis(RtEntity *entity, RtVec3 axis) {
    return rt_quat_turn(rt_entity_world(entity)->rotation, axis);
}

// From the world to its own space. Along an axis whose scale is 0, the result is 0.
RtVec3 rt_entity_local_direction(RtEntity *entity, RtVec3 direction);
RtVec3 rt_entity_local_point(RtEntity *entity, RtVec3 point);

// Each of these returns false, and changes nothing, for a value that is not finite.
bool rt_entity_set_position(RtEntity *entity, RtVec3 position);
bool rt_entity_set_rotation(RtEntity *entity, RtQuat rotation);
bool rt_entity_set_scale(RtEntity *entity, RtVec3 scale);
bool rt_entity_set_world_position(RtEntity *entity, RtVec3 position);
bool rt_entity_set_world_rotation(RtEntity *entity, RtQuat rotation);

void rt_entity_set_active(RtEntity *entity, bool active);
void rt_entity_set_has_tag(RtEntity *entity, bool has_tag);

// Keeps the local values. `parent` may be NULL. Fails for a cycle, or a parent in another scene. A destroyed entity
// stays where it is, and the child of one is destroyed.
bool rt_entity_set_parent(RtEntity *entity, RtEntity *parent, RtError *error);

// Marks it and its descendants, which are inactive from now on, for rt_craft_scene_sweep.
void rt_entity_destroy(RtEntity *entity);

// The entity after `at` in a walk of `root` and its descendants, parents first; or NULL.
RtEntity *rt_entity_next(const RtEntity *root, const RtEntity *at);

// Does nothing if the entity is in no scene. The component must not be attached.
void rt_entity_attach(RtEntity *entity, RtComponent *component);
// Does nothing if it is not attached.
void rt_component_detach(RtComponent *component);
// Its first component of that kind, or NULL.
void *rt_entity_find(const RtEntity *entity, const RtComponentKind *kind);

// For the scene: detaches the components, leaves the tree and the scene, and gives up the scene's reference.
void rt_entity_leave(RtEntity *entity);
