// Gives edited sources to the shaders that are in use.
#pragma once
#include "api/bind.h"

// Live shaders whose vertex or fragment source is `old_text`, or was pieced together from it, take `new_text` and keep
// their uniforms. One that does not compile with it keeps running as it was, shows the log, and still follows the next
// edit of `new_text`. It calls no Lua.
void rt_shaders_replace_source(lua_State *L, const char *old_text, const char *new_text);

// Likewise for the shaders loaded from the folder that holds `path`.
void rt_shaders_file_changed(RtApi *api, const char *path);

// Compiles what the two above gave to shaders, and shows any errors. Returns false if a shader had to stay as it was.
bool rt_shaders_compile_reloaded(RtApi *api);
