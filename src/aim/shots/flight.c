// Follows each shot that may meet something, or that homes, through one update.
#include "aim/shots/grid.h"
#include "base/numbers.h"

// A curve is tested as straight chords. Each lasts a frame at most, so that an ordinary update is one, and the chord
// that ends at a hit is far shorter.
#define LONGEST_CHORD 0.0175 // seconds
#define LAST_CHORD 0.0005
#define MOST_CHORDS 1024 // in one update, however long it is

#define MOST_BOUNCES 4096       // in one update
#define MOST_STALLS 8           // bounces in a row that get a shot nowhere, as when it is wedged
#define SHORTEST_HOP (1.0 / 60) // seconds in which gravity would undo a bounce that is too weak to count
#define LIFE_TOLERANCE 1e-9     // seconds, for the rounding in a sum of steps

enum {
    UNASKED,
    ACCEPTED,
    REJECTED
};

typedef struct Planner {
    RtPool *pool;
    const RtPoolWorld *world;
    RtQuery query; // the world's, for a sphere and with `accepts` as its filter
    RtCoast coast; // for the whole update
    bool is_curved;
    RtError *error;
    bool failed;

    // The shot in flight.
    RtShotChange shot;
    uint32_t slot;
    bool has_changed; // it has done more than coast
    double time, travelled;
    size_t first_impact;
    int bounces, stalls;
} Planner;

// A program's filter is asked about each object once an update, however many shots meet it.
static bool filter_accepts(Planner *planner, int tag, const char *part) {
    const RtQuery *query = &planner->world->query;
    RtPool *pool = planner->pool;
    size_t needed = (size_t)tag + 1;
    if (part || !rt_pool_reserve(pool, &pool->verdicts, needed, NULL)) {
        return query->accepts(query->context, tag, part);
    }
    while (pool->verdicts.count < needed) {
        pool->verdicts.items[pool->verdicts.count++] = UNASKED;
    }
    if (pool->verdicts.items[tag] == UNASKED) {
        pool->verdicts.items[tag] = query->accepts(query->context, tag, NULL) ? ACCEPTED : REJECTED;
    }
    return pool->verdicts.items[tag] == ACCEPTED;
}

static bool has_just_pierced(const Planner *planner, int tag) {
    for (size_t i = planner->first_impact; i < planner->pool->impacts.count; i++) {
        const RtShotImpact *impact = &planner->pool->impacts.items[i];
        if (impact->pierced &&
            planner->world->objects->objects.items[impact->ranked.tag] == planner->world->objects->objects.items[tag]) {
            return true;
        }
    }
    return false;
}

static bool accepts(void *context, int tag, const char *part) {
    Planner *planner = context;
    const RtPoolWorld *world = planner->world;
    return (!world->query.accepts || filter_accepts(planner, tag, part)) &&
           (planner->slot == 0 ||
            !(world->passes(world->context, planner->slot, tag) || has_just_pierced(planner, tag)));
}

// The share of `step` after which a shot touches a disc, or more than 1. As in a cast, one that starts in touch with
// the rim may back away.
static inline double share_to_disc(const RtObstacle *disc, double radius, RtVec3 from, RtVec3 step) {
    RtVec2 offset = {from.x - disc->center.x, from.y - disc->center.y};
    double square = rt_vec2_dot(offset, offset);
    double gap = square - (disc->radius + radius) * (disc->radius + radius);
    double closing = -(offset.x * step.x + offset.y * step.y);
    if (gap > 2 * closing && gap > 0) {
        return INFINITY; // most leave here: they are farther than the step is long
    }
    if (gap <= 0) {
        return closing > 0 || square < disc->radius * disc->radius ? 0 : INFINITY;
    }
    double discriminant = closing * closing - gap * (step.x * step.x + step.y * step.y);
    return discriminant > 0 ? gap / (closing + sqrt(discriminant)) : INFINITY;
}

// What a cast would report.
static RtRankedHit hit_disc(const Planner *planner, const RtObstacle *disc, RtVec3 step, double share) {
    RtVec3 center = {disc->center.x, disc->center.y, 0};
    RtHit hit = {.point = rt_vec3_add_scaled(planner->shot.position, step, share), .has_uv = true};
    hit.distance = share * rt_vec3_length(step);
    RtVec3 away = rt_vec3_sub(hit.point, center);
    bool is_inside = share == 0 && rt_vec3_length(away) < disc->radius;
    hit.normal = is_inside ? rt_vec3_sub((RtVec3){0, 0, 0}, step) : away;
    rt_vec3_normalize(&hit.normal);
    hit.point = is_inside ? hit.point : rt_vec3_add_scaled(center, hit.normal, disc->radius);

    const RtPickIndex *index = planner->world->index;
    const RtDraw *draw = rt_pick_index_draw(index, disc->draw);
    RtVec3 drawn = planner->query.view ? rt_mat4_point(&planner->query.view->drawn_world, hit.point) : hit.point;
    drawn.z = 0;
    RtPlate plates[RT_MOST_PLATES];
    rt_draw_plates(draw, plates);
    RtVec2 offset = {drawn.x - plates[0].center.x, drawn.y - plates[0].center.y};
    RtVec2 u = {plates[0].u.x, plates[0].u.y};
    RtVec2 v = {plates[0].v.x, plates[0].v.y};
    hit.uv = (RtVec2){(rt_vec2_dot(offset, u) / rt_vec2_dot(u, u) + 1) / 2,
                      (rt_vec2_dot(offset, v) / rt_vec2_dot(v, v) + 1) / 2};
    RtProjected projected = {0};
    hit.has_screen = rt_view_project(&index->layers.items[disc->layer].view, drawn, &projected);
    hit.screen = projected.screen;
    return (RtRankedHit){.hit = hit, .tag = draw->tag, .draw = disc->draw};
}

static inline bool spans_overlap(double from, double step, double least, double most) {
    return (from >= least || from + step >= least) && (from <= most || from + step <= most);
}

static inline bool may_touch(const RtObstacle *obstacle, double radius, RtVec3 from, RtVec3 step) {
    if (obstacle->radius > 0) {
        return share_to_disc(obstacle, radius, from, step) <= 1;
    }
    return spans_overlap(from.y, step.y, obstacle->min.y, obstacle->max.y) &&
           spans_overlap(from.x, step.x, obstacle->min.x, obstacle->max.x) &&
           spans_overlap(from.z, step.z, obstacle->min.z, obstacle->max.z);
}

// True if the grid can tell that a straight step touches nothing.
static inline bool is_clear(const RtPool *pool, RtVec3 from, RtVec3 step) {
    const RtShotGrid *grid = pool->grid;
    uint32_t link;
    if (!rt_shot_grid_find(grid, from, step, &link)) {
        return false;
    }
    for (; link > 0; link = grid->links.items[link - 1].next) {
        if (may_touch(&grid->obstacles.items[grid->links.items[link - 1].obstacle], pool->rules.radius, from, step)) {
            return false;
        }
    }
    return true;
}

static bool cast_step(Planner *planner, RtVec3 step, RtRankedHit *ranked) {
    RtCast cast = {{planner->shot.position, step}, rt_vec3_length(step), planner->pool->axes == 2};
    rt_vec3_normalize(&cast.ray.dir);
    RtAnswer answer;
    RtOutcome outcome = rt_cast(planner->world->index, &planner->query, &cast, &answer);
    if (outcome == RT_OUTCOME_FAILED) {
        planner->failed = !rt_fail(planner->error, "%s", answer.error.message);
    } else if (outcome == RT_OUTCOME_HIT) {
        *ranked = answer.first;
    }
    return outcome == RT_OUTCOME_HIT;
}

// The first thing that the shot touches on a straight step.
static bool find_hit(Planner *planner, RtVec3 step, RtRankedHit *ranked) {
    const RtShotGrid *grid = planner->pool->grid;
    RtVec3 from = planner->shot.position;
    double radius = planner->query.radius;
    uint32_t link;
    if (rt_vec3_dot(step, step) == 0) {
        return false;
    }
    if (!rt_shot_grid_find(grid, from, step, &link)) {
        return cast_step(planner, step, ranked);
    }
    const RtObstacle *nearest = NULL;
    double least = INFINITY;
    for (; link > 0; link = grid->links.items[link - 1].next) {
        const RtObstacle *obstacle = &grid->obstacles.items[grid->links.items[link - 1].obstacle];
        const RtDraw *draw = rt_pick_index_draw(planner->world->index, obstacle->draw);
        bool is_one_part = draw->kind != RT_DRAW_MESH && draw->tag != RT_TAG_NONE;
        if (!may_touch(obstacle, radius, from, step) || (is_one_part && !accepts(planner, draw->tag, NULL))) {
            continue;
        }
        if (obstacle->radius == 0) {
            return cast_step(planner, step, ranked);
        }
        double share = share_to_disc(obstacle, radius, from, step);
        if (!nearest || share < least || (share == least && obstacle->draw > nearest->draw)) {
            nearest = obstacle;
            least = share;
        }
    }
    if (nearest) {
        *ranked = hit_disc(planner, nearest, step, least);
    }
    return nearest != NULL;
}

static inline RtVec3 step_of(const RtPoolRules *rules, RtVec3 velocity, RtCoast coast) {
    return rt_vec3_add_scaled(rt_vec3_scale(velocity, coast.carry), rules->gravity, coast.fall);
}

static RtVec3 velocity_after(const Planner *planner, RtCoast coast) {
    return rt_vec3_add_scaled(rt_vec3_scale(planner->shot.velocity, coast.keep), planner->pool->rules.gravity,
                              coast.carry);
}

// Takes the shot to its impact, `center`, and sends it off again. It ends there if it is too slow or has no room.
static void bounce(Planner *planner, const RtShotImpact *impact, RtVec3 center) {
    const RtPoolRules *rules = &planner->pool->rules;
    const RtHit *hit = &impact->ranked.hit;
    double inward = fmin(rt_vec3_dot(impact->velocity, hit->normal), 0);
    RtVec3 velocity = rt_vec3_scale(rt_vec3_add_scaled(impact->velocity, hit->normal, -2 * inward), rules->bounce);
    planner->stalls = impact->time - planner->time < 1e-7 ? planner->stalls + 1 : 0;
    planner->shot.ended =
        rt_vec3_length(velocity) <= fmax(-rt_vec3_dot(rules->gravity, hit->normal), 0) * SHORTEST_HOP ||
        planner->stalls >= MOST_STALLS || ++planner->bounces >= MOST_BOUNCES;
    // It must start clear of the surface, whose place is only as certain as the floats that it was drawn with.
    double clearance = 4 * impact->ranked.slack + 1e-7 * rt_vec3_sum_of_sizes(center) + 1e-12;
    planner->shot.position = rt_vec3_add_scaled(center, hit->normal, clearance);
    planner->shot.velocity = velocity;
    planner->time = impact->time;
    planner->travelled = hit->distance;
}

// Notes a hit `share` of the way along a chord, and acts on it. A shot that pierces stays at the chord's start, from
// where it now passes through that object.
static void strike(Planner *planner, const RtRankedHit *ranked, RtVec3 step, double share, double duration) {
    RtPool *pool = planner->pool;
    const RtPoolWorld *world = planner->world;
    if (!rt_pool_reserve(pool, &pool->impacts, pool->impacts.count + 1, planner->error)) {
        planner->failed = true;
        return;
    }
    RtShotImpact *impact = &pool->impacts.items[pool->impacts.count];
    *impact = (RtShotImpact){*ranked, velocity_after(planner, rt_pool_coast(&pool->rules, share * duration)),
                             planner->time + share * duration, planner->slot, (uint32_t)pool->impacts.count++};
    impact->ranked.hit.distance += planner->travelled;
    bool is_scenery =
        ranked->tag == RT_TAG_NONE || (world->is_scenery && world->is_scenery(world->context, ranked->tag));
    if (is_scenery && pool->rules.bounces) {
        bounce(planner, impact, rt_vec3_add_scaled(planner->shot.position, step, share));
    } else if (!is_scenery && planner->shot.pierced < pool->rules.pierce) {
        planner->shot.pierced++;
        impact->pierced = true;
    } else {
        planner->shot.ended = true;
    }
    impact->ended = planner->shot.ended;
    planner->has_changed = true;
}

// Flies the shot, without steering, until the time `end`.
static void fly_until(Planner *planner, double end) {
    const RtPoolRules *rules = &planner->pool->rules;
    double limit = INFINITY;
    bool is_closing_in = false;
    while (planner->time < end && !planner->shot.ended && !planner->failed) {
        bool is_last = limit >= end - planner->time || planner->time + limit == planner->time;
        double duration = is_last ? end - planner->time : limit;
        RtCoast coast = rt_pool_coast(rules, duration);
        RtVec3 step = step_of(rules, planner->shot.velocity, coast);
        RtRankedHit ranked;
        if (!find_hit(planner, step, &ranked)) {
            planner->shot.position = rt_vec3_add(planner->shot.position, step);
            planner->shot.velocity = velocity_after(planner, coast);
            planner->travelled += rt_vec3_length(step);
            planner->time = is_last ? end : planner->time + duration;
            limit = is_closing_in ? LAST_CHORD : INFINITY;
            is_closing_in = false;
            continue;
        }
        double share = fmin(ranked.hit.distance / rt_vec3_length(step), 1);
        double shorter = fmax(fmin(share, 0.99) * duration - LAST_CHORD / 2, LAST_CHORD);
        is_closing_in = planner->is_curved && duration > LAST_CHORD && planner->time + LAST_CHORD > planner->time;
        limit = is_closing_in ? shorter : limit;
        if (!is_closing_in) {
            strike(planner, &ranked, step, share, duration);
        }
    }
}

static void fly(Planner *planner, uint32_t shot) {
    RtPool *pool = planner->pool;
    planner->slot = pool->slot[shot];
    const RtShotSlot *slot = planner->slot ? &pool->slots.items[planner->slot - 1] : &(RtShotSlot){0};
    planner->shot = (RtShotChange){rt_pool_vector(pool, pool->position, shot),
                                   rt_pool_vector(pool, pool->velocity, shot), shot, slot->pierced};
    planner->has_changed = slot->has_goal;
    planner->time = planner->travelled = 0;
    planner->bounces = planner->stalls = 0;
    planner->first_impact = pool->impacts.count;

    double duration = shot < pool->expired ? fmin(pool->expiry[shot] - pool->clock, pool->dt) : pool->dt;
    int chords = planner->is_curved || slot->has_goal ? (int)fmin(duration / LONGEST_CHORD + 1, MOST_CHORDS) : 1;
    for (int i = 1; i <= chords && !planner->shot.ended; i++) {
        if (slot->has_goal) {
            RtVec3 toward = rt_vec3_sub(slot->goal, planner->shot.position);
            toward.z = pool->axes == 3 ? toward.z : 0;
            double turn = rt_radians(pool->rules.turn * duration / chords);
            planner->shot.velocity = rt_vec3_turn(planner->shot.velocity, toward, turn, pool->axes == 2);
        }
        fly_until(planner, i == chords ? duration : duration * i / chords);
    }
    if (planner->has_changed && shot >= pool->expired && !planner->failed) {
        planner->failed = !rt_pool_reserve(pool, &pool->changes, pool->changes.count + 1, planner->error);
        if (!planner->failed) {
            pool->changes.items[pool->changes.count++] = planner->shot;
        }
    }
}

static bool is_homing(const RtPool *pool, size_t shot) {
    return pool->slot[shot] > 0 && pool->slots.items[pool->slot[shot] - 1].has_goal;
}

static void fly_suspects(Planner *planner) {
    const RtPool *pool = planner->pool;
    bool is_one_chord = !planner->is_curved || pool->dt < LONGEST_CHORD;
    uint32_t next = 0; // the first shot that has not been seen to home or not
    for (size_t i = 0; i <= pool->suspects.count && !planner->failed; i++) {
        uint32_t shot = i < pool->suspects.count ? pool->suspects.items[i] : (uint32_t)pool->count;
        for (; pool->homing > 0 && next < shot; next++) {
            if (is_homing(pool, next)) {
                fly(planner, next);
            }
        }
        next = shot + 1;
        if (shot < pool->count &&
            (!is_one_chord || (pool->homing > 0 && is_homing(pool, shot)) ||
             !is_clear(pool, rt_pool_vector(pool, pool->position, shot),
                       step_of(&pool->rules, rt_pool_vector(pool, pool->velocity, shot), planner->coast)))) {
            fly(planner, shot);
        }
    }
}

static int compare_impacts(const void *first, const void *second) {
    const RtShotImpact *a = first;
    const RtShotImpact *b = second;
    if (a->time != b->time) {
        return a->time < b->time ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

bool rt_pool_plan(RtPool *pool, const RtPoolWorld *world, double dt, RtError *error) {
    pool->dt = dt;
    pool->impacts.count = pool->changes.count = pool->verdicts.count = pool->expired = 0;
    if (pool->count == 0 || dt == 0) {
        return true;
    }
    while (pool->expired < pool->count && pool->expiry[pool->expired] - pool->clock <= dt + LIFE_TOLERANCE) {
        pool->expired++;
    }
    Planner planner = {pool, world, world->query, rt_pool_coast(&pool->rules, dt), .error = error};
    planner.is_curved = pool->rules.drag > 0 || rt_vec3_sum_of_sizes(pool->rules.gravity) > 0;
    planner.query.radius = pool->rules.radius;
    planner.query.accepts = accepts;
    planner.query.context = &planner;
    if (!rt_shot_grid_sort(pool, world, planner.coast, error)) {
        return false;
    }
    fly_suspects(&planner);
    if (pool->impacts.count > 1) {
        qsort(pool->impacts.items, pool->impacts.count, sizeof *pool->impacts.items, compare_impacts);
    }
    return !planner.failed;
}
