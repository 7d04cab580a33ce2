#include "gfx/meshes/posing.h"

enum {
    MORPH_UNIT = RT_MOST_SAMPLERS + 1, // after a shader's pictures and the copy of the target
    MORPH_ROW = 2048,                  // texels: the widest that every driver allows
};

// The uniform block rtE_Pose.
typedef struct PoseBlock {
    vec4 bone_rows[RT_MOST_BONES][3];
    vec4 morphs[RT_MOST_MORPHS];
} PoseBlock;

typedef struct PoseBuffer {
    GLuint name;
    PoseBlock block;
} PoseBuffer;

static void *create_buffer(RtGfx *gfx) {
    PoseBuffer *buffer = rt_new(PoseBuffer);
    glGenBuffers(1, &buffer->name);
    rt_gfx_counters(gfx)->live_objects++;
    return buffer;
}

static void destroy_buffer(RtGfx *gfx, void *state) {
    PoseBuffer *buffer = state;
    glDeleteBuffers(1, &buffer->name);
    rt_gfx_counters(gfx)->live_objects--;
    free(buffer);
}

static const RtGfxPart buffer_part = {create_buffer, destroy_buffer};

// A skin's morph targets.
typedef struct SkinMirror {
    RtMirror mirror;
    RtGfx *gfx;
    GLuint texture;
    RtBudget *budget;
    size_t charged;
} SkinMirror;

static void release_mirror(RtMirror *base) {
    SkinMirror *mirror = (SkinMirror *)base;
    glDeleteTextures(1, &mirror->texture);
    rt_gfx_counters(mirror->gfx)->live_objects--;
    rt_budget_give(mirror->budget, mirror->charged);
    free(mirror);
}

static bool upload_morphs(RtGfx *gfx, RtSkin *skin, RtError *error) {
    const RtBlock *morphs = skin->morphs;
    size_t full_rows = morphs->count / MORPH_ROW;
    // The shader numbers texels in floats.
    size_t most_rows = rt_gfx_largest_image(gfx) < 8192 ? (size_t)rt_gfx_largest_image(gfx) : 8192;
    if (full_rows >= most_rows) {
        return rt_fail(error, "%zu morph targets of %zu vertices are more than the graphics driver can hold",
                       skin->morph_count, skin->original_count);
    }
    size_t bytes = rt_block_bytes(morphs, (full_rows + 1) * MORPH_ROW);
    if (!rt_budget_take(morphs->budget, bytes, error)) {
        return false;
    }
    SkinMirror *mirror = rt_new(SkinMirror);
    *mirror = (SkinMirror){.mirror = {release_mirror}, .gfx = gfx, .budget = morphs->budget, .charged = bytes};
    skin->resource.mirror = &mirror->mirror;
    glGenTextures(1, &mirror->texture);
    rt_gfx_counters(gfx)->live_objects++;
    glBindTexture(GL_TEXTURE_2D, mirror->texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    void *padded = memcpy(rt_alloc(bytes, 1), morphs->values, rt_block_bytes(morphs, morphs->count));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, MORPH_ROW, (GLsizei)full_rows + 1, 0, GL_RGBA, GL_FLOAT, padded);
    free(padded);
    return true;
}

static bool bind_morphs(RtGfx *gfx, RtSkin *skin, RtError *error) {
    glActiveTexture(GL_TEXTURE0 + MORPH_UNIT);
    bool is_ready = skin->resource.mirror || upload_morphs(gfx, skin, error);
    if (is_ready) {
        glBindTexture(GL_TEXTURE_2D, ((SkinMirror *)skin->resource.mirror)->texture);
    }
    glActiveTexture(GL_TEXTURE0);
    return is_ready;
}

void rt_gl_locate_pose(RtGlProgram *gl) {
    static const char *const names[RT_SKIN_ATTRIBUTES] = {"rtE_bones", "rtE_boneWeights", "rtE_original"};
    for (int i = 0; i < RT_SKIN_ATTRIBUTES; i++) {
        gl->skin_attributes[i] = glGetAttribLocation(gl->name, names[i]);
    }
    glUniform1i(glGetUniformLocation(gl->name, "rtE_morphTexels"), MORPH_UNIT);
}

bool rt_gl_bind_pose(RtGfx *gfx, const RtSkinPose *pose, RtError *error) {
    RtSkin *skin = pose->skin;
    PoseBuffer *buffer = rt_gfx_part(gfx, &buffer_part);
    PoseBlock *block = &buffer->block;
    for (size_t bone = 0; bone < skin->bone_names.count; bone++) {
        mat4s rows = glms_mat4_transpose(pose->bones[bone]);
        memcpy(block->bone_rows[bone], &rows, sizeof block->bone_rows[bone]);
    }
    for (size_t i = 0; i < pose->morph_count; i++) {
        block->morphs[i][0] = (float)(2 * skin->original_count * pose->morphs[i].target);
        block->morphs[i][1] = pose->morphs[i].weight;
    }
    block->morphs[0][2] = (float)pose->morph_count;
    // A uniform block reads binding 0 unless it is told otherwise.
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer->name);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
    return pose->morph_count == 0 || bind_morphs(gfx, skin, error);
}
