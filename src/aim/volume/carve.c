// Cuts the holes of a texture or a stencil out of a triangle. Each run of solid texels in a row is a rectangle in the
// texture, which is taken to the triangle's own coordinates and clipped to it.
#include "aim/pick/polygon.h"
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

static void visit_run(const Carving *carving, RtBox2 run) {
    RtVec2 corners[RT_MOST_CLIPPED_CORNERS] = {
        place_of(carving, run.min.x, run.min.y), place_of(carving, run.max.x, run.min.y),
        place_of(carving, run.max.x, run.max.y), place_of(carving, run.min.x, run.max.y)};
    int count = rt_clip_to_triangle(corners);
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

static Cells cells_over(double least, double greatest) {
    double size = exp2(ceil(log2(fmax(1, (greatest - least) / MOST_CELLS))));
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

static void carve_stencil(RtSpace *space, const RtFacet *facet, RtVicinity reach, const RtFacetVisitor *visitor) {
    Carving carving = {facet, visitor, {0, 0}, {1, 0}, {0, 1}};
    RtBox2 reached = texels_in_reach(&carving, reach);
    RtStencil stencil = rt_space_stencil(space, facet);
    rt_stencil_limit(&stencil, fmax(reached.max.x - reached.min.x, reached.max.y - reached.min.y), 2 * MOST_CELLS);
    rt_stencil_visit(&stencil, &(RtStencilVisitor){rank_square, visit_kept, &(StencilCarving){carving, reached}});
}

void rt_space_carve(RtSpace *space, const RtFacet *facet, RtVicinity reach, const RtFacetVisitor *visitor) {
    if (rt_mesh_has_stencil(space->search.index, facet->drawn.mesh)) {
        carve_stencil(space, facet, reach, visitor);
        return;
    }
    const RtDraw *draw = rt_pick_index_draw(space->search.index, facet->draw);
    RtVec2 size = {draw->image->width, draw->image->height};
    RtVec2 corners[3];
    for (int i = 0; i < 3; i++) {
        RtVec2 uv = rt_space_spot(space, facet, (RtVec2){i == 1, i == 2}).uv;
        corners[i] = (RtVec2){uv.x * size.x, uv.y * size.y};
    }
    Carving carving = {facet, visitor, corners[0], rt_vec2_sub(corners[1], corners[0]),
                       rt_vec2_sub(corners[2], corners[0])};
    if (!isnormal(rt_vec2_cross(carving.u, carving.v))) {
        return;
    }
    RtBox2 texels = texels_in_reach(&carving, reach);
    Cells columns = cells_over(texels.min.x, texels.max.x);
    Cells rows = cells_over(texels.min.y, texels.max.y);
    for (int row = 0; row < rows.count; row++) {
        double y = rows.start + row * rows.size;
        int run = 0;
        for (int column = 0; column <= columns.count; column++) {
            double x = columns.start + column * columns.size;
            RtSpot spot = {.uv = {(x + columns.size / 2) / size.x, (y + rows.size / 2) / size.y}, .has_uv = true};
            if (column < columns.count && rt_search_is_solid(&space->search, draw, &spot)) {
                run++;
            } else if (run > 0) {
                visit_run(&carving, (RtBox2){{x - run * columns.size, y}, {x, y + rows.size}});
                run = 0;
            }
        }
    }
}
