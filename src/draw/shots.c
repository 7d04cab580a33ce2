#include "draw/shots.h"

#include "draw/lit/light.h"
#include "draw/lit/shaders.h"
#include "draw/mesh.h"
#include "gfx/meshes/meshes.h"
#include "scene/billboard.h"

static const RtShaderFamily picture_shaders = {"shaders/shots/picture.vsh", "shaders/shots/picture.fsh"};

// Room for `components` floats for each shot, or NULL.
static float *map_instances(RtDrawer *drawer, const RtShotList *shots, int components, RtError *error) {
    RtBlock **block = shots->instances;
    if (!*block || (*block)->components != components) {
        rt_block_release(*block);
        *block = rt_block_create(components, 0, drawer->scene->budget, error);
    }
    return *block && rt_block_resize(block, shots->count, error) ? (*block)->values : NULL;
}

static void write_places(const RtShotList *shots, float *places) {
    typedef double TwoPlaces __attribute__((vector_size(4 * sizeof(double))));
    typedef float Floats __attribute__((vector_size(4 * sizeof(float)), aligned(sizeof(float)), may_alias));
    const double *x = shots->position[0];
    const double *y = shots->position[1];
    size_t count = shots->count;
    size_t i = 0;
    for (; shots->axes == 2 && i + 2 <= count; i += 2) {
        TwoPlaces both = {x[i], y[i], x[i + 1], y[i + 1]};
        *(Floats *)(places + 2 * i) = __builtin_convertvector(both, Floats);
    }
    for (; i < count; i++) {
        for (int axis = 0; axis < shots->axes; axis++) {
            places[i * (size_t)shots->axes + (size_t)axis] = (float)shots->position[axis][i];
        }
    }
}

bool rt_drawer_shot_pictures(RtDrawer *drawer, const RtShotList *shots, RtImage *picture, vec2s size, RtError *error) {
    RtScene *scene = drawer->scene;
    RtMeshShading shading = {
        .vertex_count = 6,
        .instances = (int)shots->count,
        .smooth = scene->style->smooth,
        .sampler = {RT_WRAP_CLAMP, RT_WRAP_CLAMP},
        .keeps_depth = true,
    };
    if (shots->count == 0) {
        return true;
    }
    float *places = map_instances(drawer, shots, shots->axes, error);
    if (!places || !rt_shader_variant(drawer, &picture_shaders, 0, &shading.shader, error)) {
        return false;
    }
    write_places(shots, places);
    shading.inputs[0] = (RtMeshInput){*shots->instances, .instanced = true};

    mat4s transform = shots->axes == 3 ? rt_scene_billboard(scene) : scene->placement->model;
    transform = glms_mat4_mul(scene->to_clip, transform);
    const vec4s axes[] = {glms_vec4_scale(transform.col[0], size.x / 2), glms_vec4_scale(transform.col[1], size.y / 2)};
    vec4s tint = glms_vec4_divs(scene->style->tint, 255);
    glm_vec3_scale(tint.raw, tint.w, tint.raw);
    tint = glms_vec4_clamp(tint, 0, 1);
    rt_shader_set_floats(&shading.shader, "axes", axes, 4 * RT_COUNT(axes));
    rt_shader_set_floats(&shading.shader, "tint", &tint, 4);
    return rt_canvas_shaded_mesh(drawer->canvas, scene, &(RtMesh){.texture = picture}, &shading, error);
}

// Its bottom row is that of an affine matrix.
static mat4s place_mesh(const RtShotList *shots, size_t i, float scale) {
    bool is_flat = shots->axes == 2;
    double x = shots->velocity[0][i];
    double y = shots->velocity[1][i];
    double z = is_flat ? 0 : shots->velocity[2][i];
    double speed = sqrt(x * x + y * y + z * z);
    vec3s ahead = speed > 0 ? (vec3s){{(float)(x / speed), (float)(y / speed), (float)(z / speed)}}
                            : (vec3s){{is_flat, 0, !is_flat}};
    vec3s axes[] = {ahead, {{-ahead.y, ahead.x, 0}}, {{0, 0, 1}}};
    if (!is_flat) {
        float level = sqrtf(ahead.x * ahead.x + ahead.z * ahead.z);
        axes[0] = level > 1e-6F ? (vec3s){{ahead.z / level, 0, -ahead.x / level}} : (vec3s){{1, 0, 0}};
        axes[1] = glms_vec3_cross(ahead, axes[0]);
        axes[2] = ahead;
    }
    mat4s place;
    for (int axis = 0; axis < 3; axis++) {
        place.col[axis] = glms_vec4(glms_vec3_scale(axes[axis], scale), 0);
        place.raw[3][axis] = axis < shots->axes ? (float)shots->position[axis][i] : 0;
    }
    place.m33 = 1;
    return place;
}

static bool draw_one_by_one(RtDrawer *drawer, const RtShotList *shots, RtMesh *mesh, const RtShader *shader,
                            float scale, RtError *error) {
    RtScene *scene = drawer->scene;
    RtPlacement saved = *scene->placement;
    bool drawn = true;
    scene->placement->tag = RT_TAG_PASS;
    for (size_t i = 0; drawn && i < shots->count; i++) {
        scene->placement->model = glms_mat4_mul(saved.model, place_mesh(shots, i, scale));
        scene->transform_is_current = false;
        drawn = rt_drawer_shaded_mesh(drawer, mesh, shader, 1, error);
    }
    *scene->placement = saved;
    scene->transform_is_current = false;
    return drawn;
}

static bool render_unlit(RtDrawer *drawer, const RtMesh *mesh, RtBlock *copies, RtError *error) {
    static const RtLighting no_lights = {0};
    RtMaterial material = rt_default_material(mesh->linear_colors ? RT_SHADING_STANDARD : RT_SHADING_BASIC);
    material.maps[RT_MAP_COLOR] = rt_mesh_block(mesh, RT_MESH_TEX_COORDS)->count > 0 ? mesh->texture : NULL;
    material.sampler = mesh->sampler;
    material.alpha_cutoff = mesh->alpha_cutoff;
    material.srgb_colors = material.unlit = true;
    RtLitDraw draw = {&material, &no_lights, copies, glms_vec4_divs(drawer->scene->style->fill, 255),
                      .opaque = mesh->alpha_cutoff > 0};
    RtMeshShading shading;
    return rt_lit_shading(drawer, mesh, &draw, &shading, error) && rt_drawer_render(drawer, mesh, &shading, error);
}

bool rt_drawer_shot_meshes(RtDrawer *drawer, const RtShotList *shots, RtMesh *mesh, const RtShader *shader, float scale,
                           RtError *error) {
    size_t corners = mesh->indices ? mesh->indices->count : rt_mesh_size(mesh);
    if (shots->count == 0 || corners < 3 || (!shader && !rt_mesh_is_valid(mesh))) {
        return true;
    }
    if (shots->count > RT_MOST_DRAWN_VERTICES / corners) {
        return rt_fail(error, "%zu shots of %zu vertices are over the limit of %d vertices a draw", shots->count,
                       corners, RT_MOST_DRAWN_VERTICES);
    }
    if (shader) {
        return draw_one_by_one(drawer, shots, mesh, shader, scale, error);
    }
    float *copies = map_instances(drawer, shots, 16, error);
    if (!copies) {
        return false;
    }
    for (size_t i = 0; i < shots->count; i++) {
        mat4s copy = place_mesh(shots, i, scale);
        copy.m03 = copy.m13 = copy.m23 = 1; // the bottom row is a tint
        memcpy(copies + 16 * i, &copy, sizeof copy);
    }
    return drawer->scene->style->light ? rt_render_copies_in_light(drawer, mesh, *shots->instances, error)
                                       : render_unlit(drawer, mesh, *shots->instances, error);
}
