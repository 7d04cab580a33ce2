// The fields and methods of a model. Arrays and accessors address its first submesh.
#include "api/craft/craft.h"
#include "api/meshes/buffer.h"

static const char *const array_names[RT_STANDARD_BUFFERS] = {"positions", "colors", "uvs", "normals"};

static RtCraftGeometry *first_geometry(lua_State *L) {
    return rt_craft_check_model(L, 1)->submeshes.items[0].geometry;
}

static void raise_unless(lua_State *L, bool done, const RtError *error) {
    if (!done) {
        rt_raise(L, "model: %s", error->message);
    }
}

static RtCraftGeometry *edit(lua_State *L, size_t submesh) {
    RtError error;
    RtCraftGeometry *geometry = rt_craft_model_edit(rt_craft_check_model(L, 1), submesh, &error);
    raise_unless(L, geometry, &error);
    return geometry;
}

static int components_of(RtStandardBuffer which) {
    return which == RT_MESH_COLORS ? 4 : (which == RT_MESH_TEX_COORDS ? 2 : 3);
}

// Until there are positions, an array is as long as it was given.
static size_t length_of(const RtCraftGeometry *geometry, RtStandardBuffer which) {
    size_t vertices = rt_mesh_size(&geometry->mesh);
    return vertices > 0 ? vertices : rt_mesh_block(&geometry->mesh, which)->count;
}

static void get_array(lua_State *L, void *model) {
    (void)model;
    RtStandardBuffer which = (RtStandardBuffer)RT_FIND_KEY(L, 2, array_names);
    size_t count = length_of(first_geometry(L), which);
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        rt_push_element(L, rt_craft_geometry_element(first_geometry(L), which, i), components_of(which),
                        which == RT_MESH_COLORS);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

// Any vector or colour will do, for as many components as it has.
static bool read_element(lua_State *L, int index, RtStandardBuffer which, float *element) {
    static const struct {
        const RtType *type;
        int components;
    } kinds[] = {{&rt_vec3_type, 3}, {&rt_vec2_type, 2}, {&rt_color_type, 4}, {&rt_vec4_type, 4}};
    for (size_t kind = 0; kind < RT_COUNT(kinds); kind++) {
        const double *values = rt_test_value(L, index, kinds[kind].type);
        for (int i = 0; values && i < rt_min(kinds[kind].components, components_of(which)); i++) {
            element[i] = (float)(kinds[kind].type == &rt_color_type ? values[i] / 255 : values[i]);
        }
        if (values) {
            return true;
        }
    }
    return false;
}

static size_t check_array(lua_State *L) {
    if (!lua_isnil(L, 3) && !lua_istable(L, 3)) {
        rt_raise(L, "model.%s must be an array, got %s", lua_tostring(L, 2), luaL_typename(L, 3));
    }
    return (size_t)rt_clamp((double)lua_rawlen(L, 3), 0, RT_MOST_VERTICES + 1.0);
}

// Nothing in the loop runs a finalizer. A hole in the array stays white or zero.
static void set_array(lua_State *L, void *model) {
    (void)model;
    RtStandardBuffer which = (RtStandardBuffer)RT_FIND_KEY(L, 2, array_names);
    size_t count = check_array(L);
    RtCraftGeometry *geometry = edit(L, 0);
    RtError error;
    raise_unless(L,
                 rt_craft_geometry_resize(geometry, which, 0, &error) &&
                     rt_craft_geometry_resize(geometry, which, count, &error),
                 &error);
    RtBlock *block = rt_mesh_block(&geometry->mesh, which);
    for (size_t i = 0; i < count; i++) {
        if (lua_rawgeti(L, 3, (lua_Integer)i + 1) != LUA_TNIL && !read_element(L, -1, which, rt_block_at(block, i))) {
            rt_raise(L, "model.%s[%zu] must be a vector or a color, got %s", array_names[which], i + 1,
                     luaL_typename(L, -1));
        }
        lua_pop(L, 1);
    }
    rt_report_memory(L, rt_block_bytes(block, count));
}

static void get_indices(lua_State *L, void *model) {
    (void)model;
    lua_createtable(L, (int)first_geometry(L)->indices->count, 0);
    const RtBlock *indices = first_geometry(L)->indices;
    for (size_t i = 0; i < indices->count; i++) {
        lua_pushinteger(L, (lua_Integer)rt_index_at(indices, i) + 1);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

// From 0. What is not a vertex's number becomes -1.
static int32_t read_index(lua_State *L, int index) {
    return (int32_t)rt_clamp(lua_tonumber(L, index), 0, INT32_MAX) - 1;
}

static RtBlock *resize_indices(lua_State *L, size_t count) {
    RtCraftGeometry *geometry = edit(L, 0);
    RtError error;
    raise_unless(L, rt_craft_geometry_resize_indices(geometry, count, &error), &error);
    return geometry->indices;
}

static void set_indices(lua_State *L, void *model) {
    (void)model;
    RtBlock *indices = resize_indices(L, check_array(L));
    for (size_t i = 0; i < indices->count; i++) {
        lua_rawgeti(L, 3, (lua_Integer)i + 1);
        rt_set_index(indices, i, read_index(L, -1));
        lua_pop(L, 1);
    }
}

// model:addElement(index, ...)
static int l_add_element(lua_State *L) {
    size_t first = first_geometry(L)->indices->count;
    for (int i = 2; i <= lua_gettop(L); i++) {
        luaL_checknumber(L, i);
    }
    RtBlock *indices = resize_indices(L, first + (size_t)lua_gettop(L) - 1);
    for (int i = 2; i <= lua_gettop(L); i++) {
        rt_set_index(indices, first + (size_t)i - 2, read_index(L, i));
    }
    return 0;
}

static size_t check_count(lua_State *L) {
    int count = rt_check_int(L, 2);
    if (count < 0) {
        luaL_argerror(L, 2, lua_pushfstring(L, "a count cannot be negative, got %d", count));
    }
    return (size_t)count;
}

// model:resizeIndices(count)
static int l_resize_indices(lua_State *L) {
    resize_indices(L, check_count(L));
    return 0;
}

static void resize_vertices(lua_State *L, size_t submesh, size_t count) {
    RtCraftGeometry *geometry = edit(L, submesh);
    RtError error;
    for (RtStandardBuffer which = 0; which < RT_STANDARD_BUFFERS; which++) {
        raise_unless(L, rt_craft_geometry_resize(geometry, which, count, &error), &error);
    }
}

// model:resizeVertices(count)
static int l_resize_vertices(lua_State *L) {
    size_t count = check_count(L);
    size_t before = rt_mesh_size(&first_geometry(L)->mesh);
    resize_vertices(L, 0, count);
    rt_report_memory(L, count > before ? (count - before) * sizeof(float[12]) : 0);
    return 0;
}

// model:clear()
static int l_clear(lua_State *L) {
    for (size_t i = 0; i < rt_craft_check_model(L, 1)->submeshes.count; i++) {
        resize_vertices(L, i, 0);
        RtError error;
        raise_unless(L, rt_craft_geometry_resize_indices(edit(L, i), 0, &error), &error);
    }
    return 0;
}

// model:split([submesh])
static int l_split(lua_State *L) {
    RtError error;
    raise_unless(L, rt_craft_geometry_split(edit(L, rt_craft_check_submesh(L, 2)), &error), &error);
    return 0;
}

// model:position(i) -> x, y, z; model:position(i, vec3); model:position(i, x, y, z); and the like
static int access(lua_State *L, RtStandardBuffer which) {
    size_t count = rt_mesh_size(&first_geometry(L)->mesh);
    int number = rt_check_int(L, 2);
    if (number < 1 || (size_t)number > count) {
        rt_raise(L, "there is no vertex %d: the model has %zu, counted from 1", number, count);
    }
    int components = components_of(which);
    double unit = which == RT_MESH_COLORS ? 255 : 1;
    float element[4] = {0, 0, 0, 1};
    if (lua_gettop(L) == 2) {
        const float *stored = rt_craft_geometry_element(first_geometry(L), which, (size_t)number - 1);
        for (int i = 0; i < components; i++) {
            lua_pushnumber(L, (float)(stored[i] * unit));
        }
        return components;
    }
    if (!read_element(L, 3, which, element)) {
        for (int i = 0; i < components; i++) {
            element[i] = (float)((i < 3 ? luaL_checknumber(L, 3 + i) : luaL_optnumber(L, 3 + i, unit)) / unit);
        }
    }
    RtCraftGeometry *geometry = edit(L, 0);
    RtError error;
    raise_unless(L, rt_craft_geometry_resize(geometry, which, count, &error), &error);
    RtBlock *block = rt_mesh_block(&geometry->mesh, which);
    memcpy(rt_block_at(block, (size_t)number - 1), element, rt_block_bytes(block, 1));
    return 0;
}

static int l_position(lua_State *L) {
    return access(L, RT_MESH_POSITIONS);
}

static int l_normal(lua_State *L) {
    return access(L, RT_MESH_NORMALS);
}

static int l_color(lua_State *L) {
    return access(L, RT_MESH_COLORS);
}

static int l_uv(lua_State *L) {
    return access(L, RT_MESH_TEX_COORDS);
}

// model:getMaterial([submesh]) -> material, or nil
static int l_get_material(lua_State *L) {
    rt_craft_push_model_material(L, 1, rt_craft_check_submesh(L, 2));
    return 1;
}

// model:setMaterial(material[, submesh])
static int l_set_material(lua_State *L) {
    rt_craft_check_model(L, 1);
    lua_settop(L, 3);
    rt_craft_set_model_material(L, 2, 3);
    return 0;
}

static void get_material(lua_State *L, void *model) {
    (void)model;
    rt_craft_push_model_material(L, 1, 0);
}

static void set_material(lua_State *L, void *model) {
    (void)model;
    rt_craft_set_model_material(L, 3, 0);
}

static void get_vertex_count(lua_State *L, void *model) {
    (void)model;
    lua_pushinteger(L, (lua_Integer)rt_mesh_size(&first_geometry(L)->mesh));
}

static void get_index_count(lua_State *L, void *model) {
    (void)model;
    lua_pushinteger(L, (lua_Integer)first_geometry(L)->indices->count);
}

static void get_submesh_count(lua_State *L, void *model) {
    lua_pushinteger(L, (lua_Integer)((RtCraftModel *)model)->submeshes.count);
}

static void get_bounds(lua_State *L, void *model) {
    rt_craft_push_bounds(L, rt_craft_model_bounds(model));
}

const RtCraftField rt_craft_model_fields[] = {
    {"positions", .get = get_array, .set = set_array},
    {"normals", .get = get_array, .set = set_array},
    {"colors", .get = get_array, .set = set_array},
    {"uvs", .get = get_array, .set = set_array},
    {"indices", .get = get_indices, .set = set_indices},
    {"material", .get = get_material, .set = set_material},
    {"vertexCount", .get = get_vertex_count},
    {"indexCount", .get = get_index_count},
    {"submeshCount", .get = get_submesh_count},
    {"bounds", .get = get_bounds},
    {0},
};

const luaL_Reg rt_craft_model_methods[] = {
    {"position", l_position},
    {"normal", l_normal},
    {"color", l_color},
    {"uv", l_uv},
    {"resizeVertices", l_resize_vertices},
    {"resizeIndices", l_resize_indices},
    {"addElement", l_add_element},
    {"clear", l_clear},
    {"split", l_split},
    {"getMaterial", l_get_material},
    {"setMaterial", l_set_material},
    {0},
};
