#include "aim/pick/moved.h"

#include "aim/pick/camera.h"

typedef struct MovedMesh {
    RtResource resource;
    RtResource *snapshot; // held, so that the addresses that went into `key` stay in use
    uint64_t key;
    bool is_local;  // `corners` are in the mesh's own coordinates; otherwise in the world's
    float *corners; // nine for each triangle
    size_t triangle_count;
    RtMeshTree *tree;
    size_t charged;
} MovedMesh;

// Places what is in the world already.
static const RtDraw unmoved = {.model = {.m00 = 1, .m11 = 1, .m22 = 1, .m33 = 1}};

static void destroy_moved(RtResource *resource) {
    MovedMesh *moved = (MovedMesh *)resource;
    rt_budget_give(moved->tree->budget, moved->charged);
    rt_release(&moved->tree->resource);
    rt_release(moved->snapshot);
    free(moved->corners);
    free(moved);
}

static void release_moved(void *moved) {
    rt_release(moved);
}

void rt_moved_meshes_advance(RtMovedMeshes *meshes) {
    rt_map_free(&meshes->previous.by_inputs, NULL);
    rt_map_free(&meshes->previous.by_draw, release_moved);
    meshes->previous = meshes->latest;
    meshes->latest = (RtMovedFrame){0};
}

// A block that a snapshot holds never changes, so its address stands for its contents. A picture may change at any
// time.
static uint64_t hash_inputs(const RtRecord *record, const RtDraw *draw, RtProgramTraits traits) {
    const RtMeshShading *shading = rt_draw_mesh(draw)->shading;
    const RtShader *shader = &shading->shader;
    const uintptr_t sizes[] = {(uintptr_t)shader->program, shading->vertex_count, (uintptr_t)shading->instances,
                               (uintptr_t)shading->pose};
    uint64_t hash = rt_hash(sizes, sizeof sizes, 0);
    hash = rt_hash(shader->values->values, shader->program->value_count * sizeof(float), hash);
    for (size_t i = 0; i < shader->program->attributes.count; i++) {
        const uintptr_t input[] = {(uintptr_t)shading->inputs[i].block, shading->inputs[i].instanced};
        hash = rt_hash(input, sizeof input, hash);
    }
    if (traits.reads_textures) {
        const uint64_t occasion[] = {record->serial, (uint64_t)(draw - record->draws.items)};
        hash = rt_hash(occasion, sizeof occasion, hash);
    }
    if (!traits.is_local) {
        const RtCamera *camera = &record->cameras.items[draw->camera];
        const mat4s matrices[] = {camera->projection, camera->view, draw->model};
        hash = rt_hash(matrices, sizeof matrices, hash);
    }
    return hash;
}

// Undoes the camera, or given NULL only divides by w. In perspective, w gives the depth far more exactly than z does.
static RtVec3 from_clip_space(const RtView *view, vec4s clip) {
    if (view && !view->orthographic) {
        return rt_mat4_point(&view->unproject, (RtVec3){clip.x, clip.y, clip.w});
    }
    RtVec3 divided = rt_vec3_scale((RtVec3){clip.x, clip.y, clip.z}, clip.w > 0 ? 1.0 / clip.w : NAN);
    return view ? rt_mat4_point(&view->unproject, divided) : divided;
}

static bool read_back(MovedMesh *moved, const RtRendererHooks *renderer, const RtCamera *camera, const RtDraw *draw,
                      RtError *error) {
    size_t count = moved->triangle_count * 3;
    RtView view;
    moved->tree->is_current = false;
    moved->tree->bounds = rt_bounds_empty();
    if (count == 0 || (!moved->is_local && !rt_camera_view(camera, &view))) {
        return true;
    }
    if (!rt_budget_take(moved->tree->budget, count * sizeof(vec4s), error)) {
        return false;
    }
    mat4s transform =
        moved->is_local ? unmoved.model : glms_mat4_mul(glms_mat4_mul(camera->projection, camera->view), draw->model);
    vec4s *positions = rt_realloc(NULL, count, sizeof *positions);
    bool captured = renderer->capture(renderer->context, rt_draw_mesh(draw), &transform, positions, error);
    if (captured) {
        for (size_t i = 0; i < count; i++) {
            RtFloat4 corner = rt_float4_from(from_clip_space(moved->is_local ? NULL : &view, positions[i]));
            memcpy(moved->corners + i * 3, &corner, 3 * sizeof(float));
        }
        moved->tree->bounds = rt_triangles_measure(moved->corners, moved->triangle_count);
    }
    free(positions);
    rt_budget_give(moved->tree->budget, count * sizeof(vec4s));
    return captured;
}

// Room for a draw's triangles. If the draw in its place a frame ago had as many, and nothing else needs those, its room
// is taken over: its tree then needs only refitting.
static MovedMesh *make_room(RtMovedFrame *previous, uint32_t index, const RtMeshSnapshot *mesh, RtError *error) {
    size_t count = mesh->shading->vertex_count / 3 * (size_t)mesh->shading->instances;
    MovedMesh *moved = rt_map_get(&previous->by_draw, index);
    if (moved && moved->resource.references == 1 && moved->triangle_count == count) {
        rt_map_remove(&previous->by_inputs, moved->key);
        return rt_map_remove(&previous->by_draw, index);
    }
    // In 32 bits, the largest draws have more bytes than a size can count.
    size_t bytes =
        count > SIZE_MAX / 64 ? SIZE_MAX : sizeof(MovedMesh) + sizeof(RtMeshTree) + count * 9 * sizeof(float);
    if (!rt_budget_take(mesh->budget, bytes, error)) {
        return NULL;
    }
    moved = rt_new(MovedMesh);
    *moved = (MovedMesh){
        .resource = {.references = 1, .destroy = destroy_moved},
        .corners = rt_realloc(NULL, count * 9 + 1, sizeof(float)),
        .triangle_count = count,
        .tree = rt_mesh_tree_create(mesh->budget),
        .charged = bytes,
    };
    return moved;
}

// Returns a reference, or NULL.
static MovedMesh *obtain(RtMovedMeshes *meshes, const RtRendererHooks *renderer, const RtRecord *record, uint32_t index,
                         RtError *error) {
    const RtDraw *draw = &record->draws.items[index];
    RtProgramTraits traits = renderer->traits(rt_draw_mesh(draw)->shading->shader.program);
    uint64_t key = hash_inputs(record, draw, traits);
    MovedMesh *moved = rt_map_get(&meshes->latest.by_inputs, key);
    moved = moved ? moved : rt_map_get(&meshes->previous.by_inputs, key);
    if (moved) {
        return (MovedMesh *)rt_retain(&moved->resource);
    }
    moved = make_room(&meshes->previous, index, rt_draw_mesh(draw), error);
    if (!moved) {
        return NULL;
    }
    rt_release(moved->snapshot);
    moved->snapshot = rt_retain(draw->snapshot);
    moved->key = key;
    moved->is_local = traits.is_local;
    if (!read_back(moved, renderer, &record->cameras.items[draw->camera], draw, error)) {
        rt_release(&moved->resource);
        return NULL;
    }
    return moved;
}

bool rt_moved_meshes_find(RtMovedMeshes *meshes, const RtRendererHooks *renderer, const RtRecord *record,
                          uint32_t index, RtDrawnMesh *drawn, RtError *error) {
    MovedMesh *moved = rt_map_get(&meshes->latest.by_draw, index);
    if (!moved) {
        moved = obtain(meshes, renderer, record, index, error);
        if (!moved) {
            return false;
        }
        rt_map_set(&meshes->latest.by_draw, index, moved);
        rt_map_set(&meshes->latest.by_inputs, moved->key, moved);
    }
    const RtDraw *draw = &record->draws.items[index];
    *drawn = (RtDrawnMesh){rt_draw_mesh(draw), moved->is_local ? draw : &unmoved, moved->corners, moved->triangle_count,
                           moved->tree};
    return true;
}
