#include "physics/parts.h"

#include <cmath>

namespace {

constexpr double MAX_BACKLOG = 0.25;
constexpr double MIN_TIME_STEP = 0.001;
constexpr int MAX_ITERATIONS = 100;
// A frame that is one step long but for rounding still takes its step.
constexpr double TIME_SLACK = 1e-9;

void prepare_step(RtWorld *world) {
    world->crowd.has_refused = false;
    for (b2Body *box2d = world->box2d.GetBodyList(); box2d; box2d = box2d->GetNext()) {
        RtBody *body = RtBody::of(box2d);
        body->last_position = box2d->GetPosition();
        body->last_angle = box2d->GetAngle();
    }
    for (b2Joint *joint = world->box2d.GetJointList(); joint; joint = joint->GetNext()) {
        tune_spring(RtJoint::of(joint));
    }
}

// Joints between very unequal bodies can make the solver diverge. Puts back each body that it has flung to nowhere.
bool recover_lost_bodies(RtWorld *world) {
    bool any_lost = false;
    for (b2Body *box2d = world->box2d.GetBodyList(); box2d; box2d = box2d->GetNext()) {
        float reach = box2d->GetPosition().Length() + std::abs(box2d->GetAngle());
        float speed = box2d->GetLinearVelocity().Length() + std::abs(box2d->GetAngularVelocity());
        if (reach < 10 * MAX_COORDINATE && std::isfinite(speed)) {
            continue;
        }
        const RtBody *body = RtBody::of(box2d);
        box2d->SetTransform(body->last_position, body->last_angle);
        // The solver spreads NaN to static bodies too, and they accept no velocity but by a change of type.
        if (box2d->GetType() == b2_staticBody) {
            box2d->SetType(b2_kinematicBody);
            box2d->SetType(b2_staticBody);
        }
        box2d->SetLinearVelocity(b2Vec2_zero);
        box2d->SetAngularVelocity(0);
        box2d->SetAwake(true);
        any_lost = true;
    }
    // The next step must not start from this one's impulses.
    world->box2d.SetWarmStarting(!any_lost);
    return any_lost;
}

} // namespace

RtWorld *rt_world_new(void) {
    auto *world = new RtWorld;
    world->box2d.SetContactListener(&world->contacts);
    world->box2d.SetContactFilter(&world->crowd);
    rt_world_configure(world, {{0, -9.8}, 1.0 / 60, 10, 8, false});
    return world;
}

void rt_world_free(RtWorld *world) {
    delete world;
}

RtWorldSettings rt_world_settings(const RtWorld *world) {
    return world->settings;
}

void rt_world_configure(RtWorld *world, RtWorldSettings settings) {
    settings.time_step = std::clamp(settings.time_step, MIN_TIME_STEP, MAX_BACKLOG);
    settings.velocity_iterations = std::clamp(settings.velocity_iterations, 1, MAX_ITERATIONS);
    settings.position_iterations = std::clamp(settings.position_iterations, 1, MAX_ITERATIONS);
    world->settings = settings;
    world->box2d.SetGravity(bounded(settings.gravity, MAX_SPEED));
    world->box2d.SetContinuousPhysics(settings.continuous);
}

void rt_world_add_time(RtWorld *world, double seconds) {
    world->spare_time = std::clamp(world->spare_time + seconds, 0.0, MAX_BACKLOG);
}

RtStepResult rt_world_step(RtWorld *world) {
    const RtWorldSettings &settings = world->settings;
    if (world->spare_time + TIME_SLACK < settings.time_step) {
        return RT_STEP_NOT_DUE;
    }
    world->spare_time = std::max(world->spare_time - settings.time_step, 0.0);
    prepare_step(world);
    world->box2d.Step(static_cast<float>(settings.time_step), settings.velocity_iterations,
                      settings.position_iterations);
    world->moves = {};
    bool any_lost = recover_lost_bodies(world);
    world->contacts.finish_step();
    return any_lost ? RT_STEP_UNSTABLE : world->crowd.has_refused ? RT_STEP_CROWDED : RT_STEP_TAKEN;
}
