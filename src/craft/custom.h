// Materials with shaders of a program's own.
#pragma once
#include "base/map.h"
#include "base/str.h"
#include "craft/object.h"
#include "draw/lit/lit.h"

// The values are those of craft.material.float and the rest.
typedef enum RtPropertyKind {
    RT_PROPERTY_FLOAT = 1,
    RT_PROPERTY_VEC2,
    RT_PROPERTY_VEC3,
    RT_PROPERTY_VEC4,
    RT_PROPERTY_TEXTURE,
    RT_PROPERTY_CUBE,
} RtPropertyKind;

// It feeds the uniform of its name.
typedef struct RtCustomProperty {
    char *name;
    RtPropertyKind kind;
    bool is_set;
    vec4s value;
    RtImage *picture; // or NULL; a reference is held
} RtCustomProperty;

// A name to define: if it is on, or one of its properties is set.
typedef struct RtCustomOption {
    char *name;
    bool on;
    RtStrings properties;
} RtCustomOption;

// A pair of sources, and the variants that have been compiled from them. Materials share it.
typedef struct RtCustomShader {
    RtCraftObject object;
    char *name;                    // for messages
    char *sources[RT_BOTH_STAGES]; // NULL until they are set, which must be before any draw
    RtMap variants;                // an RtShader for each hash of definitions
} RtCustomShader;

typedef struct RtCustomMaterial {
    RtCraftObject object;
    RtCustomShader *shader; // a reference is held
    RT_ARRAY(RtCustomOption) options;
    RT_ARRAY(RtCustomProperty) properties;
} RtCustomMaterial;

// Both return NULL past the budget.
RtCustomShader *rt_custom_shader_create(const char *name, RtBudget *budget, RtError *error);
RtCustomMaterial *rt_custom_material_create(RtCustomShader *shader, RtError *error);

// Copies the sources, for every later draw.
void rt_custom_shader_set_sources(RtCustomShader *shader, const char *vertex, const char *fragment);

// Each finds the one of that name, or else adds it, zeroed. The result lasts until the next is added. They return NULL
// past a limit.
RtCustomOption *rt_custom_add_option(RtCustomMaterial *material, const char *name, RtError *error);
RtCustomProperty *rt_custom_add_property(RtCustomMaterial *material, const char *name, RtError *error);
// Or NULL.
RtCustomProperty *rt_custom_property(const RtCustomMaterial *material, const char *name);

// As rt_lit_shading. Fails if the shader does not compile.
bool rt_custom_shading(RtCustomMaterial *material, RtDrawer *drawer, RtMesh *mesh, const RtLighting *lighting,
                       RtMeshShading *shading, RtError *error);
