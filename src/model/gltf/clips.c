// Animations.
#include "model/gltf/gltf.h"

// Which floats of the node's the channel moves. False for a channel that moves none.
static bool aim_channel(cgltf_animation_path_type path, const RtModelNode *node, RtModelChannel *channel) {
    switch (path) {
    case cgltf_animation_path_type_translation:
        *channel = (RtModelChannel){node->offset + RT_POSE_TRANSLATION, 3};
        return true;
    case cgltf_animation_path_type_rotation:
        *channel = (RtModelChannel){node->offset + RT_POSE_ROTATION, 4, .is_rotation = true};
        return true;
    case cgltf_animation_path_type_scale:
        *channel = (RtModelChannel){node->offset + RT_POSE_SCALE, 3};
        return true;
    case cgltf_animation_path_type_weights:
        *channel = (RtModelChannel){node->offset + RT_POSE_MORPHS, node->morph_count};
        return node->morph_count > 0;
    default:
        return false;
    }
}

static bool read_keys(RtImport *import, const cgltf_animation_channel *source, RtModelChannel *channel) {
    const cgltf_animation_sampler *sampler = source->sampler;
    channel->interpolation = sampler->interpolation == cgltf_interpolation_type_step           ? RT_MODEL_STEP
                             : sampler->interpolation == cgltf_interpolation_type_cubic_spline ? RT_MODEL_CUBIC
                                                                                               : RT_MODEL_STRAIGHT;
    size_t components = source->target_path == cgltf_animation_path_type_weights ? 1 : channel->width;
    if (!rt_gltf_read_finite(import, sampler->input, 1, "the times", &channel->times) ||
        !rt_gltf_read_finite(import, sampler->output, components, "the keys", &channel->values)) {
        return false;
    }
    const RtModelFloats *times = &channel->times;
    size_t per_key = channel->width * (channel->interpolation == RT_MODEL_CUBIC ? 3 : 1);
    if (times->count == 0 || channel->values.count / per_key != times->count) {
        return rt_fail(import->error, "there are %zu times for %zu keys", times->count,
                       channel->values.count / per_key);
    }
    for (size_t i = 1; i < times->count; i++) {
        if (times->items[i] < times->items[i - 1]) {
            return rt_fail(import->error, "the time %g comes after %g", times->items[i], times->items[i - 1]);
        }
    }
    return true;
}

static bool add_channels(RtImport *import, const cgltf_data *file, const cgltf_animation *animation,
                         const size_t *places, RtModelClip *clip) {
    for (size_t i = 0; i < animation->channels_count; i++) {
        const cgltf_animation_channel *source = &animation->channels[i];
        size_t place = source->target_node ? places[cgltf_node_index(file, source->target_node)] : RT_MODEL_NONE;
        RtModelChannel aimed;
        if (place == RT_MODEL_NONE || !aim_channel(source->target_path, &import->model->nodes.items[place], &aimed)) {
            continue;
        }
        RtModelChannel *channel = rt_array_push(&clip->channels);
        *channel = aimed;
        if (!rt_import_charge(import, 1, sizeof *channel) || !read_keys(import, source, channel)) {
            return false;
        }
        clip->length = fmaxf(clip->length, channel->times.items[channel->times.count - 1]);
    }
    return true;
}

bool rt_gltf_add_clips(RtImport *import, const cgltf_data *file, const size_t *places) {
    for (size_t i = 0; i < file->animations_count; i++) {
        const cgltf_animation *animation = &file->animations[i];
        RtModelClip *clip = rt_array_push(&import->model->clips);
        *clip = (RtModelClip){rt_strdup(animation->name ? animation->name : "")};
        cgltf_decode_string(clip->name);
        if (!add_channels(import, file, animation, places, clip)) {
            RtError cause = import->error ? *import->error : (RtError){0};
            return clip->name[0] ? rt_fail(import->error, "in the clip \"%.60s\", %.800s", clip->name, cause.message)
                                 : rt_fail(import->error, "in clip %zu, %.800s", i + 1, cause.message);
        }
    }
    return true;
}
