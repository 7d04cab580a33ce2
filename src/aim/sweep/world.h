// The state of one sweep, shared by the files of this folder.
//
// A sweep is cut into steps of about a frame. Within a step each ball flies along a parabola until its next event:
// touching a shape, touching another ball, or outliving what was assumed about its support. Events are handled in time
// order, and each gives the balls involved new parabolas. Lasting contact is not a stream of events: a surface that
// holds a ball up takes away part of its acceleration (surface.c), and balls that lean on each other are solved
// together at the start of each step (pile.c).
#pragma once
#include "aim/sweep/half_plane.h"
#include "aim/sweep/sweep.h"

// A closing speed that gravity builds up within this many seconds is resting, not an impact.
#define RT_REST_TIME (1.0 / 40)

// Impacts in a row, with no room to move between them, after which a ball is jammed and stops bouncing.
#define RT_JAMMED 16

// How far a ball may sink into a turning shape before it is lifted out, as a share of its radius.
#define RT_TURNING_GIVE 1e-4

// The most balls that one ball looks at. Only a heap of them on one spot has more in its way.
#define RT_MOST_NEIGHBORS 4096

typedef enum RtSweepEventKind {
    RT_SWEEP_EVENT_REVIEW, // nothing is struck, but the flight must be worked out again
    RT_SWEEP_EVENT_SHAPE,
    RT_SWEEP_EVENT_BALL,
} RtSweepEventKind;

typedef struct RtSweepEvent {
    RtSweepEventKind kind;
    double time;
    int other;          // the index of the shape or ball that is struck
    long other_version; // of a ball's flight, when this was predicted
} RtSweepEvent;

// A ball during a sweep.
typedef struct RtMovingBall {
    RtFlight flight; // its position, velocity and acceleration at the time `since`; they hold until `next`
    double since;
    long version; // rises with each new flight, which makes the events predicted from the old one stale
    RtSweepEvent next;
    double radius;
    double inverse_mass; // 1 / mass
    RtVec2 free_acc;     // its acceleration if no shape is in the way

    bool piled;    // leans on other balls in this step
    bool squeezed; // overlaps other balls, and there was no room to part them
    bool riding;   // touches a shape that is moving

    int tight_impacts; // impacts since it last had room to move
    double travel;     // how far it has gone since the first of those
    long work;         // collision tests spent on it in this step, which are limited

    bool stalled;      // out of work: stands still, immovable, for the rest of the step
    RtVec2 resume_vel; // the velocity that it takes up again when the stall ends
} RtMovingBall;

// A shape during a sweep.
typedef struct RtMovingShape {
    RtShape *shape;
    RtPose pose; // at the time `since`
    double angle, since;
    RtVec2 vel;
    double spin;     // radians a second
    double turn_end; // when the turning stops; INFINITY if not in this sweep
    bool halted;
    RtBox2 bounds; // of all that it may cover
} RtMovingShape;

// A piece of a shape that a ball touches, or nearly.
typedef struct RtSurfaceTouch {
    int mover;
    RtVec2 normal; // toward the ball
    RtVec2 point;
    double gap, skin;
    double curve;     // the radius on which the ball's centre would go round it; INFINITY for a straight side
    RtVec2 vel, acc;  // of the surface
    double least_acc; // along the normal, that keeps the ball out of it
    double swing;     // radians a second at which it sweeps round; 0 for a wheel on its axle
    double noise;     // a speed relative to it that is only error
} RtSurfaceTouch;

// A priority queue of a fixed set of times: a tournament tree, in which each node holds the earlier of its two
// children.
typedef struct RtEventQueue {
    double *times;
    int *winners;
    int count;
} RtEventQueue;

typedef struct RtSweepWorld {
    const RtSweep *sweep;
    RtImpacts *impacts;
    double now;
    double step, step_end; // the length of a step, and when this one ends
    double rest_speed;     // what gravity adds in RT_REST_TIME
    long spare_work;       // shared by the balls that need more than their own

    RtMovingBall *balls;
    RtMovingShape *movers;
    RtBoxTree ball_tree, mover_tree;
    RtEventQueue queue; // each ball's next event, and then each shape's next change of motion

    // Results of the latest search of each kind.
    RtBoxIndices found_balls, found_movers, found_pieces;
    RT_ARRAY(RtSurfaceTouch) touches;
    RT_ARRAY(RtHalfPlane) half_planes;
} RtSweepWorld;

static inline RtVec2 rt_vec2_limit(RtVec2 v, double longest) {
    double length = rt_vec2_length(v);
    return length > longest ? rt_vec2_scale(v, longest / length) : v;
}

// A gap that is as good as none, between a ball and something whose coordinates are about `size`.
static inline double rt_ball_skin(const RtMovingBall *ball, double size) {
    return 1e-6 * ball->radius + 1e-13 * (fabs(ball->flight.pos.x) + fabs(ball->flight.pos.y) + size);
}

// event_queue.c. Every time starts as INFINITY; `count` is at least 1.
RtEventQueue rt_event_queue_make(int count);
void rt_event_queue_free(RtEventQueue *queue);
void rt_event_queue_set(RtEventQueue *queue, int item, double time);
int rt_event_queue_first(const RtEventQueue *queue);

// mover.c: the shapes.
void rt_movers_start(RtSweepWorld *world);
void rt_movers_finish(RtSweepWorld *world);
bool rt_mover_is_still(const RtMovingShape *mover);
// Stops a shape for the rest of the sweep, and has the balls near it look again.
void rt_mover_halt(RtSweepWorld *world, int index);
// Takes a shape's entry off the event queue, ending its turn if that is due.
void rt_mover_update(RtSweepWorld *world, int index);
// Fills `world->touches` with the pieces that a ball touches now, or comes within `reach` of.
void rt_find_touches(RtSweepWorld *world, RtMovingBall *ball, double reach);
// Brings the ball's next event forward to the first time that it touches a shape, if that is sooner.
void rt_predict_shapes(RtSweepWorld *world, RtMovingBall *ball);

// overlap.c: moves a ball out of any shapes that it is in, where there is room, and leaves its touches found.
// With `search`, it tries harder when there is no direct way out.
void rt_leave_shapes(RtSweepWorld *world, RtMovingBall *ball, bool search);

// surface.c: bounces a ball off the shapes that it touches now, and gives it the acceleration that they leave it.
// Returns how many seconds that holds for.
double rt_meet_shapes(RtSweepWorld *world, int index);

// pair.c: two balls.
// The closing speed up to which two balls that touch are leaning on each other.
double rt_pair_rest_speed(const RtSweepWorld *world, const RtMovingBall *a, const RtMovingBall *b);
// Brings the ball's next event forward to the first time that it strikes another, if that is sooner.
void rt_predict_balls(RtSweepWorld *world, int index);
void rt_collide_balls(RtSweepWorld *world, int first, int second);

// pile.c: at the start of a step, parts balls that overlap, builds the tree of balls, and sets the velocity and free
// acceleration of those that lean on each other.
void rt_settle_piles(RtSweepWorld *world);
