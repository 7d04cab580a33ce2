// Skins and morph targets.
#include "model/gltf/gltf.h"

#define MOST_JOINTS 65536       // what an index of the format can name
#define MOST_VERTICES (1 << 24) // shaders number them in floats
#define FLAT_INFLUENCE_SIZE (9 * sizeof(float))
#define FLAT_MORPH_SIZE (8 * sizeof(float))

// A vertex's heaviest joints so far, heaviest first.
typedef struct Heaviest {
    uint32_t joints[4];
    float weights[4];
} Heaviest;

static void offer_joint(Heaviest *heaviest, uint32_t joint, float weight) {
    int place = 4;
    for (; place > 0 && weight > heaviest->weights[place - 1]; place--) {
        if (place < 4) {
            heaviest->joints[place] = heaviest->joints[place - 1];
            heaviest->weights[place] = heaviest->weights[place - 1];
        }
    }
    if (place < 4) {
        heaviest->joints[place] = joint;
        heaviest->weights[place] = weight;
    }
}

static bool read_set(RtImport *import, const cgltf_accessor *joint_source, const cgltf_accessor *weight_source,
                     size_t vertex_count, Heaviest *vertices) {
    if (!weight_source || joint_source->count != vertex_count || weight_source->count != vertex_count) {
        return rt_fail(import->error, "a skinned primitive has %zu positions, %zu joints and %zu weights", vertex_count,
                       joint_source->count, weight_source ? weight_source->count : 0);
    }
    RtModelFloats joints = {0};
    RtModelFloats weights = {0};
    bool is_read = rt_gltf_read_finite(import, joint_source, 4, "a skin's joints", &joints) &&
                   rt_gltf_read_finite(import, weight_source, 4, "a skin's weights", &weights);
    for (size_t i = 0; is_read && i < 4 * vertex_count; i++) {
        if (weights.items[i] < 0 || joints.items[i] < 0 || joints.items[i] >= MOST_JOINTS) {
            is_read = rt_fail(import->error, "vertex %zu of a skin has joint %g with weight %g", i / 4, joints.items[i],
                              weights.items[i]);
        } else {
            offer_joint(&vertices[i / 4], (uint32_t)joints.items[i], weights.items[i]);
        }
    }
    rt_array_free(&joints);
    rt_array_free(&weights);
    return is_read;
}

// The bone that stands for `joint`, which is added if it is new. RT_MODEL_MOST_BONES if there is no room.
static size_t bone_for(RtModelIndices *joints, uint32_t joint) {
    size_t bone = 0;
    while (bone < joints->count && joints->items[bone] != joint) {
        bone++;
    }
    if (bone == joints->count && bone < RT_MODEL_MOST_BONES) {
        *rt_array_push(joints) = joint;
    }
    return bone;
}

// A vertex with no weight at all follows the skin's first joint.
static bool add_influence(RtImport *import, Heaviest vertex, RtModelPrimitive *primitive) {
    vertex.weights[0] = vertex.weights[0] > 0 ? vertex.weights[0] : 1;
    double sum = (double)vertex.weights[0] + vertex.weights[1] + vertex.weights[2] + vertex.weights[3];
    RtModelInfluence influence;
    for (int i = 0; i < 4; i++) {
        size_t bone = bone_for(&primitive->joints, vertex.joints[vertex.weights[i] > 0 ? i : 0]);
        if (bone == RT_MODEL_MOST_BONES) {
            return rt_fail(import->error, "one of its meshes is bent by more than %d bones; split that mesh",
                           RT_MODEL_MOST_BONES);
        }
        influence.bones[i] = (uint8_t)bone;
        influence.weights[i] = (float)(vertex.weights[i] / sum);
    }
    *rt_array_push(&primitive->influences) = influence;
    return true;
}

static const cgltf_accessor *find_set(const cgltf_primitive *source, cgltf_attribute_type type, int set) {
    return rt_gltf_find_attribute(source->attributes, source->attributes_count, type, set);
}

static bool read_influences(RtImport *import, const cgltf_primitive *source, size_t vertex_count,
                            RtModelPrimitive *primitive) {
    if (!find_set(source, cgltf_attribute_type_joints, 0)) {
        return true;
    }
    if (!rt_import_charge(import, vertex_count, sizeof(Heaviest))) {
        return false;
    }
    Heaviest *vertices = rt_alloc(vertex_count + 1, sizeof *vertices);
    bool is_read = true;
    const cgltf_accessor *joints;
    for (int set = 0; is_read && (joints = find_set(source, cgltf_attribute_type_joints, set)); set++) {
        is_read = read_set(import, joints, find_set(source, cgltf_attribute_type_weights, set), vertex_count, vertices);
    }
    for (size_t i = 0; is_read && i < vertex_count; i++) {
        is_read = add_influence(import, vertices[i], primitive);
    }
    free(vertices);
    return is_read;
}

static bool read_moves(RtImport *import, const cgltf_morph_target *target, cgltf_attribute_type type,
                       size_t vertex_count, RtModelFloats *moves) {
    const cgltf_accessor *source = rt_gltf_find_attribute(target->attributes, target->attributes_count, type, 0);
    if (source && source->count != vertex_count) {
        return rt_fail(import->error, "a morph target has %zu vertices, and its mesh %zu", source->count, vertex_count);
    }
    return !source || rt_gltf_read_finite(import, source, 3, "a morph target", moves);
}

bool rt_gltf_read_bending(RtImport *import, const cgltf_primitive *source, size_t vertex_count,
                          RtModelPrimitive *primitive) {
    if (source->targets_count > RT_MODEL_MOST_MORPHS) {
        return rt_fail(import->error, "a mesh has %zu morph targets, and the limit is %d", source->targets_count,
                       RT_MODEL_MOST_MORPHS);
    }
    for (size_t i = 0; i < source->targets_count; i++) {
        RtModelMorph *morph = rt_array_push(&primitive->morphs);
        *morph = (RtModelMorph){0};
        if (!read_moves(import, &source->targets[i], cgltf_attribute_type_position, vertex_count, &morph->positions) ||
            !read_moves(import, &source->targets[i], cgltf_attribute_type_normal, vertex_count, &morph->normals)) {
            return false;
        }
    }
    return read_influences(import, source, vertex_count, primitive);
}

bool rt_gltf_rest_node(RtImport *import, const cgltf_node *source) {
    RtModel *model = import->model;
    RtModelNode *node = &model->nodes.items[model->nodes.count - 1];
    if (!source->has_matrix) {
        float *values = model->rest.items + node->offset;
        memcpy(values + RT_POSE_TRANSLATION, source->translation, sizeof source->translation);
        memcpy(values + RT_POSE_ROTATION, source->rotation, sizeof source->rotation);
        memcpy(values + RT_POSE_SCALE, source->scale, sizeof source->scale);
    }
    const cgltf_mesh *mesh = source->mesh;
    for (size_t i = 0; mesh && i < mesh->primitives_count; i++) {
        size_t count = mesh->primitives[i].targets_count;
        node->morph_count = count > node->morph_count ? count : node->morph_count;
    }
    if (!rt_import_charge(import, node->morph_count, sizeof(float))) {
        return false;
    }
    for (size_t i = 0; mesh && i < node->morph_count; i++) {
        float fallback = i < mesh->weights_count ? mesh->weights[i] : 0;
        *rt_array_push(&model->rest) = i < source->weights_count ? source->weights[i] : fallback;
    }
    for (size_t i = node->offset; i < model->rest.count; i++) {
        if (!isfinite(model->rest.items[i])) {
            return rt_fail(import->error, "the node \"%.60s\" has a number that is not finite", node->name);
        }
    }
    return true;
}

// The skin's inverse bind matrices, or none if they are all the identity.
static bool read_skin(RtImport *import, const cgltf_data *file, const cgltf_skin *skin, const size_t *places,
                      RtModelFloats *binds) {
    for (size_t i = 0; i < skin->joints_count; i++) {
        size_t place = places[cgltf_node_index(file, skin->joints[i])];
        if (place == RT_MODEL_NONE) {
            return rt_fail(import->error, "joint %zu of a skin is below a loop of nodes", i);
        }
        import->model->nodes.items[place].joint = place;
    }
    const cgltf_accessor *source = skin->inverse_bind_matrices;
    if (source && source->count < skin->joints_count) {
        return rt_fail(import->error, "a skin has %zu joints, and only %zu inverse bind matrices", skin->joints_count,
                       source->count);
    }
    return !source || rt_gltf_read_finite(import, source, 16, "a skin's inverse bind matrices", binds);
}

static bool bind_piece(RtImport *import, const cgltf_data *file, const cgltf_skin *skin, const size_t *places,
                       const RtModelFloats *binds, RtModelPiece *piece) {
    const RtModelIndices *joints = &import->model->primitives.items[piece->primitive].joints;
    piece->is_skinned = true;
    piece->bones.count = 0;
    rt_array_each (joint, joints) {
        if (*joint >= skin->joints_count) {
            return rt_fail(import->error, "a vertex follows joint %u of a skin that has only %zu", *joint,
                           skin->joints_count);
        }
        RtModelBone bone = {places[cgltf_node_index(file, skin->joints[*joint])], GLMS_MAT4_IDENTITY_INIT};
        for (size_t column = 0; binds->count > 0 && column < 4; column++) {
            memcpy(bone.bind.raw[column], binds->items + 16 * (size_t)*joint + 4 * column, sizeof(vec3));
        }
        *rt_array_push(&piece->bones) = bone;
    }
    // In most files every bone has the vertices in the same place at rest, so the flattened piece is at rest too.
    const RtModelBone *first = piece->bones.items;
    mat4s undo =
        rt_import_place_piece(piece, glms_mat4_mul(import->model->nodes.items[first->node].world, first->bind));
    rt_array_each (bone, &piece->bones) {
        bone->bind = glms_mat4_mul(bone->bind, undo);
    }
    return rt_import_charge(import, joints->count, sizeof(RtModelBone));
}

static bool charge_bending(RtImport *import, const RtModelPiece *piece) {
    const RtModelPrimitive *primitive = &import->model->primitives.items[piece->primitive];
    size_t vertex_count = primitive->attributes[RT_MODEL_POSITIONS].count / 3;
    size_t morph_count = primitive->morphs.count;
    if (!piece->is_skinned && morph_count == 0) {
        return true;
    }
    if (vertex_count > MOST_VERTICES) {
        return rt_fail(import->error, "a mesh that bends has %zu vertices, and the limit is %d", vertex_count,
                       MOST_VERTICES);
    }
    return rt_import_charge(import, primitive->indices.count, FLAT_INFLUENCE_SIZE) &&
           (morph_count == 0 || rt_import_charge(import, vertex_count, morph_count * FLAT_MORPH_SIZE));
}

bool rt_gltf_bind_skins(RtImport *import, const cgltf_data *file, const size_t *places) {
    RtModel *model = import->model;
    RtModelFloats *binds = rt_alloc(file->skins_count + 1, sizeof *binds);
    bool *is_known = rt_alloc(file->skins_count + 1, sizeof *is_known);
    bool is_bound = true;
    for (size_t i = 0; is_bound && i < model->pieces.count; i++) {
        RtModelPiece *piece = &model->pieces.items[i];
        const cgltf_skin *skin = file->nodes[model->nodes.items[piece->node].number].skin;
        if (skin && model->primitives.items[piece->primitive].joints.count > 0) {
            size_t number = cgltf_skin_index(file, skin);
            is_bound = (is_known[number] || read_skin(import, file, skin, places, &binds[number])) &&
                       bind_piece(import, file, skin, places, &binds[number], piece);
            is_known[number] = true;
        }
        is_bound = is_bound && charge_bending(import, piece);
    }
    for (size_t i = 0; i < file->skins_count; i++) {
        rt_array_free(&binds[i]);
    }
    rt_array_each (node, &model->nodes) {
        if (node->joint == RT_MODEL_NONE && node->parent != RT_MODEL_NONE) {
            node->joint = model->nodes.items[node->parent].joint;
        }
    }
    free(binds);
    free(is_known);
    return is_bound;
}
