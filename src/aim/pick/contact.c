// Casts that have width, or that run in the plane of a 2D scene. They report where they first touch each draw.
#include "aim/pick/convex.h"
#include "aim/pick/search.h"
#include "aim/pick/stencil.h"
#include "aim/pick/texels.h"

// How many times a triangle is halved in looking for the solid texels that a sphere touches.
#define MOST_HALVINGS 28
// After this many in one cast, or as many texels along a thin ray, a triangle that is first touched on a hole counts as
// all hole.
#define MOST_HALVINGS_IN_ALL 2000000
#define OUTLINE_REACH 4 // texels round a hit that decide its normal

typedef struct Corner {
    RtVec3 position;
    RtSpot spot;
} Corner;

typedef struct Contact {
    RtSearch *search;
    const RtDraw *draw; // a filter may have its image replaced by a copy
    RtSphereCast cast;  // `far` comes in as touches are found
    RtMeshWalk walk;
    bool has_stencil;  // its shader decides where the holes are
    uint32_t instance; // of the triangle being tried, from 1
    bool found;
    RtIntersection strike;
} Contact;

static RtVec3 flatten(const Contact *contact, RtVec3 v) {
    return (RtVec3){v.x, v.y, contact->search->planar ? 0 : v.z};
}

static void keep_touch(Contact *contact, const RtSphereTouch *touch, const RtSpot *spot) {
    contact->strike.distance = contact->cast.far = touch->distance;
    contact->strike.point = touch->point;
    contact->strike.normal = rt_vec3_add(touch->normal, (RtVec3){0, 0, 0}); // the sum has no -0
    contact->strike.spot = *spot;
    contact->strike.instance = contact->instance;
    contact->found = true;
}

static Corner blend(const Corner corners[3], double u, double v) {
    const double weights[3] = {1 - u - v, u, v};
    Corner sum = {.spot = {.triangle = corners[0].spot.triangle, .has_uv = corners[0].spot.has_uv}};
    for (int i = 0; i < 3; i++) {
        sum.position = rt_vec3_add_scaled(sum.position, corners[i].position, weights[i]);
        sum.spot.position = rt_vec3_add_scaled(sum.spot.position, corners[i].spot.position, weights[i]);
        sum.spot.uv = rt_vec2_add_scaled(sum.spot.uv, corners[i].spot.uv, weights[i]);
    }
    return sum;
}

// The corner at the start of the edge that crosses most texels, or -1 if the triangle is too small to halve.
static int longest_edge(const Contact *contact, const Corner corners[3]) {
    int longest = -1;
    double most = 1;
    for (int i = 0; i < 3; i++) {
        RtVec2 step = rt_vec2_sub(corners[(i + 1) % 3].spot.uv, corners[i].spot.uv);
        double texels =
            rt_vec2_length((RtVec2){step.x * contact->draw->image->width, step.y * contact->draw->image->height});
        if (texels > most) {
            most = texels;
            longest = i;
        }
    }
    return longest;
}

// How far a point that moves at `rate` has to go to reach the next whole number.
static double to_next_whole(double value, double rate) {
    return rate == 0 ? INFINITY : ((rate > 0 ? floor(value) + 1 : ceil(value) - 1) - value) / rate;
}

// Takes a thin ray in the plane on from a hole, texel by texel, until it meets a solid one or leaves the triangle.
static bool march_to_solid(Contact *contact, const Corner corners[3], RtSphereTouch *touch) {
    RtVec3 dir = contact->cast.ray.dir;
    RtVec3 first = rt_vec3_sub(corners[1].position, corners[0].position);
    RtVec3 second = rt_vec3_sub(corners[2].position, corners[0].position);
    RtVec2 rate = rt_vec2_scale((RtVec2){rt_vec3_cross(dir, second).z, rt_vec3_cross(first, dir).z},
                                1 / rt_vec3_cross(first, second).z);
    const double weights[] = {1 - touch->u - touch->v, touch->u, touch->v};
    const double rates[] = {-rate.x - rate.y, rate.x, rate.y};
    double length = contact->cast.far - touch->distance;
    for (int i = 0; i < 3; i++) {
        bool is_leaving = rates[i] < -1e-12 * (fabs(rate.x) + fabs(rate.y));
        length = is_leaving ? fmin(length, weights[i] / -rates[i]) : length;
    }
    RtVec2 start = blend(corners, touch->u, touch->v).spot.uv;
    RtVec2 drift = rt_vec2_sub(blend(corners, rate.x, rate.y).spot.uv, corners[0].spot.uv);
    RtVec2 size = {contact->draw->image->width, contact->draw->image->height};
    double nudge = 1e-6 / (fabs(drift.x) * size.x + fabs(drift.y) * size.y); // into the next texel
    for (double gone = 0; gone + nudge < length && contact->search->halvings++ < MOST_HALVINGS_IN_ALL;) {
        RtVec2 uv = rt_vec2_add_scaled(start, drift, gone + nudge);
        if (rt_search_is_solid(contact->search, contact->draw, &(RtSpot){.uv = uv, .has_uv = true})) {
            gone += nudge;
            *touch = (RtSphereTouch){touch->distance + gone, rt_vec3_add_scaled(touch->point, dir, gone),
                                     rt_vec3_scale(dir, -1), touch->u + rate.x * gone, touch->v + rate.y * gone};
            return true;
        }
        gone += nudge +
                fmin(to_next_whole(uv.x * size.x, drift.x * size.x), to_next_whole(uv.y * size.y, drift.y * size.y));
    }
    return false;
}

// A sphere that starts over a hole may meet the rim without coming any closer to the triangle.
static bool starts_over_hole(const Contact *contact, const Corner corners[3], RtVec3 first, RtVec3 second) {
    RtVec3 offset = rt_vec3_sub(contact->cast.ray.origin, corners[0].position);
    RtVec2 place = rt_nearest_in_triangle(first, second, offset);
    Corner nearest = blend(corners, place.x, place.y);
    return rt_vec3_distance(nearest.position, contact->cast.ray.origin) < contact->cast.radius &&
           !rt_search_is_solid(contact->search, contact->draw, &nearest.spot);
}

static void touch_triangle(Contact *contact, const Corner corners[3], int halvings_left);

static void touch_halves(Contact *contact, const Corner corners[3], int halvings_left) {
    int edge = halvings_left > 0 ? longest_edge(contact, corners) : -1;
    if (edge >= 0 && contact->search->halvings < MOST_HALVINGS_IN_ALL) {
        contact->search->halvings++;
        Corner turned[3] = {corners[edge], corners[(edge + 1) % 3], corners[(edge + 2) % 3]};
        Corner middle = blend(turned, 0.5, 0);
        int nearer = rt_vec3_dot(rt_vec3_sub(turned[1].position, turned[0].position), contact->cast.ray.dir) < 0;
        touch_triangle(contact, (Corner[]){turned[nearer], middle, turned[2]}, halvings_left - 1);
        touch_triangle(contact, (Corner[]){turned[1 - nearer], middle, turned[2]}, halvings_left - 1);
    }
}

// Where the first touch is on a hole, something solid may lie further in, so each half is tried in turn.
static void touch_triangle(Contact *contact, const Corner corners[3], int halvings_left) {
    RtVec3 first = rt_vec3_sub(corners[1].position, corners[0].position);
    RtVec3 second = rt_vec3_sub(corners[2].position, corners[0].position);
    if (!(rt_vec3_sum_of_sizes(rt_vec3_cross(first, second)) > 0)) {
        return;
    }
    RtSphereTouch touch;
    if (!rt_touch_triangle(&contact->cast, corners[0].position, first, second, &touch)) {
        if (contact->draw->image && starts_over_hole(contact, corners, first, second)) {
            touch_halves(contact, corners, halvings_left);
        }
        return;
    }
    if (contact->found && touch.distance >= contact->cast.far) {
        return;
    }
    RtSpot spot = blend(corners, touch.u, touch.v).spot;
    bool is_solid = rt_search_is_solid(contact->search, contact->draw, &spot);
    if (!is_solid && contact->cast.radius == 0) {
        if (!march_to_solid(contact, corners, &touch)) {
            return;
        }
        spot = blend(corners, touch.u, touch.v).spot;
        is_solid = true;
    }
    if (is_solid) {
        const char *part;
        if (rt_search_accepts(contact->search, contact->draw, contact->strike.on_mesh ? &spot : NULL, &part)) {
            keep_touch(contact, &touch, &spot);
        }
    } else {
        touch_halves(contact, corners, halvings_left);
    }
}

static void touch_stencil(Contact *contact, const Corner corners[3], size_t triangle, bool is_front) {
    RtSearch *search = contact->search;
    RtStencil stencil =
        rt_stencil_of(search, search->layer, contact->strike.draw, &contact->walk.drawn, triangle, is_front);
    const RtVec3 positions[3] = {corners[0].position, corners[1].position, corners[2].position};
    RtSphereTouch touch;
    if (rt_stencil_touch(&stencil, &contact->cast, positions, &touch) &&
        (!contact->found || touch.distance < contact->cast.far)) {
        RtSpot spot = blend(corners, touch.u, touch.v).spot;
        const char *part;
        if (rt_search_accepts(search, contact->draw, &spot, &part)) {
            keep_touch(contact, &touch, &spot);
        }
    }
}

static void touch_leaf(void *context, uint32_t leaf) {
    Contact *contact = context;
    const RtDrawnMesh *drawn = &contact->walk.drawn;
    const RtTrianglePack *pack = &contact->walk.triangles->packs[leaf];
    RtVec3 sight = contact->search->planar ? contact->search->layer->view.forward : contact->cast.ray.dir;
    for (int lane = 0; lane < RT_BVH_WIDTH; lane++) {
        if (!rt_pack_holds(pack, lane)) {
            continue;
        }
        Corner corners[3];
        for (int i = 0; i < 3; i++) {
            corners[i].spot = rt_drawn_spot(drawn, pack->numbers[lane], (double[]){i == 0, i == 1, i == 2});
            corners[i].position = flatten(contact, rt_drawn_corner(drawn, pack->numbers[lane], i));
        }
        RtVec3 normal = rt_vec3_cross(rt_vec3_sub(corners[1].position, corners[0].position),
                                      rt_vec3_sub(corners[2].position, corners[0].position));
        if (!rt_search_sees(contact->search, drawn->mesh, normal, sight)) {
            continue;
        }
        contact->instance = rt_drawn_instance(drawn, pack->numbers[lane]);
        if (contact->has_stencil) {
            touch_stencil(contact, corners, pack->numbers[lane],
                          rt_layer_shows_front(contact->search->layer, normal, sight));
        } else {
            touch_triangle(contact, corners, MOST_HALVINGS);
        }
    }
    rt_mesh_walk_shorten(&contact->walk, contact->cast.far);
}

static void touch_sprite(Contact *contact, const RtPlate *plate) {
    RtImage *image = contact->draw->image;
    if (image->drawn_into) {
        contact->search->index->renderer.fetch_image(image);
    }
    RtSphereTouch touch;
    if (rt_touch_texels(&contact->cast, plate, image, contact->search->query->alpha, &touch)) {
        keep_touch(contact, &touch, &(RtSpot){.uv = {touch.u, touch.v}, .has_uv = true});
    }
}

static void touch_plate(Contact *contact, RtPlate plate) {
    plate =
        (RtPlate){flatten(contact, plate.center), flatten(contact, plate.u), flatten(contact, plate.v), plate.round};
    bool has_uv = contact->draw->kind != RT_DRAW_LINE;
    if (plate.round) {
        RtSphereTouch touch;
        if (rt_vec3_sum_of_sizes(rt_vec3_cross(plate.u, plate.v)) > 0 &&
            rt_touch_ellipse(&contact->cast, plate.center, plate.u, plate.v, &touch) &&
            (!contact->found || touch.distance < contact->cast.far)) {
            keep_touch(contact, &touch, &(RtSpot){.uv = {(touch.u + 1) / 2, (touch.v + 1) / 2}, .has_uv = has_uv});
        }
        return;
    }
    if (contact->draw->image && contact->cast.radius > 0 && contact->search->query->alpha > 0) {
        touch_sprite(contact, &plate);
        return;
    }
    Corner corners[4];
    for (int i = 0; i < 4; i++) {
        RtVec2 uv = {i & 1, i >> 1};
        corners[i] = (Corner){rt_plate_at(&plate, 2 * uv.x - 1, 2 * uv.y - 1), {.uv = uv, .has_uv = has_uv}};
    }
    touch_triangle(contact, corners, MOST_HALVINGS);
    touch_triangle(contact, corners + 1, MOST_HALVINGS);
}

// A thin ray that stops inside a sprite has met the edge of a texel. The outline's normal points at the holes nearby.
static void follow_outline(Contact *contact, const RtPlate *plate) {
    RtVec2 toward_holes = {0, 0};
    RtVec2 texel = {1.0 / contact->draw->image->width, 1.0 / contact->draw->image->height};
    for (int y = -OUTLINE_REACH; y <= OUTLINE_REACH; y++) {
        for (int x = -OUTLINE_REACH; x <= OUTLINE_REACH; x++) {
            RtVec2 uv = rt_vec2_add(contact->strike.spot.uv, (RtVec2){x * texel.x, y * texel.y});
            bool outside = uv.x < 0 || uv.x > 1 || uv.y < 0 || uv.y > 1;
            if (x * x + y * y <= OUTLINE_REACH * OUTLINE_REACH &&
                (outside || !rt_search_is_solid(contact->search, contact->draw, &(RtSpot){.uv = uv, .has_uv = true}))) {
                toward_holes = rt_vec2_add(toward_holes, (RtVec2){x, y});
            }
        }
    }
    RtVec3 tangent =
        rt_vec3_add_scaled(rt_vec3_scale(plate->u, -toward_holes.y * texel.x), plate->v, toward_holes.x * texel.y);
    rt_touch_face_outline(&contact->cast, tangent, &contact->strike.normal);
}

static bool is_within_border(RtVec2 uv) {
    return fabs(uv.x - 0.5) < 0.499999 && fabs(uv.y - 0.5) < 0.499999;
}

void rt_touch_draw(RtSearch *search, uint32_t index) {
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    Contact contact = {search, draw, {search->ray, search->radius, search->far}};
    contact.strike = (RtIntersection){.draw = index, .on_mesh = mesh != NULL};
    if (mesh) {
        contact.has_stencil = rt_mesh_has_stencil(search->index, mesh);
        if (rt_mesh_walk_begin(search, index, search->radius, &contact.walk)) {
            rt_bvh_walk(&contact.walk.triangles->bvh, &contact.walk.ray, touch_leaf, &contact);
        }
    } else {
        RtPlate plates[RT_MOST_PLATES];
        int count = rt_draw_plates(draw, plates);
        for (int i = 0; i < count; i++) {
            touch_plate(&contact, plates[i]);
        }
        if (contact.found && draw->image && search->radius == 0 && contact.strike.distance > 0 &&
            is_within_border(contact.strike.spot.uv)) {
            follow_outline(&contact, &plates[0]);
        }
    }
    if (contact.found) {
        contact.strike.blur = RT_FLOAT_STEP * (rt_vec3_sum_of_sizes(contact.strike.point) + contact.strike.distance);
        rt_search_offer(search, &contact.strike);
    }
}
