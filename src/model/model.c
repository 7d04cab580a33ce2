#include "model/model.h"

const size_t rt_model_components[RT_MODEL_ATTRIBUTES] = {
    [RT_MODEL_POSITIONS] = 3,
    [RT_MODEL_COLORS] = 4,
    [RT_MODEL_TEX_COORDS] = 2,
    [RT_MODEL_NORMALS] = 3,
};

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
