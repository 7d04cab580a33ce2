// craft.scene: making, updating and drawing scenes.
#include "api/craft/craft.h"

#define SCENE_CONSTRUCTOR "reticle.craft.scene"

static RtCraftScene *check_scene(lua_State *L, int index) {
    return rt_craft_check(L, index, &rt_scene_class);
}

void rt_craft_push_part(lua_State *L, int scene, const RtCraftPart *part) {
    lua_getiuservalue(L, scene, RT_SCENE_PARTS);
    int parts = lua_gettop(L);
    if (lua_getfield(L, parts, part->field) == LUA_TNIL) {
        part->create(L, scene);
        lua_pushvalue(L, -1);
        lua_setfield(L, parts, part->field);
    }
    lua_replace(L, parts);
    lua_settop(L, parts);
}

bool rt_craft_push_made_part(lua_State *L, int scene, const RtCraftPart *part) {
    lua_getiuservalue(L, scene, RT_SCENE_PARTS);
    return lua_getfield(L, -1, part->field) != LUA_TNIL;
}

static bool get_part(lua_State *L, void *scene) {
    (void)scene;
    for (const RtCraftPart *const *part = rt_craft_parts; *part; part++) {
        if ((*part)->field && rt_is_string(L, 2, (*part)->field)) {
            rt_craft_push_part(L, 1, *part);
            return true;
        }
    }
    return false;
}

void rt_craft_sweep(lua_State *L, int scene) {
    if (!check_scene(L, scene)->has_destroyed) {
        return;
    }
    rt_craft_prune_behaviours(L, scene);
    RtCraftScene *world = check_scene(L, scene);
    lua_getiuservalue(L, scene, RT_SCENE_ENTITIES);
    rt_array_each (entity, &world->entities) {
        if ((*entity)->destroyed && (*entity)->handle) {
            luaL_unref(L, -1, (*entity)->handle);
            (*entity)->handle = 0;
        }
    }
    lua_pop(L, 1);
    rt_craft_scene_sweep(world);
}

// scene:entity() -> a new entity
static int l_scene_entity(lua_State *L) {
    rt_craft_push_new_entity(L, 1);
    return 1;
}

// scene:update([seconds])
static int l_scene_update(lua_State *L) {
    double seconds = rt_number_or(L, 2, rt_api(L)->delta_time);
    lua_settop(L, 1);
    rt_craft_sweep(L, 1);
    for (int steps = rt_craft_scene_advance(check_scene(L, 1), seconds); steps > 0; steps--) {
        rt_craft_call_behaviours(L, 1, "fixedUpdate", RT_CRAFT_STEP);
        RT_CRAFT_RUN_PARTS(L, 1, fixed_step, L, 1)
    }
    rt_craft_call_behaviours(L, 1, "update", seconds);
    RT_CRAFT_RUN_PARTS(L, 1, update, L, 1, seconds)
    return 0;
}

// scene:draw([extra])
static int l_scene_draw(lua_State *L) {
    rt_craft_draw(L, 1, 0, lua_isfunction(L, 2) ? 2 : 0);
    return 0;
}

void rt_craft_run_main_scene(lua_State *L) {
    int top = lua_gettop(L);
    rt_craft_push_table(L, SCENE_CONSTRUCTOR, NULL);
    lua_pushliteral(L, "main");
    lua_rawget(L, -2);
    static const lua_CFunction steps[] = {l_scene_update, l_scene_draw};
    for (size_t i = 0; i < RT_COUNT(steps) && rt_craft_test(L, -1, &rt_scene_class); i++) {
        lua_pushcfunction(L, steps[i]);
        lua_pushvalue(L, -2);
        lua_call(L, 1, 0);
    }
    lua_settop(L, top);
}

// Pushes a new entity with one component, and then the component. The scene, at index 1, keeps the entity as `name`.
static RtEntity *add_fixture(lua_State *L, const char *name, lua_CFunction create) {
    lua_settop(L, 1);
    lua_pushstring(L, name);
    rt_craft_push_new_entity(L, 1);
    rt_store_field(L, 1, 2, 3);
    rt_craft_push_component(L, 3, create, true);
    return rt_craft_check(L, 3, &rt_entity_class);
}

// craft.scene() -> a scene with a camera, a sun and a sky
static int l_scene(lua_State *L) {
    lua_settop(L, 0);
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_scene_class);
    for (int value = RT_SCENE_ENTITIES; value <= RT_SCENE_PARTS; value++) {
        lua_newtable(L);
        lua_setiuservalue(L, 1, value);
    }
    rt_craft_fill(L, handle, rt_craft_scene_create(rt_api(L)->budget, &error), &error);
    add_fixture(L, "camera", rt_l_create_camera);
    rt_entity_set_rotation(add_fixture(L, "sun", rt_l_create_light), rt_quat_from_angles((RtVec3){-45, 30, 0}));
    add_fixture(L, "sky", rt_l_create_renderer);
    rt_craft_push_material(L, RT_MATERIAL_SKYBOX);
    lua_setfield(L, -2, "material");
    lua_settop(L, 1);
    return 1;
}

static void get_count(lua_State *L, void *count) {
    lua_pushinteger(L, *(int *)count);
}

static const RtCraftField fields[] = {
    {"ambientColor", RT_CRAFT_COLOR, offsetof(RtCraftScene, ambient_color)},
    {"fogEnabled", RT_CRAFT_BOOL, offsetof(RtCraftScene, fog_enabled)},
    {"fogNear", RT_CRAFT_FLOAT, offsetof(RtCraftScene, fog_near)},
    {"fogFar", RT_CRAFT_FLOAT, offsetof(RtCraftScene, fog_far)},
    {"fogColor", RT_CRAFT_COLOR, offsetof(RtCraftScene, fog_color)},
    {"renderBatchCount", .offset = offsetof(RtCraftScene, batches_drawn), .get = get_count},
    {"renderBatchCullCount", .offset = offsetof(RtCraftScene, batches_culled), .get = get_count},
    {0},
};

static const luaL_Reg methods[] = {{"entity", l_scene_entity}, {"update", l_scene_update}, {"draw", l_scene_draw}, {0}};

const RtCraftClass rt_scene_class = {RT_CRAFT_TYPE("scene"), fields, methods, RT_SCENE_PARTS, get_part};

static void open_scenes(lua_State *L) {
    rt_craft_push_table(L, SCENE_CONSTRUCTOR, NULL);
    rt_set_call(L, l_scene);
    lua_setfield(L, -2, "scene");
}

const RtCraftPart rt_craft_scenes = {.open = open_scenes};
