#include "draw/lit/material.h"

RtMaterial rt_default_material(RtShadingModel model) {
    return (RtMaterial){
        .diffuse = GLMS_VEC3_ONE_INIT,
        .opacity = 1,
        .model = model,
        .offset_repeat = {{0, 0, 1, 1}},
        .specular = {{17 / 255.0F, 17 / 255.0F, 17 / 255.0F}},
        .shininess = 30,
        .roughness = 0.5F,
        .normal_scale = {{1, 1}},
        .ao_intensity = 0.5F,
        .displacement_scale = 1,
        .environment_intensity = 1,
        .reflectivity = 1,
        .flip_environment = 1,
        .sampler = {RT_WRAP_REPEAT, RT_WRAP_REPEAT, RT_FILTER_LINEAR, RT_FILTER_MIPMAP},
    };
}
