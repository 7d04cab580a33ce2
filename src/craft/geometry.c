#include "craft/geometry.h"

static void clear_geometry(void *object) {
    RtCraftGeometry *geometry = object;
    rt_mesh_free(&geometry->mesh);
    rt_block_release(geometry->indices);
}

RtCraftGeometry *rt_craft_geometry_create(RtBudget *budget, RtError *error) {
    RtCraftGeometry *geometry = rt_craft_create(sizeof *geometry, clear_geometry, budget, error);
    if (!geometry) {
        return NULL;
    }
    geometry->indices = rt_mesh_init(&geometry->mesh, budget, error) ? rt_block_create(1, 0, budget, error) : NULL;
    if (!geometry->indices) {
        rt_craft_release(geometry);
        return NULL;
    }
    return geometry;
}

RtCraftGeometry *rt_craft_geometry_copy(const RtCraftGeometry *geometry, RtError *error) {
    RtCraftGeometry *copy = rt_craft_geometry_create(geometry->object.budget, error);
    if (copy) {
        for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
            RT_CRAFT_SET(copy->mesh.buffers[i]->block, geometry->mesh.buffers[i]->block);
        }
        RT_CRAFT_SET(copy->indices, geometry->indices);
    }
    return copy;
}

void rt_craft_geometry_touch(RtCraftGeometry *geometry) {
    geometry->prepared = geometry->measured = false;
    geometry->object.resource.version++;
}

bool rt_craft_geometry_set(RtCraftGeometry *geometry, RtStandardBuffer which, const float *values, size_t count,
                           RtError *error) {
    rt_craft_geometry_touch(geometry);
    return rt_mesh_set(&geometry->mesh, which, values, count, error);
}

bool rt_craft_geometry_set_indices(RtCraftGeometry *geometry, const uint32_t *indices, size_t count, bool reverse,
                                   RtError *error) {
    count = count / 3 * 3;
    if (!rt_craft_geometry_resize_indices(geometry, count, error)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        rt_set_index(geometry->indices, i, (int32_t)indices[reverse ? i - i % 3 + (3 - i % 3) % 3 : i]);
    }
    return true;
}

static const float *padding(RtStandardBuffer which) {
    static const float white[] = {1, 1, 1, 1}, zero[] = {0, 0, 0, 0};
    return which == RT_MESH_COLORS ? white : zero;
}

static bool resize(RtMesh *mesh, RtStandardBuffer which, size_t count, RtError *error) {
    size_t old_count = rt_mesh_block(mesh, which)->count;
    if (!rt_mesh_buffer_resize(mesh->buffers[which], count, error)) {
        return false;
    }
    RtBlock *block = rt_mesh_block(mesh, which);
    for (size_t i = old_count; i < count; i++) {
        memcpy(rt_block_at(block, i), padding(which), rt_block_bytes(block, 1));
    }
    return true;
}

bool rt_craft_geometry_resize(RtCraftGeometry *geometry, RtStandardBuffer which, size_t count, RtError *error) {
    rt_craft_geometry_touch(geometry);
    return resize(&geometry->mesh, which, count, error);
}

bool rt_craft_geometry_resize_indices(RtCraftGeometry *geometry, size_t count, RtError *error) {
    rt_craft_geometry_touch(geometry);
    size_t old_count = geometry->indices->count;
    if (!rt_mesh_check_size(count, error) || !rt_block_resize(&geometry->indices, count, error)) {
        return false;
    }
    for (size_t i = old_count; i < count; i++) {
        rt_set_index(geometry->indices, i, -1);
    }
    return true;
}

const float *rt_craft_geometry_element(const RtCraftGeometry *geometry, RtStandardBuffer which, size_t index) {
    const RtBlock *block = rt_mesh_block(&geometry->mesh, which);
    return index < block->count ? rt_block_at(block, index) : padding(which);
}

static bool keep_whole_triangles(RtCraftGeometry *geometry, RtError *error) {
    const RtBlock *given = geometry->indices;
    size_t vertices = rt_mesh_size(&geometry->mesh);
    uint32_t *kept = rt_alloc(given->count + 1, sizeof *kept);
    size_t count = 0;
    for (size_t i = 0; i + 3 <= given->count; i += 3) {
        uint32_t *triangle = memcpy(kept + count, rt_block_at(given, i), 3 * sizeof *kept);
        count += triangle[0] < vertices && triangle[1] < vertices && triangle[2] < vertices ? 3 : 0;
    }
    const RtBlock *present = geometry->mesh.indices;
    bool same =
        present && present->count == count && (count == 0 || !memcmp(present->values, kept, count * sizeof *kept));
    bool stored = same || rt_mesh_set_indices(&geometry->mesh, kept, count, error);
    free(kept);
    return stored;
}

bool rt_craft_geometry_prepare(RtCraftGeometry *geometry, RtError *error) {
    if (!geometry->prepared) {
        size_t vertices = rt_mesh_size(&geometry->mesh);
        size_t colors = rt_mesh_block(&geometry->mesh, RT_MESH_COLORS)->count;
        geometry->prepared = keep_whole_triangles(geometry, error) &&
                             (colors >= vertices || resize(&geometry->mesh, RT_MESH_COLORS, vertices, error));
    }
    return geometry->prepared;
}

bool rt_craft_geometry_split(RtCraftGeometry *geometry, RtError *error) {
    if (!rt_craft_geometry_prepare(geometry, error)) {
        return false;
    }
    RtMesh *mesh = &geometry->mesh;
    RtBlock *expanded[RT_STANDARD_BUFFERS];
    for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
        expanded[i] = rt_mesh_buffer_expand(mesh->buffers[i], mesh->indices, error);
        if (!expanded[i]) {
            return false;
        }
    }
    if (!rt_craft_geometry_resize_indices(geometry, mesh->indices->count, error)) {
        return false;
    }
    for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
        RT_CRAFT_SET(mesh->buffers[i]->block, expanded[i]);
    }
    for (size_t i = 0; i < geometry->indices->count; i++) {
        rt_set_index(geometry->indices, i, (int32_t)i);
    }
    return true;
}

const RtBox3 *rt_craft_geometry_bounds(RtCraftGeometry *geometry) {
    if (!geometry->measured) {
        const RtBlock *positions = rt_mesh_block(&geometry->mesh, RT_MESH_POSITIONS);
        geometry->bounds = RT_EMPTY_BOX3;
        for (size_t i = 0; i < positions->count; i++) {
            const float *values = rt_block_at(positions, i);
            RtVec3 point = {values[0], values[1], values[2]};
            if (rt_vec3_is_finite(point)) {
                geometry->bounds = rt_box3_join(geometry->bounds, (RtBox3){point, point});
            }
        }
        geometry->measured = true;
    }
    return &geometry->bounds;
}

// Narrows the stretch of a ray to where one coordinate lies between two values.
static void clip_to_slab(double origin, double direction, double min, double max, double stretch[2]) {
    if (direction == 0) {
        stretch[1] = origin >= min && origin <= max ? stretch[1] : -1;
        return;
    }
    stretch[0] = fmax(stretch[0], ((direction > 0 ? min : max) - origin) / direction);
    stretch[1] = fmin(stretch[1], ((direction > 0 ? max : min) - origin) / direction);
}

bool rt_box3_meets_ray(RtBox3 box, RtVec3 origin, RtVec3 direction) {
    double stretch[] = {0, INFINITY};
    clip_to_slab(origin.x, direction.x, box.min.x, box.max.x, stretch);
    clip_to_slab(origin.y, direction.y, box.min.y, box.max.y, stretch);
    clip_to_slab(origin.z, direction.z, box.min.z, box.max.z, stretch);
    return stretch[0] <= stretch[1] && rt_box3_is_valid(box) && rt_vec3_is_finite(origin) &&
           rt_vec3_is_finite(direction);
}
