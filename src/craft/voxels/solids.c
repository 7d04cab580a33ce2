#include "craft/voxels/solids.h"

#include "base/numbers.h"
#include "craft/voxels/voxels.h"

bool rt_voxels_is_solid(const RtComponent *component) {
    return component->kind == &rt_voxels_kind;
}

RtBox3 rt_voxels_bounds(const RtComponent *component) {
    ivec3s size = ((const RtVoxels *)component)->grid.size;
    return (RtBox3){{0}, {size.x, size.y, size.z}};
}

uint64_t rt_voxels_version(const RtComponent *component) {
    const RtVoxels *voxels = (const RtVoxels *)component;
    return voxels->grid.version + voxels->types->object.resource.version;
}

static const RtBlockType *type_at(const RtVoxels *voxels, ivec3s at) {
    return rt_block_type(voxels->types, rt_grid_read(&voxels->grid, at).id);
}

static RtVec3 corner_of(ivec3s at, const uint8_t offset[3]) {
    return (RtVec3){at.x + offset[0] / 255.0, at.y + offset[1] / 255.0, at.z + offset[2] / 255.0};
}

static unsigned open_sides(const RtVoxels *voxels, ivec3s at, const RtBlockBox *box) {
    unsigned open = 0;
    for (int face = 0; face < RT_BLOCK_FACES; face++) {
        RtHeading out = rt_face_axes[face].out;
        ivec3s beside = at;
        beside.raw[out.axis] += out.sign;
        const RtBlockType *other = type_at(voxels, beside);
        bool at_edge = out.sign > 0 ? box->max[out.axis] == 255 : box->min[out.axis] == 0;
        open |= at_edge && other->geometry != RT_BLOCK_EMPTY && !other->has_model ? 0 : 1U << face;
    }
    return open;
}

// A block whose model has not been built yet is a whole one.
static void visit_cell(const RtVoxels *voxels, ivec3s at, RtBoxVisitor visit, void *context) {
    static const RtBlockBox cube = {.max = {255, 255, 255}};
    const RtBlockType *type = type_at(voxels, at);
    if (type->geometry == RT_BLOCK_EMPTY) {
        return;
    }
    const RtVoxelChunk *chunk = rt_grid_chunk(&voxels->grid, at);
    size_t count = 1;
    const RtBlockBox *boxes = type->has_model && chunk->mesh
                                  ? rt_chunk_boxes(chunk->mesh, rt_chunk_index(&voxels->grid, chunk, at), &count)
                                  : &cube;
    for (const RtBlockBox *box = boxes; box < boxes + count; box++) {
        unsigned open = open_sides(voxels, at, box);
        if (open) {
            visit(context, (RtBox3){corner_of(at, box->min), corner_of(at, box->max)}, open);
        }
    }
}

static void visit_chunk(const RtVoxels *voxels, const RtVoxelChunk *chunk, ivec3s low, ivec3s high, RtBoxVisitor visit,
                        void *context) {
    for (int i = 0; i < 3; i++) {
        low.raw[i] = rt_max(low.raw[i], chunk->origin.raw[i]);
        high.raw[i] = rt_min(high.raw[i], chunk->origin.raw[i] + voxels->grid.chunk_size.raw[i] - 1);
        if (low.raw[i] > high.raw[i]) {
            return;
        }
    }
    for (int y = low.y; y <= high.y; y++) {
        for (int x = low.x; x <= high.x; x++) {
            for (int z = low.z; z <= high.z; z++) {
                visit_cell(voxels, (ivec3s){{x, y, z}}, visit, context);
            }
        }
    }
}

void rt_voxels_each_box(const RtComponent *component, RtBox3 region, RtBoxVisitor visit, void *context) {
    const RtVoxels *voxels = (const RtVoxels *)component;
    const RtVoxelGrid *grid = &voxels->grid;
    if (grid->chunks.count == 0 || !rt_box3_is_valid(region) || !rt_box3_overlap(region, rt_voxels_bounds(component))) {
        return;
    }
    const double min[] = {region.min.x, region.min.y, region.min.z}, max[] = {region.max.x, region.max.y, region.max.z};
    ivec3s low, high, step = grid->chunk_size;
    double chunks = 1;
    for (int i = 0; i < 3; i++) {
        low.raw[i] = (int)rt_clamp(ceil(min[i]) - 1, 0, grid->size.raw[i] - 1);
        high.raw[i] = (int)rt_clamp(max[i], 0, grid->size.raw[i] - 1);
        chunks *= (double)(high.raw[i] - low.raw[i]) / step.raw[i] + 1;
    }
    if (chunks > (double)grid->chunks.capacity) {
        for (size_t i = 0; i < grid->chunks.capacity; i++) {
            if (grid->chunks.slots[i].value) {
                visit_chunk(voxels, grid->chunks.slots[i].value, low, high, visit, context);
            }
        }
        return;
    }
    for (int y = low.y - low.y % step.y; y <= high.y; y += step.y) {
        for (int x = low.x - low.x % step.x; x <= high.x; x += step.x) {
            for (int z = low.z - low.z % step.z; z <= high.z; z += step.z) {
                const RtVoxelChunk *chunk = rt_grid_chunk(grid, (ivec3s){{x, y, z}});
                if (chunk) {
                    visit_chunk(voxels, chunk, low, high, visit, context);
                }
            }
        }
    }
}

typedef struct Segment {
    double from[3], span[3];
    double hit; // the least fraction so far, or infinity
    int axis;   // of the side hit
} Segment;

// The fractions at which the segment's line enters and leaves a box. Returns the axis of the side entered.
static int cross_box(const Segment *segment, RtBox3 box, double *enter, double *leave) {
    const double min[] = {box.min.x, box.min.y, box.min.z}, max[] = {box.max.x, box.max.y, box.max.z};
    int axis = 0;
    *enter = -INFINITY;
    *leave = INFINITY;
    for (int i = 0; i < 3; i++) {
        double from = segment->from[i], span = segment->span[i];
        if (span == 0) {
            *leave = from >= min[i] && from <= max[i] ? *leave : -INFINITY;
            continue;
        }
        double near = ((span > 0 ? min[i] : max[i]) - from) / span;
        axis = near > *enter ? i : axis;
        *enter = fmax(*enter, near);
        *leave = fmin(*leave, ((span > 0 ? max[i] : min[i]) - from) / span);
    }
    return axis;
}

static void try_box(void *context, RtBox3 box, unsigned open) {
    static const RtBlockFace entered[3][2] = {
        {RT_FACE_EAST, RT_FACE_WEST}, {RT_FACE_UP, RT_FACE_DOWN}, {RT_FACE_SOUTH, RT_FACE_NORTH}};
    Segment *segment = context;
    double enter, leave;
    int axis = cross_box(segment, box, &enter, &leave);
    bool is_open = open & 1U << entered[axis][segment->span[axis] > 0];
    if (is_open && enter >= 0 && enter <= fmin(leave + 1e-12, 1) && enter < segment->hit) {
        segment->hit = enter;
        segment->axis = axis;
    }
}

bool rt_voxels_cast(const RtComponent *component, RtVec3 from, RtVec3 to, double *fraction, RtVec3 *normal) {
    const RtVoxels *voxels = (const RtVoxels *)component;
    RtVec3 span = rt_vec3_sub(to, from);
    Segment segment = {{from.x, from.y, from.z}, {span.x, span.y, span.z}, INFINITY};
    double enter, leave;
    cross_box(&segment, rt_voxels_bounds(component), &enter, &leave);
    enter = fmax(enter, 0);
    if (!rt_vec3_is_finite(span) || enter > fmin(leave, 1) || voxels->grid.chunks.count == 0) {
        return false;
    }
    ivec3s at;
    for (int i = 0; i < 3; i++) {
        at.raw[i] = (int)rt_clamp(segment.from[i] + segment.span[i] * enter, 0, voxels->grid.size.raw[i] - 1);
    }
    while (rt_grid_holds(&voxels->grid, at)) {
        visit_cell(voxels, at, try_box, &segment);
        int axis = 0;
        double next = INFINITY;
        for (int i = 0; i < 3; i++) {
            double crossing = (at.raw[i] + (segment.span[i] > 0) - segment.from[i]) / segment.span[i];
            if (segment.span[i] != 0 && crossing < next) {
                next = crossing;
                axis = i;
            }
        }
        if (segment.hit <= 1 || next > 1) {
            break;
        }
        at.raw[axis] += segment.span[axis] > 0 ? 1 : -1;
    }
    if (segment.hit > 1) {
        return false;
    }
    double out[3] = {0};
    out[segment.axis] = segment.span[segment.axis] > 0 ? -1 : 1;
    *fraction = segment.hit;
    *normal = (RtVec3){out[0], out[1], out[2]};
    return true;
}
