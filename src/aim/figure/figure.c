#include "aim/figure/rig.h"

typedef struct PosedPiece {
    RtBounds rough;
    bool is_skinned;
    bool is_measured; // in the course of rt_figure_bounds
} PosedPiece;

// What a pose's `cache` points to.
typedef struct Figure {
    RtResource resource;
    RtRig *rig; // a reference is held
    const RtSkinPose *pose;
    RtFloat4 morph_reach;
    RtBounds rough, exact;
    bool has_exact;
    PosedPiece *pieces; // NULL until a query comes that near
    RtSkinned *skinned; // likewise
    size_t skinned_count;
} Figure;

static void destroy_figure(RtResource *resource) {
    Figure *figure = (Figure *)resource;
    RtRig *rig = figure->rig;
    if (figure->skinned) {
        *rt_array_push(&rig->spares) = figure->skinned;
    }
    rt_budget_give(rig->positions->budget, figure->pieces ? rig->pieces.count * sizeof *figure->pieces : 0);
    free(figure->pieces);
    rt_release(&rig->resource);
    free(figure);
}

static inline RtFloat4 column_of(const RtSkinPose *pose, size_t bone, int column) {
    RtFloat4 values;
    memcpy(&values, &pose->bones[bone].col[column], sizeof values);
    return values;
}

static RtBounds bound_boxes(const Figure *figure, const RtBoneBox *boxes, size_t count) {
    RtBounds bounds = rt_bounds_empty();
    for (const RtBoneBox *box = boxes; box < boxes + count; box++) {
        RtFloat4 half = box->half_size + figure->morph_reach;
        RtFloat4 center = column_of(figure->pose, box->bone, 3);
        RtFloat4 reach = {0};
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; axis++) {
            RtFloat4 column = column_of(figure->pose, box->bone, axis);
            center += column * box->center[axis];
            reach += rt_float4_abs(column) * half[axis];
        }
        bounds = rt_bounds_join((RtBounds){center - reach, center + reach}, bounds); // in this order, NaN is left out
    }
    if (rt_bounds_is_empty(bounds)) {
        return bounds;
    }
    RtFloat4 blur = rt_bounds_magnitude(bounds) * RT_SKINNING_BLUR;
    RtFloat4 largest = {RT_LARGEST_COORDINATE, RT_LARGEST_COORDINATE, RT_LARGEST_COORDINATE};
    return (RtBounds){rt_float4_max(bounds.min - blur, -largest), rt_float4_min(bounds.max + blur, largest)};
}

static Figure *figure_of(const RtMeshSnapshot *mesh) {
    RtSkinPose *pose = mesh->pose;
    if (!pose->cache) {
        RtRig *rig = (RtRig *)rt_retain(&rt_rig_of(mesh)->resource);
        Figure *figure = rt_realloc(NULL, 1, sizeof *figure);
        *figure = (Figure){.resource = {.references = 1, .destroy = destroy_figure}, .rig = rig, .pose = pose};
        for (size_t i = 0; i < pose->morph_count; i++) {
            figure->morph_reach += rig->morph_reach.items[pose->morphs[i].target] * fabsf(pose->morphs[i].weight);
        }
        figure->rough = bound_boxes(figure, rig->bone_boxes.items, rig->bone_boxes.count);
        pose->cache = &figure->resource;
    }
    return (Figure *)pose->cache;
}

RtBounds rt_figure_rough_bounds(const RtMeshSnapshot *mesh) {
    return figure_of(mesh)->rough;
}

static bool bound_pieces(Figure *figure, RtError *error) {
    RtRig *rig = figure->rig;
    if (figure->pieces) {
        return true;
    }
    if (!rt_rig_cut(rig, figure->pose->skin, error) ||
        !rt_budget_take(rig->positions->budget, rig->pieces.count * sizeof *figure->pieces, error)) {
        return false;
    }
    figure->pieces = rt_realloc(NULL, rig->pieces.count, sizeof *figure->pieces);
    for (size_t i = 0; i < rig->pieces.count; i++) {
        RtRigSpan boxes = rig->pieces.items[i].boxes;
        figure->pieces[i] =
            (PosedPiece){boxes.count > 0 ? bound_boxes(figure, rig->piece_boxes.items + boxes.first, boxes.count)
                                         : rt_bounds_empty()};
    }
    return true;
}

static inline RtFloat4 skin_vertex(const RtSkinPose *pose, const RtRigVertex *vertex) {
    RtFloat4 position = vertex->position;
    for (size_t i = 0; i < pose->morph_count; i++) {
        RtFloat4 move;
        memcpy(&move, rt_skin_morph(pose->skin, pose->morphs[i].target, vertex->original), sizeof move);
        position += move * pose->morphs[i].weight;
    }
    RtFloat4 posed = {0};
    for (int i = 0; i < 4 && vertex->weights[i] > 0; i++) {
        size_t bone = vertex->bones[i];
        posed += (column_of(pose, bone, 0) * position[0] + column_of(pose, bone, 1) * position[1] +
                  column_of(pose, bone, 2) * position[2] + column_of(pose, bone, 3)) *
                 vertex->weights[i];
    }
    return posed;
}

static bool touches_bones(const RtRig *rig, const RtRigPiece *piece, const RtBoneSet *bones) {
    for (size_t i = 0; i < piece->boxes.count; i++) {
        if (rt_bone_set_has(bones, rig->piece_boxes.items[piece->boxes.first + i].bone)) {
            return true;
        }
    }
    return false;
}

// The piece not yet measured that may reach farthest past one face of `bounds`, or SIZE_MAX.
static size_t outermost_piece(const Figure *figure, RtBounds bounds, int axis, bool is_max) {
    size_t outermost = SIZE_MAX;
    float farthest = is_max ? bounds.max[axis] : -bounds.min[axis];
    for (size_t i = 0; i < figure->rig->pieces.count; i++) {
        const PosedPiece *piece = &figure->pieces[i];
        float reach = is_max ? piece->rough.max[axis] : -piece->rough.min[axis];
        if (reach > farthest && !piece->is_measured) {
            farthest = reach;
            outermost = i;
        }
    }
    return outermost;
}

static RtBounds measure_piece(Figure *figure, size_t index, const RtBoneSet *bones, RtBounds bounds) {
    RtRigSpan span = figure->rig->pieces.items[index].vertices;
    const RtRigVertex *vertices = figure->rig->vertices.items + span.first;
    for (const RtRigVertex *vertex = vertices; vertex < vertices + span.count; vertex++) {
        if (!bones || rt_bone_set_has(bones, vertex->bones[0])) {
            RtFloat4 posed = skin_vertex(figure->pose, vertex);
            bounds = rt_float4_is_usable(posed) ? rt_bounds_add(bounds, posed) : bounds;
        }
    }
    figure->pieces[index].is_measured = true;
    return bounds;
}

// The outermost piece at each face gives bounds that are nearly right, and most of the rest lie wholly within those.
static RtBounds measure(Figure *figure, const RtBoneSet *bones) {
    const RtRig *rig = figure->rig;
    for (size_t i = 0; i < rig->pieces.count; i++) {
        figure->pieces[i].is_measured = bones && !touches_bones(rig, &rig->pieces.items[i], bones);
    }
    RtBounds bounds = rt_bounds_empty();
    for (int face = 0; face < 6; face++) {
        size_t piece = outermost_piece(figure, bounds, face / 2, face % 2);
        bounds = piece == SIZE_MAX ? bounds : measure_piece(figure, piece, bones, bounds);
    }
    for (size_t i = 0; i < rig->pieces.count; i++) {
        RtBounds rough = figure->pieces[i].rough;
        RtFloat4 beyond = rt_float4_max(bounds.min - rough.min, rough.max - bounds.max);
        if (!figure->pieces[i].is_measured && (beyond[0] > 0 || beyond[1] > 0 || beyond[2] > 0)) {
            bounds = measure_piece(figure, i, bones, bounds);
        }
    }
    return bounds;
}

bool rt_figure_bounds(const RtMeshSnapshot *mesh, const RtBoneSet *bones, RtBounds *bounds, RtError *error) {
    Figure *figure = figure_of(mesh);
    *bounds = rt_bounds_empty();
    if (!bound_pieces(figure, error)) {
        return false;
    }
    if (!bones && !figure->has_exact) {
        figure->exact = measure(figure, NULL);
        figure->has_exact = true;
    }
    *bounds = bones ? measure(figure, bones) : figure->exact;
    return true;
}

static void skin_piece(Figure *figure, size_t index) {
    const RtRig *rig = figure->rig;
    const RtRigPiece *piece = &rig->pieces.items[index];
    RtFloat4 posed[RT_PIECE_CORNERS];
    for (size_t i = 0; i < piece->vertices.count; i++) {
        posed[i] = skin_vertex(figure->pose, &rig->vertices.items[piece->vertices.first + i]);
    }
    RtSkinned *skinned = figure->skinned;
    for (size_t i = 0; i < piece->triangles.count; i++) {
        const RtRigTriangle *triangle = &rig->triangles.items[piece->triangles.first + i];
        for (size_t corner = 0; corner < 3; corner++) {
            memcpy(skinned->corners + 9 * (size_t)triangle->number + 3 * corner, &posed[triangle->corners[corner]],
                   3 * sizeof(float));
        }
    }
    RtBvh *tree = &skinned->triangles.bvh;
    RtBounds box = rt_triangles_fit_branch(&skinned->triangles, skinned->corners, piece->child);
    for (RtRigSlot slot = piece->slot; slot != RT_BVH_NONE; slot = rig->node_slots[slot / RT_BVH_WIDTH]) {
        box = rt_bounds_join(box, rt_bvh_child_bounds(&tree->nodes[slot / RT_BVH_WIDTH], slot % RT_BVH_WIDTH));
        rt_rig_set_slot(tree, slot, box);
    }
    figure->pieces[index].is_skinned = true;
    figure->skinned_count++;
}

// An RtReach by axis, widened by as much as a walk may stray.
typedef struct Slabs {
    double origin[3], rate[3], spread[3];
    double near, far;
} Slabs;

static Slabs slabs_of(const RtReach *reach, RtBounds whole) {
    double size = rt_vec3_sum_of_sizes(rt_vec3_from(rt_bounds_magnitude(whole))) + rt_vec3_sum_of_sizes(reach->spread);
    double blur = 256 * RT_FLOAT_BLUR * size + RT_FLOAT_BLUR * rt_vec3_sum_of_sizes(reach->origin);
    return (Slabs){{reach->origin.x, reach->origin.y, reach->origin.z},
                   {1 / reach->dir.x, 1 / reach->dir.y, 1 / reach->dir.z},
                   {reach->spread.x + blur, reach->spread.y + blur, reach->spread.z + blur},
                   reach->near,
                   reach->far};
}

static bool reaches(const Slabs *slabs, RtBounds box) {
    double near = slabs->near;
    double far = slabs->far;
    for (int axis = 0; axis < 3; axis++) {
        double low = (box.min[axis] - slabs->spread[axis] - slabs->origin[axis]) * slabs->rate[axis];
        double high = (box.max[axis] + slabs->spread[axis] - slabs->origin[axis]) * slabs->rate[axis];
        double enter = slabs->rate[axis] < 0 ? high : low;
        double leave = slabs->rate[axis] < 0 ? low : high;
        near = enter > near ? enter : near;
        far = leave < far ? leave : far;
    }
    return near <= far && near < INFINITY;
}

const RtSkinned *rt_figure_skin(const RtMeshSnapshot *mesh, const RtReach *reach, RtError *error) {
    Figure *figure = figure_of(mesh);
    if (!figure->skinned) {
        if (!bound_pieces(figure, error) || !(figure->skinned = rt_rig_take_room(figure->rig, error))) {
            return NULL;
        }
        // So that a walk goes the same way whichever pieces other queries have skinned.
        figure->skinned->triangles.bvh.bounds = figure->rough;
    }
    size_t count = figure->rig->pieces.count;
    if (figure->skinned_count == count) {
        return figure->skinned;
    }
    // A lone piece is the tree's root, which has no box to hide it.
    bool wants_all = !reach || count == 1;
    Slabs slabs = wants_all ? (Slabs){0} : slabs_of(reach, figure->rough);
    for (size_t i = 0; i < count; i++) {
        if (!figure->pieces[i].is_skinned && (wants_all || reaches(&slabs, figure->pieces[i].rough))) {
            skin_piece(figure, i);
        }
    }
    return figure->skinned;
}
