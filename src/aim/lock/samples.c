// Where the cover is too fine to be cut away piece by piece, picks are spread over the object.
#include "aim/lock/outline.h"
#include "aim/lock/piece.h"

enum {
    GRID_CELLS = 16,      // the most along each side of the object's box on the screen
    SURFACE_SAMPLES = 40, // spread over its draws, for an object that fills little of its box
    EXTREMES = 8,         // directions in which its outermost point is tried, as that is what shows past an edge
};

#define FINEST_GRID 3 // points

// Each row is shifted a little from the last, and each column, so that a slit much narrower than a cell has a point on
// it. Returns the larger side of a cell.
static double try_grid(RtPieceSearch *search, RtBox2 box) {
    RtVec2 size = rt_vec2_sub(box.max, box.min);
    int columns = (int)rt_clamp(ceil(size.x / FINEST_GRID), 1, GRID_CELLS);
    int rows = (int)rt_clamp(ceil(size.y / FINEST_GRID), 1, GRID_CELLS);
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            RtVec2 share = {(column + (row + 0.5) / rows) / columns, (row + 1 - (column + 0.5) / columns) / rows};
            rt_piece_try_point(search, rt_vec2_add(box.min, (RtVec2){share.x * size.x, share.y * size.y}));
        }
    }
    return fmax(size.x / columns, size.y / rows);
}

static void try_extremes(RtPieceSearch *search, RtBox2 box) {
    double reach = rt_vec2_distance(box.min, box.max);
    for (int i = 0; i < EXTREMES && !search->failed; i++) {
        double angle = 2 * RT_PI * i / EXTREMES;
        RtSight outside =
            rt_sight_make(search->lock->sight.view,
                          rt_vec2_add_scaled(rt_box2_center(box), (RtVec2){cos(angle), sin(angle)}, 2 * reach));
        RtBearing extreme;
        search->failed = !rt_outline_nearest(search->object, &outside, &extreme, &search->piece->error);
        if (!search->failed && extreme.angle < INFINITY) {
            rt_piece_try_point(search, extreme.point);
        }
    }
}

// Place number `n` of a sequence that covers a draw's surface evenly, however many are taken. False if it has none.
static bool surface_sample(RtPieceSearch *search, uint32_t index, int n, RtVec3 *place) {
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

static void try_surface(RtPieceSearch *search, int samples) {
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
                rt_piece_try_point(search, projected.screen);
            }
        }
    }
}

double rt_piece_try_samples(RtPieceSearch *search) {
    const RtView *view = &search->layer->view;
    RtBounds bounds;
    search->failed = search->failed || !rt_object_bounds(search->object, &bounds, &search->piece->error);
    if (search->failed) {
        return 0;
    }
    RtBox2 box = rt_box2_intersect(rt_screen_box(view, bounds), (RtBox2){.max = {view->width, view->height}});
    double step = try_grid(search, box);
    try_surface(search, (int)rt_clamp(rt_vec2_distance(box.min, box.max) / FINEST_GRID, 1, SURFACE_SAMPLES));
    try_extremes(search, box);
    return step;
}
