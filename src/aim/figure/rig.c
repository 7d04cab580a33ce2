#include "aim/figure/rig.h"

#include "platform/aligned.h"

// A little more than the tree, the vertices and the rest come to, and than building them takes.
#define BYTES_PER_TRIANGLE 200
// In shaping the tree, bones are set this many times as far apart as they are, so that a branch has few bones.
#define BONE_SPACING 8

static void destroy_rig(RtResource *resource) {
    RtRig *rig = (RtRig *)resource;
    rt_array_each (spare, &rig->spares) {
        (*spare)->triangles.bvh.items = NULL; // the rig's
        rt_triangles_free(&(*spare)->triangles);
        free((*spare)->corners);
        free(*spare);
    }
    rt_budget_give(rig->positions->budget, rig->charged);
    rt_block_release(rig->positions);
    rt_bvh_free(&rig->tree);
    free(rig->node_slots);
    rt_array_free(&rig->spares);
    rt_array_free(&rig->bone_boxes);
    rt_array_free(&rig->morph_reach);
    rt_array_free(&rig->pieces);
    rt_array_free(&rig->piece_boxes);
    rt_array_free(&rig->vertices);
    rt_array_free(&rig->triangles);
    free(rig);
}

static RtRigVertex vertex_at(const RtRig *rig, const RtSkin *skin, size_t index) {
    const float *position = rt_block_at(rig->positions, index);
    RtRigVertex vertex = {{position[0], position[1], position[2]},
                          .original = (uint32_t)*rt_block_at(skin->originals, index)};
    for (int i = 0; i < 4; i++) {
        vertex.weights[i] = rt_block_at(skin->weights, index)[i];
        vertex.bones[i] = (uint8_t)rt_block_at(skin->bones, index)[i];
    }
    return vertex;
}

// The bounds of the vertices that each bone touches.
typedef struct BoneBounds {
    RtBounds of[RT_MOST_BONES];
    size_t count;
} BoneBounds;

static void clear_bone_bounds(BoneBounds *bounds, const RtSkin *skin) {
    bounds->count = skin->bone_names.count;
    for (size_t bone = 0; bone < bounds->count; bone++) {
        bounds->of[bone] = rt_bounds_empty();
    }
}

static void add_to_bone_bounds(BoneBounds *bounds, const RtRigVertex *vertex) {
    for (int i = 0; i < 4 && rt_float4_is_usable(vertex->position); i++) {
        bounds->of[vertex->bones[i]] = rt_bounds_add(bounds->of[vertex->bones[i]], vertex->position);
    }
}

static void append_boxes(RtBoneBoxes *boxes, const BoneBounds *bounds) {
    for (uint32_t bone = 0; bone < bounds->count; bone++) {
        RtBounds box = bounds->of[bone];
        if (!rt_bounds_is_empty(box)) {
            RtFloat4 blur = rt_bounds_magnitude(box) * RT_SKINNING_BLUR;
            *rt_array_push(boxes) = (RtBoneBox){(box.min + box.max) / 2, (box.max - box.min) / 2 + blur, bone};
        }
    }
}

static RtRig *create_rig(RtBlock *positions, const RtSkin *skin) {
    RtRig *rig = rt_new(RtRig);
    *rig = (RtRig){.resource = {.references = 1, .destroy = destroy_rig}, .positions = rt_block_retain(positions)};
    BoneBounds bounds;
    clear_bone_bounds(&bounds, skin);
    for (size_t i = 0; i < positions->count; i++) {
        RtRigVertex vertex = vertex_at(rig, skin, i);
        add_to_bone_bounds(&bounds, &vertex);
    }
    append_boxes(&rig->bone_boxes, &bounds);
    for (size_t target = 0; target < skin->morph_count; target++) {
        RtFloat4 reach = {0};
        for (size_t original = 0; original < skin->original_count; original++) {
            RtFloat4 move;
            memcpy(&move, rt_skin_morph(skin, target, original), sizeof move);
            reach = rt_float4_max(rt_float4_abs(move), reach);
        }
        *rt_array_push(&rig->morph_reach) = reach;
    }
    return rig;
}

RtRig *rt_rig_of(const RtMeshSnapshot *mesh) {
    RtSkin *skin = mesh->pose->skin;
    if (!skin->cache || ((RtRig *)skin->cache)->positions != mesh->geometry->positions) {
        rt_release(skin->cache);
        skin->cache = &create_rig(mesh->geometry->positions, skin)->resource;
    }
    return (RtRig *)skin->cache;
}

static void shape_tree(RtRig *rig, const RtSkin *skin, size_t count) {
    RtFloat4 shifts[RT_MOST_BONES] = {0};
    rt_array_each (box, &rig->bone_boxes) {
        shifts[box->bone] = box->center * (float)(BONE_SPACING - 1);
    }
    RtBounds *boxes = rt_realloc(NULL, count, sizeof *boxes);
    for (size_t i = 0; i < count; i++) {
        RtBounds box = rt_triangles_measure(rt_block_at(rig->positions, 3 * i), 1);
        RtFloat4 shift = shifts[(size_t)*rt_block_at(skin->bones, 3 * i)];
        RtBounds shifted = {box.min + shift, box.max + shift};
        boxes[i] = rt_float4_is_usable(rt_bounds_magnitude(shifted)) ? shifted : box;
    }
    rt_bvh_build(&rig->tree, boxes, count, RT_BVH_WIDTH);
    free(boxes);
}

typedef struct Cutting {
    RtRig *rig;
    const RtSkin *skin;
    uint32_t *latest; // for each original vertex, one more than the place of its latest copy in the rig
} Cutting;

// The last piece's vertex for a corner of the mesh. Corners share one unless a program has moved them apart.
static uint16_t share_vertex(const Cutting *cutting, size_t corner) {
    RtRig *rig = cutting->rig;
    uint32_t first = rig->pieces.items[rig->pieces.count - 1].vertices.first;
    RtRigVertex vertex = vertex_at(rig, cutting->skin, corner);
    uint32_t *latest = &cutting->latest[vertex.original];
    const RtFloat4 *known = *latest > first ? &rig->vertices.items[*latest - 1].position : NULL;
    if (!known || (*known)[0] != vertex.position[0] || (*known)[1] != vertex.position[1] ||
        (*known)[2] != vertex.position[2]) {
        *rt_array_push(&rig->vertices) = vertex;
        *latest = (uint32_t)rig->vertices.count;
    }
    return (uint16_t)(*latest - 1 - first);
}

static void gather_triangles(const Cutting *cutting, uint32_t child) {
    RtRig *rig = cutting->rig;
    for (int i = 0; child != RT_BVH_NONE && i < RT_BVH_WIDTH; i++) {
        if (!(child & RT_BVH_LEAF)) {
            gather_triangles(cutting, rig->tree.nodes[child].children[i]);
            continue;
        }
        RtRigTriangle triangle = {rig->tree.items[(size_t)(child & ~RT_BVH_LEAF) * RT_BVH_WIDTH + (size_t)i]};
        if (triangle.number != RT_BVH_NONE) {
            for (size_t corner = 0; corner < 3; corner++) {
                triangle.corners[corner] = share_vertex(cutting, 3 * (size_t)triangle.number + corner);
            }
            *rt_array_push(&rig->triangles) = triangle;
        }
    }
}

static void add_piece(const Cutting *cutting, uint32_t child, RtRigSlot slot) {
    RtRig *rig = cutting->rig;
    RtRigPiece *piece = rt_array_push(&rig->pieces);
    *piece = (RtRigPiece){child, slot, .boxes = {(uint32_t)rig->piece_boxes.count},
                          .vertices = {(uint32_t)rig->vertices.count}, .triangles = {(uint32_t)rig->triangles.count}};
    gather_triangles(cutting, child);
    BoneBounds bounds;
    clear_bone_bounds(&bounds, cutting->skin);
    for (size_t i = piece->vertices.first; i < rig->vertices.count; i++) {
        add_to_bone_bounds(&bounds, &rig->vertices.items[i]);
    }
    append_boxes(&rig->piece_boxes, &bounds);
    piece->boxes.count = (uint32_t)rig->piece_boxes.count - piece->boxes.first;
    piece->vertices.count = (uint32_t)rig->vertices.count - piece->vertices.first;
    piece->triangles.count = (uint32_t)rig->triangles.count - piece->triangles.first;
}

// It stops counting once they are too many for a piece.
static int count_leaves(const RtBvh *tree, uint32_t child) {
    if (child & RT_BVH_LEAF) {
        return child != RT_BVH_NONE;
    }
    int count = 0;
    for (int i = 0; i < RT_BVH_WIDTH && count <= RT_PIECE_LEAVES; i++) {
        count += count_leaves(tree, tree->nodes[child].children[i]);
    }
    return count;
}

static void cut_branch(const Cutting *cutting, uint32_t child, RtRigSlot slot) {
    RtRig *rig = cutting->rig;
    if (count_leaves(&rig->tree, child) <= RT_PIECE_LEAVES) {
        add_piece(cutting, child, slot);
        return;
    }
    rig->node_slots[child] = slot;
    for (uint32_t i = 0; i < RT_BVH_WIDTH; i++) {
        if (rig->tree.nodes[child].children[i] != RT_BVH_NONE) {
            cut_branch(cutting, rig->tree.nodes[child].children[i], child * RT_BVH_WIDTH + i);
        }
    }
}

static RtBounds no_bounds(void *context, uint32_t leaf) {
    (void)context;
    (void)leaf;
    return rt_bounds_empty();
}

static bool charge(RtRig *rig, size_t count, size_t item_size, RtError *error) {
    size_t bytes = count > SIZE_MAX / item_size ? SIZE_MAX : count * item_size;
    bool fits = rt_budget_take(rig->positions->budget, bytes, error);
    rig->charged += fits ? bytes : 0;
    return fits;
}

bool rt_rig_cut(RtRig *rig, const RtSkin *skin, RtError *error) {
    size_t count = rig->positions->count / 3;
    if (rig->pieces.count > 0) {
        return true;
    }
    if (!charge(rig, count, BYTES_PER_TRIANGLE, error)) {
        return false;
    }
    shape_tree(rig, skin, count);
    rt_bvh_fit(&rig->tree, no_bounds, NULL);
    rig->node_slots = rt_alloc(rig->tree.node_count + 1, sizeof *rig->node_slots);
    Cutting cutting = {rig, skin, rt_alloc(skin->original_count, sizeof(uint32_t))};
    cut_branch(&cutting, rig->tree.root, RT_BVH_NONE);
    free(cutting.latest);
    return true;
}

static RtSkinned *create_room(RtRig *rig, RtError *error) {
    RtTriangles triangles = {rig->tree, .count = rig->triangles.count};
    if (!charge(rig, 1, rt_triangles_bytes(&triangles) + triangles.count * 9 * sizeof(float), error)) {
        return NULL;
    }
    triangles.bvh.nodes = rt_alloc_aligned(rig->tree.node_count, sizeof(RtBvhNode));
    for (size_t i = 0; i < rig->tree.node_count; i++) {
        triangles.bvh.nodes[i] = rig->tree.nodes[i];
    }
    triangles.packs = rt_alloc_aligned(rig->tree.leaf_count, sizeof(RtTrianglePack));
    RtSkinned *room = rt_new(RtSkinned);
    *room = (RtSkinned){triangles, rt_realloc(NULL, triangles.count, 9 * sizeof(float))};
    return room;
}

RtSkinned *rt_rig_take_room(RtRig *rig, RtError *error) {
    if (rig->spares.count == 0) {
        return create_room(rig, error);
    }
    RtSkinned *room = rig->spares.items[--rig->spares.count];
    RtBvh *tree = &room->triangles.bvh;
    // Each piece that was skinned has boxes all the way up to the root.
    rt_array_each (piece, &rig->pieces) {
        for (RtRigSlot slot = piece->slot;
             slot != RT_BVH_NONE &&
             !rt_bounds_is_empty(rt_bvh_child_bounds(&tree->nodes[slot / RT_BVH_WIDTH], slot % RT_BVH_WIDTH));
             slot = rig->node_slots[slot / RT_BVH_WIDTH]) {
            rt_rig_set_slot(tree, slot, rt_bounds_empty());
        }
    }
    return room;
}
