// What the C++ files of this folder share. Everything else uses simulation.h.
#pragma once
#include "craft/physics/simulation.h"

#include <algorithm>
#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

namespace craft {

constexpr double MAX_COORDINATE = 1e7;
constexpr double MIN_EXTENT = 1e-4, MAX_EXTENT = 1e5; // of a shape
constexpr double MAX_SPEED = 1e4;
constexpr double MAX_ACCELERATION = 1e7;

inline btVector3 bounded(RtTriple v, double low, double high) {
    return {std::clamp(v.x, low, high), std::clamp(v.y, low, high), std::clamp(v.z, low, high)};
}

inline btVector3 bounded(RtTriple v, double limit) {
    return bounded(v, -limit, limit);
}

inline RtTriple plain(const btVector3 &v) {
    return {v.x(), v.y(), v.z()};
}

// Adds what Bullet allocates and frees during its life to a count. Meters do not nest.
class Meter {
  public:
    explicit Meter(size_t &bytes);
    ~Meter();

  private:
    size_t &total;
    size_t before;
};

// The open faces of blocks, as triangles that are made when they are asked for.
class BlockShape : public btConcaveShape {
  public:
    explicit BlockShape(const RtForm &form);
    // In the shape's own space.
    bool cast(const btVector3 &from, const btVector3 &to, double &fraction, btVector3 &normal) const;
    void processAllTriangles(btTriangleCallback *callback, const btVector3 &min, const btVector3 &max) const override;
    void getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const override;
    void setLocalScaling(const btVector3 &) override {}
    const btVector3 &getLocalScaling() const override {
        return scale;
    }
    void calculateLocalInertia(btScalar, btVector3 &inertia) const override {
        inertia.setZero();
    }
    const char *getName() const override {
        return "blocks";
    }

    // Bullet's callback for new contacts, which hides the seams between faces.
    static bool smooth_contact(btManifoldPoint &point, const btCollisionObjectWrapper *body, int, int,
                               const btCollisionObjectWrapper *other, int face, int open);

  private:
    const RtSolidSource *source;
    const void *holder;
    btVector3 scale, size;
};

// Bullet's shapes for the forms of one collider, with all that they point to.
struct Shapes {
    Shapes(const RtForm *forms, size_t count, bool dynamic);
    ~Shapes();

    btCollisionShape *whole;
    const BlockShape *blocks = nullptr; // if that is what `whole` is
    double inner_radius = 0;            // if it is one plain shape: of a sphere that fits in it

    std::vector<RtResource *> holders;
    btAlignedObjectArray<int> indices;
    std::unique_ptr<btTriangleIndexVertexArray> triangles;
    std::vector<std::unique_ptr<btCollisionShape>> owned;
};

// A collider's body in Bullet. Removing one costs a walk of every pair, so one that is no longer wanted is only
// retired, and all such leave together.
struct Body : btRigidBody {
    explicit Body(std::shared_ptr<Shapes> its_shapes)
        : btRigidBody(0, nullptr, its_shapes->whole), shapes(std::move(its_shapes)) {}

    static Body *of(const btBroadphaseProxy *proxy) {
        return static_cast<Body *>(static_cast<btCollisionObject *>(proxy->m_clientObject));
    }

    bool is_dynamic() const {
        return !isStaticOrKinematicObject();
    }

    std::shared_ptr<Shapes> shapes;
    RtCollider *collider = nullptr; // NULL once it is retired
    bool disturbed = false;         // its contacts are out of date
    int partners[2] = {};           // the pairs that it is in, with bodies that are not dynamic and that are
};

// The pairs of bodies whose boxes overlap, of which a body may have only so many.
class Pairs : public btHashedOverlappingPairCache, btOverlapFilterCallback {
  public:
    Pairs();
    btBroadphasePair *addOverlappingPair(btBroadphaseProxy *a, btBroadphaseProxy *b) override;
    void *removeOverlappingPair(btBroadphaseProxy *a, btBroadphaseProxy *b, btDispatcher *dispatcher) override;
    // World::tidy has already seen to these.
    void cleanProxyFromPairs(btBroadphaseProxy *, btDispatcher *) override {}
    void removeOverlappingPairsContainingProxy(btBroadphaseProxy *, btDispatcher *) override {}

    size_t most = SIZE_MAX;
    bool has_refused = false;

  private:
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override;
};

class World : public btDiscreteDynamicsWorld {
  public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    void retire(Body *body);
    void disturb(Body *body);
    // Removes the retired bodies, and wakes whatever was near those or the disturbed ones.
    void tidy();

    btAlignedObjectArray<btRigidBody *> &movable() {
        return m_nonStaticRigidBodies;
    }

    // A kinematic body's velocity is given, not worked out from its movement.
    void saveKinematicState(btScalar) override {}

  private:
    int retired = 0;
    bool has_disturbed = false;
};

struct Engine {
    Engine();

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    Pairs pairs;
    btDbvtBroadphase broadphase{&pairs};
    btSequentialImpulseConstraintSolver solver;
    World world{&dispatcher, &broadphase, &solver, &configuration};
};

// Brings a collider's state up to date after a step. Returns false if its body was out of range, and has been stopped.
bool finish_step(Body *body, double seconds);

} // namespace craft

struct RtSimulation {
    size_t bytes = 0;
    std::unique_ptr<craft::Engine> engine;
};

struct RtCollider {
    RtSimulation *simulation;
    void *owner;
    std::shared_ptr<craft::Shapes> shapes;
    craft::Body *body;     // or NULL while it takes no part
    RtColliderState state; // what `body` was last given, or has come to
};
