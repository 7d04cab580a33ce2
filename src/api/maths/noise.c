#include "base/noise.h"
#include "api/maths/maths.h"

// noise(x, [y, [z]]) -> number
static int l_noise(lua_State *L) {
    int count = lua_gettop(L);
    float point[3] = {0};
    for (int i = 0; i < count && count <= 3; i++) {
        point[i] = (float)luaL_optnumber(L, i + 1, 0);
    }
    lua_pushnumber(L, rt_noise(point));
    return 1;
}

void rt_open_noise(lua_State *L) {
    lua_register(L, "noise", l_noise);
}
