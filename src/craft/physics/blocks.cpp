// Volumes and terrain as one concave shape. A triangle's part is its face, and its index holds its box's open sides.
#include "craft/physics/parts.h"

#include <BulletCollision/CollisionDispatch/btCollisionObjectWrapper.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

namespace craft {
namespace {

constexpr struct { int axis, sign; } FACES[] = {{0, 1}, {2, 1}, {0, -1}, {2, -1}, {1, 1}, {1, -1}};

constexpr double ON_EDGE = 1e-4;
constexpr double DEEP = 0.05;

struct Walk {
    btTriangleCallback *callback;
    btVector3 scale;
};

void emit_faces(void *context, RtTriple min, RtTriple max, unsigned open) {
    const Walk &walk = *static_cast<const Walk *>(context);
    btVector3 low = btVector3(min.x, min.y, min.z) * walk.scale, high = btVector3(max.x, max.y, max.z) * walk.scale;
    for (int face = 0; face < 6; face++) {
        int axis = FACES[face].axis;
        btVector3 first = low, last = high;
        first[axis] = last[axis] = FACES[face].sign > 0 ? high[axis] : low[axis];
        for (int side = 1; side <= 2 && (open & 1U << face); side++) {
            btVector3 corners[] = {first, first, last};
            corners[1][(axis + side) % 3] = last[(axis + side) % 3];
            if (corners[1] != first && corners[1] != last) { // a box may be flat
                walk.callback->processTriangle(corners, face, static_cast<int>(open));
            }
        }
    }
}

} // namespace

BlockShape::BlockShape(const RtForm &form)
    : source(form.source), holder(form.holder), scale(bounded(form.scale, MIN_EXTENT, MAX_EXTENT)),
      size(bounded(form.size, 0, MAX_COORDINATE) * scale) {
    m_shapeType = FAST_CONCAVE_MESH_PROXYTYPE; // Bullet takes the type for custom shapes to mean a distance field
}

void BlockShape::getAabb(const btTransform &transform, btVector3 &min, btVector3 &max) const {
    btTransformAabb(btVector3(0, 0, 0), size, 0, transform, min, max);
}

void BlockShape::processAllTriangles(btTriangleCallback *callback, const btVector3 &min, const btVector3 &max) const {
    Walk walk{callback, scale};
    source->each_box(holder, plain(min / scale), plain(max / scale), emit_faces, &walk);
}

bool BlockShape::cast(const btVector3 &from, const btVector3 &to, double &fraction, btVector3 &normal) const {
    RtTriple out;
    if (!source->cast(holder, plain(from / scale), plain(to / scale), &fraction, &out)) {
        return false;
    }
    normal = {out.x, out.y, out.z};
    return true;
}

// A contact's normal may lean only over an edge that is really there. Otherwise what slides along a floor would trip.
bool BlockShape::smooth_contact(btManifoldPoint &point, const btCollisionObjectWrapper *body, int, int,
                                const btCollisionObjectWrapper *other, int face, int open) {
    if (other->getCollisionShape()->getShapeType() != TRIANGLE_SHAPE_PROXYTYPE) {
        return false;
    }
    const btVector3 *corners = static_cast<const btTriangleShape *>(other->getCollisionShape())->m_vertices1;
    const btTransform &pose = other->getCollisionObject()->getWorldTransform();
    btVector3 given = point.m_normalWorldOnB * pose.getBasis(), place = pose.invXform(point.m_positionWorldOnB);
    btVector3 normal(0, 0, 0);
    for (int side = 0; side < 6; side++) {
        int axis = FACES[side].axis, sign = FACES[side].sign;
        bool at_edge = std::abs(place[axis] - corners[sign > 0 ? 2 : 0][axis]) < ON_EDGE;
        bool is_real = axis == FACES[face].axis ? side == face : at_edge && (open & 1 << side);
        normal[axis] += is_real && given[axis] * sign > 0 ? given[axis] : 0;
    }
    if (normal.length() < ON_EDGE) {
        normal.setZero();
        normal[FACES[face].axis] = FACES[face].sign;
    }
    point.m_normalWorldOnB = pose.getBasis() * normal.normalized();
    // The shortest way off one triangle may be sideways, which says nothing of how far a body has sunk through the
    // face.
    const btTransform &own = body->getWorldTransform();
    bool is_in_front = (own.getOrigin() - point.m_positionWorldOnB).dot(point.m_normalWorldOnB) > 0;
    if (point.m_distance1 < -DEEP && normal.normalized().dot(given) < 0.5 && is_in_front) {
        const auto *convex = static_cast<const btConvexShape *>(body->getCollisionShape());
        point.m_positionWorldOnA = own * convex->localGetSupportingVertex(-point.m_normalWorldOnB * own.getBasis());
        point.m_localPointA = body->getCollisionObject()->getWorldTransform().invXform(point.m_positionWorldOnA);
    }
    point.m_distance1 = (point.m_positionWorldOnA - point.m_positionWorldOnB).dot(point.m_normalWorldOnB);
    point.m_positionWorldOnB = point.m_positionWorldOnA - point.m_normalWorldOnB * point.m_distance1;
    point.m_localPointB = pose.invXform(point.m_positionWorldOnB);
    return true;
}

} // namespace craft
