// Tells the simulation what has changed in a scene, and the scene what a step has moved.
#include "craft/physics/physics.h"
#include "craft/voxels/solids.h"

#define SHUFFLED_BATCH 64
#define LARGE_PRIME 2654435761u

static void clear_physics(void *object) {
    RtCraftPhysics *physics = object;
    rt_simulation_destroy(physics->simulation);
    rt_budget_give(physics->budget, physics->charged);
    rt_array_free(&physics->queue);
    rt_array_free(&physics->blocks);
}

RtCraftPhysics *rt_craft_physics(RtCraftScene *scene) {
    if (!scene->physics) {
        RtCraftPhysics *physics = scene->physics = rt_craft_create(sizeof *physics, clear_physics, NULL, NULL);
        physics->budget = scene->object.budget;
        physics->gravity = (RtVec3){0, -9.8, 0};
    }
    return scene->physics;
}

// Bullet cannot be refused memory, so it is charged for what it has taken.
static bool settle(RtCraftPhysics *physics, RtError *error) {
    size_t bytes = rt_simulation_bytes(physics->simulation);
    if (bytes < physics->charged) {
        rt_budget_give(physics->budget, physics->charged - bytes);
    } else if (bytes > physics->charged && !rt_budget_take(physics->budget, bytes - physics->charged, error)) {
        return false;
    }
    physics->charged = bytes;
    return true;
}

static void read_pose(RtEntity *entity, RtColliderState *state) {
    const RtEntityWorld *world = rt_entity_world(entity);
    RtVec3 position = rt_entity_world_position(entity);
    RtQuat q = world->rotation;
    state->present = world->active && rt_vec3_is_finite(position);
    state->position = rt_triple(position);
    memcpy(state->rotation, (double[]){q.x, q.y, q.z, q.w}, sizeof state->rotation);
}

static bool is_dynamic(const RtRigidBody *body) {
    return body && body->state.motion == RT_MOTION_DYNAMIC && body->state.mass > 0;
}

static const RtForm *find_form(const RtEntity *entity, RtFormKind kind) {
    for (const RtComponent *component = entity->components; component; component = component->next) {
        if (component->kind == &rt_shape_kind && ((const RtCraftShape *)component)->form.kind == kind) {
            return &((const RtCraftShape *)component)->form;
        }
    }
    return NULL;
}

static void send_body(RtCraftPhysics *physics, RtRigidBody *body) {
    body->collider = body->collider ? body->collider : rt_collider_create(physics->simulation, body);
    if (!body->has_forms || body->forms_are_dynamic != is_dynamic(body)) {
        RtForm forms[RT_FORM_BLOCKS];
        size_t count = 0;
        for (RtFormKind kind = 0; kind < RT_FORM_BLOCKS; kind++) {
            const RtForm *form = find_form(body->component.entity, kind);
            if (form) {
                forms[count++] = *form;
            }
        }
        body->has_forms = true;
        body->forms_are_dynamic = is_dynamic(body);
        rt_collider_set_forms(body->collider, forms, count, is_dynamic(body));
    }
    read_pose(body->component.entity, &body->state);
    body->state.awake |= !body->state.present; // what it rested on may be gone when it is back
    rt_collider_set_state(body->collider, &body->state);
    body->state.force = body->state.torque = (RtTriple){0};
}

static bool send_bodies(RtCraftPhysics *physics, RtError *error) {
    bool ok = true;
    while (ok && physics->queue.count > 0) {
        // Bullet's tree of boxes grows lopsided if it is given a row of bodies in order.
        size_t count = physics->queue.count;
        size_t place =
            count > SHUFFLED_BATCH ? (size_t)(((uint64_t)(uint32_t)(count * LARGE_PRIME) * count) >> 32) : count - 1;
        RtRigidBody *body = physics->queue.items[place], *last = physics->queue.items[--physics->queue.count];
        physics->queue.items[place] = last;
        last->place = place;
        body->place = RT_NOT_QUEUED;
        send_body(physics, body);
        ok = settle(physics, error);
    }
    return ok;
}

typedef struct Relay {
    RtSolidVisitor *visit;
    void *context;
} Relay;

static void relay_box(void *context, RtBox3 box, unsigned open) {
    const Relay *relay = context;
    relay->visit(relay->context, rt_triple(box.min), rt_triple(box.max), open);
}

static void each_box(const void *blocks, RtTriple min, RtTriple max, RtSolidVisitor *visit, void *context) {
    rt_voxels_each_box(blocks, (RtBox3){rt_triple_vec3(min), rt_triple_vec3(max)}, relay_box, &(Relay){visit, context});
}

static bool cast_at_blocks(const void *blocks, RtTriple from, RtTriple to, double *fraction, RtTriple *normal) {
    RtVec3 out = {0};
    bool hit = rt_voxels_cast(blocks, rt_triple_vec3(from), rt_triple_vec3(to), fraction, &out);
    *normal = rt_triple(out);
    return hit;
}

static const RtSolidSource block_source = {each_box, cast_at_blocks};

void rt_craft_physics_add_blocks(RtComponent *blocks) {
    *rt_array_push(&rt_craft_physics(blocks->entity->scene)->blocks) = (RtBlockCollider){blocks};
}

void rt_craft_physics_remove_blocks(RtComponent *blocks) {
    RtCraftPhysics *physics = rt_craft_physics(blocks->entity->scene);
    rt_array_each (entry, &physics->blocks) {
        if (entry->blocks == blocks) {
            rt_collider_destroy(entry->collider);
            *entry = physics->blocks.items[--physics->blocks.count];
            return;
        }
    }
}

// Blocks take the surface and the filters of the nearest body at or above their entity. On a dynamic body they are only
// its looks, as it would otherwise collide with them.
static RtColliderState state_of_blocks(RtEntity *entity) {
    const RtRigidBody *body = NULL;
    for (const RtEntity *above = entity; above && !body; above = above->parent) {
        body = rt_entity_find(above, &rt_rigid_body_kind);
    }
    RtColliderState state = body ? body->state : (RtColliderState){.group = 1, .mask = UINT32_MAX, .friction = 0.5};
    state.motion = RT_MOTION_STATIC;
    read_pose(entity, &state);
    state.present &= !is_dynamic(body);
    return state;
}

static double scale_along(RtEntity *entity, RtVec3 axis) {
    double length = rt_vec3_length(rt_mat4_direction(&rt_entity_world(entity)->matrix, axis));
    return isfinite(length) ? length : 0;
}

static bool is_close(RtTriple a, RtTriple b) {
    return rt_vec3_distance(rt_triple_vec3(a), rt_triple_vec3(b)) <= 1e-9 * rt_vec3_length(rt_triple_vec3(a));
}

static void send_blocks(RtCraftPhysics *physics, RtBlockCollider *entry) {
    RtEntity *entity = entry->blocks->entity;
    RtForm form = {
        .kind = RT_FORM_BLOCKS,
        .size = rt_triple(rt_voxels_bounds(entry->blocks).max),
        .scale = {scale_along(entity, (RtVec3){1, 0, 0}), scale_along(entity, (RtVec3){0, 1, 0}),
                  scale_along(entity, (RtVec3){0, 0, 1})},
        .source = &block_source,
        .holder = &entry->blocks->object.resource,
    };
    if (!entry->collider || !is_close(form.size, entry->form.size) || !is_close(form.scale, entry->form.scale)) {
        entry->collider = entry->collider ? entry->collider : rt_collider_create(physics->simulation, entry->blocks);
        entry->form = form;
        rt_collider_set_forms(entry->collider, &form, 1, false);
    }
    RtColliderState state = state_of_blocks(entity);
    rt_collider_set_state(entry->collider, &state);
    if (entry->version != rt_voxels_version(entry->blocks)) {
        entry->version = rt_voxels_version(entry->blocks);
        rt_collider_disturb(entry->collider);
    }
}

static bool send_changes(RtCraftPhysics *physics, RtError *error) {
    physics->simulation = physics->simulation ? physics->simulation : rt_simulation_create(rt_triple(physics->gravity));
    rt_array_each (entry, &physics->blocks) {
        send_blocks(physics, entry);
    }
    return send_bodies(physics, error) && settle(physics, error);
}

typedef struct Move {
    RtRigidBody *body;
    size_t depth, order;
} Move;

typedef RT_ARRAY(Move) Moves;

static void move_entity(RtRigidBody *body) {
    RtEntity *entity = body->component.entity;
    const double *q = body->state.rotation;
    size_t place = body->place;
    body->place = 0; // as if queued, since Bullet need not hear of this
    rt_entity_set_world_position(entity, rt_triple_vec3(body->state.position));
    rt_entity_set_world_rotation(entity, (RtQuat){.x = q[0], .y = q[1], .z = q[2], .w = q[3]});
    rt_entity_world(entity);
    body->place = place;
}

// An entity with a parent waits, since that may be about to move too.
static void note_move(void *context, void *owner, const RtColliderState *state) {
    Moves *waiting = context;
    RtRigidBody *body = owner;
    body->state.position = state->position;
    memcpy(body->state.rotation, state->rotation, sizeof state->rotation);
    body->state.velocity = state->velocity;
    body->state.spin = state->spin;
    body->state.awake = state->awake;
    Move move = {body, 0, waiting->count};
    for (const RtEntity *above = body->component.entity->parent; above; above = above->parent) {
        move.depth++;
    }
    if (move.depth == 0) {
        move_entity(body);
    } else {
        *rt_array_push(waiting) = move;
    }
}

static int compare_moves(const void *a, const void *b) {
    const Move *first = a, *second = b;
    return (first->depth != second->depth ? first->depth < second->depth : first->order < second->order) ? -1 : 1;
}

bool rt_craft_physics_step(RtCraftPhysics *physics, RtSimulationTrouble *trouble, RtError *error) {
    *trouble = RT_SIMULATION_SOUND;
    if (physics->paused) {
        return true;
    }
    if (!send_changes(physics, error)) {
        return false;
    }
    const RtBudget *budget = physics->budget;
    size_t spare = !budget ? SIZE_MAX : budget->used < budget->limit ? budget->limit - budget->used : 0;
    Moves waiting = {0};
    *trouble =
        rt_simulation_step(physics->simulation, RT_CRAFT_STEP, rt_triple(physics->gravity), spare, note_move, &waiting);
    if (waiting.count > 1) {
        qsort(waiting.items, waiting.count, sizeof *waiting.items, compare_moves);
    }
    rt_array_each (move, &waiting) {
        move_entity(move->body);
    }
    rt_array_free(&waiting);
    return settle(physics, error);
}

static RtVec3 position_of(const RtCorner *corner) {
    return (RtVec3){corner->position[0], corner->position[1], corner->position[2]};
}

static void locate_on_triangle(RtPhysicsHit *hit, const RtCorner corners[3]) {
    RtVec3 offset = rt_vec3_sub(hit->point, rt_entity_world_position(hit->entity));
    RtVec3 point = rt_quat_turn(rt_quat_conjugate(rt_entity_world(hit->entity)->rotation), offset);
    double areas[3], total = 0;
    for (size_t i = 0; i < 3; i++) {
        RtVec3 a = rt_vec3_sub(position_of(&corners[(i + 1) % 3]), point);
        RtVec3 b = rt_vec3_sub(position_of(&corners[(i + 2) % 3]), point);
        total += areas[i] = rt_vec3_length(rt_vec3_cross(a, b));
    }
    for (size_t i = 0; i < 3; i++) {
        areas[i] = total > 0 ? areas[i] / total : 1.0 / 3;
        hit->uv = rt_vec2_add_scaled(hit->uv, (RtVec2){corners[i].uv[0], corners[i].uv[1]}, areas[i]);
    }
    hit->barycentric = (RtVec3){areas[0], areas[1], areas[2]};
}

bool rt_craft_physics_cast(RtCraftPhysics *physics, const RtBodySweep *sweep, RtPhysicsHit *hit, RtError *error) {
    *hit = (RtPhysicsHit){.triangle = -1};
    if (!send_changes(physics, error)) {
        return false;
    }
    RtSweepHit found;
    if (!rt_simulation_cast(physics->simulation, sweep, &found)) {
        return true;
    }
    *hit = (RtPhysicsHit){((RtComponent *)found.owner)->entity, rt_triple_vec3(found.point),
                          rt_triple_vec3(found.normal), found.fraction, found.triangle};
    const RtForm *form = hit->triangle >= 0 ? find_form(hit->entity, RT_FORM_TRIANGLES) : NULL;
    if (form && (size_t)hit->triangle < form->triangle_count) {
        locate_on_triangle(hit, &form->corners[3 * (size_t)hit->triangle]);
    }
    return true;
}
