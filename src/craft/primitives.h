// The geometries of craft.model.cube, .plane and .icosphere. Programs ask for the same one for each of a thousand
// entities, so the latest are kept, and shared.
#pragma once
#include "craft/geometry.h"
#include "draw/lit/solids.h"

typedef enum RtPrimitiveKind {
    RT_PRIMITIVE_CUBE,
    RT_PRIMITIVE_PLANE,     // its size is in x and y
    RT_PRIMITIVE_ICOSPHERE, // its size is the radius, the level, and 1 if it is flat
} RtPrimitiveKind;

typedef struct RtPrimitive {
    RtPrimitiveKind kind;
    vec3s size, offset;
} RtPrimitive;

// Zeroed, it is empty.
typedef struct RtPrimitives {
    struct {
        RtPrimitive primitive;
        RtCraftGeometry *geometry;
    } kept[16];
    size_t next; // to be replaced
} RtPrimitives;

// No reference is passed, so take one before the next call. Returns NULL past the budget.
RtCraftGeometry *rt_primitive_geometry(RtPrimitives *primitives, RtPrimitive primitive, RtBudget *budget,
                                       RtError *error);
void rt_primitives_free(RtPrimitives *primitives);

// Replaces a geometry's vertices with the solid's, in white. Fails past the budget.
bool rt_craft_geometry_set_solid(RtCraftGeometry *geometry, const RtSolid *solid, RtError *error);
