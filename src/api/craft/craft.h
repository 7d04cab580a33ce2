// What the files of this family share, and how a part such as physics joins it.
//
// A part is an RtCraftPart in the list of family.c. A kind of component needs three things: an RtComponentKind
// (craft/entity.h), an RtCraftClass for its values, and a function that makes one, which the part's `open` gives to
// rt_craft_add_component_type. lights.c is a short example.
#pragma once
#include "api/craft/class.h"
#include "craft/model.h"
#include "craft/primitives.h"
#include "craft/render.h"
#include "project/assets/find.h"

// The globals OPAQUE and TRANSPARENT. Blocks use them too, beside EMPTY, SOLID and TRANSLUCENT.
enum {
    RT_CRAFT_TRANSPARENT = 2,
    RT_CRAFT_OPAQUE = 4,
};

typedef struct RtCraftApi {
    bool is_open; // the table `craft` has been filled
    RtRenderList list;
    RtPrimitives primitives;
} RtCraftApi;

// Any member may be NULL. The hooks may call Lua and raise errors. `scene` is the absolute index of a scene's value.
typedef struct RtCraftPart {
    void (*open)(lua_State *L); // adds to the table `craft`, which is on top of the stack, when a program first uses it
    const char *field;          // of each scene, such as "physics"
    void (*create)(lua_State *L, int scene); // pushes the value of that field, the first time that it is needed

    // These run only for a scene whose field has been made. Its value is on top of the stack, and they may leave more.
    void (*fixed_step)(lua_State *L, int scene);             // in scene:update, after each round of fixedUpdate
    void (*update)(lua_State *L, int scene, double seconds); // at the end of scene:update
    void (*before_draw)(lua_State *L, int scene);            // before scene:draw or camera:draw collects anything
} RtCraftPart;

// Ends with NULL.
extern const RtCraftPart *const rt_craft_parts[];

// The hooks of the family.
void rt_craft_begin_draw(RtApi *api);
void rt_craft_file_changed(RtApi *api, const char *path);
void rt_craft_close(RtApi *api);

extern const RtCraftPart rt_craft_scenes, rt_craft_debug, rt_craft_ar, rt_craft_cameras, rt_craft_lights,
    rt_craft_renderers, rt_craft_models, rt_craft_materials, rt_craft_textures;

extern const RtCraftClass rt_scene_class, rt_entity_class, rt_model_class, rt_material_class, rt_renderer_class;

// family.c
// Pushes one of the family's tables in the registry. `mode` is NULL, or says what is weak in it.
void rt_craft_push_table(lua_State *L, const char *name, const char *mode);
// Pushes a table that calls `construct` with itself as the first argument, and holds `functions` unless that is NULL.
void rt_craft_push_constructor(lua_State *L, lua_CFunction construct, const luaL_Reg *functions);

// scene.c
// A scene's user values.
enum {
    RT_SCENE_ENTITIES = 2, // by handle
    RT_SCENE_BEHAVIOURS,   // see components.c
    RT_SCENE_PARTS,        // by field
};
// Pushes the value of the part's field in the scene at an absolute index, making it if need be.
void rt_craft_push_part(lua_State *L, int scene, const RtCraftPart *part);
// Pushes two values, and returns true if the second is that of the field, which has been made.
bool rt_craft_push_made_part(lua_State *L, int scene, const RtCraftPart *part);
// Calls one hook of every part that has it: RT_CRAFT_RUN_PARTS(L, 1, fixed_step, L, 1).
#define RT_CRAFT_RUN_PARTS(L, scene, hook, ...)                                                                        \
    for (const RtCraftPart *const *part_ = rt_craft_parts; *part_; part_++) {                                          \
        int top_ = lua_gettop(L);                                                                                      \
        if ((*part_)->hook && rt_craft_push_made_part(L, scene, *part_)) {                                             \
            (*part_)->hook(__VA_ARGS__);                                                                               \
        }                                                                                                              \
        lua_settop(L, top_);                                                                                           \
    }
// Lets go of the destroyed entities of the scene at an absolute index.
void rt_craft_sweep(lua_State *L, int scene);
// Updates and draws craft.scene.main, if there is one.
void rt_craft_run_main_scene(lua_State *L);

// entity.c
// An entity's user values.
enum {
    RT_ENTITY_SCENE = 2,
    RT_ENTITY_COMPONENTS, // by type
    RT_ENTITY_TAG,
    RT_ENTITY_PART,
};
// Pushes a new entity of the scene at an absolute index.
RtEntity *rt_craft_push_new_entity(lua_State *L, int scene);
// Pushes the value of an entity of that scene; nil for NULL, or one that scripts do not see. It runs no finalizers.
void rt_craft_push_entity(lua_State *L, int scene, const RtEntity *entity);

// components.c
// A component's user values. Its class counts its own from the second of these.
enum {
    RT_COMPONENT_ENTITY = 2,
    RT_COMPONENT_OWN,
};
// Sets the field `name` of the table on top of the stack to a type for entity:add. That calls `create` with the entity
// and its other arguments, and `create` returns the component.
void rt_craft_add_component_type(lua_State *L, const char *name, lua_CFunction create);
// For `create`: attaches the component, whose value is on top of the stack and has been filled, to the entity at
// index 1. If that was destroyed in an earlier frame, the component stays without an entity, as it is once removed.
void rt_craft_attach(lua_State *L);
// The `get` of a component's field `entity`.
void rt_craft_get_entity(lua_State *L, void *place);
// Pushes the component that `create` made for the entity at an absolute index, or nil; or with `add`, a new one instead
// of nil.
void rt_craft_push_component(lua_State *L, int entity, lua_CFunction create, bool add);
int rt_l_entity_add(lua_State *L);
int rt_l_entity_get(lua_State *L);
int rt_l_entity_remove(lua_State *L);
// Calls `method` on each Lua component of the scene that has it.
void rt_craft_call_behaviours(lua_State *L, int scene, const char *method, double seconds);
// Forgets those that have been removed, or whose entities were destroyed.
void rt_craft_prune_behaviours(lua_State *L, int scene);

// The `create` of three kinds.
int rt_l_create_camera(lua_State *L);
int rt_l_create_light(lua_State *L);
int rt_l_create_renderer(lua_State *L);

// camera.c
extern const RtCraftClass rt_camera_class;

// draw.c
// Draws the scene at an absolute index through the camera at another, or through every active one if that is 0. If
// `extra` is not 0, it is the index of a function to call with each camera's matrices and depth in effect.
void rt_craft_draw(lua_State *L, int scene, int camera, int extra);

// model.c
// Pushes a model that has no submesh. Give it one before any other call to Lua.
RtCraftModel *rt_craft_push_model(lua_State *L);
// Pushes the material of a submesh of the model at an absolute index, or nil.
void rt_craft_push_model_material(lua_State *L, int model, size_t submesh);
// As rt_craft_check, and the model has a submesh.
RtCraftModel *rt_craft_check_model(lua_State *L, int index);
// These two are for the model at index 1. The first reads a submesh's number, which is 1 if left out, and counts from
// 0.
size_t rt_craft_check_submesh(lua_State *L, int index);
// It takes the indices of a material, or nil, and of such a number, or 0.
void rt_craft_set_model_material(lua_State *L, int material, int number);

// vertices.c
extern const luaL_Reg rt_craft_model_methods[];
extern const RtCraftField rt_craft_model_fields[];

// model_files.c
// Fills the model on top of the stack, which has no submesh, from the asset at an absolute index.
void rt_craft_load_model(lua_State *L, int asset);
void rt_craft_models_file_changed(lua_State *L, const char *path);

// material.c
RtCraftMaterial *rt_craft_push_material(lua_State *L, RtMaterialKind kind);

// custom_material.c
// Pushes what the materials of a Name.shader folder share, or returns false if it lacks a stage.
bool rt_craft_push_custom_shader(lua_State *L, const RtAssetFile *folder);
// Pushes a material for the value that that gave, which is at an absolute index.
void rt_craft_push_custom_material(lua_State *L, int shader);
bool rt_craft_get_property(lua_State *L, void *material);
bool rt_craft_set_property(lua_State *L, void *material);
int rt_l_material_add_option(lua_State *L);
int rt_l_material_add_property(lua_State *L);
void rt_craft_shaders_file_changed(lua_State *L, const char *path);

// textures.c
// The picture or cube texture at `index`, with no reference; NULL for nil, or after a warning. It may run finalizers.
RtImage *rt_craft_check_texture(lua_State *L, int index, bool cube, const char *caller);
void rt_craft_refresh_cubes(lua_State *L);

// bounds.c
int rt_l_bounds(lua_State *L);
void rt_craft_push_bounds(lua_State *L, RtBox3 box);
RtBox3 rt_craft_check_bounds(lua_State *L, int index);
