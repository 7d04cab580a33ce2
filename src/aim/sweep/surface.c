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

static double closing_speed(const RtMovingBall *ball, const RtSurfaceTouch *touch) {
    return rt_vec2_dot(rt_vec2_sub(touch->vel, ball->flight.vel), touch->normal);
}

static double rest_speed(const RtSweepWorld *world, const RtMovingBall *ball, const RtSurfaceTouch *touch) {
    double pressed = fmax(-rt_vec2_dot(world->sweep->gravity, touch->normal), 0) * RT_REST_TIME;
    return touch->noise + (ball->piled ? world->rest_speed : pressed);
}

// Forgets corners that the ball only skims, such as the joint between two segments in a straight line.
static void drop_grazes(RtSweepWorld *world, const RtMovingBall *ball) {
    size_t kept = 0;
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(ball, touch);
        if (closing > touch->noise && touch->swing == 0) {
            double sine = closing / rt_vec2_distance(touch->vel, ball->flight.vel);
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
    world->half_planes.count = 0;
    rt_array_each (touch, &world->touches) {
        *rt_array_push(&world->half_planes) = (RtHalfPlane){touch->normal, rt_vec2_dot(touch->vel, touch->normal)};
    }
    return rt_half_planes_confine(world->half_planes.items, world->half_planes.count, vel);
}

static bool is_crushed(RtSweepWorld *world, const RtMovingBall *ball) {
    double push = 0;
    rt_array_each (touch, &world->touches) {
        push = fmax(push, rt_vec2_dot(touch->vel, touch->normal) - touch->skin);
    }
    if (push == 0) {
        return false;
    }
    RtVec2 escape = {0};
    return ball->squeezed || !confine_velocity(world, &escape) || rt_vec2_length(escape) > TIGHTEST_WEDGE * push;
}

static void halt_crushers(RtSweepWorld *world, RtMovingBall *ball) {
    while (is_crushed(world, ball)) {
        rt_array_each (touch, &world->touches) {
            if (rt_vec2_dot(touch->vel, touch->normal) > 0) {
                rt_mover_halt(world, touch->mover);
            }
        }
        rt_find_touches(world, ball, 0);
    }
}

// Sets the ball's velocity relative to a surface, after friction has taken its share of an impulse of `jolt`.
static void leave_surface(RtSweepWorld *world, RtMovingBall *ball, const RtSurfaceTouch *touch, double away,
                          double slip, double jolt) {
    double grip = world->movers[touch->mover].shape->friction * jolt;
    slip -= rt_clamp(slip, -grip, grip);
    RtVec2 vel = rt_vec2_add(touch->vel, rt_vec2_turn((RtVec2){away, slip}, touch->normal));
    ball->flight.vel = rt_vec2_limit(vel, world->sweep->max_speed);
    // A surface that is faster than the cap still carries the ball before it.
    ball->flight.vel = rt_vec2_add_scaled(ball->flight.vel, touch->normal, fmax(closing_speed(ball, touch), 0));
}

static double slip_speed(const RtMovingBall *ball, const RtSurfaceTouch *touch) {
    return rt_vec2_cross(touch->normal, rt_vec2_sub(ball->flight.vel, touch->vel));
}

static bool is_gentle_bend(const RtSweepWorld *world, const RtMovingBall *ball, const RtSurfaceTouch *ahead) {
    bool still = rt_mover_is_still(&world->movers[ahead->mover]);
    rt_array_each (touch, &world->touches) {
        bool joined = touch->mover == ahead->mover || (still && rt_mover_is_still(&world->movers[touch->mover]));
        if (touch != ahead && joined && rt_vec2_dot(touch->normal, ahead->normal) > GENTLE_BEND_COSINE &&
            fabs(closing_speed(ball, touch)) <= touch->noise) {
            return true;
        }
    }
    return false;
}

// The touch that is closing fastest, among those that are more than resting; or NULL.
static const RtSurfaceTouch *hardest_impact(const RtSweepWorld *world, const RtMovingBall *ball) {
    const RtSurfaceTouch *hardest = NULL;
    double fastest = 0;
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(ball, touch);
        if (closing > fastest && closing > rest_speed(world, ball, touch)) {
            hardest = touch;
            fastest = closing;
        }
    }
    return hardest;
}

static void rebound(RtSweepWorld *world, int index, const RtSurfaceTouch *touch) {
    RtMovingBall *ball = &world->balls[index];
    double bounce = world->movers[touch->mover].shape->bounce;
    double closing = closing_speed(ball, touch);
    double slip = slip_speed(ball, touch);
    ball->tight_impacts++;
    if (bounce <= 1 && is_gentle_bend(world, ball, touch)) { // keeps the speed that a bounce would have left it
        leave_surface(world, ball, touch, 0, copysign(hypot(slip, bounce * closing), slip), closing);
        return;
    }
    leave_surface(world, ball, touch, bounce * closing, slip, (1 + bounce) * closing);
    ball->piled = false;
    ball->free_acc = world->sweep->gravity;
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
static void come_to_rest(RtSweepWorld *world, RtMovingBall *ball) {
    rt_array_each (touch, &world->touches) {
        double closing = closing_speed(ball, touch);
        if (closing > touch->noise && world->movers[touch->mover].shape->friction > 0) {
            leave_surface(world, ball, touch, 0, slip_speed(ball, touch), closing);
        }
    }
    ball->flight.vel = rt_vec2_limit(ball->flight.vel, world->sweep->max_speed);
    if (!confine_velocity(world, &ball->flight.vel)) {
        ball->flight.vel = (RtVec2){0};
    }
}

// The ball's free acceleration, less any that would take it past the speed cap.
static RtVec2 capped_free_acc(const RtSweepWorld *world, const RtMovingBall *ball) {
    RtVec2 vel = ball->flight.vel;
    RtVec2 later = rt_vec2_add_scaled(vel, ball->free_acc, world->step);
    if (rt_vec2_length(later) <= world->sweep->max_speed) {
        return ball->free_acc;
    }
    later = rt_vec2_limit(later, fmax(world->sweep->max_speed, rt_vec2_length(vel)));
    return rt_vec2_scale(rt_vec2_sub(later, vel), 1 / world->step);
}

// Adds the friction of the touch that bears a `load`. Returns the time until the ball stops sliding on it.
static double drag(RtSweepWorld *world, RtMovingBall *ball, const RtSurfaceTouch *touch, double load) {
    double grip = world->movers[touch->mover].shape->friction * load;
    if (grip == 0) {
        return INFINITY;
    }
    RtFlight *flight = &ball->flight;
    RtVec2 tangent = rt_vec2_perpendicular(touch->normal);
    double slip = slip_speed(ball, touch);
    double slip_rate = rt_vec2_dot(rt_vec2_sub(flight->acc, touch->acc), tangent);
    bool sliding = fabs(slip) > touch->noise;
    double friction = sliding ? copysign(grip, slip) : rt_clamp(slip_rate, -grip, grip);
    if (!sliding && fabs(slip_rate) <= grip) {
        flight->vel = rt_vec2_add_scaled(flight->vel, tangent, -slip);
    }
    flight->acc = rt_vec2_add_scaled(flight->acc, tangent, -friction);
    rt_half_planes_confine(world->half_planes.items, world->half_planes.count, &flight->acc);

    slip_rate = rt_vec2_dot(rt_vec2_sub(flight->acc, touch->acc), tangent);
    return sliding && slip * slip_rate < 0 ? -slip / slip_rate : INFINITY;
}

static bool is_resting_on(const RtMovingBall *ball, const RtSurfaceTouch *touch) {
    return closing_speed(ball, touch) >= -touch->noise;
}

// Sets the ball's acceleration, and returns how long it holds for. A support pushes square to the ball's path, so
// one that is still does no work on it.
static double support(RtSweepWorld *world, RtMovingBall *ball) {
    RtFlight *flight = &ball->flight;
    RtVec2 free_acc = capped_free_acc(world, ball);
    world->half_planes.count = 0;
    rt_array_each (touch, &world->touches) {
        if (is_resting_on(ball, touch)) {
            *rt_array_push(&world->half_planes) = (RtHalfPlane){touch->normal, touch->least_acc};
        }
    }
    flight->acc = free_acc;
    if (!rt_half_planes_confine(world->half_planes.items, world->half_planes.count, &flight->acc)) {
        flight->acc = (RtVec2){0};
    }

    const RtSurfaceTouch *bearer = NULL;
    double load = 0;
    double swing = 0;
    rt_array_each (touch, &world->touches) {
        double share = rt_vec2_dot(rt_vec2_sub(flight->acc, free_acc), touch->normal);
        if (share > 0 && is_resting_on(ball, touch)) {
            swing = fmax(swing, touch->swing);
            bearer = share > load ? touch : bearer;
            load = fmax(load, share);
        }
    }
    if (!bearer) {
        return INFINITY;
    }
    double until_stuck = drag(world, ball, bearer, load);
    if (!ball->riding && rt_vec2_length(flight->vel) + rt_vec2_length(flight->acc) * world->step <= bearer->noise) {
        *flight = (RtFlight){.pos = flight->pos};
        return INFINITY;
    }
    double review = fmin(world->step / REVIEWS_PER_STEP, swing > 0 ? TURN_PER_REVIEW / swing : INFINITY);
    return fmin(until_stuck, review);
}

// Left alone, such a ball would cross the bottom ever more often, and never come to rest.
static bool has_settled_in_hollow(RtSweepWorld *world, const RtMovingBall *ball) {
    double speed = rt_vec2_length(ball->flight.vel);
    double climb = -rt_vec2_dot(ball->free_acc, ball->flight.vel); // its deceleration, times its speed
    if (world->touches.count < 2 || ball->riding || ball->piled ||
        speed * speed * speed >= 2 * climb * LEAST_ROCKING * ball->radius) {
        return false;
    }
    RtVec2 fall = ball->free_acc;
    return confine_velocity(world, &fall) && fall.x == 0 && fall.y == 0;
}

double rt_meet_shapes(RtSweepWorld *world, int index) {
    RtMovingBall *ball = &world->balls[index];
    rt_leave_shapes(world, ball, false);
    halt_crushers(world, ball);
    drop_grazes(world, ball);

    while (ball->tight_impacts < RT_JAMMED) {
        const RtSurfaceTouch *impact = hardest_impact(world, ball);
        if (!impact) {
            break;
        }
        rebound(world, index, impact);
    }
    come_to_rest(world, ball);

    ball->riding = false;
    rt_array_each (touch, &world->touches) {
        ball->riding |= !rt_mover_is_still(&world->movers[touch->mover]);
    }
    if (has_settled_in_hollow(world, ball)) {
        ball->flight.vel = (RtVec2){0};
    }
    return support(world, ball);
}
