// The view's size and orientation: WIDTH, HEIGHT, `layout` and their callbacks.
#include "api/graphics/screen.h"
#include "api/runtime/state.h"
#include "base/numbers.h"
#include "platform/window.h"

enum {
    PORTRAIT,
    PORTRAIT_UPSIDE_DOWN,
    LANDSCAPE_LEFT,
    LANDSCAPE_RIGHT,
    PORTRAIT_ANY,
    LANDSCAPE_ANY,
    ANY,
};

enum {
    UNSPECIFIED,
    COMPACT,
    REGULAR,
};

#define NARROWEST_REGULAR_VIEW 600 // points: an iPad is regular both ways, and a phone is not
#define LAYOUT "reticle.layout"

static void publish_size(lua_State *L) {
    const RtApi *api = rt_api(L);
    RtDisplay display = api->display;
    api->runtime->orientation = display.width > display.height ? LANDSCAPE_LEFT : PORTRAIT;
    rt_set_globals(L, NULL,
                   (RtConstant[]){{"WIDTH", display.width},
                                  {"HEIGHT", display.height},
                                  {"CurrentOrientation", api->runtime->orientation},
                                  {0}});
    lua_pushnumber(L, display.scale);
    lua_setglobal(L, "ContentScaleFactor");

    lua_getfield(L, LUA_REGISTRYINDEX, LAYOUT);
    rt_set_constants(L, (RtConstant[]){{"horizontal", display.width < NARROWEST_REGULAR_VIEW ? COMPACT : REGULAR},
                                       {"vertical", display.height < NARROWEST_REGULAR_VIEW ? COMPACT : REGULAR},
                                       {0}});
    lua_pop(L, 1);
}

static bool is_same_display(RtDisplay a, RtDisplay b) {
    return a.width == b.width && a.height == b.height && a.scale == b.scale;
}

static bool resize_screen(lua_State *L, int width, int height, RtError *error) {
    RtApi *api = rt_api(L);
    RtDisplay old = api->display;
    api->display = (RtDisplay){width, height, api->window ? rt_window_scale(api->window) : old.scale};
    if (is_same_display(api->display, old)) {
        return true;
    }
    if (!rt_screen_resize(api, error)) {
        api->display = old;
        return false;
    }
    publish_size(L);
    return true;
}

static void resize_room(lua_State *L, int width, int height) {
    const RtApi *api = rt_api(L);
    RtViewer *viewer = rt_viewer(api);
    RtDisplay view = viewer->fixed_size ? api->display : (RtDisplay){width, height};
    RtError error;
    if (resize_screen(L, view.width, view.height, &error)) {
        viewer->room_width = width;
        viewer->room_height = height;
    } else {
        rt_api_warn(L, "cannot make the view %dx%d: %s", view.width, view.height, error.message);
    }
}

// The window opens in a fixed view's proportions, at a whole multiple of its size if one fits the room.
static void shape_room(RtViewer *viewer, int width, int height) {
    double zoom = fmin((double)viewer->room_width / width, (double)viewer->room_height / height);
    zoom = zoom > 1 ? floor(zoom) : zoom;
    viewer->room_width = rt_max(1, (int)lround(width * zoom));
    viewer->room_height = rt_max(1, (int)lround(height * zoom));
}

void rt_fix_view(lua_State *L, int width, int height) {
    const RtApi *api = rt_api(L);
    RtViewer *viewer = rt_viewer(api);
    bool fixed = width > 0;
    RtError error;
    if (!resize_screen(L, fixed ? width : viewer->room_width, fixed ? height : viewer->room_height, &error)) {
        rt_raise(L, "viewer.fixedSize: %s", error.message);
    }
    viewer->fixed_size = fixed;
    if (fixed && api->may_turn && api->frame <= 1) {
        shape_room(viewer, width, height);
    }
}

// Once the program has laid itself out, or the user has chosen a size, turning would do more harm than good.
static void turn_upright(lua_State *L) {
    const RtApi *api = rt_api(L);
    if (api->may_turn && api->frame <= 1) {
        resize_room(L, api->display.height, api->display.width);
    } else {
        rt_api_warn(L, "this program expects an upright screen; run it with --size 768x1024");
    }
}

// supportedOrientations(...) -> the orientations last given, when given none
static int l_supported_orientations(lua_State *L) {
    RtRuntimeApi *runtime = rt_api(L)->runtime;
    int count = lua_gettop(L);
    if (count == 0) {
        for (int orientation = PORTRAIT; orientation <= ANY; orientation++) {
            if (runtime->supported_orientations & 1U << orientation) {
                lua_pushinteger(L, orientation);
            }
        }
        return lua_gettop(L);
    }

    unsigned supported = 0;
    for (int i = 1; i <= count; i++) {
        supported |= 1U << (lua_isnumber(L, i) ? (int)rt_clamp(lua_tonumber(L, i), PORTRAIT, ANY) : ANY);
    }
    runtime->supported_orientations = supported;
    unsigned portrait = 1U << PORTRAIT | 1U << PORTRAIT_UPSIDE_DOWN | 1U << PORTRAIT_ANY;
    if ((supported & ~portrait) == 0 && runtime->orientation != PORTRAIT && !runtime->viewer.fixed_size) {
        turn_upright(L);
    }
    return 0;
}

void rt_set_safe_area(lua_State *L) {
    lua_newtable(L);
    rt_set_constants(L, (RtConstant[]){{"top", 0}, {"left", 0}, {"bottom", 0}, {"right", 0}, {0}});
    lua_setfield(L, -2, "safeArea");
}

void rt_runtime_resize(RtApi *api, int width, int height) {
    lua_State *L = api->L;
    int orientation = api->runtime->orientation;
    RtDisplay old = api->display;
    resize_room(L, width, height);
    if (is_same_display(api->display, old) || api->frame == 0) {
        return;
    }
    lua_pushinteger(L, api->display.width);
    lua_pushinteger(L, api->display.height);
    rt_api_callback(L, "sizeChanged", 2);
    if (api->runtime->orientation != orientation) {
        lua_pushinteger(L, api->runtime->orientation);
        rt_api_callback(L, "orientationChanged", 1);
    }
}

// Older programs lay themselves out in this first call. Newer ones do not expect it, so its errors are dropped.
void rt_announce_orientation(RtApi *api) {
    lua_State *L = api->L;
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    lua_pushliteral(L, "orientationChanged");
    if (lua_rawget(L, -2) == LUA_TFUNCTION) {
        lua_pushinteger(L, api->runtime->orientation);
        lua_pcall(L, 1, 0, 0);
    }
    lua_settop(L, top);
}

void rt_open_view(lua_State *L) {
    static const luaL_Reg functions[] = {{"supportedOrientations", l_supported_orientations}, {0}};
    static const RtConstant orientations[] = {
        {"PORTRAIT", PORTRAIT},
        {"PORTRAIT_UPSIDE_DOWN", PORTRAIT_UPSIDE_DOWN},
        {"LANDSCAPE_LEFT", LANDSCAPE_LEFT},
        {"LANDSCAPE_RIGHT", LANDSCAPE_RIGHT},
        {"PORTRAIT_ANY", PORTRAIT_ANY},
        {"LANDSCAPE_ANY", LANDSCAPE_ANY},
        {"ANY", ANY},
        {0},
    };
    static const RtConstant size_classes[] = {
        {"UNSPECIFIED", UNSPECIFIED}, {"COMPACT", COMPACT}, {"REGULAR", REGULAR}, {0}};

    rt_api(L)->runtime->supported_orientations = 1U << ANY;
    rt_set_globals(L, functions, orientations);

    luaL_getsubtable(L, LUA_REGISTRYINDEX, LAYOUT);
    rt_set_constants(L, size_classes);
    rt_set_safe_area(L);
    lua_setglobal(L, "layout");
    publish_size(L);
}
