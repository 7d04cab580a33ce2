#include "model/import.h"

#include "files/encoding.h"
#include "files/names.h"
#include "files/paths.h"
#include "platform/file.h"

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

bool rt_import_add_node(RtImport *import, const char *name, size_t parent, mat4s local) {
    RtModel *model = import->model;
    if (!rt_import_charge(import, 1, sizeof(RtModelNode) + strlen(name))) {
        return false;
    }
    mat4s world = parent == RT_MODEL_NONE ? local : glms_mat4_mul(model->nodes.items[parent].world, local);
    *rt_array_push(&model->nodes) = (RtModelNode){rt_strdup(name), parent, local, world};
    return true;
}

bool rt_import_add_piece(RtImport *import, size_t primitive, const char *group) {
    RtModel *model = import->model;
    size_t corners = model->primitives.items[primitive].indices.count;
    if (corners > 0) {
        *rt_array_push(&model->pieces) = (RtModelPiece){model->nodes.count - 1, primitive, group};
    }
    return rt_import_charge(import, 1, MESH_SIZE) && rt_import_charge(import, corners, FLAT_VERTEX_SIZE);
}
