// craft.renderer
#include "api/craft/craft.h"
#include "craft/components.h"

// A renderer's own user values, which keep the identity of its model and its material.
enum {
    MODEL = RT_COMPONENT_OWN,
    MATERIAL,
};

static void get_model(lua_State *L, void *renderer) {
    (void)renderer;
    lua_getiuservalue(L, 1, MODEL);
}

static void set_model(lua_State *L, void *renderer) {
    RT_CRAFT_SET(((RtCraftRenderer *)renderer)->model, lua_isnil(L, 3) ? NULL : rt_craft_check(L, 3, &rt_model_class));
    lua_setiuservalue(L, 1, MODEL);
}

static void get_material(lua_State *L, void *renderer) {
    (void)renderer;
    lua_getiuservalue(L, 1, MATERIAL);
}

static void set_material(lua_State *L, void *renderer) {
    RT_CRAFT_SET(((RtCraftRenderer *)renderer)->material,
                 lua_isnil(L, 3) ? NULL : rt_craft_check(L, 3, &rt_material_class));
    lua_setiuservalue(L, 1, MATERIAL);
}

static const RtCraftField fields[] = {
    {"entity", .get = rt_craft_get_entity},
    {"model", .get = get_model, .set = set_model},
    {"material", .get = get_material, .set = set_material},
    {"mask", RT_CRAFT_MASK, offsetof(RtCraftRenderer, mask)},
    {0},
};

const RtCraftClass rt_renderer_class = {RT_CRAFT_TYPE("renderer"), fields, .user_values = MATERIAL};

// entity:add(craft.renderer[, model])
int rt_l_create_renderer(lua_State *L) {
    lua_settop(L, 2);
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_renderer_class);
    RtCraftModel *model = lua_isnil(L, 2) ? NULL : rt_craft_check(L, 2, &rt_model_class);
    RtError error;
    RtCraftRenderer *renderer = rt_craft_fill(L, handle, rt_craft_renderer_create(rt_api(L)->budget, &error), &error);
    renderer->model = rt_craft_retain(model);
    lua_pushvalue(L, 2);
    lua_setiuservalue(L, -2, MODEL);
    rt_craft_attach(L);
    return 1;
}

static void open_renderers(lua_State *L) {
    rt_craft_add_component_type(L, "renderer", rt_l_create_renderer);
}

const RtCraftPart rt_craft_renderers = {.open = open_renderers};
