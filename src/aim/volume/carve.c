// Cuts the holes of a texture or a stencil out of a triangle. Each run of solid texels in a row is a rectangle in the
// texture, which is taken to the triangle's own coordinates and clipped to it.
#include "aim/volume/space.h"
#include "base/numbers.h"

#define MOST_CELLS 256 // each way

typedef struct Carving {
    const RtFacet *facet;
    const RtFacetVisitor *visitor;
    RtVec2 origin, u, v; // the facet's, in texels
} Carving;

static RtVec2 place_of(const Carving *carving, double x, double y) {
    RtVec2 offset = {x - carving->origin.x, y - carving->origin.y};
    return rt_vec2_scale((RtVec2){rt_vec2_cross(offset, carving->v), rt_vec2_cross(carving->u, offset)},
                         1 / rt_vec2_cross(carving->u, carving->v));
}

// The places of the corners of what the facet has of some texels. Returns how many.
static int clip_texels(const Carving *carving, RtBox2 box, RtVec2 corners[RT_MOST_CLIPPED_CORNERS]) {
    for (int i = 0; i < 4; i++) {
        corners[i] = place_of(carving, i == 1 || i == 2 ? box.max.x : box.min.x, i >= 2 ? box.max.y : box.min.y);
    }
    return rt_clip_to_triangle(corners);
}

static void visit_run(const Carving *carving, RtBox2 run) {
    RtVec2 corners[RT_MOST_CLIPPED_CORNERS];
    int count = clip_texels(carving, run, corners);
    for (int i = 2; i < count; i++) {
        double turn = rt_vec2_cross(rt_vec2_sub(corners[i - 1], corners[0]), rt_vec2_sub(corners[i], corners[0]));
        if (fabs(turn * rt_vec2_cross(carving->u, carving->v)) > 1e-9) {
            RtFacet piece = rt_facet_piece(carving->facet, corners[0], corners[i - 1], corners[i]);
            piece.is_solid = true;
            piece.side *= turn > 0 ? 1 : -1;
            carving->visitor->visit(carving->visitor->context, &piece);
        }
    }
}

// The texels of the facet that the reach may cover.
static RtBox2 texels_in_reach(const Carving *carving, RtVicinity reach) {
    const RtFacet *facet = carving->facet;
    RtVec3 normal = rt_vec3_cross(facet->u, facet->v);
    normal = rt_vec3_scale(normal, 1 / rt_vec3_dot(normal, normal));
    // How a place's two numbers change with position, and then how a texel's do.
    RtVec3 first = rt_vec3_cross(facet->v, normal);
    RtVec3 second = rt_vec3_cross(normal, facet->u);
    RtVec3 across = rt_vec3_add_scaled(rt_vec3_scale(first, carving->u.x), second, carving->v.x);
    RtVec3 up = rt_vec3_add_scaled(rt_vec3_scale(first, carving->u.y), second, carving->v.y);
    RtVec2 margin = {rt_vec3_length(across) * reach.radius, rt_vec3_length(up) * reach.radius};
    RtBox2 ends[2];
    RtBox2 whole = rt_box2_around(carving->origin, 0);
    for (int i = 0; i < 2; i++) {
        RtVec3 offset = rt_vec3_sub(i ? reach.to : reach.from, facet->origin);
        RtVec2 texel = rt_vec2_add(carving->origin, (RtVec2){rt_vec3_dot(offset, across), rt_vec3_dot(offset, up)});
        ends[i] = (RtBox2){rt_vec2_sub(texel, margin), rt_vec2_add(texel, margin)};
        whole = rt_box2_join(whole, rt_box2_around(rt_vec2_add(carving->origin, i ? carving->v : carving->u), 0));
    }
    return rt_box2_intersect(whole, rt_box2_join(ends[0], ends[1]));
}

// Cells of a power of two texels, so that the same ones are found from nearby.
typedef struct Cells {
    double start, size;
    int count;
} Cells;

// They are no smaller than a span of `whole` would need.
static Cells cells_over(double least, double greatest, double whole) {
    double size = exp2(ceil(log2(fmax(1, fmax(whole, greatest - least) / MOST_CELLS))));
    double start = floor(least / size) * size;
    return (Cells){start, size, (int)rt_clamp(ceil((greatest - start) / size), 0, MOST_CELLS + 1)};
}

typedef struct StencilCarving {
    Carving carving;
    RtBox2 reached;
} StencilCarving;

static double rank_square(void *context, RtBox2 square) {
    return rt_box2_overlap(((const StencilCarving *)context)->reached, square) ? 0 : INFINITY;
}

static void visit_kept(void *context, const RtVec2 corners[3]) {
    const Carving *carving = &((const StencilCarving *)context)->carving;
    RtFacet piece = rt_facet_piece(carving->facet, corners[0], corners[1], corners[2]);
    piece.is_solid = true;
    carving->visitor->visit(carving->visitor->context, &piece);
}

static RtStencil limited_stencil(RtSpace *space, const RtFacet *facet, RtBox2 reached) {
    RtStencil stencil = rt_space_stencil(space, facet);
    rt_stencil_limit(&stencil, fmax(reached.max.x - reached.min.x, reached.max.y - reached.min.y), 2 * MOST_CELLS);
    return stencil;
}

static void carve_stencil(RtSpace *space, const RtFacet *facet, RtVicinity reach, const RtFacetVisitor *visitor) {
    Carving carving = {facet, visitor, {0, 0}, {1, 0}, {0, 1}};
    RtBox2 reached = texels_in_reach(&carving, reach);
    RtStencil stencil = limited_stencil(space, facet, reached);
    rt_stencil_visit(&stencil, &(RtStencilVisitor){rank_square, visit_kept, &(StencilCarving){carving, reached}});
}

static Carving texture_carving(const RtSpace *space, const RtFacet *facet, const RtImage *image) {
    RtVec2 corners[3];
    for (int i = 0; i < 3; i++) {
        RtVec2 uv = rt_space_spot(space, facet, (RtVec2){i == 1, i == 2}).uv;
        corners[i] = (RtVec2){uv.x * image->width, uv.y * image->height};
    }
    return (Carving){facet, NULL, corners[0], rt_vec2_sub(corners[1], corners[0]), rt_vec2_sub(corners[2], corners[0])};
}

typedef struct Texture {
    const RtSearch *search;
    const RtDraw *draw;
    double least_alpha;
} Texture;

static Texture texture_of(const RtSpace *space, const RtFacet *facet) {
    const RtDraw *draw = rt_pick_index_draw(space->search.index, facet->draw);
    space->search.index->renderer.fetch_image(draw->image);
    return (Texture){&space->search, draw, rt_search_least_alpha(&space->search, draw)};
}

static inline bool texel_is_solid(const Texture *texture, double x, double y) {
    const RtImage *image = texture->draw->image;
    if (x >= 0 && y >= 0 && x < image->width && y < image->height) {
        return rt_image_at(image, (int)x, (int)y)->a >= texture->least_alpha;
    }
    RtSpot spot = {.uv = {x / image->width, y / image->height}, .has_uv = true};
    return rt_search_is_solid(texture->search, texture->draw, &spot);
}

void rt_space_carve(RtSpace *space, const RtFacet *facet, RtVicinity reach, const RtFacetVisitor *visitor) {
    if (rt_mesh_has_stencil(space->search.index, facet->drawn.mesh)) {
        carve_stencil(space, facet, reach, visitor);
        return;
    }
    Texture texture = texture_of(space, facet);
    Carving carving = texture_carving(space, facet, texture.draw->image);
    carving.visitor = visitor;
    if (!isnormal(rt_vec2_cross(carving.u, carving.v))) {
        return;
    }
    RtBox2 texels = texels_in_reach(&carving, reach);
    Cells columns = cells_over(texels.min.x, texels.max.x, 0);
    Cells rows = cells_over(texels.min.y, texels.max.y, 0);
    for (int row = 0; row < rows.count; row++) {
        double y = rows.start + row * rows.size;
        int run = 0;
        for (int column = 0; column <= columns.count; column++) {
            double x = columns.start + column * columns.size;
            if (column < columns.count && texel_is_solid(&texture, x + columns.size / 2, y + rows.size / 2)) {
                run++;
            } else if (run > 0) {
                visit_run(&carving, (RtBox2){{x - run * columns.size, y}, {x, y + rows.size}});
                run = 0;
            }
        }
    }
}

// A rectangle of solid cells, which grows by a row or a column at a time.
typedef struct Patch {
    Carving carving;
    Texture texture;
    const RtStencil *stencil; // NULL for a texture
    Cells cells[2];           // across and up
    int low[2], high[2];
} Patch;

static bool line_is_solid(const Patch *patch, int axis, int line) {
    double at[2];
    at[axis] = patch->cells[axis].start + (line + 0.5) * patch->cells[axis].size;
    for (int i = patch->low[!axis]; i <= patch->high[!axis]; i++) {
        at[!axis] = patch->cells[!axis].start + (i + 0.5) * patch->cells[!axis].size;
        if (!(patch->stencil ? rt_stencil_keeps(patch->stencil, place_of(&patch->carving, at[0], at[1]))
                             : texel_is_solid(&patch->texture, at[0], at[1]))) {
            return false;
        }
    }
    return true;
}

static void grow(Patch *patch) {
    for (int growing = 0xf, side = 0; growing; side = (side + 1) % 4) {
        int axis = side / 2;
        int *end = side % 2 ? &patch->high[axis] : &patch->low[axis];
        int next = *end + (side % 2 ? 1 : -1);
        if (growing >> side & 1 && next >= 0 && next < patch->cells[axis].count && line_is_solid(patch, axis, next)) {
            *end = next;
        } else {
            growing &= ~(1 << side);
        }
    }
}

int rt_space_solid_patch(RtSpace *space, const RtFacet *facet, RtVec2 place, double radius, double whole_radius,
                         RtVec2 corners[RT_MOST_CLIPPED_CORNERS]) {
    RtVicinity whole = rt_vicinity_of(rt_facet_at(facet, place), whole_radius);
    Patch patch = {{facet, NULL, {0, 0}, {1, 0}, {0, 1}}};
    Carving *carving = &patch.carving;
    RtStencil stencil;
    if (rt_mesh_has_stencil(space->search.index, facet->drawn.mesh)) {
        stencil = limited_stencil(space, facet, texels_in_reach(carving, whole));
        patch.stencil = &stencil;
        carving->u.x = carving->v.y = stencil.cells;
    } else {
        patch.texture = texture_of(space, facet);
        *carving = texture_carving(space, facet, patch.texture.draw->image);
    }
    if (!isnormal(rt_vec2_cross(carving->u, carving->v))) {
        return clip_texels(&(Carving){facet, NULL, {0, 0}, {1, 0}, {0, 1}}, (RtBox2){.max = {1, 1}}, corners);
    }
    RtBox2 all = texels_in_reach(carving, whole);
    RtBox2 texels = texels_in_reach(carving, rt_vicinity_of(whole.from, radius));
    RtVec2 seed = rt_vec2_add_scaled(rt_vec2_add_scaled(carving->origin, carving->u, place.x), carving->v, place.y);
    Cells columns = patch.cells[0] = cells_over(texels.min.x, texels.max.x, all.max.x - all.min.x);
    Cells rows = patch.cells[1] = cells_over(texels.min.y, texels.max.y, all.max.y - all.min.y);
    patch.low[0] = patch.high[0] =
        (int)rt_clamp((seed.x - columns.start) / columns.size, 0, rt_max(columns.count - 1, 0));
    patch.low[1] = patch.high[1] = (int)rt_clamp((seed.y - rows.start) / rows.size, 0, rt_max(rows.count - 1, 0));
    grow(&patch);
    RtBox2 box = {{columns.start + patch.low[0] * columns.size, rows.start + patch.low[1] * rows.size},
                  {columns.start + (patch.high[0] + 1) * columns.size, rows.start + (patch.high[1] + 1) * rows.size}};
    return clip_texels(carving, box, corners);
}
