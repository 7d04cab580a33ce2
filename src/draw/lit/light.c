#include "draw/lit/light.h"

typedef struct RtStyleLight {
    RtLighting shown, linear; // for shading without gamma, and with it
} RtStyleLight;

typedef struct MeshMaterial {
    RtResource resource;
    RtMaterial values;
} MeshMaterial;

static vec3s to_linear(vec3s color) {
    for (int i = 0; i < 3; i++) {
        color.raw[i] = color.raw[i] < 1 ? powf(fmaxf(color.raw[i], 0), 2.2F) : color.raw[i];
    }
    return color;
}

// A style names a light at its own depth or below, so a pushed style can overwrite none that will be in use again.
void rt_drawer_set_light(RtDrawer *drawer, const RtLighting *lighting) {
    RtScene *scene = drawer->scene;
    ptrdiff_t depth = scene->style - scene->styles;
    scene->style->light = lighting ? (uint8_t)(depth + 1) : 0;
    if (!lighting) {
        return;
    }
    RtStyleLight *light = drawer->lights[depth] ? drawer->lights[depth] : rt_new(RtStyleLight);
    drawer->lights[depth] = light;
    light->shown = light->linear = *lighting;
    light->linear.ambient = to_linear(lighting->ambient);
    for (int i = 0; i < lighting->count; i++) {
        light->linear.lights[i].color = to_linear(lighting->lights[i].color);
    }
}

static void destroy_material(RtResource *resource) {
    MeshMaterial *material = (MeshMaterial *)resource;
    for (int i = 0; i < RT_MATERIAL_MAPS; i++) {
        rt_image_release(material->values.maps[i]);
    }
    free(material);
}

void rt_mesh_set_material(RtMesh *mesh, const RtMaterial *material) {
    MeshMaterial *kept = rt_new(MeshMaterial);
    *kept = (MeshMaterial){{.references = 1, .destroy = destroy_material}, *material};
    for (int i = 0; i < RT_MATERIAL_MAPS; i++) {
        rt_image_retain(material->maps[i]);
    }
    rt_release(mesh->material);
    mesh->material = &kept->resource;
}

static RtMaterial material_of(const RtMesh *mesh) {
    RtMaterial material =
        mesh->material ? ((MeshMaterial *)mesh->material)->values : rt_default_material(RT_SHADING_SPECULAR);
    material.specular = glms_vec3_zero();
    material.maps[RT_MAP_COLOR] = rt_mesh_block(mesh, RT_MESH_TEX_COORDS)->count > 0 ? mesh->texture : NULL;
    material.sampler = mesh->sampler;
    material.alpha_cutoff = mesh->alpha_cutoff;
    material.srgb_colors = true;
    return material;
}

bool rt_render_copies_in_light(RtDrawer *drawer, const RtMesh *mesh, RtBlock *copies, RtError *error) {
    const RtStyle *style = drawer->scene->style;
    const RtStyleLight *light = drawer->lights[style->light - 1];
    RtMaterial material = material_of(mesh);
    RtLitDraw draw = {&material, material.model == RT_SHADING_STANDARD ? &light->linear : &light->shown, copies,
                      .fill = glms_vec4_divs(style->fill, 255), .opaque = mesh->alpha_cutoff > 0};
    RtMeshShading shading;
    return rt_lit_shading(drawer, mesh, &draw, &shading, error) && rt_drawer_render(drawer, mesh, &shading, error);
}

bool rt_render_in_light(RtDrawer *drawer, const RtMesh *mesh, RtError *error) {
    return rt_render_copies_in_light(drawer, mesh, NULL, error);
}
