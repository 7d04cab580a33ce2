#include "craft/render/passes.h"

#include "draw/lit/shaders.h"

static const char *const features[] = {"ENVIRONMENT_MAP"};
static const RtShaderFamily sky_shaders = {"shaders/craft/sky.vsh", "shaders/craft/sky.fsh", features};

// From a point of the target, as (x, y, 1) with both from -1 to 1, to a direction in the sky's own space. An
// orthographic camera would see a single direction, so it is given its field of view too.
static mat4s direction_matrix(const RtRenderList *list) {
    RtCraftCamera camera = *list->camera;
    camera.ortho = false;
    RtVec2 size = list->size;
    RtLens lens = rt_camera_lens(&camera, size.x, size.y);
    lens.eye = (RtVec3){0};
    lens.rotation = rt_quat_multiply(rt_quat_conjugate(rt_entity_world(list->sky.entity)->rotation), lens.rotation);
    RtVec3 center = rt_lens_unproject(&lens, rt_vec2_scale(size, 0.5), 1);
    RtVec3 right = rt_vec3_sub(rt_lens_unproject(&lens, (RtVec2){size.x, size.y / 2}, 1), center);
    RtVec3 up = rt_vec3_sub(rt_lens_unproject(&lens, (RtVec2){size.x / 2, size.y}, 1), center);
    return (mat4s){.col = {glms_vec4(rt_vec3_narrow(right), 0), glms_vec4(rt_vec3_narrow(up), 0),
                           glms_vec4(rt_vec3_narrow(center), 0)}};
}

bool rt_render_sky(RtRenderList *list, RtDrawer *drawer, RtError *error) {
    const RtCraftMaterial *material = list->sky.material;
    if (!material) {
        return true;
    }
    RtImage *cube = material->values.maps[RT_MAP_ENVIRONMENT];
    RtShader shader;
    if (!rt_shader_variant(drawer, &sky_shaders, cube != NULL, &shader, error)) {
        return false;
    }
    vec4s colors[RT_COUNT(material->sky)];
    for (size_t i = 0; i < RT_COUNT(colors); i++) {
        colors[i] = glms_vec4_divs(material->sky[i], 255);
    }
    mat4s to_direction = direction_matrix(list);
    rt_shader_set_floats(&shader, "colors", colors, 4 * RT_COUNT(colors));
    rt_shader_set_floats(&shader, "toDirection", &to_direction, 16);
    rt_shader_lend_picture(&shader, "environmentMap", cube, rt_cube_sampler);
    rt_use_blend(drawer, RT_BLEND_DISABLED);
    return rt_render_cover(list, drawer, &shader, error);
}
