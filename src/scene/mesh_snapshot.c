// A snapshot holds references to blocks, and a shared block never changes. So to find whether a mesh has been edited
// since its last snapshot, it is enough to compare pointers.
#include "scene/mesh.h"

// Shared by all the geometries of one mesh, to pass a cache from one that is gone to a later one.
typedef struct RtGeometryLineage {
    int references;
    RtResource *cache;
} RtGeometryLineage;

static RtGeometry *create_geometry(RtBlock *positions, const RtGeometry *earlier) {
    RtGeometry *geometry = rt_new(RtGeometry);
    *geometry = (RtGeometry){
        .references = 1,
        .positions = rt_block_retain(positions),
        .triangle_count = positions->count / 3,
        .lineage = earlier ? earlier->lineage : rt_new(RtGeometryLineage),
    };
    geometry->lineage->references++;
    return geometry;
}

static void release_geometry(RtGeometry *geometry) {
    if (--geometry->references > 0) {
        return;
    }
    RtGeometryLineage *lineage = geometry->lineage;
    if (geometry->cache) {
        rt_release(lineage->cache);
        lineage->cache = geometry->cache;
    }
    if (--lineage->references == 0) {
        rt_release(lineage->cache);
        free(lineage);
    }
    rt_block_release(geometry->positions);
    free(geometry);
}

RtResource *rt_geometry_take_old_cache(RtGeometry *geometry) {
    RtResource *cache = geometry->lineage->cache;
    geometry->lineage->cache = NULL;
    return cache;
}

static RtMeshShading *copy_shading(const RtMeshShading *shading) {
    RtMeshShading *copy = rt_copy(shading, sizeof *shading);
    copy->shader = rt_shader_copy(&shading->shader);
    for (int i = 0; i < RT_MOST_ATTRIBUTES; i++) {
        rt_block_retain(copy->inputs[i].block);
    }
    return copy;
}

static void free_shading(RtMeshShading *shading) {
    rt_shader_clear(&shading->shader);
    for (int i = 0; i < RT_MOST_ATTRIBUTES; i++) {
        rt_block_release(shading->inputs[i].block);
    }
    free(shading);
}

static size_t cost_of(const RtMeshSnapshot *snapshot) {
    return sizeof(RtMeshSnapshot) + sizeof(RtGeometry) + (snapshot->shading ? sizeof(RtMeshShading) : 0);
}

static void destroy_snapshot(RtResource *resource) {
    RtMeshSnapshot *snapshot = (RtMeshSnapshot *)resource;
    rt_budget_give(snapshot->budget, cost_of(snapshot));
    release_geometry(snapshot->geometry);
    rt_block_release(snapshot->tex_coords);
    rt_image_release(snapshot->texture);
    rt_release(snapshot->parts);
    rt_release((RtResource *)snapshot->skin);
    rt_release((RtResource *)snapshot->pose);
    if (snapshot->shading) {
        free_shading(snapshot->shading);
    }
    free(snapshot);
}

// A copy of `model` that holds its own references.
static RtMeshSnapshot *copy_snapshot(const RtMeshSnapshot *model, RtError *error) {
    if (!rt_budget_take(model->budget, cost_of(model), error)) {
        return NULL;
    }
    RtMeshSnapshot *snapshot = rt_copy(model, sizeof *model);
    snapshot->resource = (RtResource){.references = 1, .destroy = destroy_snapshot};
    snapshot->geometry->references++;
    snapshot->shading = model->shading ? copy_shading(model->shading) : NULL;
    rt_block_retain(snapshot->tex_coords);
    rt_retain(snapshot->parts);
    rt_retain((RtResource *)snapshot->skin);
    rt_retain((RtResource *)snapshot->pose);
    rt_image_retain(snapshot->texture);
    return snapshot;
}

static bool same_surface(const RtMeshSnapshot *a, const RtMeshSnapshot *b) {
    return a->tex_coords == b->tex_coords && a->texture == b->texture && a->culling == b->culling &&
           a->parts == b->parts && a->skin == b->skin && a->alpha_cutoff == b->alpha_cutoff &&
           a->custom_shader == b->custom_shader && memcmp(&a->sampler, &b->sampler, sizeof a->sampler) == 0;
}

// What a snapshot keeps of a buffer. Returns NULL past the budget.
static RtBlock *unindexed(const RtMesh *mesh, RtMeshBuffer *buffer, RtError *error) {
    return mesh->indices && buffer->block->count > 0 ? rt_mesh_buffer_expand(buffer, mesh->indices, error)
                                                     : buffer->block;
}

static bool update_latest(RtMesh *mesh, bool custom_shader, RtError *error) {
    RtBlock *positions = unindexed(mesh, mesh->buffers[RT_MESH_POSITIONS], error);
    RtBlock *tex_coords = unindexed(mesh, mesh->buffers[RT_MESH_TEX_COORDS], error);
    if (!positions || !tex_coords) {
        return false;
    }
    RtMeshSnapshot wanted = {
        .tex_coords = tex_coords->count > 0 && tex_coords->count >= positions->count / 3 * 3 ? tex_coords : NULL,
        .sampler = mesh->sampler,
        .alpha_cutoff = custom_shader ? 0 : mesh->alpha_cutoff,
        .texture = mesh->texture,
        .culling = mesh->culling,
        .parts = mesh->parts,
        .skin = mesh->skin,
        .custom_shader = custom_shader,
        .budget = mesh->budget,
    };
    RtGeometry *earlier = mesh->latest ? mesh->latest->geometry : NULL;
    bool moved = !earlier || earlier->positions != positions;
    if (!moved && same_surface(mesh->latest, &wanted)) {
        return true;
    }
    wanted.geometry = moved ? create_geometry(positions, earlier) : earlier;
    RtMeshSnapshot *snapshot = copy_snapshot(&wanted, error);
    if (moved) {
        release_geometry(wanted.geometry);
    }
    if (snapshot) {
        rt_release((RtResource *)mesh->latest);
        mesh->latest = snapshot;
    }
    return snapshot != NULL;
}

static bool is_predictable(const RtMesh *mesh, const RtMeshShading *shading) {
    return shading->shader.program->predictable && shading->instances == 1 && !shading->moves_texels &&
           !mesh->buffers[RT_MESH_POSITIONS]->instanced;
}

static bool remove_indices(const RtMesh *mesh, RtMeshShading *shading, RtError *error) {
    const RtProgram *program = shading->shader.program;
    for (size_t i = 0; i < program->attributes.count; i++) {
        RtMeshInput *input = &shading->inputs[i];
        if (input->block && !input->instanced) {
            input->block = unindexed(mesh, rt_mesh_find_buffer(mesh, program->attributes.items[i].name), error);
            if (!input->block) {
                return false;
            }
        }
    }
    shading->vertex_count = shading->indices->count;
    shading->indices = NULL;
    return true;
}

RtMeshSnapshot *rt_mesh_snapshot(RtMesh *mesh, const RtMeshShading *shading, RtError *error) {
    if (!update_latest(mesh, shading != NULL, error)) {
        return NULL;
    }
    bool needs_shading = shading && !is_predictable(mesh, shading);
    if (!needs_shading && !mesh->pose) {
        return (RtMeshSnapshot *)rt_retain(&mesh->latest->resource);
    }
    RtMeshSnapshot drawn = *mesh->latest;
    drawn.pose = mesh->pose;
    if (!needs_shading) {
        return copy_snapshot(&drawn, error);
    }
    RtMeshShading borrowed = *shading;
    if (borrowed.indices && !remove_indices(mesh, &borrowed, error)) {
        return NULL;
    }
    drawn.shading = &borrowed;
    return copy_snapshot(&drawn, error);
}
