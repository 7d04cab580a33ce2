#include "draw/mesh.h"

#include "draw/lit/light.h"
#include "draw/record.h"
#include "gfx/meshes/meshes.h"
#include "gfx/meshes/probe.h"

static bool record(RtScene *scene, RtMesh *mesh, const RtMeshShading *shading, RtError *error) {
    RtMeshSnapshot *snapshot = rt_mesh_snapshot(mesh, shading, error);
    RtDraw *draw = snapshot ? rt_record_add(scene, RT_DRAW_MESH, error) : NULL;
    if (!draw) {
        rt_release((RtResource *)snapshot);
        return false;
    }
    draw->snapshot = &snapshot->resource;
    rt_record_image(&scene->current, mesh->texture);
    rt_record_samplers(&scene->current, snapshot);
    return true;
}

// A light changes no holes, so the plain shader can stand for it.
static bool record_plain(RtDrawer *drawer, RtMesh *mesh, RtError *error) {
    if (!mesh->cuts_by_color) {
        return record(drawer->scene, mesh, NULL, error);
    }
    RtMeshShading shading;
    return rt_canvas_plain_shading(drawer->canvas, drawer->scene, mesh, &shading, error) &&
           record(drawer->scene, mesh, &shading, error);
}

bool rt_drawer_mesh(RtDrawer *drawer, RtMesh *mesh, RtError *error) {
    if ((mesh->indices ? mesh->indices->count : rt_mesh_size(mesh)) < 3 || !rt_mesh_is_valid(mesh)) {
        return true;
    }
    return (drawer->scene->style->light ? rt_render_in_light(drawer, mesh, error)
                                        : rt_canvas_plain_mesh(drawer->canvas, drawer->scene, mesh, error)) &&
           (!rt_record_wants_draw(drawer->scene) || record_plain(drawer, mesh, error));
}

bool rt_drawer_shaded_mesh(RtDrawer *drawer, RtMesh *mesh, const RtShader *shader, int64_t instances, RtError *error) {
    if (instances < 1 || !shader->program->compiled) {
        return true;
    }
    RtMeshShading shading = {.shader = *shader, .smooth = drawer->scene->style->smooth};
    rt_mesh_find_inputs(mesh, &shading);
    size_t corners = rt_shading_corners(&shading);
    if (corners == 0) {
        return true;
    }
    if ((uint64_t)instances > RT_MOST_DRAWN_VERTICES / corners) {
        return rt_fail(error, "%lld instances of %zu vertices are over the limit of %d vertices a draw",
                       (long long)instances, corners, RT_MOST_DRAWN_VERTICES);
    }
    shading.instances = (int)instances;
    shading.moves_texels = drawer->is_targeted && mesh->texture && rt_gfx_program_traits(shader->program).moves_texels;
    return rt_canvas_shaded_mesh(drawer->canvas, drawer->scene, mesh, &shading, error) &&
           (!rt_record_wants_draw(drawer->scene) || record(drawer->scene, mesh, &shading, error));
}

bool rt_drawer_compile(RtDrawer *drawer, const char *vertex, const char *fragment, RtShader *shader, RtError *error) {
    RtProgram *program = rt_program_create(vertex, fragment, drawer->scene->budget, error);
    if (!program) {
        return false;
    }
    rt_gfx_compile(rt_canvas_gfx(drawer->canvas), program);
    const RtProgramError *first = program->errors.items;
    bool ready = program->compiled ? rt_shader_set_program(shader, program, error)
                                   : rt_fail(error, "%s, line %d: %s", rt_shader_stage_names[first->stage], first->line,
                                             first->message);
    rt_program_release(program);
    return ready;
}
