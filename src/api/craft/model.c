// craft.model: making models, and their materials. vertices.c has the rest of the type.
#include "api/craft/craft.h"

enum {
    MATERIALS = 2 // a model's user value: those that scripts have seen, by submesh
};

const RtCraftClass rt_model_class = {RT_CRAFT_TYPE("model"), rt_craft_model_fields, rt_craft_model_methods, MATERIALS};

RtCraftModel *rt_craft_push_model(lua_State *L) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_model_class);
    return rt_craft_fill(L, handle, rt_craft_model_create(rt_api(L)->budget, &error), &error);
}

RtCraftModel *rt_craft_check_model(lua_State *L, int index) {
    RtCraftModel *model = rt_craft_check(L, index, &rt_model_class);
    rt_check_made(L, index, model->submeshes.items);
    return model;
}

static void push_materials(lua_State *L, int model) {
    if (lua_getiuservalue(L, model, MATERIALS) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, model, MATERIALS);
    }
}

static RtCraftMaterial *material_at(lua_State *L, int index, size_t submesh) {
    const RtCraftModel *model = rt_craft_check_model(L, index);
    return submesh < model->submeshes.count ? model->submeshes.items[submesh].material : NULL;
}

void rt_craft_push_model_material(lua_State *L, int model, size_t submesh) {
    push_materials(L, model);
    lua_rawgeti(L, -1, (lua_Integer)submesh + 1);
    if (rt_craft_test(L, -1, &rt_material_class) != material_at(L, model, submesh)) {
        lua_pop(L, 1);
        RtCraftHandle *handle = rt_craft_push_empty(L, &rt_material_class);
        handle->object = rt_craft_retain(material_at(L, model, submesh));
        if (!handle->object) {
            lua_pop(L, 1);
            lua_pushnil(L);
        }
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, (lua_Integer)submesh + 1);
    }
    lua_remove(L, -2);
}

size_t rt_craft_check_submesh(lua_State *L, int index) {
    int number = rt_opt_int(L, index, 1);
    size_t count = rt_craft_check_model(L, 1)->submeshes.count;
    if (number < 1 || (size_t)number > count) {
        rt_raise(L, "there is no submesh %d: the model has %zu, counted from 1", number, count);
    }
    return (size_t)number - 1;
}

void rt_craft_set_model_material(lua_State *L, int material, int number) {
    push_materials(L, 1);
    size_t submesh = number ? rt_craft_check_submesh(L, number) : 0;
    RtSubmesh *changed = &rt_craft_check_model(L, 1)->submeshes.items[submesh];
    RT_CRAFT_SET(changed->material, lua_isnil(L, material) ? NULL : rt_craft_check(L, material, &rt_material_class));
    lua_pushvalue(L, material);
    lua_rawseti(L, -2, (lua_Integer)submesh + 1);
}

// craft.model([asset]). The first argument is the table craft.model itself.
static int l_model(lua_State *L) {
    lua_settop(L, 2);
    lua_remove(L, 1);
    RtCraftModel *model = rt_craft_push_model(L);
    RtError error;
    if (!lua_isnil(L, 1)) {
        rt_craft_load_model(L, 1);
    } else if (!rt_craft_model_add_empty(model, NULL, &error)) {
        rt_raise(L, "craft.model: %s", error.message);
    }
    return 1;
}

static int push_primitive(lua_State *L, RtPrimitive primitive) {
    RtApi *api = rt_api(L);
    size_t before = api->budget->used;
    RtCraftModel *model = rt_craft_push_model(L);
    RtError error;
    RtCraftGeometry *geometry = rt_primitive_geometry(&api->craft->primitives, primitive, api->budget, &error);
    if (!geometry) {
        rt_raise(L, "craft.model: %s", error.message);
    }
    rt_craft_model_add(model, geometry, NULL);
    rt_report_memory(L, api->budget->used > before ? api->budget->used - before : 0);
    return 1;
}

static vec3s opt_vec3(lua_State *L, int index, float fallback) {
    return lua_isnoneornil(L, index) ? glms_vec3_broadcast(fallback) : rt_vec3_narrow(rt_craft_check_vec3(L, index));
}

// craft.model.cube([size[, offset]])
static int l_cube(lua_State *L) {
    return push_primitive(L, (RtPrimitive){RT_PRIMITIVE_CUBE, opt_vec3(L, 1, 1), opt_vec3(L, 2, 0)});
}

// craft.model.plane([size[, offset]])
static int l_plane(lua_State *L) {
    const double *size = lua_isnoneornil(L, 1) ? (const double[]){1, 1} : rt_check_value(L, 1, &rt_vec2_type);
    return push_primitive(L, (RtPrimitive){RT_PRIMITIVE_PLANE, {{(float)size[0], (float)size[1]}}, opt_vec3(L, 2, 0)});
}

// craft.model.icosphere([radius[, level[, flat]]])
static int l_icosphere(lua_State *L) {
    vec3s size = {{(float)luaL_optnumber(L, 1, 1), (float)rt_opt_int(L, 2, 1), (float)lua_toboolean(L, 3)}};
    return push_primitive(L, (RtPrimitive){RT_PRIMITIVE_ICOSPHERE, size});
}

// Programs add constructors to the metatable of craft.model, and methods to its field ___class.
static void open_models(lua_State *L) {
    static const luaL_Reg functions[] = {{"cube", l_cube}, {"plane", l_plane}, {"icosphere", l_icosphere}, {0}};
    rt_craft_push_constructor(L, l_model, functions);
    lua_getmetatable(L, -1);
    lua_pushvalue(L, -1);
    lua_setfield(L, -2, "__index");
    rt_craft_push_metatable(L, &rt_model_class);
    lua_setfield(L, -2, "___class");
    lua_pop(L, 1);
    lua_setfield(L, -2, "model");
}

const RtCraftPart rt_craft_models = {.open = open_models};
