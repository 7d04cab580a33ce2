// craft.material
#include "api/craft/craft.h"
#include "api/files/files.h"
#include "api/files/lookup.h"
#include "api/graphics/graphics.h"
#include "craft/custom.h"

#include <stdio.h>

#define KINDS "reticle.craft.materials" // each asset key or name to an RtMaterialKind, or to a custom shader

#define VALUE(member) offsetof(RtCraftMaterial, values.member)

static RtCraftMaterial *check_material(lua_State *L) {
    return rt_craft_check(L, 1, &rt_material_class);
}

RtCraftMaterial *rt_craft_push_material(lua_State *L, RtMaterialKind kind) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_material_class);
    return rt_craft_fill(L, handle, rt_craft_material_create(kind, rt_api(L)->budget, &error), &error);
}

static RtMaterialMap map_at(lua_State *L, void *place) {
    return (RtMaterialMap)((RtImage **)place - check_material(L)->values.maps);
}

// A map reads as it was given. One that came with a model's file reads as an image.
static void get_map(lua_State *L, void *place) {
    RtMaterialMap map = map_at(L, place);
    if (rt_push_stored_field(L, 1, 2) == LUA_TNIL && *(RtImage **)place) {
        RtImage **slot = rt_push_empty_image(L);
        *slot = rt_image_retain(check_material(L)->values.maps[map]);
        rt_store_field(L, 1, 2, lua_gettop(L));
    }
}

static void set_map(lua_State *L, void *place) {
    RtMaterialMap map = map_at(L, place);
    RtImage *picture = rt_craft_check_texture(L, 3, map == RT_MAP_ENVIRONMENT, "material");
    RtCraftMaterial *material = check_material(L);
    RT_CRAFT_SET(material->values.maps[map], picture);
    material->object.resource.version++;
    rt_store_field(L, 1, 2, 3);
}

static void get_blend_mode(lua_State *L, void *material) {
    lua_pushinteger(L, ((RtCraftMaterial *)material)->blend);
}

static void set_blend_mode(lua_State *L, void *object) {
    int mode = rt_opt_int(L, 3, RT_BLEND_DISABLED);
    if (mode < RT_BLEND_NORMAL || mode > RT_BLEND_DISABLED) {
        rt_raise(L, "material.blendMode must be NORMAL, ADDITIVE or MULTIPLY, got %d", mode);
    }
    RtCraftMaterial *material = object;
    material->blend = (RtBlendMode)mode;
    material->transparent = mode != RT_BLEND_DISABLED;
}

static void get_queue(lua_State *L, void *material) {
    lua_pushinteger(L, ((RtCraftMaterial *)material)->transparent ? RT_CRAFT_TRANSPARENT : RT_CRAFT_OPAQUE);
}

static void set_queue(lua_State *L, void *material) {
    ((RtCraftMaterial *)material)->transparent = rt_check_int(L, 3) != RT_CRAFT_OPAQUE;
}

static const RtCraftField fields[] = {
    {"diffuse", RT_CRAFT_TINT, VALUE(diffuse)},
    {"opacity", RT_CRAFT_FLOAT, VALUE(opacity)},
    {"offsetRepeat", RT_CRAFT_VEC4, VALUE(offset_repeat)},
    {"emissive", RT_CRAFT_TINT, VALUE(emissive)},
    {"specular", RT_CRAFT_TINT, VALUE(specular)},
    {"shininess", RT_CRAFT_FLOAT, VALUE(shininess)},
    {"roughness", RT_CRAFT_FLOAT, VALUE(roughness)},
    {"metalness", RT_CRAFT_FLOAT, VALUE(metalness)},
    {"normalScale", RT_CRAFT_VEC2, VALUE(normal_scale)},
    {"aoMapIntensity", RT_CRAFT_FLOAT, VALUE(ao_intensity)},
    {"displacementScale", RT_CRAFT_FLOAT, VALUE(displacement_scale)},
    {"displacementBias", RT_CRAFT_FLOAT, VALUE(displacement_bias)},
    {"envMapIntensity", RT_CRAFT_FLOAT, VALUE(environment_intensity)},
    {"reflectivity", RT_CRAFT_FLOAT, VALUE(reflectivity)},
    {"flipEnvMap", RT_CRAFT_FLOAT, VALUE(flip_environment)},
    {"refractionRatio", RT_CRAFT_FLOAT, offsetof(RtCraftMaterial, refraction_ratio)},
    {"sky", RT_CRAFT_COLOR, offsetof(RtCraftMaterial, sky[0])},
    {"horizon", RT_CRAFT_COLOR, offsetof(RtCraftMaterial, sky[1])},
    {"ground", RT_CRAFT_COLOR, offsetof(RtCraftMaterial, sky[2])},
    {"map", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_COLOR]), get_map, set_map},
    {"normalMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_NORMAL]), get_map, set_map},
    {"roughnessMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_ROUGHNESS]), get_map, set_map},
    {"metalnessMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_METALNESS]), get_map, set_map},
    {"aoMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_AO]), get_map, set_map},
    {"emissiveMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_EMISSIVE]), get_map, set_map},
    {"displacementMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_DISPLACEMENT]), get_map, set_map},
    {"envMap", RT_CRAFT_COMPUTED, VALUE(maps[RT_MAP_ENVIRONMENT]), get_map, set_map},
    {"blendMode", .get = get_blend_mode, .set = set_blend_mode},
    {"renderQueue", .get = get_queue, .set = set_queue},
    {0},
};

static const luaL_Reg methods[] = {
    {"addOption", rt_l_material_add_option}, {"addProperty", rt_l_material_add_property}, {0}};

const RtCraftClass rt_material_class = {
    RT_CRAFT_TYPE("material"),
    fields,
    methods,
    .get_special = rt_craft_get_property,
    .set_special = rt_craft_set_property,
};

// The four are ours even where their pack is installed, or the project has its name.
static int built_in_kind(const RtAssetFile *file) {
    static const char *const names[] = {"Basic", "Specular", "Standard", "Skybox"};
    static const char prefix[] = "Materials:", folder[] = "/Materials.assets/";
    if (file->status == RT_ASSET_BUILT_IN) {
        return strcmp(file->pack, "Materials") == 0 ? RT_FIND_NAME(file->item, names) : -1;
    }
    const char *installed = file->status == RT_ASSET_FOUND ? strstr(file->path, folder) : NULL;
    if (!installed && !rt_starts_with(file->name, prefix)) {
        return -1;
    }
    const char *item = installed ? installed + strlen(folder) : file->name + strlen(prefix);
    char name[32];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(item, "."), item);
    return RT_FIND_NAME(name, names);
}

// Pushes what KINDS is to hold for the asset at index 1.
static void push_kind(lua_State *L) {
    RtAssetFile file;
    rt_find_asset(L, 1, RT_ASSET_SHADER, &file);
    int kind = built_in_kind(&file);
    if (kind < 0 && file.status == RT_ASSET_MISSING) {
        rt_raise(L, "craft.material: %s", file.missing.message);
    }
    if (kind < 0 && file.status == RT_ASSET_FOUND && rt_craft_push_custom_shader(L, &file)) {
        return;
    }
    if (kind < 0) {
        rt_api_warn(
            L,
            "craft.material: \"%s\" is not Basic, Specular, Standard or Skybox, nor a folder with Vertex.vsh and "
            "Fragment.fsh, so Standard is used",
            file.name);
    }
    lua_pushinteger(L, kind < 0 ? RT_MATERIAL_STANDARD : kind);
}

// craft.material(asset). The first argument is the table craft.material itself.
static int l_material(lua_State *L) {
    lua_settop(L, 2);
    lua_remove(L, 1);
    rt_craft_push_table(L, KINDS, NULL);
    lua_pushvalue(L, 1);
    if (lua_rawget(L, 2) == LUA_TNIL) {
        push_kind(L);
        lua_pushvalue(L, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, 2);
    }
    if (lua_isinteger(L, -1)) {
        rt_craft_push_material(L, (RtMaterialKind)lua_tointeger(L, -1));
    } else {
        rt_craft_push_custom_material(L, lua_gettop(L));
    }
    return 1;
}

// craft.material.preset("Surfaces:Name") -> a standard material with the pictures "Name Color" and so on
static int l_preset(lua_State *L) {
    static const char *const maps[][2] = {
        {"map", "Color"}, {"normalMap", "Normal"}, {"roughnessMap", "Roughness"}, {"aoMap", "AO"}};
    RtAssetFile file;
    rt_find_asset(L, 1, RT_ASSET_IMAGE, &file);
    const char *name =
        file.status == RT_ASSET_BUILT_IN ? lua_pushfstring(L, "%s:%s", file.pack, file.item) : rt_check_path(L, 1);
    rt_craft_push_material(L, RT_MATERIAL_STANDARD)->values.roughness = 1;
    for (size_t i = 0; i < RT_COUNT(maps); i++) {
        lua_pushfstring(L, "%s %s", name, maps[i][1]);
        lua_setfield(L, -2, maps[i][0]);
    }
    return 1;
}

// craft.shader(asset) -> something for craft.material to take
static int l_shader(lua_State *L) {
    rt_api_warn(L, "craft.shader is not supported, so its materials are Standard ones");
    lua_pushliteral(L, "Materials:Standard");
    return 1;
}

static void open_materials(lua_State *L) {
    static const luaL_Reg functions[] = {{"preset", l_preset}, {0}};
    static const RtConstant kinds[] = {
        {"float", RT_PROPERTY_FLOAT},
        {"vec2", RT_PROPERTY_VEC2},
        {"vec3", RT_PROPERTY_VEC3},
        {"vec4", RT_PROPERTY_VEC4},
        {"texture2D", RT_PROPERTY_TEXTURE},
        {"cubeTexture", RT_PROPERTY_CUBE},
        {0},
    };
    rt_craft_push_constructor(L, l_material, functions);
    rt_set_constants(L, kinds);
    lua_setfield(L, -2, "material");
    lua_pushcfunction(L, l_shader);
    lua_setfield(L, -2, "shader");
}

const RtCraftPart rt_craft_materials = {.open = open_materials};
