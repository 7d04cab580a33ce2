#include "craft/import.h"

static RtSampler sampler_of(const RtModelMaterial *source) {
    static const uint8_t wraps[] = {
        [RT_MODEL_REPEAT] = RT_WRAP_REPEAT, [RT_MODEL_CLAMP] = RT_WRAP_CLAMP, [RT_MODEL_MIRROR] = RT_WRAP_MIRROR};
    return (RtSampler){wraps[source->wrap_u], wraps[source->wrap_v],
                       source->magnify == RT_MODEL_NEAREST ? RT_FILTER_NEAREST : RT_FILTER_LINEAR,
                       source->minify == RT_MODEL_NEAREST ? RT_FILTER_NEAREST : RT_FILTER_MIPMAP};
}

static void apply_finish(RtMaterial *values, const RtModelFinish *finish, RtImage *const *pictures) {
    static const struct {
        RtMaterialMap to;
        RtModelMap from;
    } maps[] = {
        {RT_MAP_NORMAL, RT_MODEL_NORMAL_MAP},
        {RT_MAP_ROUGHNESS, RT_MODEL_ROUGHNESS_METALNESS_MAP},
        {RT_MAP_METALNESS, RT_MODEL_ROUGHNESS_METALNESS_MAP},
        {RT_MAP_AO, RT_MODEL_OCCLUSION_MAP},
        {RT_MAP_EMISSIVE, RT_MODEL_EMISSIVE_MAP},
    };
    for (size_t i = 0; i < RT_COUNT(maps); i++) {
        size_t picture = finish->maps[maps[i].from];
        RT_CRAFT_SET(values->maps[maps[i].to], picture == RT_MODEL_NONE ? NULL : pictures[picture]);
    }
    values->roughness = finish->roughness;
    values->metalness = finish->metalness;
    values->emissive = finish->emissive;
    values->normal_scale = values->maps[RT_MAP_NORMAL] ? glms_vec2_fill(finish->normal_scale) : values->normal_scale;
    values->ao_intensity = values->maps[RT_MAP_AO] ? finish->occlusion : values->ao_intensity;
    values->unlit = finish->unlit;
}

// An OBJ file's colours are as they are to be shown, which is how Specular takes them.
static RtCraftMaterial *convert_material(const RtModelMaterial *source, RtImage *const *pictures, RtBudget *budget,
                                         RtError *error) {
    RtCraftMaterial *material =
        rt_craft_material_create(source->linear ? RT_MATERIAL_STANDARD : RT_MATERIAL_SPECULAR, budget, error);
    if (!material) {
        return NULL;
    }
    RtMaterial *values = &material->values;
    RtImage *map = source->picture == RT_MODEL_NONE ? NULL : pictures[source->picture];
    RT_CRAFT_SET(values->maps[RT_MAP_COLOR], map);
    values->diffuse = source->linear || !map ? glms_vec3(source->color) : glms_vec3_one();
    values->opacity = source->color.a;
    values->sampler = sampler_of(source);
    values->alpha_cutoff = source->alpha == RT_MODEL_MASK ? source->cutoff : 0;
    if (source->linear) {
        apply_finish(values, &source->finish, pictures);
    }
    material->two_sided = source->sides == RT_MODEL_BOTH_SIDES;
    material->transparent = source->alpha == RT_MODEL_BLEND && (source->linear || source->color.a < 1);
    material->blend = material->transparent ? RT_BLEND_NORMAL : RT_BLEND_DISABLED;
    return material;
}

static void place_vertices(RtMesh *mesh, size_t first, mat4s world) {
    mat3s turn = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(world)));
    for (size_t i = first; i < rt_mesh_size(mesh); i++) {
        float *position = rt_block_at(rt_mesh_block(mesh, RT_MESH_POSITIONS), i);
        float *normal = rt_block_at(rt_mesh_block(mesh, RT_MESH_NORMALS), i);
        glm_mat4_mulv3(world.raw, position, 1, position);
        glm_mat3_mulv(turn.raw, normal, normal);
        glm_vec3_normalize(normal);
    }
}

static bool append_piece(RtCraftGeometry *geometry, const RtModelPrimitive *primitive, mat4s world, RtError *error) {
    static const RtStandardBuffer buffers[RT_MODEL_ATTRIBUTES] = {
        [RT_MODEL_POSITIONS] = RT_MESH_POSITIONS,
        [RT_MODEL_COLORS] = RT_MESH_COLORS,
        [RT_MODEL_TEX_COORDS] = RT_MESH_TEX_COORDS,
        [RT_MODEL_NORMALS] = RT_MESH_NORMALS,
    };
    size_t first = rt_mesh_size(&geometry->mesh), first_index = geometry->indices->count;
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        const RtModelFloats *values = &primitive->attributes[i];
        if (!rt_craft_geometry_resize(geometry, buffers[i], first + primitive->attributes[RT_MODEL_POSITIONS].count / 3,
                                      error)) {
            return false;
        }
        if (values->count > 0) {
            memcpy(rt_block_at(rt_mesh_block(&geometry->mesh, buffers[i]), first), values->items,
                   values->count * sizeof(float));
        }
    }
    place_vertices(&geometry->mesh, first, world);
    if (!rt_craft_geometry_resize_indices(geometry, first_index + primitive->indices.count, error)) {
        return false;
    }
    bool mirrored = glms_mat4_det(world) < 0; // which has turned the faces round already
    for (size_t i = 0; i < primitive->indices.count; i++) {
        size_t from = mirrored ? i : i - i % 3 + (3 - i % 3) % 3;
        rt_set_index(geometry->indices, first_index + i, (int32_t)(first + primitive->indices.items[from]));
    }
    return true;
}

bool rt_craft_model_import(RtCraftModel *model, const RtModel *file, RtImage *const *pictures, RtError *error) {
    RtCraftGeometry **by_material = rt_alloc(file->materials.count + 1, sizeof(RtCraftGeometry *));
    bool imported = true;
    for (size_t i = 0; imported && i < file->pieces.count; i++) {
        const RtModelPiece *piece = &file->pieces.items[i];
        const RtModelPrimitive *primitive = &file->primitives.items[piece->primitive];
        RtCraftGeometry **geometry = &by_material[primitive->material];
        if (!*geometry) {
            RtCraftMaterial *material =
                convert_material(&file->materials.items[primitive->material], pictures, model->object.budget, error);
            *geometry = material ? rt_craft_model_add_empty(model, material, error) : NULL;
            rt_craft_release(material);
        }
        imported = *geometry && append_piece(*geometry, primitive, file->nodes.items[piece->node].world, error);
    }
    free((void *)by_material);
    return imported;
}
