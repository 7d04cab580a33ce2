// Pools of shots. The family has no state but theirs.
#include "api/families.h"
#include "api/shots/shots.h"

static void open_shots(RtApi *api) {
    static const luaL_Reg no_functions[] = {{NULL, NULL}};
    rt_open_pools(api->L);
    rt_run_picking_script(api->L, "picking/pools", no_functions);
}

static void show_pools(RtApi *api) {
    if (api->picking->debugging) {
        rt_push_picking_hook(api->L, "drawPools");
        lua_pushinteger(api->L, api->scene->height);
        rt_call_over_picture(api->L, 1);
    }
}

const RtFamily rt_shots_family = {.open = open_shots, .end_frame = show_pools};
