#include "model/import.h"

#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

#include <stdio.h>

#define FLAT_VERTEX_SIZE (12 * sizeof(float))
#define MESH_SIZE 1024 // about what a mesh costs before it has vertices

bool rt_import_charge(RtImport *import, size_t count, size_t item_size) {
    if (count > import->bytes_left / item_size) {
        return rt_fail(import->error, "it is too large for the memory limit (see --memory)");
    }
    import->bytes_left -= count * item_size;
    return true;
}

char *rt_import_read(RtImport *import, const char *name, size_t *size) {
    if (!import->sandbox) {
        return NULL;
    }
    char *slashed = rt_strdup(name);
    for (char *slash = slashed; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    char *folder = rt_path_parent(import->path);
    char *path = rt_path_tidy(folder, slashed);
    char *real = rt_sandbox_find(import->sandbox, path, NULL);
    *rt_array_push(&import->model->files) = rt_strdup(real ? real : path);
    char *bytes = real ? rt_file_read(real, size, NULL) : NULL;
    if (bytes && rt_name_has_extension(path, "obj mtl gltf")) {
        char *plain = rt_to_plain_text(bytes, size);
        free(bytes);
        bytes = plain;
    }
    free(real);
    free(path);
    free(folder);
    free(slashed);
    return bytes;
}

char *rt_import_read_picture(RtImport *import, const char *name, size_t *size) {
    char *bytes = rt_import_read(import, name, size);
    const char *backslash = strrchr(name, '\\');
    return bytes ? bytes : rt_import_read(import, rt_path_name(backslash ? backslash + 1 : name), size);
}

static void add_to_rest_pose(RtModel *model, mat4s local) {
    vec4s translation;
    mat4s turn;
    vec3s scale;
    glms_decompose(local, &translation, &turn, &scale);
    versors rotation = glms_mat4_quat(turn);
    rotation = isfinite(glms_quat_norm(rotation)) ? glms_quat_normalize(rotation) : glms_quat_identity();
    rt_array_reserve(&model->rest, model->rest.count + RT_POSE_MORPHS);
    float *values = model->rest.items + model->rest.count;
    memcpy(values + RT_POSE_TRANSLATION, &translation, sizeof(vec3));
    memcpy(values + RT_POSE_ROTATION, &rotation, sizeof(vec4));
    memcpy(values + RT_POSE_SCALE, &scale, sizeof(vec3));
    model->rest.count += RT_POSE_MORPHS;
}

bool rt_import_add_node(RtImport *import, const char *name, size_t number, size_t parent, mat4s local) {
    RtModel *model = import->model;
    if (!rt_import_charge(import, 1, sizeof(RtModelNode) + RT_POSE_MORPHS * sizeof(float) + strlen(name))) {
        return false;
    }
    mat4s world = parent == RT_MODEL_NONE ? local : glms_mat4_mul(model->nodes.items[parent].world, local);
    RtModelNode node = {rt_strdup(name),       parent, local, world, model->rest.count, .number = number,
                        .joint = RT_MODEL_NONE};
    snprintf(node.stand_in, sizeof node.stand_in, "node%u", (unsigned)number + 1);
    *rt_array_push(&model->nodes) = node;
    add_to_rest_pose(model, local);
    return true;
}

mat4s rt_import_place_piece(RtModelPiece *piece, mat4s wanted) {
    mat4s inverse = glms_mat4_inv(wanted);
    bool can_undo = isfinite(glms_mat4_det(inverse));
    piece->placing = can_undo ? wanted : glms_mat4_identity();
    piece->is_placed = can_undo;
    piece->is_mirrored = glms_mat4_det(piece->placing) < 0;
    return can_undo ? inverse : glms_mat4_identity();
}

bool rt_import_add_piece(RtImport *import, size_t primitive, const char *group) {
    RtModel *model = import->model;
    size_t corners = model->primitives.items[primitive].indices.count;
    if (corners > 0) {
        RtModelPiece *piece = rt_array_push(&model->pieces);
        *piece = (RtModelPiece){model->nodes.count - 1, primitive, group};
        mat4s bind = rt_import_place_piece(piece, model->nodes.items[piece->node].world);
        *rt_array_push(&piece->bones) = (RtModelBone){piece->node, bind};
    }
    return rt_import_charge(import, 1, MESH_SIZE) && rt_import_charge(import, corners, FLAT_VERTEX_SIZE);
}
