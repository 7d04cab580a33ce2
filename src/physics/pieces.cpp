// Turns a body's shape into Box2D fixtures. They have no density: Box2D works out mass in floats, and aborts when
// rounding eats the inertia of a small shape far from its body's origin. It is worked out here instead.
#include "physics/parts.h"

extern "C" {
#include "physics/convex.h"
}

namespace {

void add_piece(RtBody *body, const b2Shape &shape) {
    b2FixtureDef piece;
    piece.shape = &shape;
    piece.friction = static_cast<float>(body->friction);
    piece.restitution = static_cast<float>(body->restitution);
    piece.isSensor = body->sensor;
    piece.filter = body->filter;
    body->box2d->CreateFixture(&piece);
    body->pieces++;
}

void add_circle(RtBody *body) {
    double radius = body->shape.radius;
    if (radius > 0) {
        b2CircleShape circle;
        circle.m_radius = static_cast<float>(radius);
        add_piece(body, circle);
        double area = M_PI * radius * radius;
        body->spread = {area, {0, 0}, area * radius * radius / 2};
    }
}

// Box2D's own chains collide on one side only, so a chain is a row of edges.
void add_edges(RtBody *body) {
    const std::vector<RtPoint> &points = body->points;
    b2Vec2 from = bounded(points[0], MAX_EXTENT);
    size_t ends = body->shape.loop && points.size() > 2 ? points.size() + 1 : points.size();
    for (size_t i = 1; i < ends; i++) {
        b2Vec2 to = bounded(points[i % points.size()], MAX_EXTENT);
        if (b2Distance(from, to) > b2_linearSlop) {
            b2EdgeShape edge;
            edge.SetTwoSided(from, to);
            add_piece(body, edge);
            from = to;
        }
    }
}

void add_triangle(Spread *spread, RtPoint a, RtPoint b, RtPoint c) {
    auto squared = [](RtPoint p, RtPoint q) { return (p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y); };
    RtPoint corners[] = {a, b, c};
    double area = rt_polygon_area(corners, 3);
    RtPoint center = {(a.x + b.x + c.x) / 3, (a.y + b.y + c.y) / 3};
    double share = area / (spread->area + area);

    spread->inertia += area * (squared(a, b) + squared(b, c) + squared(c, a)) / 36;
    spread->inertia += spread->area * share * squared(center, spread->center);
    spread->center.x += share * (center.x - spread->center.x);
    spread->center.y += share * (center.y - spread->center.y);
    spread->area += area;
}

// Filled in by hand, because b2PolygonShape::Set asserts on thin pieces that are otherwise harmless.
void add_convex(RtBody *body, const RtConvexPiece &piece) {
    Spread own{};
    for (size_t i = 2; i < piece.count; i++) {
        add_triangle(&own, piece.corners[0], piece.corners[i - 1], piece.corners[i]);
        add_triangle(&body->spread, piece.corners[0], piece.corners[i - 1], piece.corners[i]);
    }
    b2PolygonShape polygon;
    polygon.m_count = static_cast<int32>(piece.count);
    polygon.m_centroid = bounded(own.center, MAX_EXTENT);
    for (size_t i = 0; i < piece.count; i++) {
        polygon.m_vertices[i] = bounded(piece.corners[i], MAX_EXTENT);
        b2Vec2 side = bounded(piece.corners[(i + 1) % piece.count], MAX_EXTENT) - polygon.m_vertices[i];
        polygon.m_normals[i] = b2Cross(side, 1.0F);
        polygon.m_normals[i].Normalize();
    }
    add_piece(body, polygon);
}

void add_polygon(RtBody *body) {
    static_assert(RT_MAX_PIECE_CORNERS <= b2_maxPolygonVertices);
    // Rounded first, so that the pieces are convex as Box2D will see them.
    std::vector<RtPoint> outline = body->points;
    for (RtPoint &point : outline) {
        point = widened(bounded(point, MAX_EXTENT));
    }
    std::vector<RtConvexPiece> pieces(outline.size());
    pieces.resize(rt_convex_pieces(outline.data(), outline.size(), b2_linearSlop, pieces.data()));
    for (const RtConvexPiece &piece : pieces) {
        add_convex(body, piece);
    }
}

} // namespace

void build_pieces(RtBody *body) {
    while (b2Fixture *piece = body->box2d->GetFixtureList()) {
        ProxyRemoval removal(body);
        body->box2d->DestroyFixture(piece);
    }
    body->pieces = 0;
    body->spread = {};
    if (body->shape.kind == RT_SHAPE_CIRCLE) {
        add_circle(body);
    } else if (body->shape.kind == RT_SHAPE_POLYGON) {
        add_polygon(body);
    } else if (!body->points.empty()) {
        add_edges(body);
    }
}
