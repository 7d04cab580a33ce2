// Every change of position is a sweep, so nothing that was outside the walker gets inside it. The exception is in
// leave_flat_shapes, for one that starts inside.
#include "aim/volume/walker.h"

#include "aim/volume/capsule.h"
#include "base/numbers.h"

#define MOST_PLANES 12   // that hold it at one place
#define MOST_SLIDES 256  // in one stride
#define MOST_STRIDES 512 // in one move
#define MOST_PUSHES 8    // out of what it starts in

static const RtVec3 up = {0, 1, 0};
static const RtVec3 down = {0, -1, 0};

// How far a move has got. A copy takes back a way that was tried.
typedef struct Progress {
    RtVec3 position; // the capsule's
    double travelled;
    size_t hit_count;
    double fall;     // the downward part of the stride, which is put off once there is ground underfoot
    bool is_blocked; // by something too steep to walk up
    bool is_wedged;  // between such things, so that it cannot fall
} Progress;

typedef struct Walk {
    const RtWalker *walker;
    RtCapsule capsule;
    RtObstacles obstacles;
    double least_rise; // the y of the normal of the steepest ground
    RtRankedHits *hits;
    Progress now;
} Walk;

typedef struct Planes {
    RtVec3 normals[MOST_PLANES];
    int count;
} Planes;

static RtVec3 level(RtVec3 v) {
    return (RtVec3){v.x, 0, v.z};
}

static double foot_height(const Walk *walk) {
    return walk->now.position.y - walk->capsule.radius;
}

static void note_hit(Walk *walk, const RtCapsuleTouch *touch) {
    walk->hits->count = walk->now.hit_count;
    rt_array_each (ranked, walk->hits) {
        if (ranked->draw == touch->facet.draw && rt_vec3_dot(ranked->hit.normal, touch->normal) > 0.999) {
            return;
        }
    }
    *rt_array_push(walk->hits) =
        rt_space_hit(walk->obstacles.space, &touch->facet, touch->gap.place, touch->normal, walk->now.travelled);
    walk->now.hit_count++;
}

// Goes straight until something is in the way, and returns whether it was.
static bool advance(Walk *walk, RtVec3 dir, double length, RtCapsuleTouch *touch) {
    RtRay ray = {walk->now.position, dir};
    bool is_stopped = rt_capsule_sweep(&walk->obstacles, &walk->capsule, ray, length, touch);
    walk->now.position = rt_ray_at(ray, is_stopped ? touch->distance : length);
    walk->now.travelled += is_stopped ? touch->distance : length;
    return is_stopped;
}

static bool is_gentle(const Walk *walk, const RtCapsuleTouch *touch) {
    return touch->normal.y >= walk->least_rise;
}

// The edge of a step meets a round foot as steeply as a cliff does. But a thread that climbs onward from there at the
// steepest slope clears the step, and runs into the cliff.
static bool is_edge_of_step(Walk *walk, const RtCapsuleTouch *touch) {
    const RtCapsule *capsule = &walk->capsule;
    RtVec3 onward = level(rt_vec3_scale(touch->normal, -1));
    if (walk->walker->stair == 0 || touch->normal.y < 1e-3 || !rt_vec3_normalize(&onward) ||
        touch->gap.point.y - foot_height(walk) > walk->walker->stair + 4 * capsule->skin) {
        return false;
    }
    RtRay ray = {rt_vec3_add_scaled(touch->gap.point, rt_vec3_add(touch->normal, up), 2 * capsule->skin),
                 rt_vec3_add_scaled(rt_vec3_scale(onward, cos(walk->walker->slope)), up, sin(walk->walker->slope))};
    RtCapsule thread = {.radius = capsule->skin / 8, .skin = capsule->skin / 16};
    RtCapsuleTouch cliff;
    return !rt_capsule_sweep(&walk->obstacles, &thread, ray, capsule->radius / 8, &cliff);
}

static bool is_ground(Walk *walk, const RtCapsuleTouch *touch) {
    return is_gentle(walk, touch) || is_edge_of_step(walk, touch);
}

// The height of the highest ground that it touches, or -INFINITY.
static double find_ground(Walk *walk) {
    double height = -INFINITY;
    RtCapsuleTouch touch;
    for (size_t cursor = 0; rt_capsule_next_touch(&walk->obstacles, &walk->capsule, walk->now.position,
                                                  4 * walk->capsule.skin, &cursor, &touch);) {
        if (touch.gap.point.y > height && is_ground(walk, &touch)) {
            height = touch.gap.point.y;
        }
    }
    return height;
}

static bool planes_allow(const Planes *planes, RtVec3 motion) {
    double tolerance = 1e-9 * rt_vec3_length(motion);
    for (int i = 0; i < planes->count; i++) {
        if (rt_vec3_dot(planes->normals[i], motion) < -tolerance) {
            return false;
        }
    }
    return true;
}

// The motion nearest to `wish` that goes into none of the planes. It runs along one, or along the crease of two.
static RtVec3 nearest_allowed(const Planes *planes, RtVec3 wish) {
    if (planes_allow(planes, wish)) {
        return wish;
    }
    RtVec3 best = {0, 0, 0};
    double longest = 1e-6 * rt_vec3_length(wish);
    for (int i = 0; i < planes->count; i++) {
        RtVec3 normal = planes->normals[i];
        for (int j = 0; j <= i; j++) {
            RtVec3 crease = rt_vec3_cross(normal, planes->normals[j]);
            RtVec3 motion = j < i && rt_vec3_normalize(&crease)
                                ? rt_vec3_scale(crease, rt_vec3_dot(wish, crease))
                                : rt_vec3_add_scaled(wish, normal, -rt_vec3_dot(wish, normal));
            if (rt_vec3_length(motion) > longest && planes_allow(planes, motion)) {
                best = motion;
                longest = rt_vec3_length(motion);
            }
        }
    }
    return best;
}

// Up a slope, it keeps its heading and its speed if nothing else is in the way.
static RtVec3 climb(const Planes *planes, RtVec3 wish, RtVec3 normal) {
    RtVec3 motion = {wish.x, -rt_vec3_dot(normal, level(wish)) / normal.y, wish.z};
    if (motion.y > wish.y && rt_vec3_normalize(&motion) && planes_allow(planes, motion)) {
        return rt_vec3_scale(motion, rt_vec3_length(wish));
    }
    return nearest_allowed(planes, wish);
}

// Returns the way to go on from a touch. Ground holds it up, and what is too steep gives it no more lift than a wall.
static RtVec3 walk_on(Walk *walk, Planes *planes, const RtCapsuleTouch *touch, RtVec3 *wish) {
    if (wish->y < 0 && is_ground(walk, touch)) {
        walk->now.fall -= wish->y;
        wish->y = 0;
    }
    if (is_gentle(walk, touch)) {
        return climb(planes, *wish, touch->normal);
    }
    RtVec3 wall = level(touch->normal);
    if (touch->normal.y > 0 && rt_vec3_normalize(&wall)) {
        planes->normals[planes->count++] = wall;
    }
    walk->now.is_blocked = true;
    return nearest_allowed(planes, *wish);
}

static void slide(Walk *walk, RtVec3 wish, bool floats) {
    Planes planes = {.count = 0};
    RtVec3 motion = wish;
    for (int i = 0; i < MOST_SLIDES && planes.count + 2 <= MOST_PLANES; i++) {
        double length = rt_vec3_length(motion);
        RtCapsuleTouch touch;
        if (!rt_vec3_normalize(&motion) || !advance(walk, motion, length, &touch)) {
            break;
        }
        note_hit(walk, &touch);
        wish = rt_vec3_scale(wish, 1 - touch.distance / length);
        planes.count = touch.distance > walk->capsule.skin ? 0 : planes.count;
        planes.normals[planes.count++] = touch.normal;
        motion = floats ? nearest_allowed(&planes, wish) : walk_on(walk, &planes, &touch, &wish);
    }
}

// Rises, goes on, and comes down. Returns false if that ends on something too high or too steep.
static bool step_up(Walk *walk, RtVec3 stride, double base) {
    double top = base + walk->walker->stair;
    double before = walk->now.position.y;
    RtCapsuleTouch touch;
    advance(walk, up, fmax(0, top + 2 * walk->capsule.skin - foot_height(walk)), &touch);
    double rise = walk->now.position.y - before;
    slide(walk, level(stride), false);
    if (!advance(walk, down, rise - stride.y, &touch)) {
        return true;
    }
    note_hit(walk, &touch);
    return touch.gap.point.y <= top + 4 * walk->capsule.skin && is_ground(walk, &touch);
}

static void slide_and_fall(Walk *walk, RtVec3 stride) {
    double before = walk->now.position.y;
    slide(walk, stride, false);
    bool is_blocked = walk->now.is_blocked;
    if (walk->now.fall > 0) {
        slide(walk, rt_vec3_scale(down, walk->now.fall), false);
    }
    walk->now.is_wedged =
        walk->now.is_blocked && stride.y < 0 && fabs(before - walk->now.position.y) < -1e-3 * stride.y;
    walk->now.is_blocked = is_blocked;
}

// Going down stairs or a slope, it stays on them. Returns the height of the ground that it finds, or -INFINITY.
static double step_down(Walk *walk, double run) {
    Progress before = walk->now;
    double drop = fmax(walk->walker->stair, fmin(run * tan(walk->walker->slope), walk->capsule.radius));
    RtCapsuleTouch touch;
    if (advance(walk, down, drop + 4 * walk->capsule.skin, &touch) && is_ground(walk, &touch)) {
        note_hit(walk, &touch);
        return touch.gap.point.y;
    }
    walk->now = before;
    return -INFINITY;
}

// `ground` and the result are as from find_ground.
static double take_stride(Walk *walk, RtVec3 stride, double ground) {
    walk->now = (Progress){walk->now.position, walk->now.travelled, walk->now.hit_count};
    Progress start = walk->now;
    double base = fmax(ground, foot_height(walk));
    double run = rt_vec3_length(level(stride));
    slide_and_fall(walk, stride);
    if (walk->now.is_blocked && walk->walker->stair > 0 && stride.y <= 0 && run > 0) {
        RtVec3 reached = walk->now.position;
        walk->now = start;
        if (!step_up(walk, stride, base) ||
            rt_vec3_dot(rt_vec3_sub(walk->now.position, reached), level(stride)) <= 1e-4 * run * run) {
            walk->now = start;
            slide_and_fall(walk, stride); // again, as the attempt has overwritten its hits
        }
    }
    double height = find_ground(walk);
    return height == -INFINITY && ground > -INFINITY && stride.y < 0 ? step_down(walk, run) : height;
}

// In the plane, a shape that holds the capsule's axis has no side to push it out by.
static bool next_flat_shape(Walk *walk, RtVec3 position, size_t *cursor, RtCapsuleTouch *touch) {
    while (rt_capsule_next_touch(&walk->obstacles, &walk->capsule, position, 0, cursor, touch)) {
        if (touch->gap.distance == 0) {
            return true;
        }
    }
    return false;
}

// It hops out of a shape if it is only just in. Otherwise it is free to walk out.
static void leave_flat_shapes(Walk *walk) {
    static const RtVec3 hops[] = {{0, 0, 0}, {0, 0.5, 0}, {0.5, 0, 0}, {-0.5, 0, 0}, {0, -0.5, 0}};
    RtCapsuleTouch touch;
    for (size_t i = 0; i < RT_COUNT(hops); i++) {
        RtVec3 position = rt_vec3_add_scaled(walk->now.position, hops[i], walk->capsule.radius);
        if (!next_flat_shape(walk, position, &(size_t){0}, &touch)) {
            walk->now.position = position;
            return;
        }
    }
    for (size_t cursor = 0; next_flat_shape(walk, walk->now.position, &cursor, &touch);) {
        rt_map_set(&walk->obstacles.passable, touch.facet.draw, walk);
    }
}

// Something may have moved into it since the last frame, as a lift or a door does.
static void push_out(Walk *walk) {
    for (int i = 0; i < MOST_PUSHES; i++) {
        RtCapsuleTouch deepest = {.depth = 0};
        RtCapsuleTouch touch;
        RtVec3 before = walk->now.position;
        for (size_t cursor = 0; rt_capsule_next_touch(&walk->obstacles, &walk->capsule, before, 0, &cursor, &touch);) {
            deepest = touch.depth > deepest.depth ? touch : deepest;
        }
        if (deepest.depth <= 2 * walk->capsule.skin) {
            return;
        }
        note_hit(walk, &deepest);
        slide(walk, rt_vec3_scale(deepest.normal, deepest.depth), true);
        if (rt_vec3_distance(before, walk->now.position) <= walk->capsule.skin) {
            return;
        }
    }
}

// Returns the height of the ground at its end. Strides are short enough to meet stairs one at a time.
static double take_strides(Walk *walk, RtVec3 step) {
    double wanted = walk->walker->stair > 0 ? ceil(4 * rt_vec3_length(level(step)) / walk->capsule.radius) : 1;
    int count = (int)rt_clamp(wanted, 1, MOST_STRIDES);
    double ground = find_ground(walk);
    for (int i = 0; i < count && !walk->obstacles.space->search.failed; i++) {
        ground = take_stride(walk, rt_vec3_scale(step, 1.0 / count), ground);
    }
    return ground;
}

bool rt_walker_move(RtSpace *space, const RtWalker *walker, RtVec3 *position, RtVec3 step, RtRankedHits *hits) {
    double radius = walker->radius;
    RtVec3 start = {position->x, position->y + (walker->height > 0 ? radius : 0), space->planar ? 0 : position->z};
    double skin = fmin(radius / 100, 1e-5 * radius + 2 * RT_FLOAT_STEP * rt_vec3_sum_of_sizes(start));
    Walk walk = {
        .walker = walker,
        .capsule = {radius, fmax(0, walker->height - 2 * radius), skin},
        .obstacles = {space, radius + walker->stair},
        .least_rise = fmax(cos(walker->slope) - 1e-6, 1e-3),
        .hits = hits,
        .now = {start},
    };
    if (space->planar) {
        position->z += step.z;
        step.z = 0;
        leave_flat_shapes(&walk);
    }
    push_out(&walk);
    if (walker->floats) {
        slide(&walk, step, true);
    }
    double ground = walker->floats ? find_ground(&walk) : take_strides(&walk, step);
    rt_obstacles_free(&walk.obstacles);
    hits->count = walk.now.hit_count;
    *position = rt_vec3_add(*position, rt_vec3_sub(walk.now.position, start));
    return ground > -INFINITY || walk.now.is_wedged;
}
