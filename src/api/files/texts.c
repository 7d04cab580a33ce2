// readText, saveText, and the lists of assets by kind.
#include "api/files/files.h"
#include "api/files/lookup.h"
#include "api/meshes/reload.h"
#include "project/assets/packs.h"

// In the registry: what readText last gave for each file that holds GLSL, by path.
#define SHADER_TEXTS "reticle.shader_texts"

static void remember_shader_text(lua_State *L, const char *path) {
    const char *text = lua_tostring(L, -1);
    if (strstr(text, "void main") || strstr(text, "uniform ")) {
        luaL_getsubtable(L, LUA_REGISTRYINDEX, SHADER_TEXTS);
        lua_pushvalue(L, -2);
        lua_setfield(L, -2, path);
        lua_pop(L, 1);
    }
}

void rt_texts_file_changed(lua_State *L, const char *path) {
    int top = lua_gettop(L);
    RtError error;
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SHADER_TEXTS);
    if (lua_getfield(L, -1, path) == LUA_TSTRING && rt_push_file(L, path, &error) && lua_rawlen(L, -1) > 0) {
        rt_shaders_replace_source(L, lua_tostring(L, -2), lua_tostring(L, -1));
        lua_setfield(L, -3, path);
    }
    lua_settop(L, top);
}

// The only built-in texts are those of Environments, which list the faces of a sky for craft.cubeTexture.
static void push_stand_in(lua_State *L, const RtAssetFile *file) {
    rt_warn_stand_in(L, file);
    const char *sky = lua_pushfstring(L, "%s:%s", file->pack, file->item);
    luaL_gsub(L, "[\"@ Right\", \"@ Left\", \"@ Down\", \"@ Up\", \"@ Back\", \"@ Front\"]", "@", sky);
}

static int l_read_text(lua_State *L) {
    if (lua_isnil(L, 1)) {
        return 1; // readText(asset.save), before there is such a file
    }
    RtAssetFile file;
    rt_find_asset(L, 1, RT_ASSET_TEXT, &file);
    RtError error;
    if (file.status == RT_ASSET_BUILT_IN) {
        push_stand_in(L, &file);
    } else if (file.status != RT_ASSET_FOUND) {
        lua_pushnil(L);
    } else if (rt_push_file(L, file.seen_path, &error)) {
        remember_shader_text(L, file.path);
    } else {
        rt_raise(L, "readText: %s", error.message);
    }
    return 1;
}

static int l_save_text(lua_State *L) {
    size_t size = 0;
    const char *text = luaL_optlstring(L, 2, NULL, &size);
    rt_save_asset(L, 1, "", rt_is_asset_key(L, 1) ? "" : "txt", text, size);
    return 0;
}

static int list_assets(lua_State *L, const char *kind) {
    const RtProject *project = rt_api(L)->project;
    const char *pack = lua_isnoneornil(L, 1) ? "Project" : rt_check_path(L, 1);
    char *folder = rt_test_key(L, 1) ? rt_strdup(pack) : rt_library_of_pack(project, pack);
    RtStrings names = {0};
    bool known = rt_library_list_kind(project, folder, kind, &names) || rt_pack_item(pack, "").known_pack;
    free(folder);
    rt_push_owned_list(L, &names);
    if (!known) {
        rt_raise(L, "there is no asset pack \"%s\"; install it with `reticle assets add PATH`", pack);
    }
    return 1;
}

static int l_asset_list(lua_State *L) {
    return list_assets(L, luaL_optstring(L, 2, NULL));
}

static int l_sprite_list(lua_State *L) {
    return list_assets(L, "sprites");
}

void rt_open_texts(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"readText", l_read_text},
        {"saveText", l_save_text},
        {"assetList", l_asset_list},
        {"spriteList", l_sprite_list},
        {NULL, NULL},
    };
    static const char *const kinds[][2] = {{"SPRITES", "sprites"}, {"SOUNDS", "sounds"},   {"MUSIC", "music"},
                                           {"TEXT", "text"},       {"SHADERS", "shaders"}, {"MODELS", "models"}};
    rt_set_globals(L, functions, NULL);
    lua_pushglobaltable(L);
    rt_set_strings(L, kinds, RT_COUNT(kinds));
    lua_pop(L, 1);
}
