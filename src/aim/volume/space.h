// The last frame as facets in a query's world, for the questions that one ray cannot answer.
#pragma once
#include "aim/pick/objects.h"
#include "aim/pick/polygon.h"
#include "aim/pick/stencil.h"
#include "aim/volume/facet.h"

// Set the first three fields, and call rt_space_open. It must not be moved after that.
typedef struct RtSpace {
    RtQuery query; // its target, view, alpha and filter count
    // Its filter, if it has one, rejects whole objects. It is asked before their triangles are looked at.
    RtQuery ignoring;
    bool planar; // z is ignored. A frame with no camera but the flat one makes it so

    RtLayerChoice layers;
    RtMat4 from_draws;
    double stretch;  // the most by which the view's world lengthens anything, on its way to the draws
    RtSearch search; // after any call, `failed` says that `error` has a message
    RtError error;
} RtSpace;

void rt_space_open(RtSpace *space, RtPickIndex *pick_index);
// The same for some layers as they stand in three dimensions, even if they are flat. The query must have no view.
void rt_space_open_layers(RtSpace *space, RtPickIndex *pick_index, RtLayerChoice layers);

// All that is within `radius` of a segment.
typedef struct RtVicinity {
    RtVec3 from, to;
    double radius;
} RtVicinity;

static inline RtVicinity rt_vicinity_of(RtVec3 center, double radius) {
    return (RtVicinity){center, center, radius};
}

// A sphere in the space's world, round a box among the draws.
RtVicinity rt_space_sphere_round(const RtSpace *space, RtBounds bounds);

typedef struct RtFacetVisitor {
    void (*visit)(void *context, const RtFacet *facet);
    void *context;
    bool (*begin_draw)(void *context, const RtDraw *draw); // optional; false passes over the draw
    // Optional, for a reach round a point: facets farther than this may be passed over. The visitor may lower it.
    const double *farthest;
} RtFacetVisitor;

// Each visits every facet in reach, and perhaps others. The second visits an object even if it is being ignored.
void rt_space_visit(RtSpace *space, RtVicinity reach, const RtFacetVisitor *visitor);
void rt_space_visit_object(RtSpace *space, const RtObject *object, RtVicinity reach, const RtFacetVisitor *visitor);

// Of a whole triangle that has one.
RtStencil rt_space_stencil(RtSpace *space, const RtFacet *facet);
bool rt_space_may_have_holes(const RtSpace *space, const RtFacet *facet);
// False if the facet's texture or shader leaves a hole there.
bool rt_space_is_solid(RtSpace *space, const RtFacet *facet, RtVec2 place);
// False if the filter rejects what is there.
bool rt_space_accepts(const RtSpace *space, const RtFacet *facet, RtVec2 place);
RtRankedHit rt_space_hit(const RtSpace *space, const RtFacet *facet, RtVec2 place, RtVec3 normal, double distance);

// Casts a ray in the same layers, through whatever `query` does not accept. False if it strikes nothing.
bool rt_space_cast(RtSpace *space, const RtQuery *query, RtRay ray, double length, RtRankedHit *first);

// carve.c: visits what is solid of a triangle with holes within reach, as triangles that follow the edges of texels.
// Where more than 256 texels lie across the reach, they are taken in blocks.
void rt_space_carve(RtSpace *space, const RtFacet *facet, RtVicinity reach, const RtFacetVisitor *visitor);
// Finds a convex polygon round a solid place of such a triangle that is solid too, and reaches no farther than about
// `radius`. Texels are taken in blocks as for a reach of `whole_radius`. Returns how many places it has for corners.
int rt_space_solid_patch(RtSpace *space, const RtFacet *facet, RtVec2 place, double radius, double whole_radius,
                         RtVec2 corners[RT_MOST_CLIPPED_CORNERS]);

// samples.c: spreads points evenly by area over the surface of an object that is within `radius` of `center`, leaving
// out holes and what the filter rejects. Returns how many.
#define RT_MOST_SAMPLES 256
int rt_space_sample(RtSpace *space, const RtObject *object, RtVec3 center, double radius,
                    RtVec3 samples[RT_MOST_SAMPLES]);
// The `k`th of a sequence that covers 0 to 1 evenly, however much of it is taken.
static inline double rt_golden_fraction(int k) {
    return fmod(0.5 + k * 0.6180339887498949, 1);
}

// The texture coordinates and the rest of a place on a facet.
RtSpot rt_space_spot(const RtSpace *space, const RtFacet *facet, RtVec2 place);
