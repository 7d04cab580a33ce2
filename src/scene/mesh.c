#include "scene/mesh.h"

#include "base/str.h"

RtMeshBuffer *rt_mesh_buffer_create(int components, RtBudget *budget, RtError *error) {
    RtBlock *block = rt_block_create(components, 0, budget, error);
    if (!block) {
        return NULL;
    }
    RtMeshBuffer *buffer = rt_new(RtMeshBuffer);
    *buffer = (RtMeshBuffer){.references = 1, .block = block};
    return buffer;
}

RtMeshBuffer *rt_mesh_buffer_retain(RtMeshBuffer *buffer) {
    buffer->references++;
    return buffer;
}

static void drop_expansion(RtMeshBuffer *buffer) {
    rt_block_release(buffer->expanded);
    rt_block_release(buffer->expanded_block);
    rt_block_release(buffer->expanded_indices);
}

RtBlock *rt_mesh_buffer_expand(RtMeshBuffer *buffer, RtBlock *indices, RtError *error) {
    RtBlock *block = buffer->block;
    if (buffer->expanded_block == block && buffer->expanded_indices == indices) {
        return buffer->expanded;
    }
    RtBlock *expanded = rt_block_create(block->components, indices->count, block->budget, error);
    if (!expanded) {
        return NULL;
    }
    for (size_t i = 0; i < indices->count; i++) {
        uint32_t index;
        memcpy(&index, rt_block_at(indices, i), sizeof index);
        if (index < block->count) {
            memcpy(rt_block_at(expanded, i), rt_block_at(block, index), rt_block_bytes(block, 1));
        }
    }
    drop_expansion(buffer);
    buffer->expanded = expanded;
    buffer->expanded_block = rt_block_retain(block);
    buffer->expanded_indices = rt_block_retain(indices);
    return expanded;
}

void rt_mesh_buffer_release(RtMeshBuffer *buffer) {
    if (buffer && --buffer->references == 0) {
        drop_expansion(buffer);
        rt_block_release(buffer->block);
        free(buffer);
    }
}

bool rt_mesh_check_size(size_t count, RtError *error) {
    return count <= RT_MOST_VERTICES ||
           rt_fail(error, "%zu vertices are over the limit of %d a mesh", count, RT_MOST_VERTICES);
}

bool rt_mesh_buffer_resize(RtMeshBuffer *buffer, size_t count, RtError *error) {
    return rt_mesh_check_size(count, error) && rt_block_resize(&buffer->block, count, error);
}

bool rt_mesh_init(RtMesh *mesh, RtBudget *budget, RtError *error) {
    static const int components[RT_STANDARD_BUFFERS] = {3, 4, 2, 3};
    mesh->budget = budget;
    for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
        mesh->buffers[i] = rt_mesh_buffer_create(components[i], budget, error);
        if (!mesh->buffers[i]) {
            return false;
        }
    }
    return true;
}

void rt_mesh_free(RtMesh *mesh) {
    for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
        rt_mesh_buffer_release(mesh->buffers[i]);
    }
    rt_mesh_drop_custom_buffers(mesh);
    rt_block_release(mesh->indices);
    rt_image_release(mesh->texture);
    rt_release(mesh->material);
    rt_release(mesh->parts);
    rt_release((RtResource *)mesh->skin);
    rt_release((RtResource *)mesh->pose);
    rt_release((RtResource *)mesh->latest);
    *mesh = (RtMesh){0};
}

bool rt_mesh_set(RtMesh *mesh, RtStandardBuffer which, const float *values, size_t count, RtError *error) {
    if (!rt_mesh_buffer_resize(mesh->buffers[which], count, error)) {
        return false;
    }
    RtBlock *block = rt_mesh_block(mesh, which);
    if (count > 0) {
        memcpy(block->values, values, rt_block_bytes(block, count));
    }
    return true;
}

bool rt_mesh_set_indices(RtMesh *mesh, const uint32_t *indices, size_t count, RtError *error) {
    count = indices ? count / 3 * 3 : 0;
    size_t vertices = 0;
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= rt_mesh_size(mesh)) {
            return rt_fail(error, "the index %lu is past the last of %zu vertices", (unsigned long)indices[i],
                           rt_mesh_size(mesh));
        }
        vertices = indices[i] < vertices ? vertices : (size_t)indices[i] + 1;
    }
    RtBlock *block = NULL;
    if (indices) {
        block = rt_mesh_check_size(count, error) ? rt_block_create(1, count, mesh->budget, error) : NULL;
        if (!block) {
            return false;
        }
    }
    if (count > 0) {
        memcpy(block->values, indices, count * sizeof *indices);
    }
    rt_block_release(mesh->indices);
    mesh->indices = block;
    mesh->indexed_vertices = vertices;
    return true;
}

void rt_mesh_set_texture(RtMesh *mesh, RtImage *texture) {
    rt_image_retain(texture);
    rt_image_release(mesh->texture);
    mesh->texture = texture;
}

bool rt_mesh_resize(RtMesh *mesh, size_t count, RtError *error) {
    for (int i = 0; i < RT_STANDARD_BUFFERS; i++) {
        if (!rt_mesh_buffer_resize(mesh->buffers[i], count, error)) {
            return false;
        }
    }
    rt_array_each (custom, &mesh->custom) {
        if (!rt_mesh_buffer_resize(custom->buffer, count, error)) {
            return false;
        }
    }
    return true;
}

bool rt_mesh_is_valid(const RtMesh *mesh) {
    size_t vertices = rt_mesh_size(mesh);
    size_t colors = rt_mesh_block(mesh, RT_MESH_COLORS)->count;
    size_t tex_coords = mesh->texture ? rt_mesh_block(mesh, RT_MESH_TEX_COORDS)->count : 0;
    return (colors == 0 || colors == vertices) && (tex_coords == 0 || tex_coords == vertices);
}

static RtMeshBuffer *find_custom_buffer(const RtMesh *mesh, const char *name) {
    rt_array_each (custom, &mesh->custom) {
        if (strcmp(name, custom->name) == 0) {
            return custom->buffer;
        }
    }
    return NULL;
}

static RtMeshBuffer *find_buffer(const RtMesh *mesh, RtStandardBuffer standard, const char *name) {
    return standard < RT_STANDARD_BUFFERS ? mesh->buffers[standard] : find_custom_buffer(mesh, name);
}

RtMeshBuffer *rt_mesh_find_buffer(const RtMesh *mesh, const char *name) {
    return find_buffer(mesh, rt_standard_buffer_named(name), name);
}

static void free_custom_buffer(RtCustomBuffer *custom) {
    free(custom->name);
    rt_mesh_buffer_release(custom->buffer);
}

void rt_mesh_drop_custom_buffers(RtMesh *mesh) {
    rt_array_each (custom, &mesh->custom) {
        free_custom_buffer(custom);
    }
    rt_array_free(&mesh->custom);
}

bool rt_mesh_add_custom_buffers(RtMesh *mesh, const RtProgram *program, RtError *error) {
    for (size_t i = mesh->custom.count; i-- > 0;) {
        RtCustomBuffer *custom = &mesh->custom.items[i];
        const RtAttribute *attribute = rt_program_attribute(program, custom->name);
        if (attribute && attribute->components != custom->buffer->block->components) {
            free_custom_buffer(custom);
            rt_array_remove(&mesh->custom, i);
        }
    }
    rt_array_each (attribute, &program->attributes) {
        if (find_buffer(mesh, attribute->standard, attribute->name)) {
            continue;
        }
        RtMeshBuffer *buffer = rt_mesh_buffer_create(attribute->components, mesh->budget, error);
        if (!buffer || !rt_mesh_buffer_resize(buffer, rt_mesh_size(mesh), error)) {
            rt_mesh_buffer_release(buffer);
            return false;
        }
        *rt_array_push(&mesh->custom) = (RtCustomBuffer){rt_strdup(attribute->name), buffer};
    }
    return true;
}

void rt_mesh_find_inputs(const RtMesh *mesh, RtMeshShading *shading) {
    // A shader may place vertices by their number alone, with no buffer of its own that says how many there are.
    size_t longest = 0;
    bool reads_vertices = false;
    RtMeshInput *input = shading->inputs;
    rt_array_each (attribute, &shading->shader.program->attributes) {
        const RtMeshBuffer *buffer = attribute->used ? find_buffer(mesh, attribute->standard, attribute->name) : NULL;
        if (buffer) {
            *input = (RtMeshInput){buffer->block, buffer->instanced};
        }
        if (buffer && !buffer->instanced) {
            longest = buffer->block->count > longest ? buffer->block->count : longest;
            reads_vertices = true;
        }
        input++;
    }
    shading->indices = mesh->indices;
    shading->vertex_count =
        mesh->indices ? mesh->indexed_vertices : (reads_vertices ? longest : rt_mesh_size(mesh)) / 3 * 3;
    shading->sampler = mesh->sampler;
    shading->pose = mesh->pose;
}
