// Alone in its file, so that web/small.c can take its place.
#include "files/names.h"
#include "model/import.h"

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
