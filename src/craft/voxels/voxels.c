#include "craft/voxels/voxels.h"

#include "base/numbers.h"
#include "craft/physics/physics.h"
#include "craft/render.h"

#define MASK 1 // as a renderer has at first

static bool collect(RtComponent *component, RtRenderList *list, RtError *error) {
    RtVoxels *voxels = (RtVoxels *)component;
    const RtMat4 *world = &rt_entity_world(component->entity)->matrix;
    rt_array_each (chunk, &voxels->shown) {
        const RtChunkMesh *mesh = (*chunk)->mesh;
        if (!mesh) {
            continue;
        }
        RtMat4 place = *world;
        RtVec3 origin = rt_mat4_point(world, (RtVec3){(*chunk)->origin.x, (*chunk)->origin.y, (*chunk)->origin.z});
        memcpy(place.m + 12, &origin, sizeof origin);
        rt_array_each (submesh, &mesh->model->submeshes) {
            if (!rt_render_list_add_submesh(list, component->entity, *submesh, &place, MASK, error)) {
                return false;
            }
        }
    }
    return true;
}

const RtComponentKind rt_voxels_kind = {
    .attach = rt_craft_physics_add_blocks, .detach = rt_craft_physics_remove_blocks, .collect = collect};

static void clear_voxels(void *object) {
    RtVoxels *voxels = object;
    rt_grid_free(&voxels->grid);
    rt_array_free(&voxels->shown);
    rt_map_free(&voxels->materials, rt_craft_release);
    rt_craft_release(voxels->types);
}

RtVoxels *rt_voxels_create(RtBlockTypes *types, bool is_terrain, RtError *error) {
    RtVoxels *voxels = rt_craft_create(sizeof *voxels, clear_voxels, types->object.budget, error);
    if (voxels) {
        voxels->component.kind = &rt_voxels_kind;
        voxels->types = rt_craft_retain(types);
        voxels->grid = (RtVoxelGrid){.chunk_size = {{1, 1, 1}}, .budget = types->object.budget};
        voxels->is_terrain = is_terrain;
    }
    return voxels;
}

void rt_voxels_set_grid(RtVoxels *voxels, const RtVoxelGrid *grid) {
    RtVoxelGrid old = voxels->grid;
    voxels->grid = *grid;
    voxels->grid.version = old.version + 1;
    voxels->grid.layout = old.layout + 1;
    voxels->shown.count = 0;
    rt_grid_free(&old);
}

void rt_voxels_remove_chunk(RtVoxels *voxels, RtVoxelChunk *chunk) {
    for (size_t i = 0; chunk->shown && i < voxels->shown.count; i++) {
        if (voxels->shown.items[i] == chunk) {
            rt_array_remove(&voxels->shown, i);
            break;
        }
    }
    rt_grid_remove_chunk(&voxels->grid, chunk);
}

void rt_voxels_set_view(RtVoxels *voxels, RtTerrainView view) {
    voxels->view = view;
    voxels->grid.layout++;
}

// True for a cell of the terrain whose chunk is within the view.
static bool is_in_view(const RtVoxels *voxels, ivec3s at) {
    double across = at.x / voxels->grid.chunk_size.x - voxels->view.x; // NOLINT(bugprone-integer-division)
    double deep = at.z / voxels->grid.chunk_size.z - voxels->view.z;   // NOLINT(bugprone-integer-division)
    return rt_grid_holds(&voxels->grid, at) &&
           across * across + deep * deep <= voxels->view.radius * voxels->view.radius;
}

static void show(RtVoxels *voxels, RtVoxelChunk *chunk) {
    if (chunk && !chunk->shown) {
        chunk->shown = true;
        *rt_array_push(&voxels->shown) = chunk;
    }
}

static void show_terrain(RtVoxels *voxels) {
    size_t kept = 0;
    rt_array_each (chunk, &voxels->shown) {
        if (is_in_view(voxels, (*chunk)->origin)) {
            voxels->shown.items[kept++] = *chunk;
        } else {
            rt_craft_release((*chunk)->mesh);
            (*chunk)->mesh = NULL;
            (*chunk)->shown = false;
            (*chunk)->stale = true;
        }
    }
    voxels->shown.count = kept;
    RtTerrainView view = voxels->view;
    const RtVoxelGrid *grid = &voxels->grid;
    int last_x = rt_min(view.x + view.radius, grid->size.x / grid->chunk_size.x - 1);
    int last_z = rt_min(view.z + view.radius, grid->size.z / grid->chunk_size.z - 1);
    for (int x = rt_max(view.x - view.radius, 0); x <= last_x; x++) {
        for (int z = rt_max(view.z - view.radius, 0); z <= last_z; z++) {
            ivec3s at = {{x * grid->chunk_size.x, 0, z * grid->chunk_size.z}};
            show(voxels, is_in_view(voxels, at) ? rt_grid_chunk(grid, at) : NULL);
        }
    }
}

void rt_voxels_refresh(RtVoxels *voxels) {
    rt_grid_pack(&voxels->grid);
    if (voxels->shown_layout != voxels->grid.layout) {
        voxels->shown_layout = voxels->grid.layout;
        if (voxels->is_terrain) {
            show_terrain(voxels);
        }
        for (size_t i = 0; !voxels->is_terrain && i < voxels->grid.chunks.capacity; i++) {
            show(voxels, voxels->grid.chunks.slots[i].value);
        }
    }
    if (voxels->types_version != voxels->types->object.resource.version) {
        voxels->types_version = voxels->types->object.resource.version;
        rt_array_each (chunk, &voxels->shown) {
            (*chunk)->stale = true;
        }
    }
}

bool rt_voxels_is_due(const RtVoxels *voxels, const RtVoxelChunk *chunk) {
    ivec3s size = voxels->grid.chunk_size;
    for (int i = 0; chunk->stale && !chunk->mesh && voxels->view.streams && i < 9; i++) {
        ivec3s beside = {{chunk->origin.x + (i % 3 - 1) * size.x, 0, chunk->origin.z + (i / 3 - 1) * size.z}};
        if (is_in_view(voxels, beside) && !rt_grid_chunk(&voxels->grid, beside)) {
            return false;
        }
    }
    return chunk->stale;
}

RtCraftMaterial *rt_voxels_material(RtVoxels *voxels, uint32_t texture, bool blends, RtError *error) {
    uint64_t key = (uint64_t)texture * 2 + blends;
    RtCraftMaterial *material = rt_map_get(&voxels->materials, key);
    if (material || !(material = rt_craft_material_create(RT_MATERIAL_STANDARD, voxels->grid.budget, error))) {
        return material;
    }
    material->values.roughness = 1;
    material->values.srgb_colors = true;
    if (texture > 0 && texture <= voxels->types->textures.count) {
        material->values.maps[RT_MAP_COLOR] = rt_image_retain(voxels->types->textures.items[texture - 1]);
        material->values.alpha_cutoff = blends ? 0.01F : 0.5F;
    }
    if (blends) {
        material->blend = RT_BLEND_NORMAL;
        material->transparent = true;
    }
    rt_map_set(&voxels->materials, key, material);
    return material;
}
