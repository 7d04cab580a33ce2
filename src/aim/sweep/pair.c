// Impacts between two balls.
#include "aim/sweep/world.h"

// How far two balls that lean on each other may sink together before that is an event, as a share of the smaller
// radius. The next step parts them.
static const double LEANING_GIVE = 0.02;

// Balls that overlap by more than this share are still being parted, and have no one point of impact.
static const double ENTANGLED = 0.5;

// Even with no gravity, balls that touch are leaning when they close by less than this share of a radius a second.
static const double CREEP = 0.05;

// A ball that bears or leans on others takes this many times the usual closing speed to bounce. Otherwise a pile of
// perfectly elastic balls would simmer for ever.
static const double PILE_DEADNESS = 4;

double rt_pair_rest_speed(const RtSweepWorld *world, const RtMovingBall *a, const RtMovingBall *b) {
    return world->rest_speed + CREEP * fmin(a->radius, b->radius);
}

static RtFlight relative_flight(const RtSweepWorld *world, const RtMovingBall *ball, const RtMovingBall *other) {
    RtFlight a = ball->flight;
    RtFlight b = rt_flight_after(&other->flight, world->now - other->since);
    return (RtFlight){rt_vec2_sub(a.pos, b.pos), rt_vec2_sub(a.vel, b.vel), rt_vec2_sub(a.acc, b.acc)};
}

static double closing_speed(const RtFlight *relative) {
    double distance = rt_vec2_length(relative->pos);
    return distance > 0 ? -rt_vec2_dot(relative->pos, relative->vel) / distance : 0;
}

// Seconds from now until the two strike, or sink too far together.
static double time_to_strike(const RtSweepWorld *world, RtMovingBall *ball, const RtMovingBall *other,
                             double duration) {
    double smaller = fmin(ball->radius, other->radius);
    RtApproach approach = {
        .ball = relative_flight(world, ball, other),
        .radius = ball->radius + other->radius,
        .skin = rt_ball_skin(ball, other->radius),
    };
    double gap = rt_vec2_length(approach.ball.pos) - approach.radius;
    double most_travel =
        (rt_vec2_length(approach.ball.vel) + rt_vec2_length(approach.ball.acc) * duration / 2) * duration;
    if (gap > most_travel || gap < -ENTANGLED * smaller) {
        return INFINITY;
    }

    double rest_speed = rt_pair_rest_speed(world, ball, other);
    if (gap > approach.skin || fabs(closing_speed(&approach.ball)) > rest_speed) {
        double time = rt_approach_time(&approach, duration, &ball->work);
        if (time == INFINITY) {
            return INFINITY;
        }
        RtFlight then = rt_flight_after(&approach.ball, time);
        bool from_apart = gap > approach.skin && !ball->piled && !other->piled;
        if (closing_speed(&then) > (from_apart ? world->rest_speed : rest_speed)) {
            return time;
        }
    }
    if (most_travel < LEANING_GIVE * smaller) {
        return INFINITY;
    }
    approach.radius += fmin(gap, 0) - LEANING_GIVE * smaller;
    return rt_approach_time(&approach, duration, &ball->work);
}

void rt_predict_balls(RtSweepWorld *world, int index) {
    RtMovingBall *ball = &world->balls[index];
    RtBox2 path = rt_flight_bounds(&ball->flight, ball->radius, ball->next.time - world->now);
    rt_box_tree_move(&world->ball_tree, index, path);
    rt_box_tree_find(&world->ball_tree, path, RT_MOST_NEIGHBORS, &world->found_balls);
    ball->work += (long)world->found_balls.count;

    // Past its own next event another ball's flight is unknown, and it will then look for this one itself.
    rt_array_each (found, &world->found_balls) {
        const RtMovingBall *other = &world->balls[*found];
        double duration = fmin(ball->next.time, other->next.time) - world->now;
        if (other == ball || duration <= 0 || (ball->stalled && other->stalled)) {
            continue;
        }
        double time = world->now + time_to_strike(world, ball, other, duration);
        if (time < ball->next.time) {
            ball->next = (RtSweepEvent){RT_SWEEP_EVENT_BALL, time, *found, other->version};
        }
    }
}

void rt_collide_balls(RtSweepWorld *world, int first, int second) {
    RtMovingBall *a = &world->balls[first];
    RtMovingBall *b = &world->balls[second];
    RtFlight relative = relative_flight(world, a, b);
    double closing = closing_speed(&relative);
    double inverse_mass_a = a->stalled ? 0 : a->inverse_mass;
    double inverse_mass_b = b->stalled ? 0 : b->inverse_mass;
    if (closing <= 0 || inverse_mass_a + inverse_mass_b == 0) {
        return;
    }
    RtVec2 normal = rt_vec2_scale(relative.pos, 1 / rt_vec2_length(relative.pos));
    bool leaning = closing <= world->rest_speed * (a->piled || b->piled ? PILE_DEADNESS : 1);
    bool bounces = !leaning && (a->tight_impacts < RT_JAMMED || b->tight_impacts < RT_JAMMED);

    double impulse = (1 + (bounces ? world->sweep->ball_bounce : 0)) * closing / (inverse_mass_a + inverse_mass_b);
    a->flight.vel = rt_vec2_add_scaled(a->flight.vel, normal, impulse * inverse_mass_a);
    b->flight.vel = rt_vec2_add_scaled(b->flight.vel, normal, -impulse * inverse_mass_b);
    if (leaning) {
        return;
    }
    a->tight_impacts++;
    b->tight_impacts++;
    a->free_acc = b->free_acc = world->sweep->gravity;
    if (bounces) {
        *rt_array_push(world->impacts) = (RtImpact){
            .ball = first,
            .other = second,
            .with_ball = true,
            .point = rt_vec2_add_scaled(b->flight.pos, normal, b->radius),
            .normal = normal,
            .time = world->now,
            .speed = closing,
        };
    }
}
