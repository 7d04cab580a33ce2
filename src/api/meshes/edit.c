// The methods of `mesh` that edit it in place: by vertex, by rectangle, and as a whole.
#include "api/maths/values.h"
#include "api/meshes/buffer.h"
#include "scene/mesh_rects.h"

// Reads (color) or (r, g, b[, a]) from `first` on, as 0 to 1. Returns false for any other count.
static bool read_color(lua_State *L, int first, float color[4]) {
    int count = lua_gettop(L) - first + 1;
    if (count == 1) {
        const double *channels = rt_check_value(L, first, &rt_color_type);
        for (int i = 0; i < 4; i++) {
            color[i] = (float)channels[i] / 255;
        }
    } else if (count == 3 || count == 4) {
        for (int i = 0; i < 4; i++) {
            color[i] = (float)(i < 3 ? luaL_checknumber(L, first + i) : luaL_optnumber(L, first + i, 255)) / 255;
        }
    }
    return count == 1 || count == 3 || count == 4;
}

static void resize_buffer(lua_State *L, RtMeshBuffer *buffer, size_t count) {
    RtError error;
    if (!rt_mesh_buffer_resize(buffer, count, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
}

static void report_vertices(lua_State *L, size_t count) {
    enum {
        FLOATS_IN_A_VERTEX = 3 + 4 + 2 + 3
    };
    rt_report_memory(L, count * FLOATS_IN_A_VERTEX * sizeof(float));
}

static void resize_mesh(lua_State *L, size_t count) {
    RtMesh *mesh = rt_check_mesh(L, 1);
    size_t before = rt_mesh_size(mesh);
    RtError error;
    if (!rt_mesh_resize(mesh, count, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
    report_vertices(L, count > before ? count - before : 0);
}

// mesh:clear()
static int l_mesh_clear(lua_State *L) {
    resize_mesh(L, 0);
    return 0;
}

// mesh:resize(count)
static int l_mesh_resize(lua_State *L) {
    rt_check_mesh(L, 1);
    int count = rt_check_int(L, 2);
    if (count >= 1) {
        resize_mesh(L, (size_t)count);
    }
    return 0;
}

// mesh:setColors(color), mesh:setColors(r, g, b[, a])
static int l_mesh_set_colors(lua_State *L) {
    RtMesh *mesh = rt_check_mesh(L, 1);
    float color[4];
    if (read_color(L, 2, color)) {
        resize_buffer(L, mesh->buffers[RT_MESH_COLORS], rt_mesh_size(mesh));
        rt_paint_vertices(rt_mesh_block(mesh, RT_MESH_COLORS)->values, rt_mesh_size(mesh), color);
    }
    return 0;
}

// Reads (vector) or (x, y[, z]) from the third argument on. A missing z is 0.
static void read_vector(lua_State *L, int components, float vector[4]) {
    if (lua_gettop(L) > 3) {
        for (int i = 0; i < components; i++) {
            vector[i] = (float)(i < 2 ? luaL_checknumber(L, 3 + i) : luaL_optnumber(L, 3 + i, 0));
        }
    } else if (!rt_read_element(L, 3, components, false, vector)) {
        rt_type_error(L, 3, components == 2 ? "vec2" : "vec3");
    }
}

// Returns one element, or sets it when there are more arguments.
static int access_element(lua_State *L, RtStandardBuffer which, const char *name) {
    RtMeshBuffer *buffer = rt_check_mesh(L, 1)->buffers[which];
    int number = rt_check_int(L, 2);
    const RtBlock *block = buffer->block;
    int components = block->components;
    if (number < 1 || (size_t)number > block->count) {
        rt_raise(L, "index of mesh %s out of bounds: got %d, and there are %zu", name, number, block->count);
    }
    if (lua_gettop(L) == 2) {
        rt_push_element(L, rt_block_at(block, (size_t)number - 1), components, which == RT_MESH_COLORS);
        return 1;
    }
    float element[4] = {0};
    if (which != RT_MESH_COLORS) {
        read_vector(L, components, element);
    } else if (!read_color(L, 3, element)) {
        return 0;
    }
    memcpy(rt_edit_element(L, buffer, (size_t)number - 1), element, (size_t)components * sizeof *element);
    return 0;
}

// mesh:vertex(i) -> vec3; mesh:vertex(i, vector), mesh:vertex(i, x, y[, z])
static int l_mesh_vertex(lua_State *L) {
    return access_element(L, RT_MESH_POSITIONS, "vertex");
}

// mesh:normal(i) -> vec3; mesh:normal(i, vector), mesh:normal(i, x, y[, z])
static int l_mesh_normal(lua_State *L) {
    return access_element(L, RT_MESH_NORMALS, "normal");
}

// mesh:texCoord(i) -> vec2; mesh:texCoord(i, vec2), mesh:texCoord(i, u, v)
static int l_mesh_tex_coord(lua_State *L) {
    return access_element(L, RT_MESH_TEX_COORDS, "texCoord");
}

// mesh:color(i) -> color; mesh:color(i, color), mesh:color(i, r, g, b[, a])
static int l_mesh_color(lua_State *L) {
    return access_element(L, RT_MESH_COLORS, "color");
}

// False if there are too few arguments, which Codea ignores.
static bool read_rect(lua_State *L, int first, bool may_turn, RtMeshRect *rect) {
    if (lua_gettop(L) < first + 3) {
        return false;
    }
    rect->x = luaL_checknumber(L, first);
    rect->y = luaL_checknumber(L, first + 1);
    rect->width = luaL_checknumber(L, first + 2);
    rect->height = luaL_checknumber(L, first + 3);
    rect->radians = may_turn ? luaL_optnumber(L, first + 4, 0) : 0;
    return true;
}

// mesh:addRect(x, y, width, height[, radians]) -> the rectangle's number
static int l_mesh_add_rect(lua_State *L) {
    RtMesh *mesh = rt_check_mesh(L, 1);
    RtMeshRect rect;
    if (!read_rect(L, 2, true, &rect) || !rt_mesh_is_valid(mesh)) {
        return 0;
    }
    RtError error;
    if (!rt_mesh_add_rect(mesh, &rect, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
    lua_pushinteger(L, (lua_Integer)(rt_mesh_size(mesh) / RT_RECT_VERTICES));
    report_vertices(L, RT_RECT_VERTICES);
    return 1;
}

// The elements of one buffer for the rectangle that the second argument numbers, or NULL if there is no such one.
static float *edit_rect(lua_State *L, RtStandardBuffer which) {
    RtMesh *mesh = rt_check_mesh(L, 1);
    int number = rt_check_int(L, 2);
    size_t size = rt_mesh_size(mesh);
    if (number < 1 || (size_t)number > size / RT_RECT_VERTICES || size % RT_RECT_VERTICES != 0 ||
        !rt_mesh_is_valid(mesh)) {
        return NULL;
    }
    if (mesh->buffers[which]->block->count < size) {
        resize_buffer(L, mesh->buffers[which], size);
    }
    return rt_edit_element(L, mesh->buffers[which], ((size_t)number - 1) * RT_RECT_VERTICES);
}

// mesh:setRect(number, x, y, width, height[, radians])
static int l_mesh_set_rect(lua_State *L) {
    RtMeshRect rect;
    float *positions = read_rect(L, 3, true, &rect) ? edit_rect(L, RT_MESH_POSITIONS) : NULL;
    if (positions) {
        rt_place_rect(positions, &rect);
    }
    return 0;
}

// mesh:setRectTex(number, s, t, width, height)
static int l_mesh_set_rect_tex(lua_State *L) {
    RtMeshRect rect;
    float *tex_coords = read_rect(L, 3, false, &rect) ? edit_rect(L, RT_MESH_TEX_COORDS) : NULL;
    if (tex_coords) {
        rt_map_rect(tex_coords, &rect);
    }
    return 0;
}

// mesh:setRectColor(number, color), mesh:setRectColor(number, r, g, b[, a])
static int l_mesh_set_rect_color(lua_State *L) {
    float color[4];
    float *colors = read_color(L, 3, color) ? edit_rect(L, RT_MESH_COLORS) : NULL;
    if (colors) {
        rt_paint_vertices(colors, RT_RECT_VERTICES, color);
    }
    return 0;
}

const luaL_Reg rt_mesh_edit_methods[] = {
    {"clear", l_mesh_clear},
    {"resize", l_mesh_resize},
    {"setColors", l_mesh_set_colors},
    {"vertex", l_mesh_vertex},
    {"normal", l_mesh_normal},
    {"texCoord", l_mesh_tex_coord},
    {"color", l_mesh_color},
    {"addRect", l_mesh_add_rect},
    {"setRect", l_mesh_set_rect},
    {"setRectTex", l_mesh_set_rect_tex},
    {"setRectColor", l_mesh_set_rect_color},
    {0},
};
