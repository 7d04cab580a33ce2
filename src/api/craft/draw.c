// scene:draw and camera:draw. This is where entities get their tags, so that targeting returns them.
#include "api/craft/craft.h"
#include "api/graphics/graphics.h"
#include "api/picking/queries.h"

// `entities` is the index of the scene's table of them.
static int tag_for(lua_State *L, int entities, RtEntity *entity) {
    const RtEntity *tagger = rt_entity_world(entity)->tagger;
    if (!(tagger ? tagger : entity)->handle) {
        return RT_TAG_NONE;
    }
    lua_rawgeti(L, entities, (tagger ? tagger : entity)->handle);
    if (!tagger) {
        lua_pushboolean(L, false);
        return rt_new_tag(L);
    }
    int type = lua_getiuservalue(L, -1, RT_ENTITY_TAG);
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 2);
        return type == LUA_TNIL ? RT_TAG_NONE : RT_TAG_PASS;
    }
    lua_getiuservalue(L, -2, RT_ENTITY_PART);
    lua_remove(L, -3);
    return rt_new_tag(L);
}

// It runs no finalizers, so the list stays whole.
static void tag_items(lua_State *L, int scene, RtRenderList *list) {
    lua_getiuservalue(L, scene, RT_SCENE_ENTITIES);
    int entities = lua_gettop(L);
    rt_array_each (item, &list->items) {
        bool as_before = item > list->items.items && item[-1].entity == item->entity;
        item->tag = as_before ? item[-1].tag : tag_for(L, entities, item->entity);
    }
    lua_pop(L, 1);
}

static void draw_through(lua_State *L, int scene, RtCraftCamera *camera, int extra) {
    RtDrawer *drawer = rt_drawer_of(L);
    RtRenderList *list = &rt_api(L)->craft->list;
    RtError error;
    if (!rt_render_list_collect(list, drawer, camera, &error)) {
        rt_raise(L, "scene:draw: %s", error.message);
    }
    if (drawer->scene->placement->tag != RT_TAG_PASS) {
        tag_items(L, scene, list);
    }
    RtSavedView saved;
    bool drawn = rt_render_list_draw(list, drawer, &saved, &error);
    int status = LUA_OK;
    if (drawn && extra) {
        lua_pushvalue(L, extra);
        status = lua_pcall(L, 0, 0, 0);
    }
    rt_render_end(drawer, &saved);
    if (status != LUA_OK) {
        lua_error(L);
    }
    if (!drawn) {
        rt_raise(L, "scene:draw: %s", error.message);
    }
    if (*list->warning.message) {
        rt_api_warn(L, "%s", list->warning.message);
    }
}

void rt_craft_draw(lua_State *L, int scene, int camera, int extra) {
    rt_craft_sweep(L, scene);
    RT_CRAFT_RUN_PARTS(L, scene, before_draw, L, scene)
    RtCraftScene *world = rt_craft_check(L, scene, &rt_scene_class);
    world->batches_drawn = world->batches_culled = 0;
    RtCraftCamera *next = camera ? rt_craft_check(L, camera, &rt_camera_class) : rt_craft_next_camera(world, 0);
    size_t last = world->cameras_made;
    while (next && next->component.entity && next->order <= last) {
        size_t order = next->order;
        draw_through(L, scene, next, extra);
        world = rt_craft_check(L, scene, &rt_scene_class);
        next = camera ? NULL : rt_craft_next_camera(world, order);
    }
    rt_block_resize(&world->lines, 0, NULL);
    RtError error;
    if (!rt_drawer_clear_depth(rt_drawer_of(L), &error)) {
        rt_raise(L, "scene:draw: %s", error.message);
    }
}
