#include "draw/lit/solids.h"

#include "base/map.h"

#define MERIDIANS 48
#define RINGS 24

void rt_solid_free(RtSolid *solid) {
    rt_array_free(&solid->positions);
    rt_array_free(&solid->normals);
    rt_array_free(&solid->tex_coords);
    rt_array_free(&solid->indices);
}

static uint32_t add_vertex(RtSolid *solid, vec3s position, vec3s normal, float u, float v) {
    *rt_array_push(&solid->positions) = position;
    *rt_array_push(&solid->normals) = normal;
    *rt_array_push(&solid->tex_coords) = (vec2s){{u, v}};
    return (uint32_t)solid->positions.count - 1;
}

static void add_triangle(RtSolid *solid, uint32_t a, uint32_t b, uint32_t c) {
    *rt_array_push(&solid->indices) = a;
    *rt_array_push(&solid->indices) = b;
    *rt_array_push(&solid->indices) = c;
}

// The side of a box that faces `normal`.
static void add_face(RtSolid *solid, vec3s size, vec3s center, vec3s normal, vec3s up) {
    static const vec2s corners[] = {{{0, 1}}, {{1, 1}}, {{1, 0}}, {{0, 0}}};
    vec3s right = glms_vec3_cross(up, normal);
    uint32_t first = (uint32_t)solid->positions.count;
    for (size_t i = 0; i < RT_COUNT(corners); i++) {
        vec3s corner = glms_vec3_scale(normal, 0.5F);
        corner = glms_vec3_muladds(right, corners[i].x - 0.5F, glms_vec3_muladds(up, corners[i].y - 0.5F, corner));
        add_vertex(solid, glms_vec3_muladd(corner, size, center), normal, corners[i].x, corners[i].y);
    }
    add_triangle(solid, first, first + 2, first + 1);
    add_triangle(solid, first, first + 3, first + 2);
}

void rt_solid_add_box(RtSolid *solid, vec3s size, vec3s center) {
    static const vec3s faces[][2] = {
        {{{1, 0, 0}}, {{0, 1, 0}}},  {{{0, 0, 1}}, {{0, 1, 0}}},  {{{-1, 0, 0}}, {{0, 1, 0}}},
        {{{0, 0, -1}}, {{0, 1, 0}}}, {{{0, 1, 0}}, {{0, 0, -1}}}, {{{0, -1, 0}}, {{0, 0, 1}}},
    };
    for (size_t i = 0; i < RT_COUNT(faces); i++) {
        add_face(solid, size, center, faces[i][0], faces[i][1]);
    }
}

void rt_solid_add_plane(RtSolid *solid, vec2s size, vec3s center) {
    add_face(solid, (vec3s){{size.x, 0, size.y}}, center, GLMS_YUP, (vec3s){{0, 0, -1}});
}

static RtSolid unit_icosahedron(void) {
    static const uint8_t triangles[][3] = {
        {0, 11, 5},  {0, 5, 1},  {0, 1, 7},  {0, 7, 10}, {0, 10, 11}, {1, 5, 9}, {5, 11, 4},
        {11, 10, 2}, {10, 7, 6}, {7, 1, 8},  {3, 9, 4},  {3, 4, 2},   {3, 2, 6}, {3, 6, 8},
        {3, 8, 9},   {4, 9, 5},  {2, 4, 11}, {6, 2, 10}, {8, 6, 7},   {9, 8, 1},
    };
    // The corners of three golden rectangles, one across each axis.
    RtSolid solid = {0};
    for (int i = 0; i < 12; i++) {
        vec3s corner = {0};
        corner.raw[i / 4] = i & 1 ? 1 : -1;
        corner.raw[(i / 4 + 1) % 3] = (i & 2 ? -1.0F : 1.0F) * (1 + sqrtf(5)) / 2;
        *rt_array_push(&solid.positions) = glms_vec3_normalize(corner);
    }
    for (size_t i = 0; i < RT_COUNT(triangles); i++) {
        add_triangle(&solid, triangles[i][0], triangles[i][1], triangles[i][2]);
    }
    return solid;
}

// `middles` holds, for each edge, the address of its middle among the positions, which must not move.
static uint32_t middle_of(RtSolid *sphere, RtMap *middles, uint32_t a, uint32_t b) {
    uint64_t edge = a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
    vec3s *middle = rt_map_get(middles, edge);
    if (!middle) {
        middle = rt_array_push(&sphere->positions);
        *middle = glms_vec3_normalize(glms_vec3_add(sphere->positions.items[a], sphere->positions.items[b]));
        rt_map_set(middles, edge, middle);
    }
    return (uint32_t)(middle - sphere->positions.items);
}

static void subdivide(RtSolid *sphere) {
    RtSolid coarse = {.indices = sphere->indices};
    sphere->indices = (RtSolid){0}.indices;
    rt_array_reserve(&sphere->positions, sphere->positions.count + coarse.indices.count / 2);
    RtMap middles = {0};
    for (size_t i = 0; i < coarse.indices.count; i += 3) {
        const uint32_t *corners = coarse.indices.items + i;
        uint32_t inner[3];
        for (int side = 0; side < 3; side++) {
            inner[side] = middle_of(sphere, &middles, corners[side], corners[(side + 1) % 3]);
        }
        for (int side = 0; side < 3; side++) {
            add_triangle(sphere, corners[side], inner[side], inner[(side + 2) % 3]);
        }
        add_triangle(sphere, inner[0], inner[1], inner[2]);
    }
    rt_map_free(&middles, NULL);
    rt_solid_free(&coarse);
}

static float longitude(vec3s direction) {
    return 0.5F + atan2f(direction.x, direction.z) / (2 * GLM_PIf);
}

static float latitude(vec3s direction) {
    return 0.5F + asinf(glm_clamp(direction.y, -1, 1)) / GLM_PIf;
}

static void add_flat_triangle(RtSolid *solid, const RtSolid *sphere, const uint32_t *corners, float radius) {
    const vec3s *points = sphere->positions.items;
    vec3s normal = glms_vec3_crossn(glms_vec3_sub(points[corners[1]], points[corners[0]]),
                                    glms_vec3_sub(points[corners[2]], points[corners[0]]));
    for (int i = 0; i < 3; i++) {
        vec3s point = points[corners[i]];
        float u = longitude(point);
        u += roundf(longitude(normal) - u); // all three on one side of the seam
        *rt_array_push(&solid->indices) = add_vertex(solid, glms_vec3_scale(point, radius), normal, u, latitude(point));
    }
}

// A negative radius sends each vertex to the far side, where its normal and its winding both point inward.
void rt_solid_add_icosphere(RtSolid *solid, float radius, int level, bool flat) {
    RtSolid sphere = unit_icosahedron();
    for (int i = 0; i < rt_min(level, RT_FINEST_ICOSPHERE); i++) {
        subdivide(&sphere);
    }
    uint32_t first = (uint32_t)solid->positions.count;
    for (size_t i = 0; i < sphere.indices.count; i += 3) {
        const uint32_t *corners = sphere.indices.items + i;
        if (flat) {
            add_flat_triangle(solid, &sphere, corners, radius);
        } else {
            add_triangle(solid, first + corners[0], first + corners[1], first + corners[2]);
        }
    }
    for (size_t i = 0; !flat && i < sphere.positions.count; i++) {
        vec3s point = sphere.positions.items[i];
        add_vertex(solid, glms_vec3_scale(point, radius), point, longitude(point), latitude(point));
    }
    rt_solid_free(&sphere);
}

// Joins the last two rows of `cells` + 1 vertices. From the front, the rows run to the right and the last is the upper.
// A row that is a single point makes no triangles along itself.
static void join_rows(RtSolid *solid, uint32_t cells, bool lower_is_point, bool upper_is_point) {
    uint32_t upper = (uint32_t)solid->positions.count - (cells + 1);
    uint32_t lower = upper - (cells + 1);
    for (uint32_t i = 0; i < cells; i++) {
        if (!lower_is_point) {
            add_triangle(solid, lower + i, lower + i + 1, upper + i + 1);
        }
        if (!upper_is_point) {
            add_triangle(solid, lower + i, upper + i + 1, upper + i);
        }
    }
}

// A circle round the y axis. `normal` has the part that points outward in x.
static void add_ring(RtSolid *solid, float radius, float y, vec2s normal, float v) {
    for (int i = 0; i <= MERIDIANS; i++) {
        double angle = 2 * RT_PI * (i % MERIDIANS) / MERIDIANS;
        float x = (float)-sin(angle), z = (float)-cos(angle);
        add_vertex(solid, (vec3s){{x * radius, y, z * radius}}, (vec3s){{x * normal.x, normal.y, z * normal.x}},
                   (float)i / MERIDIANS, v);
    }
}

void rt_solid_add_sphere(RtSolid *solid, float radius) {
    for (int i = 0; i <= RINGS; i++) {
        double angle = RT_PI * i / RINGS;
        vec2s normal = {{i == RINGS ? 0 : (float)sin(angle), (float)-cos(angle)}};
        add_ring(solid, radius * normal.x, radius * normal.y, normal, (float)i / RINGS);
        if (i > 0) {
            join_rows(solid, MERIDIANS, i == 1, i == RINGS);
        }
    }
}

// `side` is 1 for the top and -1 for the bottom. The picture lies flat on it.
static void add_cap(RtSolid *solid, float radius, float y, float side) {
    size_t first = solid->positions.count;
    add_ring(solid, side > 0 ? radius : 0, y, (vec2s){{0, side}}, 0);
    add_ring(solid, side > 0 ? 0 : radius, y, (vec2s){{0, side}}, 0);
    join_rows(solid, MERIDIANS, side<0, side> 0);
    for (size_t i = first; i < solid->positions.count; i++) {
        vec3s position = solid->positions.items[i];
        solid->tex_coords.items[i] = (vec2s){{0.5F + position.x / radius / 2, 0.5F - side * position.z / radius / 2}};
    }
}

void rt_solid_add_cylinder(RtSolid *solid, float radius, float height) {
    add_ring(solid, radius, -height / 2, (vec2s){{1, 0}}, 0);
    add_ring(solid, radius, height / 2, (vec2s){{1, 0}}, 1);
    join_rows(solid, MERIDIANS, false, false);
    add_cap(solid, radius, height / 2, 1);
    add_cap(solid, radius, -height / 2, -1);
}

// The rise for each cell at one of the `cells` + 1 heights of a line, which are `stride` apart.
static float rise_at(const float *height, int place, int cells, ptrdiff_t stride) {
    int back = place > 0, on = place < cells;
    return (height[on * stride] - height[-back * stride]) / (float)(back + on);
}

void rt_solid_add_terrain(RtSolid *solid, vec2s size, int cells, const float *heights) {
    float count = (float)cells;
    for (int row = cells; row >= 0; row--) {
        for (int column = 0; column <= cells; column++) {
            const float *height = heights + (ptrdiff_t)row * (cells + 1) + column;
            vec2s share = {{(float)column / count, (float)row / count}};
            vec3s normal = {{-rise_at(height, column, cells, 1) * count / size.x, 1,
                             -rise_at(height, row, cells, cells + 1) * count / size.y}};
            add_vertex(solid, (vec3s){{(share.x - 0.5F) * size.x, *height, (share.y - 0.5F) * size.y}},
                       glms_vec3_normalize(normal), share.x, 1 - share.y);
        }
        if (row < cells) {
            join_rows(solid, (uint32_t)cells, false, false);
        }
    }
}

static bool fill_buffer(const RtSolid *solid, RtMeshBuffer *buffer, const float *values, RtError *error) {
    if (!rt_mesh_buffer_resize(buffer, solid->indices.count, error)) {
        return false;
    }
    RtBlock *block = buffer->block;
    for (size_t i = 0; i < block->count; i++) {
        memcpy(rt_block_at(block, i), values + solid->indices.items[i] * (size_t)block->components,
               rt_block_bytes(block, 1));
    }
    return true;
}

bool rt_solid_fill_mesh(const RtSolid *solid, RtMesh *mesh, RtError *error) {
    return fill_buffer(solid, mesh->buffers[RT_MESH_POSITIONS], (const float *)solid->positions.items, error) &&
           fill_buffer(solid, mesh->buffers[RT_MESH_NORMALS], (const float *)solid->normals.items, error) &&
           fill_buffer(solid, mesh->buffers[RT_MESH_TEX_COORDS], (const float *)solid->tex_coords.items, error);
}
