// Finds a tagged Lua value among the last frame's draws.
#include "api/picking/picking.h"

// Leaves the object's number in the table on top of the stack, and returns it.
static int number_object(lua_State *L, int tag) {
    int number = tag;
    rt_push_tagged_object(L, tag);
    lua_pushvalue(L, -1);
    if (lua_rawget(L, -3) != LUA_TNIL) {
        number = (int)lua_tointeger(L, -1);
    } else if (lua_rawequal(L, -2, -2)) { // NaN cannot be a key
        lua_pushvalue(L, -2);
        lua_pushinteger(L, tag);
        lua_rawset(L, -5);
    }
    lua_pop(L, 2);
    return number;
}

RtPickingApi *rt_picking_with_objects(lua_State *L) {
    RtPickingApi *picking = rt_picking(L);
    rt_pick_index_update(&picking->index);
    if (picking->table_serial == picking->finished.serial) {
        return picking;
    }
    luaL_checkstack(L, 6, NULL);
    // This may run a finalizer that comes here too. Nothing after it does.
    lua_createtable(L, 0, picking->finished.count);
    RtObjectTable *table = &picking->table;
    table->objects.count = 0;
    *rt_array_push(&table->objects) = RT_TAG_NONE;
    for (int tag = 1; tag <= picking->finished.count; tag++) {
        int number = number_object(L, tag);
        *rt_array_push(&table->objects) = number;
    }
    lua_rawseti(L, LUA_REGISTRYINDEX, picking->numbers);
    rt_object_table_fill(table, &picking->index);
    picking->table_serial = picking->finished.serial;
    return picking;
}

bool rt_find_object(lua_State *L, int index, RtLayerChoice layers, RtObject *object) {
    index = lua_absindex(L, index);
    RtPickingApi *picking = rt_picking_with_objects(L);
    lua_rawgeti(L, LUA_REGISTRYINDEX, picking->numbers);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    *object = (RtObject){&picking->index, &picking->table, (int)lua_tointeger(L, -1), layers};
    lua_pop(L, 2);
    return object->number != RT_TAG_NONE;
}

RtBounds rt_check_object_bounds(lua_State *L, const RtObject *object) {
    RtBounds bounds;
    RtError error;
    if (!rt_object_bounds(object, &bounds, &error)) {
        rt_raise(L, "cannot find where a shader put a tagged mesh: %s", error.message);
    }
    return bounds;
}

RtBounds rt_check_part_bounds(lua_State *L, const RtObject *object, int part) {
    RtBounds bounds = rt_bounds_empty();
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        rt_push_tagged_part(L, rt_pick_index_draw(object->index, entry->draw)->tag);
        bool is_tagged = lua_rawequal(L, -1, part);
        lua_pop(L, 1);
        if (!is_tagged && lua_type(L, part) != LUA_TSTRING) {
            continue;
        }
        RtDrawnBox box;
        RtError error;
        if (!(is_tagged ? rt_pick_index_box(object->index, entry->draw, &box, &error)
                        : rt_draw_part_box(object->index, entry->draw, lua_tostring(L, part), &box, &error))) {
            rt_raise(L, "cannot find where a shader put a tagged mesh: %s", error.message);
        }
        bounds = rt_bounds_join(bounds, rt_drawn_box_bounds(&box));
    }
    return bounds;
}

bool rt_tagged_part_center(lua_State *L, int index, int part, const RtView *view, RtTarget *center) {
    RtPickIndex *pick_index = &rt_picking(L)->index;
    RtObject object;
    if (!rt_find_object(L, index, rt_pick_index_choose(pick_index, NULL, view), &object)) {
        return false;
    }
    // What this camera drew of it counts, so that its dot on a minimap does not. Failing that, any camera will do.
    uint32_t first = object.table->first.items[object.number];
    if (first > 0 && !rt_object_next(&object, NULL)) {
        const RtCamera *camera = pick_index->layers.items[object.table->entries.items[first - 1].layer].camera;
        object.layers = (RtLayerChoice){camera->target, camera};
    }
    RtBounds bounds = part ? rt_check_part_bounds(L, &object, part) : rt_check_object_bounds(L, &object);
    if (rt_bounds_is_empty(bounds)) {
        return false;
    }
    *center = (RtTarget){rt_view_from_draws(view, rt_bounds_center(bounds)),
                         !object.layers.camera || object.layers.camera->flat};
    return rt_vec3_sum_of_sizes(center->position) <= RT_LARGEST_NUMBER;
}

bool rt_tagged_center(lua_State *L, int index, const RtView *view, RtTarget *center) {
    return rt_tagged_part_center(L, index, 0, view, center);
}
