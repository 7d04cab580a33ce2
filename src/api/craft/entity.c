// The `entity` type: its place in the world and in the tree.
#include "api/craft/craft.h"

static RtEntity *check_entity(lua_State *L, int index) {
    return rt_craft_check(L, index, &rt_entity_class);
}

RtEntity *rt_craft_push_new_entity(lua_State *L, int scene) {
    rt_craft_check(L, scene, &rt_scene_class);
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_entity_class);
    lua_pushvalue(L, scene);
    lua_setiuservalue(L, -2, RT_ENTITY_SCENE);
    RtError error;
    RtEntity *entity = rt_craft_scene_add_entity(rt_craft_check(L, scene, &rt_scene_class), &error);
    rt_craft_fill(L, handle, rt_craft_retain(entity), &error);
    lua_getiuservalue(L, scene, RT_SCENE_ENTITIES);
    lua_pushvalue(L, -2);
    entity->handle = luaL_ref(L, -2);
    lua_pop(L, 1);
    return entity;
}

void rt_craft_push_entity(lua_State *L, int scene, const RtEntity *entity) {
    if (!entity || !entity->handle) {
        lua_pushnil(L);
        return;
    }
    lua_getiuservalue(L, scene, RT_SCENE_ENTITIES);
    lua_rawgeti(L, -1, entity->handle);
    lua_remove(L, -2);
}

static void warn_unless(lua_State *L, bool finite) {
    if (!finite) {
        rt_craft_warn_not_finite(L);
    }
}

static void get_vector(lua_State *L, void *vector) {
    rt_craft_push_vec3(L, *(RtVec3 *)vector);
}

static void set_position(lua_State *L, void *position) {
    (void)position;
    warn_unless(L, rt_entity_set_position(check_entity(L, 1), rt_craft_check_vec3(L, 3)));
}

static void set_scale(lua_State *L, void *scale) {
    (void)scale;
    warn_unless(L, rt_entity_set_scale(check_entity(L, 1), rt_craft_check_vec3(L, 3)));
}

static void get_coordinate(lua_State *L, void *coordinate) {
    lua_pushnumber(L, *(double *)coordinate);
}

static void set_coordinate(lua_State *L, void *coordinate) {
    double value = luaL_checknumber(L, 3);
    if (isfinite(value)) {
        RtEntity *entity = check_entity(L, 1);
        *(double *)coordinate = value;
        rt_entity_set_position(entity, entity->position);
    } else {
        rt_craft_warn_not_finite(L);
    }
}

static void push_quat(lua_State *L, RtQuat rotation) {
    RtValue *value = rt_new_object(L, &rt_quat_type, sizeof *value + sizeof rotation, 0);
    memcpy(value->v, &rotation, sizeof rotation);
}

static RtQuat check_quat(lua_State *L, int index) {
    const double *q = rt_check_value(L, index, &rt_quat_type);
    return (RtQuat){q[0], q[1], q[2], q[3]};
}

static void get_rotation(lua_State *L, void *entity) {
    push_quat(L, ((RtEntity *)entity)->rotation);
}

static void set_rotation(lua_State *L, void *entity) {
    warn_unless(L, rt_entity_set_rotation(entity, check_quat(L, 3)));
}

static void get_angles(lua_State *L, void *entity) {
    rt_craft_push_vec3(L, rt_quat_to_angles(((RtEntity *)entity)->rotation));
}

static void set_angles(lua_State *L, void *entity) {
    warn_unless(L, rt_entity_set_rotation(entity, rt_quat_from_angles(rt_craft_check_vec3(L, 3))));
}

static void get_world_position(lua_State *L, void *entity) {
    rt_craft_push_vec3(L, rt_entity_world_position(entity));
}

static void set_world_position(lua_State *L, void *entity) {
    warn_unless(L, rt_entity_set_world_position(entity, rt_craft_check_vec3(L, 3)));
}

static void get_world_rotation(lua_State *L, void *entity) {
    push_quat(L, rt_entity_world(entity)->rotation);
}

static void set_world_rotation(lua_State *L, void *entity) {
    warn_unless(L, rt_entity_set_world_rotation(entity, check_quat(L, 3)));
}

static void get_forward(lua_State *L, void *entity) {
    rt_craft_push_vec3(L, rt_entity_axis(entity, (RtVec3){0, 0, 1}));
}

static void get_up(lua_State *L, void *entity) {
    rt_craft_push_vec3(L, rt_entity_axis(entity, (RtVec3){0, 1, 0}));
}

static void get_right(lua_State *L, void *entity) {
    rt_craft_push_vec3(L, rt_entity_axis(entity, (RtVec3){1, 0, 0}));
}

static void get_parent(lua_State *L, void *entity) {
    lua_getiuservalue(L, 1, RT_ENTITY_SCENE);
    rt_craft_push_entity(L, lua_gettop(L), ((RtEntity *)entity)->parent);
}

static void set_parent(lua_State *L, void *entity) {
    RtError error;
    if (!rt_entity_set_parent(entity, lua_isnil(L, 3) ? NULL : check_entity(L, 3), &error)) {
        rt_raise(L, "entity.parent: %s", error.message);
    }
}

static void get_children(lua_State *L, void *entity) {
    (void)entity;
    lua_getiuservalue(L, 1, RT_ENTITY_SCENE);
    int scene = lua_gettop(L);
    lua_newtable(L);
    lua_Integer count = 0;
    for (const RtEntity *child = check_entity(L, 1)->first_child; child; child = child->next_sibling) {
        if (child->handle && !child->destroyed) {
            rt_craft_push_entity(L, scene, child);
            lua_rawseti(L, -2, ++count);
        }
    }
}

static void get_active(lua_State *L, void *entity) {
    lua_pushboolean(L, ((RtEntity *)entity)->active);
}

static void set_active(lua_State *L, void *entity) {
    rt_entity_set_active(entity, lua_toboolean(L, 3));
}

// `model` and `material` are the renderer's.
static void get_from_renderer(lua_State *L, void *entity) {
    (void)entity;
    rt_craft_push_component(L, 1, rt_l_create_renderer, false);
    if (!lua_isnil(L, -1)) {
        lua_pushvalue(L, 2);
        lua_gettable(L, -2);
    }
}

static void set_on_renderer(lua_State *L, void *entity) {
    (void)entity;
    rt_craft_push_component(L, 1, rt_l_create_renderer, true);
    lua_pushvalue(L, 2);
    lua_pushvalue(L, 3);
    lua_settable(L, -3);
}

// entity:destroy()
static int l_destroy(lua_State *L) {
    rt_entity_destroy(check_entity(L, 1));
    return 0;
}

// entity:setTag(object[, part]), entity:setTag(false), entity:setTag()
static int l_set_tag(lua_State *L) {
    RtEntity *entity = check_entity(L, 1);
    if (lua_isnoneornil(L, 3)) {
        lua_settop(L, 2);
        lua_pushboolean(L, false);
    }
    lua_settop(L, 3);
    lua_setiuservalue(L, 1, RT_ENTITY_PART);
    lua_setiuservalue(L, 1, RT_ENTITY_TAG);
    rt_entity_set_has_tag(entity, true);
    return 0;
}

// Where targeting takes it to be if the last frame drew nothing for it.
static int l_target_position(lua_State *L) {
    get_world_position(L, check_entity(L, 1));
    return 1;
}

// entity:transformPoint(point) -> that point of its own, in the world
static int l_transform_point(lua_State *L) {
    rt_craft_push_vec3(L, rt_mat4_point(&rt_entity_world(check_entity(L, 1))->matrix, rt_craft_check_vec3(L, 2)));
    return 1;
}

static int l_transform_direction(lua_State *L) {
    rt_craft_push_vec3(L, rt_mat4_direction(&rt_entity_world(check_entity(L, 1))->matrix, rt_craft_check_vec3(L, 2)));
    return 1;
}

static int l_inverse_transform_point(lua_State *L) {
    rt_craft_push_vec3(L, rt_entity_local_point(check_entity(L, 1), rt_craft_check_vec3(L, 2)));
    return 1;
}

static int l_inverse_transform_direction(lua_State *L) {
    rt_craft_push_vec3(L, rt_entity_local_direction(check_entity(L, 1), rt_craft_check_vec3(L, 2)));
    return 1;
}

static const RtCraftField fields[] = {
    {"position", .offset = offsetof(RtEntity, position), .get = get_vector, .set = set_position},
    {"x", .offset = offsetof(RtEntity, position.x), .get = get_coordinate, .set = set_coordinate},
    {"y", .offset = offsetof(RtEntity, position.y), .get = get_coordinate, .set = set_coordinate},
    {"z", .offset = offsetof(RtEntity, position.z), .get = get_coordinate, .set = set_coordinate},
    {"scale", .offset = offsetof(RtEntity, scale), .get = get_vector, .set = set_scale},
    {"rotation", .get = get_rotation, .set = set_rotation},
    {"eulerAngles", .get = get_angles, .set = set_angles},
    {"worldPosition", .get = get_world_position, .set = set_world_position},
    {"worldRotation", .get = get_world_rotation, .set = set_world_rotation},
    {"forward", .get = get_forward},
    {"up", .get = get_up},
    {"right", .get = get_right},
    {"parent", .get = get_parent, .set = set_parent},
    {"children", .get = get_children},
    {"active", .get = get_active, .set = set_active},
    {"model", .get = get_from_renderer, .set = set_on_renderer},
    {"material", .get = get_from_renderer, .set = set_on_renderer},
    {0},
};

static const luaL_Reg methods[] = {
    {"add", rt_l_entity_add},
    {"get", rt_l_entity_get},
    {"remove", rt_l_entity_remove},
    {"destroy", l_destroy},
    {"setTag", l_set_tag},
    {"__position", l_target_position},
    {"transformPoint", l_transform_point},
    {"transformDirection", l_transform_direction},
    {"inverseTransformPoint", l_inverse_transform_point},
    {"inverseTransformDirection", l_inverse_transform_direction},
    {0},
};

const RtCraftClass rt_entity_class = {RT_CRAFT_TYPE("entity"), fields, methods, RT_ENTITY_PART};
