// What the shapes that a ball touches do to it: stop rather than crush it, bounce it, hold it up and drag on it.
#include "aim/sweep/world.h"
#include "base/numbers.h"

// A wedge that would squirt a ball out at more than this many times its own speed is crushing it.
static const double TIGHTEST_WEDGE = 20;

// A ball that slides into a bend of up to 25 degrees rolls round it, so a polyline can stand for a curve.
static const double GENTLE_BEND_COSINE = 0.906;

// A ball in a hollow stops rocking once it would climb out by less than this share of its radius.
static const double LEAST_ROCKING = 1e-3;

// A supported ball's flight is reviewed this often in a step, and whenever its support has turned this many radians.
static const double REVIEWS_PER_STEP = 8;
static const double TURN_PER_REVIEW = 0.02;

static double closing_speed(const RtFlyer *flyer, const RtSurfaceTouch *touch) {
    return rt_vec2_dot(rt_vec2_sub(touch->vel, flyer->flight.vel), touch->normal);
}

static double rest_speed(const RtSweepWorld *world, const RtFlyer *flyer, const RtSurfaceTouch *touch) {
    double pressed = fmax(-rt_vec2_dot(world->sweep->gravity, touch->normal), 0) * RT_REST_TIME;
    return touch->noise + (flyer->piled ? world->rest_speed : pressed);
}

// Forgets corners that the ball only skims, such as the joint between two segments in a straight line.
static void drop_grazes(RtSweepWorld *world, const RtFlyer *flyer) {
    size_t kept = 0;
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(flyer, touch);
        if (closing > touch->noise && touch->swing == 0) {
            double sine = closing / rt_vec2_distance(touch->vel, flyer->flight.vel);
            if (sine < 0.1 && touch->gap - touch->curve * sine * sine / 2 > -touch->skin / 8) {
                continue;
            }
        }
        world->touches.items[kept++] = *touch;
    }
    world->touches.count = kept;
}

// Changes a velocity as little as will keep a ball out of all that it touches.
static bool confine_velocity(RtSweepWorld *world, RtVec2 *vel) {
    world->fences.count = 0;
    rt_array_each (touch, &world->touches) {
        *rt_array_push(&world->fences) = (RtFence){touch->normal, rt_vec2_dot(touch->vel, touch->normal)};
    }
    return rt_fences_confine(world->fences.items, world->fences.count, vel);
}

static bool is_crushed(RtSweepWorld *world, const RtFlyer *flyer) {
    double push = 0;
    rt_array_each (touch, &world->touches) {
        push = fmax(push, rt_vec2_dot(touch->vel, touch->normal) - touch->skin);
    }
    if (push == 0) {
        return false;
    }
    RtVec2 escape = {0};
    return flyer->squeezed || !confine_velocity(world, &escape) || rt_vec2_length(escape) > TIGHTEST_WEDGE * push;
}

static void halt_crushers(RtSweepWorld *world, RtFlyer *flyer) {
    while (is_crushed(world, flyer)) {
        rt_array_each (touch, &world->touches) {
            if (rt_vec2_dot(touch->vel, touch->normal) > 0) {
                rt_mover_halt(world, touch->mover);
            }
        }
        rt_find_touches(world, flyer, 0);
    }
}

// Sets the ball's velocity relative to a surface, after friction has taken its share of an impulse of `jolt`.
static void leave_surface(RtSweepWorld *world, RtFlyer *flyer, const RtSurfaceTouch *touch, double away, double slip,
                          double jolt) {
    double grip = world->movers[touch->mover].shape->friction * jolt;
    slip -= rt_clamp(slip, -grip, grip);
    RtVec2 vel = rt_vec2_add(touch->vel, rt_vec2_turn((RtVec2){away, slip}, touch->normal));
    flyer->flight.vel = rt_vec2_limit(vel, world->sweep->max_speed);
    // A surface that is faster than the cap still carries the ball before it.
    flyer->flight.vel = rt_vec2_add_scaled(flyer->flight.vel, touch->normal, fmax(closing_speed(flyer, touch), 0));
}

static double slip_speed(const RtFlyer *flyer, const RtSurfaceTouch *touch) {
    return rt_vec2_cross(touch->normal, rt_vec2_sub(flyer->flight.vel, touch->vel));
}

static bool is_gentle_bend(const RtSweepWorld *world, const RtFlyer *flyer, const RtSurfaceTouch *ahead) {
    bool still = rt_mover_is_still(&world->movers[ahead->mover]);
    rt_array_each (touch, &world->touches) {
        bool joined = touch->mover == ahead->mover || (still && rt_mover_is_still(&world->movers[touch->mover]));
        if (touch != ahead && joined && rt_vec2_dot(touch->normal, ahead->normal) > GENTLE_BEND_COSINE &&
            fabs(closing_speed(flyer, touch)) <= touch->noise) {
            return true;
        }
    }
    return false;
}

// The touch that is closing fastest, among those that are more than resting; or NULL.
static const RtSurfaceTouch *hardest_impact(const RtSweepWorld *world, const RtFlyer *flyer) {
    const RtSurfaceTouch *hardest = NULL;
    double fastest = 0;
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(flyer, touch);
        if (closing > fastest && closing > rest_speed(world, flyer, touch)) {
            hardest = touch;
            fastest = closing;
        }
    }
    return hardest;
}

static void rebound(RtSweepWorld *world, int index, const RtSurfaceTouch *touch) {
    RtFlyer *flyer = &world->flyers[index];
    double bounce = world->movers[touch->mover].shape->bounce;
    double closing = closing_speed(flyer, touch);
    double slip = slip_speed(flyer, touch);
    flyer->rattles++;
    if (bounce <= 1 && is_gentle_bend(world, flyer, touch)) { // keeps the speed that a bounce would have left it
        leave_surface(world, flyer, touch, 0, copysign(hypot(slip, bounce * closing), slip), closing);
        return;
    }
    leave_surface(world, flyer, touch, bounce * closing, slip, (1 + bounce) * closing);
    flyer->piled = false;
    flyer->pull = world->sweep->gravity;
    *rt_array_push(world->impacts) = (RtImpact){
        .ball = index,
        .other = touch->mover,
        .point = touch->point,
        .normal = touch->normal,
        .time = world->now,
        .speed = closing,
    };
}

// Takes away what closing speed is left, with no bounce.
static void come_to_rest(RtSweepWorld *world, RtFlyer *flyer) {
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(flyer, touch);
        if (closing > touch->noise && world->movers[touch->mover].shape->friction > 0) {
            leave_surface(world, flyer, touch, 0, slip_speed(flyer, touch), closing);
        }
    }
    flyer->flight.vel = rt_vec2_limit(flyer->flight.vel, world->sweep->max_speed);
    if (!confine_velocity(world, &flyer->flight.vel)) {
        flyer->flight.vel = (RtVec2){0};
    }
}

// The ball's pull, less any that would take it past the speed cap.
static RtVec2 capped_pull(const RtSweepWorld *world, const RtFlyer *flyer) {
    RtVec2 vel = flyer->flight.vel;
    RtVec2 later = rt_vec2_add_scaled(vel, flyer->pull, world->step);
    if (rt_vec2_length(later) <= world->sweep->max_speed) {
        return flyer->pull;
    }
    later = rt_vec2_limit(later, fmax(world->sweep->max_speed, rt_vec2_length(vel)));
    return rt_vec2_scale(rt_vec2_sub(later, vel), 1 / world->step);
}

// Adds the friction of the touch that bears a `load`. Returns the time until the ball stops sliding on it.
static double drag(RtSweepWorld *world, RtFlyer *flyer, const RtSurfaceTouch *touch, double load) {
    double grip = world->movers[touch->mover].shape->friction * load;
    if (grip == 0) {
        return INFINITY;
    }
    RtFlight *flight = &flyer->flight;
    RtVec2 tangent = rt_vec2_perpendicular(touch->normal);
    double slip = slip_speed(flyer, touch);
    double slip_rate = rt_vec2_dot(rt_vec2_sub(flight->acc, touch->acc), tangent);
    bool sliding = fabs(slip) > touch->noise;
    double friction = sliding ? copysign(grip, slip) : rt_clamp(slip_rate, -grip, grip);
    if (!sliding && fabs(slip_rate) <= grip) {
        flight->vel = rt_vec2_add_scaled(flight->vel, tangent, -slip);
    }
    flight->acc = rt_vec2_add_scaled(flight->acc, tangent, -friction);
    rt_fences_confine(world->fences.items, world->fences.count, &flight->acc);

    slip_rate = rt_vec2_dot(rt_vec2_sub(flight->acc, touch->acc), tangent);
    return sliding && slip * slip_rate < 0 ? -slip / slip_rate : INFINITY;
}

static bool is_resting_on(const RtFlyer *flyer, const RtSurfaceTouch *touch) {
    return closing_speed(flyer, touch) >= -touch->noise;
}

// Sets the ball's acceleration, and returns how long it holds for. A support pushes square to the ball's path, so
// one that is still does no work on it.
static double support(RtSweepWorld *world, RtFlyer *flyer) {
    RtFlight *flight = &flyer->flight;
    RtVec2 pull = capped_pull(world, flyer);
    world->fences.count = 0;
    rt_array_each (touch, &world->touches) {
        if (is_resting_on(flyer, touch)) {
            *rt_array_push(&world->fences) = (RtFence){touch->normal, touch->least_acc};
        }
    }
    flight->acc = pull;
    if (!rt_fences_confine(world->fences.items, world->fences.count, &flight->acc)) {
        flight->acc = (RtVec2){0};
    }

    const RtSurfaceTouch *bearer = NULL;
    double load = 0;
    double swing = 0;
    rt_array_each (touch, &world->touches) {
        double share = rt_vec2_dot(rt_vec2_sub(flight->acc, pull), touch->normal);
        if (share > 0 && is_resting_on(flyer, touch)) {
            swing = fmax(swing, touch->swing);
            bearer = share > load ? touch : bearer;
            load = fmax(load, share);
        }
    }
    if (!bearer) {
        return INFINITY;
    }
    double until_stuck = drag(world, flyer, bearer, load);
    if (!flyer->riding && rt_vec2_length(flight->vel) + rt_vec2_length(flight->acc) * world->step <= bearer->noise) {
        *flight = (RtFlight){.pos = flight->pos};
        return INFINITY;
    }
    double review = fmin(world->step / REVIEWS_PER_STEP, swing > 0 ? TURN_PER_REVIEW / swing : INFINITY);
    return fmin(until_stuck, review);
}

// Left alone, such a ball would cross the bottom ever more often, and never come to rest.
static bool has_settled_in_hollow(RtSweepWorld *world, const RtFlyer *flyer) {
    double speed = rt_vec2_length(flyer->flight.vel);
    double climb = -rt_vec2_dot(flyer->pull, flyer->flight.vel); // its deceleration, times its speed
    if (world->touches.count < 2 || flyer->riding || flyer->piled ||
        speed * speed * speed >= 2 * climb * LEAST_ROCKING * flyer->radius) {
        return false;
    }
    RtVec2 fall = flyer->pull;
    return confine_velocity(world, &fall) && fall.x == 0 && fall.y == 0;
}

double rt_meet_shapes(RtSweepWorld *world, int index) {
    RtFlyer *flyer = &world->flyers[index];
    rt_leave_shapes(world, flyer, false);
    halt_crushers(world, flyer);
    drop_grazes(world, flyer);

    while (flyer->rattles < RT_JAMMED) {
        const RtSurfaceTouch *impact = hardest_impact(world, flyer);
        if (!impact) {
            break;
        }
        rebound(world, index, impact);
    }
    come_to_rest(world, flyer);

    flyer->riding = false;
    rt_array_each (touch, &world->touches) {
        flyer->riding |= !rt_mover_is_still(&world->movers[touch->mover]);
    }
    if (has_settled_in_hollow(world, flyer)) {
        flyer->flight.vel = (RtVec2){0};
    }
    return support(world, flyer);
}
