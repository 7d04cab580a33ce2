// Renderers and lights. Write to any field that holds no reference.
#pragma once
#include "craft/entity.h"
#include "craft/model.h"

typedef struct RtCraftRenderer {
    RtComponent component;
    RtCraftModel *model;       // or NULL; a reference is held
    RtCraftMaterial *material; // likewise. It overrides the model's own, and a skybox needs no model
    uint32_t mask;
} RtCraftRenderer;

// It shines along its entity's -y.
typedef struct RtCraftLight {
    RtComponent component;
    RtLightType type;
    vec4s color; // 0 to 255
    float intensity, distance, decay;
    float angle, penumbra; // degrees from the axis
    uint32_t mask;
} RtCraftLight;

extern const RtComponentKind rt_renderer_kind, rt_light_kind;

// Both return NULL past the budget.
RtCraftRenderer *rt_craft_renderer_create(RtBudget *budget, RtError *error);
RtCraftLight *rt_craft_light_create(RtLightType type, RtBudget *budget, RtError *error);
