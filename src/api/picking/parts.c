// mesh:part.
#include "api/graphics/graphics.h"
#include "api/meshes/mesh.h"
#include "api/picking/picking.h"

// Pushes a field that the region must have.
static void require_field(RtOptionTable region, const char *name, const char *other) {
    if (!rt_option_push(region, name)) {
        rt_raise(region.L, "part: a region with %s also needs %s", other, name);
    }
}

static RtRegion read_sphere(RtOptionTable region) {
    require_field(region, "center", "radius");
    require_field(region, "radius", "center");
    RtVec3 center = rt_check_vector(region.L, -2, "part", "center");
    double radius = rt_check_positive(region.L, -1, "part", "radius");
    return (RtRegion){RT_REGION_SPHERE, center, {radius, radius, radius}};
}

static RtRegion read_box(RtOptionTable region) {
    require_field(region, "min", "max");
    require_field(region, "max", "min");
    RtVec3 min = rt_check_vector(region.L, -2, "part", "min");
    RtVec3 half = rt_vec3_scale(rt_vec3_sub(rt_check_vector(region.L, -1, "part", "max"), min), 0.5);
    if (half.x < 0 || half.y < 0 || half.z < 0) {
        rt_refuse(region.L, -1, "part", "max", "at least min on every axis");
    }
    return (RtRegion){RT_REGION_BOX, rt_vec3_add(min, half), half};
}

static double check_triangle_number(lua_State *L, int index, const char *name, double least, const char *rule) {
    double number = rt_check_finite(L, index, "part", name);
    if (number < least || number != floor(number)) {
        rt_refuse(L, index, "part", name, rule);
    }
    return number;
}

static RtRegion read_triangles(RtOptionTable region) {
    require_field(region, "first", "last");
    require_field(region, "last", "first");
    double first = check_triangle_number(region.L, -2, "first", 1, "a whole number from 1");
    double last = check_triangle_number(region.L, -1, "last", first, "a whole number, at least first");
    return (RtRegion){RT_REGION_TRIANGLES, .first = first - 1, .last = last - 1};
}

static uint8_t to_channel(double value) {
    return (uint8_t)round(rt_clamp(value, 0, 255));
}

static RtRegion read_mask(RtOptionTable region) {
    lua_State *L = region.L;
    RtRegion mask = {RT_REGION_MASK, .any_color = !rt_option_push(region, "color")};
    if (!mask.any_color) {
        const double *color = rt_test_value(L, -1, &rt_color_type);
        if (!color || !isfinite(color[0] + color[1] + color[2])) {
            rt_refuse(L, -1, "part", "color", "a finite color");
        }
        mask.color = (RtPixel){to_channel(color[0]), to_channel(color[1]), to_channel(color[2])};
    }
    require_field(region, "mask", "color");
    if (lua_isstring(L, -1) || lua_isuserdata(L, -1)) {
        mask.mask = rt_check_picture(L, lua_gettop(L), "part");
    }
    if (!mask.mask) {
        rt_refuse(L, -1, "part", "mask", "an image");
    }
    return mask;
}

static RtRegion read_region(lua_State *L, int index) {
    // Two fields to each kind.
    static const char *const names[] = {"center", "radius", "min", "max", "first", "last", "mask", "color", NULL};
    static RtRegion (*const readers[])(RtOptionTable) = {read_sphere, read_box, read_triangles, read_mask};
    static const char rule[] = "one of {center=, radius=}, {min=, max=}, {first=, last=} or {mask=, color=}";
    if (!lua_istable(L, index)) {
        rt_refuse(L, index, "part", "region", rule);
    }
    RtOptionTable region = rt_check_options(L, index, "part", names);
    unsigned kinds = 0;
    for (int i = 0; names[i]; i++) {
        if (rt_option_push(region, names[i])) {
            lua_pop(L, 1);
            kinds |= 1U << (i / 2);
        }
    }
    if (kinds == 0 || (kinds & (kinds - 1)) != 0) {
        rt_raise(L, "part: region must be %s", rule);
    }
    return readers[__builtin_ctz(kinds)](region);
}

// mesh:part(name, region) -> mesh
static int l_part(lua_State *L) {
    rt_check_mesh(L, 1);
    if (lua_type(L, 2) != LUA_TSTRING) {
        rt_refuse(L, 2, "part", "name", "a string");
    }
    bool removes = lua_isnoneornil(L, 3);
    RtRegion region = removes ? (RtRegion){0} : read_region(L, 3);
    RtError error;
    if (!rt_mesh_set_part(rt_check_mesh(L, 1), lua_tostring(L, 2), removes ? NULL : &region, &error)) {
        rt_raise(L, "part: %s", error.message);
    }
    lua_settop(L, 1);
    return 1;
}

void rt_open_parts(lua_State *L) {
    rt_push_metatable(L, &rt_mesh_type);
    lua_pushcfunction(L, l_part);
    lua_setfield(L, -2, "part");
    lua_pop(L, 1);
}
