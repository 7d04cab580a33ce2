// Makes Bullet's shapes from forms.
#include "craft/physics/parts.h"

#include <BulletCollision/CollisionShapes/btShapeHull.h>
#include <cmath>

namespace craft {
namespace {

constexpr int MOST_HULL_POINTS = 300;
constexpr double HULL_MARGIN = 0.004;
constexpr size_t MOST_QUANTIZED_TRIANGLES = 1 << 21;

double extent(double length) {
    return std::clamp(std::abs(length), MIN_EXTENT, MAX_EXTENT);
}

btCollisionShape *make_hull(const RtForm &form) {
    auto hull = std::make_unique<btConvexHullShape>();
    hull->setMargin(0);
    for (size_t i = 0; i < 3 * form.triangle_count; i++) {
        const float *at = form.corners[i].position;
        hull->addPoint(bounded({at[0], at[1], at[2]}, MAX_EXTENT), false);
    }
    btShapeHull simpler(hull.get());
    if (hull->getNumPoints() > MOST_HULL_POINTS && simpler.buildHull(0, 1)) {
        hull = std::make_unique<btConvexHullShape>(&simpler.getVertexPointer()->x(), simpler.numVertices());
    }
    hull->setMargin(HULL_MARGIN);
    hull->recalcLocalAabb();
    return hull.release();
}

btCollisionShape *make_mesh(Shapes &shapes, const RtForm &form) {
    btIndexedMesh mesh;
    mesh.m_numTriangles = static_cast<int>(form.triangle_count);
    mesh.m_numVertices = 3 * mesh.m_numTriangles;
    shapes.indices.resize(mesh.m_numVertices);
    for (int i = 0; i < mesh.m_numVertices; i++) {
        shapes.indices[i] = i;
    }
    mesh.m_triangleIndexBase = reinterpret_cast<const unsigned char *>(&shapes.indices[0]);
    mesh.m_triangleIndexStride = 3 * sizeof(int);
    mesh.m_vertexBase = reinterpret_cast<const unsigned char *>(form.corners);
    mesh.m_vertexStride = sizeof(RtCorner);
    mesh.m_vertexType = PHY_FLOAT;
    shapes.triangles = std::make_unique<btTriangleIndexVertexArray>();
    shapes.triangles->addIndexedMesh(mesh);
    return new btBvhTriangleMeshShape(shapes.triangles.get(), form.triangle_count < MOST_QUANTIZED_TRIANGLES);
}

btCollisionShape *make_shape(Shapes &shapes, const RtForm &form, bool dynamic) {
    switch (form.kind) {
    case RT_FORM_BOX: {
        btVector3 half = btVector3(extent(form.size.x), extent(form.size.y), extent(form.size.z)) / 2;
        shapes.inner_radius = half[half.minAxis()];
        return new btBoxShape(half);
    }
    case RT_FORM_SPHERE:
        shapes.inner_radius = extent(form.radius);
        return new btSphereShape(extent(form.radius));
    case RT_FORM_CAPSULE:
        shapes.inner_radius = extent(form.radius);
        return new btCapsuleShape(extent(form.radius), extent(form.height));
    case RT_FORM_TRIANGLES:
        return dynamic ? make_hull(form) : make_mesh(shapes, form);
    case RT_FORM_BLOCKS:
        break;
    }
    auto *blocks = new BlockShape(form);
    shapes.blocks = blocks;
    return blocks;
}

} // namespace

Shapes::Shapes(const RtForm *forms, size_t count, bool dynamic) {
    std::vector<btVector3> offsets;
    for (const RtForm *form = forms; form < forms + count; form++) {
        if (form->kind != RT_FORM_TRIANGLES || form->triangle_count > 0) {
            holders.push_back(rt_retain(form->holder));
            owned.emplace_back(make_shape(*this, *form, dynamic));
            offsets.push_back(bounded(form->offset, MAX_EXTENT));
        }
    }
    if (owned.empty()) {
        owned.emplace_back(new btEmptyShape);
    } else if (owned.size() > 1 || !offsets[0].isZero()) {
        auto *compound = new btCompoundShape(false);
        for (size_t i = 0; i < owned.size(); i++) {
            compound->addChildShape(btTransform(btQuaternion::getIdentity(), offsets[i]), owned[i].get());
        }
        owned.emplace_back(compound);
        inner_radius = 0;
    }
    whole = owned.back().get();
}

Shapes::~Shapes() {
    for (RtResource *holder : holders) {
        rt_release(holder);
    }
}

} // namespace craft
