// Rigid bodies and shapes.
#include "craft/physics/physics.h"

#define FARTHEST_CORNER 1e7f

void rt_rigid_body_touch(RtRigidBody *body) {
    if (body->component.entity && body->place == RT_NOT_QUEUED) {
        RtCraftPhysics *physics = rt_craft_physics(body->component.entity->scene);
        body->place = physics->queue.count;
        *rt_array_push(&physics->queue) = body;
    }
}

static void note_change(RtComponent *component) {
    rt_rigid_body_touch((RtRigidBody *)component);
}

static void detach_body(RtComponent *component) {
    RtRigidBody *body = (RtRigidBody *)component;
    if (body->place != RT_NOT_QUEUED) {
        RtCraftPhysics *physics = rt_craft_physics(component->entity->scene);
        RtRigidBody *last = physics->queue.items[--physics->queue.count];
        physics->queue.items[body->place] = last;
        last->place = body->place;
        body->place = RT_NOT_QUEUED;
    }
    rt_collider_destroy(body->collider);
    body->collider = NULL;
}

const RtComponentKind rt_rigid_body_kind = {.attach = note_change, .detach = detach_body, .changed = note_change};

RtRigidBody *rt_rigid_body_create(RtBodyMotion motion, double mass, RtBudget *budget, RtError *error) {
    RtRigidBody *body = rt_craft_create(sizeof *body, NULL, budget, error);
    if (body) {
        body->component.kind = &rt_rigid_body_kind;
        body->place = RT_NOT_QUEUED;
        body->state = (RtColliderState){
            .motion = motion,
            .mass = mass,
            .group = 1,
            .mask = UINT32_MAX,
            .linear_factor = {1, 1, 1},
            .angular_factor = {1, 1, 1},
            .friction = 0.5,
            .awake = true,
            .may_sleep = true,
        };
    }
    return body;
}

// A sum that is not finite is dropped. Nothing builds up during a pause.
static void accumulate(RtRigidBody *body, RtTriple *total, RtVec3 more) {
    RtVec3 sum = rt_vec3_add(rt_triple_vec3(*total), more);
    const RtEntity *entity = body->component.entity;
    if (entity && !rt_craft_physics(entity->scene)->paused && rt_vec3_is_finite(sum)) {
        *total = rt_triple(sum);
        body->state.awake = true;
        rt_rigid_body_touch(body);
    }
}

void rt_rigid_body_twist(RtRigidBody *body, RtVec3 torque) {
    accumulate(body, &body->state.torque, torque);
}

void rt_rigid_body_push(RtRigidBody *body, RtVec3 force, const RtVec3 *point) {
    accumulate(body, &body->state.force, force);
    if (point && body->component.entity) {
        RtVec3 arm = rt_vec3_sub(*point, rt_entity_world_position(body->component.entity));
        rt_rigid_body_twist(body, rt_vec3_cross(arm, force));
    }
}

static void note_reshaping(RtComponent *component) {
    RtRigidBody *body = component->entity ? rt_entity_find(component->entity, &rt_rigid_body_kind) : NULL;
    if (body) {
        body->has_forms = false;
        body->state.awake = true;
        rt_rigid_body_touch(body);
    }
}

const RtComponentKind rt_shape_kind = {.attach = note_reshaping, .detach = note_reshaping};

void rt_craft_shape_touch(RtCraftShape *shape) {
    note_reshaping(&shape->component);
}

static void clear_shape(void *object) {
    rt_release(((RtCraftShape *)object)->form.holder);
}

RtCraftShape *rt_craft_shape_create(RtForm form, RtBudget *budget, RtError *error) {
    RtCraftShape *shape = rt_craft_create(sizeof *shape, clear_shape, budget, error);
    if (shape) {
        shape->component.kind = &rt_shape_kind;
        shape->form = form;
    }
    return shape;
}

typedef struct Triangles {
    RtCraftObject object;
    RtCorner corners[];
} Triangles;

// Returns the end of what it wrote. A triangle with a corner that is out of range shrinks to a point, and so the others
// keep their numbers.
static RtCorner *copy_triangles(const RtCraftGeometry *geometry, RtCorner *corners) {
    const RtBlock *indices = geometry->mesh.indices;
    for (size_t first = 0; first + 2 < indices->count; first += 3, corners += 3) {
        bool in_range = true;
        for (size_t i = 0; i < 3; i++) {
            size_t vertex = (size_t)rt_index_at(indices, first + i);
            RtCorner *corner = &corners[i];
            memcpy(corner->position, rt_craft_geometry_element(geometry, RT_MESH_POSITIONS, vertex),
                   sizeof corner->position);
            memcpy(corner->uv, rt_craft_geometry_element(geometry, RT_MESH_TEX_COORDS, vertex), sizeof corner->uv);
            for (size_t axis = 0; axis < 3; axis++) {
                in_range &= fabsf(corner->position[axis]) <= FARTHEST_CORNER;
            }
        }
        if (!in_range) {
            memset(corners, 0, 3 * sizeof *corners);
        }
    }
    return corners;
}

bool rt_craft_shape_set_model(RtCraftShape *shape, const RtCraftModel *model, RtError *error) {
    size_t submeshes = model ? model->submeshes.count : 0, count = 0;
    for (size_t i = 0; i < submeshes; i++) {
        RtCraftGeometry *geometry = model->submeshes.items[i].geometry;
        if (!rt_craft_geometry_prepare(geometry, error)) {
            return false;
        }
        count += geometry->mesh.indices->count / 3;
        if (!rt_mesh_check_size(3 * count, error)) {
            return false;
        }
    }
    Triangles *triangles =
        rt_craft_create(sizeof *triangles + 3 * count * sizeof(RtCorner), NULL, shape->component.object.budget, error);
    if (!triangles) {
        return false;
    }
    RtCorner *end = triangles->corners;
    for (size_t i = 0; i < submeshes; i++) {
        end = copy_triangles(model->submeshes.items[i].geometry, end);
    }
    rt_release(shape->form.holder);
    shape->form.holder = &triangles->object.resource;
    shape->form.corners = triangles->corners;
    shape->form.triangle_count = count;
    rt_craft_shape_touch(shape);
    return true;
}
