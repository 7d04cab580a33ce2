#include "aim/volume/cover.h"

// The facet that a hit is on.
typedef struct Cover {
    RtSpace *space;
    const RtDraw *draw;
    RtVec3 point;
    uint32_t triangle; // as a hit has it
    RtFacet facet;
    RtGap gap;
} Cover;

static bool is_covering_draw(void *context, const RtDraw *draw) {
    return draw == ((const Cover *)context)->draw;
}

static void keep_nearest(void *context, const RtFacet *facet) {
    Cover *cover = context;
    if (facet->drawn.mesh && !facet->drawn.moved && facet->triangle + 1 != cover->triangle) {
        return;
    }
    RtGap gap = rt_facet_gap(facet, cover->point);
    if (gap.distance < cover->gap.distance && rt_space_is_solid(cover->space, facet, gap.place)) {
        cover->facet = *facet;
        cover->gap = gap;
    }
}

// True if the filter may see through a piece of a facet.
static bool is_partly_ignored(const RtSpace *space, const Cover *cover) {
    const RtQuery *query = &space->query;
    const RtMeshSnapshot *mesh = cover->facet.drawn.mesh;
    if (!mesh || !mesh->parts || !query->accepts || cover->draw->tag == RT_TAG_NONE) {
        return false;
    }
    bool divides = false;
    rt_array_each (part, &rt_mesh_parts(mesh)->list) {
        divides = divides || (part->region.kind != RT_REGION_TRIANGLES && part->region.kind != RT_REGION_BONES);
    }
    if (!divides) {
        return false;
    }
    bool rejects = !query->accepts(query->context, cover->draw->tag, NULL);
    rt_array_each (part, &rt_mesh_parts(mesh)->list) {
        rejects = rejects || !query->accepts(query->context, cover->draw->tag, part->name);
    }
    return rejects;
}

RtCoverKind rt_cover_find(RtSpace *space, const RtCoverQuery *query, RtShard *shard) {
    const RtHit *hit = &query->hit->hit;
    Cover cover = {space, rt_pick_index_draw(space->search.index, query->hit->draw), hit->point, hit->triangle};
    double blur = 2 * query->tolerance + 16 * RT_FLOAT_STEP * rt_vec3_sum_of_sizes(cover.point);
    RtVec3 onward = query->dir;
    if (space->planar && rt_vec3_normalize(&onward)) {
        cover.point = rt_vec3_add_scaled(cover.point, onward, query->tolerance); // off the edge of a texel
    }
    cover.gap.distance = blur;
    rt_space_visit(space, rt_vicinity_of(cover.point, blur), &(RtFacetVisitor){keep_nearest, &cover, is_covering_draw});
    if (!(cover.gap.distance < blur) || is_partly_ignored(space, &cover)) {
        return RT_COVER_UNCLEAR;
    }
    if (!rt_space_may_have_holes(space, &cover.facet)) {
        rt_shard_from_facet(shard, &cover.facet, cover.gap.place);
        return RT_COVER_FACET;
    }
    RtVec2 places[RT_MOST_CLIPPED_CORNERS];
    shard->count =
        rt_space_solid_patch(space, &cover.facet, cover.gap.place, query->radius, query->whole_radius, places);
    for (int i = 0; i < shard->count; i++) {
        shard->corners[i] = rt_facet_at(&cover.facet, places[i]);
    }
    return RT_COVER_PATCH;
}
