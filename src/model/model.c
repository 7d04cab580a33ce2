#include "files/names.h"
#include "model/import.h"

const size_t rt_model_components[RT_MODEL_ATTRIBUTES] = {
    [RT_MODEL_POSITIONS] = 3,
    [RT_MODEL_COLORS] = 4,
    [RT_MODEL_TEX_COORDS] = 2,
    [RT_MODEL_NORMALS] = 3,
};

bool rt_model_read(RtModel *model, const RtSandbox *sandbox, const char *path, size_t most_bytes, RtError *error) {
    if (!rt_name_has_extension(path, "obj gltf glb")) {
        return rt_fail(error, "it is not an .obj, .gltf or .glb file");
    }
    RtImport import = {model, sandbox, path, most_bytes, error};
    size_t size;
    char *bytes = rt_import_read(&import, path, &size);
    if (!bytes) {
        return rt_fail(error, "it cannot be opened, or is larger than 1 GB");
    }
    bool is_read = (rt_name_has_extension(path, "obj") ? rt_import_obj : rt_import_gltf)(&import, bytes, size);
    free(bytes);
    return is_read && (model->pieces.count > 0 || rt_fail(error, "it has no triangles"));
}

void rt_model_free(RtModel *model) {
    rt_array_each (node, &model->nodes) {
        free(node->name);
    }
    rt_array_each (primitive, &model->primitives) {
        for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
            rt_array_free(&primitive->attributes[i]);
        }
        rt_array_free(&primitive->indices);
    }
    rt_array_each (picture, &model->pictures) {
        free(picture->name);
        free(picture->bytes);
    }
    rt_array_free(&model->nodes);
    rt_array_free(&model->pieces);
    rt_array_free(&model->primitives);
    rt_array_free(&model->materials);
    rt_array_free(&model->pictures);
    rt_strings_free(&model->mesh_names);
    rt_strings_free(&model->files);
}
