#include "physics/parts.h"

namespace {

struct Place {
    b2Vec2 position;
    float angle;
};

Place reported_place(const RtBody *body) {
    Place now = {body->box2d->GetPosition(), body->box2d->GetAngle()};
    if (!body->interpolate) {
        return now;
    }
    auto share = static_cast<float>(std::min(body->world->spare_time / body->world->settings.time_step, 1.0));
    return {body->last_position + share * (now.position - body->last_position),
            body->last_angle + share * (now.angle - body->last_angle)};
}

b2Transform reported_transform(const RtBody *body) {
    Place place = reported_place(body);
    return {place.position, b2Rot(place.angle)};
}

// A jump is not interpolated.
void move(RtBody *body, b2Vec2 position, float angle) {
    body->last_position += position - body->box2d->GetPosition();
    body->last_angle += angle - body->box2d->GetAngle();
    body->box2d->SetTransform(position, angle);
}

double squared_length(b2Vec2 vector) {
    return static_cast<double>(vector.x) * vector.x + static_cast<double>(vector.y) * vector.y;
}

// `inertia` is about `center`. Box2D takes it about the origin and subtracts in floats, so it must outweigh rounding.
void give_mass(RtBody *body, double mass, b2Vec2 center, double inertia) {
    mass = mass > 0 ? std::clamp(mass, MIN_MASS, MAX_MASS) : 1;
    double offset_inertia = mass * squared_length(center);
    bool turns = inertia > 0 && body->box2d->GetType() == b2_dynamicBody && !body->box2d->IsFixedRotation();
    body->inertia = turns ? std::max(std::clamp(inertia, MIN_INERTIA, MAX_INERTIA), 1e-6 * offset_inertia) : 0;

    b2MassData data = {static_cast<float>(mass), center,
                       turns ? static_cast<float>(body->inertia + offset_inertia) : 0};
    body->box2d->SetMassData(&data);
}

// Keeps the inertia about the origin, as Codea does, where a body can have that much.
void set_mass(RtBody *body, double mass) {
    b2Vec2 center = body->box2d->GetLocalCenter();
    double inertia = body->inertia + (body->box2d->GetMass() - (mass > 0 ? mass : 1)) * squared_length(center);
    give_mass(body, mass, center, body->inertia > 0 && inertia > 0 ? inertia : body->inertia);
}

void update_pieces(RtBody *body) {
    for (b2Fixture *piece = body->box2d->GetFixtureList(); piece; piece = piece->GetNext()) {
        piece->SetFriction(static_cast<float>(body->friction));
        piece->SetRestitution(static_cast<float>(body->restitution));
        piece->SetSensor(body->sensor);
    }
}

void update_filter(RtBody *body) {
    for (b2Fixture *piece = body->box2d->GetFixtureList(); piece; piece = piece->GetNext()) {
        piece->SetFilterData(body->filter);
    }
}

void set_radius(RtBody *body, double radius) {
    radius = std::clamp(radius, 0.0, MAX_EXTENT);
    if (body->shape.kind == RT_SHAPE_CIRCLE && radius != body->shape.radius) {
        body->shape.radius = radius;
        build_pieces(body);
        reset_mass(body);
        body->box2d->SetAwake(true);
    }
}

void set_active(RtBody *body, bool active) {
    if (active) {
        body->box2d->SetEnabled(true);
    } else {
        ProxyRemoval removal(body);
        body->box2d->SetEnabled(false);
    }
}

double factor(double number) {
    return std::clamp(number, 0.0, MAX_FACTOR);
}

uint16 bits(double number) {
    return static_cast<uint16>(std::clamp<double>(number, 0, UINT16_MAX));
}

// The turning effect about the centre of mass of a force or impulse at `point`.
double moment(const RtBody *body, b2Vec2 push, RtPoint point) {
    b2Vec2 arm = bounded(point, MAX_COORDINATE) - body->box2d->GetWorldCenter();
    return static_cast<double>(arm.x) * push.y - static_cast<double>(arm.y) * push.x;
}

} // namespace

void reset_mass(RtBody *body) {
    const Spread &spread = body->spread;
    b2Vec2 center = body->density > 0 ? bounded(spread.center, MAX_EXTENT) : b2Vec2_zero;
    give_mass(body, body->density * spread.area, center, body->density * spread.inertia);
}

RtPhysicsId rt_body_new(RtWorld *world, RtBodyShape shape) {
    bool solid = shape.kind == RT_SHAPE_CIRCLE || shape.kind == RT_SHAPE_POLYGON;
    RtPhysicsId id = ++world->last_id;
    RtBody *body = &world->bodies[id];
    body->world = world;
    body->id = id;
    body->points.assign(shape.points, shape.points + shape.count);
    body->shape = shape;
    body->shape.points = body->points.data();
    body->shape.radius = std::clamp(shape.radius, 0.0, MAX_EXTENT);
    body->density = solid ? 1 : 0;
    body->friction = 0.2;
    body->last_position = b2Vec2_zero;

    b2BodyDef plan;
    plan.type = solid ? b2_dynamicBody : b2_staticBody;
    plan.userData.pointer = reinterpret_cast<uintptr_t>(body);
    body->box2d = world->box2d.CreateBody(&plan);
    build_pieces(body);
    reset_mass(body);
    return id;
}

RtBody *rt_body_find(RtWorld *world, RtPhysicsId id) {
    auto found = world->bodies.find(id);
    return found == world->bodies.end() ? nullptr : &found->second;
}

void rt_body_destroy(RtBody *body) {
    while (b2JointEdge *edge = body->box2d->GetJointList()) {
        rt_joint_destroy(RtJoint::of(edge->joint));
    }
    RtWorld *world = body->world;
    RtPhysicsId id = body->id;
    ProxyRemoval removal(body);
    world->box2d.DestroyBody(body->box2d);
    world->bodies.erase(id);
}

double rt_body_get(const RtBody *body, RtBodyValue value) {
    const b2Body *box2d = body->box2d;
    switch (value) {
    case RT_BODY_X:
        return reported_place(body).position.x;
    case RT_BODY_Y:
        return reported_place(body).position.y;
    case RT_BODY_ANGLE:
        return reported_place(body).angle;
    case RT_BODY_VELOCITY_X:
        return box2d->GetLinearVelocity().x;
    case RT_BODY_VELOCITY_Y:
        return box2d->GetLinearVelocity().y;
    case RT_BODY_SPIN:
        return box2d->GetAngularVelocity();
    case RT_BODY_TYPE:
        return box2d->GetType();
    case RT_BODY_RADIUS:
        return body->shape.radius;
    case RT_BODY_DENSITY:
        return body->density;
    case RT_BODY_MASS:
        return box2d->GetMass();
    case RT_BODY_FRICTION:
        return body->friction;
    case RT_BODY_RESTITUTION:
        return body->restitution;
    case RT_BODY_LINEAR_DAMPING:
        return box2d->GetLinearDamping();
    case RT_BODY_ANGULAR_DAMPING:
        return box2d->GetAngularDamping();
    case RT_BODY_GRAVITY_SCALE:
        return box2d->GetGravityScale();
    case RT_BODY_FIXED_ROTATION:
        return box2d->IsFixedRotation();
    case RT_BODY_BULLET:
        return box2d->IsBullet();
    case RT_BODY_SENSOR:
        return body->sensor;
    case RT_BODY_ACTIVE:
        return box2d->IsEnabled();
    case RT_BODY_MAY_SLEEP:
        return box2d->IsSleepingAllowed();
    case RT_BODY_AWAKE:
        return box2d->IsAwake();
    case RT_BODY_INTERPOLATE:
        return body->interpolate;
    case RT_BODY_CATEGORIES:
        return body->filter.categoryBits;
    case RT_BODY_MASK:
        return body->filter.maskBits;
    case RT_BODY_SHAPE_KIND:
        return body->shape.kind;
    case RT_BODY_PIECES:
        return body->pieces;
    case RT_BODY_INERTIA:
        return box2d->GetInertia();
    case RT_BODY_WORLD_CENTER_X:
        return box2d->GetWorldCenter().x;
    case RT_BODY_WORLD_CENTER_Y:
        return box2d->GetWorldCenter().y;
    case RT_BODY_LOCAL_CENTER_X:
        return box2d->GetLocalCenter().x;
    case RT_BODY_LOCAL_CENTER_Y:
        return box2d->GetLocalCenter().y;
    }
    return 0;
}

void rt_body_set(RtBody *body, RtBodyValue value, double number) {
    b2Body *box2d = body->box2d;
    bool flag = number != 0;
    switch (value) {
    case RT_BODY_X:
        return move(body, {bounded(number, MAX_COORDINATE), box2d->GetPosition().y}, box2d->GetAngle());
    case RT_BODY_Y:
        return move(body, {box2d->GetPosition().x, bounded(number, MAX_COORDINATE)}, box2d->GetAngle());
    case RT_BODY_ANGLE:
        return move(body, box2d->GetPosition(), bounded(number, MAX_EXTENT));
    case RT_BODY_VELOCITY_X:
        return box2d->SetLinearVelocity({bounded(number, MAX_SPEED), box2d->GetLinearVelocity().y});
    case RT_BODY_VELOCITY_Y:
        return box2d->SetLinearVelocity({box2d->GetLinearVelocity().x, bounded(number, MAX_SPEED)});
    case RT_BODY_SPIN:
        return box2d->SetAngularVelocity(bounded(number, MAX_SPEED));
    case RT_BODY_TYPE:
        box2d->SetType(static_cast<b2BodyType>(std::clamp<double>(number, b2_staticBody, b2_dynamicBody)));
        return reset_mass(body);
    case RT_BODY_RADIUS:
        return set_radius(body, number);
    case RT_BODY_DENSITY:
        body->density = std::clamp(number, 0.0, MAX_MASS);
        return reset_mass(body);
    case RT_BODY_MASS:
        return set_mass(body, std::min(number, MAX_MASS));
    case RT_BODY_FRICTION:
        body->friction = factor(number);
        return update_pieces(body);
    case RT_BODY_RESTITUTION:
        body->restitution = factor(number);
        return update_pieces(body);
    case RT_BODY_LINEAR_DAMPING:
        return box2d->SetLinearDamping(static_cast<float>(factor(number)));
    case RT_BODY_ANGULAR_DAMPING:
        return box2d->SetAngularDamping(static_cast<float>(factor(number)));
    case RT_BODY_GRAVITY_SCALE:
        return box2d->SetGravityScale(bounded(number, MAX_FACTOR));
    case RT_BODY_FIXED_ROTATION:
        box2d->SetFixedRotation(flag);
        return reset_mass(body);
    case RT_BODY_BULLET:
        return box2d->SetBullet(flag);
    case RT_BODY_SENSOR:
        body->sensor = flag;
        return update_pieces(body);
    case RT_BODY_ACTIVE:
        return set_active(body, flag);
    case RT_BODY_MAY_SLEEP:
        return box2d->SetSleepingAllowed(flag);
    case RT_BODY_AWAKE:
        return box2d->SetAwake(flag);
    case RT_BODY_INTERPOLATE:
        body->interpolate = flag;
        return;
    case RT_BODY_CATEGORIES:
        body->filter.categoryBits = bits(number);
        return update_filter(body);
    case RT_BODY_MASK:
        body->filter.maskBits = bits(number);
        return update_filter(body);
    default:
        return;
    }
}

RtBodyShape rt_body_shape(const RtBody *body) {
    return body->shape;
}

void rt_body_apply_force(RtBody *body, RtPoint force, const RtPoint *point) {
    b2Vec2 push = bounded(force, MAX_ACCELERATION * body->box2d->GetMass());
    body->box2d->ApplyForceToCenter(push, true);
    if (point) {
        rt_body_apply_torque(body, moment(body, push, *point));
    }
}

void rt_body_apply_impulse(RtBody *body, RtPoint impulse, const RtPoint *point) {
    b2Vec2 push = bounded(impulse, MAX_SPEED * body->box2d->GetMass());
    body->box2d->ApplyLinearImpulseToCenter(push, true);
    if (point) {
        rt_body_apply_angular_impulse(body, moment(body, push, *point));
    }
}

void rt_body_apply_torque(RtBody *body, double torque) {
    body->box2d->ApplyTorque(bounded(torque, MAX_ACCELERATION * body->inertia), true);
}

void rt_body_apply_angular_impulse(RtBody *body, double impulse) {
    body->box2d->ApplyAngularImpulse(bounded(impulse, MAX_SPEED * body->inertia), true);
}

RtPoint rt_body_to_local(const RtBody *body, RtPoint world_point) {
    return widened(b2MulT(reported_transform(body), bounded(world_point, MAX_COORDINATE)));
}

RtPoint rt_body_to_world(const RtBody *body, RtPoint local_point) {
    return widened(b2Mul(reported_transform(body), bounded(local_point, MAX_COORDINATE)));
}

RtPoint rt_body_velocity_at(const RtBody *body, RtPoint world_point) {
    return widened(body->box2d->GetLinearVelocityFromWorldPoint(bounded(world_point, MAX_COORDINATE)));
}

RtPoint rt_body_velocity_at_local(const RtBody *body, RtPoint local_point) {
    return widened(body->box2d->GetLinearVelocityFromLocalPoint(bounded(local_point, MAX_COORDINATE)));
}
