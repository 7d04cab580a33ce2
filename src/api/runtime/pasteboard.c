// pasteboard: what the program copied, or what the user handed it with Ctrl+V. It never reads the system's clipboard,
// which may hold a password. Text that it copies goes there too.
#include "api/runtime/state.h"
#include "base/journal.h"
#include "platform/window.h"

#define CONTENTS "reticle.pasteboard" // in the registry: a string, an image, or false once it has been emptied

enum {
    FIELD_TEXT,
    FIELD_STRING,
    FIELD_IMAGE
};
static const char *const fields[] = {[FIELD_TEXT] = "text", [FIELD_STRING] = "string", [FIELD_IMAGE] = "image"};

void rt_set_pasteboard(lua_State *L) {
    lua_setfield(L, LUA_REGISTRYINDEX, CONTENTS);
}

// pasteboard.copy(textOrImage)
static int l_copy(lua_State *L) {
    lua_settop(L, 1);
    if (lua_type(L, 1) != LUA_TUSERDATA) {
        const char *text = luaL_optstring(L, 1, "");
        if (!rt_api(L)->silent && !rt_journal_repeats(rt_api(L)->journal)) {
            rt_window_copy(rt_api(L)->window, text);
        }
        if (!*text) {
            lua_pushboolean(L, false);
        }
    }
    rt_set_pasteboard(L);
    return 0;
}

// pasteboard.text, pasteboard.image
static int l_index(lua_State *L) {
    int field = RT_FIND_KEY(L, 2, fields);
    int held = lua_getfield(L, LUA_REGISTRYINDEX, CONTENTS);
    if (field >= 0 && held == LUA_TNIL) {
        rt_api_warn(L, "pasteboard: a program sees the clipboard only once you press Ctrl+V in its window");
    }
    if (field < 0 || held != (field == FIELD_IMAGE ? LUA_TUSERDATA : LUA_TSTRING)) {
        lua_pushnil(L);
    }
    return 1;
}

// pasteboard.text = text, pasteboard.image = image
static int l_newindex(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    if (RT_FIND_KEY(L, 2, fields) >= 0) {
        lua_replace(L, 1);
        return l_copy(L);
    }
    lua_rawset(L, 1);
    return 0;
}

void rt_open_pasteboard(lua_State *L) {
    static const luaL_Reg functions[] = {{"copy", l_copy}, {0}};
    luaL_newlib(L, functions);
    rt_set_accessors(L, l_index, l_newindex);
    lua_setglobal(L, "pasteboard");
}
