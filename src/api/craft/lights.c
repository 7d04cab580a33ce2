// craft.light
#include "api/craft/craft.h"
#include "craft/components.h"

static RtLightType check_type(lua_State *L, int index) {
    int type = rt_check_int(L, index);
    if (type < RT_LIGHT_DIRECTIONAL || type > RT_LIGHT_SPOT) {
        rt_raise(L, "a light's type must be DIRECTIONAL, POINT or SPOT, got %d", type);
    }
    return (RtLightType)type;
}

static void get_type(lua_State *L, void *light) {
    lua_pushinteger(L, ((RtCraftLight *)light)->type);
}

static void set_type(lua_State *L, void *light) {
    ((RtCraftLight *)light)->type = check_type(L, 3);
}

static const RtCraftField fields[] = {
    {"entity", .get = rt_craft_get_entity},
    {"type", .get = get_type, .set = set_type},
    {"color", RT_CRAFT_COLOR, offsetof(RtCraftLight, color)},
    {"intensity", RT_CRAFT_FLOAT, offsetof(RtCraftLight, intensity)},
    {"distance", RT_CRAFT_FLOAT, offsetof(RtCraftLight, distance)},
    {"decay", RT_CRAFT_FLOAT, offsetof(RtCraftLight, decay)},
    {"angle", RT_CRAFT_FLOAT, offsetof(RtCraftLight, angle)},
    {"penumbra", RT_CRAFT_FLOAT, offsetof(RtCraftLight, penumbra)},
    {"mask", RT_CRAFT_MASK, offsetof(RtCraftLight, mask)},
    {0},
};

static const RtCraftClass light_class = {RT_CRAFT_TYPE("light"), fields, .user_values = RT_COMPONENT_ENTITY};

// entity:add(craft.light[, type])
int rt_l_create_light(lua_State *L) {
    RtLightType type = luaL_opt(L, check_type, 2, RT_LIGHT_DIRECTIONAL);
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &light_class);
    rt_craft_fill(L, handle, rt_craft_light_create(type, rt_api(L)->budget, &error), &error);
    rt_craft_attach(L);
    return 1;
}

static void open_lights(lua_State *L) {
    rt_craft_add_component_type(L, "light", rt_l_create_light);
}

const RtCraftPart rt_craft_lights = {.open = open_lights};
