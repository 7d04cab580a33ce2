#include "aim/pick/search.h"

#include "aim/pick/stencil.h"

#define MOST_HITS 1000000
// Triangles that meet at an edge are struck at places this many slacks apart, at most.
#define SEAM 32

bool rt_search_may_find_holes(const RtSearch *search, const RtDraw *draw) {
    if (!draw->image || search->query->alpha <= 0) {
        return false;
    }
    search->index->renderer.fetch_image(draw->image);
    return !rt_image_is_opaque(draw->image);
}

bool rt_search_is_solid(const RtSearch *search, const RtDraw *draw, const RtSpot *spot) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    RtImage *image = draw->image;
    double least = rt_search_least_alpha(search, draw);
    if (!image || !spot->has_uv || least <= 0) {
        return true;
    }
    RtWrap wrap_u = mesh ? mesh->sampler.wrap_u : RT_WRAP_CLAMP;
    RtWrap wrap_v = mesh ? mesh->sampler.wrap_v : RT_WRAP_CLAMP;
    return rt_texel_at(image, spot->uv, wrap_u, wrap_v, search->index->renderer.fetch_image).a >= least;
}

bool rt_search_accepts(const RtSearch *search, const RtDraw *draw, const RtSpot *spot, const char **part) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    const RtQuery *query = search->query;
    *part = spot && rt_mesh_has_parts(mesh) ? rt_part_at(mesh, spot, search->index->renderer.fetch_image) : NULL;
    return draw->tag == RT_TAG_NONE || !query->accepts || query->accepts(query->context, draw->tag, *part);
}

// The place in the record of the last clearing of depth at the search's point before `draw`.
static uint32_t pass_of(const RtSearch *search, uint32_t draw) {
    if (draw >= search->last_pass) {
        return search->last_pass;
    }
    uint32_t depth_pass = 0;
    rt_array_each (index, &search->index->clears) {
        const RtCamera *camera =
            &search->index->scene->finished.cameras.items[rt_pick_index_draw(search->index, *index)->camera];
        if (*index < draw && camera->target == search->query->target && rt_camera_shows(camera, search->point)) {
            depth_pass = *index;
        }
    }
    return depth_pass;
}

static bool is_later(const RtRankedHit *a, const RtRankedHit *b) {
    return a->draw != b->draw ? a->draw > b->draw : a->hit.triangle > b->hit.triangle;
}

static bool are_within(const RtRankedHit *a, const RtRankedHit *b, double slacks) {
    return a->depth_pass == b->depth_pass && fabs(a->depth - b->depth) <= slacks * (a->slack + b->slack) / 2;
}

static bool comes_before(const RtRankedHit *a, const RtRankedHit *b) {
    if (are_within(a, b, 1)) {
        return is_later(a, b);
    }
    return a->depth_pass != b->depth_pass ? a->depth_pass > b->depth_pass : a->depth < b->depth;
}

static void place_in_order(const RtSearch *search, const RtIntersection *strike, RtRankedHit *ranked) {
    if (search->patches && !search->layer->camera->has_depth) {
        ranked->depth_pass = strike->draw;
        return;
    }
    double inverse_w = 1 / (search->w + strike->distance * search->w_rate);
    ranked->depth_pass = pass_of(search, strike->draw);
    ranked->depth = (search->z + strike->distance * search->z_rate) * inverse_w;
    ranked->slack = strike->blur * fabs((search->z_rate - ranked->depth * search->w_rate) * inverse_w);
}

static void keep(RtSearch *search, const RtRankedHit *ranked) {
    if (!search->all) {
        if (!search->found || comes_before(ranked, search->first)) {
            *search->first = *ranked;
        }
    } else if (search->all->count < MOST_HITS) {
        *rt_array_push(search->all) = *ranked;
    } else {
        search->failed = !rt_fail(search->error, "the ray crosses more than %d surfaces", MOST_HITS);
    }
    search->found = true;
}

void rt_search_offer(RtSearch *search, const RtIntersection *strike) {
    const RtDraw *draw = rt_pick_index_draw(search->index, strike->draw);
    const char *part;
    if (!(strike->distance >= search->near - strike->blur && strike->distance <= search->far + strike->blur) ||
        !rt_search_accepts(search, draw, strike->on_mesh ? &strike->spot : NULL, &part)) {
        return;
    }
    RtHit hit = {
        .point = strike->point,
        .normal = strike->normal,
        .distance = strike->distance > 0 ? strike->distance : 0,
        .uv = strike->spot.uv,
        .has_uv = strike->spot.has_uv,
        .triangle = strike->on_mesh ? (uint32_t)strike->spot.triangle + 1 : 0,
        .instance = strike->instance,
    };
    RtRankedHit ranked = {hit, draw->tag, part, strike->draw};
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    ranked.bone = strike->on_mesh && mesh->skin ? rt_bone_at(mesh, &strike->spot) : NULL;
    place_in_order(search, strike, &ranked);
    keep(search, &ranked);

    bool hides_the_rest = (!search->all || draw->tag == RT_TAG_NONE) && ranked.depth_pass == search->last_pass &&
                          (!search->patches || search->layer->camera->has_depth);
    double far = hit.distance + SEAM * strike->blur;
    if (hides_the_rest && far < search->far) {
        search->far = far;
        search->walk.far = (float)(far * (1 + RT_FLOAT_BLUR));
    }
}

static inline void meet_on_cpu(RtSearch *search, uint32_t index) {
    if (search->meet) {
        search->meet(search, index);
    } else if (search->radius > 0 || search->planar) {
        rt_touch_draw(search, index);
    } else {
        rt_cross_draw(search, index);
    }
}

static void meet_shaded(RtSearch *search, uint32_t index) {
    const RtMeshSnapshot *mesh = rt_draw_mesh(rt_pick_index_draw(search->index, index));
    if (search->patches && (search->query->is_one_of_many ? rt_mesh_has_stencil(search->index, mesh)
                                                          : rt_mesh_needs_probe(search->index, mesh))) {
        rt_probe_draw(search, index);
    } else {
        meet_on_cpu(search, index);
    }
}

static void visit_draw(void *context, uint32_t leaf) {
    RtSearch *search = context;
    uint32_t index = search->layer->leaf_draws.items[leaf];
    const RtDraw *draw = rt_pick_index_draw(search->index, index);
    __builtin_prefetch(&draw->model); // it is needed next, and lies on other cache lines than the mesh
    __builtin_prefetch(&draw->model.m33);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    if (index < search->first_draw || search->failed) {
        return;
    }
    if (!mesh || !mesh->shading) {
        meet_on_cpu(search, index);
    } else if (!rt_mesh_is_shader_moved(mesh)) {
        meet_shaded(search, index);
    }
}

static void visit_moved_draw(void *context, uint32_t leaf) {
    RtSearch *search = context;
    uint32_t index = search->layer->shader_moved.items[leaf];
    if (index >= search->first_draw && !search->failed) {
        meet_shaded(search, index);
    }
}

static void search_moved_draws(RtSearch *search, bool can_walk) {
    if (search->patches && !search->query->is_one_of_many) {
        for (uint32_t i = 0; i < search->layer->shader_moved.count; i++) {
            visit_moved_draw(search, i);
        }
    } else if (can_walk && !search->failed) {
        const RtBvh *tree = rt_layer_moved_tree(search->index, search->layer, search->error);
        search->failed = !tree;
        if (tree) {
            rt_bvh_walk(tree, &search->walk, visit_moved_draw, search);
        }
    }
}

void rt_search_layer(RtSearch *search) {
    float radius = (float)search->radius;
    search->walk = (RtBvhRay){
        .origin = rt_float4_from(search->ray.origin),
        .dir = rt_float4_from(search->ray.dir),
        .spread = {radius, radius, search->planar ? 2 * RT_LARGEST_COORDINATE : radius},
        .near = (float)(search->near * (1 - RT_FLOAT_BLUR)),
        .far = (float)(search->far * (1 + RT_FLOAT_BLUR)),
    };
    const RtBvh *tree = rt_layer_tree(search->index, search->layer);
    bool can_walk = rt_float4_is_usable(search->walk.origin) && radius <= RT_LARGEST_COORDINATE;
    if (can_walk) {
        rt_bvh_walk(tree, &search->walk, visit_draw, search);
    }
    if (search->layer->shader_moved.count > 0) {
        search_moved_draws(search, can_walk);
    }
}

static int compare_order(const void *first, const void *second) {
    return is_later(second, first) - is_later(first, second);
}

static int compare_depth(const void *first, const void *second) {
    const RtRankedHit *a = first;
    const RtRankedHit *b = second;
    if (a->depth_pass != b->depth_pass) {
        return a->depth_pass > b->depth_pass ? -1 : 1;
    }
    return a->depth != b->depth ? (a->depth < b->depth ? -1 : 1) : compare_order(a, b);
}

// True if one of the hits from `first` up to `end` is the same crossing of the same thing as `ranked` is.
static bool repeats(const RtRankedHit *first, const RtRankedHit *end, const RtRankedHit *ranked) {
    for (const RtRankedHit *other = end; other > first && are_within(--other, ranked, SEAM);) {
        if (other->tag == ranked->tag && other->hit.instance == ranked->hit.instance) {
            return true;
        }
    }
    return false;
}

void rt_search_sort(RtSearch *search) {
    if (!search->all || !search->found) {
        return;
    }
    RtRankedHit *items = search->all->items;
    size_t count = search->all->count;
    // Being tied is not transitive, so no one comparison can do this: sort by depth, then each run of ties by order.
    qsort(items, count, sizeof *items, compare_depth);
    for (size_t start = 0, end = 0; start < count; start = end) {
        while (++end < count && are_within(&items[end - 1], &items[end], 1)) {
        }
        qsort(items + start, end - start, sizeof *items, compare_order);
    }
    size_t kept = 0;
    for (size_t i = 0; i < count && (kept == 0 || items[kept - 1].tag != RT_TAG_NONE); i++) {
        if (!repeats(items, items + kept, &items[i])) {
            items[kept++] = items[i];
        }
    }
    search->all->count = kept;
    *search->first = items[0];
}

static void convert(const RtSearch *search, const RtMat4 *from_draws, RtRankedHit *ranked) {
    RtHit *hit = &ranked->hit;
    RtRay ray = search->ray;
    if (search->patches) {
        const RtRecord *record = &search->index->scene->finished;
        RtView view;
        rt_camera_view(&record->cameras.items[record->draws.items[ranked->draw].camera], &view);
        ray = rt_view_ray(&view, search->point);
    }
    const double *m = search->query->view->drawn_world.m;
    RtVec3 normal = {rt_vec3_dot((RtVec3){m[0], m[1], m[2]}, hit->normal),
                     rt_vec3_dot((RtVec3){m[4], m[5], m[6]}, hit->normal),
                     rt_vec3_dot((RtVec3){m[8], m[9], m[10]}, hit->normal)};
    hit->normal = rt_vec3_normalize(&normal) ? normal : hit->normal;
    hit->point = rt_mat4_point(from_draws, hit->point);
    hit->distance *= rt_vec3_length(rt_mat4_direction(from_draws, ray.dir));
}

void rt_search_convert(RtSearch *search) {
    RtMat4 from_draws;
    if (!search->found || !search->query->view ||
        !rt_mat4_invert_affine(&search->query->view->drawn_world, &from_draws)) {
        return;
    }
    convert(search, &from_draws, search->first);
    for (size_t i = 0; search->all && i < search->all->count; i++) {
        convert(search, &from_draws, &search->all->items[i]);
    }
}

RtOutcome rt_search_finish(RtSearch *search) {
    if (search->failed || !search->found) {
        return search->failed ? RT_OUTCOME_FAILED : RT_OUTCOME_NOTHING;
    }
    if (search->all) {
        size_t kept = 0;
        while (kept < search->all->count && rt_hit_is_in_range(&search->all->items[kept].hit, search->query)) {
            kept++;
        }
        search->all->count = kept;
    }
    return rt_hit_is_in_range(&search->first->hit, search->query) ? RT_OUTCOME_HIT : RT_OUTCOME_RANGE;
}
