// Adding, finding and removing components.
//
// An entity keeps each under the function or class that made it. A scene also lists its behaviours, which are the
// components written in Lua, in order of adding: three values each, the entity, the class and the instance. One stays
// listed after it has gone, until the list is replaced by a pruned copy, so a walk of the list is safe against any
// change.
#include "api/craft/craft.h"

#define TYPES "reticle.craft.types" // each built-in type's table to its `create`

void rt_craft_add_component_type(lua_State *L, const char *name, lua_CFunction create) {
    lua_newtable(L);
    rt_craft_push_table(L, TYPES, NULL);
    lua_pushvalue(L, -2);
    lua_pushcfunction(L, create);
    lua_rawset(L, -3);
    lua_pop(L, 1);
    lua_setfield(L, -2, name);
}

void rt_craft_attach(lua_State *L) {
    lua_pushvalue(L, 1);
    lua_setiuservalue(L, -2, RT_COMPONENT_ENTITY);
    rt_entity_attach(rt_craft_check(L, 1, &rt_entity_class), ((RtCraftHandle *)lua_touserdata(L, -1))->object);
}

void rt_craft_get_entity(lua_State *L, void *place) {
    (void)place;
    lua_getiuservalue(L, 1, RT_COMPONENT_ENTITY);
}

// A C function's address differs from run to run, and must not decide how a table grows. So a `create` is known by its
// distance from another function.
static void push_built_in_key(lua_State *L, lua_CFunction create) {
    lua_pushinteger(L, (lua_Integer)((intptr_t)create - (intptr_t)rt_l_entity_add));
}

// Pushes the key for the type at index 2, and returns its `create` if it is built in.
static lua_CFunction push_key(lua_State *L) {
    rt_craft_push_table(L, TYPES, NULL);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    lua_CFunction create = lua_tocfunction(L, -1);
    lua_pop(L, 2);
    if (create) {
        push_built_in_key(L, create);
    } else if (lua_type(L, 2) == LUA_TNUMBER) {
        lua_pushnil(L);
    } else {
        lua_pushvalue(L, 2);
    }
    return create;
}

// Both indices are absolute, as in the functions below.
static int push_under(lua_State *L, int entity, int key) {
    if (lua_getiuservalue(L, entity, RT_ENTITY_COMPONENTS) == LUA_TNIL) {
        return LUA_TNIL;
    }
    lua_pushvalue(L, key);
    int type = lua_rawget(L, -2);
    lua_remove(L, -2);
    return type;
}

// Pops the component, or nil.
static void store_under(lua_State *L, int entity, int key) {
    if (lua_getiuservalue(L, entity, RT_ENTITY_COMPONENTS) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_setiuservalue(L, entity, RT_ENTITY_COMPONENTS);
    }
    lua_pushvalue(L, key);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_pop(L, 2);
}

static void remove_under(lua_State *L, int entity, int key) {
    int top = lua_gettop(L);
    if (push_under(L, entity, key) != LUA_TNIL) {
        const RtCraftHandle *handle = lua_isinteger(L, key) ? lua_touserdata(L, -1) : NULL;
        if (handle && handle->type->finalize == rt_craft_finalize) {
            rt_component_detach(handle->object);
        }
        lua_pushnil(L);
        store_under(L, entity, key);
    }
    lua_settop(L, top);
}

void rt_craft_push_component(lua_State *L, int entity, lua_CFunction create, bool add) {
    push_built_in_key(L, create);
    int key = lua_gettop(L);
    if (push_under(L, entity, key) == LUA_TNIL && add) {
        lua_pushcfunction(L, create);
        lua_pushvalue(L, entity);
        lua_call(L, 1, 1);
        remove_under(L, entity, key);
        lua_pushvalue(L, -1);
        store_under(L, entity, key);
    }
    lua_replace(L, key);
    lua_settop(L, key);
}

// Pushes the three values of a behaviour, and returns true if it is still its entity's.
static bool push_behaviour(lua_State *L, int list, lua_Integer first) {
    int entity = lua_gettop(L) + 1;
    for (int i = 0; i < 3; i++) {
        lua_rawgeti(L, list, first + i);
    }
    const RtEntity *owner = rt_craft_test(L, entity, &rt_entity_class);
    if (!owner || owner->destroyed) {
        return false;
    }
    push_under(L, entity, entity + 1);
    bool present = lua_rawequal(L, -1, -2);
    lua_pop(L, 1);
    return present;
}

// Pops the three.
static void append_behaviour(lua_State *L, int list) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, list);
    for (int i = 1; i <= 3; i++) {
        lua_pushvalue(L, i - 4);
        lua_rawseti(L, list, count + i);
    }
    lua_pop(L, 3);
}

void rt_craft_prune_behaviours(lua_State *L, int scene) {
    lua_newtable(L);
    int pruned = lua_gettop(L);
    lua_getiuservalue(L, scene, RT_SCENE_BEHAVIOURS);
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    for (lua_Integer first = 1; first + 2 <= count; first += 3) {
        if (push_behaviour(L, pruned + 1, first)) {
            append_behaviour(L, pruned);
        }
        lua_settop(L, pruned + 1);
    }
    lua_pop(L, 1);
    lua_setiuservalue(L, scene, RT_SCENE_BEHAVIOURS);
}

void rt_craft_call_behaviours(lua_State *L, int scene, const char *method, double seconds) {
    lua_pushstring(L, method);
    lua_getiuservalue(L, scene, RT_SCENE_BEHAVIOURS);
    int list = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, list);
    bool some_have_gone = false;
    for (lua_Integer first = 1; first + 2 <= count; first += 3, lua_settop(L, list)) {
        if (!push_behaviour(L, list, first)) {
            some_have_gone = true;
            continue;
        }
        lua_pushvalue(L, list - 1);
        if (rt_entity_world(rt_craft_test(L, list + 1, &rt_entity_class))->active &&
            lua_gettable(L, -2) == LUA_TFUNCTION) {
            lua_insert(L, -2);
            lua_pushnumber(L, seconds);
            lua_call(L, 2, 0);
        }
    }
    lua_pop(L, 2);
    if (some_have_gone) {
        rt_craft_prune_behaviours(L, scene);
    }
}

// entity:add(type, ...) -> the component
int rt_l_entity_add(lua_State *L) {
    enum {
        ENTITY = 1,
        TYPE,
        KEY
    };
    rt_craft_check(L, ENTITY, &rt_entity_class);
    if (!lua_istable(L, TYPE) && !lua_isfunction(L, TYPE)) {
        rt_type_error(L, TYPE, "class or component type, such as craft.light,");
    }
    int arguments = lua_gettop(L) - 1;
    lua_CFunction create = push_key(L);
    remove_under(L, ENTITY, lua_gettop(L));
    if (create) {
        lua_pushcfunction(L, create);
    } else {
        lua_pushvalue(L, TYPE);
    }
    lua_pushvalue(L, ENTITY);
    lua_rotate(L, KEY, 3);
    lua_call(L, arguments, 1);
    remove_under(L, ENTITY, KEY); // making it may have added another
    lua_pushvalue(L, KEY + 1);
    store_under(L, ENTITY, KEY);
    if (!create && lua_istable(L, KEY + 1)) {
        lua_getiuservalue(L, ENTITY, RT_ENTITY_SCENE);
        lua_getiuservalue(L, -1, RT_SCENE_BEHAVIOURS);
        lua_pushvalue(L, ENTITY);
        lua_pushvalue(L, KEY);
        lua_pushvalue(L, KEY + 1);
        append_behaviour(L, KEY + 3);
    }
    lua_settop(L, KEY + 1);
    return 1;
}

// entity:get(type) -> the component, or nil
int rt_l_entity_get(lua_State *L) {
    rt_craft_check(L, 1, &rt_entity_class);
    lua_settop(L, 2);
    push_key(L);
    push_under(L, 1, 3);
    return 1;
}

// entity:remove(type), entity:remove(component)
int rt_l_entity_remove(lua_State *L) {
    rt_craft_check(L, 1, &rt_entity_class);
    lua_settop(L, 2);
    push_key(L);
    remove_under(L, 1, 3);
    if (lua_getiuservalue(L, 1, RT_ENTITY_COMPONENTS) == LUA_TTABLE) {
        for (lua_pushnil(L); lua_next(L, 4); lua_pop(L, 1)) {
            if (lua_rawequal(L, 2, -1)) {
                remove_under(L, 1, 5);
                break;
            }
        }
    }
    return 0;
}
