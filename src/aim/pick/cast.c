#include "aim/pick/search.h"

// Sets the search's ray, radius and far end in the space of the draws. False if the ray has no direction there.
static bool set_course(RtSearch *search, const RtCast *cast) {
    const RtQuery *query = search->query;
    search->ray = cast->ray;
    search->far = cast->length;
    search->radius = query->radius;
    if (query->view) {
        const RtMat4 *world = &query->view->drawn_world;
        search->ray = (RtRay){rt_mat4_point(world, cast->ray.origin), rt_mat4_direction(world, cast->ray.dir)};
        search->radius *= rt_vec3_length(rt_mat4_direction(world, (RtVec3){1, 0, 0}));
    }
    if (cast->planar) {
        search->ray.origin.z = search->ray.dir.z = 0;
    }
    search->far *= rt_vec3_length(search->ray.dir);
    return search->far > 0 && rt_vec3_normalize(&search->ray.dir);
}

static void put_on_screen(const RtView *view, RtHit *hit) {
    RtProjected projected = {0};
    hit->has_screen = rt_view_project(view, hit->point, &projected);
    hit->screen = projected.screen;
}

RtOutcome rt_cast(RtPickIndex *pick_index, const RtQuery *query, const RtCast *cast, RtAnswer *answer) {
    answer->all = (RtRankedHits){0};
    RtSearch search = {pick_index, query, &answer->error, .planar = cast->planar, .z_rate = 1, .w = 1};
    search.first = &answer->first;
    search.all = query->all ? &answer->all : NULL;
    RtLayerChoice choice = rt_pick_index_choose(pick_index, query->target, query->view);
    if (cast->planar && !(query->view && query->view->orthographic)) {
        choice.camera = NULL;
    }
    if (!set_course(&search, cast)) {
        return RT_OUTCOME_NOTHING;
    }
    pick_index->searches++;
    rt_array_each (layer, &pick_index->layers) {
        if (rt_layer_is_chosen(layer, choice)) {
            search.layer = layer;
            rt_search_layer(&search);
        }
    }
    pick_index->searches--;
    rt_search_sort(&search);
    if (search.found) {
        put_on_screen(&search.layer->view, &answer->first.hit);
        rt_array_each (ranked, &answer->all) {
            put_on_screen(&search.layer->view, &ranked->hit);
        }
    }
    rt_search_convert(&search);
    return rt_search_finish(&search);
}
