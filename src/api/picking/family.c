#include "api/families.h"
#include "api/graphics/graphics.h"
#include "api/picking/picking.h"
#include "gfx/meshes/probe.h"

static bool probe_mesh(void *context, const RtMeshProbe *probe, RtMeshSample *samples, RtError *error) {
    return rt_canvas_probe_mesh(rt_api_canvas(context), probe, samples, error);
}

static bool capture_mesh(void *context, const RtMeshSnapshot *mesh, const mat4s *transform, vec4s *positions,
                         RtError *error) {
    return rt_canvas_capture_mesh(rt_api_canvas(context), mesh, transform, positions, error);
}

static bool stencil_triangle(void *context, const RtStencilProbe *stencil, uint64_t *rows, RtError *error) {
    return rt_canvas_stencil_triangle(rt_api_canvas(context), stencil, rows, error);
}

void rt_run_picking_script(lua_State *L, const char *name, const luaL_Reg *functions) {
    rt_api_push_reticle(L);
    lua_newtable(L);
    luaL_setfuncs(L, functions, 0);
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->picking->hooks);
    rt_script_run(L, name, 3, 0);
}

void rt_push_picking_hook(lua_State *L, const char *name) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->picking->hooks);
    lua_getfield(L, -1, name);
    lua_replace(L, -2);
}

int rt_l_refuse_assignment(lua_State *L) {
    const char *type = luaL_getmetafield(L, 1, "__name") == LUA_TSTRING ? lua_tostring(L, -1) : "value";
    rt_raise(L, "cannot set \"%s\": a %s cannot be changed; copy what you need into a table", rt_index_key(L), type);
}

static int create_table(lua_State *L) {
    lua_newtable(L);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

static void open_picking(RtApi *api) {
    lua_State *L = api->L;
    RtPickingApi *picking = api->picking = rt_new(RtPickingApi);
    picking->index = (RtPickIndex){
        api->scene, {rt_image_fetch, probe_mesh, capture_mesh, stencil_triangle, rt_gfx_program_traits, api}};
    picking->table_serial = UINT64_MAX;
    picking->numbers = create_table(L);
    picking->hooks = create_table(L);

    rt_open_hits(L);
    rt_open_parts(L);
    rt_api_push_reticle(L);
    rt_open_tags(L);
    rt_open_views(L);
    rt_open_rays(L);
    rt_open_shots(L);
    rt_open_volumes(L);
    lua_pop(L, 1);
    rt_open_lock(L);
    rt_open_model(L);
    rt_open_overlay(L);
}

static void read_debug_switch(RtApi *api) {
    rt_api_push_reticle(api->L);
    lua_getfield(api->L, -1, "debug");
    api->picking->debugging = lua_toboolean(api->L, -1);
    lua_pop(api->L, 2);
}

static void begin_draw(RtApi *api) {
    api->picking->worlds.is_drawing = true;
    read_debug_switch(api);
}

static void end_frame(RtApi *api) {
    api->picking->worlds.is_drawing = false;
    // Let go of the objects of the frame before.
    RtPickingApi *picking = rt_picking_for_engine(api->L);
    if (picking->table_serial != picking->finished.serial) {
        lua_pushboolean(api->L, false);
        lua_rawseti(api->L, LUA_REGISTRYINDEX, picking->numbers);
    }
    read_debug_switch(api);
    if (picking->debugging) {
        rt_draw_overlay(api);
    }
}

static void file_changed(RtApi *api, const char *path) {
    rt_push_picking_hook(api->L, "fileChanged");
    lua_pushstring(api->L, path);
    lua_call(api->L, 1, 0);
}

static void close_picking(RtApi *api) {
    if (api->picking) {
        rt_pick_index_free(&api->picking->index);
        rt_object_table_free(&api->picking->table);
        rt_worlds_free(&api->picking->worlds);
        free(api->picking);
        api->picking = NULL;
    }
}

const RtFamily rt_picking_family = {
    .open = open_picking,
    .begin_draw = begin_draw,
    .end_frame = end_frame,
    .file_changed = file_changed,
    .close = close_picking,
};
