#include "aim/shots/grid.h"

#include "base/numbers.h"

#define FEWEST_SHOTS 32      // for fewer, casts cost less than a grid
#define MOST_DRAWS_A_SHOT 8  // and for more draws than this
#define MOST_LINKS_A_SHOT 32 // and for a grid this crowded
#define SAMPLES 128          // shots that decide the grid's extent and reach
#define MOST_CELLS 65536
#define MOST_CELLS_A_SIDE 1024
#define CELL_MARGIN 1e-3 // of a cell, for the rounding of a shot's place to a float
#define ROUNDNESS 1e-6   // an ellipse whose radii differ by no more than this share is a disc

// The compiler makes SIMD of these where there is any. Each lane's arithmetic is that of one number.
typedef double Doubles __attribute__((vector_size(RT_SHOT_LANES * sizeof(double)), aligned(sizeof(double)), may_alias));
typedef int32_t Integers __attribute__((vector_size(RT_SHOT_LANES * sizeof(int32_t))));

typedef struct Builder {
    RtPool *pool;
    RtShotGrid *grid;
    RtPickIndex *index;
    RtError *error;
    bool has_view;
    double radius;            // of a shot, among the draws
    bool keeps_circles;       // the view's matrix does
    double least[3], most[3]; // round the sampled shots
    double stride[3];         // as the grid's reach, but without gravity
} Builder;

void rt_shot_grid_destroy(RtShotGrid *grid) {
    if (grid) {
        rt_array_free(&grid->cells);
        rt_array_free(&grid->links);
        rt_array_free(&grid->obstacles);
        free(grid);
    }
}

static double component(RtVec3 v, int axis) {
    return (double[]){v.x, v.y, v.z}[axis];
}

// A few fast shots should not blur the grid for all, so they are left to casts.
static void sample_shots(Builder *builder, RtCoast coast) {
    const RtPool *pool = builder->pool;
    double longest = 0;
    double sum = 0;
    size_t taken = 0;
    for (int axis = 0; axis < pool->axes; axis++) {
        builder->least[axis] = INFINITY;
        builder->most[axis] = -INFINITY;
    }
    for (size_t shot = 0; shot < pool->count; shot += pool->count / SAMPLES + 1, taken++) {
        double half = rt_vec3_length(rt_pool_vector(pool, pool->velocity, shot)) * coast.carry / 2;
        longest = fmax(longest, half);
        sum += half;
        for (int axis = 0; axis < pool->axes; axis++) {
            builder->least[axis] = fmin(builder->least[axis], pool->position[axis][shot]);
            builder->most[axis] = fmax(builder->most[axis], pool->position[axis][shot]);
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        builder->stride[axis] = 1.1 * fmin(longest, 4 * sum / (double)taken);
        builder->grid->reach[axis] = builder->stride[axis] + fabs(component(pool->rules.gravity, axis)) * coast.fall;
    }
}

static bool is_circle(RtVec3 u, RtVec3 v) {
    double square = u.x * u.x + u.y * u.y;
    return square > 0 && fabs(v.x * v.x + v.y * v.y - square) <= ROUNDNESS * square &&
           fabs(u.x * v.x + u.y * v.y) <= ROUNDNESS * square;
}

// False for a view whose world no grid can follow: one that is flattened, or a 2D one that is tilted.
static bool follow_view(Builder *builder, const RtView *view) {
    const RtMat4 *world = view ? &view->drawn_world : &rt_mat4_identity;
    const double *m = world->m;
    builder->has_view = view != NULL;
    builder->radius = builder->pool->rules.radius * rt_vec3_length((RtVec3){m[0], m[1], m[2]});
    builder->keeps_circles = is_circle((RtVec3){m[0], m[1], 0}, (RtVec3){m[4], m[5], 0});
    return rt_mat4_invert_affine(world, &builder->grid->from_draws) &&
           (builder->pool->axes == 3 || (m[2] == 0 && m[6] == 0 && m[8] == 0 && m[9] == 0));
}

// `bounds` is among the draws.
static RtObstacle obstacle_in(const Builder *builder, RtBounds bounds, uint32_t draw, uint32_t layer) {
    RtVec3 center = rt_bounds_center(bounds);
    double margin = builder->radius + 1e-5 * rt_vec3_sum_of_sizes(rt_vec3_from(rt_bounds_magnitude(bounds)));
    RtVec3 half = rt_vec3_add(rt_vec3_sub(rt_vec3_from(bounds.max), center), (RtVec3){margin, margin, margin});
    if (builder->has_view) {
        const double *m = builder->grid->from_draws.m;
        center = rt_mat4_point(&builder->grid->from_draws, center);
        half = (RtVec3){rt_vec3_sum_of_sizes((RtVec3){m[0] * half.x, m[4] * half.y, m[8] * half.z}),
                        rt_vec3_sum_of_sizes((RtVec3){m[1] * half.x, m[5] * half.y, m[9] * half.z}),
                        rt_vec3_sum_of_sizes((RtVec3){m[2] * half.x, m[6] * half.y, m[10] * half.z})};
    }
    if (builder->pool->axes == 2) {
        center.z = half.z = 0;
    }
    return (RtObstacle){rt_vec3_sub(center, half), rt_vec3_add(center, half), .draw = draw, .layer = layer};
}

static void find_disc(const Builder *builder, const RtDraw *draw, RtObstacle *obstacle) {
    RtPlate plates[RT_MOST_PLATES];
    rt_draw_plates(draw, plates);
    if (is_circle(plates[0].u, plates[0].v)) {
        RtVec3 center = rt_mat4_point(&builder->grid->from_draws, plates[0].center);
        RtVec3 u = rt_mat4_direction(&builder->grid->from_draws, plates[0].u);
        obstacle->center = (RtVec2){center.x, center.y};
        obstacle->radius = rt_vec2_length((RtVec2){u.x, u.y});
    }
}

// The layer's draws must have room among the obstacles.
static bool add_layer(Builder *builder, uint32_t layer) {
    rt_array_each (index, &builder->index->layers.items[layer].draws) {
        const RtDraw *draw = rt_pick_index_draw(builder->index, *index);
        bool is_moved = rt_mesh_is_shader_moved(rt_draw_mesh(draw));
        RtDrawnBox box;
        if (is_moved && !rt_pick_index_box(builder->index, *index, &box, builder->error)) {
            return false;
        }
        RtBounds bounds = is_moved ? rt_drawn_box_bounds(&box) : rt_draw_bounds(draw);
        if (rt_bounds_is_empty(bounds)) {
            continue;
        }
        RtObstacle *obstacle = &builder->grid->obstacles.items[builder->grid->obstacles.count++];
        *obstacle = obstacle_in(builder, bounds, *index, layer);
        if (draw->kind == RT_DRAW_ELLIPSE && builder->pool->axes == 2 && builder->keeps_circles) {
            find_disc(builder, draw, obstacle);
        }
    }
    return true;
}

// Lays the cells over the space that both shots and obstacles are in, with one more all round for what is outside.
static void lay_cells(Builder *builder) {
    RtShotGrid *grid = builder->grid;
    int axes = builder->pool->axes;
    double extent[3] = {0};
    double widest = 0;
    for (int axis = 0; axis < axes; axis++) {
        double least = INFINITY;
        double most = -INFINITY;
        rt_array_each (obstacle, &grid->obstacles) {
            least = fmin(least, component(obstacle->min, axis));
            most = fmax(most, component(obstacle->max, axis));
        }
        least = rt_clamp(least, builder->least[axis], builder->most[axis]) - grid->reach[axis];
        most = rt_clamp(most, builder->least[axis], builder->most[axis]) + grid->reach[axis];
        grid->origin[axis] = least;
        extent[axis] = fmax(most - least, 0);
        widest = fmax(widest, extent[axis]);
    }
    double wanted = fmin((double)builder->pool->count, MOST_CELLS);
    double side = fmax(fmax(widest / MOST_CELLS_A_SIDE, builder->stride[0]), 1e-30);
    while ((extent[0] / side + 1) * (extent[1] / side + 1) * (extent[2] / side + 1) > wanted) {
        side *= 1.25;
    }
    grid->density = 1 / side;
    for (int axis = 0; axis < 3; axis++) {
        grid->origin[axis] -= side;
        grid->size[axis] = axis < axes ? (int)(extent[axis] / side) + 3 : 1;
    }
}

// The cells from which a step can reach an obstacle.
typedef struct Span {
    int first[3], last[3];
    size_t count;
} Span;

static Span span_of(const RtShotGrid *grid, const RtObstacle *obstacle) {
    Span span = {.count = 1};
    for (int axis = 0; axis < 3; axis++) {
        double reach = grid->reach[axis] + CELL_MARGIN / grid->density;
        span.first[axis] = rt_shot_grid_place(grid, axis, component(obstacle->min, axis) - reach);
        span.last[axis] = rt_shot_grid_place(grid, axis, component(obstacle->max, axis) + reach);
        span.count *= (size_t)(span.last[axis] - span.first[axis] + 1);
    }
    return span;
}

// The box of a room or of a landscape holds every shot, though few are near its triangles. So where shots outnumber
// those, they take the place of the obstacle, whose index is given.
static bool split_mesh(Builder *builder, size_t index, size_t *allowance) {
    RtShotGrid *grid = builder->grid;
    RtObstacle whole = grid->obstacles.items[index];
    const RtMeshSnapshot *mesh = rt_draw_mesh(rt_pick_index_draw(builder->index, whole.draw));
    size_t count = mesh && !rt_mesh_is_shader_moved(mesh) ? mesh->geometry->triangle_count : 0;
    if (count == 0 || count > *allowance || span_of(grid, &whole).count < 64 + count / 2) {
        return true;
    }
    RtDrawnMesh drawn;
    if (!rt_pick_index_mesh(builder->index, whole.draw, &drawn, builder->error) ||
        !rt_pool_reserve(builder->pool, &grid->obstacles, grid->obstacles.count + count, builder->error)) {
        return false;
    }
    *allowance -= count;
    size_t end = grid->obstacles.count;
    for (size_t triangle = 0; triangle < count; triangle++) {
        RtVec3 corners[3];
        rt_drawn_corners(&drawn, triangle, corners);
        RtBounds bounds = rt_bounds_empty();
        bool is_usable = true;
        for (int i = 0; i < 3; i++) {
            bounds = rt_bounds_add(bounds, rt_float4_from(corners[i]));
            is_usable = is_usable && rt_float4_is_usable(rt_float4_from(corners[i]));
        }
        if (is_usable) {
            grid->obstacles.items[end++] = obstacle_in(builder, bounds, whole.draw, whole.layer);
        }
    }
    grid->obstacles.items[index] = grid->obstacles.items[--end];
    grid->obstacles.count = end;
    return true;
}

static void link_obstacle(RtShotGrid *grid, uint32_t obstacle, Span span) {
    RtGridLink *links = grid->links.items;
    uint32_t count = (uint32_t)grid->links.count;
    for (int z = span.first[2]; z <= span.last[2]; z++) {
        for (int y = span.first[1]; y <= span.last[1]; y++) {
            uint32_t *row = grid->cells.items + (size_t)(z * grid->size[1] + y) * (size_t)grid->size[0];
            for (int x = span.first[0]; x <= span.last[0]; x++) {
                links[count++] = (RtGridLink){obstacle, row[x]};
                row[x] = count;
            }
        }
    }
    grid->links.count = count;
}

static bool fill_cells(Builder *builder) {
    RtShotGrid *grid = builder->grid;
    size_t cells = (size_t)grid->size[0] * (size_t)grid->size[1] * (size_t)grid->size[2];
    if (!rt_pool_reserve(builder->pool, &grid->cells, cells, builder->error)) {
        return false;
    }
    memset(grid->cells.items, 0, cells * sizeof *grid->cells.items);
    grid->links.count = 0;
    for (uint32_t i = 0; i < grid->obstacles.count; i++) {
        Span span = span_of(grid, &grid->obstacles.items[i]);
        if (grid->links.count + span.count > MOST_LINKS_A_SHOT * builder->pool->count) {
            return true;
        }
        if (!rt_pool_reserve(builder->pool, &grid->links, grid->links.count + span.count, builder->error)) {
            return false;
        }
        link_obstacle(grid, i, span);
    }
    grid->is_built = true;
    return true;
}

static bool build(Builder *builder, const RtView *view, RtCoast coast) {
    RtPool *pool = builder->pool;
    RtShotGrid *grid = builder->grid;
    RtLayerChoice choice = rt_pick_index_choose(builder->index, NULL, view);
    if (pool->axes == 2 && !(view && view->orthographic)) {
        choice.camera = NULL;
    }
    size_t draws = 0;
    rt_array_each (layer, &builder->index->layers) {
        draws += rt_layer_is_chosen(layer, choice) ? layer->draws.count : 0;
    }
    if (pool->count < FEWEST_SHOTS || draws > MOST_DRAWS_A_SHOT * pool->count || !follow_view(builder, view)) {
        return true;
    }
    grid->obstacles.count = 0;
    if (!rt_pool_reserve(pool, &grid->obstacles, draws, builder->error)) {
        return false;
    }
    for (uint32_t i = 0; i < builder->index->layers.count; i++) {
        if (rt_layer_is_chosen(&builder->index->layers.items[i], choice) && !add_layer(builder, i)) {
            return false;
        }
    }
    sample_shots(builder, coast);
    lay_cells(builder);
    size_t allowance = 2 * pool->count;
    for (size_t i = grid->obstacles.count; i-- > 0;) {
        if (!split_mesh(builder, i, &allowance)) {
            return false;
        }
    }
    return fill_cells(builder);
}

// Every shot of every update comes through here, so it has no branch that depends on one. `axes` is a constant.
static inline __attribute__((always_inline)) size_t list_suspects(const Builder *builder, double carry, int axes) {
    const RtPool pool = *builder->pool;
    const RtShotGrid grid = *builder->grid;
    const RtFloat4 zero = {0};
    RtFloat4 longest = zero + (float)(builder->stride[0] * (1 - RT_FLOAT_BLUR));
    uint32_t *suspect = pool.suspects.items;
    for (size_t shot = 0; shot < pool.count; shot += RT_SHOT_LANES) {
        RtFloat4 cell = zero;
        RtFloat4 stride = zero;
#pragma GCC unroll 3
        for (int axis = axes - 1; axis >= 0; axis--) {
            Doubles half = *(const Doubles *)(pool.velocity[axis] + shot) * (carry / 2);
            Doubles middle = *(const Doubles *)(pool.position[axis] + shot) + half - grid.origin[axis];
            RtFloat4 place = __builtin_convertvector(middle, RtFloat4) * (float)grid.density;
            place = rt_float4_min(rt_float4_max(place, zero), zero + (float)(grid.size[axis] - 1));
            cell = cell * (float)grid.size[axis] +
                   __builtin_convertvector(__builtin_convertvector(place, Integers), RtFloat4);
            stride = rt_float4_max(stride, rt_float4_abs(__builtin_convertvector(half, RtFloat4)));
        }
        Integers number = __builtin_convertvector(cell, Integers);
        const uint32_t *cells = grid.cells.items;
        Integers links = {(int32_t)cells[number[0]], (int32_t)cells[number[1]], (int32_t)cells[number[2]],
                          (int32_t)cells[number[3]]};
        Integers is_suspect = ((links != 0) | (stride > longest)) & 1;
#pragma GCC unroll 4
        for (uint32_t lane = 0; lane < RT_SHOT_LANES; lane++) {
            *suspect = (uint32_t)shot + lane;
            suspect += (uint32_t)is_suspect[lane];
        }
    }
    while (suspect > pool.suspects.items && suspect[-1] >= pool.count) {
        suspect--;
    }
    return (size_t)(suspect - pool.suspects.items);
}

bool rt_shot_grid_sort(RtPool *pool, const RtPoolWorld *world, RtCoast coast, RtError *error) {
    pool->grid = pool->grid ? pool->grid : rt_new(RtShotGrid);
    pool->grid->is_built = false;
    Builder builder = {pool, pool->grid, world->index, error};
    if (!rt_pool_reserve(pool, &pool->suspects, pool->capacity, error) || !build(&builder, world->query.view, coast)) {
        return false;
    }
    if (pool->grid->is_built) {
        pool->suspects.count =
            pool->axes == 2 ? list_suspects(&builder, coast.carry, 2) : list_suspects(&builder, coast.carry, 3);
        return true;
    }
    pool->suspects.count = pool->count;
    for (uint32_t shot = 0; shot < pool->count; shot++) {
        pool->suspects.items[shot] = shot;
    }
    return true;
}
