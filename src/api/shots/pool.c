// reticle.shots, and putting shots into a pool and reading them back.
#include "api/picking/filter.h"
#include "api/shots/shots.h"

void rt_free_pool(RtPoolObject *object) {
    rt_pool_clear(&object->pool);
    rt_block_release(object->instances);
    object->instances = NULL;
}

static void finalize_pool(RtApi *api, void *userdata) {
    (void)api;
    RtPoolObject *object = userdata;
    object->is_collected = true;
    if (!object->is_updating) {
        rt_free_pool(object);
    }
}

const RtType rt_pool_type = {.name = "shots", .finalize = finalize_pool};

RtPoolObject *rt_check_pool(lua_State *L) {
    return rt_check_object(L, 1, &rt_pool_type);
}

RtPoolObject *rt_check_idle_pool(lua_State *L, const char *function) {
    RtPoolObject *object = rt_check_pool(L);
    if (object->is_updating) {
        rt_raise(L, "%s: the pool is being updated; do this after update has returned, not in its filter", function);
    }
    return object;
}

static void refuse_option_unless(RtOptionTable options, bool is_sound, const char *name, const char *rule) {
    if (!is_sound) {
        rt_option_push(options, name);
        rt_refuse(options.L, -1, options.function, name, rule);
    }
}

static RtPoolRules read_rules(RtOptionTable options) {
    RtPoolRules rules = {0};
    rules.radius = rt_option_not_negative(options, "radius", 0);
    rules.gravity = rt_option_vector(options, "gravity", (RtVec3){0});
    rules.drag = rt_option_not_negative(options, "drag", 0);
    rules.life = rt_option_positive(options, "life", 10);
    rules.turn = rt_option_not_negative(options, "turn", 0);
    rules.bounce = rt_option_not_negative(options, "bounce", 0);
    rules.bounces = rules.bounce > 0;
    refuse_option_unless(options, rules.bounce <= 1, "bounce", "a share of the speed, from 0 to 1");
    double pierce = rt_option_not_negative(options, "pierce", 0);
    refuse_option_unless(options, pierce == floor(pierce), "pierce", "a whole number of objects");
    rules.pierce = (uint32_t)fmin(pierce, UINT32_MAX);
    return rules;
}

// Pushes a table of the options that each update reads.
static void push_kept_options(RtOptionTable options) {
    static const char *const names[] = {"filter", "ignore", "view", "scenery"};
    lua_State *L = options.L;
    lua_createtable(L, 0, RT_COUNT(names));
    RtOptionTable kept = {L, lua_gettop(L), options.function};
    for (size_t i = 0; i < RT_COUNT(names); i++) {
        if (rt_option_push(options, names[i])) {
            lua_setfield(L, -2, names[i]);
        }
    }
    RtFilter filter = {L};
    rt_filter_read_function(&filter, kept);
    rt_filter_read_list(&filter, kept);
    rt_option_push_view(kept);
    refuse_option_unless(kept, !rt_option_push(kept, "scenery") || lua_istable(L, -1), "scenery",
                         "an array of objects");
    lua_settop(L, kept.index);
}

// Of the pool at the absolute index `pool`. All are made before any is set, as making one may run a script.
static void renew_slot_tables(lua_State *L, int pool) {
    for (int value = RT_POOL_OWNERS; value <= RT_POOL_PIERCED; value++) {
        lua_newtable(L);
    }
    for (int value = RT_POOL_PIERCED; value >= RT_POOL_OWNERS; value--) {
        lua_setiuservalue(L, pool, value);
    }
}

// reticle.shots([options]) -> pool
static int l_shots(lua_State *L) {
    static const char *const names[] = {"radius", "gravity", "drag",   "life", "turn",    "bounce",
                                        "pierce", "filter",  "ignore", "view", "scenery", NULL};
    lua_settop(L, 1);
    RtOptionTable options = rt_check_options(L, 1, "shots", names);
    RtPoolRules rules = read_rules(options);
    push_kept_options(options);
    RtPoolObject *object = rt_new_object(L, &rt_pool_type, sizeof *object, RT_POOL_VALUES);
    object->pool = (RtPool){.rules = rules, .budget = rt_api(L)->budget};
    lua_insert(L, 2);
    lua_setiuservalue(L, 2, RT_POOL_OPTIONS);
    renew_slot_tables(L, 2);
    return 1;
}

enum {
    FROM = 2,
    VELOCITY,
    OPTIONS,
    OWNER, // these three are in the order of their tables
    TARGET,
    DATA
};

// Leaves the owner, the target and the data at their indices. Returns false if there are none.
static bool push_shot_values(lua_State *L, bool is_from_object) {
    static const char *const names[] = {"owner", "target", "data", NULL};
    RtOptionTable options = rt_check_options(L, OPTIONS, "fire", names);
    for (int i = 0; names[i]; i++) {
        if (!rt_option_push(options, names[i])) {
            i == 0 && is_from_object ? lua_pushvalue(L, FROM) : lua_pushnil(L);
        }
    }
    if (!lua_isnil(L, TARGET)) {
        RtTarget target;
        bool is_object = lua_istable(L, TARGET) || lua_isuserdata(L, TARGET); // it may be drawn later
        if (!rt_test_target(L, TARGET, NULL, "fire", "target", &target) && !is_object) {
            rt_refuse(L, TARGET, "fire", "target", "a vector, a table or an object tagged in the last frame");
        }
    }
    return !lua_isnil(L, OWNER) || !lua_isnil(L, TARGET) || !lua_isnil(L, DATA);
}

static RtTarget check_muzzle(lua_State *L, bool is_vector) {
    if (is_vector) {
        return rt_check_target(L, FROM, NULL, "fire", "from");
    }
    lua_getiuservalue(L, 1, RT_POOL_OPTIONS);
    RtTarget from =
        rt_check_target(L, FROM, rt_option_push_view((RtOptionTable){L, lua_gettop(L), "fire"}), "fire", "from");
    lua_settop(L, OPTIONS);
    return from;
}

// The first shot decides whether the pool is 2D. A hit's point and normal are vec3s even there, so later shots need
// only lie in the plane.
static void settle_axes(lua_State *L, RtPool *pool, RtTarget from, RtVec3 velocity) {
    bool is_level = velocity.z == 0 && (from.flat || from.position.z == 0);
    if (pool->axes == 0) {
        bool has_vec2 = from.flat || rt_test_value(L, VELOCITY, &rt_vec2_type);
        pool->axes = has_vec2 && is_level && pool->rules.gravity.z == 0 ? 2 : 3;
    } else if (pool->axes == 2 && !is_level) {
        rt_refuse(L, velocity.z == 0 ? FROM : VELOCITY, "fire", velocity.z == 0 ? "from" : "velocity",
                  "2D, as this pool's first shot was");
    }
}

// shots:fire(from, velocity[, options])
static int l_fire(lua_State *L) {
    rt_check_pool(L);
    rt_drop_extra_results(L, VELOCITY);
    lua_settop(L, OPTIONS);
    bool is_vector = rt_test_value(L, FROM, &rt_vec2_type) || rt_test_value(L, FROM, &rt_vec3_type);
    RtTarget from = check_muzzle(L, is_vector);
    RtVec3 velocity = rt_check_vector(L, VELOCITY, "fire", "velocity");
    bool has_values = (!is_vector || !lua_isnil(L, OPTIONS)) && push_shot_values(L, !is_vector);

    RtPool *pool = &rt_check_idle_pool(L, "fire")->pool;
    settle_axes(L, pool, from, velocity);
    size_t charged = pool->charged;
    uint32_t slot;
    RtError error;
    if (!rt_pool_make_room(pool, has_values, &slot, &error)) {
        rt_raise(L, "fire: %s", error.message);
    }
    // Each is set even if it is nil, since a shot that ran out of memory here may have left some.
    lua_settop(L, DATA);
    for (int value = OWNER; slot > 0 && value <= DATA; value++) {
        lua_getiuservalue(L, 1, RT_POOL_OWNERS + value - OWNER);
        lua_pushvalue(L, value);
        lua_rawseti(L, -2, slot);
    }
    rt_pool_fire(pool, from.position, velocity, slot, !lua_isnil(L, TARGET) && pool->rules.turn > 0);
    if (pool->charged != charged) {
        rt_report_memory(L, pool->charged - charged);
    }
    return 0;
}

// Its upvalue is the number of shots that it has given.
static int l_next_shot(lua_State *L) {
    const RtPool *pool = &rt_check_pool(L)->pool;
    size_t shot = (size_t)lua_tointeger(L, lua_upvalueindex(1));
    if (shot >= pool->count) {
        return 0;
    }
    lua_pushinteger(L, (lua_Integer)shot + 1);
    lua_replace(L, lua_upvalueindex(1));
    int axes = pool->axes;
    RtVec3 position = rt_pool_vector(pool, pool->position, shot);
    RtVec3 velocity = rt_pool_vector(pool, pool->velocity, shot);
    lua_getiuservalue(L, 1, RT_POOL_DATA);
    lua_rawgeti(L, -1, pool->slot[shot]);
    rt_push_pool_vector(L, axes, position);
    rt_push_pool_vector(L, axes, velocity);
    lua_rotate(L, -3, -1);
    return 3;
}

// shots:each() -> an iterator of position, velocity, data
static int l_each(lua_State *L) {
    rt_check_pool(L);
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, l_next_shot, 1);
    lua_pushvalue(L, 1);
    return 2;
}

// shots:clear()
static int l_clear(lua_State *L) {
    rt_check_idle_pool(L, "clear");
    renew_slot_tables(L, 1);
    rt_free_pool(rt_check_idle_pool(L, "clear"));
    return 0;
}

static int l_index(lua_State *L) {
    lua_settop(L, 2);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL && rt_is_string(L, 2, "count")) {
        lua_pushinteger(L, (lua_Integer)rt_check_pool(L)->pool.count);
    }
    return 1;
}

static int l_newindex(lua_State *L) {
    rt_raise(L, "cannot set \"%s\": a pool's options are fixed when reticle.shots makes it", rt_index_key(L));
}

static int l_tostring(lua_State *L) {
    rt_push_formatted(L, "pool of %zu shots", rt_check_pool(L)->pool.count);
    return 1;
}

void rt_open_pools(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"fire", l_fire},           {"update", rt_l_pool_update}, {"draw", rt_l_pool_draw},
        {"each", l_each},           {"clear", l_clear},           {"__index", l_index},
        {"__newindex", l_newindex}, {"__tostring", l_tostring},   {NULL, NULL},
    };
    rt_define_type(L, &rt_pool_type, methods);
    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_shots);
    lua_setfield(L, -2, "shots");
    lua_pop(L, 2);
}
