// reticle.light
#include "draw/lit/light.h"

#include "api/graphics/graphics.h"
#include "api/maths/values.h"
#include "api/meshes/family.h"
#include "api/picking/options.h"

static vec3s narrow(RtVec3 v) {
    return (vec3s){{(float)v.x, (float)v.y, (float)v.z}};
}

// From 0 to 1, or brighter.
static vec3s option_color(RtOptionTable options, const char *name, float grey) {
    if (!rt_option_push(options, name)) {
        return glms_vec3_broadcast(grey / 255);
    }
    const double *color = rt_test_value(options.L, -1, &rt_color_type);
    if (!color || !isfinite(color[0] + color[1] + color[2])) {
        rt_refuse(options.L, -1, options.function, name, "a color");
    }
    vec3s share = glms_vec3_divs(narrow((RtVec3){color[0], color[1], color[2]}), 255);
    lua_pop(options.L, 1);
    return share;
}

static RtLight read_sun(RtOptionTable options) {
    RtVec3 direction = {-0.36, -0.8, -0.48};
    if (rt_option_push(options, "direction")) {
        direction = rt_check_direction(options.L, lua_gettop(options.L), "light", "direction");
    }
    return (RtLight){.toward = narrow(rt_vec3_scale(direction, -1)), .color = option_color(options, "color", 204)};
}

static RtFog read_fog(RtOptionTable options) {
    static const char *const names[] = {"color", "near", "far", NULL};
    if (!rt_option_push(options, "fog")) {
        return (RtFog){.enabled = false};
    }
    RtOptionTable fog = rt_check_options(options.L, lua_gettop(options.L), "light's fog", names);
    double near = rt_option_finite(fog, "near", 0), far = rt_option_finite(fog, "far", near + 100);
    if (far <= near) {
        rt_raise(options.L, "light's fog: far must be more than near, got %g and %g", far, near);
    }
    return (RtFog){true, option_color(fog, "color", 255), (float)near, (float)far};
}

static RtLight read_point(lua_State *L, int index) {
    static const char *const names[] = {"position", "color", "range", NULL};
    RtOptionTable point = rt_check_options(L, index, "light's point", names);
    lua_getfield(L, index, "position");
    RtLight light = {.position = narrow(rt_check_vector(L, lua_gettop(L), point.function, "position")),
                     .decay = 2,
                     .type = RT_LIGHT_POINT};
    light.color = option_color(point, "color", 255);
    light.range = (float)rt_option_not_negative(point, "range", 0);
    return light;
}

static void read_points(RtOptionTable options, RtLighting *lighting) {
    lua_State *L = options.L;
    if (!rt_option_push(options, "points")) {
        return;
    }
    int points = lua_gettop(L);
    if (!lua_istable(L, points)) {
        rt_refuse(L, points, "light", "points", "an array of tables");
    }
    for (lua_Integer i = 1; lua_rawgeti(L, points, i) != LUA_TNIL; i++, lua_settop(L, points)) {
        if (lighting->count == RT_MOST_LIGHTS) {
            rt_raise(L, "light: there may be at most %d points; give those nearest to what is drawn",
                     RT_MOST_LIGHTS - 1);
        }
        lighting->lights[lighting->count++] = read_point(L, points + 1);
    }
}

// reticle.light{direction =, color =, ambient =, fog =, points =}, reticle.light()
static int l_light(lua_State *L) {
    static const char *const names[] = {"direction", "color", "ambient", "fog", "points", NULL};
    if (!lua_toboolean(L, 1)) {
        rt_drawer_set_light(rt_drawer_of(L), NULL);
        return 0;
    }
    RtOptionTable options = rt_check_options(L, 1, "light", names);
    RtLighting lighting = {.count = 1, .lights = {read_sun(options)}};
    lighting.ambient = option_color(options, "ambient", 76.5F);
    lighting.fog = read_fog(options);
    read_points(options, &lighting);
    rt_drawer_set_light(rt_drawer_of(L), &lighting);
    return 0;
}

void rt_open_light(lua_State *L) {
    lua_pushcfunction(L, l_light);
    lua_setfield(L, -2, "light");
}
