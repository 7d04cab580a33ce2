// Debugging lines, as ribbons that face the camera and widen with depth, since drivers do not agree on real lines.
#include "craft/render/passes.h"

#define LINE_WIDTH 1.5 // points
#define CORNERS 6

static void add_ribbon(const RtLens *lens, const float *line, float *positions, float *colors) {
    static const int ends[CORNERS] = {0, 0, 1, 0, 1, 1}, sides[CORNERS] = {-1, 1, 1, -1, 1, -1};
    const RtVec3 points[] = {{line[0], line[1], line[2]}, {line[3], line[4], line[5]}};
    RtVec3 across = rt_vec3_cross(rt_vec3_sub(points[1], points[0]),
                                  lens->ortho ? lens->forward : rt_vec3_sub(points[0], lens->eye));
    rt_vec3_normalize(&across);
    for (size_t i = 0; i < CORNERS; i++) {
        RtVec3 point = points[ends[i]];
        double depth = lens->ortho ? 1 : rt_vec3_dot(rt_vec3_sub(point, lens->eye), lens->forward);
        double offset = sides[i] * LINE_WIDTH * depth * lens->half_height / lens->viewport.height;
        vec3s corner = rt_vec3_narrow(rt_vec3_add_scaled(point, across, offset));
        memcpy(positions + 3 * i, &corner, sizeof corner);
        glm_vec4_divs((float *)line + 6, 255, colors + 4 * i);
    }
}

static bool render_ribbons(RtRenderList *list, RtDrawer *drawer, RtMesh *mesh, RtError *error) {
    const RtBlock *lines = list->scene->lines;
    if (!rt_mesh_resize(mesh, CORNERS * lines->count, error)) {
        return false;
    }
    for (size_t i = 0; i < lines->count; i++) {
        add_ribbon(&list->lens, rt_block_at(lines, i), rt_block_at(rt_mesh_block(mesh, RT_MESH_POSITIONS), CORNERS * i),
                   rt_block_at(rt_mesh_block(mesh, RT_MESH_COLORS), CORNERS * i));
    }
    *rt_scene_edit_model(drawer->scene) = glms_mat4_identity();
    rt_use_blend(drawer, RT_BLEND_DISABLED);
    RtMaterial material = rt_default_material(RT_SHADING_BASIC);
    RtLitDraw draw = {&material, &(RtLighting){.count = 0}, .opaque = true};
    RtMeshShading shading;
    return rt_lit_shading(drawer, mesh, &draw, &shading, error) && rt_drawer_render(drawer, mesh, &shading, error);
}

bool rt_render_lines(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    if (list->scene->lines->count == 0) {
        return true;
    }
    RtMesh mesh = {0};
    bool rendered = rt_mesh_init(&mesh, list->budget, error) && render_ribbons(list, drawer, &mesh, error);
    rt_mesh_free(&mesh);
    return rendered;
}
