// reticle.rewind. It only asks: the host rewinds once the present callback has returned.
#include "api/runtime/state.h"
#include "base/journal.h"

// reticle.rewind(frame)
static int l_rewind(lua_State *L) {
    RtApi *api = rt_api(L);
    lua_Integer frame = luaL_checkinteger(L, 1);
    if (api->latest_frame == 0 && !rt_journal_repeats(api->journal)) {
        rt_raise(L, "reticle.rewind: this run keeps no tape; only one with --watch does, as in a window");
    }
    double latest = (double)(api->latest_frame > api->frame ? api->latest_frame : api->frame);
    latest = rt_journal_number(api->journal, "latest frame", latest);
    if (frame < 1 || (double)frame > latest) {
        rt_raise(L, "reticle.rewind: there was no frame %lld; the frames so far are 1 to %.0f", (long long)frame,
                 latest);
    }
    if (!rt_journal_repeats(api->journal)) {
        rt_viewer(api)->wanted_frame = (long)frame;
    }
    return 0;
}

void rt_open_rewind(lua_State *L) {
    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_rewind);
    lua_setfield(L, -2, "rewind");
    lua_pop(L, 1);
}
