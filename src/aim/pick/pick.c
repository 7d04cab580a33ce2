#include "aim/pick/search.h"

// Narrows the search to where `start` + t * `rate` is not negative.
static void keep_inside(RtSearch *search, double start, double rate) {
    double crossing = -start / rate;
    if (rate > 0 && crossing > search->near) {
        search->near = crossing;
    } else if (rate < 0 && crossing < search->far) {
        search->far = crossing;
    }
}

bool rt_search_aim(RtSearch *search, RtLayer *layer, RtVec2 point) {
    search->layer = layer;
    search->ray = rt_view_ray(&layer->view, point);
    const double *m = layer->view.matrix.m;
    RtVec3 z_row = {m[2], m[6], m[10]};
    RtVec3 w_row = {m[3], m[7], m[11]};
    search->z = rt_vec3_dot(z_row, search->ray.origin) + m[14];
    search->w = rt_vec3_dot(w_row, search->ray.origin) + m[15];
    search->z_rate = rt_vec3_dot(z_row, search->ray.dir);
    search->w_rate = rt_vec3_dot(w_row, search->ray.dir);
    search->near = 0;
    search->far = INFINITY;
    keep_inside(search, search->w + search->z, search->w_rate + search->z_rate);
    keep_inside(search, search->w - search->z, search->w_rate - search->z_rate);
    return search->near <= search->far;
}

static void find_clears(RtSearch *search) {
    const RtRecord *record = &search->index->scene->finished;
    search->first_draw = search->last_pass = 0;
    rt_array_each (index, &search->index->clears) {
        const RtDraw *clear = &record->draws.items[*index];
        const RtCamera *camera = &record->cameras.items[clear->camera];
        if (camera->target == search->query->target && rt_camera_shows(camera, search->point)) {
            search->first_draw = clear->kind == RT_DRAW_CLEAR ? *index : search->first_draw;
            search->last_pass = *index;
        }
    }
}

void rt_search_point(RtSearch *search, RtVec2 point) {
    search->point = point;
    search->found = false;
    find_clears(search);
    const RtQuery *query = search->query;
    if (query->view && query->view->is_pane && !rt_box2_overlap(query->view->pane, (RtBox2){point, point})) {
        return;
    }
    rt_array_each (layer, &search->index->layers) {
        if (rt_layer_draws_on(layer, query->target) && rt_camera_shows(layer->camera, point) &&
            (!query->layers || rt_layer_is_chosen(layer, *query->layers)) && rt_search_aim(search, layer, point)) {
            rt_search_layer(search);
        }
    }
    rt_search_sort(search);
    rt_search_convert(search);
}

static void put_on_screen(const RtSearch *search, RtHit *hit) {
    hit->screen = search->point;
    hit->has_screen = true;
    hit->offset = rt_vec2_distance(search->point, search->patches->center);
}

RtOutcome rt_pick(RtPickIndex *pick_index, const RtQuery *query, RtVec2 point, RtAnswer *answer) {
    rt_pick_index_update(pick_index);
    answer->all = (RtRankedHits){0};
    RtPatches patches = {point, query->radius};
    RtSearch search = {pick_index, query, &answer->error, .patches = &patches, .first = &answer->first};
    pick_index->searches++;
    if (query->radius > 0) {
        rt_search_point(&search, point);
        if (!rt_search_found_object(&search)) {
            rt_search_nearby(&search, &point);
        }
    }
    search.all = query->all ? &answer->all : NULL;
    rt_search_point(&search, point);
    pick_index->searches--;
    put_on_screen(&search, &answer->first.hit);
    rt_array_each (ranked, &answer->all) {
        put_on_screen(&search, &ranked->hit);
    }
    if (patches.by_draw.count > 0) {
        rt_patches_free(&patches);
    }
    return rt_search_finish(&search);
}
