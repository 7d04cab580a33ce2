#include "aim/pick/stencil.h"

#include "aim/pick/polygon.h"
#include "aim/pick/track.h"

#define FEWEST_CELLS 16
#define MOST_CELLS 8192
#define MOST_TILES 32768 // that are kept
// Where its sample lies in a cell: short of the middle, so that those on the triangle's long side are inside it.
#define SAMPLE_PLACE 0.45
// An exact question is about a square of this size, this share of the way from its place to the triangle's middle.
#define EXACT_SIZE 1e-3
#define CELLS_ACROSS_SPHERE 256 // at most
#define OUTLINE_REACH 8         // cells round a thin ray's hit that decide its normal

typedef struct Tile {
    uint64_t rows[RT_STENCIL_TILE];
} Tile;

// Pixels for each unit of the world, at the triangle's nearest point.
static double pixel_density(const RtView *view, const RtVec3 corners[3], double scale) {
    double density =
        scale * fmax(view->width * fabs(view->projection.m[0]), view->height * fabs(view->projection.m[5])) / 2;
    if (view->orthographic) {
        return density * rt_vec3_length(rt_mat4_direction(&view->camera, (RtVec3){1, 0, 0}));
    }
    RtVec3 u = rt_vec3_sub(corners[1], corners[0]);
    RtVec3 v = rt_vec3_sub(corners[2], corners[0]);
    RtVec3 eye = rt_vec3_sub(view->eye, corners[0]);
    RtVec2 nearest = rt_nearest_in_triangle(u, v, eye);
    return density / rt_vec3_distance(eye, rt_vec3_add_scaled(rt_vec3_scale(u, nearest.x), v, nearest.y));
}

RtStencil rt_stencil_of(RtSearch *search, const RtLayer *layer, uint32_t draw, const RtDrawnMesh *drawn,
                        size_t triangle, bool is_front) {
    double scale = layer->camera->target ? layer->camera->target->scale : search->index->scene->scale;
    RtStencilProbe probe = {
        .drawn = rt_probe_of_draw(search, layer->camera, rt_pick_index_draw(search->index, draw), scale),
        .triangle = triangle % (drawn->mesh->shading->vertex_count / 3),
        .instance = (int)rt_drawn_instance(drawn, triangle) - 1,
        .triangles_across = 1,
        .is_front = is_front,
    };
    RtVec3 corners[3];
    rt_drawn_corners(drawn, triangle, corners);
    double side = fmax(rt_vec3_distance(corners[0], corners[1]), rt_vec3_distance(corners[0], corners[2]));
    double pixels = side * pixel_density(&layer->view, corners, scale);
    int cells = FEWEST_CELLS;
    while (cells < MOST_CELLS && cells < 2 * pixels) {
        cells *= 2;
    }
    return (RtStencil){search, draw, probe, cells};
}

void rt_stencil_limit(RtStencil *stencil, double share, int cells) {
    while (stencil->cells > FEWEST_CELLS && stencil->cells * share > cells) {
        stencil->cells /= 2;
    }
}

static bool draw_samples(RtSearch *search, RtStencilProbe probe, RtVec2 first, double step, int count, uint64_t *rows) {
    const RtRendererHooks *renderer = &search->index->renderer;
    probe.u = first.x;
    probe.v = first.y;
    probe.step = step;
    probe.count = count;
    search->failed = search->failed || !renderer->stencil(renderer->context, &probe, rows, search->error);
    return !search->failed;
}

bool rt_stencil_keeps_exactly(const RtStencil *stencil, RtVec2 place) {
    RtVec2 inside = rt_vec2_add_scaled(place, rt_vec2_sub((RtVec2){1.0 / 3, 1.0 / 3}, place), EXACT_SIZE);
    uint64_t row;
    return draw_samples(stencil->search, stencil->probe, inside, EXACT_SIZE, 1, &row) && row;
}

static int tile_size(const RtStencil *stencil) {
    return rt_min(stencil->cells, RT_STENCIL_TILE);
}

static const Tile *drawn_tile(RtSearch *search, const RtStencilProbe *probe, uint32_t draw, int cells, int x, int y) {
    static const Tile empty;
    const double facts[] = {
        draw, (double)probe->triangle, probe->instance, probe->is_front, cells, probe->drawn.least_alpha, x, y};
    uint64_t key = rt_hash(facts, sizeof facts, 0);
    RtMap *tiles = &search->index->stencil_tiles;
    Tile *tile = rt_map_get(tiles, key);
    if (tile) {
        return tile;
    }
    Tile drawn;
    RtVec2 first = {(x + SAMPLE_PLACE) / cells, (y + SAMPLE_PLACE) / cells};
    if (!draw_samples(search, *probe, first, 1.0 / cells, RT_STENCIL_TILE, drawn.rows)) {
        return &empty;
    }
    if (tiles->count == MOST_TILES) {
        rt_map_free(tiles, free);
    }
    tile = rt_copy(&drawn, sizeof drawn);
    rt_map_set(tiles, key, tile);
    return tile;
}

// Reads the tile that starts at this cell. Small triangles are drawn several at once, as each wait for the renderer
// costs more than its pixels do.
static void read_tile(const RtStencil *stencil, int x, int y, Tile *tile) {
    int size = tile_size(stencil);
    RtStencilProbe probe = stencil->probe;
    int across = probe.triangles_across = RT_STENCIL_TILE / size;
    int square = (int)(probe.triangle % (size_t)(across * across));
    probe.triangle -= (size_t)square;
    const Tile *drawn = drawn_tile(stencil->search, &probe, stencil->draw, stencil->cells, x, y);
    for (int row = 0; row < size; row++) {
        tile->rows[row] = drawn->rows[square / across * size + row] >> square % across * size &
                          UINT64_MAX >> (RT_STENCIL_TILE - size);
    }
}

bool rt_stencil_keeps(const RtStencil *stencil, RtVec2 place) {
    int x = (int)rt_clamp(place.x * stencil->cells, 0, stencil->cells - 1);
    int y = (int)rt_clamp(place.y * stencil->cells, 0, stencil->cells - 1 - x);
    int size = tile_size(stencil);
    Tile tile;
    read_tile(stencil, x - x % size, y - y % size, &tile);
    return tile.rows[y % size] >> x % size & 1;
}

static RtBox2 box_of_cells(const RtStencil *stencil, int x, int y, int width, int height) {
    double step = 1.0 / stencil->cells;
    return (RtBox2){{x * step, y * step}, {(x + width) * step, (y + height) * step}};
}

static void visit_box(const RtStencilVisitor *visitor, RtBox2 box) {
    RtVec2 corners[RT_MOST_CLIPPED_CORNERS] = {box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}};
    int count = visitor->rank(visitor->context, box) < INFINITY ? rt_clip_to_triangle(corners) : 0;
    for (int i = 2; i < count; i++) {
        if (rt_vec2_cross(rt_vec2_sub(corners[i - 1], corners[0]), rt_vec2_sub(corners[i], corners[0])) > 0) {
            visitor->visit(visitor->context, (RtVec2[]){corners[0], corners[i - 1], corners[i]});
        }
    }
}

// Each run of kept cells is a box, which takes in the rows above it that are the same.
static void visit_tile(const RtStencil *stencil, const RtStencilVisitor *visitor, int left, int bottom) {
    Tile tile;
    read_tile(stencil, left, bottom, &tile);
    int size = tile_size(stencil);
    for (int y = 0, height; y < size; y += height) {
        for (height = 1; y + height < size && tile.rows[y + height] == tile.rows[y]; height++) {
        }
        for (uint64_t row = tile.rows[y]; row;) {
            uint64_t run = row & ~(row + (row & -row));
            visit_box(visitor, box_of_cells(stencil, left + __builtin_ctzll(run), bottom + y, __builtin_popcountll(run),
                                            height));
            row &= ~run;
        }
    }
}

static void visit_square(const RtStencil *stencil, const RtStencilVisitor *visitor, int x, int y, int size) {
    if (x + y >= stencil->cells ||
        visitor->rank(visitor->context, box_of_cells(stencil, x, y, size, size)) == INFINITY) {
        return;
    }
    if (size <= RT_STENCIL_TILE) {
        visit_tile(stencil, visitor, x, y);
        return;
    }
    size /= 2;
    double ranks[4];
    for (int i = 0; i < 4; i++) {
        ranks[i] =
            visitor->rank(visitor->context, box_of_cells(stencil, x + i % 2 * size, y + i / 2 * size, size, size));
    }
    for (;;) {
        int next = 0;
        for (int i = 1; i < 4; i++) {
            next = ranks[i] < ranks[next] ? i : next;
        }
        if (!(ranks[next] < INFINITY)) {
            return;
        }
        ranks[next] = INFINITY;
        visit_square(stencil, visitor, x + next % 2 * size, y + next / 2 * size, size);
    }
}

void rt_stencil_visit(const RtStencil *stencil, const RtStencilVisitor *visitor) {
    visit_square(stencil, visitor, 0, 0, stencil->cells);
}

typedef struct Sweep {
    RtSphereCast cast; // `far` comes in as touches are found
    RtVec3 origin, u, v;
    RtTrack along_u, along_v;
    RtStretch over;
    bool found;
    RtSphereTouch touch;
} Sweep;

static double first_reach(void *context, RtBox2 box) {
    const Sweep *sweep = context;
    RtStretch over = {sweep->over.near, fmin(sweep->over.far, sweep->cast.far)};
    over = rt_track_narrow(over, sweep->along_u, box.min.x, box.max.x);
    over = rt_track_narrow(over, sweep->along_v, box.min.y, box.max.y);
    return over.near <= over.far ? over.near : INFINITY;
}

static RtVec3 offset_of(const Sweep *sweep, RtVec2 place) {
    return rt_vec3_add_scaled(rt_vec3_scale(sweep->u, place.x), sweep->v, place.y);
}

static void touch_piece(void *context, const RtVec2 corners[3]) {
    Sweep *sweep = context;
    RtVec2 first = rt_vec2_sub(corners[1], corners[0]);
    RtVec2 second = rt_vec2_sub(corners[2], corners[0]);
    RtSphereTouch touch;
    if (rt_touch_triangle(&sweep->cast, rt_vec3_add(sweep->origin, offset_of(sweep, corners[0])),
                          offset_of(sweep, first), offset_of(sweep, second), &touch) &&
        (!sweep->found || rt_touch_is_better(&sweep->cast, &touch, &sweep->touch))) {
        RtVec2 place = rt_vec2_add_scaled(rt_vec2_add_scaled(corners[0], first, touch.u), second, touch.v);
        sweep->touch = (RtSphereTouch){touch.distance, touch.point, touch.normal, place.x, place.y};
        sweep->cast.far = touch.distance;
        sweep->found = true;
    }
}

static bool is_on_triangle(RtVec2 place, double margin) {
    return place.x >= margin && place.y >= margin && place.x + place.y <= 1 - margin;
}

// A thin ray that stops inside the triangle has met the edge of a cell. The outline's normal points at the holes
// nearby.
static void follow_outline(const RtStencil *stencil, Sweep *sweep) {
    RtVec2 place = {sweep->touch.u, sweep->touch.v};
    RtVec2 toward_holes = {0, 0};
    for (int y = -OUTLINE_REACH; y <= OUTLINE_REACH; y++) {
        for (int x = -OUTLINE_REACH; x <= OUTLINE_REACH; x++) {
            RtVec2 step = {(double)x / stencil->cells, (double)y / stencil->cells};
            if (x * x + y * y <= OUTLINE_REACH * OUTLINE_REACH && is_on_triangle(rt_vec2_add(place, step), 0) &&
                is_on_triangle(rt_vec2_sub(place, step), 0) && !rt_stencil_keeps(stencil, rt_vec2_add(place, step))) {
                toward_holes = rt_vec2_add(toward_holes, step);
            }
        }
    }
    RtVec3 tangent = offset_of(sweep, (RtVec2){-toward_holes.y, toward_holes.x});
    rt_touch_face_outline(&sweep->cast, tangent, &sweep->touch.normal);
}

bool rt_stencil_touch(RtStencil *stencil, const RtSphereCast *cast, const RtVec3 corners[3], RtSphereTouch *touch) {
    Sweep sweep = {*cast, corners[0], rt_vec3_sub(corners[1], corners[0]), rt_vec3_sub(corners[2], corners[0])};
    sweep.over = rt_track_plane(cast, sweep.origin, sweep.u, sweep.v, &sweep.along_u, &sweep.along_v);
    rt_stencil_limit(stencil, 2 * fmin(sweep.along_u.reach, sweep.along_v.reach), CELLS_ACROSS_SPHERE);
    rt_stencil_visit(stencil, &(RtStencilVisitor){first_reach, touch_piece, &sweep});
    if (sweep.found && cast->radius == 0 && sweep.touch.distance > 0 &&
        is_on_triangle((RtVec2){sweep.touch.u, sweep.touch.v}, 1e-9)) {
        follow_outline(stencil, &sweep);
    }
    *touch = sweep.touch;
    return sweep.found;
}
