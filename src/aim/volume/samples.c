// Lays the areas of an object's facets end to end, and takes a point at even steps along them.
#include "aim/volume/space.h"
#include "base/numbers.h"

typedef struct Sampler {
    RtSpace *space;
    RtVec3 center;
    double radius;
    double area;    // of the facets so far
    double spacing; // area for each point; 0 while the whole is being measured
    int tried, count;
    RtVec3 *samples;
} Sampler;

// A large facet that only crosses the sphere would waste its points, so the disc that its plane cuts from the sphere
// is sampled in its place.
static RtFacet smaller_cover(const Sampler *sampler, const RtFacet *facet) {
    RtVec3 normal = rt_facet_normal(facet);
    double height = rt_vec3_dot(rt_vec3_sub(sampler->center, facet->origin), normal);
    double square = fmax(0, sampler->radius * sampler->radius - height * height);
    if (rt_facet_area(facet) <= RT_PI * square) {
        return *facet;
    }
    RtVec3 u = rt_vec3_scale(rt_vec3_across(normal), sqrt(square));
    return (RtFacet){rt_vec3_add_scaled(sampler->center, normal, -height), u, rt_vec3_cross(normal, u), .round = true};
}

// Takes the unit square to a facet, keeping areas in proportion.
static RtVec3 spread_over(const RtFacet *facet, double share, double turn) {
    RtVec2 rim = facet->round ? (RtVec2){cos(2 * RT_PI * turn), sin(2 * RT_PI * turn)} : (RtVec2){1 - turn, turn};
    return rt_facet_at(facet, rt_vec2_scale(rim, sqrt(share)));
}

static void sample_facet(void *context, const RtFacet *facet) {
    Sampler *sampler = context;
    RtFacet part;
    const RtFacet *cover = facet;
    double room = sampler->radius - rt_vec3_sum_of_sizes(facet->u) - rt_vec3_sum_of_sizes(facet->v);
    if (rt_vec3_distance(facet->origin, sampler->center) > room) {
        if (rt_facet_gap(facet, sampler->center).distance > sampler->radius) {
            return;
        }
        part = smaller_cover(sampler, facet);
        cover = &part;
    }
    double before = sampler->area;
    double area = rt_facet_area(cover);
    sampler->area += area;
    for (; sampler->spacing > 0 && sampler->tried < RT_MOST_SAMPLES; sampler->tried++) {
        double along = (sampler->tried + 0.5) * sampler->spacing - before;
        if (!(along < area)) {
            return;
        }
        RtVec3 point = spread_over(cover, fmax(0, along / area), rt_golden_fraction(sampler->tried));
        RtGap gap = rt_facet_gap(facet, point);
        if (gap.distance <= 1e-6 * sqrt(area) && rt_vec3_distance(point, sampler->center) <= sampler->radius &&
            rt_space_is_solid(sampler->space, facet, gap.place) && rt_space_accepts(sampler->space, facet, gap.place)) {
            sampler->samples[sampler->count++] = point;
        }
    }
}

int rt_space_sample(RtSpace *space, const RtObject *object, RtVec3 center, double radius,
                    RtVec3 samples[RT_MOST_SAMPLES]) {
    Sampler sampler = {space, center, radius, .samples = samples};
    RtFacetVisitor visitor = {sample_facet, &sampler};
    rt_space_visit_object(space, object, rt_vicinity_of(center, radius), &visitor);
    sampler.spacing = sampler.area / RT_MOST_SAMPLES;
    sampler.area = 0;
    rt_space_visit_object(space, object, rt_vicinity_of(center, radius), &visitor);
    return sampler.count;
}
