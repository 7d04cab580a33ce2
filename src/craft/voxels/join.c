// A volume's `model`: the meshes of its chunks as one.
#include "craft/voxels/voxels.h"

static bool append(RtCraftGeometry *joined, const RtCraftGeometry *piece, ivec3s origin, RtError *error) {
    size_t first = rt_mesh_size(&joined->mesh), count = rt_mesh_size(&piece->mesh);
    for (RtStandardBuffer which = 0; which < RT_STANDARD_BUFFERS; which++) {
        if (!rt_craft_geometry_resize(joined, which, first + count, error)) {
            return false;
        }
        const RtBlock *values = rt_mesh_block(&piece->mesh, which);
        memcpy(rt_block_at(rt_mesh_block(&joined->mesh, which), first), values->values, rt_block_bytes(values, count));
    }
    float *positions = rt_block_at(rt_mesh_block(&joined->mesh, RT_MESH_POSITIONS), first);
    for (size_t i = 0; i < 3 * count; i++) {
        positions[i] += (float)origin.raw[i % 3];
    }
    size_t first_index = joined->indices->count;
    if (!rt_craft_geometry_resize_indices(joined, first_index + piece->indices->count, error)) {
        return false;
    }
    for (size_t i = 0; i < piece->indices->count; i++) {
        rt_set_index(joined->indices, first_index + i, (int32_t)first + rt_index_at(piece->indices, i));
    }
    return true;
}

static RtCraftGeometry *geometry_for(RtCraftModel *model, RtCraftMaterial *material, RtError *error) {
    rt_array_each (submesh, &model->submeshes) {
        if (submesh->material == material) {
            return submesh->geometry;
        }
    }
    return material ? rt_craft_model_add_empty(model, material, error) : NULL;
}

static bool gather(RtVoxels *voxels, RtCraftModel *joined, RtError *error) {
    rt_array_each (chunk, &voxels->shown) {
        const RtChunkMesh *mesh = (*chunk)->mesh;
        for (size_t i = 0; mesh && i < mesh->model->submeshes.count; i++) {
            RtSubmesh piece = mesh->model->submeshes.items[i];
            RtCraftGeometry *geometry = geometry_for(joined, piece.material, error);
            if (!geometry || !append(geometry, piece.geometry, (*chunk)->origin, error)) {
                return false;
            }
        }
    }
    return joined->submeshes.count > 0 || geometry_for(joined, rt_voxels_material(voxels, 0, false, error), error);
}

bool rt_voxels_join(RtVoxels *voxels, RtCraftModel *model, RtError *error) {
    RtCraftModel joined = {.object.budget = voxels->grid.budget};
    if (!gather(voxels, &joined, error)) {
        rt_craft_model_empty(&joined);
        return false;
    }
    rt_craft_model_empty(model);
    model->submeshes = joined.submeshes;
    return true;
}
