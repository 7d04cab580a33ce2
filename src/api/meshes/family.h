// What the files of this family share.
#pragma once
#include "api/meshes/mesh.h"
#include "scene/program_cache.h"

typedef struct RtMeshesApi {
    RtProgramCache programs;
    RtMap built_in_names; // the hash of a "Pack:Name" string -> the RtEmbedded of its fragment shader
    bool reloaded;        // some shaders have new sources
} RtMeshesApi;

// Each defines a type, and the global that makes one.
void rt_open_mesh(lua_State *L);
void rt_open_buffer(lua_State *L);
void rt_open_shader(lua_State *L);

// Each adds functions to the table `reticle`, which is on top of the stack.
void rt_open_light(lua_State *L);
void rt_open_solids(lua_State *L);

// The methods of `mesh` that edit single vertices and rectangles.
extern const luaL_Reg rt_mesh_edit_methods[];
