// scene.voxels, craft.volume and craft.block
#include "api/craft/noise/noise.h"
#include "api/craft/voxels/voxels.h"
#include "api/net/net.h"
#include "base/numbers.h"
#include "files/names.h"

#include <lualib.h>

#define SCRIPT "reticle.craft.voxels"
#define STATICS "reticle.craft.statics"

const RtCraftClass rt_terrain_class = {RT_CRAFT_TYPE("terrain")};
const RtCraftClass rt_block_types_class = {RT_CRAFT_TYPE("block types")};

void rt_set_block_constants(lua_State *L) {
    static const RtConstant numbers[] = {
        {"EAST", RT_FACE_EAST},
        {"SOUTH", RT_FACE_SOUTH},
        {"WEST", RT_FACE_WEST},
        {"NORTH", RT_FACE_NORTH},
        {"UP", RT_FACE_UP},
        {"DOWN", RT_FACE_DOWN},
        {"ALL", RT_BLOCK_FACES},
        {"EMPTY", RT_BLOCK_EMPTY},
        {"SOLID", RT_BLOCK_SOLID},
        {"TRANSLUCENT", RT_BLOCK_TRANSLUCENT},
        {"CUTOUT", RT_CRAFT_OPAQUE + 1},
        {"REPLACE", RT_FILL_REPLACE},
        {"UNION", RT_FILL_UNION},
        {"INTERSECT", RT_FILL_INTERSECT},
        {"CLEAR", RT_FILL_CLEAR},
        {"STEP", 1},
        {0},
    };
    static const char *const keys[][2] = {
        {"BLOCK_ID", "id"}, {"BLOCK_NAME", "name"}, {"BLOCK_STATE", "state"}, {"COLOR", "color"}};
    _Static_assert((int)RT_BLOCK_TRANSPARENT == (int)RT_CRAFT_TRANSPARENT, "one global names both");
    rt_set_constants(L, numbers);
    rt_set_strings(L, keys, RT_COUNT(keys));
}

// raise(message), warn(message): both at the program's line
static int l_raise(lua_State *L) {
    rt_raise(L, "%s", luaL_checkstring(L, 1));
}

static int l_warn(lua_State *L) {
    rt_api_warn(L, "%s", luaL_checkstring(L, 1));
    return 0;
}

// frame() -> the number of this one
static int l_frame(lua_State *L) {
    lua_pushinteger(L, rt_api(L)->frame);
    return 1;
}

// newRequire(globals, modules) -> a `require` for the engine's scripts
static int l_new_require(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TTABLE);
    lua_settop(L, 2);
    rt_script_push_require(L);
    return 1;
}

// generatorGlobals() -> the block constants and craft.noise, in new tables
static int l_generator_globals(lua_State *L) {
    lua_newtable(L);
    rt_set_block_constants(L);
    lua_newtable(L);
    rt_craft_push_noise_library(L);
    lua_setfield(L, -2, "noise");
    lua_setfield(L, -2, "craft");
    return 1;
}

// packColor(color) -> 0xRRGGBBAA. It also takes such a number.
static int l_pack_color(lua_State *L) {
    const double *channels = rt_test_value(L, 1, &rt_color_type);
    if (!channels && lua_type(L, 1) != LUA_TNUMBER) {
        rt_raise(L, "a color is expected, got %s", luaL_typename(L, 1));
    }
    uint32_t packed = channels ? 0 : rt_craft_check_mask(L, 1);
    for (int i = 0; channels && i < 4; i++) {
        packed = packed << 8 | (uint32_t)rt_clamp(channels[i] + 0.5, 0, 255);
    }
    lua_pushinteger(L, packed);
    return 1;
}

// newTypes() -> a table of block types
static int l_new_types(lua_State *L) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_block_types_class);
    rt_craft_fill(L, handle, rt_block_types_create(rt_api(L)->budget, &error), &error);
    return 1;
}

// texture(types, picture) -> its number, or 0
static int l_texture(lua_State *L) {
    RtImage *picture = rt_craft_check_texture(L, 2, false, "setTexture");
    lua_pushinteger(L, rt_block_types_texture(rt_craft_check(L, 1, &rt_block_types_class), picture));
    return 1;
}

// define(types, id, geometry, firstState, blends, tinted, scripted, hasModel, hidden, textures, colors)
static int l_define(lua_State *L) {
    RtBlockTypes *types = rt_craft_check(L, 1, &rt_block_types_class);
    int id = rt_check_int(L, 2);
    luaL_argcheck(L, id > 0 && id <= RT_LAST_BLOCK_ID && (size_t)id <= types->types.count, 2, "no such id");
    luaL_checktype(L, 10, LUA_TTABLE);
    luaL_checktype(L, 11, LUA_TTABLE);
    RtBlockType type = {
        .geometry = (RtBlockGeometry)rt_check_int(L, 3),
        .first_state = rt_craft_check_mask(L, 4),
        .blends = lua_toboolean(L, 5),
        .tinted = lua_toboolean(L, 6),
        .scripted = lua_toboolean(L, 7),
        .has_model = lua_toboolean(L, 8),
        .hidden = lua_toboolean(L, 9),
    };
    for (int face = 0; face < RT_BLOCK_FACES; face++) {
        lua_rawgeti(L, 10, face + 1);
        lua_rawgeti(L, 11, face + 1);
        type.textures[face] = (uint32_t)lua_tointeger(L, -2);
        type.colors[face] = (uint32_t)lua_tointeger(L, -1);
        lua_pop(L, 2);
    }
    RtError error;
    if (!rt_block_types_define(types, (uint32_t)id, &type, &error)) {
        rt_raise(L, "blocks:new: %s", error.message);
    }
    return 0;
}

// `types` is an absolute index.
static RtVoxels *push_voxels(lua_State *L, const RtCraftClass *class, int types) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, class);
    RtBlockTypes *table = rt_craft_check(L, types, &rt_block_types_class);
    return rt_craft_fill(L, handle, rt_voxels_create(table, class == &rt_terrain_class, &error), &error);
}

// newTerrain(scene, types) -> a grid of no size, on an entity that scripts never see
static int l_new_terrain(lua_State *L) {
    RtVoxels *terrain = push_voxels(L, &rt_terrain_class, 2);
    RtCraftScene *scene = rt_craft_check(L, 1, &rt_scene_class);
    RtError error;
    RtEntity *entity = rt_craft_scene_add_entity(scene, &error);
    if (!entity) {
        rt_raise(L, "scene.voxels: %s", error.message);
    }
    rt_entity_attach(entity, &terrain->component);
    RT_CRAFT_SET(scene->voxels, terrain);
    return 1;
}

static void run_script(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"raise", l_raise},
        {"warn", l_warn},
        {"frame", l_frame},
        {"newRequire", l_new_require},
        {"generatorGlobals", l_generator_globals},
        {"newMath", luaopen_math},
        {"newMime", luaopen_mime_core},
        {"packColor", l_pack_color},
        {"newTypes", l_new_types},
        {"texture", l_texture},
        {"define", l_define},
        {"newTerrain", l_new_terrain},
        {0},
    };
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    luaL_setfuncs(L, rt_voxel_grid_functions, 0);
    luaL_setfuncs(L, rt_voxel_file_functions, 0);
    rt_set_constants(L, (RtConstant[]){{"LAST_ID", RT_LAST_BLOCK_ID}, {"LONGEST_VIEW", RT_LONGEST_VIEW}, {0}});
    rt_craft_push_table(L, STATICS, NULL);
    lua_setfield(L, -2, "statics");
    rt_craft_push_metatable(L, &rt_volume_class);
    rt_script_run(L, "voxels/main", 2, 1);
}

// Pushes one of the functions that scripts/voxels/main.lua returns.
static void push_script_function(lua_State *L, const char *name) {
    if (lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT) == LUA_TNIL) {
        lua_pop(L, 1);
        run_script(L);
        lua_pushvalue(L, -1);
        lua_setfield(L, LUA_REGISTRYINDEX, SCRIPT);
    }
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

// Replaces the value on top of the stack with what that function makes of it.
static void apply_script_function(lua_State *L, const char *name) {
    push_script_function(L, name);
    lua_insert(L, -2);
    lua_call(L, 1, 1);
}

void rt_craft_voxels_file_changed(lua_State *L, const char *path) {
    bool in_use = lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT) != LUA_TNIL;
    lua_pop(L, 1);
    if (in_use && rt_name_has_extension(path, "cvox")) {
        push_script_function(L, "followFiles");
        lua_call(L, 0, 0);
    }
}

static void get_model(lua_State *L, void *volume) {
    (void)volume;
    lua_pushvalue(L, 1);
    apply_script_function(L, "modelOf");
}

static const RtCraftField volume_fields[] = {{"entity", .get = rt_craft_get_entity}, {"model", .get = get_model}, {0}};

// The script adds the methods.
const RtCraftClass rt_volume_class = {RT_CRAFT_TYPE("volume"), volume_fields, .user_values = RT_COMPONENT_ENTITY};

// entity:add(craft.volume[, x, y, z]), entity:add(craft.volume, asset)
static int l_create_volume(lua_State *L) {
    enum {
        ENTITY = 1,
        SCENE = 5,
        TERRAIN,
        TYPES,
        VOLUME,
    };
    rt_craft_check(L, ENTITY, &rt_entity_class);
    lua_settop(L, SCENE - 1);
    lua_getiuservalue(L, ENTITY, RT_ENTITY_SCENE);
    rt_craft_push_part(L, SCENE, &rt_craft_voxels);
    lua_pushvalue(L, TERRAIN);
    apply_script_function(L, "typesOf");
    push_voxels(L, &rt_volume_class, TYPES);
    push_script_function(L, "fillVolume");
    lua_pushvalue(L, TERRAIN);
    lua_pushvalue(L, VOLUME);
    for (int index = ENTITY; index < SCENE; index++) {
        lua_pushvalue(L, index);
    }
    lua_call(L, 2 + SCENE - ENTITY, 0);
    rt_craft_check(L, VOLUME, &rt_volume_class);
    rt_craft_attach(L);
    return 1;
}

static void open_voxels(lua_State *L) {
    rt_craft_add_component_type(L, "volume", l_create_volume);
    lua_newtable(L);
    lua_newtable(L);
    rt_craft_push_table(L, STATICS, NULL);
    lua_pushvalue(L, -1);
    lua_setfield(L, -4, "static");
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    lua_setfield(L, -2, "block");
}

static void create_terrain(lua_State *L, int scene) {
    lua_pushvalue(L, scene);
    apply_script_function(L, "newTerrain");
}

static void update(lua_State *L, int scene, double seconds) {
    (void)scene;
    push_script_function(L, "update");
    lua_pushvalue(L, -2);
    lua_pushnumber(L, seconds);
    lua_call(L, 2, 0);
}

static void before_draw(lua_State *L, int scene) {
    (void)scene;
    apply_script_function(L, "beforeDraw");
}

const RtCraftPart rt_craft_voxels = {open_voxels, "voxels", create_terrain, .update = update,
                                     .before_draw = before_draw};
