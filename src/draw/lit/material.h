// What a lit draw is shaded with: a material and lights. Both are plain values, which own nothing.
#pragma once
#include "scene/sampler.h"

#include <cglm/struct.h>

#define RT_MOST_LIGHTS 32 // on one draw

typedef enum RtShadingModel {
    RT_SHADING_BASIC,    // unlit
    RT_SHADING_SPECULAR, // Blinn-Phong, on colours as they are stored
    RT_SHADING_STANDARD, // physically based, with a gamma of 2.2 for pictures and for the result
} RtShadingModel;

typedef enum RtMaterialMap {
    RT_MAP_COLOR,
    RT_MAP_NORMAL,    // in tangent space, with green along +v
    RT_MAP_ROUGHNESS, // in green
    RT_MAP_METALNESS, // in blue
    RT_MAP_AO,
    RT_MAP_EMISSIVE,
    RT_MAP_DISPLACEMENT,
    RT_MAP_ENVIRONMENT, // a cube (scene/sampler.h)
    RT_MATERIAL_MAPS,
} RtMaterialMap;

// Colours run from 0 to 1, and may be brighter.
typedef struct RtMaterial {
    vec3s diffuse; // these two come first: the copies of one draw may differ in them, and in nothing else
    float opacity;
    RtImage *maps[RT_MATERIAL_MAPS]; // or NULL
    RtShadingModel model;
    vec4s offset_repeat; // texture coordinates are multiplied by z, w, and then moved by x, y
    vec3s emissive, specular;
    float shininess, roughness, metalness;
    vec2s normal_scale;
    float ao_intensity;
    float displacement_scale, displacement_bias;
    float environment_intensity, reflectivity, flip_environment;
    float alpha_cutoff; // above 0, what is less opaque is a hole
    RtSampler sampler;  // for every map but the environment
    bool unlit;         // with the gamma of its model
    bool srgb_colors;   // the vertices' colours are as a picture's are, with alpha. Otherwise they are plain factors
} RtMaterial;

// White and opaque, with maps that repeat and have mipmaps.
RtMaterial rt_default_material(RtShadingModel model);

// The values are Codea's.
typedef enum RtLightType {
    RT_LIGHT_DIRECTIONAL,
    RT_LIGHT_POINT,
    RT_LIGHT_SPOT,
} RtLightType;

// In the space that the model matrix leads to, and laid out as the shader reads it.
typedef struct RtLight {
    vec3s position;
    float range;  // the light is scaled by (1 - distance / range) ^ decay. At 0 it does not fade
    vec3s toward; // length 1, against the way that it shines
    float decay;
    vec3s color;
    float type;                       // an RtLightType
    float outer_cosine, inner_cosine; // a spot gives nothing outside the one, and all inside the other
    float spare[2];
} RtLight;

typedef struct RtFog {
    bool enabled;
    vec3s color;
    float near, far; // depths from the camera
} RtFog;

typedef struct RtLighting {
    vec3s ambient;
    RtFog fog;
    int count;
    RtLight lights[RT_MOST_LIGHTS];
} RtLighting;
