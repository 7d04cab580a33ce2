#include "model/pose.h"

static RtQuat quat_at(const float *values) {
    return rt_quat_normalize((RtQuat){values[0], values[1], values[2], values[3]});
}

static void store_quat(float *values, RtQuat q) {
    memcpy(values, (float[]){(float)q.x, (float)q.y, (float)q.z, (float)q.w}, 4 * sizeof *values);
}

static bool are_equal(const float *a, const float *b, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (a[i] != b[i]) {
            return false;
        }
    }
    return true;
}

// `result` may be `from`.
static void blend(float *result, const float *from, const float *to, size_t count, bool is_rotation, double share) {
    if (share == 0 || are_equal(from, to, count)) {
        memmove(result, from, count * sizeof *result);
    } else if (is_rotation) {
        store_quat(result, rt_quat_slerp(quat_at(from), quat_at(to), share));
    } else {
        for (size_t i = 0; i < count; i++) {
            result[i] = (float)(from[i] * (1 - share) + to[i] * share);
        }
    }
}

// The last key that is not after `time`, or else the first.
static size_t key_before(const RtModelFloats *times, float time) {
    size_t low = 0;
    for (size_t high = times->count; high - low > 1;) {
        size_t middle = low + (high - low) / 2;
        *(times->items[middle] <= time ? &low : &high) = middle;
    }
    return low;
}

// A Hermite spline. `from` points at a key's value, which its out-tangent and the next key's in-tangent follow.
static void follow_spline(float *result, const float *from, size_t width, double span, double t) {
    double u = 1 - t;
    const double shares[4] = {u * u * (1 + 2 * t), span * t * u * u, -span * t * t * u, t * t * (1 + 2 * u)};
    for (size_t i = 0; i < width; i++) {
        result[i] = (float)(shares[0] * from[i] + shares[1] * from[width + i] + shares[2] * from[2 * width + i] +
                            shares[3] * from[3 * width + i]);
    }
}

static void sample_channel(float *result, const RtModelChannel *channel, double time) {
    // Rounded as the file's times are, so that a step at 0.1 has been taken at 0.1.
    size_t key = key_before(&channel->times, (float)time);
    size_t width = channel->width;
    bool is_cubic = channel->interpolation == RT_MODEL_CUBIC;
    const float *value = channel->values.items + (is_cubic ? 3 * key + 1 : key) * width;
    const float *times = channel->times.items + key;
    if (channel->interpolation == RT_MODEL_STEP || key + 1 == channel->times.count || (float)time <= times[0]) {
        memcpy(result, value, width * sizeof *result);
        return;
    }
    double span = (double)times[1] - times[0];
    if (is_cubic) {
        follow_spline(result, value, width, span, (time - times[0]) / span);
    } else {
        blend(result, value, value + width, width, channel->is_rotation, (time - times[0]) / span);
    }
}

void rt_pose_sample(float *pose, const RtModelClip *clip, double time) {
    rt_array_each (channel, &clip->channels) {
        sample_channel(pose + channel->offset, channel, time);
    }
}

double rt_clip_wrap(const RtModelClip *clip, double time) {
    double within = clip->length > 0 ? fmod(time, clip->length) : 0;
    return within < 0 ? within + clip->length : within;
}

size_t rt_model_bone_of(const RtModel *model, size_t node) {
    size_t joint = model->nodes.items[node].joint;
    return joint == RT_MODEL_NONE && model->clips.count > 0 && model->nodes.items[node].name[0] ? node : joint;
}

bool rt_models_share_poses(const RtModel *a, const RtModel *b) {
    bool same = a->nodes.count == b->nodes.count && a->rest.count == b->rest.count;
    for (size_t i = 0; same && a != b && i < a->nodes.count; i++) {
        const RtModelNode *first = &a->nodes.items[i];
        const RtModelNode *second = &b->nodes.items[i];
        same = first->parent == second->parent && first->offset == second->offset &&
               strcmp(first->name, second->name) == 0;
    }
    return same;
}

void rt_pose_carry_over(const RtModel *old_model, const float *old_pose, size_t old_node, const RtModel *model,
                        float *pose, size_t node) {
    const RtModelNode *from = &old_model->nodes.items[old_node];
    const RtModelNode *to = &model->nodes.items[node];
    const size_t starts[] = {RT_POSE_TRANSLATION, RT_POSE_ROTATION, RT_POSE_SCALE, RT_POSE_MORPHS,
                             RT_POSE_MORPHS + (from->morph_count == to->morph_count ? to->morph_count : 0)};
    for (size_t i = 0; i + 1 < RT_COUNT(starts); i++) {
        size_t count = starts[i + 1] - starts[i];
        const float *values = old_pose + from->offset + starts[i];
        if (!are_equal(values, old_model->rest.items + from->offset + starts[i], count)) {
            memcpy(pose + to->offset + starts[i], values, count * sizeof *values);
        }
    }
}

size_t rt_model_branch_end(const RtModel *model, size_t node) {
    size_t end = node + 1;
    while (end < model->nodes.count && model->nodes.items[end].parent != RT_MODEL_NONE &&
           model->nodes.items[end].parent >= node) {
        end++;
    }
    return end;
}

void rt_pose_mix(const RtModel *model, float *pose, const float *other, double share, size_t first, size_t end) {
    for (size_t i = first; i < end; i++) {
        const RtModelNode *node = &model->nodes.items[i];
        float *own = pose + node->offset;
        const float *to = other + node->offset;
        blend(own + RT_POSE_TRANSLATION, own + RT_POSE_TRANSLATION, to + RT_POSE_TRANSLATION, 3, false, share);
        blend(own + RT_POSE_ROTATION, own + RT_POSE_ROTATION, to + RT_POSE_ROTATION, 4, true, share);
        // The weights follow the scale.
        blend(own + RT_POSE_SCALE, own + RT_POSE_SCALE, to + RT_POSE_SCALE, 3 + node->morph_count, false, share);
    }
}

void rt_pose_turn(const RtModel *model, float *pose, size_t node, RtQuat rotation) {
    float *own = pose + model->nodes.items[node].offset + RT_POSE_ROTATION;
    store_quat(own, rt_quat_multiply(quat_at(own), rt_quat_normalize(rotation)));
}

static mat4s local_of(const RtModel *model, const float *pose, const RtModelNode *node) {
    const float *own = pose + node->offset;
    // A node that the file gives as a matrix keeps it exactly.
    if (are_equal(own, model->rest.items + node->offset, RT_POSE_MORPHS)) {
        return node->local;
    }
    versors rotation;
    store_quat(rotation.raw, quat_at(own + RT_POSE_ROTATION));
    mat4s local = glms_quat_mat4(rotation);
    for (int axis = 0; axis < 3; axis++) {
        local.col[axis] = glms_vec4_scale(local.col[axis], own[RT_POSE_SCALE + axis]);
        local.raw[3][axis] = own[RT_POSE_TRANSLATION + axis];
    }
    return local;
}

void rt_pose_place(const RtModel *model, const float *pose, mat4s *worlds) {
    for (size_t i = 0; i < model->nodes.count; i++) {
        const RtModelNode *node = &model->nodes.items[i];
        mat4s local = local_of(model, pose, node);
        worlds[i] = node->parent == RT_MODEL_NONE ? local : glms_mat4_mul(worlds[node->parent], local);
    }
}

mat4s rt_pose_world(const RtModel *model, const float *pose, size_t node) {
    mat4s world = glms_mat4_identity();
    for (; node != RT_MODEL_NONE; node = model->nodes.items[node].parent) {
        world = glms_mat4_mul(local_of(model, pose, &model->nodes.items[node]), world);
    }
    return world;
}
