// reticle.tag. The frame record holds tags as numbers, and these lists keep the values that they stand for alive.
#include "api/graphics/graphics.h"
#include "api/picking/picking.h"

static void empty_tags(lua_State *L, RtTags *tags, uint64_t serial) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, tags->table);
    for (lua_Integer i = 2 * (lua_Integer)tags->count; i > 0; i--) {
        lua_pushnil(L);
        lua_rawseti(L, -2, i);
    }
    lua_pop(L, 1);
    tags->count = 0;
    tags->serial = serial;
}

static void follow_frames(lua_State *L, RtPickingApi *picking, const RtScene *scene) {
    if (picking->current.serial == scene->finished.serial) {
        RtTags spare = picking->finished;
        picking->finished = picking->current;
        picking->current = spare;
    } else if (picking->finished.serial != scene->finished.serial) {
        empty_tags(L, &picking->finished, scene->finished.serial);
    }
    empty_tags(L, &picking->current, scene->current.serial);
    rt_worlds_follow(&picking->worlds, scene);
}

RtPickingApi *rt_picking_for_engine(lua_State *L) {
    const RtApi *api = rt_api(L);
    if (api->picking->current.serial != api->scene->current.serial) {
        follow_frames(L, api->picking, api->scene);
    }
    return api->picking;
}

RtPickingApi *rt_picking(lua_State *L) {
    rt_drawer_of(L)->is_targeted = true;
    return rt_picking_for_engine(L);
}

static void push_tag_value(lua_State *L, lua_Integer place) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->picking->finished.table);
    lua_rawgeti(L, -1, place);
    lua_replace(L, -2);
}

void rt_push_tagged_object(lua_State *L, int tag) {
    push_tag_value(L, 2 * (lua_Integer)tag - 1);
}

void rt_push_tagged_part(lua_State *L, int tag) {
    push_tag_value(L, 2 * (lua_Integer)tag);
    if (!lua_toboolean(L, -1)) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
}

// `object` is an absolute index, and the part or false is just above it. Leaves the list on the stack.
static int add_tag(lua_State *L, RtTags *tags, int object) {
    if (tags->count == INT_MAX - 1) {
        rt_raise(L, "tag: one frame may have at most %d tags", tags->count);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, tags->table);
    for (int i = 0; i < 2; i++) {
        lua_pushvalue(L, object + i);
        lua_rawseti(L, -2, 2 * (lua_Integer)tags->count + 1 + i);
    }
    return ++tags->count;
}

int rt_new_tag(lua_State *L) {
    int tag = add_tag(L, &rt_picking(L)->current, lua_gettop(L) - 1);
    lua_pop(L, 3);
    return tag;
}

// reticle.tag(object[, part]), reticle.tag(false), reticle.tag()
static int l_tag(lua_State *L) {
    const RtApi *api = rt_api(L);
    if (!lua_toboolean(L, 1)) {
        rt_scene_set_tag(api->scene, lua_isboolean(L, 1) ? RT_TAG_PASS : RT_TAG_NONE);
        return 0;
    }
    if (lua_isnoneornil(L, 2)) {
        lua_settop(L, 1);
        lua_pushboolean(L, false); // nil would leave holes in the list
    }
    RtPickingApi *picking = rt_picking(L);
    rt_scene_set_tag(api->scene, add_tag(L, &picking->current, 1));
    rt_worlds_note_stack(&picking->worlds, api->scene);
    return 0;
}

static RtTags create_tags(lua_State *L, uint64_t serial) {
    lua_newtable(L);
    return (RtTags){.table = luaL_ref(L, LUA_REGISTRYINDEX), .serial = serial};
}

void rt_open_tags(lua_State *L) {
    const RtApi *api = rt_api(L);
    api->picking->current = create_tags(L, api->scene->current.serial);
    api->picking->finished = create_tags(L, api->scene->finished.serial);
    rt_worlds_follow(&api->picking->worlds, api->scene);
    lua_pushcfunction(L, l_tag);
    lua_setfield(L, -2, "tag");
}
