// Draws whose shaders move vertices, discard fragments or make instances. The renderer draws a patch of samples round
// the finger again, once for each draw, and every ray of that pick reads the sample nearest to it.
#include "aim/pick/search.h"

// Samples from the centre of a patch to its edge. A wider finger spreads them out.
#define WIDEST_REACH 32

typedef struct Patch {
    int reach;   // 0 if the draw covers none of it
    RtVec2 step; // points
    RtMeshSample fragments[];
} Patch;

static const RtMeshSample *fragment_at(const Patch *patch, int x, int y) {
    if (patch->reach == 0 || abs(x) > patch->reach || abs(y) > patch->reach) {
        return NULL;
    }
    const RtMeshSample *fragment = &patch->fragments[(y + patch->reach) * (2 * patch->reach + 1) + x + patch->reach];
    return fragment->covered && isfinite(fragment->depth + fragment->w) ? fragment : NULL;
}

static RtVec2 point_at(const RtSearch *search, const Patch *patch, int x, int y) {
    return rt_vec2_add(search->patches->center, (RtVec2){x * patch->step.x, y * patch->step.y});
}

// Only a texture has holes, as on the CPU. Without one, a translucent fragment is solid unless it cannot be seen at
// all.
static float least_alpha(const RtQuery *query, const RtMeshSnapshot *mesh) {
    return (float)((mesh->texture ? query->alpha : fmin(query->alpha, 1)) / 255);
}

RtMeshProbe rt_probe_of_draw(const RtSearch *search, const RtCamera *camera, const RtDraw *draw, double density) {
    return (RtMeshProbe){
        .mesh = rt_draw_mesh(draw),
        .transform = glms_mat4_mul(glms_mat4_mul(camera->projection, camera->view), draw->model),
        .target_width = rt_max(1, rt_to_int(round(camera->width * density))),
        .target_height = rt_max(1, rt_to_int(round(camera->height * density))),
        .least_alpha = least_alpha(search->query, rt_draw_mesh(draw)),
    };
}

static Patch *make_patch(RtSearch *search, const RtDraw *draw) {
    const RtCamera *camera = search->layer->camera;
    RtVec2 center = search->patches->center;
    double radius = fmin(search->patches->radius, rt_camera_farthest(camera, center));
    double density = fmin(camera->target ? camera->target->scale : search->index->scene->scale, WIDEST_REACH / radius);
    RtMeshProbe probe = rt_probe_of_draw(search, camera, draw, density);
    // One sample more all round gives each its neighbours, for a normal.
    int reach = (int)rt_clamp(ceil(radius * density), 0, WIDEST_REACH) + 1;
    probe.width = probe.height = 2 * reach + 1;
    size_t count = (size_t)probe.width * (size_t)probe.height;
    Patch *patch = rt_alloc(1, sizeof(Patch) + count * sizeof(RtMeshSample));
    patch->step = (RtVec2){(double)camera->width / probe.target_width, (double)camera->height / probe.target_height};
    probe.x = center.x / patch->step.x - reach;
    probe.y = center.y / patch->step.y - reach;
    const RtRendererHooks *renderer = &search->index->renderer;
    RtMat4 transform = rt_mat4_from_floats((const float *)&probe.transform);
    if (rt_mat4_is_finite(&transform) && !renderer->probe(renderer->context, &probe, patch->fragments, search->error)) {
        search->failed = true;
    }
    for (size_t i = 0; i < count && !search->failed; i++) {
        if (patch->fragments[i].covered) {
            patch->reach = reach;
            return patch;
        }
    }
    return rt_realloc(patch, 1, sizeof(Patch));
}

static const Patch *patch_for(RtSearch *search, uint32_t index) {
    Patch *patch = rt_map_get(&search->patches->by_draw, index);
    if (!patch) {
        patch = make_patch(search, rt_pick_index_draw(search->index, index));
        rt_map_set(&search->patches->by_draw, index, patch);
    }
    return patch;
}

void rt_patches_free(RtPatches *patches) {
    rt_map_free(&patches->by_draw, free);
}

// Where a fragment is in the world. In perspective its w says so far more exactly than its depth does.
static RtVec3 locate(const RtView *view, RtVec2 point, const RtMeshSample *fragment) {
    RtVec3 device = {2 * point.x / view->width - 1, 2 * point.y / view->height - 1, fragment->depth};
    return rt_mat4_point(&view->unproject,
                         view->orthographic ? device : rt_vec3_scale((RtVec3){device.x, device.y, 1}, fragment->w));
}

// The way along the surface to a neighbouring sample, on the same triangle if there is one; zero if there is none.
static RtVec3 tangent(const RtSearch *search, const Patch *patch, int x, int y, int step_x, int step_y) {
    const RtView *view = &search->layer->view;
    const RtMeshSample *here = fragment_at(patch, x, y);
    RtVec3 origin = locate(view, point_at(search, patch, x, y), here);
    RtVec3 best = {0, 0, 0};
    for (int side = -1; side <= 1; side += 2) {
        const RtMeshSample *there = fragment_at(patch, x + side * step_x, y + side * step_y);
        if (there && there->instance == here->instance) {
            best =
                rt_vec3_sub(locate(view, point_at(search, patch, x + side * step_x, y + side * step_y), there), origin);
            if (there->triangle == here->triangle) {
                break;
            }
        }
    }
    return best;
}

static RtIntersection strike_from(const RtSearch *search, uint32_t index, const Patch *patch, int x, int y) {
    const RtMeshSample *fragment = fragment_at(patch, x, y);
    RtRay ray = search->ray;
    RtVec3 place = locate(&search->layer->view, search->point, fragment);
    RtVec3 normal = rt_vec3_cross(tangent(search, patch, x, y, 1, 0), tangent(search, patch, x, y, 0, 1));
    if (!rt_vec3_normalize(&normal)) {
        normal = ray.dir;
    }
    RtIntersection strike = {
        .draw = index,
        .distance = rt_vec3_dot(rt_vec3_sub(place, ray.origin), ray.dir),
        .point = place,
        .normal = rt_vec3_add_scaled((RtVec3){0, 0, 0}, normal, rt_vec3_dot(normal, ray.dir) > 0 ? -1 : 1),
    };
    double steepness = fmax(0.01, fabs(rt_vec3_dot(normal, ray.dir)));
    strike.blur = 8 * RT_FLOAT_STEP * (fabs(strike.distance) + rt_vec3_sum_of_sizes(ray.origin)) / steepness;
    const RtMeshSnapshot *mesh = rt_draw_mesh(rt_pick_index_draw(search->index, index));
    if (fragment->triangle < mesh->geometry->triangle_count) {
        const float *weights = fragment->weights;
        strike.spot = rt_spot_on(mesh, fragment->triangle, (double[]){weights[0], weights[1], weights[2]});
        strike.on_mesh = true;
    }
    return strike;
}

void rt_probe_draw(RtSearch *search, uint32_t index) {
    const Patch *patch = patch_for(search, index);
    RtVec2 offset = rt_vec2_sub(search->point, search->patches->center);
    int x = (int)rt_clamp(round(offset.x / patch->step.x), -2 * WIDEST_REACH, 2 * WIDEST_REACH);
    int y = (int)rt_clamp(round(offset.y / patch->step.y), -2 * WIDEST_REACH, 2 * WIDEST_REACH);
    const RtMeshSample *fragment = fragment_at(patch, x, y);
    if (!fragment) {
        return;
    }
    // A shader that only discards leaves the triangle where the CPU can measure it exactly.
    const RtMeshSnapshot *mesh = rt_draw_mesh(rt_pick_index_draw(search->index, index));
    RtDrawnMesh drawn;
    bool is_exact = !rt_mesh_is_shader_moved(mesh) && fragment->triangle < mesh->geometry->triangle_count;
    if (is_exact && !rt_pick_index_mesh(search->index, index, &drawn, search->error)) {
        search->failed = true;
        return;
    }
    RtIntersection strike;
    if (!is_exact || !rt_cross_triangle(search, index, &drawn, fragment->triangle, &strike)) {
        strike = strike_from(search, index, patch, x, y);
    }
    strike.instance = (uint32_t)fragment->instance + 1;
    rt_search_offer(search, &strike);
}

bool rt_probe_nearest(RtSearch *search, uint32_t index, RtVec2 *point) {
    const Patch *patch = patch_for(search, index);
    int least = INT_MAX;
    for (int y = -patch->reach; y <= patch->reach; y++) {
        for (int x = -patch->reach; x <= patch->reach; x++) {
            if (x * x + y * y < least && fragment_at(patch, x, y)) {
                least = x * x + y * y;
                *point = point_at(search, patch, x, y);
            }
        }
    }
    return least < INT_MAX;
}
