// What the C++ files of this module share. Other modules use physics.h.
#pragma once
#include "physics/physics.h"

#include <algorithm>
#include <box2d/box2d.h>
#include <deque>
#include <map>
#include <unordered_map>
#include <vector>

// Bounds that keep the products in Box2D's solver within a float, unless it diverges.
constexpr double MAX_COORDINATE = 1e7; // of a place in the world
constexpr double MAX_EXTENT = 1e5;     // of a shape or a joint
constexpr double MAX_SPEED = 1e5;
constexpr double MAX_ACCELERATION = 1e7;
constexpr double MAX_FACTOR = 1e4; // friction, damping and the like
constexpr double MIN_MASS = 1e-6, MAX_MASS = 1e9;
constexpr double MIN_INERTIA = 1e-9, MAX_INERTIA = 1e12;

inline float bounded(double number, double limit) {
    return static_cast<float>(std::clamp(number, -limit, limit));
}

inline b2Vec2 bounded(RtPoint point, double limit) {
    return {bounded(point.x, limit), bounded(point.y, limit)};
}

inline RtPoint widened(b2Vec2 vector) {
    return {vector.x, vector.y};
}

// How a shape's area is spread: its mass at a density of 1.
struct Spread {
    double area;
    RtPoint center;
    double inertia; // about the centre
};

struct RtBody {
    RtWorld *world;
    RtPhysicsId id;
    b2Body *box2d;

    RtBodyShape shape;
    std::vector<RtPoint> points; // that `shape` refers to
    int pieces;
    Spread spread;

    // What every piece is given. A body with no piece still remembers them.
    double density, friction, restitution;
    bool sensor;
    b2Filter filter;

    double inertia; // about the centre of mass; 0 when it cannot turn
    bool interpolate;
    b2Vec2 last_position; // before the latest step
    float last_angle;

    static RtBody *of(b2Body *body) {
        return reinterpret_cast<RtBody *>(body->GetUserData().pointer);
    }
};

struct RtJoint {
    RtWorld *world;
    RtPhysicsId id;
    b2Joint *box2d;
    RtJointKind kind;
    double settings[RT_JOINT_KIND]; // as they were set

    static RtJoint *of(b2Joint *joint) {
        return reinterpret_cast<RtJoint *>(joint->GetUserData().pointer);
    }
};

// Follows contacts while Box2D steps, which is no time to change the world, and reports them afterwards.
class ContactLog : public b2ContactListener {
  public:
    void BeginContact(b2Contact *contact) override;
    void EndContact(b2Contact *contact) override;
    void PreSolve(b2Contact *contact, const b2Manifold *old_manifold) override;
    void PostSolve(b2Contact *contact, const b2ContactImpulse *impulse) override;

    // Queues a report of each contact, and forgets those that have ended.
    void finish_step();

    std::deque<RtContact> reports;

  private:
    RtContact *find(b2Contact *contact);

    RtPhysicsId last_id = 0;
    std::map<RtPhysicsId, RtContact> records;
    std::unordered_map<b2Contact *, RtContact *> touching;
};

// Bodies heaped on one spot need memory for every pair of them. Past a limit, further pairs do not collide.
struct CrowdFilter : b2ContactFilter {
    bool ShouldCollide(b2Fixture *a, b2Fixture *b) override;

    bool has_refused = false;
};

// Where each body's proxies stand in the first `count` entries of Box2D's move buffer, which every step empties.
struct MoveIndex {
    int32 count = 0;
    std::unordered_map<const b2Body *, std::vector<int32>> positions;
};

// Hold one around every call that takes all of a body's fixtures out of the broad phase. It strikes their proxies from
// the move buffer, and hides the buffer from Box2D, which would search the whole of it for each.
class ProxyRemoval {
  public:
    explicit ProxyRemoval(const RtBody *body);
    ProxyRemoval(const ProxyRemoval &) = delete;
    ProxyRemoval &operator=(const ProxyRemoval &) = delete;
    ~ProxyRemoval();

  private:
    int32 *move_count;
    int32 hidden_count;
};

struct RtWorld {
    ContactLog contacts;
    CrowdFilter crowd;
    b2World box2d{b2Vec2_zero};
    MoveIndex moves;
    RtWorldSettings settings{};
    double spare_time = 0;

    RtPhysicsId last_id = 0;
    std::unordered_map<RtPhysicsId, RtBody> bodies;
    std::unordered_map<RtPhysicsId, RtJoint> joints;
    std::vector<RtPhysicsResult> results;
};

// Replaces the body's pieces with those of its `shape`, and sets `pieces` and `spread`.
void build_pieces(RtBody *body);
// Gives the body the mass and inertia that its shape and density call for.
void reset_mass(RtBody *body);
// As b2World::DestroyJoint, in constant time.
void destroy_joint(b2World *world, b2Joint *joint);
// Sets a springy joint's stiffness from its frequency, and the masses that it now moves.
void tune_spring(RtJoint *joint);
