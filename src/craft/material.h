// Craft's materials.
#pragma once
#include "craft/object.h"
#include "draw/lit/material.h"
#include "scene/style.h"

// The first three are those of RtShadingModel.
typedef enum RtMaterialKind {
    RT_MATERIAL_BASIC,
    RT_MATERIAL_SPECULAR,
    RT_MATERIAL_STANDARD,
    RT_MATERIAL_SKYBOX,
    RT_MATERIAL_CUSTOM,
} RtMaterialKind;

// Write to any field, and then raise the resource's version.
typedef struct RtCraftMaterial {
    RtCraftObject object;
    RtMaterialKind kind;
    RtMaterial values; // it holds a reference to each map: use RT_CRAFT_SET
    RtBlendMode blend; // RT_BLEND_DISABLED, or one of the three before that
    bool transparent;  // drawn after the rest, from far to near, without writing depth
    bool two_sided;
    float refraction_ratio;
    vec4s sky[3];                    // a skybox's colours overhead, at the horizon and below, 0 to 255
    struct RtCustomMaterial *custom; // for that kind; a reference is held

    // Private.
    uint64_t batch_key, keyed_version;
} RtCraftMaterial;

// Both return NULL past the budget.
RtCraftMaterial *rt_craft_material_create(RtMaterialKind kind, RtBudget *budget, RtError *error);
// Of any kind but a custom one.
RtCraftMaterial *rt_craft_material_copy(const RtCraftMaterial *material, RtError *error);

// The same for materials that one draw can serve: those that differ in diffuse colour and opacity at most.
uint64_t rt_craft_material_batch_key(RtCraftMaterial *material);
