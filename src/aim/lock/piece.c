// Finds an object's nearest visible piece. Usually that is the nearest point of its outline, which is exact. Where that
// point is hidden or a hole, picks look for some piece that shows, and then walk from it toward the aim.
#include "aim/lock/lock.h"
#include "aim/lock/outline.h"

enum {
    GRID_CELLS = 16,      // the most along each side of the object's box on the screen
    SURFACE_SAMPLES = 40, // spread over its draws, for an object that fills little of its box
    EXTREMES = 8,         // directions in which its outermost point is tried, as that is what shows past an edge
    MOST_STEPS = 100,     // of the walk
};

// In points.
#define FINEST_GRID 3
#define FINEST_STEP 0.05

typedef struct PieceSearch {
    const RtLock *lock;
    const RtObject *object;
    RtQuery query;
    RtBearing best; // of the pieces seen so far
    RtVisiblePiece *piece;
    bool failed;
} PieceSearch;

static bool pick_at(PieceSearch *search, RtVec2 point, RtAnswer *answer) {
    RtOutcome outcome =
        search->failed ? RT_OUTCOME_NOTHING : rt_pick(search->object->index, &search->query, point, answer);
    if (outcome == RT_OUTCOME_FAILED) {
        search->failed = true;
        search->piece->error = answer->error;
    }
    return outcome == RT_OUTCOME_HIT;
}

static bool is_object(const PieceSearch *search, const RtRankedHit *hit) {
    return search->object->table->objects.items[hit->tag] == search->object->number;
}

// Keeps a point that is nearer than the best, if the object shows there.
static bool try_point(PieceSearch *search, RtVec2 point) {
    const RtLock *lock = search->lock;
    RtBearing bearing = rt_sight_bearing(&lock->sight, point);
    RtAnswer answer;
    if (!(bearing.angle < search->best.angle) || !pick_at(search, point, &answer) ||
        !is_object(search, &answer.first) ||
        (lock->range < INFINITY && rt_lock_distance(lock, answer.first.hit.point) > lock->range)) {
        return false;
    }
    search->best = bearing;
    search->piece->position = rt_view_from_draws(lock->world, answer.first.hit.point);
    return true;
}

// True if one solid triangle or plate covers the whole box, in front of all of `bounds`. Most hidden things are behind
// a wall, and this tells so in four picks.
static bool is_walled_off(PieceSearch *search, RtBox2 box, RtBounds bounds) {
    const RtPickIndex *pick_index = search->object->index;
    RtVec3 forward = search->lock->sight.view->forward;
    double nearest = INFINITY;
    for (int i = 0; i < 8; i++) {
        nearest = fmin(nearest, rt_vec3_dot(forward, rt_vec3_from(rt_bounds_corner(bounds, i))));
    }
    uint32_t last_pass = pick_index->clears.count > 0 ? pick_index->clears.items[pick_index->clears.count - 1] : 0;
    RtRankedHit wall = {0};
    for (int i = 0; i < 4; i++) {
        RtAnswer answer;
        if (!pick_at(search, (RtVec2){i & 1 ? box.max.x : box.min.x, i & 2 ? box.max.y : box.min.y}, &answer)) {
            return false;
        }
        const RtRankedHit *hit = &answer.first;
        wall = i == 0 ? *hit : wall;
        if (hit->draw != wall.draw || hit->hit.triangle != wall.hit.triangle || hit->depth_pass != last_pass ||
            rt_vec3_dot(forward, hit->hit.point) >= nearest) {
            return false;
        }
    }
    const RtDraw *draw = rt_pick_index_draw(pick_index, wall.draw);
    return !draw->image && !(rt_draw_mesh(draw) && rt_draw_mesh(draw)->shading);
}

// Each row is shifted a little from the last, and each column, so that a slit much narrower than a cell has a point on
// it. Returns the larger side of a cell.
static double try_grid(PieceSearch *search, RtBox2 box) {
    RtVec2 size = rt_vec2_sub(box.max, box.min);
    int columns = (int)rt_clamp(ceil(size.x / FINEST_GRID), 1, GRID_CELLS);
    int rows = (int)rt_clamp(ceil(size.y / FINEST_GRID), 1, GRID_CELLS);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            RtVec2 share = {(column + (row + 0.5) / rows) / columns, (row + 1 - (column + 0.5) / columns) / rows};
            try_point(search, rt_vec2_add(box.min, (RtVec2){share.x * size.x, share.y * size.y}));
        }
    }
    return fmax(size.x / columns, size.y / rows);
}

static void try_extremes(PieceSearch *search, RtBox2 box) {
    double reach = rt_vec2_distance(box.min, box.max);
    for (int i = 0; i < EXTREMES && !search->failed; i++) {
        double angle = 2 * RT_PI * i / EXTREMES;
        RtSight outside =
            rt_sight_make(search->lock->sight.view,
                          rt_vec2_add_scaled(rt_box2_center(box), (RtVec2){cos(angle), sin(angle)}, 2 * reach));
        RtBearing extreme;
        search->failed = !rt_outline_nearest(search->object, &outside, &extreme, &search->piece->error);
        if (!search->failed && extreme.angle < INFINITY) {
            try_point(search, extreme.point);
        }
    }
}

// Place number `n` of a sequence that covers a draw's surface evenly, however many are taken. False if it has none.
static bool surface_sample(PieceSearch *search, uint32_t index, int n, RtVec3 *place) {
    double u = fmod(0.5 + n * 0.7548776662, 1);
    double v = fmod(0.5 + n * 0.5698402910, 1);
    const RtDraw *draw = rt_pick_index_draw(search->object->index, index);
    if (draw->kind != RT_DRAW_MESH) {
        RtPlate plates[RT_MOST_PLATES];
        rt_draw_plates(draw, plates);
        *place = rt_plate_at(&plates[0], 2 * u - 1, 2 * v - 1);
        return true;
    }
    RtDrawnMesh drawn;
    if (!draw->snapshot || !rt_pick_index_mesh(search->object->index, index, &drawn, &search->piece->error) ||
        drawn.triangle_count == 0) {
        return false;
    }
    size_t triangle = (size_t)(fmod(n * 0.6180339887, 1) * (double)drawn.triangle_count);
    const double weights[3] = {fmin(u, v), fabs(u - v), 1 - fmax(u, v)};
    *place = (RtVec3){0, 0, 0};
    for (int i = 0; i < 3; i++) {
        *place = rt_vec3_add_scaled(*place, rt_drawn_corner(&drawn, triangle, i), weights[i]);
    }
    return true;
}

static void try_surface(PieceSearch *search, int samples) {
    const RtObject *object = search->object;
    int count = 0;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        count++;
    }
    int n = 0;
    int passed = 0;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        // Each draw takes its share, which is less than one sample if they are many.
        for (passed++; (int64_t)n * count < (int64_t)passed * samples; n++) {
            RtVec3 place;
            RtProjected projected;
            if (surface_sample(search, entry->draw, n, &place) &&
                rt_view_project(&object->index->layers.items[entry->layer].view, place, &projected)) {
                try_point(search, projected.screen);
            }
        }
    }
}

// Steps straight toward the aim, or failing that ever more sideways, to follow the edge of what is in the way.
static bool step_toward_aim(PieceSearch *search, double length) {
    static const double turns[] = {0, 45, -45, 70, -70, 85, -85}; // degrees
    RtVec2 from = search->best.point;
    RtVec2 toward = rt_vec2_sub(search->lock->sight.aim, from);
    toward = rt_vec2_scale(toward, length / rt_vec2_length(toward));
    for (size_t i = 0; i < RT_COUNT(turns); i++) {
        double turn = rt_radians(turns[i]);
        if (try_point(search, rt_vec2_add(from, rt_vec2_turn(toward, (RtVec2){cos(turn), sin(turn)})))) {
            return true;
        }
    }
    return false;
}

static void look_past_cover(PieceSearch *search) {
    const RtObject *object = search->object;
    const RtView *view = &object->index->layers.items[rt_object_next(object, NULL)->layer].view;
    RtBounds bounds;
    search->failed = search->failed || !rt_object_bounds(object, &bounds, &search->piece->error);
    if (search->failed) {
        return;
    }
    RtBox2 box = rt_box2_intersect(rt_screen_box(view, bounds), (RtBox2){.max = {view->width, view->height}});
    if (is_walled_off(search, box, bounds)) {
        return;
    }
    double step = try_grid(search, box);
    try_surface(search, (int)rt_clamp(rt_vec2_distance(box.min, box.max) / FINEST_GRID, 1, SURFACE_SAMPLES));
    try_extremes(search, box);
    for (int i = 0; i < MOST_STEPS && step > FINEST_STEP && search->best.angle < INFINITY; i++) {
        step /= step_toward_aim(search, step) ? 1 : 2;
    }
}

RtPieceOutcome rt_lock_find_piece(const RtLock *lock, const RtObject *object, RtQuery query, RtVisiblePiece *piece) {
    query.layers = &object->layers;
    query.target = object->layers.camera ? object->layers.camera->target : object->layers.target;
    query.is_one_of_many = true;
    PieceSearch search = {lock, object, query, {.angle = INFINITY}, piece};
    if (try_point(&search, lock->sight.aim)) {
        piece->angle = 0;
        return RT_PIECE_FOUND;
    }
    RtBearing outline;
    if (search.failed || !rt_outline_nearest(object, &lock->sight, &outline, &piece->error)) {
        return RT_PIECE_FAILED;
    }
    if (outline.angle > lock->cone) {
        return outline.angle < INFINITY ? RT_PIECE_OUTSIDE : RT_PIECE_HIDDEN;
    }
    if (try_point(&search, outline.point)) {
        search.best.angle = outline.angle;
    } else {
        look_past_cover(&search);
    }
    piece->angle = search.best.angle;
    return search.failed ? RT_PIECE_FAILED : piece->angle <= lock->cone ? RT_PIECE_FOUND : RT_PIECE_HIDDEN;
}
