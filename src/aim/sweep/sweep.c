// The loop over steps and events. world.h has the plan of the whole.
#include "aim/sweep/world.h"
#include "base/numbers.h"

#include <stdint.h>

static const double SHORTEST_SWEEP = 1e-12; // seconds; anything less is no time at all
static const double LONGEST_STEP = 1.0 / 50;
static const double HIGHEST_CAP = 1e12; // on speed; any faster, and a double could not time an impact

// Work is counted in distance probes. Beyond its own share of a step a ball draws on the spare work of the sweep.
enum {
    MOST_STEPS = 256,
    OWN_WORK = 200,
    SPARE_WORK = 1000000,
    SPARE_WORK_PER_BALL = 2000,
    WORK_PER_EVENT = 8,
    HOPELESS_JAM = 256, // tight_impacts
};

// A ball that travels this share of its radius has had room to move.
static const double ELBOW_ROOM = 0.02;

// Among other balls, a fast one looks ahead this many radii, or this share of a step if that is more.
static const double LOOK_AHEAD_RADII = 16;
static const double LOOK_AHEAD_STEPS = 1.0 / 16;

static void advance(const RtSweepWorld *world, RtMovingBall *ball) {
    RtFlight later = rt_flight_after(&ball->flight, world->now - ball->since);
    ball->travel += rt_vec2_length(ball->flight.vel) * (world->now - ball->since);
    if (ball->travel > ELBOW_ROOM * ball->radius) {
        ball->travel = 0;
        ball->tight_impacts = 0;
    }
    ball->flight = later;
    ball->since = world->now;
}

static void stall(RtMovingBall *ball) {
    if (!ball->stalled) {
        ball->stalled = true;
        ball->resume_vel = ball->flight.vel;
        ball->flight = (RtFlight){.pos = ball->flight.pos};
    }
}

static double look_ahead(const RtSweepWorld *world, const RtMovingBall *ball) {
    double speed = rt_vec2_length(ball->flight.vel);
    if (world->sweep->ball_count == 1 || speed == 0) {
        return INFINITY;
    }
    return fmax(LOOK_AHEAD_RADII * ball->radius / speed, LOOK_AHEAD_STEPS * world->step);
}

// Gives a ball, which is up to date, its next flight and the event that will end it.
static void launch(RtSweepWorld *world, int index) {
    RtMovingBall *ball = &world->balls[index];
    long work_before = ball->work;
    double lasts = ball->stalled ? INFINITY : rt_meet_shapes(world, index);
    if (ball->work > OWN_WORK && world->spare_work <= 0) {
        stall(ball);
        lasts = INFINITY;
    }
    lasts = fmin(lasts, look_ahead(world, ball));
    ball->version++;
    ball->next = (RtSweepEvent){.kind = RT_SWEEP_EVENT_REVIEW, .time = fmin(world->now + lasts, world->step_end)};
    rt_predict_shapes(world, ball);
    rt_predict_balls(world, index);
    rt_event_queue_set(&world->queue, index, ball->next.time < world->step_end ? ball->next.time : INFINITY);

    ball->work += WORK_PER_EVENT;
    if (ball->work > OWN_WORK) {
        world->spare_work -= ball->work - work_before;
    }
}

static void handle_pair(RtSweepWorld *world, int first, int second) {
    RtMovingBall *a = &world->balls[first];
    RtMovingBall *b = &world->balls[second];
    advance(world, b);
    rt_collide_balls(world, first, second);
    if (a->tight_impacts > HOPELESS_JAM && b->tight_impacts > HOPELESS_JAM) {
        stall(a);
        stall(b);
    }
    b->next.time = world->now;
    launch(world, first);
    launch(world, second);
}

static void handle_ball(RtSweepWorld *world, int index) {
    RtMovingBall *ball = &world->balls[index];
    RtSweepEvent event = ball->next;
    advance(world, ball);
    if (event.kind == RT_SWEEP_EVENT_BALL && world->balls[event.other].version == event.other_version) {
        handle_pair(world, index, event.other);
        return;
    }
    if (event.kind == RT_SWEEP_EVENT_SHAPE && ball->stalled) {
        rt_mover_halt(world, event.other);
        ball->resume_vel = (RtVec2){0};
    }
    launch(world, index);
}

// A shape has stopped, so what the balls near it foresaw is wrong.
static void handle_shape(RtSweepWorld *world, int index) {
    rt_mover_update(world, index);
    rt_box_tree_find(&world->ball_tree, world->movers[index].bounds, SIZE_MAX, &world->found_balls);
    rt_array_each (found, &world->found_balls) {
        world->balls[*found].next = (RtSweepEvent){.kind = RT_SWEEP_EVENT_REVIEW, .time = world->now};
        rt_event_queue_set(&world->queue, *found, world->now);
    }
}

static void begin_step(RtSweepWorld *world) {
    int count = world->sweep->ball_count;
    for (int i = 0; i < count; i++) {
        RtMovingBall *ball = &world->balls[i];
        *ball = (RtMovingBall){
            .flight = {ball->flight.pos, rt_vec2_limit(ball->flight.vel, world->sweep->max_speed)},
            .since = world->now,
            .next.time = world->now,
            .radius = ball->radius,
            .inverse_mass = ball->inverse_mass,
            .free_acc = world->sweep->gravity,
        };
        if (world->now == 0) {
            rt_leave_shapes(world, ball, true);
        }
    }
    rt_settle_piles(world);
    for (int i = 0; i < count; i++) {
        launch(world, i);
    }
}

static void run_events(RtSweepWorld *world) {
    for (;;) {
        int first = rt_event_queue_first(&world->queue);
        if (world->queue.times[first] >= world->step_end) {
            return;
        }
        world->now = world->queue.times[first];
        if (first < world->sweep->ball_count) {
            handle_ball(world, first);
        } else {
            handle_shape(world, first - world->sweep->ball_count);
        }
    }
}

static void end_step(RtSweepWorld *world) {
    world->now = world->step_end;
    for (int i = 0; i < world->sweep->ball_count; i++) {
        RtMovingBall *ball = &world->balls[i];
        advance(world, ball);
        if (ball->stalled) {
            ball->flight.vel = ball->resume_vel;
        } else if (ball->riding) { // so that it is left on the surface, and moving with it
            rt_meet_shapes(world, i);
        }
    }
}

// Steps are short enough that one ball cannot fall far into another.
static int count_steps(const RtSweep *sweep) {
    double longest = LONGEST_STEP;
    double gravity = rt_vec2_length(sweep->gravity);
    for (int i = 0; i < sweep->ball_count && sweep->ball_count > 1 && gravity > 0; i++) {
        longest = fmin(longest, sqrt(0.2 * sweep->balls[i].radius / gravity));
    }
    return (int)rt_clamp(ceil(sweep->dt / longest), 1, MOST_STEPS);
}

static void free_world(RtSweepWorld *world) {
    free(world->balls);
    free(world->movers);
    rt_box_tree_free(&world->ball_tree);
    rt_box_tree_free(&world->mover_tree);
    rt_event_queue_free(&world->queue);
    rt_array_free(&world->found_balls);
    rt_array_free(&world->found_movers);
    rt_array_free(&world->found_pieces);
    rt_array_free(&world->touches);
    rt_array_free(&world->half_planes);
}

void rt_sweep(const RtSweep *sweep, RtImpacts *impacts) {
    if (sweep->dt < SHORTEST_SWEEP || sweep->ball_count + sweep->shape_count == 0) {
        return;
    }
    RtSweep capped = *sweep;
    capped.max_speed = fmin(sweep->max_speed, HIGHEST_CAP);
    int steps = count_steps(sweep);
    RtSweepWorld world = {
        .sweep = &capped,
        .impacts = impacts,
        .step = sweep->dt / steps,
        .rest_speed = rt_vec2_length(sweep->gravity) * RT_REST_TIME,
        .spare_work = SPARE_WORK + (long)SPARE_WORK_PER_BALL * sweep->ball_count,
        .balls = rt_alloc(sweep->ball_count, sizeof(RtMovingBall)),
        .movers = rt_alloc(sweep->shape_count, sizeof(RtMovingShape)),
        .queue = rt_event_queue_make(sweep->ball_count + sweep->shape_count),
    };
    for (int i = 0; i < sweep->ball_count; i++) {
        const RtBall *given = &sweep->balls[i];
        world.balls[i] = (RtMovingBall){
            .flight = {given->pos, given->vel}, .radius = given->radius, .inverse_mass = 1 / given->mass};
    }

    rt_movers_start(&world);
    for (int i = 1; i <= steps; i++) {
        world.step_end = i == steps ? sweep->dt : i * world.step;
        begin_step(&world);
        run_events(&world);
        end_step(&world);
    }
    rt_movers_finish(&world);

    for (int i = 0; i < sweep->ball_count; i++) {
        sweep->balls[i].pos = world.balls[i].flight.pos;
        sweep->balls[i].vel = rt_vec2_limit(world.balls[i].flight.vel, capped.max_speed);
    }
    free_world(&world);
}
