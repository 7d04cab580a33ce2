// The state of one sweep, shared by the files of this folder.
//
// A sweep is cut into steps of about a frame. Within a step each ball flies along a parabola until its next event:
// touching a shape, touching another ball, or outliving what was assumed about its support. Events are handled in time
// order, and each gives the balls involved new parabolas. Lasting contact is not a stream of events: a surface that
// holds a ball up takes away part of its acceleration (surface.c), and balls that lean on each other are solved
// together at the start of each step (pile.c).
#pragma once
#include "aim/sweep/fence.h"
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
    RT_SWEEP_EVENT_REVIEW,
    RT_SWEEP_EVENT_SHAPE,
    RT_SWEEP_EVENT_BALL,
} RtSweepEventKind;

typedef struct RtSweepEvent {
    RtSweepEventKind kind;
    double time;
    int other;
    long other_version; // of a ball's flight, when this was foreseen
} RtSweepEvent;

// A ball during a sweep.
typedef struct RtFlyer {
    RtFlight flight; // at the time `since`; good until its `next` event
    double since;
    long version;
    RtSweepEvent next;
    double radius;
    double lightness; // 1 / mass
    RtVec2 pull;      // its acceleration if no shape is in the way

    bool piled;    // leans on other balls in this step
    bool squeezed; // overlaps other balls, and there was no room to part them
    bool riding;   // touches a shape that is moving

    int rattles;   // impacts since it last had room to move
    double travel; // since then
    long work;     // in this step

    bool stalled;      // out of work: stands still, immovable, for the rest of the step
    RtVec2 resume_vel; // for afterward
} RtFlyer;

// A shape during a sweep.
typedef struct RtMover {
    RtShape *shape;
    RtPose pose; // at the time `since`
    double angle, since;
    RtVec2 vel;
    double spin;     // radians a second
    double turn_end; // when the turning stops; INFINITY if not in this sweep
    bool halted;
    RtBox2 bounds; // of all that it may cover
} RtMover;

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

// Says which of many times is earliest: a tournament, in which each node holds the winner of the two below it.
typedef struct RtAgenda {
    double *times;
    int *winners;
    int count;
} RtAgenda;

typedef struct RtSweepWorld {
    const RtSweep *sweep;
    RtImpacts *impacts;
    double now;
    double step, step_end; // the length of a step, and when this one ends
    double rest_speed;     // what gravity adds in RT_REST_TIME
    long spare_work;       // shared by the balls that need more than their own

    RtFlyer *flyers;
    RtMover *movers;
    RtBoxTree flyer_tree, mover_tree;
    RtAgenda agenda; // each ball's next event, and then each shape's next change of motion

    // Results of the latest search of each kind.
    RtBoxIndices found_flyers, found_movers, found_pieces;
    RT_ARRAY(RtSurfaceTouch) touches;
    RT_ARRAY(RtFence) fences;
} RtSweepWorld;

static inline RtVec2 rt_vec2_limit(RtVec2 v, double longest) {
    double length = rt_vec2_length(v);
    return length > longest ? rt_vec2_scale(v, longest / length) : v;
}

// A gap that is as good as none, between a ball and something whose coordinates are about `size`.
static inline double rt_flyer_skin(const RtFlyer *flyer, double size) {
    return 1e-6 * flyer->radius + 1e-13 * (fabs(flyer->flight.pos.x) + fabs(flyer->flight.pos.y) + size);
}

// agenda.c. Every time starts as INFINITY; `count` is at least 1.
RtAgenda rt_agenda_make(int count);
void rt_agenda_free(RtAgenda *agenda);
void rt_agenda_set(RtAgenda *agenda, int item, double time);
int rt_agenda_first(const RtAgenda *agenda);

// mover.c: the shapes.
void rt_movers_start(RtSweepWorld *world);
void rt_movers_finish(RtSweepWorld *world);
bool rt_mover_is_still(const RtMover *mover);
// Stops a shape for the rest of the sweep, and has the balls near it look again.
void rt_mover_halt(RtSweepWorld *world, int index);
// Takes a shape's entry off the agenda, ending its turn if that is due.
void rt_mover_update(RtSweepWorld *world, int index);
// Fills `world->touches` with the pieces that a ball touches now, or comes within `reach` of.
void rt_find_touches(RtSweepWorld *world, RtFlyer *flyer, double reach);
// Brings the ball's next event forward to the first time that it touches a shape, if that is sooner.
void rt_foresee_shapes(RtSweepWorld *world, RtFlyer *flyer);

// overlap.c: moves a ball out of any shapes that it is in, where there is room, and leaves its touches found.
// With `search`, it tries harder when there is no direct way out.
void rt_leave_shapes(RtSweepWorld *world, RtFlyer *flyer, bool search);

// surface.c: bounces a ball off the shapes that it touches now, and gives it the acceleration that they leave it.
// Returns how many seconds that holds for.
double rt_meet_shapes(RtSweepWorld *world, int index);

// pair.c: two balls.
// The closing speed up to which two balls that touch are leaning on each other.
double rt_pair_rest_speed(const RtSweepWorld *world, const RtFlyer *a, const RtFlyer *b);
// Brings the ball's next event forward to the first time that it strikes another, if that is sooner.
void rt_foresee_balls(RtSweepWorld *world, int index);
void rt_collide_balls(RtSweepWorld *world, int first, int second);

// pile.c: at the start of a step, parts balls that overlap, builds the tree of balls, and sets the velocity and pull
// of those that lean on each other.
void rt_settle_piles(RtSweepWorld *world);
