// What the files of this family share.
#pragma once
#include "aim/pick/objects.h"
#include "aim/pick/worlds.h"
#include "api/maths/values.h"
#include "api/picking/queries.h"

struct RtFilter;

// The values that one frame's draws were tagged with.
typedef struct RtTags {
    int table; // a registry reference: tag n's object is at 2n - 1 and its part, or false, at 2n
    int count;
    uint64_t serial; // of the frame's record
} RtTags;

typedef struct RtPickingApi {
    RtPickIndex index;
    RtTags current, finished;
    RtWorlds worlds;

    // Made when first needed in a frame.
    RtObjectTable table;
    int numbers; // a registry reference: each object of the table to its number
    uint64_t table_serial;

    int hooks;      // a registry reference: what the family's scripts have asked to be told
    bool debugging; // reticle.debug, as it was between frames
} RtPickingApi;

// Each adds functions to the table `reticle`, which is on top of the stack.
void rt_open_tags(lua_State *L);
void rt_open_views(lua_State *L);
void rt_open_rays(lua_State *L);
void rt_open_shots(lua_State *L);
void rt_open_volumes(lua_State *L);

void rt_open_hits(lua_State *L);
void rt_open_parts(lua_State *L);

// Each runs a script of scripts/picking.
void rt_open_lock(lua_State *L);
void rt_open_model(lua_State *L);
void rt_open_overlay(lua_State *L);

// Runs scripts/NAME.lua with three arguments: `reticle`, a table of `functions`, and the table of hooks.
void rt_run_picking_script(lua_State *L, const char *name, const luaL_Reg *functions);
// Pushes a function that a script has put among the hooks.
void rt_push_picking_hook(lua_State *L, const char *name);

// The __newindex of a view, a ray or a hit.
int rt_l_refuse_assignment(lua_State *L);

// tags.c
// The family's state, in step with the scene's frames.
RtPickingApi *rt_picking(lua_State *L);
// The same, but it is no sign that the program does any targeting.
RtPickingApi *rt_picking_for_engine(lua_State *L);
// Each pushes a value of one of the last frame's tags. The second pushes nil for no part.
void rt_push_tagged_object(lua_State *L, int tag);
void rt_push_tagged_part(lua_State *L, int tag);

// objects.c
// The state, with its table of objects current.
RtPickingApi *rt_picking_with_objects(lua_State *L);
// Finds the value at `index` among the last frame's objects, or returns false.
bool rt_find_object(lua_State *L, int index, RtLayerChoice layers, RtObject *object);
// As rt_object_bounds, and raises if that fails.
RtBounds rt_check_object_bounds(lua_State *L, const RtObject *object);
// Likewise of its draws that were tagged with the part at index `part`, and of its meshes' regions of that name.
RtBounds rt_check_part_bounds(lua_State *L, const RtObject *object, int part);
// As rt_tagged_center, for the part at index `part`, or for the whole given 0.
bool rt_tagged_part_center(lua_State *L, int index, int part, const RtView *view, RtTarget *center);

// views.c
void rt_push_view(lua_State *L, const RtView *view);
// The option `view`, which is left on the stack, or NULL.
const RtView *rt_option_push_view(RtOptionTable options);
// The view that an optional table at `index` names, or else the main one.
RtView rt_view_from_options(lua_State *L, int index, const char *function);

// rays.c
typedef struct RtRayObject {
    const RtType *type;
    RtRay ray;
    bool planar; // made from vec2s
} RtRayObject;

extern const RtType rt_ray_type;
void rt_push_ray(lua_State *L, RtRay ray, bool planar);

// shots.c
// The option `target`, which is left on the stack, or NULL.
const RtImage *rt_option_push_target(RtOptionTable options);
double rt_option_alpha(RtOptionTable options);

// hit.c
void rt_push_hit(lua_State *L, const RtRankedHit *ranked);
// NULL if the block is that of another type of userdata.
const RtHit *rt_hit_in_userdata(const void *userdata);

// What the hit of a pool's shot tells besides.
typedef struct RtShotArrival {
    RtVec3 velocity;
    double time;
    bool is_flat, ended;
} RtShotArrival;

// If it `has_values`, it first pops the shot's data, and its owner below that.
void rt_push_shot_hit(lua_State *L, const RtRankedHit *ranked, const RtShotArrival *arrival, bool has_values);

// overlay.c
void rt_draw_overlay(RtApi *api);

// notes.c
// Sets the fields of a note, on top of the stack, that say which line of the program asked, and for which object.
void rt_note_source(lua_State *L, const struct RtFilter *filter);
// Each tells the overlay how a shot went.
void rt_note_pick(lua_State *L, const RtQuery *query, const struct RtFilter *filter, RtVec2 point, RtOutcome outcome,
                  const RtAnswer *answer);
void rt_note_cast(lua_State *L, const RtQuery *query, const struct RtFilter *filter, const RtCast *cast,
                  RtOutcome outcome, const RtAnswer *answer);

static inline void rt_push_position(lua_State *L, RtVec3 v) {
    rt_push_vec3(L, v.x, v.y, v.z);
}

// Sets a field of the table on top of the stack.
static inline void rt_set_position(lua_State *L, const char *field, RtVec3 v) {
    rt_push_position(L, v);
    lua_setfield(L, -2, field);
}

// The key of an __index call, or "" if it is not a string.
static inline const char *rt_index_key(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

// Ends an __index call that found no field by looking among the methods.
static inline int rt_index_methods(lua_State *L) {
    lua_settop(L, 2);
    lua_rawget(L, lua_upvalueindex(1));
    return 1;
}
