#include "craft/primitives.h"

bool rt_craft_geometry_set_solid(RtCraftGeometry *geometry, const RtSolid *solid, RtError *error) {
    size_t count = solid->positions.count;
    return rt_craft_geometry_set(geometry, RT_MESH_POSITIONS, (const float *)solid->positions.items, count, error) &&
           rt_craft_geometry_set(geometry, RT_MESH_NORMALS, (const float *)solid->normals.items, count, error) &&
           rt_craft_geometry_set(geometry, RT_MESH_TEX_COORDS, (const float *)solid->tex_coords.items, count, error) &&
           rt_craft_geometry_resize(geometry, RT_MESH_COLORS, 0, error) &&
           rt_craft_geometry_set_indices(geometry, solid->indices.items, solid->indices.count, true, error);
}

static RtCraftGeometry *create(RtPrimitive primitive, RtBudget *budget, RtError *error) {
    RtSolid solid = {0};
    vec3s size = primitive.size;
    if (primitive.kind == RT_PRIMITIVE_CUBE) {
        rt_solid_add_box(&solid, size, primitive.offset);
    } else if (primitive.kind == RT_PRIMITIVE_PLANE) {
        rt_solid_add_plane(&solid, (vec2s){{size.x, size.y}}, primitive.offset);
    } else {
        rt_solid_add_icosphere(&solid, size.x, rt_to_int(size.y), size.z != 0);
    }
    RtCraftGeometry *geometry = rt_craft_geometry_create(budget, error);
    if (geometry && !rt_craft_geometry_set_solid(geometry, &solid, error)) {
        rt_craft_release(geometry);
        geometry = NULL;
    }
    rt_solid_free(&solid);
    return geometry;
}

static bool are_same(RtPrimitive a, RtPrimitive b) {
    return a.kind == b.kind && glms_vec3_eqv(a.size, b.size) && glms_vec3_eqv(a.offset, b.offset);
}

RtCraftGeometry *rt_primitive_geometry(RtPrimitives *primitives, RtPrimitive primitive, RtBudget *budget,
                                       RtError *error) {
    for (size_t i = 0; i < RT_COUNT(primitives->kept); i++) {
        if (primitives->kept[i].geometry && are_same(primitives->kept[i].primitive, primitive)) {
            return primitives->kept[i].geometry;
        }
    }
    size_t place = primitives->next;
    primitives->next = (place + 1) % RT_COUNT(primitives->kept);
    rt_craft_release(primitives->kept[place].geometry);
    primitives->kept[place].primitive = primitive;
    return primitives->kept[place].geometry = create(primitive, budget, error);
}

void rt_primitives_free(RtPrimitives *primitives) {
    for (size_t i = 0; i < RT_COUNT(primitives->kept); i++) {
        rt_craft_release(primitives->kept[i].geometry);
    }
    *primitives = (RtPrimitives){0};
}
