// Model files. Whatever is read can be flattened, to whole triangles.
#include "fuzz.h"
#include "model/obj/obj.h"

static bool read_library(RtImport *import, const char *text, size_t size) {
    RtObjMaterials materials = {import};
    bool fits = rt_obj_define_materials(&materials, text, size);
    rt_obj_materials_free(&materials);
    return fits;
}

static void check_pieces(const RtModel *model) {
    RtFlatPiece flat = {0};
    rt_array_each (piece, &model->pieces) {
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
        }
        rt_model_free(&model);
    }
    free(bytes);
    return 0;
}
