// Codea's typed text, and Reticle's held keys.
#include "api/runtime/state.h"
#include "platform/window.h"

static char **find_held_key(const RtRuntimeApi *runtime, const char *name) {
    rt_array_each (key, &runtime->held_keys) {
        if (rt_equal_ignoring_case(*key, name, SIZE_MAX)) {
            return key;
        }
    }
    return NULL;
}

bool rt_key_is_held(const RtRuntimeApi *runtime, const char *name) {
    return find_held_key(runtime, name) != NULL;
}

static void set_showing(lua_State *L, bool showing) {
    RtRuntimeApi *runtime = rt_api(L)->runtime;
    if (runtime->viewer.keyboard_showing != showing) {
        runtime->viewer.keyboard_showing = showing;
        runtime->keyboard_buffer.count = 0;
    }
}

// showKeyboard()
static int l_show_keyboard(lua_State *L) {
    set_showing(L, true);
    return 0;
}

// hideKeyboard()
static int l_hide_keyboard(lua_State *L) {
    set_showing(L, false);
    return 0;
}

// isKeyboardShowing() -> boolean
static int l_is_keyboard_showing(lua_State *L) {
    lua_pushboolean(L, rt_api(L)->runtime->viewer.keyboard_showing);
    return 1;
}

// keyboardBuffer() -> text, or nothing while the keyboard is hidden
static int l_keyboard_buffer(lua_State *L) {
    const RtRuntimeApi *runtime = rt_api(L)->runtime;
    lua_pushlstring(L, runtime->keyboard_buffer.items, runtime->keyboard_buffer.count);
    return runtime->viewer.keyboard_showing;
}

// reticle.key(name) -> true while it is held
static int l_key(lua_State *L) {
    const char *name = luaL_checkstring(L, 1);
    bool held = rt_key_is_held(rt_api(L)->runtime, name);
    if (!held && !rt_is_key_name(name)) {
        luaL_argerror(
            L, 1,
            lua_pushfstring(L, "no key is named \"%s\"; names are like \"w\", \"space\", \"left\" and \"left shift\"",
                            name));
    }
    lua_pushboolean(L, held);
    return 1;
}

void rt_open_keyboard(lua_State *L) {
    static const luaL_Reg globals[] = {
        {"showKeyboard", l_show_keyboard},
        {"hideKeyboard", l_hide_keyboard},
        {"isKeyboardShowing", l_is_keyboard_showing},
        {"keyboardBuffer", l_keyboard_buffer},
        {0},
    };
    rt_set_globals(L, globals, NULL);
    lua_pushliteral(L, "");
    lua_setglobal(L, "BACKSPACE");
    lua_pushliteral(L, "\n");
    lua_setglobal(L, "RETURN");

    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_key);
    lua_setfield(L, -2, "key");
    lua_pop(L, 1);
}

static void drop_last_character(RtBuffer *text) {
    while (text->count > 0 && (text->items[--text->count] & 0xc0) == 0x80) {
    }
}

// The empty string is a backspace.
static void type_text(RtApi *api, const char *text) {
    RtRuntimeApi *runtime = api->runtime;
    if (!runtime->viewer.keyboard_showing) {
        return;
    }
    lua_pushstring(api->L, text);
    rt_api_callback(api->L, "keyboard", 1);
    if (*text) {
        rt_buffer_append(&runtime->keyboard_buffer, text, strlen(text));
    } else {
        drop_last_character(&runtime->keyboard_buffer);
    }
}

// Text that comes while Ctrl or Command is held is a paste: the user has handed the clipboard to the program.
void rt_deliver_text(RtApi *api, const char *text) {
    static const char *const command_keys[] = {"left ctrl", "right ctrl", "left gui", "right gui"};
    rt_array_each (key, &api->runtime->held_keys) {
        if (RT_FIND_NAME(*key, command_keys) >= 0) {
            lua_pushstring(api->L, text);
            rt_set_pasteboard(api->L);
            break;
        }
    }
    type_text(api, text);
}

static void report_change(lua_State *L, const char *name, bool down) {
    lua_pushstring(L, name);
    lua_pushboolean(L, down);
    rt_api_reticle_callback(L, "keyChanged", 2);
}

static void toggle_debug_overlay(lua_State *L) {
    rt_api_push_reticle(L);
    lua_getfield(L, -1, "debug");
    lua_pushboolean(L, !lua_toboolean(L, -1));
    lua_setfield(L, -3, "debug");
    lua_pop(L, 2);
}

static void release_key(RtApi *api, char **key) {
    RtStrings *held = &api->runtime->held_keys;
    char name[64];
    snprintf(name, sizeof name, "%s", *key);
    free(*key);
    size_t index = (size_t)(key - held->items);
    rt_array_remove(held, index);
    report_change(api->L, name, false);
}

void rt_deliver_key(RtApi *api, const RtEvent *event) {
    const char *name = event->name;
    char **held = find_held_key(api->runtime, name);
    if (event->phase == RT_ENDED) {
        if (held) {
            release_key(api, held);
        }
        return;
    }

    if (!held) {
        *rt_array_push(&api->runtime->held_keys) = rt_strdup(name);
        if (strcmp(name, "f3") == 0 && !rt_viewer(api)->for_player) {
            toggle_debug_overlay(api->L);
        }
        report_change(api->L, name, true);
    }
    static const struct {
        const char *name, *text;
    } typing_keys[] = {{"backspace", ""}, {"return", "\n"}, {"keypad enter", "\n"}, {"tab", "\t"}};
    int typing_key = RT_FIND_NAME(name, typing_keys);
    if (typing_key >= 0) {
        type_text(api, typing_keys[typing_key].text);
    }
}

void rt_release_keys(RtApi *api) {
    while (api->runtime->held_keys.count > 0) {
        release_key(api, api->runtime->held_keys.items);
    }
}
