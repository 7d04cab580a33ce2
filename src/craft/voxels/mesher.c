// Turns a chunk into the faces that can be seen, with one submesh for each texture, so that pictures keep their mipmaps
// and stay live.
#include "base/numbers.h"
#include "craft/voxels/voxels.h"

#define DARKENING 0.14F // of a corner, for each solid block that touches it

typedef struct Quad {
    float min[3], max[3]; // of its box, from the chunk's origin
    uint32_t material;    // twice the texture, and 1 more if it blends
    uint32_t order;
    uint8_t color[4];
    uint8_t crowding[4]; // from 0 to 3, at the corners of the cell's face
    uint8_t face;
} Quad;

typedef struct Mesher {
    const RtBlockTypes *types;
    RtCell *cells;  // the chunk, with a border one cell thick
    bool *solid;    // likewise
    int strides[3]; // in both
    RT_ARRAY(Quad) quads;
    size_t underside; // one more than the place of the latest quad on the grid's floor
    bool is_terrain;
    size_t charged;
    RtBudget *budget;
    RtError *error;
} Mesher;

// Clockwise from the top left, as seen from outside: the steps to the right and up.
static const int corners[4][2] = {{-1, 1}, {1, 1}, {1, -1}, {-1, -1}};

static int stride_along(const Mesher *mesher, RtHeading heading) {
    return mesher->strides[heading.axis] * heading.sign;
}

static bool add_quad(Mesher *mesher, Quad *quad) {
    if (mesher->quads.count == mesher->quads.capacity) {
        size_t added = mesher->quads.capacity + 1024;
        if (!rt_budget_take(mesher->budget, added * sizeof *quad, mesher->error)) {
            return false;
        }
        mesher->charged += added * sizeof *quad;
        rt_array_reserve(&mesher->quads, mesher->quads.capacity + added);
    }
    quad->order = (uint32_t)mesher->quads.count;
    mesher->quads.items[mesher->quads.count++] = *quad;
    return true;
}

// The underside of a terrain would be half of its faces, so equal ones in a row become one.
static bool add_underside(Mesher *mesher, Quad *quad) {
    Quad *last = mesher->underside ? &mesher->quads.items[mesher->underside - 1] : NULL;
    if (last && last->min[0] == quad->min[0] && last->max[2] == quad->min[2] && last->material == quad->material &&
        memcmp(last->color, quad->color, sizeof quad->color) == 0) {
        last->max[2] = quad->max[2];
        return true;
    }
    mesher->underside = mesher->quads.count + 1;
    return add_quad(mesher, quad);
}

static void measure_crowding(const Mesher *mesher, int in_front, Quad *quad) {
    const RtFaceAxes *axes = &rt_face_axes[quad->face];
    for (int i = 0; i < 4; i++) {
        int across = stride_along(mesher, axes->right) * corners[i][0];
        int up = stride_along(mesher, axes->up) * corners[i][1];
        const bool *solid = mesher->solid + in_front;
        quad->crowding[i] = solid[across] && solid[up] ? 3 : solid[across] + solid[up] + solid[across + up];
    }
}

static void set_look(Quad *quad, RtCell cell, const RtBlockType *type, const RtBlockBox *box) {
    int side = quad->face < RT_FACE_UP ? (quad->face + 4 - box->turns % 4) % 4 : quad->face;
    quad->material = 2 * (box->texture ? box->texture : type->textures[side]) + type->blends;
    for (int i = 0; i < 4; i++) {
        unsigned tint = type->tinted ? cell.state >> (24 - 8 * i) & 255 : 255;
        quad->color[i] = (uint8_t)((type->colors[side] >> (24 - 8 * i) & 255) * tint / 255);
    }
    quad->color[3] = type->blends ? quad->color[3] : 255;
}

// `place` is the cell's index in the mesher's arrays.
static bool add_box(Mesher *mesher, int place, ivec3s at, const RtBlockType *type, const RtBlockBox *box) {
    RtCell cell = mesher->cells[place];
    for (int face = 0; face < RT_BLOCK_FACES; face++) {
        const RtFaceAxes *axes = &rt_face_axes[face];
        int in_front = place + stride_along(mesher, axes->out);
        bool at_edge = axes->out.sign > 0 ? box->max[axes->out.axis] == 255 : box->min[axes->out.axis] == 0;
        bool covered = mesher->solid[in_front] ||
                       (type->geometry == RT_BLOCK_TRANSLUCENT && mesher->cells[in_front].id == cell.id);
        if ((at_edge && covered) || box->min[axes->right.axis] >= box->max[axes->right.axis] ||
            box->min[axes->up.axis] >= box->max[axes->up.axis]) {
            continue;
        }
        Quad quad = {.face = (uint8_t)face};
        for (int i = 0; i < 3; i++) {
            quad.min[i] = (float)at.raw[i] + (float)box->min[i] / 255;
            quad.max[i] = (float)at.raw[i] + (float)box->max[i] / 255;
        }
        set_look(&quad, cell, type, box);
        if (at_edge && box->shaded) {
            measure_crowding(mesher, in_front, &quad);
        }
        bool is_underside = mesher->is_terrain && face == RT_FACE_DOWN && at.y == 0 && !type->has_model;
        if (!(is_underside ? add_underside : add_quad)(mesher, &quad)) {
            return false;
        }
    }
    return true;
}

const RtBlockBox *rt_chunk_boxes(const RtChunkMesh *mesh, uint32_t cell, size_t *count) {
    size_t low = 0, high = mesh->box_count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (mesh->boxes[middle].cell < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    *count = 0;
    while (low + *count < mesh->box_count && mesh->boxes[low + *count].cell == cell) {
        ++*count;
    }
    return mesh->boxes + low;
}

static bool is_buried(const Mesher *mesher, int place) {
    const bool *solid = mesher->solid + place;
    int x = mesher->strides[0], y = mesher->strides[1];
    return solid[1] & solid[-1] & solid[x] & solid[-x] & solid[y] & solid[-y];
}

static bool add_cell(Mesher *mesher, int place, ivec3s at, uint32_t index, const RtChunkMesh *mesh) {
    static const RtBlockBox cube = {.max = {255, 255, 255}, .shaded = true};
    const RtBlockType *type = rt_block_type(mesher->types, mesher->cells[place].id);
    size_t count = 1;
    const RtBlockBox *boxes = type->has_model ? rt_chunk_boxes(mesh, index, &count) : &cube;
    for (size_t i = 0; i < count && type->geometry != RT_BLOCK_EMPTY && !type->hidden; i++) {
        if (!add_box(mesher, place, at, type, &boxes[i])) {
            return false;
        }
    }
    return true;
}

// The layers of a packed chunk, up to the highest that holds a block.
static int height_of(const RtVoxelGrid *grid, const RtVoxelChunk *chunk) {
    const RtCellRun *last = &chunk->runs[chunk->run_count - 1];
    int end = (int)(last->cell.id ? last->end : (last > chunk->runs ? last[-1].end : 0));
    int layer = grid->chunk_size.x * grid->chunk_size.z;
    return (end + layer - 1) / layer;
}

static void mark_solid(const RtBlockTypes *types, const RtCell *cells, int count, bool *solid) {
    for (int i = 0; i < count;) {
        uint32_t id = cells[i].id;
        for (bool is_solid = rt_block_type(types, id)->geometry == RT_BLOCK_SOLID; i < count && cells[i].id == id;
             i++) {
            solid[i] = is_solid;
        }
    }
}

static bool find_quads(Mesher *mesher, const RtVoxelGrid *grid, const RtVoxelChunk *chunk, const RtChunkMesh *mesh) {
    ivec3s size = {{grid->chunk_size.x, height_of(grid, chunk), grid->chunk_size.z}}, origin = chunk->origin;
    int row = size.z + 2, layer = row * (size.x + 2), total = layer * (size.y + 2);
    memcpy(mesher->strides, (int[]){row, layer, 1}, sizeof mesher->strides);
    mesher->cells = rt_realloc(NULL, (size_t)total, sizeof(RtCell));
    mesher->solid = rt_realloc(NULL, (size_t)total, sizeof(bool));
    rt_grid_read_box(grid, (ivec3s){{origin.x - 1, origin.y - 1, origin.z - 1}},
                     (ivec3s){{size.x + 2, size.y + 2, row}}, mesher->cells);
    mark_solid(mesher->types, mesher->cells, total, mesher->solid);
    uint32_t index = 0;
    for (int y = 0; y < size.y; y++) {
        for (int x = 0; x < size.x; x++) {
            for (int z = 0, place = (y + 1) * layer + (x + 1) * row + 1; z < size.z; z++, place++, index++) {
                if (mesher->cells[place].id && !is_buried(mesher, place) &&
                    !add_cell(mesher, place, (ivec3s){{x, y, z}}, index, mesh)) {
                    return false;
                }
            }
        }
    }
    return true;
}

// Sets one coordinate of a corner, and returns how far along the heading that is from the side of the quad's cell.
static float place_corner(const Quad *quad, RtHeading heading, int step, float *position) {
    int axis = heading.axis;
    position[axis] = heading.sign * step > 0 ? quad->max[axis] : quad->min[axis];
    float offset = position[axis] - floorf(quad->min[axis]);
    return heading.sign > 0 ? offset : 1 - offset;
}

static void write_quad(RtCraftGeometry *geometry, size_t number, const Quad *quad) {
    const RtFaceAxes *axes = &rt_face_axes[quad->face];
    const uint8_t *crowding = quad->crowding;
    for (size_t i = 0; i < 4; i++) {
        float *values[RT_STANDARD_BUFFERS];
        for (RtStandardBuffer which = 0; which < RT_STANDARD_BUFFERS; which++) {
            values[which] = rt_block_at(rt_mesh_block(&geometry->mesh, which), 4 * number + i);
        }
        place_corner(quad, axes->out, 1, values[RT_MESH_POSITIONS]);
        float u = values[RT_MESH_TEX_COORDS][0] =
            place_corner(quad, axes->right, corners[i][0], values[RT_MESH_POSITIONS]);
        float v = values[RT_MESH_TEX_COORDS][1] =
            place_corner(quad, axes->up, corners[i][1], values[RT_MESH_POSITIONS]);
        values[RT_MESH_NORMALS][axes->out.axis] = (float)axes->out.sign;
        float light =
            1 - DARKENING * glm_lerp(glm_lerp(crowding[3], crowding[2], u), glm_lerp(crowding[0], crowding[1], u), v);
        for (int channel = 0; channel < 4; channel++) {
            values[RT_MESH_COLORS][channel] = (float)quad->color[channel] / 255 * (channel < 3 ? light : 1);
        }
    }
    // The diagonal joins the lighter corners, so that a dark one stays in its own triangle.
    static const int triangles[] = {0, 1, 2, 0, 2, 3};
    int turn = crowding[0] + crowding[2] > crowding[1] + crowding[3];
    for (size_t i = 0; i < RT_COUNT(triangles); i++) {
        rt_set_index(geometry->indices, 6 * number + i, (int32_t)(4 * number) + (triangles[i] + turn) % 4);
    }
}

static bool add_submesh(RtVoxels *voxels, RtCraftModel *model, const Quad *quads, size_t count, RtError *error) {
    RtCraftMaterial *material = rt_voxels_material(voxels, quads->material / 2, quads->material % 2, error);
    RtCraftGeometry *geometry = material ? rt_craft_model_add_empty(model, material, error) : NULL;
    bool has_room = geometry && rt_craft_geometry_resize_indices(geometry, 6 * count, error);
    for (RtStandardBuffer which = 0; has_room && which < RT_STANDARD_BUFFERS; which++) {
        has_room = rt_mesh_buffer_resize(geometry->mesh.buffers[which], 4 * count, error);
    }
    for (size_t i = 0; has_room && i < count; i++) {
        write_quad(geometry, i, &quads[i]);
    }
    return has_room;
}

static int by_material(const void *first, const void *second) {
    const Quad *a = first, *b = second;
    return a->material != b->material ? (a->material < b->material ? -1 : 1)
                                      : (a->order > b->order) - (a->order < b->order);
}

static bool add_submeshes(RtVoxels *voxels, RtCraftModel *model, Quad *quads, size_t count, RtError *error) {
    if (count > 1) {
        qsort(quads, count, sizeof *quads, by_material);
    }
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end == count || quads[end].material != quads[first].material) {
            if (!add_submesh(voxels, model, quads + first, end - first, error)) {
                return false;
            }
            first = end;
        }
    }
    return true;
}

static void clear_mesh(void *mesh) {
    rt_craft_release(((RtChunkMesh *)mesh)->model);
}

bool rt_voxels_mesh(RtVoxels *voxels, RtVoxelChunk *chunk, const void *boxes, size_t count, RtError *error) {
    RtBudget *budget = voxels->grid.budget;
    rt_grid_pack(&voxels->grid);
    RtChunkMesh *mesh = rt_craft_create(sizeof *mesh + count * sizeof(RtBlockBox), clear_mesh, budget, error);
    if (!mesh) {
        return false;
    }
    memcpy(mesh->boxes, boxes, count * sizeof(RtBlockBox));
    mesh->box_count = count;
    mesh->model = rt_craft_model_create(budget, error);
    Mesher mesher = {voxels->types, .is_terrain = voxels->is_terrain, .budget = budget, .error = error};
    bool made = mesh->model && find_quads(&mesher, &voxels->grid, chunk, mesh) &&
                add_submeshes(voxels, mesh->model, mesher.quads.items, mesher.quads.count, error);
    if (made) {
        RT_CRAFT_SET(chunk->mesh, mesh);
        chunk->stale = false;
    }
    rt_craft_release(mesh);
    free(mesher.cells);
    free(mesher.solid);
    rt_array_free(&mesher.quads);
    rt_budget_give(budget, mesher.charged);
    return made;
}
