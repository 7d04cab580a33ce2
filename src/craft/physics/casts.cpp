// Rays and swept spheres.
#include "craft/physics/parts.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <cmath>

namespace craft {
namespace {

constexpr double SUNK = 0.005;   // a sphere that starts less deep than this only touches
constexpr double LEAVING = 1e-3; // the least cosine between a normal and a way that leads out
constexpr double STRIDE_BLOCKS =
    4; // a sphere crosses blocks in strides, so as not to meet all in the box around its way

btTransform at(const btVector3 &position) {
    return btTransform(btQuaternion::getIdentity(), position);
}

// Meets each body whose box is near the way, and keeps the nearest hit.
struct Cast : btBroadphaseRayCallback {
    Cast(World &its_world, const RtBodySweep &its_sweep, const btVector3 &start, const btVector3 &span)
        : world(its_world), sweep(its_sweep), from(start), to(start + span), direction(span.normalized()),
          sphere(std::clamp(std::abs(sweep.radius), MIN_EXTENT, MAX_EXTENT)) {
        for (int i = 0; i < 3; i++) {
            m_rayDirectionInverse[i] = direction[i] == 0 ? BT_LARGE_FLOAT : 1 / direction[i];
            m_signs[i] = m_rayDirectionInverse[i] < 0;
        }
        m_lambda_max = span.length();
    }

    void offer(const Body *body, double fraction, const btVector3 &point, const btVector3 &normal, int triangle = -1) {
        if (fraction < best.fraction && std::isfinite(point.length2() + normal.length2()) && !normal.fuzzyZero()) {
            best = {body->collider->owner, plain(point), plain(normal.normalized()), fraction, triangle};
        }
    }

    bool process(const btBroadphaseProxy *proxy) override;

    World &world;
    const RtBodySweep &sweep;
    btVector3 from, to, direction;
    btSphereShape sphere;
    RtSweepHit best{nullptr, {}, {}, INFINITY, -1};
};

struct RayResult : btCollisionWorld::RayResultCallback {
    RayResult(Cast &its_cast, const Body *its_body) : cast(its_cast), body(its_body) {}

    btScalar addSingleResult(btCollisionWorld::LocalRayResult &result, bool in_world) override {
        const btCollisionWorld::LocalShapeInfo *part = result.m_localShapeInfo;
        cast.offer(body, result.m_hitFraction, cast.from.lerp(cast.to, result.m_hitFraction),
                   in_world ? result.m_hitNormalLocal : body->getWorldTransform().getBasis() * result.m_hitNormalLocal,
                   part && part->m_shapePart >= 0 ? part->m_triangleIndex : -1);
        return m_closestHitFraction = result.m_hitFraction;
    }

    Cast &cast;
    const Body *body;
};

void cast_ray(Cast &cast, Body *body) {
    const btTransform &pose = body->getWorldTransform();
    double fraction;
    btVector3 normal;
    if (!body->shapes->blocks) {
        RayResult result(cast, body);
        btCollisionWorld::rayTestSingle(at(cast.from), at(cast.to), body, body->getCollisionShape(), pose, result);
    } else if (body->shapes->blocks->cast(pose.invXform(cast.from), pose.invXform(cast.to), fraction, normal)) {
        cast.offer(body, fraction, cast.from.lerp(cast.to, fraction), pose.getBasis() * normal);
    }
}

// Finds where the sphere starts deepest in a body.
struct Overlap : btCollisionWorld::ContactResultCallback {
    explicit Overlap(const Body *its_body) : body(its_body) {}

    btScalar addSingleResult(btManifoldPoint &contact, const btCollisionObjectWrapper *first, int, int,
                             const btCollisionObjectWrapper *, int, int) override {
        bool is_swapped = first->getCollisionObject() == body;
        btVector3 out = is_swapped ? -contact.m_normalWorldOnB : contact.m_normalWorldOnB;
        if (-contact.getDistance() > depth) {
            depth = -contact.getDistance();
            point = is_swapped ? contact.m_positionWorldOnA : contact.m_positionWorldOnB;
            normal = out;
        }
        return 0;
    }

    const Body *body;
    double depth = SUNK;
    btVector3 point{0, 0, 0}, normal{0, 0, 0};
};

struct SphereResult : btCollisionWorld::ConvexResultCallback {
    btScalar addSingleResult(btCollisionWorld::LocalConvexResult &result, bool) override {
        point = result.m_hitPointLocal; // both are in the world, despite their names
        normal = result.m_hitNormalLocal;
        return m_closestHitFraction = result.m_hitFraction;
    }

    btVector3 point{0, 0, 0}, normal{0, 0, 0};
};

// The part of the way along which the sphere's box is in the body's.
void clip(const Cast &cast, const btBroadphaseProxy *proxy, double &enter, double &leave) {
    for (int i = 0; i < 3; i++) {
        double span = cast.to[i] - cast.from[i], radius = cast.sphere.getRadius();
        if (span != 0) {
            double a = (proxy->m_aabbMin[i] - radius - cast.from[i]) / span;
            double b = (proxy->m_aabbMax[i] + radius - cast.from[i]) / span;
            enter = std::max(enter, std::min(a, b));
            leave = std::min(leave, std::max(a, b));
        }
    }
}

void cast_sphere(Cast &cast, Body *body) {
    double enter = 0, leave = 1;
    clip(cast, body->getBroadphaseHandle(), enter, leave);
    if (enter == 0) {
        btCollisionObject probe;
        probe.setCollisionShape(&cast.sphere);
        probe.setWorldTransform(at(cast.from));
        Overlap overlap(body);
        cast.world.contactPairTest(&probe, body, overlap);
        if (overlap.normal.dot(cast.direction) < LEAVING) {
            cast.offer(body, 0, overlap.point, overlap.normal);
        }
    }
    double stride = 1;
    if (body->shapes->blocks) {
        const btVector3 &scale = body->shapes->blocks->getLocalScaling();
        stride = std::max(STRIDE_BLOCKS * scale[scale.maxAxis()], cast.sphere.getRadius()) / cast.m_lambda_max;
    }
    while (enter < std::min(leave, cast.best.fraction)) {
        double end = std::min(enter + stride, leave);
        SphereResult result;
        btCollisionWorld::objectQuerySingle(&cast.sphere, at(cast.from.lerp(cast.to, enter)),
                                            at(cast.from.lerp(cast.to, end)), body, body->getCollisionShape(),
                                            body->getWorldTransform(), result, 0);
        cast.offer(body, enter + (end - enter) * result.m_closestHitFraction, result.point, result.normal);
        enter = end;
    }
}

bool Cast::process(const btBroadphaseProxy *proxy) {
    Body *body = Body::of(proxy);
    if (body->collider && (body->collider->state.group & sweep.mask) && (body->collider->state.mask & sweep.group)) {
        (sweep.radius == 0 ? cast_ray : cast_sphere)(*this, body);
    }
    return true;
}

} // namespace
} // namespace craft

using namespace craft;

bool rt_simulation_cast(RtSimulation *simulation, const RtBodySweep *sweep, RtSweepHit *hit) {
    btVector3 direction = bounded(sweep->direction, MAX_COORDINATE);
    double most = MAX_COORDINATE / std::max(direction.length(), 1 / MAX_COORDINATE);
    double distance = std::clamp(sweep->distance, -most, most);
    if ((direction * distance).fuzzyZero()) {
        return false;
    }
    Meter meter(simulation->bytes);
    Cast cast(simulation->engine->world, *sweep, bounded(sweep->from, MAX_COORDINATE), direction * distance);
    btVector3 reach = btVector3(1, 1, 1) * cast.sphere.getRadius();
    simulation->engine->broadphase.rayTest(cast.from, cast.to, cast, -reach, reach);
    *hit = cast.best;
    hit->fraction *= distance / sweep->distance;
    return hit->owner != nullptr;
}
