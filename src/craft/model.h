// Craft's models: submeshes, each a geometry with a material.
#pragma once
#include "craft/geometry.h"
#include "craft/material.h"

// It holds a reference to each.
typedef struct RtSubmesh {
    RtCraftGeometry *geometry;
    RtCraftMaterial *material; // or NULL, for plain lit white
} RtSubmesh;

// The resource's version rises with every edit.
typedef struct RtCraftModel {
    RtCraftObject object;
    RT_ARRAY(RtSubmesh) submeshes;
} RtCraftModel;

// Each of these fails only past the budget.

// It has no submesh yet, and needs one before a script sees it.
RtCraftModel *rt_craft_model_create(RtBudget *budget, RtError *error);
// Appends a submesh. It takes references of its own, and `material` may be NULL.
void rt_craft_model_add(RtCraftModel *model, RtCraftGeometry *geometry, RtCraftMaterial *material);
// Appends an empty submesh, and returns its geometry for the caller to fill. No reference is passed.
RtCraftGeometry *rt_craft_model_add_empty(RtCraftModel *model, RtCraftMaterial *material, RtError *error);
// Gives `model` the geometries of `source`, and copies of its materials. A failure may leave only some of them.
bool rt_craft_model_copy(RtCraftModel *model, const RtCraftModel *source, RtError *error);
// Drops every submesh.
void rt_craft_model_empty(RtCraftModel *model);

// The geometry of a submesh, counting from 0, made the model's own so that it may be changed.
RtCraftGeometry *rt_craft_model_edit(RtCraftModel *model, size_t submesh, RtError *error);

// Of all its submeshes; a point at the origin if it has no vertices.
RtBox3 rt_craft_model_bounds(const RtCraftModel *model);

// For a model that was copied from `old`, which `fresh` replaces: it takes the new geometries unless one of its own has
// been edited, and the new material wherever its own is as it was copied. Past the budget, it stays as it is.
void rt_craft_model_follow(RtCraftModel *model, const RtCraftModel *old, const RtCraftModel *fresh);
