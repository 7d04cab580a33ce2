#include "draw/lit/lit.h"

#include "draw/lit/shaders.h"
#include "draw/record.h"
#include "gfx/meshes/meshes.h"

// The bits of a variant: one for each map, one for each shading model, and then these.
enum {
    FIRST_MODEL = RT_MATERIAL_MAPS,
    CUT_OUT = FIRST_MODEL + RT_SHADING_STANDARD + 1,
    SRGB_COLORS,
    UNLIT,
};

static const char *const features[] = {
    "COLOR_MAP",       "NORMAL_MAP", "ROUGHNESS_MAP", "METALNESS_MAP", "AO_MAP",  "EMISSIVE_MAP", "DISPLACEMENT_MAP",
    "ENVIRONMENT_MAP", "BASIC",      "SPECULAR",      "STANDARD",      "CUT_OUT", "SRGB_COLORS",  "UNLIT",
};

static const char *const map_names[RT_MATERIAL_MAPS] = {
    "colorMap", "normalMap",   "roughnessMap",    "metalnessMap",
    "aoMap",    "emissiveMap", "displacementMap", "environmentMap",
};

static const RtShaderFamily lit_shaders = {"shaders/lit/lit.vsh", "shaders/lit/lit.fsh", features};

static uint32_t variant_of(const RtMaterial *material) {
    uint32_t variant = 1U << (FIRST_MODEL + material->model) | (uint32_t)(material->alpha_cutoff > 0) << CUT_OUT |
                       (uint32_t)material->srgb_colors << SRGB_COLORS | (uint32_t)material->unlit << UNLIT;
    for (int map = 0; map < RT_MATERIAL_MAPS; map++) {
        variant |= (uint32_t)(material->maps[map] != NULL) << map;
    }
    return variant;
}

static void set_placing(RtShader *shader, const RtScene *scene, const RtMesh *mesh, const RtLitDraw *draw) {
    const RtMaterial *material = draw->material;
    bool has_colors = rt_mesh_block(mesh, RT_MESH_COLORS)->count > 0;
    const vec4s placing[] = {
        material->offset_repeat,
        glms_vec4(material->diffuse, material->opacity),
        {{material->displacement_scale, material->displacement_bias, has_colors, draw->copies != NULL}},
        draw->fill,
    };
    rt_shader_set_floats(shader, "placing", placing, 4 * RT_COUNT(placing));
    rt_shader_set_floats(shader, "model", &scene->placement->model, 16);
}

static void set_surface(RtShader *shader, const RtScene *scene, const RtMesh *mesh, const RtLitDraw *draw) {
    const RtMaterial *material = draw->material;
    const RtImage *map = material->maps[RT_MAP_COLOR];
    bool premultiplies =
        scene->style->blend.mode == RT_BLEND_MULTIPLY || (mesh->texture && mesh->texture->premultiplied);
    const vec4s surface[] = {
        glms_vec4(material->emissive, material->alpha_cutoff),
        glms_vec4(material->specular, fmaxf(material->shininess, 1e-4F)),
        {{material->roughness, material->metalness, material->ao_intensity, material->environment_intensity}},
        {{material->normal_scale.x, material->normal_scale.y, material->reflectivity, material->flip_environment}},
        {{draw->opaque, map && map->premultiplied, premultiplies, mesh->culling == RT_MESH_CULL_NONE}},
        glms_vec4(draw->lighting->ambient, (float)draw->lighting->count),
    };
    rt_shader_set_floats(shader, "surface", surface, 4 * RT_COUNT(surface));
    rt_shader_set_floats(shader, "lights", draw->lighting->lights, 16 * (size_t)draw->lighting->count);
    for (int i = 0; i < RT_MATERIAL_MAPS; i++) {
        if (material->maps[i]) {
            rt_shader_lend_picture(shader, map_names[i], material->maps[i],
                                   i == RT_MAP_ENVIRONMENT ? rt_cube_sampler : material->sampler);
        }
    }
}

static void set_view(RtShader *shader, const RtCamera *camera, const RtFog *fog) {
    mat4s to_world = glms_mat4_inv(camera->view);
    bool perspective = camera->projection.m23 != 0;
    const vec4s view[] = {
        to_world.col[perspective ? 3 : 2],
        {{-camera->view.m02, -camera->view.m12, -camera->view.m22, -camera->view.m32}},
        glms_vec4(fog->color, fog->enabled),
        {{fog->near, fmaxf(fog->far - fog->near, 1e-6F)}},
    };
    rt_shader_set_floats(shader, "view", view, 4 * RT_COUNT(view));
}

bool rt_lit_shading(RtDrawer *drawer, const RtMesh *mesh, const RtLitDraw *draw, RtMeshShading *shading,
                    RtError *error) {
    *shading = (RtMeshShading){.instances = draw->copies ? (int)draw->copies->count : 1,
                               .smooth = drawer->scene->style->smooth};
    RtShader *shader = &shading->shader;
    if (!rt_shader_variant(drawer, &lit_shaders, variant_of(draw->material), shader, error)) {
        return false;
    }
    set_placing(shader, drawer->scene, mesh, draw);
    set_surface(shader, drawer->scene, mesh, draw);
    set_view(shader, &drawer->scene->camera, &draw->lighting->fog);
    rt_mesh_find_inputs(mesh, shading);
    const RtAttribute *copy = rt_program_attribute(shader->program, "copy");
    shading->inputs[copy - shader->program->attributes.items] = (RtMeshInput){draw->copies, .instanced = true};
    return true;
}

bool rt_drawer_render(RtDrawer *drawer, const RtMesh *mesh, const RtMeshShading *shading, RtError *error) {
    return rt_shading_corners(shading) == 0 ||
           rt_canvas_shaded_mesh(drawer->canvas, drawer->scene, mesh, shading, error);
}

bool rt_drawer_record(RtDrawer *drawer, RtMeshSnapshot *snapshot, const mat4s *model, int tag, RtError *error) {
    RtDraw *draw = rt_record_add(drawer->scene, RT_DRAW_MESH, error);
    if (!draw) {
        return false;
    }
    draw->model = *model;
    draw->tag = tag;
    draw->snapshot = rt_retain(&snapshot->resource);
    rt_record_image(&drawer->scene->current, snapshot->texture);
    rt_record_samplers(&drawer->scene->current, snapshot);
    return true;
}
