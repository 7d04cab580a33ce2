// Gathers what scripts/picking/overlay.lua shows: the outlines of objects and parts.
#include "api/picking/picking.h"

// Pushes {center, x, y, z}: a box in a draw's coordinates (or the world's, given NULL) as a centre and three half axes.
static void push_box(lua_State *L, const RtDraw *draw, RtBounds box) {
    static const char *const axes[] = {"x", "y", "z"};
    RtVec3 center = rt_bounds_center(box);
    RtVec3 placed = draw ? rt_draw_place(draw, center) : center;
    lua_createtable(L, 0, 7);
    rt_set_position(L, "center", placed);
    for (int axis = 0; axis < 3; axis++) {
        RtFloat4 half = {0};
        half[axis] = (box.max[axis] - box.min[axis]) / 2;
        RtVec3 end = rt_vec3_add(center, rt_vec3_from(half));
        rt_set_position(L, axes[axis], rt_vec3_sub(draw ? rt_draw_place(draw, end) : end, placed));
    }
}

static void append(lua_State *L) {
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

// The part's name is on top of the stack.
static void append_part(lua_State *L, const RtDrawnBox *box, bool round) {
    if (lua_isnil(L, -1) || rt_bounds_is_empty(rt_drawn_box_bounds(box))) {
        lua_pop(L, 1);
        return;
    }
    push_box(L, box->placing, box->own);
    lua_insert(L, -2);
    lua_setfield(L, -2, "part");
    lua_pushboolean(L, round);
    lua_setfield(L, -2, "round");
    append(L);
}

// Appends a box for the part that a draw was tagged with, and for each region of its mesh. Returns the whole draw's.
static RtDrawnBox append_parts(lua_State *L, RtPickIndex *pick_index, uint32_t index) {
    const RtDraw *draw = rt_pick_index_draw(pick_index, index);
    RtError error; // what cannot be measured has an empty box, and goes without an outline
    RtDrawnBox whole;
    rt_pick_index_box(pick_index, index, &whole, &error);
    rt_push_tagged_part(L, draw->tag);
    append_part(L, &whole, false);
    const RtMeshSnapshot *mesh = rt_draw_mesh(draw);
    if (mesh && mesh->parts) {
        rt_array_each (part, &rt_mesh_parts(mesh)->list) {
            RtDrawnBox box;
            rt_draw_region_box(pick_index, index, &part->region, &box, &error);
            lua_pushstring(L, part->name);
            append_part(L, &box,
                        part->region.kind == RT_REGION_SPHERE && !rt_mesh_is_shader_moved(mesh) && !mesh->pose);
        }
    }
    return whole;
}

// Appends an array of the parts' boxes, which has the fields `object`, `box` and `view`.
static void append_object(lua_State *L, const RtObject *object) {
    RtBounds bounds;
    RtError error;
    if (!rt_object_bounds(object, &bounds, &error) || rt_bounds_is_empty(bounds)) {
        return;
    }
    lua_newtable(L);
    const RtObjectDraw *first = rt_object_next(object, NULL);
    RtDrawnBox box = append_parts(L, object->index, first->draw);
    for (const RtObjectDraw *entry = first; (entry = rt_object_next(object, entry));) {
        append_parts(L, object->index, entry->draw);
        box = (RtDrawnBox){NULL, bounds}; // several draws have no axes in common but the world's
    }
    rt_push_tagged_object(L, object->number);
    lua_setfield(L, -2, "object");
    push_box(L, box.placing, box.own);
    lua_setfield(L, -2, "box");
    RtView view = object->index->layers.items[first->layer].view;
    view.width = object->index->scene->width;
    view.height = object->index->scene->height;
    view.pane = (RtBox2){.max = {view.width, view.height}};
    rt_push_view(L, &view);
    lua_setfield(L, -2, "view");
    append(L);
}

// outlines() -> an array with an entry for each object that the main camera drew, and each flat one
static int l_outlines(lua_State *L) {
    RtPickingApi *picking = rt_picking_with_objects(L);
    RtLayerChoice choices[] = {{NULL, NULL}, rt_pick_index_choose(&picking->index, NULL, NULL)};
    lua_newtable(L);
    for (int i = 0; i < (choices[1].camera ? 2 : 1); i++) {
        for (int tag = 1; tag <= picking->finished.count; tag++) {
            append_object(L, &(RtObject){&picking->index, &picking->table, tag, choices[i]});
        }
    }
    return 1;
}

void rt_open_overlay(lua_State *L) {
    static const luaL_Reg functions[] = {{"outlines", l_outlines}, {NULL, NULL}};
    rt_run_picking_script(L, "picking/overlay", functions);
}

void rt_call_over_picture(lua_State *L, int arguments) {
    RtScene *scene = rt_api(L)->scene;
    RtOverlay saved = rt_scene_begin_overlay(scene);
    int status = lua_pcall(L, arguments, 0, 0);
    rt_scene_end_overlay(scene, &saved);
    if (status != LUA_OK) {
        lua_error(L);
    }
}

void rt_draw_overlay(RtApi *api) {
    lua_State *L = api->L;
    rt_push_picking_hook(L, "drawOverlay");
    RtView view;
    if (rt_finished_main_camera(&api->picking->index.cameras, api->scene) &&
        rt_main_camera_view(&api->picking->index.cameras, api->scene, &view)) {
        rt_push_view(L, &view);
    } else {
        lua_pushnil(L);
    }
    rt_scene_set_target(api->scene, NULL, true);
    rt_scene_set_clip(api->scene, NULL);
    rt_call_over_picture(L, 1);
}
