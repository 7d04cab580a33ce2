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
    HOPELESS_JAM = 256, // rattles
};

// A ball that travels this share of its radius has had room to move.
static const double ELBOW_ROOM = 0.02;

// Among other balls, a fast one looks ahead this many radii, or this share of a step if that is more.
static const double LOOK_AHEAD_RADII = 16;
static const double LOOK_AHEAD_STEPS = 1.0 / 16;

static void advance(const RtSweepWorld *world, RtFlyer *flyer) {
    RtFlight later = rt_flight_after(&flyer->flight, world->now - flyer->since);
    flyer->travel += rt_vec2_length(flyer->flight.vel) * (world->now - flyer->since);
    if (flyer->travel > ELBOW_ROOM * flyer->radius) {
        flyer->travel = 0;
        flyer->rattles = 0;
    }
    flyer->flight = later;
    flyer->since = world->now;
}

static void stall(RtFlyer *flyer) {
    if (!flyer->stalled) {
        flyer->stalled = true;
        flyer->resume_vel = flyer->flight.vel;
        flyer->flight = (RtFlight){.pos = flyer->flight.pos};
    }
}

static double look_ahead(const RtSweepWorld *world, const RtFlyer *flyer) {
    double speed = rt_vec2_length(flyer->flight.vel);
    if (world->sweep->ball_count == 1 || speed == 0) {
        return INFINITY;
    }
    return fmax(LOOK_AHEAD_RADII * flyer->radius / speed, LOOK_AHEAD_STEPS * world->step);
}

// Gives a ball, which is up to date, its next flight and the event that will end it.
static void launch(RtSweepWorld *world, int index) {
    RtFlyer *flyer = &world->flyers[index];
    long work_before = flyer->work;
    double lasts = flyer->stalled ? INFINITY : rt_meet_shapes(world, index);
    if (flyer->work > OWN_WORK && world->spare_work <= 0) {
        stall(flyer);
        lasts = INFINITY;
    }
    lasts = fmin(lasts, look_ahead(world, flyer));
    flyer->version++;
    flyer->next = (RtSweepEvent){.kind = RT_SWEEP_EVENT_REVIEW, .time = fmin(world->now + lasts, world->step_end)};
    rt_foresee_shapes(world, flyer);
    rt_foresee_balls(world, index);
    rt_agenda_set(&world->agenda, index, flyer->next.time < world->step_end ? flyer->next.time : INFINITY);

    flyer->work += WORK_PER_EVENT;
    if (flyer->work > OWN_WORK) {
        world->spare_work -= flyer->work - work_before;
    }
}

static void handle_pair(RtSweepWorld *world, int first, int second) {
    RtFlyer *a = &world->flyers[first];
    RtFlyer *b = &world->flyers[second];
    advance(world, b);
    rt_collide_balls(world, first, second);
    if (a->rattles > HOPELESS_JAM && b->rattles > HOPELESS_JAM) {
        stall(a);
        stall(b);
    }
    b->next.time = world->now;
    launch(world, first);
    launch(world, second);
}

static void handle_ball(RtSweepWorld *world, int index) {
    RtFlyer *flyer = &world->flyers[index];
    RtSweepEvent event = flyer->next;
    advance(world, flyer);
    if (event.kind == RT_SWEEP_EVENT_BALL && world->flyers[event.other].version == event.other_version) {
        handle_pair(world, index, event.other);
        return;
    }
    if (event.kind == RT_SWEEP_EVENT_SHAPE && flyer->stalled) {
        rt_mover_halt(world, event.other);
        flyer->resume_vel = (RtVec2){0};
    }
    launch(world, index);
}

// A shape has stopped, so what the balls near it foresaw is wrong.
static void handle_shape(RtSweepWorld *world, int index) {
    rt_mover_update(world, index);
    rt_box_tree_find(&world->flyer_tree, world->movers[index].bounds, SIZE_MAX, &world->found_flyers);
    rt_array_each (found, &world->found_flyers) {
        world->flyers[*found].next = (RtSweepEvent){.kind = RT_SWEEP_EVENT_REVIEW, .time = world->now};
        rt_agenda_set(&world->agenda, *found, world->now);
    }
}

static void begin_step(RtSweepWorld *world) {
    int count = world->sweep->ball_count;
    for (int i = 0; i < count; i++) {
        RtFlyer *flyer = &world->flyers[i];
        *flyer = (RtFlyer){
            .flight = {flyer->flight.pos, rt_vec2_limit(flyer->flight.vel, world->sweep->max_speed)},
            .since = world->now,
            .next.time = world->now,
            .radius = flyer->radius,
            .lightness = flyer->lightness,
            .pull = world->sweep->gravity,
        };
        if (world->now == 0) {
            rt_leave_shapes(world, flyer, true);
        }
    }
    rt_settle_piles(world);
    for (int i = 0; i < count; i++) {
        launch(world, i);
    }
}

static void run_events(RtSweepWorld *world) {
    for (;;) {
        int first = rt_agenda_first(&world->agenda);
        if (world->agenda.times[first] >= world->step_end) {
            return;
        }
        world->now = world->agenda.times[first];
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
        RtFlyer *flyer = &world->flyers[i];
        advance(world, flyer);
        if (flyer->stalled) {
            flyer->flight.vel = flyer->resume_vel;
        } else if (flyer->riding) { // so that it is left on the surface, and moving with it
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
    free(world->flyers);
    free(world->movers);
    rt_box_tree_free(&world->flyer_tree);
    rt_box_tree_free(&world->mover_tree);
    rt_agenda_free(&world->agenda);
    rt_array_free(&world->found_flyers);
    rt_array_free(&world->found_movers);
    rt_array_free(&world->found_pieces);
    rt_array_free(&world->touches);
    rt_array_free(&world->fences);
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
        .flyers = rt_alloc(sweep->ball_count, sizeof(RtFlyer)),
        .movers = rt_alloc(sweep->shape_count, sizeof(RtMover)),
        .agenda = rt_agenda_make(sweep->ball_count + sweep->shape_count),
    };
    for (int i = 0; i < sweep->ball_count; i++) {
        const RtBall *ball = &sweep->balls[i];
        world.flyers[i] =
            (RtFlyer){.flight = {ball->pos, ball->vel}, .radius = ball->radius, .lightness = 1 / ball->mass};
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
        sweep->balls[i].pos = world.flyers[i].flight.pos;
        sweep->balls[i].vel = rt_vec2_limit(world.flyers[i].flight.vel, capped.max_speed);
    }
    free_world(&world);
}
