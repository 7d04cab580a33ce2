// The `viewer` table, and the older globals that control the run.
#include "api/graphics/screen.h"
#include "api/maths/values.h"
#include "api/runtime/state.h"
#include "base/numbers.h"

#define FASTEST_FRAMERATE 240
#define LARGEST_SIDE 16384 // points

RtViewer *rt_viewer(const RtApi *api) {
    return &api->runtime->viewer;
}

static RtViewer *viewer_of(lua_State *L) {
    return rt_viewer(rt_api(L));
}

// close()
static int l_close(lua_State *L) {
    luaL_argcheck(L, lua_gettop(L) == 0, 1, "close takes no arguments");
    viewer_of(L)->wants_close = true;
    return 0;
}

// viewer.close()
static int l_viewer_close(lua_State *L) {
    viewer_of(L)->wants_close = true;
    return 0;
}

// restart()
static int l_restart(lua_State *L) {
    viewer_of(L)->wants_restart = true;
    return 0;
}

// viewer.redraw()
static int l_redraw(lua_State *L) {
    viewer_of(L)->wants_redraw = true;
    return 0;
}

// viewer.resize(width, height)
static int l_resize(lua_State *L) {
    int width = rt_check_int(L, 1);
    int height = rt_check_int(L, 2);
    if (width < 1 || height < 1) {
        rt_raise(L, "viewer.resize: the size must be at least 1 by 1, got %d by %d", width, height);
    }
    viewer_of(L)->wanted_width = width;
    viewer_of(L)->wanted_height = height;
    return 0;
}

// alert(message[, title])
static int l_alert(lua_State *L) {
    lua_settop(L, 2);
    const char *title = lua_isnil(L, 2) ? "Alert" : luaL_tolstring(L, 2, NULL);
    const char *text = lua_pushfstring(L, "%s: %s", title, luaL_tolstring(L, 1, NULL));
    const RtApi *api = rt_api(L);
    api->output(api->output_context, RT_OUTPUT_ALERT, text, strlen(text));
    return 0;
}

// viewer.share(item)
static int l_share(lua_State *L) {
    rt_api_warn(L, "viewer.share does nothing on a desktop; use saveImage or saveText");
    return 0;
}

// deviceMetrics() -> table
static int l_device_metrics(lua_State *L) {
    // Programs choose a layout by looking for "iPad" or "iPhone" in these.
    static const char *const facts[][2] = {
        {"hwmodel", "Desktop"},    {"platform", "iPad"},      {"platformName", "iPad (Reticle)"},
        {"systemName", "Reticle"}, {"systemVersion", "17.0"}, {"batteryState", "full"},
    };
    lua_newtable(L);
    rt_set_strings(L, facts, RT_COUNT(facts));
    lua_pushnumber(L, 1);
    lua_setfield(L, -2, "batteryLevel");
    return 1;
}

static void set_mode(lua_State *L, int index) {
    int mode = rt_opt_int(L, index, RT_MODE_STANDARD);
    if (mode >= RT_MODE_STANDARD && mode <= RT_MODE_OVERLAY) {
        viewer_of(L)->mode = mode;
    }
}

// displayMode([mode]) -> mode
static int l_display_mode(lua_State *L) {
    if (lua_isnone(L, 1)) {
        lua_pushinteger(L, viewer_of(L)->mode);
        return 1;
    }
    set_mode(L, 1);
    return 0;
}

// The switch that `viewer[key]` names, or NULL.
static bool *find_switch(RtViewer *viewer, const char *key) {
    const struct {
        const char *name;
        bool *value;
    } switches[] = {
        {"paused", &viewer->paused},
        {"showWarnings", &viewer->show_warnings},
        {"displayStats", &viewer->display_stats},
        {"drawOnRequest", &viewer->draw_on_request},
        {"pointerLocked", &viewer->pointer_locked},
        {"fullscreen", &viewer->fullscreen},
        {"uniformResizing", &viewer->uniform_resizing},
    };
    int found = RT_FIND_NAME(key, switches);
    return found >= 0 ? switches[found].value : NULL;
}

static void set_framerate(lua_State *L, int index) {
    int framerate = rt_opt_int(L, index, 0);
    viewer_of(L)->framerate = framerate > 0 ? rt_min(framerate, FASTEST_FRAMERATE) : 60;
}

static bool is_side(double points) {
    return points >= 1 && points <= LARGEST_SIDE && points == floor(points);
}

static void set_fixed_size(lua_State *L, int index) {
    const double *size = rt_test_value(L, index, &rt_vec2_type);
    if (!lua_isnil(L, index) && !(size && is_side(size[0]) && is_side(size[1]))) {
        rt_raise(L, "viewer.fixedSize must be nil or a vec2 of whole numbers from 1 to %d, got %s", LARGEST_SIDE,
                 luaL_tolstring(L, index, NULL));
    }
    rt_fix_view(L, size ? (int)size[0] : 0, size ? (int)size[1] : 0);
}

static void set_samples(lua_State *L, int index) {
    double samples = lua_type(L, index) == LUA_TNUMBER ? lua_tonumber(L, index) : 0;
    if (samples != 1 && samples != 2 && samples != 4 && samples != 8) {
        rt_raise(L, "viewer.samples must be 1, 2, 4 or 8, got %s", luaL_tolstring(L, index, NULL));
    }
    RtError error;
    if (!rt_screen_set_samples(rt_api(L), (int)samples, &error)) {
        rt_raise(L, "viewer.samples: %s", error.message);
    }
    viewer_of(L)->samples = (int)samples;
}

static void set_focused(lua_State *L, int index) {
    (void)index;
    rt_raise(L, "viewer.focused is read-only");
}

enum {
    FIELD_MODE,
    FIELD_FRAMERATE,
    FIELD_PREFERRED_FPS,
    FIELD_FIXED_SIZE,
    FIELD_SAMPLES,
    FIELD_FOCUSED,
};

static const struct {
    const char *name;
    void (*set)(lua_State *L, int index);
} fields[] = {
    [FIELD_MODE] = {"mode", set_mode},
    [FIELD_FRAMERATE] = {"framerate", set_framerate},
    [FIELD_PREFERRED_FPS] = {"preferredFPS", set_framerate},
    [FIELD_FIXED_SIZE] = {"fixedSize", set_fixed_size},
    [FIELD_SAMPLES] = {"samples", set_samples},
    [FIELD_FOCUSED] = {"focused", set_focused},
};

// viewer[key] -> value
static int l_viewer_index(lua_State *L) {
    RtViewer *viewer = viewer_of(L);
    const bool *value = find_switch(viewer, rt_string_or_empty(L, 2));
    int field = RT_FIND_KEY(L, 2, fields);
    if (value || field == FIELD_FOCUSED) {
        lua_pushboolean(L, value ? *value : viewer->focused);
    } else if (field == FIELD_MODE) {
        lua_pushinteger(L, viewer->mode);
    } else if (field == FIELD_FRAMERATE || field == FIELD_PREFERRED_FPS) {
        lua_pushinteger(L, viewer->framerate);
    } else if (field == FIELD_SAMPLES) {
        lua_pushinteger(L, viewer->samples);
    } else if (field == FIELD_FIXED_SIZE && viewer->fixed_size) {
        rt_push_vec2(L, rt_api(L)->display.width, rt_api(L)->display.height);
    } else {
        lua_pushnil(L);
    }
    return 1;
}

// viewer[key] = value
static int l_viewer_newindex(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    bool *value = find_switch(viewer_of(L), rt_string_or_empty(L, 2));
    int field = RT_FIND_KEY(L, 2, fields);
    if (value) {
        *value = lua_toboolean(L, 3);
    } else if (field >= 0) {
        fields[field].set(L, 3);
    } else {
        lua_rawset(L, 1);
    }
    return 0;
}

void rt_open_viewer(lua_State *L) {
    static const luaL_Reg globals[] = {
        {"close", l_close},
        {"restart", l_restart},
        {"alert", l_alert},
        {"displayMode", l_display_mode},
        {"deviceMetrics", l_device_metrics},
        {0},
    };
    static const luaL_Reg functions[] = {
        {"close", l_viewer_close}, {"restart", l_restart}, {"redraw", l_redraw},        {"resize", l_resize},
        {"alert", l_alert},        {"share", l_share},     {"snapshot", rt_l_snapshot}, {0},
    };
    static const RtConstant modes[] = {
        {"STANDARD", RT_MODE_STANDARD},
        {"FULLSCREEN", RT_MODE_FULLSCREEN},
        {"FULLSCREEN_NO_BUTTONS", RT_MODE_FULLSCREEN_NO_BUTTONS},
        {"OVERLAY", RT_MODE_OVERLAY},
        {"LEGACY", 0},
        {"MODERN", 1},
        {0},
    };

    *viewer_of(L) = (RtViewer){.framerate = 60,
                               .show_warnings = true,
                               .focused = true,
                               .samples = 1,
                               .room_width = rt_api(L)->display.width,
                               .room_height = rt_api(L)->display.height};
    rt_set_globals(L, globals, modes);

    luaL_newlib(L, functions);
    rt_set_constants(L, modes);
    rt_set_constants(L, (RtConstant[]){{"runtime", 0}, {0}});
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "isPresenting");
    rt_set_safe_area(L);
    rt_set_accessors(L, l_viewer_index, l_viewer_newindex);
    lua_setglobal(L, "viewer");
}
