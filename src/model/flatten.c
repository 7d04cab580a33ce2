// Applies a piece's node and material to its vertices.
#include "model/model.h"

typedef struct Flattening {
    const RtModelPrimitive *primitive;
    RtFlatPiece *flat;
    mat4s transform;
    mat3s normal_transform;
    vec4s color; // the material's share
} Flattening;

static const float *value_at(const Flattening *job, RtModelAttribute attribute, uint32_t vertex) {
    const RtModelFloats *values = &job->primitive->attributes[attribute];
    return values->count > 0 ? values->items + vertex * rt_model_components[attribute] : NULL;
}

static void append(const Flattening *job, RtModelAttribute attribute, const float *value) {
    for (size_t i = 0; i < rt_model_components[attribute]; i++) {
        *rt_array_push(&job->flat->attributes[attribute]) = value[i];
    }
}

static vec3s vec3_at(const float *value) {
    return (vec3s){{value[0], value[1], value[2]}};
}

static float to_srgb(float light) {
    return light >= 1 ? 1 : light > 0.0031308f ? 1.055f * powf(light, 1 / 2.4f) - 0.055f : 12.92f * fmaxf(light, 0);
}

static vec4s color_at(const Flattening *job, uint32_t vertex) {
    const RtModelMaterial *material = job->flat->material;
    const float *own = value_at(job, RT_MODEL_COLORS, vertex);
    vec4s color = own ? glms_vec4_mul(job->color, glms_vec4(vec3_at(own), own[3])) : job->color;
    for (int i = 0; material->linear && i < 3; i++) {
        color.raw[i] = to_srgb(color.raw[i]);
    }
    color.w = material->alpha == RT_MODEL_OPAQUE ? 1 : color.w;
    return color;
}

static void add_triangle(const Flattening *job, const uint32_t corners[3]) {
    vec3s at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = glms_mat4_mulv3(job->transform, vec3_at(value_at(job, RT_MODEL_POSITIONS, corners[i])), 1);
    }
    vec3s face = glms_vec3_cross(glms_vec3_sub(at[1], at[0]), glms_vec3_sub(at[2], at[0]));
    for (int i = 0; i < 3; i++) {
        const float *own = value_at(job, RT_MODEL_NORMALS, corners[i]);
        vec3s normal = own ? glms_mat3_mulv(job->normal_transform, vec3_at(own)) : glms_vec3_zero();
        normal = glms_vec3_norm2(normal) > 0 ? normal : face;
        float length = glms_vec3_norm(normal);
        normal = length > 0 ? glms_vec3_divs(normal, length) : normal;
        vec4s color = color_at(job, corners[i]);
        append(job, RT_MODEL_POSITIONS, at[i].raw);
        append(job, RT_MODEL_NORMALS, normal.raw);
        append(job, RT_MODEL_COLORS, color.raw);
        const float *uv = value_at(job, RT_MODEL_TEX_COORDS, corners[i]);
        if (uv) {
            append(job, RT_MODEL_TEX_COORDS, uv);
        }
    }
}

static void apply_material(Flattening *job, const RtModelMaterial *material) {
    RtFlatPiece *flat = job->flat;
    flat->material = material;
    flat->picture = job->primitive->attributes[RT_MODEL_TEX_COORDS].count > 0 ? material->picture : RT_MODEL_NONE;
    bool has_picture = flat->picture != RT_MODEL_NONE;
    bool has_colors = job->primitive->attributes[RT_MODEL_COLORS].count > 0;
    bool is_white = glms_vec3_eq(glms_vec3(material->color), 1);
    flat->linear_colors = material->linear && (has_colors || (has_picture && !is_white));
    job->color = material->color;
    if (!material->linear && (has_picture || has_colors)) {
        job->color = glms_vec4(glms_vec3_one(), material->color.w);
    }
    // The material's alpha goes into the cutoff, so that a pick need only look at the picture.
    flat->alpha_cutoff = 0;
    if (material->alpha == RT_MODEL_MASK) {
        flat->alpha_cutoff = material->color.w > 0 ? material->cutoff / material->color.w : INFINITY;
        job->color.w = 1;
    }
}

static mat3s normal_transform_of(const RtModelPiece *piece) {
    return glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(piece->placing)));
}

uint32_t rt_flat_original(const RtModel *model, const RtModelPiece *piece, size_t index) {
    size_t corner = index % 3;
    bool is_swapped = corner > 0 && piece->is_mirrored;
    return model->primitives.items[piece->primitive].indices.items[is_swapped ? index + 3 - 2 * corner : index];
}

void rt_model_flatten(const RtModel *model, const RtModelPiece *piece, RtFlatPiece *flat) {
    Flattening job = {&model->primitives.items[piece->primitive], flat, piece->placing, normal_transform_of(piece)};
    apply_material(&job, &model->materials.items[job.primitive->material]);
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        flat->attributes[i].count = 0;
    }
    flat->vertex_count = flat->alpha_cutoff > 1 ? 0 : job.primitive->indices.count;
    for (size_t i = 0; i < flat->vertex_count; i += 3) {
        add_triangle(&job, (uint32_t[]){rt_flat_original(model, piece, i), rt_flat_original(model, piece, i + 1),
                                        rt_flat_original(model, piece, i + 2)});
    }
    const RtModelFloats *colors = &flat->attributes[RT_MODEL_COLORS];
    flat->cuts_by_color = false;
    for (size_t alpha = 3; flat->alpha_cutoff > 0 && alpha < colors->count; alpha += 4) {
        flat->cuts_by_color |= colors->items[alpha] < 1;
    }
}

void rt_model_flatten_morph(const RtModel *model, const RtModelPiece *piece, size_t target, float *moves) {
    const RtModelPrimitive *primitive = &model->primitives.items[piece->primitive];
    const RtModelMorph *morph = &primitive->morphs.items[target];
    const RtModelFloats *normals = &primitive->attributes[RT_MODEL_NORMALS];
    mat3s normal_transform = normal_transform_of(piece);
    for (size_t i = 0; i < primitive->attributes[RT_MODEL_POSITIONS].count; i += 3, moves += 8) {
        vec4s move[2] = {0};
        if (morph->positions.count > 0) {
            move[0] = glms_mat4_mulv(piece->placing, glms_vec4(vec3_at(morph->positions.items + i), 0));
        }
        if (morph->normals.count > 0 && normals->count > 0) {
            // The flattened normal was scaled to length 1.
            float length = glms_vec3_norm(glms_mat3_mulv(normal_transform, vec3_at(normals->items + i)));
            vec3s turn = glms_mat3_mulv(normal_transform, vec3_at(morph->normals.items + i));
            move[1] = glms_vec4(length > 0 ? glms_vec3_divs(turn, length) : glms_vec3_zero(), 0);
        }
        memcpy(moves, move, sizeof move);
    }
}

void rt_flat_piece_free(RtFlatPiece *flat) {
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        rt_array_free(&flat->attributes[i]);
    }
}
