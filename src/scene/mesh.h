// Meshes: triangle lists, with or without indices, and the snapshots that their draws leave in the frame record.
#pragma once
#include "scene/shader.h"
#include "scene/skin.h"

#define RT_MOST_VERTICES 50000000
#define RT_MOST_DRAWN_VERTICES 200000000 // over all the instances of one draw, which nothing can interrupt

// Fails past RT_MOST_VERTICES.
bool rt_mesh_check_size(size_t count, RtError *error);

// One attribute's values. Scripts can hold it after its mesh has gone.
typedef struct RtMeshBuffer {
    int references;
    RtBlock *block;
    bool instanced; // it advances once an instance, not once a vertex
    // For snapshots of an indexed mesh: `block` with an element for each index, and the two blocks it was made from.
    RtBlock *expanded, *expanded_block, *expanded_indices;
} RtMeshBuffer;

// An empty buffer. `components` is 1 to 4, or 16. Returns NULL past the budget.
RtMeshBuffer *rt_mesh_buffer_create(int components, RtBudget *budget, RtError *error);
RtMeshBuffer *rt_mesh_buffer_retain(RtMeshBuffer *buffer);
void rt_mesh_buffer_release(RtMeshBuffer *buffer);
// As rt_block_resize, and fails past RT_MOST_VERTICES.
bool rt_mesh_buffer_resize(RtMeshBuffer *buffer, size_t count, RtError *error);

// The buffer's elements in the order of `indices`, with zeros for those past its end. The result is kept until either
// changes, and no reference is taken. Returns NULL past the budget.
RtBlock *rt_mesh_buffer_expand(RtMeshBuffer *buffer, RtBlock *indices, RtError *error);

// The faces that a mesh drops. Anticlockwise on screen is the front.
typedef enum RtMeshCulling {
    RT_MESH_CULL_NONE,
    RT_MESH_CULL_FRONT,
    RT_MESH_CULL_BACK,
} RtMeshCulling;

typedef struct RtCustomBuffer {
    char *name;
    RtMeshBuffer *buffer;
} RtCustomBuffer;

// The triangles of a mesh at one time. Snapshots share it for as long as the positions stay the same.
typedef struct RtGeometry {
    int references;
    RtBlock *positions;    // 3 components; any float, NaN too
    size_t triangle_count; // `positions` has at least three times as many elements
    RtResource *cache;     // for targeting to fill with a reference: a BVH of these triangles
    struct RtGeometryLineage *lineage;
} RtGeometry;

// The `cache` left by an earlier geometry of the same mesh that is gone, or NULL. The caller takes it over: to
// refit it if it has as many triangles, or else to release it.
RtResource *rt_geometry_take_old_cache(RtGeometry *geometry);

// Where one attribute of a draw comes from.
typedef struct RtMeshInput {
    RtBlock *block; // NULL or empty reads as (0, 0, 0, 1); it may be shorter than the draw
    bool instanced;
} RtMeshInput;

// All that a custom shader needs to draw a mesh.
typedef struct RtMeshShading {
    RtShader shader;
    RtMeshInput inputs[RT_MOST_ATTRIBUTES]; // in the order of the program's attributes
    RtBlock *indices;                       // or NULL, as it always is in a snapshot
    size_t vertex_count;                    // the elements that the draw may read; without indices, a multiple of 3
    int instances;                          // at least 1
    bool smooth;                            // what RT_FILTER_DEFAULT means
    RtSampler sampler;                      // for the mesh's own texture
    bool keeps_depth;                       // it is tested against the depth buffer, but writes nothing there
    bool moves_texels;                      // so the texture's holes are not where the mesh has them
    RtSkinPose *pose;                       // or NULL. The shader gets `position` and `normal` as it has them
} RtMeshShading;

// A mesh as it was drawn. Editing or destroying the mesh or its shader leaves it alone; images are not copied.
// It has no indices: each triangle has three elements of its own.
typedef struct RtMeshSnapshot {
    RtResource resource;
    RtGeometry *geometry;
    RtBlock *tex_coords; // NULL unless every vertex of the geometry has one
    RtImage *texture;    // or NULL
    RtSampler sampler;
    float alpha_cutoff;
    RtMeshCulling culling;
    RtResource *parts; // or NULL
    RtSkin *skin;      // or NULL
    RtSkinPose *pose;  // or NULL. With one, `geometry` has the triangles as they were before it bent them
    bool custom_shader;
    // NULL when `geometry` tells what the draw covers. Otherwise only the renderer can: the shader moves vertices
    // or texels, discards fragments or draws instances.
    RtMeshShading *shading;
    RtBudget *budget;
} RtMeshSnapshot;

// A plain value that owns a reference to each of its parts.
typedef struct RtMesh {
    RtMeshBuffer *buffers[RT_STANDARD_BUFFERS]; // their lengths may differ
    RT_ARRAY(RtCustomBuffer) custom;
    RtBlock *indices;        // NULL, or a uint32_t's bits in each element; see rt_mesh_set_indices
    size_t indexed_vertices; // one more than the highest of those
    RtImage *texture;        // or NULL
    RtSampler sampler;       // how that is read
    bool linear_colors;      // without a custom shader: its colours are linear light, as a glTF model's are
    float alpha_cutoff;      // likewise. Above 0, what is less opaque is a hole, and the rest is solid
    bool cuts_by_color;      // its vertices have a say in that, so only the renderer can tell where the holes are
    RtMeshCulling culling;
    RtResource *material;   // NULL, or how it takes light (draw/lit/light.h)
    RtResource *parts;      // for targeting to fill. Snapshots share it, so replace it instead of editing it
    RtSkin *skin;           // or NULL
    RtSkinPose *pose;       // NULL but while it is drawn bent, when `skin` has an element for each of its vertices
    RtMeshSnapshot *latest; // the last snapshot without shading or a pose
    RtBudget *budget;
} RtMesh;

// Makes a zeroed mesh an empty one. Even after a failure, it needs rt_mesh_free.
bool rt_mesh_init(RtMesh *mesh, RtBudget *budget, RtError *error);
void rt_mesh_free(RtMesh *mesh);

static inline RtBlock *rt_mesh_block(const RtMesh *mesh, RtStandardBuffer which) {
    return mesh->buffers[which]->block;
}

static inline size_t rt_mesh_size(const RtMesh *mesh) {
    return rt_mesh_block(mesh, RT_MESH_POSITIONS)->count;
}

// Replaces one buffer with `count` elements copied from `values`.
bool rt_mesh_set(RtMesh *mesh, RtStandardBuffer which, const float *values, size_t count, RtError *error);
// Makes each three of `indices`, which count from 0, a triangle. Given NULL, each three vertices are one again. Fails,
// changing nothing, for an index past the last vertex. If a buffer shrinks later, what it lacks reads as zeros.
bool rt_mesh_set_indices(RtMesh *mesh, const uint32_t *indices, size_t count, RtError *error);
// Takes a reference to `texture`, which may be NULL.
void rt_mesh_set_texture(RtMesh *mesh, RtImage *texture);
// Resizes every buffer. Past the budget, it may leave some of them as they were.
bool rt_mesh_resize(RtMesh *mesh, size_t count, RtError *error);
// False if the colours, or the texture coordinates of a textured mesh, exist and do not match the vertices in number.
bool rt_mesh_is_valid(const RtMesh *mesh);

// The buffer of a standard or custom attribute, or NULL.
RtMeshBuffer *rt_mesh_find_buffer(const RtMesh *mesh, const char *name);
void rt_mesh_drop_custom_buffers(RtMesh *mesh);
// Gives each custom attribute of `program` a buffer, sized to the vertices, unless it has one of the right type.
bool rt_mesh_add_custom_buffers(RtMesh *mesh, const RtProgram *program, RtError *error);

// Fills in what the mesh gives the shader of `shading`: the inputs, indices, vertex count, sampler and pose. It takes
// no references, so they last until the next edit.
void rt_mesh_find_inputs(const RtMesh *mesh, RtMeshShading *shading);
// The vertices that one instance runs through the shader: three for each triangle.
static inline size_t rt_shading_corners(const RtMeshShading *shading) {
    return shading->indices ? shading->indices->count : shading->vertex_count;
}

// Returns a reference to a snapshot of a draw, or NULL past the budget. `shading` is NULL without a custom shader.
RtMeshSnapshot *rt_mesh_snapshot(RtMesh *mesh, const RtMeshShading *shading, RtError *error);
