// shots:update. All that can run a script or raise an error comes before any shot is changed.
#include "api/picking/filter.h"
#include "api/shots/shots.h"

// The stack of an update. The pool's user values follow, in their order.
enum {
    POOL = 1,
    DT,
    OWNERS = DT + RT_POOL_OWNERS,
    TARGETS = DT + RT_POOL_TARGETS,
    DATA = DT + RT_POOL_DATA,
    PIERCED = DT + RT_POOL_PIERCED,
    OPTIONS = DT + RT_POOL_OPTIONS,
};

typedef struct Update {
    lua_State *L;
    RtPool *pool;
    const RtView *view;
    int scenery; // the index of that option, or 0
} Update;

// A drawn object is chased at its centre, since a character's `pos` is at its feet.
static bool find_goal(const Update *update, int target, RtVec3 *goal) {
    lua_State *L = update->L;
    RtTarget found;
    bool is_found = rt_tagged_center(L, target, update->view, &found) ||
                    rt_test_target(L, target, update->view, "update", "a shot's target", &found);
    *goal = is_found ? found.position : (RtVec3){0};
    return is_found;
}

// Each target is looked for once, however many shots chase it.
static void find_goals(const Update *update) {
    lua_State *L = update->L;
    RtPool *pool = update->pool;
    lua_newtable(L); // from each target to the first slot that has it
    int firsts = lua_gettop(L);
    for (size_t i = 0; i < pool->slots.count; i++) {
        RtShotSlot *slot = &pool->slots.items[i];
        if (!slot->has_target) {
            continue;
        }
        lua_rawgeti(L, TARGETS, (lua_Integer)i + 1);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, firsts) == LUA_TNIL) {
            slot->has_goal = find_goal(update, firsts + 1, &slot->goal);
            lua_settop(L, firsts + 1);
            lua_pushinteger(L, (lua_Integer)i);
            lua_rawset(L, firsts);
        } else {
            const RtShotSlot *first = &pool->slots.items[lua_tointeger(L, -1)];
            slot->has_goal = first->has_goal;
            slot->goal = first->goal;
        }
        lua_settop(L, firsts);
    }
    lua_pop(L, 1);
}

static bool passes(void *context, uint32_t slot, int tag) {
    const Update *update = context;
    lua_State *L = update->L;
    int top = lua_gettop(L);
    rt_push_tagged_object(L, tag);
    lua_rawgeti(L, OWNERS, slot);
    bool is_passed = lua_rawequal(L, -1, -2);
    if (!is_passed && update->pool->slots.items[slot - 1].pierced > 0 && lua_rawgeti(L, PIERCED, slot) == LUA_TTABLE) {
        lua_pushvalue(L, top + 1);
        is_passed = lua_rawget(L, -2) != LUA_TNIL;
    }
    lua_settop(L, top);
    return is_passed;
}

// As with `ignore`, an object given where a list of them belongs stands for itself.
static bool is_scenery(void *context, int tag) {
    const Update *update = context;
    lua_State *L = update->L;
    rt_push_tagged_object(L, tag);
    bool found = lua_rawequal(L, -1, update->scenery);
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, update->scenery); i > 0 && !found; i--) {
        lua_rawgeti(L, update->scenery, i);
        found = lua_rawequal(L, -1, -2);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
    return found;
}

static void release_slot(void *context, uint32_t slot) {
    lua_State *L = context;
    for (int table = OWNERS; table <= PIERCED; table++) {
        lua_pushnil(L);
        lua_rawseti(L, table, slot);
    }
}

static void plan(Update *update) {
    lua_State *L = update->L;
    RtOptionTable options = {L, OPTIONS, "update"};
    RtFilter filter = {L};
    rt_filter_read_function(&filter, options);
    rt_filter_read_list(&filter, options);
    update->scenery = rt_option_push(options, "scenery") ? lua_gettop(L) : 0;
    update->view = rt_option_push_view(options);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    if (update->pool->homing > 0) {
        find_goals(update);
    }
    RtPickingApi *picking = update->pool->rules.pierce > 0 ? rt_picking_with_objects(L) : rt_picking(L);
    RtPoolWorld world = {&picking->index, &picking->table, rt_default_query(), passes, .context = update};
    world.is_scenery = update->scenery ? is_scenery : NULL;
    world.query.view = update->view;
    rt_filter_attach(&filter, &world.query);
    RtError error;
    bool planned = rt_pool_plan(update->pool, &world, lua_tonumber(L, DT), &error);
    rt_filter_finish(&filter);
    if (!planned) {
        rt_raise(L, "update: %s", error.message);
    }
}

static void note_pierced(lua_State *L, const RtShotImpact *impact) {
    if (lua_rawgeti(L, PIERCED, impact->slot) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
        lua_pushvalue(L, -1);
        lua_rawseti(L, PIERCED, impact->slot);
    }
    rt_push_tagged_object(L, impact->ranked.tag);
    if (lua_rawequal(L, -1, -1)) { // NaN cannot be a key
        lua_pushboolean(L, true);
        lua_rawset(L, -3);
    } else {
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

static void push_hits(lua_State *L, const RtPool *pool) {
    lua_createtable(L, (int)pool->impacts.count, 0);
    for (size_t i = 0; i < pool->impacts.count; i++) {
        const RtShotImpact *impact = &pool->impacts.items[i];
        if (impact->slot > 0) {
            lua_rawgeti(L, OWNERS, impact->slot);
            lua_rawgeti(L, DATA, impact->slot);
        }
        RtShotArrival arrival = {impact->velocity, impact->time, pool->axes == 2, impact->ended};
        rt_push_shot_hit(L, &impact->ranked, &arrival, impact->slot > 0);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    rt_array_each (impact, &pool->impacts) {
        if (impact->pierced) {
            note_pierced(L, impact);
        }
    }
}

// (pool, dt) -> hits
static int l_run_update(lua_State *L) {
    Update update = {L, &((RtPoolObject *)lua_touserdata(L, POOL))->pool};
    for (int value = 1; value <= RT_POOL_VALUES; value++) {
        lua_getiuservalue(L, POOL, value);
    }
    plan(&update);
    push_hits(L, update.pool);
    rt_pool_commit(update.pool, release_slot, L);
    return 1;
}

// Tells scripts/picking/pools.lua of the pool, and of the hits on top of the stack.
static void note_update(lua_State *L) {
    rt_push_picking_hook(L, "poolUpdated");
    lua_pushvalue(L, POOL);
    lua_pushvalue(L, -3);
    luaL_where(L, 1);
    lua_getiuservalue(L, POOL, RT_POOL_OPTIONS);
    lua_getfield(L, -1, "view");
    lua_replace(L, -2);
    lua_call(L, 4, 0);
}

// shots:update(dt) -> an array of hits
int rt_l_pool_update(lua_State *L) {
    RtPoolObject *object = rt_check_idle_pool(L, "update");
    lua_settop(L, DT);
    rt_check_not_negative(L, DT, "update", "dt");
    lua_pushcfunction(L, l_run_update);
    lua_pushvalue(L, POOL);
    lua_pushvalue(L, DT);
    object->is_updating = true;
    int status = lua_pcall(L, 2, 1, 0);
    object->is_updating = false;
    if (object->is_collected) {
        rt_free_pool(object);
    }
    if (status != LUA_OK) {
        lua_error(L);
    }
    if (rt_picking(L)->debugging && !object->is_collected) {
        note_update(L);
    }
    return 1;
}
