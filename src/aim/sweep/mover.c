// The shapes of a sweep: where they are at a given time, and which of their pieces a ball meets.
#include "aim/sweep/world.h"
#include "base/numbers.h"

#include <stdint.h>

static double angle_at(const RtMovingShape *mover, double time) {
    return mover->angle + rt_degrees(mover->spin) * (time - mover->since);
}

static RtPose pose_at(const RtMovingShape *mover, double time) {
    RtPose pose = mover->pose;
    pose.pos = rt_vec2_add_scaled(pose.pos, mover->vel, time - mover->since);
    if (mover->spin != 0) {
        double turn = mover->spin * (time - mover->since);
        pose.axis = rt_vec2_turn(pose.axis, (RtVec2){cos(turn), sin(turn)});
    }
    return pose;
}

static double reach_of(const RtMovingShape *mover) {
    return mover->shape->reach * mover->shape->scale;
}

static RtBox2 bounds_of(const RtMovingShape *mover, double dt) {
    RtBox2 box = rt_box2_around(mover->pose.pos, reach_of(mover));
    if (mover->spin == 0 && mover->shape->pieces.count > 0) {
        RtBox2 own = mover->shape->tree.nodes.items[0].box;
        RtVec2 corners[] = {own.min, {own.max.x, own.min.y}, own.max, {own.min.x, own.max.y}};
        for (size_t i = 0; i < RT_COUNT(corners); i++) {
            RtBox2 corner = rt_box2_around(rt_pose_to_world(&mover->pose, corners[i]), 0);
            box = i == 0 ? corner : rt_box2_join(box, corner);
        }
    }
    RtVec2 travel = rt_vec2_scale(mover->vel, dt);
    return rt_box2_join(box, (RtBox2){rt_vec2_add(box.min, travel), rt_vec2_add(box.max, travel)});
}

void rt_movers_start(RtSweepWorld *world) {
    const RtSweep *sweep = world->sweep;
    RtBox2 *boxes = rt_alloc(sweep->shape_count, sizeof *boxes);
    for (int i = 0; i < sweep->shape_count; i++) {
        RtShape *shape = sweep->shapes[i];
        double turn_time = 0;
        RtMotion motion = rt_shape_motion(shape, sweep->dt, &turn_time);
        RtMovingShape *mover = &world->movers[i];
        *mover = (RtMovingShape){
            .shape = shape,
            .pose = rt_pose_make(shape->pos, shape->angle, shape->scale),
            .angle = shape->angle,
            .vel = motion.vel,
            .spin = rt_radians(motion.spin),
            .turn_end = shape->turning && turn_time < sweep->dt ? turn_time : INFINITY,
        };
        boxes[i] = mover->bounds = bounds_of(mover, sweep->dt);
        rt_event_queue_set(&world->queue, sweep->ball_count + i, mover->turn_end);
    }
    rt_box_tree_build(&world->mover_tree, boxes, sweep->shape_count);
    free(boxes);
}

static void finish_mover(const RtMovingShape *mover, double dt) {
    RtShape *shape = mover->shape;
    double turn_time = 0;
    rt_shape_motion(shape, dt, &turn_time);
    bool turned = shape->turning && !mover->halted && turn_time <= dt * (1 + 1e-12);
    bool swing_over = turned && shape->turn_speed > 0;

    // A shape that arrives is put exactly where it was sent.
    shape->pos = shape->moving && !mover->halted ? shape->goal : pose_at(mover, dt).pos;
    shape->angle = turned ? shape->goal_angle : angle_at(mover, dt);
    shape->last_motion = (RtMotion){mover->vel, swing_over ? 0 : rt_degrees(mover->spin)};
    shape->last_dt = dt;
    shape->moving = false;
    shape->turning = shape->turning && shape->turn_speed > 0 && !turned;
}

void rt_movers_finish(RtSweepWorld *world) {
    for (int i = 0; i < world->sweep->shape_count; i++) {
        finish_mover(&world->movers[i], world->sweep->dt);
    }
}

bool rt_mover_is_still(const RtMovingShape *mover) {
    return mover->spin == 0 && mover->vel.x == 0 && mover->vel.y == 0;
}

static void stop_turning(RtMovingShape *mover, double now) {
    mover->pose = pose_at(mover, now);
    mover->angle = angle_at(mover, now);
    mover->since = now;
    mover->spin = 0;
    mover->turn_end = INFINITY;
}

void rt_mover_halt(RtSweepWorld *world, int index) {
    RtMovingShape *mover = &world->movers[index];
    if (rt_mover_is_still(mover)) {
        return;
    }
    stop_turning(mover, world->now);
    mover->vel = (RtVec2){0};
    mover->halted = true;
    rt_event_queue_set(&world->queue, world->sweep->ball_count + index, world->now);
}

void rt_mover_update(RtSweepWorld *world, int index) {
    stop_turning(&world->movers[index], world->now);
    rt_event_queue_set(&world->queue, world->sweep->ball_count + index, INFINITY);
}

// Fills `world->found_pieces` with those that may come into `box` in the next `duration` seconds.
static void find_pieces(RtSweepWorld *world, const RtMovingShape *mover, const RtPose *pose, RtBox2 box,
                        double duration) {
    RtVec2 back = rt_vec2_scale(mover->vel, -duration);
    box = rt_box2_join(box, (RtBox2){rt_vec2_add(box.min, back), rt_vec2_add(box.max, back)});
    RtVec2 center = rt_box2_center(box);
    RtVec2 half = rt_vec2_sub(box.max, center);
    double cosine = fabs(pose->axis.x);
    double sine = fabs(pose->axis.y);
    double arm = rt_vec2_distance(center, pose->pos) + rt_vec2_length(half);
    double swing = fmin(fabs(mover->spin) * duration, 2) * fmin(arm, reach_of(mover));
    RtVec2 local_half = {(half.x * cosine + half.y * sine + swing) / pose->scale,
                         (half.x * sine + half.y * cosine + swing) / pose->scale};
    RtVec2 local = rt_pose_to_local(pose, center);
    RtBox2 local_box = {rt_vec2_sub(local, local_half), rt_vec2_add(local, local_half)};
    rt_box_tree_find(&mover->shape->tree, local_box, SIZE_MAX, &world->found_pieces);
}

static double skin_between(const RtMovingBall *ball, const RtMovingShape *mover, const RtPose *pose) {
    return rt_ball_skin(ball, fabs(pose->pos.x) + fabs(pose->pos.y) + reach_of(mover));
}

// Fills in how the surface of a touch is moving.
static void add_motion(RtSurfaceTouch *touch, const RtMovingBall *ball, const RtMovingShape *mover, RtVec2 pivot,
                       RtNearest nearest) {
    double spin = mover->spin;
    RtVec2 arm = rt_vec2_sub(touch->point, pivot);
    touch->vel = rt_vec2_add_scaled(mover->vel, rt_vec2_perpendicular(arm), spin);
    touch->noise = 1e-9 * (rt_vec2_length(ball->flight.vel) + rt_vec2_length(touch->vel)) + touch->skin / 100;

    RtVec2 lever = rt_vec2_sub(nearest.round ? nearest.center : ball->flight.pos, pivot);
    if (spin == 0 || (nearest.round && rt_vec2_length(lever) <= touch->skin)) {
        return;
    }
    touch->swing = fabs(spin);
    touch->acc = rt_vec2_scale(lever, -spin * spin);
    RtVec2 needed = touch->acc;
    if (!nearest.round) { // a ball that slides along a turning side needs the Coriolis acceleration too
        RtVec2 carried = rt_vec2_add_scaled(mover->vel, rt_vec2_perpendicular(lever), spin);
        RtVec2 sliding = rt_vec2_sub(ball->flight.vel, carried);
        needed = rt_vec2_add_scaled(needed, rt_vec2_perpendicular(sliding), 2 * spin);
    }
    touch->least_acc = rt_vec2_dot(needed, touch->normal);
    touch->noise += 4 * sqrt(rt_vec2_length(needed) * RT_TURNING_GIVE * ball->radius);
}

void rt_find_touches(RtSweepWorld *world, RtMovingBall *ball, double reach) {
    RtVec2 center = ball->flight.pos;
    RtBox2 box = rt_box2_around(center, ball->radius + reach + 100 * rt_ball_skin(ball, 0));
    world->touches.count = 0;
    rt_box_tree_find(&world->mover_tree, box, SIZE_MAX, &world->found_movers);
    rt_array_each (index, &world->found_movers) {
        const RtMovingShape *mover = &world->movers[*index];
        RtPose pose = pose_at(mover, world->now);
        double skin = skin_between(ball, mover, &pose);
        find_pieces(world, mover, &pose, box, 0);
        ball->work += 1 + (long)world->found_pieces.count;
        rt_array_each (found, &world->found_pieces) {
            RtPiece piece = rt_piece_place(&mover->shape->pieces.items[*found], &pose);
            RtNearest nearest = rt_piece_nearest(&piece, center);
            if (nearest.distance - ball->radius > reach + skin) {
                continue;
            }
            RtSurfaceTouch *touch = rt_array_push(&world->touches);
            *touch = (RtSurfaceTouch){
                .mover = *index,
                .normal = nearest.normal,
                .point = rt_vec2_add_scaled(center, nearest.normal, -nearest.distance),
                .gap = nearest.distance - ball->radius,
                .skin = skin,
                .curve = nearest.round ? rt_vec2_distance(center, nearest.center) : INFINITY,
            };
            add_motion(touch, ball, mover, pose.pos, nearest);
        }
    }
}

static void predict_shape(RtSweepWorld *world, RtMovingBall *ball, int index, RtBox2 path) {
    const RtMovingShape *mover = &world->movers[index];
    RtPose pose = pose_at(mover, world->now);
    double end = fmin(ball->next.time, mover->turn_end);
    find_pieces(world, mover, &pose, path, end - world->now);

    RtApproach approach = {
        .ball = {rt_vec2_sub(ball->flight.pos, pose.pos), rt_vec2_sub(ball->flight.vel, mover->vel), ball->flight.acc},
        .radius = ball->radius,
        .spin = mover->spin,
        .skin = skin_between(ball, mover, &pose),
    };
    approach.give = approach.skin / 4 + (mover->spin != 0 ? RT_TURNING_GIVE * ball->radius : 0);
    pose.pos = (RtVec2){0};
    rt_array_each (found, &world->found_pieces) {
        approach.piece = rt_piece_place(&mover->shape->pieces.items[*found], &pose);
        double time = world->now + rt_approach_time(&approach, end - world->now, &ball->work);
        if (time < ball->next.time) {
            ball->next = (RtSweepEvent){.kind = RT_SWEEP_EVENT_SHAPE, .time = time, .other = index};
            end = fmin(end, time);
        }
    }
}

void rt_predict_shapes(RtSweepWorld *world, RtMovingBall *ball) {
    double margin = 100 * rt_ball_skin(ball, 0);
    RtBox2 path = rt_flight_bounds(&ball->flight, ball->radius + margin, ball->next.time - world->now);
    rt_box_tree_find(&world->mover_tree, path, SIZE_MAX, &world->found_movers);
    ball->work += (long)world->found_movers.count;
    rt_array_each (index, &world->found_movers) {
        predict_shape(world, ball, *index, path);
    }
}
