#include "api/craft/noise/noise.h"

#include "base/numbers.h"

#define KIND(name) (1U << RT_NOISE_##name)
#define FRACTALS (KIND(PERLIN) | KIND(BILLOW) | KIND(RIDGED))

typedef struct Setting {
    const char *name;
    unsigned kinds; // that have it
    enum {
        NUMBER,
        OCTAVES,
        SEED,
    } form;
    size_t offset;
} Setting;

static const Setting settings[] = {
    {"frequency", FRACTALS | KIND(TURBULENCE), NUMBER, offsetof(RtNoiseSettings, frequency)},
    {"octaves", FRACTALS, OCTAVES, offsetof(RtNoiseSettings, octaves)},
    {"persistence", KIND(PERLIN) | KIND(BILLOW), NUMBER, offsetof(RtNoiseSettings, persistence)},
    {"lacunarity", FRACTALS, NUMBER, offsetof(RtNoiseSettings, lacunarity)},
    {"seed", FRACTALS | KIND(TURBULENCE), SEED, offsetof(RtNoiseSettings, seed)},
    {"power", KIND(TURBULENCE), NUMBER, offsetof(RtNoiseSettings, power)},
    {"roughness", KIND(TURBULENCE), OCTAVES, offsetof(RtNoiseSettings, octaves)},
    {"scale", KIND(SCALE_OFFSET), NUMBER, offsetof(RtNoiseSettings, scale)},
    {"offset", KIND(SCALE_OFFSET), NUMBER, offsetof(RtNoiseSettings, offset)},
    {"falloff", KIND(SELECT), NUMBER, offsetof(RtNoiseSettings, falloff)},
};

static const Setting *find_setting(lua_State *L, const RtNoise *noise) {
    int row = RT_FIND_KEY(L, 2, settings);
    return row >= 0 && settings[row].kinds & 1U << noise->kind ? &settings[row] : NULL;
}

static bool get_setting(lua_State *L, void *object) {
    RtNoise *noise = object;
    const Setting *setting = find_setting(L, noise);
    if (!setting) {
        return false;
    }
    const void *place = (char *)&noise->settings + setting->offset;
    if (setting->form == NUMBER) {
        lua_pushnumber(L, *(const double *)place);
    } else {
        lua_pushinteger(L, *(const int *)place);
    }
    return true;
}

static double check_finite(lua_State *L, int index, const char *name) {
    double value = luaL_checknumber(L, index);
    if (!isfinite(value)) {
        rt_raise(L, "craft.noise: %s must be finite, got %s", name, isnan(value) ? "NaN" : "an infinity");
    }
    return value;
}

static bool set_setting(lua_State *L, void *object) {
    RtNoise *noise = object;
    const Setting *setting = find_setting(L, noise);
    if (!setting) {
        return false;
    }
    void *place = (char *)&noise->settings + setting->offset;
    double value = check_finite(L, 3, setting->name);
    if (setting->form == NUMBER) {
        *(double *)place = value;
    } else if (setting->form == SEED) {
        *(int *)place = (int)(uint32_t)(lua_isinteger(L, 3) ? lua_tointeger(L, 3) : (int64_t)fmod(value, 0x1p32));
    } else if (value >= 1 && value < RT_MOST_OCTAVES + 1) {
        *(int *)place = (int)value;
    } else {
        rt_raise(L, "craft.noise: %s must be from 1 to %d, got %g", setting->name, RT_MOST_OCTAVES, value);
    }
    rt_noise_configure(noise);
    return true;
}

// module:getValue(x, y, z), module:getValue(point), module(x, y, z) -> number
static int l_get_value(lua_State *L) {
    RtNoise *noise = rt_craft_check(L, 1, &rt_noise_class);
    RtVec3 at = lua_isuserdata(L, 2)
                    ? rt_craft_check_vec3(L, 2)
                    : (RtVec3){luaL_checknumber(L, 2), luaL_optnumber(L, 3, 0), luaL_optnumber(L, 4, 0)};
    RtError error;
    if (!rt_noise_prepare(noise, &error)) {
        rt_raise(L, "getValue: %s", error.message);
    }
    lua_pushnumber(L, rt_noise_value(noise, at.x, at.y, at.z));
    return 1;
}

// module:setSource(index, source)
static int l_set_source(lua_State *L) {
    RtNoise *noise = rt_craft_check(L, 1, &rt_noise_class);
    int index = rt_check_int(L, 2);
    RtError error;
    if (!rt_noise_set_source(noise, index, rt_craft_check(L, 3, &rt_noise_class), &error)) {
        rt_raise(L, "setSource: %s", error.message);
    }
    return 0;
}

// select:setBounds(low, high)
static int l_set_bounds(lua_State *L) {
    RtNoise *noise = rt_craft_check(L, 1, &rt_noise_class);
    luaL_argcheck(L, noise->kind == RT_NOISE_SELECT, 1, "only craft.noise.select has bounds");
    double low = luaL_checknumber(L, 2), high = luaL_checknumber(L, 3);
    if (!(low <= high && low < INFINITY)) {
        rt_raise(L, "setBounds: the lower bound must come first, got %g and %g", low, high);
    }
    noise->settings.low = low;
    noise->settings.high = high;
    rt_noise_configure(noise);
    return 0;
}

static const luaL_Reg methods[] = {
    {"getValue", l_get_value}, {"setSource", l_set_source}, {"setBounds", l_set_bounds}, {"__call", l_get_value}, {0}};

const RtCraftClass rt_noise_class = {RT_CRAFT_TYPE("noise"), .methods = methods, .get_special = get_setting,
                                     .set_special = set_setting};

// craft.noise.NAME(), craft.noise.const([value]), craft.noise.scale([x, y, z]). The upvalue is the kind.
static int l_create(lua_State *L) {
    RtNoiseKind kind = (RtNoiseKind)lua_tointeger(L, lua_upvalueindex(1));
    lua_settop(L, 3);
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &rt_noise_class);
    RtNoise *noise = rt_craft_fill(L, handle, rt_noise_create(kind, rt_api(L)->budget, &error), &error);
    if (kind == RT_NOISE_CONSTANT && !lua_isnil(L, 1)) {
        noise->settings.offset = check_finite(L, 1, "a constant");
    }
    for (int i = 0; kind == RT_NOISE_SCALE_POINT && i < 3; i++) {
        noise->settings.point_scale[i] = lua_isnil(L, i + 1) ? 1 : check_finite(L, i + 1, "a scale");
    }
    rt_noise_configure(noise);
    return 1;
}

void rt_craft_push_noise_library(lua_State *L) {
    lua_createtable(L, 0, RT_NOISE_KINDS);
    for (int kind = 0; kind < RT_NOISE_KINDS; kind++) {
        lua_pushinteger(L, kind);
        lua_pushcclosure(L, l_create, 1);
        lua_setfield(L, -2, rt_noise_names[kind]);
    }
}

static void open_noise(lua_State *L) {
    rt_craft_push_noise_library(L);
    lua_setfield(L, -2, "noise");
}

const RtCraftPart rt_craft_noise = {.open = open_noise};
