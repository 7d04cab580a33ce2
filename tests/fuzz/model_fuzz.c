// Model files. Whatever is read can be flattened, to whole triangles, and posed.
#include "fuzz.h"
#include "model/obj/obj.h"
#include "model/pose.h"

static bool read_library(RtImport *import, const char *text, size_t size) {
    RtObjMaterials materials = {import};
    bool fits = rt_obj_define_materials(&materials, text, size);
    rt_obj_materials_free(&materials);
    return fits;
}

static void check_bending(const RtModel *model, const RtModelPiece *piece) {
    const RtModelPrimitive *primitive = &model->primitives.items[piece->primitive];
    size_t vertex_count = primitive->attributes[RT_MODEL_POSITIONS].count / 3;
    REQUIRE(piece->bones.count >= 1 && piece->bones.count <= RT_MODEL_MOST_BONES);
    rt_array_each (bone, &piece->bones) {
        REQUIRE(bone->node < model->nodes.count);
    }
    for (size_t i = 0; piece->is_skinned && i < vertex_count; i++) {
        const RtModelInfluence *influence = &primitive->influences.items[i];
        float sum = 0;
        for (int j = 0; j < 4; j++) {
            REQUIRE(influence->bones[j] < piece->bones.count && influence->weights[j] >= 0);
            sum += influence->weights[j];
        }
        REQUIRE(fabsf(sum - 1) < 1e-6F);
    }
    REQUIRE(primitive->morphs.count <= model->nodes.items[piece->node].morph_count);
    float *moves = rt_alloc(vertex_count, 8 * sizeof *moves);
    for (size_t target = 0; target < primitive->morphs.count; target++) {
        rt_model_flatten_morph(model, piece, target, moves);
    }
    free(moves);
}

static void check_clips(const RtModel *model) {
    float *pose = rt_alloc(model->rest.count + 1, sizeof *pose);
    mat4s *worlds = rt_alloc(model->nodes.count + 1, sizeof *worlds);
    rt_array_each (clip, &model->clips) {
        for (int step = -1; step <= 4; step++) {
            rt_pose_sample(pose, clip, clip->length * (step / 3.0));
            rt_pose_mix(model, pose, model->rest.items, 0.25, 0, model->nodes.count);
            rt_pose_place(model, pose, worlds);
        }
    }
    free(worlds);
    free(pose);
}

static void check_pieces(const RtModel *model) {
    RtFlatPiece flat = {0};
    rt_array_each (piece, &model->pieces) {
        check_bending(model, piece);
        rt_model_flatten(model, piece, &flat);
        REQUIRE(flat.vertex_count % 3 == 0);
        REQUIRE(flat.picture == RT_MODEL_NONE || flat.picture < model->pictures.count);
        for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
            size_t count = flat.attributes[i].count;
            REQUIRE(count == flat.vertex_count * rt_model_components[i] || (i == RT_MODEL_TEX_COORDS && count == 0));
        }
    }
    rt_flat_piece_free(&flat);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    bool (*const readers[])(RtImport *, const char *, size_t) = {rt_import_gltf, rt_import_obj, read_library};
    char *bytes = rt_copy(data, size);
    for (size_t i = 0; i < RT_COUNT(readers); i++) {
        RtModel model = {0};
        if (readers[i](&(RtImport){&model, .path = "/model", .bytes_left = 1 << 20}, bytes, size)) {
            check_pieces(&model);
            check_clips(&model);
        }
        rt_model_free(&model);
    }
    free(bytes);
    return 0;
}
