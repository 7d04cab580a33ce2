// Keeps a Bullet body in line with a collider's state.
#include "craft/physics/parts.h"

#include <cmath>

namespace craft {
namespace {

constexpr double MIN_MASS = 1e-6, MAX_MASS = 1e9;
constexpr double MAX_FACTOR = 100;                    // friction and restitution
constexpr double SLEEP_SPEED = 0.1, SLEEP_SPIN = 0.2; // Bullet's own would stop what is plainly still moving
constexpr double SAME_POSE = 1e-7;                    // a pose that comes back by way of a parent is rounded

RtBodyMotion motion_of(const RtColliderState &state) {
    return state.motion == RT_MOTION_DYNAMIC && state.mass <= 0 ? RT_MOTION_STATIC : state.motion;
}

btTransform pose_of(const RtColliderState &state) {
    const double *q = state.rotation;
    return btTransform({q[0], q[1], q[2], q[3]}, bounded(state.position, MAX_COORDINATE));
}

bool is_same_pose(const RtColliderState &a, const RtColliderState &b) {
    double change = bounded(a.position, MAX_COORDINATE).distance(bounded(b.position, MAX_COORDINATE));
    for (int i = 0; i < 4; i++) {
        change += std::abs(a.rotation[i] - b.rotation[i]);
    }
    return change < SAME_POSE;
}

void retire(RtCollider *collider) {
    if (collider->body) {
        collider->simulation->engine->world.retire(collider->body);
        collider->body = nullptr;
    }
}

void set_mass(Body *body, double mass) {
    mass = std::clamp(mass, MIN_MASS, MAX_MASS);
    btVector3 inertia(mass, mass, mass);
    if (body->getCollisionShape()->getShapeType() != EMPTY_SHAPE_PROXYTYPE) {
        body->getCollisionShape()->calculateLocalInertia(mass, inertia);
    }
    body->setMassProps(mass, inertia);
    body->updateInertiaTensor();
}

void add_body(RtCollider *collider, const RtColliderState &state) {
    Body *body = collider->body = new Body(collider->shapes);
    body->collider = collider;
    body->setCenterOfMassTransform(pose_of(state));
    body->setSleepingThresholds(SLEEP_SPEED, SLEEP_SPIN);
    if (motion_of(state) == RT_MOTION_DYNAMIC) {
        set_mass(body, state.mass);
        // One that moves by more than its own size in a step is swept, so that it cannot pass through a wall.
        body->setCcdMotionThreshold(body->shapes->inner_radius);
        body->setCcdSweptSphereRadius(body->shapes->inner_radius * 0.8);
    } else if (state.motion == RT_MOTION_KINEMATIC) {
        body->setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    } else if (body->shapes->blocks) {
        body->setCollisionFlags(body->getCollisionFlags() | btCollisionObject::CF_CUSTOM_MATERIAL_CALLBACK);
    }
    World &world = collider->simulation->engine->world;
    world.addRigidBody(body, static_cast<int>(state.group), static_cast<int>(state.mask));
    if (!body->is_dynamic()) {
        world.disturb(body);
    }
}

void set_motion(Body *body, const RtColliderState &state) {
    body->setLinearVelocity(bounded(state.velocity, MAX_SPEED));
    body->setAngularVelocity(bounded(state.spin, MAX_SPEED));
    if (!body->is_dynamic()) {
        bool is_still = body->getLinearVelocity().isZero() && body->getAngularVelocity().isZero();
        body->forceActivationState(is_still ? ISLAND_SLEEPING : DISABLE_DEACTIVATION);
        return;
    }
    set_mass(body, state.mass);
    body->setDamping(state.linear_damping, state.angular_damping);
    body->setLinearFactor(bounded(state.linear_factor, 0, 1));
    body->setAngularFactor(bounded(state.angular_factor, 0, 1));
    body->applyCentralForce(bounded(state.force, MAX_ACCELERATION * body->getMass()));
    body->applyTorque(bounded(state.torque, MAX_ACCELERATION * body->getMass()));
    body->forceActivationState(!state.may_sleep ? DISABLE_DEACTIVATION : state.awake ? ACTIVE_TAG : ISLAND_SLEEPING);
    body->setDeactivationTime(0);
}

bool is_in_range(const Body *body) {
    const btTransform &pose = body->getWorldTransform();
    double motion = body->getLinearVelocity().length2() + body->getAngularVelocity().length2();
    return pose.getOrigin().length() < 10 * MAX_COORDINATE && std::isfinite(motion + pose.getRotation().length2());
}

} // namespace

bool finish_step(Body *body, double seconds) {
    RtColliderState &state = body->collider->state;
    if (!body->is_dynamic()) {
        btTransform pose;
        body->predictIntegratedTransform(seconds, pose);
        body->setCenterOfMassTransform(pose);
    }
    bool in_range = is_in_range(body);
    if (in_range) {
        btQuaternion q = body->getWorldTransform().getRotation();
        state.position = plain(body->getWorldTransform().getOrigin());
        std::copy_n(&q.x(), 4, state.rotation);
    } else {
        body->setCenterOfMassTransform(pose_of(state));
        body->collider->simulation->engine->world.disturb(body);
    }
    bool moves = in_range && body->isActive();
    body->setLinearVelocity(bounded(plain(moves ? body->getLinearVelocity() : btVector3(0, 0, 0)), MAX_SPEED));
    body->setAngularVelocity(bounded(plain(moves ? body->getAngularVelocity() : btVector3(0, 0, 0)), MAX_SPEED));
    state.velocity = plain(body->getLinearVelocity());
    state.spin = plain(body->getAngularVelocity());
    state.awake = body->isActive();
    return in_range;
}

} // namespace craft

using namespace craft;

RtCollider *rt_collider_create(RtSimulation *simulation, void *owner) {
    simulation->bytes += sizeof(RtCollider) + sizeof(Shapes);
    return new RtCollider{simulation, owner};
}

void rt_collider_destroy(RtCollider *collider) {
    if (collider) {
        collider->simulation->bytes -= sizeof(RtCollider) + sizeof(Shapes);
        Meter meter(collider->simulation->bytes);
        retire(collider);
        delete collider;
    }
}

void rt_collider_set_forms(RtCollider *collider, const RtForm *forms, size_t count, bool dynamic) {
    Meter meter(collider->simulation->bytes);
    retire(collider);
    collider->shapes = std::make_shared<Shapes>(forms, count, dynamic);
}

void rt_collider_set_state(RtCollider *collider, const RtColliderState *state) {
    Meter meter(collider->simulation->bytes);
    const RtColliderState &old = collider->state;
    if (!state->present || motion_of(*state) != motion_of(old) || state->group != old.group ||
        state->mask != old.mask) {
        retire(collider);
    }
    if (!state->present) {
        return;
    }
    bool has_moved = collider->body && !is_same_pose(old, *state);
    if (!collider->body) {
        add_body(collider, *state);
    } else if (has_moved) {
        World &world = collider->simulation->engine->world;
        collider->body->setCenterOfMassTransform(pose_of(*state));
        world.updateSingleAabb(collider->body);
        world.disturb(collider->body);
    }
    Body *body = collider->body;
    body->setFriction(std::clamp(state->friction, 0.0, MAX_FACTOR));
    body->setRollingFriction(std::clamp(state->rolling_friction, 0.0, MAX_FACTOR));
    body->setRestitution(std::clamp(state->restitution, 0.0, MAX_FACTOR));
    if (!body->isStaticObject()) {
        set_motion(body, *state);
    }
    if (has_moved && !old.awake) {
        body->activate();
    }
    collider->state = *state;
}

void rt_collider_disturb(RtCollider *collider) {
    if (collider->body) {
        collider->simulation->engine->world.disturb(collider->body);
    }
}
