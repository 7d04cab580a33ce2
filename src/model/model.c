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

static void free_primitive(RtModelPrimitive *primitive) {
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        rt_array_free(&primitive->attributes[i]);
    }
    rt_array_each (morph, &primitive->morphs) {
        rt_array_free(&morph->positions);
        rt_array_free(&morph->normals);
    }
    rt_array_free(&primitive->morphs);
    rt_array_free(&primitive->indices);
    rt_array_free(&primitive->influences);
    rt_array_free(&primitive->joints);
}

size_t rt_model_keep_skeleton(RtModel *model) {
    rt_array_each (primitive, &model->primitives) {
        free_primitive(primitive);
    }
    rt_array_each (picture, &model->pictures) {
        free(picture->name);
        free(picture->bytes);
    }
    rt_array_free(&model->primitives);
    rt_array_free(&model->materials);
    rt_array_free(&model->pictures);
    size_t bytes = model->nodes.count * sizeof(RtModelNode) + model->rest.count * sizeof(float);
    rt_array_each (piece, &model->pieces) {
        bytes += sizeof *piece + piece->bones.capacity * sizeof(RtModelBone);
    }
    rt_array_each (clip, &model->clips) {
        rt_array_each (channel, &clip->channels) {
            bytes += sizeof *channel + (channel->times.count + channel->values.count) * sizeof(float);
        }
    }
    return bytes;
}

void rt_model_free(RtModel *model) {
    rt_model_keep_skeleton(model);
    rt_array_each (node, &model->nodes) {
        free(node->name);
    }
    rt_array_each (piece, &model->pieces) {
        rt_array_free(&piece->bones);
    }
    rt_array_each (clip, &model->clips) {
        rt_array_each (channel, &clip->channels) {
            rt_array_free(&channel->times);
            rt_array_free(&channel->values);
        }
        rt_array_free(&clip->channels);
        free(clip->name);
    }
    rt_array_free(&model->nodes);
    rt_array_free(&model->pieces);
    rt_array_free(&model->clips);
    rt_array_free(&model->rest);
    rt_strings_free(&model->mesh_names);
    rt_strings_free(&model->files);
}
