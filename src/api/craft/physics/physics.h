// Craft's physics: craft.rigidbody, craft.shape and scene.physics.
#pragma once
#include "api/craft/craft.h"
#include "craft/physics/physics.h"

extern const RtCraftPart rt_craft_physics_part;

// body.c
int rt_l_create_rigid_body(lua_State *L);
// For a field's `set`. Each stores the value at index 3 and returns true, or else warns that it is not finite.
bool rt_craft_store_number(lua_State *L, double *place);
bool rt_craft_store_triple(lua_State *L, RtTriple *place);
// The `get` of such fields.
void rt_craft_get_number(lua_State *L, void *place);
void rt_craft_get_triple(lua_State *L, void *place);

// shapes.c
// Fills the table on top of the stack, which is craft.shape.
void rt_craft_add_shape_types(lua_State *L);
