// Materials from a Name.shader folder: its stages, its Setup.lua, and the properties that that declares.
#include "api/craft/craft.h"
#include "api/files/files.h"
#include "api/meshes/buffer.h"
#include "craft/custom.h"

#define SHADERS "reticle.craft.shaders" // each to its folder, as the program sees it

static const RtCraftClass shader_class = {RT_CRAFT_TYPE("material shader")};

// Pushes the text of a file in the folder, or nil. With `changed`, sets that if it is the file at `path`.
static bool push_part(lua_State *L, const char *folder, const char *name, const char *path, bool *changed) {
    RtAssetFile file;
    rt_asset_find(rt_api(L)->project, lua_pushfstring(L, "%s/%s", folder, name), RT_ASSET_TEXT, 1, &file);
    lua_pop(L, 1);
    RtError error;
    if (file.status != RT_ASSET_FOUND || !rt_push_file(L, file.path, &error)) {
        lua_pushnil(L);
        return false;
    }
    if (changed) {
        *changed |= strcmp(file.path, path) == 0;
    }
    return true;
}

// Gives the shader at an absolute index its folder's stages: at once, or with `path` only if one of them is that file.
static bool read_stages(lua_State *L, int shader, const char *folder, const char *path) {
    int top = lua_gettop(L);
    bool changed = !path;
    bool found = push_part(L, folder, "Vertex.vsh", path, path ? &changed : NULL) &&
                 push_part(L, folder, "Fragment.fsh", path, path ? &changed : NULL);
    RtCustomShader *custom = rt_craft_test(L, shader, &shader_class);
    if (found && changed && custom) {
        rt_custom_shader_set_sources(custom, lua_tostring(L, -2), lua_tostring(L, -1));
    }
    lua_settop(L, top);
    return found;
}

bool rt_craft_push_custom_shader(lua_State *L, const RtAssetFile *folder) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &shader_class);
    rt_craft_fill(L, handle, rt_custom_shader_create(folder->name, rt_api(L)->budget, &error), &error);
    if (!read_stages(L, lua_gettop(L), folder->seen_path, NULL)) {
        lua_pop(L, 1);
        return false;
    }
    rt_craft_push_table(L, SHADERS, NULL);
    lua_pushvalue(L, -2);
    lua_pushstring(L, folder->seen_path);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    return true;
}

void rt_craft_shaders_file_changed(lua_State *L, const char *path) {
    rt_craft_push_table(L, SHADERS, NULL);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        read_stages(L, lua_gettop(L) - 1, lua_tostring(L, -1), path);
    }
    lua_pop(L, 1);
}

// Setup.lua defines a function `setup`, so it gets globals of its own, over the program's.
static void run_setup(lua_State *L, const char *folder, int material) {
    if (!push_part(L, folder, "Setup.lua", NULL, NULL)) {
        return;
    }
    int text = lua_gettop(L);
    const char *chunk_name =
        lua_pushfstring(L, "=%s/Setup.lua", strrchr(folder, '/') ? strrchr(folder, '/') + 1 : folder);
    lua_newtable(L);
    int globals = lua_gettop(L);
    lua_createtable(L, 0, 1);
    lua_pushglobaltable(L);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, globals);
    if (luaL_loadbufferx(L, lua_tostring(L, text), lua_rawlen(L, text), chunk_name, "t") != LUA_OK) {
        lua_error(L);
    }
    lua_pushvalue(L, globals);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 0);
    lua_pushliteral(L, "setup");
    if (lua_rawget(L, globals) == LUA_TFUNCTION) {
        lua_pushvalue(L, material);
        lua_call(L, 1, 0);
    }
}

void rt_craft_push_custom_material(lua_State *L, int shader) {
    RtCraftMaterial *material = rt_craft_push_material(L, RT_MATERIAL_CUSTOM);
    int value = lua_gettop(L);
    RtError error;
    material->custom = rt_custom_material_create(rt_craft_check(L, shader, &shader_class), &error);
    if (!material->custom) {
        rt_raise(L, "craft.material: %s", error.message);
    }
    rt_craft_push_table(L, SHADERS, NULL);
    lua_pushvalue(L, shader);
    lua_rawget(L, -2);
    run_setup(L, lua_tostring(L, -1), value);
    lua_settop(L, value);
}

// The property that the key at index 2 names, or NULL.
static RtCustomProperty *find_property(lua_State *L, const RtCraftMaterial *material) {
    return material->custom ? rt_custom_property(material->custom, rt_string_or_empty(L, 2)) : NULL;
}

bool rt_craft_get_property(lua_State *L, void *material) {
    const RtCustomProperty *property = find_property(L, material);
    if (!property) {
        return false;
    }
    vec4s v = property->value;
    if (property->kind >= RT_PROPERTY_TEXTURE) {
        rt_push_stored_field(L, 1, 2);
    } else {
        rt_push_element(L, v.raw, (int)property->kind, false);
    }
    return true;
}

static vec4s check_numbers(lua_State *L, RtPropertyKind kind) {
    if (kind == RT_PROPERTY_FLOAT) {
        return (vec4s){{rt_check_float(L, 3)}};
    }
    if (kind == RT_PROPERTY_VEC2) {
        const double *v = rt_check_value(L, 3, &rt_vec2_type);
        return (vec4s){{(float)v[0], (float)v[1]}};
    }
    return rt_craft_check_color(L, 3);
}

bool rt_craft_set_property(lua_State *L, void *material) {
    RtCustomProperty *property = find_property(L, material);
    if (!property) {
        return false;
    }
    if (property->kind < RT_PROPERTY_TEXTURE) {
        property->value = lua_isnil(L, 3) ? glms_vec4_zero() : check_numbers(L, property->kind);
        property->is_set = !lua_isnil(L, 3);
        return true;
    }
    RtImage *picture = rt_craft_check_texture(L, 3, property->kind == RT_PROPERTY_CUBE, "material");
    property = find_property(L, rt_craft_check(L, 1, &rt_material_class));
    RT_CRAFT_SET(property->picture, picture);
    property->is_set = picture != NULL;
    rt_store_field(L, 1, 2, 3);
    return true;
}

static RtCustomMaterial *check_custom(lua_State *L, const char *method) {
    RtCustomMaterial *custom = ((RtCraftMaterial *)rt_craft_check(L, 1, &rt_material_class))->custom;
    if (!custom) {
        rt_raise(L, "material:%s is only for materials that have a shader of their own", method);
    }
    return custom;
}

// material:addOption(name, on[, properties])
int rt_l_material_add_option(lua_State *L) {
    enum {
        MOST_PROPERTIES = 32
    };
    luaL_checktype(L, 2, LUA_TSTRING);
    RtError error;
    RtCustomOption *option = rt_custom_add_option(check_custom(L, "addOption"), lua_tostring(L, 2), &error);
    if (!option) {
        rt_raise(L, "material:addOption: %s", error.message);
    }
    option->on = lua_toboolean(L, 3);
    rt_strings_free(&option->properties);
    for (int i = 1; i <= MOST_PROPERTIES && lua_istable(L, 4) && lua_rawgeti(L, 4, i) == LUA_TSTRING; i++) {
        *rt_array_push(&option->properties) = rt_format("%.80s", lua_tostring(L, -1));
        lua_pop(L, 1);
    }
    return 0;
}

// material:addProperty(name, kind[, default])
int rt_l_material_add_property(lua_State *L) {
    luaL_checktype(L, 2, LUA_TSTRING);
    int kind = rt_check_int(L, 3);
    luaL_argcheck(L, kind >= RT_PROPERTY_FLOAT && kind <= RT_PROPERTY_CUBE, 3,
                  "a kind such as craft.material.float expected");
    RtError error;
    RtCustomProperty *property = rt_custom_add_property(check_custom(L, "addProperty"), lua_tostring(L, 2), &error);
    if (!property) {
        rt_raise(L, "material:addProperty: %s", error.message);
    }
    property->kind = (RtPropertyKind)kind;
    lua_settop(L, 4);
    lua_remove(L, 3);
    rt_craft_set_property(L, rt_craft_check(L, 1, &rt_material_class));
    return 0;
}
