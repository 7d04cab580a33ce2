// reticle.ray.
#include "api/picking/picking.h"

const RtType rt_ray_type = {.name = "ray"};

void rt_push_ray(lua_State *L, RtRay ray, bool planar) {
    if (!rt_vec3_is_finite(ray.origin)) {
        rt_raise(L, "ray: that point is too far from the screen for this view");
    }
    RtRayObject *object = rt_new_object(L, &rt_ray_type, sizeof *object, 0);
    object->ray = ray;
    object->planar = planar;
}

static RtRay check_ray(lua_State *L) {
    return ((RtRayObject *)rt_check_object(L, 1, &rt_ray_type))->ray;
}

// reticle.ray(point[, options]), reticle.ray(origin, dir) -> ray
static int l_ray(lua_State *L) {
    rt_drop_extra_results(L, 1);
    if (lua_isnoneornil(L, 2) || lua_istable(L, 2)) {
        RtVec2 point = rt_check_point(L, 1, "ray", "point");
        RtView view = rt_view_from_options(L, 2, "ray");
        rt_push_ray(L, rt_view_ray(&view, point), false);
    } else {
        RtTarget origin = rt_check_target(L, 1, NULL, "ray", "origin");
        RtVec3 dir = rt_check_direction(L, 2, "ray", "dir");
        rt_push_ray(L, (RtRay){origin.position, dir}, origin.flat && dir.z == 0);
    }
    return 1;
}

// ray:at(distance) -> position
static int l_at(lua_State *L) {
    RtRay ray = check_ray(L);
    rt_push_position(L, rt_ray_at(ray, rt_check_finite(L, 2, "at", "distance")));
    return 1;
}

static int push_meeting(lua_State *L, RtRay ray, bool met, double distance) {
    if (!met) {
        lua_pushnil(L);
        return 1;
    }
    rt_push_position(L, rt_ray_at(ray, distance));
    lua_pushnumber(L, distance);
    return 2;
}

// ray:plane(point, normal) -> position, distance | nil
static int l_plane(lua_State *L) {
    RtRay ray = check_ray(L);
    RtVec3 point = rt_check_target(L, 2, NULL, "plane", "point").position;
    double distance = 0;
    bool met = rt_ray_hit_plane(ray, point, rt_check_direction(L, 3, "plane", "normal"), &distance);
    return push_meeting(L, ray, met, distance);
}

// ray:sphere(center, radius) -> position, distance | nil
static int l_sphere(lua_State *L) {
    RtRay ray = check_ray(L);
    RtVec3 center = rt_check_target(L, 2, NULL, "sphere", "center").position;
    double distance = 0;
    bool met = rt_ray_hit_sphere(ray, center, rt_check_positive(L, 3, "sphere", "radius"), &distance);
    return push_meeting(L, ray, met, distance);
}

// ray:box(min, max) -> position, distance | nil
static int l_box(lua_State *L) {
    RtRay ray = check_ray(L);
    RtVec3 min = rt_check_vector(L, 2, "box", "min");
    RtVec3 max = rt_check_vector(L, 3, "box", "max");
    if (max.x < min.x || max.y < min.y || max.z < min.z) {
        rt_refuse(L, 3, "box", "max", "at least min on every axis");
    }
    double distance = 0;
    bool met = rt_ray_hit_box(ray, min, max, &distance);
    return push_meeting(L, ray, met, distance);
}

// ray:error(target) -> distance
static int l_error(lua_State *L) {
    RtRay ray = check_ray(L);
    lua_pushnumber(L, rt_ray_error(ray, rt_check_target(L, 2, NULL, "error", "target").position));
    return 1;
}

enum {
    ORIGIN,
    DIR
};

static const char *const fields[] = {[ORIGIN] = "origin", [DIR] = "dir"};

static int l_index(lua_State *L) {
    RtRay ray = check_ray(L);
    int field = RT_FIND_KEY(L, 2, fields);
    if (field < 0) {
        return rt_index_methods(L);
    }
    rt_push_position(L, field == ORIGIN ? ray.origin : ray.dir);
    return 1;
}

static int l_tostring(lua_State *L) {
    RtRay ray = check_ray(L);
    rt_push_formatted(L, "ray from (%g, %g, %g) along (%g, %g, %g)", ray.origin.x, ray.origin.y, ray.origin.z,
                      ray.dir.x, ray.dir.y, ray.dir.z);
    return 1;
}

void rt_open_rays(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"at", l_at},
        {"plane", l_plane},
        {"sphere", l_sphere},
        {"box", l_box},
        {"error", l_error},
        {"__index", l_index},
        {"__newindex", rt_l_refuse_assignment},
        {"__tostring", l_tostring},
        {NULL, NULL},
    };
    rt_define_type(L, &rt_ray_type, methods);
    lua_pop(L, 1);
    lua_pushcfunction(L, l_ray);
    lua_setfield(L, -2, "ray");
}
