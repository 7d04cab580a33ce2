// craft.camera and craft.bloomEffect
#include "api/craft/craft.h"
#include "scene/scene.h"

static const RtCraftField bloom_fields[] = {
    {"threshold", RT_CRAFT_FLOAT, offsetof(RtBloom, threshold)},
    {"softThreshold", RT_CRAFT_FLOAT, offsetof(RtBloom, soft_threshold)},
    {"intensity", RT_CRAFT_FLOAT, offsetof(RtBloom, intensity)},
    {"iterations", RT_CRAFT_FLOAT, offsetof(RtBloom, iterations)},
    {0},
};

static const RtCraftClass bloom_class = {RT_CRAFT_TYPE("bloomEffect"), bloom_fields};

// craft.bloomEffect()
static int l_bloom_effect(lua_State *L) {
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &bloom_class);
    rt_craft_fill(L, handle, rt_bloom_create(rt_api(L)->budget, &error), &error);
    return 1;
}

static RtCraftCamera *check_camera(lua_State *L) {
    return rt_craft_check(L, 1, &rt_camera_class);
}

// camera:addPostEffect(bloom)
static int l_add_post_effect(lua_State *L) {
    RtCraftCamera *camera = check_camera(L);
    RT_CRAFT_SET(camera->bloom, rt_craft_check(L, 2, &bloom_class));
    return 0;
}

static float check_share(lua_State *L, int index) {
    double share = luaL_checknumber(L, index);
    luaL_argcheck(L, !isnan(share), index, "a fraction of the target expected, got NaN");
    return (float)rt_clamp(share, -1e4, 1e4);
}

// camera:viewport(x, y, width, height), camera:viewport() -> those
static int l_viewport(lua_State *L) {
    RtCraftCamera *camera = check_camera(L);
    if (lua_gettop(L) > 1) {
        camera->viewport = (RtBox){check_share(L, 2), check_share(L, 3), check_share(L, 4), check_share(L, 5)};
        return 0;
    }
    lua_pushnumber(L, camera->viewport.x);
    lua_pushnumber(L, camera->viewport.y);
    lua_pushnumber(L, camera->viewport.width);
    lua_pushnumber(L, camera->viewport.height);
    return 4;
}

static RtLens check_lens(lua_State *L) {
    const RtCamera *target = &rt_api(L)->scene->camera;
    return rt_camera_lens(check_camera(L), target->width, target->height);
}

// camera:screenToRay(point) -> origin, direction
static int l_screen_to_ray(lua_State *L) {
    RtLens lens = check_lens(L);
    const double *v = rt_test_value(L, 2, &rt_vec3_type);
    v = v ? v : rt_check_value(L, 2, &rt_vec2_type);
    RtVec2 point = {v[0], v[1]};
    rt_craft_push_vec3(L, rt_lens_unproject(&lens, point, lens.near));
    rt_craft_push_vec3(L, rt_lens_direction(&lens, point));
    return 2;
}

// camera:screenToWorld(vec3(x, y, depth)) -> position
static int l_screen_to_world(lua_State *L) {
    RtLens lens = check_lens(L);
    RtVec3 point = rt_craft_check_vec3(L, 2);
    rt_craft_push_vec3(L, rt_lens_unproject(&lens, (RtVec2){point.x, point.y}, point.z));
    return 1;
}

// camera:worldToScreen(position) -> point
static int l_world_to_screen(lua_State *L) {
    RtLens lens = check_lens(L);
    RtVec2 point = rt_lens_project(&lens, rt_craft_check_vec3(L, 2));
    rt_push_vec2(L, point.x, point.y);
    return 1;
}

// camera:draw([extra])
static int l_draw(lua_State *L) {
    check_camera(L);
    lua_settop(L, 2);
    lua_getiuservalue(L, 1, RT_COMPONENT_ENTITY);
    lua_getiuservalue(L, 3, RT_ENTITY_SCENE);
    rt_craft_draw(L, 4, 1, lua_isfunction(L, 2) ? 2 : 0);
    return 0;
}

static const RtCraftField fields[] = {
    {"entity", .get = rt_craft_get_entity},
    {"fieldOfView", RT_CRAFT_FLOAT, offsetof(RtCraftCamera, field_of_view)},
    {"nearPlane", RT_CRAFT_FLOAT, offsetof(RtCraftCamera, near_plane)},
    {"farPlane", RT_CRAFT_FLOAT, offsetof(RtCraftCamera, far_plane)},
    {"ortho", RT_CRAFT_BOOL, offsetof(RtCraftCamera, ortho)},
    {"orthoSize", RT_CRAFT_FLOAT, offsetof(RtCraftCamera, ortho_size)},
    {"clearColor", RT_CRAFT_COLOR, offsetof(RtCraftCamera, clear_color)},
    {"clearColorEnabled", RT_CRAFT_BOOL, offsetof(RtCraftCamera, clears_color)},
    {"clearDepthEnabled", RT_CRAFT_BOOL, offsetof(RtCraftCamera, clears_depth)},
    {"mask", RT_CRAFT_MASK, offsetof(RtCraftCamera, mask)},
    {"hdr", RT_CRAFT_BOOL, offsetof(RtCraftCamera, hdr)},
    {"colorTextureEnabled", RT_CRAFT_BOOL, offsetof(RtCraftCamera, color_texture_enabled)},
    {0},
};

static const luaL_Reg methods[] = {
    {"viewport", l_viewport},
    {"screenToRay", l_screen_to_ray},
    {"screenToWorld", l_screen_to_world},
    {"worldToScreen", l_world_to_screen},
    {"draw", l_draw},
    {"addPostEffect", l_add_post_effect},
    {0},
};

const RtCraftClass rt_camera_class = {RT_CRAFT_TYPE("camera"), fields, methods, RT_COMPONENT_ENTITY};

// entity:add(craft.camera[, fieldOfView, near, far]), entity:add(craft.camera, orthoSize, near, far, true)
int rt_l_create_camera(lua_State *L) {
    lua_settop(L, 5);
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_camera_class);
    RtCraftCamera *camera = rt_craft_fill(L, handle, rt_craft_camera_create(rt_api(L)->budget, &error), &error);
    camera->ortho = lua_toboolean(L, 5);
    float *size = camera->ortho ? &camera->ortho_size : &camera->field_of_view;
    *size = (float)luaL_optnumber(L, 2, *size);
    camera->near_plane = (float)luaL_optnumber(L, 3, camera->near_plane);
    camera->far_plane = (float)luaL_optnumber(L, 4, camera->far_plane);
    rt_craft_attach(L);
    return 1;
}

static void open_cameras(lua_State *L) {
    rt_craft_add_component_type(L, "camera", rt_l_create_camera);
    lua_pushcfunction(L, l_bloom_effect);
    lua_setfield(L, -2, "bloomEffect");
}

const RtCraftPart rt_craft_cameras = {.open = open_cameras};
