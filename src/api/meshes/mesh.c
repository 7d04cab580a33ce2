// The `mesh` type: its fields, its buffers and drawing it.
#include "draw/mesh.h"
#include "api/files/lookup.h"
#include "api/graphics/graphics.h"
#include "api/maths/values.h"
#include "api/meshes/buffer.h"
#include "api/meshes/shader.h"

typedef struct MeshObject {
    const RtType *type;
    RtMesh mesh;
} MeshObject;

// A mesh's user values.
enum {
    STORED_FIELDS = 1,
    TEXTURE,
    SHADER,
    USER_VALUES = SHADER
};

// Codea's numbers for RtMeshCulling.
static const int culling_numbers[] = {-1, 1028, 1029};

// The fields that hold arrays are numbered as their buffers are.
enum {
    FIELD_SHADER = RT_STANDARD_BUFFERS,
    FIELD_SIZE,
    FIELD_TEXTURE,
    FIELD_VALID,
    FIELD_TEXTURE_WIDTH,
    FIELD_TEXTURE_HEIGHT,
    FIELD_CULLING
};

static const char *const fields[] = {
    [RT_MESH_POSITIONS] = "vertices",
    [RT_MESH_COLORS] = "colors",
    [RT_MESH_TEX_COORDS] = "texCoords",
    [RT_MESH_NORMALS] = "normals",
    [FIELD_SHADER] = "shader",
    [FIELD_SIZE] = "size",
    [FIELD_TEXTURE] = "texture",
    [FIELD_VALID] = "valid",
    [FIELD_TEXTURE_WIDTH] = "textureWidth",
    [FIELD_TEXTURE_HEIGHT] = "textureHeight",
    [FIELD_CULLING] = "culling",
};

static void finalize_mesh(RtApi *api, void *object) {
    (void)api;
    rt_mesh_free(&((MeshObject *)object)->mesh);
}

const RtType rt_mesh_type = {.name = "mesh", .finalize = finalize_mesh};

RtMesh *rt_check_mesh(lua_State *L, int index) {
    MeshObject *object = rt_check_object(L, index, &rt_mesh_type);
    rt_check_made(L, index, object->mesh.buffers[RT_STANDARD_BUFFERS - 1]);
    return &object->mesh;
}

RtMesh *rt_push_mesh(lua_State *L) {
    rt_report_memory(L, RT_STANDARD_BUFFERS * (sizeof(RtMeshBuffer) + sizeof(RtBlock)));
    MeshObject *object = rt_new_object(L, &rt_mesh_type, sizeof *object, USER_VALUES);
    RtError error;
    if (!rt_mesh_init(&object->mesh, rt_api(L)->budget, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
    return &object->mesh;
}

// mesh() -> an empty mesh
static int l_mesh(lua_State *L) {
    rt_push_mesh(L);
    return 1;
}

// The shader of the mesh at index 1, up to date, or NULL. It may run finalizers, so call it before rt_check_mesh.
static const RtShader *shader_of(lua_State *L) {
    rt_check_mesh(L, 1);
    return lua_getiuservalue(L, 1, SHADER) == LUA_TNIL ? NULL : rt_check_shader(L, lua_gettop(L));
}

// mesh:draw([instances])
static int l_mesh_draw(lua_State *L) {
    lua_Integer instances = lua_isinteger(L, 2) ? lua_tointeger(L, 2) : 1;
    const RtShader *shader = shader_of(L);
    RtMesh *mesh = rt_check_mesh(L, 1);
    RtDrawer *drawer = rt_drawer_of(L);
    RtError error;
    if (!(shader ? rt_drawer_shaded_mesh(drawer, mesh, shader, instances, &error)
                 : rt_drawer_mesh(drawer, mesh, &error))) {
        rt_raise(L, "mesh:draw: %s", error.message);
    }
    return 0;
}

static void add_custom_buffers(lua_State *L, RtMesh *mesh, const RtShader *shader) {
    RtError error;
    if (shader && !rt_mesh_add_custom_buffers(mesh, shader->program, &error)) {
        rt_raise(L, "mesh: %s", error.message);
    }
}

// mesh:buffer(name) -> buffer, or nil if neither the mesh nor its shader has that attribute
static int l_mesh_buffer(lua_State *L) {
    const char *name = luaL_checkstring(L, 2);
    RtMeshBuffer **slot = rt_push_empty_buffer(L, strcmp(name, rt_standard_buffer_names[RT_MESH_COLORS]) == 0);
    const RtShader *shader = shader_of(L);
    RtMesh *mesh = rt_check_mesh(L, 1);
    add_custom_buffers(L, mesh, shader); // its source may have changed since it was assigned
    RtMeshBuffer *buffer = rt_mesh_find_buffer(mesh, name);
    if (!buffer) {
        lua_pushnil(L);
        return 1;
    }
    *slot = rt_mesh_buffer_retain(buffer);
    lua_pop(L, 1);
    return 1;
}

// Codea hands these back as it stores them: colours from 0 to 1, and texture coordinates upside down.
static void push_stored_element(lua_State *L, RtStandardBuffer which, const float *element) {
    if (which == RT_MESH_COLORS) {
        rt_push_color(L, element[0], element[1], element[2], element[3]);
    } else if (which == RT_MESH_TEX_COORDS) {
        rt_push_vec2(L, element[0], 1 - element[1]);
    } else {
        rt_push_vec3(L, element[0], element[1], element[2]);
    }
}

// Each push can run a finalizer that edits the mesh, so the block is looked up afresh.
static void push_array(lua_State *L, RtStandardBuffer which) {
    lua_createtable(L, (int)rt_mesh_block(rt_check_mesh(L, 1), which)->count, 0);
    for (size_t i = 0;; i++) {
        const RtBlock *block = rt_mesh_block(rt_check_mesh(L, 1), which);
        if (i >= block->count) {
            return;
        }
        push_stored_element(L, which, rt_block_at(block, i));
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

// An asset key reads back as a string that names the same picture.
static void push_texture(lua_State *L) {
    lua_getiuservalue(L, 1, TEXTURE);
    if (rt_is_asset_key(L, -1)) {
        lua_getfield(L, -1, "path");
    }
}

static void push_field(lua_State *L, const RtMesh *mesh, int field) {
    const RtImage *texture = mesh->texture;
    switch (field) {
    case -1:
        lua_pushnil(L);
        break;
    case FIELD_SHADER:
        lua_getiuservalue(L, 1, SHADER);
        break;
    case FIELD_SIZE:
        lua_pushinteger(L, (lua_Integer)rt_mesh_size(mesh));
        break;
    case FIELD_TEXTURE:
        push_texture(L);
        break;
    case FIELD_VALID:
        lua_pushboolean(L, rt_mesh_is_valid(mesh));
        break;
    case FIELD_TEXTURE_WIDTH:
        lua_pushinteger(L, texture ? texture->width / texture->scale : 0);
        break;
    case FIELD_TEXTURE_HEIGHT:
        lua_pushinteger(L, texture ? texture->height / texture->scale : 0);
        break;
    case FIELD_CULLING:
        lua_pushinteger(L, culling_numbers[mesh->culling]);
        break;
    default:
        push_array(L, field);
    }
}

// mesh[key]: what the program stored there, a method, or one of the mesh's own fields
static int l_mesh_index(lua_State *L) {
    const RtMesh *mesh = rt_check_mesh(L, 1);
    lua_settop(L, 2);
    if (rt_push_stored_field(L, 1, 2) != LUA_TNIL) {
        return 1;
    }
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
        push_field(L, mesh, RT_FIND_KEY(L, 2, fields));
    }
    return 1;
}

static void set_texture(lua_State *L) {
    RtImage *texture = lua_isnil(L, 3) ? NULL : rt_check_picture(L, 3, "mesh.texture");
    rt_mesh_set_texture(rt_check_mesh(L, 1), texture);
    lua_setiuservalue(L, 1, TEXTURE);
}

static void set_shader(lua_State *L) {
    const RtShader *shader = lua_isnil(L, 3) ? NULL : rt_check_shader(L, 3);
    RtMesh *mesh = rt_check_mesh(L, 1);
    lua_setiuservalue(L, 1, SHADER);
    rt_mesh_drop_custom_buffers(mesh);
    add_custom_buffers(L, mesh, shader);
}

static RtMeshCulling culling_of(lua_Number number) {
    if (number == culling_numbers[RT_MESH_CULL_FRONT]) {
        return RT_MESH_CULL_FRONT;
    }
    return number == culling_numbers[RT_MESH_CULL_BACK] ? RT_MESH_CULL_BACK : RT_MESH_CULL_NONE;
}

// mesh[key] = value
static int l_mesh_newindex(lua_State *L) {
    static const char *const callers[] = {"mesh.vertices", "mesh.colors", "mesh.texCoords", "mesh.normals"};
    static const RtEntries entries[] = {RT_ENTRIES_PLAIN, RT_ENTRIES_COLORS, RT_ENTRIES_PLAIN, RT_ENTRIES_NORMALS};
    RtMesh *mesh = rt_check_mesh(L, 1);
    lua_settop(L, 3);
    int field = RT_FIND_KEY(L, 2, fields);
    switch (field) {
    case -1:
        rt_store_field(L, 1, 2, 3);
        break;
    case RT_MESH_POSITIONS:
    case RT_MESH_COLORS:
    case RT_MESH_TEX_COORDS:
    case RT_MESH_NORMALS:
        rt_fill_buffer(L, mesh->buffers[field], 3, entries[field], callers[field]);
        break;
    case FIELD_TEXTURE:
        set_texture(L);
        break;
    case FIELD_SHADER:
        set_shader(L);
        break;
    case FIELD_CULLING:
        mesh->culling = culling_of(lua_tonumber(L, 3));
        break;
    default: // the rest are read-only
        break;
    }
    return 0;
}

// tostring(mesh)
static int l_mesh_tostring(lua_State *L) {
    lua_pushfstring(L, "mesh: %d vertices", (int)rt_mesh_size(rt_check_mesh(L, 1)));
    return 1;
}

void rt_open_mesh(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"draw", l_mesh_draw},           {"buffer", l_mesh_buffer},       {"__index", l_mesh_index},
        {"__newindex", l_mesh_newindex}, {"__tostring", l_mesh_tostring}, {0},
    };
    static const luaL_Reg functions[] = {{"mesh", l_mesh}, {0}};
    const RtConstant constants[] = {
        {"FRONT", culling_numbers[RT_MESH_CULL_FRONT]},
        {"BACK", culling_numbers[RT_MESH_CULL_BACK]},
        {0},
    };
    rt_define_type(L, &rt_mesh_type, methods);
    luaL_setfuncs(L, rt_mesh_edit_methods, 0);
    lua_pop(L, 1);
    rt_set_globals(L, functions, constants);
}
