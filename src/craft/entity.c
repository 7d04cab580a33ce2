// Nothing here recurses, since a chain of parents may be any length.
#include "craft/scene.h"

// The entity after `at` and its descendants.
static RtEntity *skip(const RtEntity *root, const RtEntity *at) {
    while (at != root && !at->next_sibling) {
        at = at->parent;
    }
    return at == root ? NULL : at->next_sibling;
}

RtEntity *rt_entity_next(const RtEntity *root, const RtEntity *at) {
    return at->first_child ? at->first_child : skip(root, at);
}

static void mark_stale(RtEntity *root) {
    for (RtEntity *at = root; at;) {
        if (at->stale) {
            at = skip(root, at);
            continue;
        }
        at->stale = true;
        for (RtComponent *component = at->components; component; component = component->next) {
            if (component->kind->changed) {
                component->kind->changed(component);
            }
        }
        at = rt_entity_next(root, at);
    }
}

static void follow_parent(RtEntity *entity) {
    RtEntityWorld *world = &entity->world;
    world->matrix = rt_mat4_compose(entity->position, entity->rotation, entity->scale);
    world->rotation = entity->rotation;
    world->active = entity->active && !entity->destroyed;
    world->tagger = entity->has_tag ? entity : NULL;
    if (entity->parent) {
        const RtEntityWorld *above = &entity->parent->world;
        world->matrix = rt_mat4_multiply(&above->matrix, &world->matrix);
        world->rotation = rt_quat_multiply(above->rotation, world->rotation);
        world->active &= above->active;
        world->tagger = world->tagger ? world->tagger : above->tagger;
    }
    entity->stale = false;
}

void rt_entity_refresh(RtEntity *entity) {
    entity->below = NULL;
    for (; entity->parent && entity->parent->stale; entity = entity->parent) {
        entity->parent->below = entity;
    }
    for (; entity; entity = entity->below) {
        follow_parent(entity);
    }
}

static double quotient(double value, double divisor) {
    return divisor == 0 ? 0 : value / divisor;
}

RtVec3 rt_entity_local_direction(RtEntity *entity, RtVec3 direction) {
    const RtMat4 *matrix = &rt_entity_world(entity)->matrix;
    RtMat4 inverse;
    if (rt_mat4_invert_affine(matrix, &inverse)) {
        return rt_mat4_direction(&inverse, direction);
    }
    double along[3];
    for (size_t i = 0; i < 3; i++) {
        RtVec3 axis = {matrix->m[4 * i], matrix->m[4 * i + 1], matrix->m[4 * i + 2]};
        along[i] = quotient(rt_vec3_dot(axis, direction), rt_vec3_dot(axis, axis));
    }
    return (RtVec3){along[0], along[1], along[2]};
}

RtVec3 rt_entity_local_point(RtEntity *entity, RtVec3 point) {
    return rt_entity_local_direction(entity, rt_vec3_sub(point, rt_entity_world_position(entity)));
}

static bool set_vector(RtEntity *entity, RtVec3 *field, RtVec3 value) {
    if (!rt_vec3_is_finite(value)) {
        return false;
    }
    *field = value;
    mark_stale(entity);
    return true;
}

bool rt_entity_set_position(RtEntity *entity, RtVec3 position) {
    return set_vector(entity, &entity->position, position);
}

bool rt_entity_set_scale(RtEntity *entity, RtVec3 scale) {
    return set_vector(entity, &entity->scale, scale);
}

bool rt_entity_set_rotation(RtEntity *entity, RtQuat rotation) {
    if (!isfinite(rt_quat_dot(rotation, rotation))) {
        return false;
    }
    entity->rotation = rt_quat_normalize(rotation);
    mark_stale(entity);
    return true;
}

bool rt_entity_set_world_position(RtEntity *entity, RtVec3 position) {
    return rt_entity_set_position(entity, entity->parent ? rt_entity_local_point(entity->parent, position) : position);
}

bool rt_entity_set_world_rotation(RtEntity *entity, RtQuat rotation) {
    RtQuat above = entity->parent ? rt_entity_world(entity->parent)->rotation : RT_QUAT_IDENTITY;
    return rt_entity_set_rotation(entity, rt_quat_multiply(rt_quat_conjugate(above), rotation));
}

void rt_entity_set_active(RtEntity *entity, bool active) {
    if (entity->active != active) {
        entity->active = active;
        mark_stale(entity);
    }
}

void rt_entity_set_has_tag(RtEntity *entity, bool has_tag) {
    entity->has_tag = has_tag;
    mark_stale(entity);
}

static void leave_parent(RtEntity *entity) {
    RtEntity *parent = entity->parent;
    if (parent) {
        *(entity->previous_sibling ? &entity->previous_sibling->next_sibling : &parent->first_child) =
            entity->next_sibling;
        *(entity->next_sibling ? &entity->next_sibling->previous_sibling : &parent->last_child) =
            entity->previous_sibling;
        entity->parent = entity->previous_sibling = entity->next_sibling = NULL;
    }
    mark_stale(entity);
}

// Walks up from `other` and through the descendants of `entity` together, and so stops when the shorter walk does.
static bool is_at_or_above(const RtEntity *entity, const RtEntity *other) {
    for (const RtEntity *inside = entity; other && inside; inside = rt_entity_next(entity, inside)) {
        if (other == entity) {
            return true;
        }
        other = other->parent;
    }
    return false;
}

bool rt_entity_set_parent(RtEntity *entity, RtEntity *parent, RtError *error) {
    if (entity->destroyed || parent == entity->parent) {
        return true;
    }
    if (parent && parent->destroyed) {
        rt_entity_destroy(entity);
        return true;
    }
    if (parent && parent->scene != entity->scene) {
        return rt_fail(error, "the parent is in another scene");
    }
    if (parent && is_at_or_above(entity, parent)) {
        return rt_fail(error, "an entity cannot be the child of itself, or of one of its descendants");
    }
    leave_parent(entity);
    if (parent) {
        entity->parent = parent;
        entity->previous_sibling = parent->last_child;
        *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = entity;
        parent->last_child = entity;
    }
    return true;
}

void rt_entity_destroy(RtEntity *entity) {
    if (entity->destroyed) {
        return;
    }
    for (RtEntity *at = entity; at; at = at->destroyed ? skip(entity, at) : at) {
        while (!at->destroyed) {
            at->destroyed = true;
            at = at->first_child ? at->first_child : at;
        }
    }
    entity->scene->has_destroyed = true;
    mark_stale(entity);
}

void rt_entity_attach(RtEntity *entity, RtComponent *component) {
    if (!entity->scene) {
        return;
    }
    RtComponent **end = &entity->components;
    while (*end) {
        end = &(*end)->next;
    }
    *end = rt_craft_retain(component);
    component->entity = entity;
    if (component->kind->attach) {
        component->kind->attach(component);
    }
}

void rt_component_detach(RtComponent *component) {
    if (!component->entity) {
        return;
    }
    if (component->kind->detach) {
        component->kind->detach(component);
    }
    RtComponent **link = &component->entity->components;
    while (*link != component) {
        link = &(*link)->next;
    }
    *link = component->next;
    component->next = NULL;
    component->entity = NULL;
    rt_craft_release(component);
}

void *rt_entity_find(const RtEntity *entity, const RtComponentKind *kind) {
    RtComponent *component = entity->components;
    while (component && component->kind != kind) {
        component = component->next;
    }
    return component;
}

void rt_entity_leave(RtEntity *entity) {
    while (entity->components) {
        rt_component_detach(entity->components);
    }
    while (entity->first_child) {
        leave_parent(entity->first_child);
    }
    leave_parent(entity);
    entity->destroyed = true;
    entity->scene = NULL;
    rt_craft_release(entity);
}
