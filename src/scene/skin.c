#include "scene/skin.h"

static void destroy_skin(RtResource *resource) {
    RtSkin *skin = (RtSkin *)resource;
    rt_release(skin->cache);
    rt_strings_free(&skin->bone_names);
    rt_block_release(skin->bones);
    rt_block_release(skin->weights);
    rt_block_release(skin->originals);
    rt_block_release(skin->morphs);
    free(skin);
}

RtSkin *rt_skin_create(void) {
    RtSkin *skin = rt_new(RtSkin);
    skin->resource = (RtResource){.references = 1, .destroy = destroy_skin};
    return skin;
}

static size_t pose_size(const RtSkin *skin) {
    return sizeof(RtSkinPose) + skin->bone_names.count * sizeof(mat4s) + skin->morph_count * sizeof(RtMorphWeight);
}

static void destroy_pose(RtResource *resource) {
    RtSkinPose *pose = (RtSkinPose *)resource;
    rt_release(pose->cache);
    rt_budget_give(pose->skin->bones->budget, pose_size(pose->skin));
    rt_release(&pose->skin->resource);
    free(pose);
}

RtSkinPose *rt_skin_pose_create(RtSkin *skin, const float *morph_weights, RtError *error) {
    if (!rt_budget_take(skin->bones->budget, pose_size(skin), error)) {
        return NULL;
    }
    RtSkinPose *pose = rt_realloc(NULL, 1, pose_size(skin));
    *pose = (RtSkinPose){
        .resource = {.references = 1, .destroy = destroy_pose},
        .skin = (RtSkin *)rt_retain(&skin->resource),
        .morphs = (RtMorphWeight *)(pose->bones + skin->bone_names.count),
    };
    for (uint32_t target = 0; target < skin->morph_count; target++) {
        if (morph_weights[target] != 0) {
            pose->morphs[pose->morph_count++] = (RtMorphWeight){target, morph_weights[target]};
        }
    }
    return pose;
}
