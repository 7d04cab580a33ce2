// Balls that lean on each other. Taken a pair at a time they would trade endless tiny impacts, so at the start of each
// step they are solved together: for positions that do not overlap, then for velocities that do not close, and then
// for the accelerations that leave them apart when the step ends.
#include "aim/sweep/solver.h"
#include "aim/sweep/world.h"
#include "base/map.h"

enum {
    MOST_LINKS = 12,    // to other balls, counted for the smaller of each two
    PARTING_ROUNDS = 8, // in each of which a ball moves at most half its radius, so that it crosses no shape
};

// Shares of a radius.
static const double ACCURACY = 1e-6;
static const double SLIGHT_OVERLAP = 0.01;
static const double SQUEEZE = 0.05;

// A slow ball that another presses with this many times its weight loses this share of its speed in each step.
static const double BURIED = 2;
static const double CALMING = 0.5;

// A ball that is at or near another ball, or a shape.
typedef struct Link {
    int a, b;      // for a shape, `b` is the number of balls
    RtVec2 normal; // toward `a`
    double gap;
    double radius; // the smaller
    double rest_speed;
    RtVec2 surface_vel;
    double least_acc, friction;
    uint64_t key; // the same from step to step
    double force;
} Link;

typedef struct Pile {
    RtSweepWorld *world;
    int count; // of balls; the unknown after theirs stands for every shape
    RT_ARRAY(Link) links;
    RT_ARRAY(RtRow) rows;
    RtUnknown *unknowns;
    RtBox2 *boxes;
    double smallest; // radius in any link
} Pile;

// How far apart two things can be and still come to rest on each other within the step.
static double reach_of(const RtSweepWorld *world) {
    return (world->rest_speed + rt_vec2_length(world->sweep->gravity) * world->step) * world->step;
}

static void link_pair(Pile *pile, int first, int second, double reach) {
    RtMovingBall *a = &pile->world->balls[first];
    RtMovingBall *b = &pile->world->balls[second];
    RtVec2 offset = rt_vec2_sub(a->flight.pos, b->flight.pos);
    double distance = rt_vec2_length(offset);
    double gap = distance - a->radius - b->radius;
    if (gap > reach + rt_ball_skin(a, b->radius)) {
        return;
    }
    // Balls on the very same spot part in directions that the golden angle spreads evenly.
    RtVec2 normal = distance > 0 ? (RtVec2){offset.x / distance, offset.y / distance}
                                 : rt_pose_make(offset, 137.508 * (first + second - 1), 1).axis;
    *rt_array_push(&pile->links) = (Link){
        .a = first,
        .b = second,
        .normal = normal,
        .gap = gap,
        .radius = a->radius,
        .rest_speed = rt_pair_rest_speed(pile->world, a, b),
        .key = (uint64_t)first << 32 | (uint64_t)second,
    };
    pile->smallest = fmin(pile->smallest, a->radius);
    a->piled = b->piled = true;
}

static void link_to_balls(Pile *pile, int index, double reach) {
    RtSweepWorld *world = pile->world;
    const RtMovingBall *ball = &world->balls[index];
    size_t limit = pile->links.count + MOST_LINKS;
    rt_box_tree_find(&world->ball_tree, pile->boxes[index], RT_MOST_NEIGHBORS, &world->found_balls);
    rt_array_each (found, &world->found_balls) {
        double radius = world->balls[*found].radius;
        if (pile->links.count < limit && (ball->radius < radius || (ball->radius == radius && index < *found))) {
            link_pair(pile, index, *found, fmin(reach, ball->radius));
        }
    }
}

static void link_to_shapes(Pile *pile, int index, double reach) {
    RtSweepWorld *world = pile->world;
    RtMovingBall *ball = &world->balls[index];
    rt_find_touches(world, ball, reach);
    rt_array_each (touch, &world->touches) {
        *rt_array_push(&pile->links) = (Link){
            .a = index,
            .b = pile->count,
            .normal = touch->normal,
            .gap = touch->gap,
            .radius = ball->radius,
            .rest_speed = world->rest_speed + touch->noise,
            .surface_vel = touch->vel,
            .least_acc = touch->least_acc,
            .friction = world->movers[touch->mover].shape->friction,
            .key = (uint64_t)index << 32 | (uint64_t)(pile->count + (touch - world->touches.items)),
        };
    }
}

// Returns the deepest overlap of two balls, as a share of the smaller radius.
static double find_links(Pile *pile) {
    RtSweepWorld *world = pile->world;
    double reach = reach_of(world);
    for (int i = 0; i < pile->count; i++) {
        RtMovingBall *ball = &world->balls[i];
        double margin = fmin(reach, ball->radius) / 2 + rt_ball_skin(ball, 0);
        pile->boxes[i] = rt_box2_around(ball->flight.pos, ball->radius + margin);
        ball->piled = false;
    }
    rt_box_tree_build(&world->ball_tree, pile->boxes, pile->count);
    pile->links.count = 0;
    for (int i = 0; i < pile->count; i++) {
        link_to_balls(pile, i, reach);
    }

    double deepest = 0;
    rt_array_each (link, &pile->links) {
        deepest = fmax(deepest, -link->gap / link->radius);
    }
    for (int i = 0; i < pile->count; i++) {
        if (world->balls[i].piled) {
            link_to_shapes(pile, i, fmin(reach + deepest * world->balls[i].radius, world->balls[i].radius));
        }
    }
    return deepest;
}

static void add_row(Pile *pile, const Link *link, double least) {
    *rt_array_push(&pile->rows) = (RtRow){link->a, link->b, link->normal, least, .push = link->force};
}

// `unit` is the change in an unknown that moves a ball by 1 within the step.
static void solve(Pile *pile, double unit) {
    rt_solve_rows(pile->unknowns, pile->rows.items, pile->rows.count, ACCURACY * pile->smallest * unit);
    pile->rows.count = 0;
}

static void part_balls(Pile *pile) {
    for (int i = 0; i < pile->count; i++) {
        pile->unknowns[i].value = (RtVec2){0};
    }
    rt_array_each (link, &pile->links) {
        add_row(pile, link, -link->gap);
    }
    solve(pile, 1);
    for (int i = 0; i < pile->count; i++) {
        RtMovingBall *ball = &pile->world->balls[i];
        if (ball->piled) {
            RtVec2 shift = rt_vec2_limit(pile->unknowns[i].value, ball->radius / 2);
            ball->flight.pos = rt_vec2_add(ball->flight.pos, shift);
            rt_leave_shapes(pile->world, ball, false);
        }
    }
}

static double parting_speed(const Pile *pile, const Link *link) {
    RtVec2 other = link->b < pile->count ? pile->world->balls[link->b].flight.vel : link->surface_vel;
    return rt_vec2_dot(rt_vec2_sub(pile->world->balls[link->a].flight.vel, other), link->normal);
}

static void mark_piled(Pile *pile, bool (*counts)(const Pile *pile, const Link *link)) {
    RtMovingBall *balls = pile->world->balls;
    for (int i = 0; i < pile->count; i++) {
        balls[i].piled = false;
    }
    rt_array_each (link, &pile->links) {
        if (link->b < pile->count && counts(pile, link)) {
            balls[link->a].piled = balls[link->b].piled = true;
        }
    }
}

static bool is_leaning(const Pile *pile, const Link *link) {
    return -parting_speed(pile, link) <= link->rest_speed;
}

static bool bears_weight(const Pile *pile, const Link *link) {
    return link->force * pile->unknowns[link->a].inverse_mass > 1e-3 * rt_vec2_length(pile->world->sweep->gravity);
}

// Drops the links that are about to be impacts, and those to shapes of a ball that then leans on no other.
static void keep_leaning_links(Pile *pile) {
    RtMovingBall *balls = pile->world->balls;
    mark_piled(pile, is_leaning);
    size_t kept = 0;
    rt_array_each (link, &pile->links) {
        if (link->b < pile->count && link->gap < -SQUEEZE * link->radius) {
            balls[link->a].squeezed = balls[link->b].squeezed = true;
        }
        if (balls[link->a].piled && is_leaning(pile, link)) {
            link->gap = fmax(link->gap, 0);
            pile->links.items[kept++] = *link;
        }
    }
    pile->links.count = kept;
}

static void stop_closing(Pile *pile) {
    RtSweepWorld *world = pile->world;
    for (int i = 0; i < pile->count; i++) {
        pile->unknowns[i].value = world->balls[i].flight.vel;
    }
    rt_array_each (link, &pile->links) {
        add_row(pile, link, rt_vec2_dot(link->surface_vel, link->normal) - link->gap / world->step);
    }
    solve(pile, 1 / world->step);
    for (int i = 0; i < pile->count; i++) {
        world->balls[i].flight.vel = pile->unknowns[i].value;
    }
}

// Starts from the forces of the step before, so that the solver's work adds up over time.
static void recall_loads(Pile *pile) {
    RtMap loads = {0};
    rt_array_each (load, pile->world->sweep->loads) {
        rt_map_set(&loads, load->key, load);
    }
    rt_array_each (link, &pile->links) {
        const RtLoad *load = rt_map_get(&loads, link->key);
        if (load && rt_vec2_distance(load->pos, pile->world->balls[link->a].flight.pos) < link->radius / 8) {
            link->force = load->force;
        }
    }
    rt_map_free(&loads, NULL);
}

static void remember_loads(Pile *pile) {
    RtLoads *loads = pile->world->sweep->loads;
    loads->count = 0;
    const RtRow *row = pile->rows.items;
    rt_array_each (link, &pile->links) {
        link->force = row->push;
        row += link->friction > 0 ? 2 : 1;
        if (link->force > 0) {
            *rt_array_push(loads) = (RtLoad){link->key, pile->world->balls[link->a].flight.pos, link->force};
        }
    }
}

// The solver is never quite done with a deep pile, and what it leaves undone would keep the pile simmering.
static void calm_buried_balls(Pile *pile) {
    const RtSweepWorld *world = pile->world;
    double heavy = BURIED * rt_vec2_length(world->sweep->gravity);
    rt_array_each (link, &pile->links) {
        int ends[] = {link->a, link->b};
        for (int i = 0; i < 2 && link->b < pile->count; i++) {
            const RtMovingBall *ball = &world->balls[ends[i]];
            if (link->force * ball->inverse_mass > heavy && rt_vec2_length(ball->flight.vel) < world->rest_speed) {
                pile->unknowns[ends[i]].value =
                    rt_vec2_add_scaled(world->sweep->gravity, ball->flight.vel, -CALMING / world->step);
            }
        }
    }
}

static void share_weight(Pile *pile) {
    RtSweepWorld *world = pile->world;
    double step = world->step;
    recall_loads(pile);
    for (int i = 0; i < pile->count; i++) {
        pile->unknowns[i].value = world->sweep->gravity;
    }
    calm_buried_balls(pile);
    rt_array_each (link, &pile->links) {
        double room = link->gap + parting_speed(pile, link) * step;
        // Balls that are still closing are brought to rest; to undo their travel too would make them bounce.
        add_row(pile, link, link->least_acc - (room > 0 ? 2 : 1) * room / (step * step));
        if (link->friction > 0) {
            RtVec2 tangent = rt_vec2_perpendicular(link->normal);
            double slip = rt_vec2_dot(rt_vec2_sub(world->balls[link->a].flight.vel, link->surface_vel), tangent);
            *rt_array_push(&pile->rows) = (RtRow){link->a, link->b, tangent, -slip / step, link->friction};
        }
    }
    solve(pile, 1 / (step * step));
    for (int i = 0; i < pile->count; i++) {
        world->balls[i].free_acc = pile->unknowns[i].value;
    }
    remember_loads(pile);
    mark_piled(pile, bears_weight);
}

void rt_settle_piles(RtSweepWorld *world) {
    int count = world->sweep->ball_count;
    Pile pile = {
        .world = world,
        .count = count,
        .unknowns = rt_alloc(count + 1, sizeof(RtUnknown)),
        .boxes = rt_alloc((unsigned)count, sizeof(RtBox2)),
        .smallest = INFINITY,
    };
    for (int i = 0; i < count; i++) {
        pile.unknowns[i].inverse_mass = world->balls[i].inverse_mass;
    }

    double overlap = find_links(&pile);
    for (int round = 0; round < PARTING_ROUNDS && overlap > (round == 0 ? 10 * ACCURACY : SLIGHT_OVERLAP); round++) {
        part_balls(&pile);
        overlap = find_links(&pile);
    }
    keep_leaning_links(&pile);
    if (pile.links.count > 0) {
        stop_closing(&pile);
        share_weight(&pile);
    }

    rt_array_free(&pile.links);
    rt_array_free(&pile.rows);
    free(pile.unknowns);
    free(pile.boxes);
}
