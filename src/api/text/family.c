// text, its measurements and its part of the style.
#include "api/families.h"
#include "api/graphics/graphics.h"
#include "draw/text.h"

static RtStyle *style_of(lua_State *L) {
    return rt_api(L)->scene->style;
}

// text(string [, x, y])
static int l_text(lua_State *L) {
    size_t size;
    const char *text = luaL_checklstring(L, 1, &size);
    double x = 0;
    double y = 0;
    if (lua_gettop(L) == 3) {
        x = luaL_checknumber(L, 2);
        y = luaL_checknumber(L, 3);
    }
    RtError error;
    if (!rt_drawer_text(rt_drawer_of(L), text, size, x, y, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// textSize(string) -> width, height
static int l_text_size(lua_State *L) {
    size_t size;
    const char *text = lua_tolstring(L, 1, &size);
    double width = 0;
    double height = 0;
    RtError error;
    if (text && !rt_drawer_measure_text(rt_drawer_of(L), text, size, &width, &height, &error)) {
        rt_raise(L, "%s", error.message);
    }
    lua_pushnumber(L, width);
    lua_pushnumber(L, height);
    return 2;
}

// fontMetrics() -> table
static int l_font_metrics(lua_State *L) {
    RtError error;
    const RtFont *font = rt_fonts_find(rt_gfx_fonts(rt_api(L)->gfx), style_of(L)->font, &error);
    if (!font) {
        rt_raise(L, "%s", error.message);
    }
    const RtFontMetrics *metrics = rt_font_metrics(font);
    double size = rt_usable_font_size(style_of(L)->font_size);
    const struct {
        const char *name;
        double value;
    } fields[] = {
        {"size", size},
        {"ascent", metrics->ascent * size},
        {"descent", metrics->descent * size},
        {"leading", metrics->leading * size},
        {"xHeight", metrics->x_height * size},
        {"capHeight", metrics->cap_height * size},
        {"underlinePosition", metrics->underline_position * size},
        {"underlineThickness", metrics->underline_thickness * size},
        {"slantAngle", metrics->slant_degrees},
    };
    lua_createtable(L, 0, RT_COUNT(fields));
    for (size_t i = 0; i < RT_COUNT(fields); i++) {
        lua_pushnumber(L, fields[i].value);
        lua_setfield(L, -2, fields[i].name);
    }
    return 1;
}

// font([name]) -> name
static int l_font(lua_State *L) {
    if (lua_gettop(L) == 0) {
        lua_pushstring(L, style_of(L)->font);
        return 1;
    }
    const char *name = lua_tostring(L, 1);
    if (name) {
        rt_style_set_font(style_of(L), name);
    }
    return 0;
}

static int get_or_set_length(lua_State *L, float *length) {
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, *length);
        return 1;
    }
    *length = rt_check_float(L, 1);
    return 0;
}

// fontSize([size]) -> size
static int l_font_size(lua_State *L) {
    return get_or_set_length(L, &style_of(L)->font_size);
}

// textWrapWidth([width]) -> width
static int l_text_wrap_width(lua_State *L) {
    return get_or_set_length(L, &style_of(L)->text_wrap_width);
}

// textMode([CENTER or CORNER]) -> mode
static int l_text_mode(lua_State *L) {
    if (lua_gettop(L) == 0) {
        lua_pushinteger(L, style_of(L)->text_mode);
        return 1;
    }
    int mode = rt_opt_int(L, 1, -1);
    if (mode == RT_CENTER || mode == RT_CORNER) {
        style_of(L)->text_mode = mode;
    }
    return 0;
}

// textAlign([LEFT, CENTER or RIGHT]) -> alignment, which Codea gives as a float
static int l_text_align(lua_State *L) {
    if (lua_gettop(L) == 0) {
        lua_pushnumber(L, style_of(L)->text_align);
        return 1;
    }
    int alignment = rt_opt_int(L, 1, -1);
    if (alignment == RT_ALIGN_LEFT || alignment == RT_ALIGN_CENTER || alignment == RT_ALIGN_RIGHT) {
        style_of(L)->text_align = alignment;
    }
    return 0;
}

static const luaL_Reg functions[] = {
    {"text", l_text},          {"textSize", l_text_size},   {"fontMetrics", l_font_metrics},
    {"font", l_font},          {"fontSize", l_font_size},   {"textWrapWidth", l_text_wrap_width},
    {"textMode", l_text_mode}, {"textAlign", l_text_align}, {NULL, NULL},
};

static void open_text(RtApi *api) {
    rt_set_globals(api->L, functions, NULL);
}

const RtFamily rt_text_family = {.open = open_text};
