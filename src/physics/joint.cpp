// Codea's joints are those of Box2D 2.2. Since then springs have come to take a stiffness in place of a frequency, and
// the rope has become a distance joint with slack.
#include "physics/parts.h"

#include <cmath>

namespace {

constexpr double MAX_EFFORT = 1e15;

template <typename Joint>
Joint *as(const RtJoint *joint) {
    return static_cast<Joint *>(joint->box2d);
}

template <typename Plan, typename... Geometry>
b2Joint *create(RtJoint *joint, RtBody *a, RtBody *b, Geometry... where) {
    Plan plan;
    plan.Initialize(a->box2d, b->box2d, where...);
    plan.userData.pointer = reinterpret_cast<uintptr_t>(joint);
    return joint->world->box2d.CreateJoint(&plan);
}

b2Vec2 direction(RtPoint axis) {
    double angle = std::atan2(axis.y, axis.x);
    return bounded({std::cos(angle), std::sin(angle)}, 1);
}

// Limits are set one at a time, so for a while the lower may be the greater.
template <typename Joint>
void apply_limits_and_motor(Joint *box2d, const double *settings) {
    float lower = bounded(settings[RT_JOINT_LOWER_LIMIT], MAX_EXTENT);
    float upper = bounded(settings[RT_JOINT_UPPER_LIMIT], MAX_EXTENT);
    box2d->SetLimits(std::min(lower, upper), std::max(lower, upper));
    box2d->EnableLimit(settings[RT_JOINT_LIMITED] != 0);
    box2d->EnableMotor(settings[RT_JOINT_MOTORISED] != 0);
    box2d->SetMotorSpeed(bounded(settings[RT_JOINT_MOTOR_SPEED], MAX_SPEED));
}

// Box2D holds the shortest length to the longest, so the order matters.
void apply_length(b2DistanceJoint *box2d, float length, float shortest, float longest) {
    if (length != box2d->GetLength() || std::max(shortest, b2_linearSlop) != box2d->GetMinLength() ||
        longest != box2d->GetMaxLength()) {
        box2d->SetLength(length);
        box2d->SetMinLength(0);
        box2d->SetMaxLength(longest);
        box2d->SetMinLength(shortest);
        box2d->GetBodyA()->SetAwake(true);
        box2d->GetBodyB()->SetAwake(true);
    }
}

void apply_settings(RtJoint *joint) {
    const double *settings = joint->settings;
    auto effort = static_cast<float>(std::clamp(settings[RT_JOINT_MAX_MOTOR_EFFORT], 0.0, MAX_EFFORT));
    float length = std::max(bounded(settings[RT_JOINT_LENGTH], MAX_COORDINATE), b2_linearSlop);
    bool springy = settings[RT_JOINT_FREQUENCY] > 0;
    switch (joint->kind) {
    case RT_JOINT_REVOLUTE:
        apply_limits_and_motor(as<b2RevoluteJoint>(joint), settings);
        return as<b2RevoluteJoint>(joint)->SetMaxMotorTorque(effort);
    case RT_JOINT_PRISMATIC:
        apply_limits_and_motor(as<b2PrismaticJoint>(joint), settings);
        return as<b2PrismaticJoint>(joint)->SetMaxMotorForce(effort);
    case RT_JOINT_DISTANCE:
        return apply_length(as<b2DistanceJoint>(joint), length, springy ? 0 : length,
                            springy ? MAX_COORDINATE : length);
    case RT_JOINT_ROPE:
        return apply_length(as<b2DistanceJoint>(joint), length, 0, length);
    case RT_JOINT_WELD:
        return;
    }
}

double inverse(double number) {
    return number > 0 ? 1 / number : 0;
}

// The speed that a unit impulse along `axis` gives to the point `anchor` of a body.
double give(b2Body *body, b2Vec2 anchor, b2Vec2 axis) {
    double arm = b2Cross(anchor - body->GetWorldCenter(), axis);
    return inverse(body->GetMass()) + inverse(RtBody::of(body)->inertia) * arm * arm;
}

template <typename Joint>
void set_spring(const RtJoint *joint, double mass) {
    double frequency = joint->settings[RT_JOINT_FREQUENCY];
    double rate = frequency > 0 ? 2 * M_PI * std::clamp(frequency, 1 / MAX_FACTOR, MAX_FACTOR) : 0;
    double ratio = std::clamp(joint->settings[RT_JOINT_DAMPING_RATIO], 0.0, MAX_FACTOR);
    as<Joint>(joint)->SetStiffness(static_cast<float>(mass * rate * rate));
    as<Joint>(joint)->SetDamping(static_cast<float>(2 * mass * ratio * rate));
}

// Until a joint is first solved, Box2D multiplies its impulse of zero by directions that it has not yet set.
double reaction(float value) {
    return std::isfinite(value) && value != 0 ? value : 0;
}

double read_motion(const RtJoint *joint, RtJointValue value, float steps_per_second) {
    if (joint->kind == RT_JOINT_REVOLUTE) {
        const auto *hinge = as<b2RevoluteJoint>(joint);
        return value == RT_JOINT_OFFSET         ? hinge->GetJointAngle()
               : value == RT_JOINT_SPEED        ? hinge->GetJointSpeed()
               : value == RT_JOINT_MOTOR_EFFORT ? hinge->GetMotorTorque(steps_per_second)
                                                : hinge->GetReferenceAngle();
    }
    if (joint->kind == RT_JOINT_PRISMATIC) {
        const auto *slider = as<b2PrismaticJoint>(joint);
        return value == RT_JOINT_OFFSET         ? slider->GetJointTranslation()
               : value == RT_JOINT_SPEED        ? slider->GetJointSpeed()
               : value == RT_JOINT_MOTOR_EFFORT ? slider->GetMotorForce(steps_per_second)
                                                : slider->GetReferenceAngle();
    }
    return 0;
}

} // namespace

void tune_spring(RtJoint *joint) {
    b2Body *a = joint->box2d->GetBodyA();
    b2Body *b = joint->box2d->GetBodyB();
    if (joint->kind == RT_JOINT_WELD) {
        set_spring<b2WeldJoint>(joint, inverse(inverse(RtBody::of(a)->inertia) + inverse(RtBody::of(b)->inertia)));
    } else if (joint->kind == RT_JOINT_DISTANCE) {
        b2Vec2 anchor_a = joint->box2d->GetAnchorA();
        b2Vec2 anchor_b = joint->box2d->GetAnchorB();
        b2Vec2 axis = anchor_b - anchor_a;
        axis.Normalize();
        set_spring<b2DistanceJoint>(joint, inverse(give(a, anchor_a, axis) + give(b, anchor_b, axis)));
    }
}

RtPhysicsId rt_joint_new(RtBody *a, RtBody *b, RtJointPlan plan) {
    RtWorld *world = a->world;
    RtPhysicsId id = ++world->last_id;
    RtJoint *joint = &world->joints[id];
    *joint = {world, id, nullptr, plan.kind};

    b2Vec2 anchor = bounded(plan.anchor, MAX_COORDINATE);
    b2Vec2 anchor_b = bounded(plan.anchor_b, MAX_COORDINATE);
    switch (plan.kind) {
    case RT_JOINT_REVOLUTE:
        joint->box2d = create<b2RevoluteJointDef>(joint, a, b, anchor);
        break;
    case RT_JOINT_PRISMATIC:
        joint->box2d = create<b2PrismaticJointDef>(joint, a, b, anchor, direction(plan.axis));
        break;
    case RT_JOINT_WELD:
        joint->box2d = create<b2WeldJointDef>(joint, a, b, anchor);
        break;
    case RT_JOINT_DISTANCE:
    case RT_JOINT_ROPE:
        joint->box2d = create<b2DistanceJointDef>(joint, a, b, anchor, anchor_b);
        joint->settings[RT_JOINT_LENGTH] = plan.kind == RT_JOINT_ROPE ? plan.length : b2Distance(anchor, anchor_b);
        break;
    }
    apply_settings(joint);
    return id;
}

RtJoint *rt_joint_find(RtWorld *world, RtPhysicsId id) {
    auto found = world->joints.find(id);
    return found == world->joints.end() ? nullptr : &found->second;
}

void rt_joint_destroy(RtJoint *joint) {
    RtWorld *world = joint->world;
    RtPhysicsId id = joint->id;
    destroy_joint(&world->box2d, joint->box2d);
    world->joints.erase(id);
}

double rt_joint_get(const RtJoint *joint, RtJointValue value) {
    const b2Joint *box2d = joint->box2d;
    auto steps_per_second = static_cast<float>(1 / joint->world->settings.time_step);
    switch (value) {
    case RT_JOINT_KIND:
        return joint->kind;
    case RT_JOINT_BODIES_COLLIDE:
        return box2d->GetCollideConnected();
    case RT_JOINT_OFFSET:
    case RT_JOINT_SPEED:
    case RT_JOINT_REFERENCE_ANGLE:
    case RT_JOINT_MOTOR_EFFORT:
        return read_motion(joint, value, steps_per_second);
    case RT_JOINT_ANCHOR_A_X:
        return box2d->GetAnchorA().x;
    case RT_JOINT_ANCHOR_A_Y:
        return box2d->GetAnchorA().y;
    case RT_JOINT_ANCHOR_B_X:
        return box2d->GetAnchorB().x;
    case RT_JOINT_ANCHOR_B_Y:
        return box2d->GetAnchorB().y;
    case RT_JOINT_REACTION_X:
        return reaction(box2d->GetReactionForce(steps_per_second).x);
    case RT_JOINT_REACTION_Y:
        return reaction(box2d->GetReactionForce(steps_per_second).y);
    case RT_JOINT_REACTION_TORQUE:
        return reaction(box2d->GetReactionTorque(steps_per_second));
    default:
        return joint->settings[value];
    }
}

void rt_joint_set(RtJoint *joint, RtJointValue value, double number) {
    if (value < RT_JOINT_KIND) {
        joint->settings[value] = number;
        apply_settings(joint);
    }
}
