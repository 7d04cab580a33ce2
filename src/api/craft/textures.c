// craft.texture and craft.cubeTexture
#include "api/craft/craft.h"
#include "api/graphics/graphics.h"
#include "craft/cube_texture.h"

#define CUBES "reticle.craft.cubes" // each that was made from files alone, to its table of sources

static const RtCraftClass texture_class, cube_class;

RtImage *rt_craft_check_texture(lua_State *L, int index, bool cube, const char *caller) {
    if (lua_isnil(L, index)) {
        return NULL;
    }
    if (cube) {
        return rt_craft_check(L, index, &cube_class);
    }
    RtImage *image = rt_craft_test(L, index, &texture_class);
    return image ? image : rt_check_picture(L, index, caller);
}

// texture:generateMipmaps(). They are made whenever they are needed.
static int l_generate_mipmaps(lua_State *L) {
    (void)L;
    return 0;
}

static const luaL_Reg methods[] = {{"generateMipmaps", l_generate_mipmaps}, {0}};
static const RtCraftClass texture_class = {RT_CRAFT_TYPE("texture"), .methods = methods};
static const RtCraftClass cube_class = {RT_CRAFT_TYPE("cubeTexture"), .methods = methods};

// Pushes a texture, or nil if there is no picture.
static void push_texture(lua_State *L, int picture, const char *caller) {
    RtCraftHandle *handle = rt_craft_push_empty(L, &texture_class);
    handle->object = rt_image_retain(rt_craft_check_texture(L, picture, false, caller));
    if (!handle->object) {
        lua_pop(L, 1);
        lua_pushnil(L);
    }
}

// craft.texture(picture)
static int l_texture(lua_State *L) {
    lua_settop(L, 1);
    push_texture(L, 1, "craft.texture");
    return 1;
}

// Makes a cube from the table at an absolute index, which holds six textures, or one of a cross. It runs no finalizers.
static RtImage *assemble(lua_State *L, int sources, int count, RtError *error) {
    RtImage *views[RT_CUBE_FACES];
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, sources, i + 1);
        views[i] = rt_craft_test(L, -1, &texture_class);
        lua_pop(L, 1);
    }
    RtBudget *budget = rt_api(L)->budget;
    return count == 1 ? rt_cube_from_cross(views[0], budget, error) : rt_cube_from_views(views, budget, error);
}

// Changes whenever one of the textures in that table does.
static lua_Integer version_of(lua_State *L, int sources) {
    uint64_t sum = 0;
    for (int i = 1; i <= RT_CUBE_FACES; i++) {
        lua_rawgeti(L, sources, i);
        const RtImage *view = rt_craft_test(L, -1, &texture_class);
        sum += view ? view->resource.version : 0;
        lua_pop(L, 1);
    }
    return (lua_Integer)sum;
}

// The other places in a table of sources.
enum {
    COUNT = RT_CUBE_FACES + 1,
    VERSION,
};

static void set_integer(lua_State *L, int table, int place, lua_Integer value) {
    lua_pushinteger(L, value);
    lua_rawseti(L, table, place);
}

// craft.cubeTexture{six pictures}, craft.cubeTexture(six pictures), craft.cubeTexture(cross)
static int l_cube_texture(lua_State *L) {
    if (lua_istable(L, 1)) {
        lua_settop(L, 1);
        for (int i = 1; i <= RT_CUBE_FACES; i++) {
            if (lua_rawgeti(L, 1, i) == LUA_TNIL) {
                rt_raise(L, "craft.cubeTexture: six pictures expected, but number %d is nil", i);
            }
        }
        lua_remove(L, 1);
    }
    int count = lua_gettop(L) >= RT_CUBE_FACES ? RT_CUBE_FACES : 1;
    luaL_argcheck(L, count > 1 || lua_gettop(L) == 1, 1, "six pictures, or one of a cross, expected");
    lua_settop(L, count);
    lua_createtable(L, VERSION, 0);
    int sources = count + 1;
    bool from_files = true;
    for (int i = 1; i <= count; i++) {
        from_files &= !rt_test_image(L, i) && !rt_craft_test(L, i, &texture_class);
        push_texture(L, i, "craft.cubeTexture");
        lua_rawseti(L, sources, i);
    }
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &cube_class);
    const RtImage *cube = rt_craft_fill(L, handle, assemble(L, sources, count, &error), &error);
    rt_report_memory(L, (size_t)cube->width * (size_t)cube->height * sizeof(RtPixel));
    if (from_files) {
        set_integer(L, sources, COUNT, count);
        set_integer(L, sources, VERSION, version_of(L, sources));
        rt_craft_push_table(L, CUBES, "k");
        lua_pushvalue(L, -2);
        lua_pushvalue(L, sources);
        lua_rawset(L, -3);
        lua_pop(L, 1);
    }
    return 1;
}

void rt_craft_refresh_cubes(lua_State *L) {
    rt_craft_push_table(L, CUBES, "k");
    int sources = lua_gettop(L) + 2;
    for (lua_pushnil(L); lua_next(L, sources - 2); lua_settop(L, sources - 1)) {
        RtImage *cube = rt_craft_test(L, -2, &cube_class);
        lua_rawgeti(L, sources, COUNT);
        lua_rawgeti(L, sources, VERSION);
        RtImage *fresh = cube && lua_tointeger(L, -1) != version_of(L, sources)
                             ? assemble(L, sources, (int)lua_tointeger(L, -2), NULL)
                             : NULL;
        if (fresh) {
            rt_image_replace(cube, fresh);
            set_integer(L, sources, VERSION, version_of(L, sources));
        }
    }
    lua_pop(L, 1);
}

static void open_textures(lua_State *L) {
    static const luaL_Reg functions[] = {{"texture", l_texture}, {"cubeTexture", l_cube_texture}, {0}};
    luaL_setfuncs(L, functions, 0);
}

const RtCraftPart rt_craft_textures = {.open = open_textures};
