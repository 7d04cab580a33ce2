// shots:draw
#include "api/graphics/graphics.h"
#include "api/meshes/mesh.h"
#include "api/meshes/shader.h"
#include "api/shots/shots.h"
#include "draw/shots.h"

enum {
    LOOK = 2,
    SIZE
};

static RtShotList list_shots(RtPoolObject *object) {
    const RtPool *pool = &object->pool;
    return (RtShotList){pool->count, pool->axes, pool->position, pool->velocity, &object->instances};
}

static bool draw_meshes(lua_State *L, RtError *error) {
    float scale = lua_isnil(L, SIZE) ? 1 : (float)rt_check_not_negative(L, SIZE, "draw", "size");
    const RtShader *shader = lua_getfield(L, LOOK, "shader") == LUA_TNIL ? NULL : rt_check_shader(L, lua_gettop(L));
    RtShotList shots = list_shots(rt_check_pool(L));
    return rt_drawer_shot_meshes(rt_drawer_of(L), &shots, rt_check_mesh(L, LOOK), shader, scale, error);
}

static vec2s read_size(lua_State *L, const RtImage *picture, int axes) {
    if (rt_test_value(L, SIZE, &rt_vec2_type)) {
        RtVec3 size = rt_check_vector(L, SIZE, "draw", "size");
        return (vec2s){{(float)size.x, (float)size.y}};
    }
    float own = axes == 2 ? (float)picture->width / (float)picture->scale : 1;
    float width = lua_isnil(L, SIZE) ? own : (float)rt_check_not_negative(L, SIZE, "draw", "size");
    return (vec2s){{width, width * (float)picture->height / (float)picture->width}};
}

static bool draw_pictures(lua_State *L, RtError *error) {
    if (!lua_isuserdata(L, LOOK) && lua_type(L, LOOK) != LUA_TSTRING) {
        rt_refuse(L, LOOK, "draw", "the first argument", "a picture or a mesh");
    }
    RtImage *picture = rt_check_picture(L, LOOK, "draw");
    if (!picture || picture->width == 0 || picture->height == 0) {
        return true;
    }
    RtShotList shots = list_shots(rt_check_pool(L));
    return rt_drawer_shot_pictures(rt_drawer_of(L), &shots, picture, read_size(L, picture, shots.axes), error);
}

// shots:draw(picture or mesh[, size])
int rt_l_pool_draw(lua_State *L) {
    rt_check_pool(L);
    lua_settop(L, SIZE);
    RtError error;
    if (!(rt_test_object(L, LOOK, &rt_mesh_type) ? draw_meshes(L, &error) : draw_pictures(L, &error))) {
        rt_raise(L, "draw: %s", error.message);
    }
    return 0;
}
