// scene.physics. Its object is the scene.
#include "api/craft/physics/physics.h"

static const RtCraftClass physics_class;

static void get_gravity(lua_State *L, void *scene) {
    rt_craft_push_vec3(L, rt_craft_physics(scene)->gravity);
}

static void set_gravity(lua_State *L, void *scene) {
    RtTriple gravity;
    if (rt_craft_store_triple(L, &gravity)) {
        rt_craft_physics(scene)->gravity = rt_triple_vec3(gravity);
    }
}

static void get_paused(lua_State *L, void *scene) {
    lua_pushboolean(L, rt_craft_physics(scene)->paused);
}

static void set_paused(lua_State *L, void *scene) {
    rt_craft_physics(scene)->paused = lua_toboolean(L, 3);
}

// The scene's value is at an absolute index.
static void push_hit(lua_State *L, int scene, const RtPhysicsHit *hit) {
    rt_craft_push_entity(L, scene, hit->entity); // before anything can be finalized
    lua_createtable(L, 0, 4);
    lua_insert(L, -2);
    lua_setfield(L, -2, "entity");
    rt_craft_push_vec3(L, hit->point);
    lua_setfield(L, -2, "point");
    rt_craft_push_vec3(L, hit->normal);
    lua_setfield(L, -2, "normal");
    lua_pushnumber(L, hit->fraction);
    lua_setfield(L, -2, "fraction");
    if (hit->triangle >= 0) {
        lua_pushinteger(L, hit->triangle + 1);
        lua_setfield(L, -2, "triangleIndex");
        rt_craft_push_vec3(L, hit->barycentric);
        lua_setfield(L, -2, "barycentric");
        rt_push_vec2(L, hit->uv.x, hit->uv.y);
        lua_setfield(L, -2, "uv");
    }
}

enum {
    PHYSICS_SCENE = 2 // a user value
};

// `filters` is the index of the group, which the mask follows.
static int cast(lua_State *L, double radius, int filters) {
    RtCraftScene *scene = rt_craft_check(L, 1, &physics_class);
    RtVec3 from = rt_craft_check_vec3(L, 2), direction = rt_craft_check_vec3(L, 3);
    RtBodySweep sweep = {rt_triple(from),
                         rt_triple(direction),
                         luaL_checknumber(L, 4),
                         radius,
                         luaL_opt(L, rt_craft_check_mask, filters, UINT32_MAX),
                         luaL_opt(L, rt_craft_check_mask, filters + 1, UINT32_MAX)};
    RtPhysicsHit hit = {0};
    RtError error;
    bool is_sound = rt_vec3_is_finite(from) && rt_vec3_is_finite(direction) && !isnan(sweep.distance) && !isnan(radius);
    if (is_sound && !rt_craft_physics_cast(rt_craft_physics(scene), &sweep, &hit, &error)) {
        rt_raise(L, "scene.physics: %s", error.message);
    }
    if (hit.entity) {
        lua_getiuservalue(L, 1, PHYSICS_SCENE);
        push_hit(L, lua_gettop(L), &hit);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// physics:raycast(origin, direction, distance[, group[, mask]]) -> the nearest hit, or nil
static int l_raycast(lua_State *L) {
    return cast(L, 0, 5);
}

// physics:spherecast(origin, direction, distance, radius[, group[, mask]]) -> the same
static int l_spherecast(lua_State *L) {
    return cast(L, luaL_checknumber(L, 5), 6);
}

static const RtCraftField fields[] = {
    {"gravity", .get = get_gravity, .set = set_gravity},
    {"paused", .get = get_paused, .set = set_paused},
    {0},
};
static const luaL_Reg methods[] = {
    {"raycast", l_raycast}, {"spherecast", l_spherecast}, {"sphereCast", l_spherecast}, {0}};
static const RtCraftClass physics_class = {RT_CRAFT_TYPE("physics"), fields, methods, PHYSICS_SCENE};

static void create_physics(lua_State *L, int scene) {
    RtCraftHandle *handle = rt_craft_push_empty(L, &physics_class);
    handle->object = rt_craft_retain(rt_craft_check(L, scene, &rt_scene_class));
    lua_pushvalue(L, scene);
    lua_setiuservalue(L, -2, PHYSICS_SCENE);
}

static void step_physics(lua_State *L, int scene) {
    RtSimulationTrouble trouble;
    RtError error;
    if (!rt_craft_physics_step(rt_craft_physics(rt_craft_check(L, scene, &rt_scene_class)), &trouble, &error)) {
        rt_raise(L, "scene.physics: %s", error.message);
    }
    if (trouble == RT_SIMULATION_CROWDED) {
        rt_api_warn(L, "too many rigid bodies overlap, so some pass through each other; place them apart");
    } else if (trouble == RT_SIMULATION_UNSTABLE) {
        rt_api_warn(L, "a rigid body flew out of range, and was stopped");
    }
}

static void open_physics(lua_State *L) {
    rt_craft_add_component_type(L, "rigidbody", rt_l_create_rigid_body);
    lua_newtable(L);
    rt_craft_add_shape_types(L);
    lua_setfield(L, -2, "shape");
}

const RtCraftPart rt_craft_physics_part = {
    .open = open_physics, .field = "physics", .create = create_physics, .fixed_step = step_physics};
