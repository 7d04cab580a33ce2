// The calls that draw shapes and sprites, clear the target, and choose it.
#include "draw/shapes.h"

#include "api/graphics/state.h"

// Reads (x, y, width [, height]). Returns false for any other count.
static inline bool read_box(lua_State *L, RtShapeMode mode, RtBox *box) {
    int count = lua_gettop(L);
    if (count != 3 && count != 4) {
        return false;
    }
    float x = rt_check_float(L, 1);
    float y = rt_check_float(L, 2);
    float width = rt_check_float(L, 3);
    *box = rt_box_for_mode(mode, x, y, width, count == 4 ? rt_check_float(L, 4) : width);
    return true;
}

// background(), or with a colour as fill takes it
static int l_background(lua_State *L) {
    RtDrawer *drawer = rt_drawer_of(L);
    if (lua_gettop(L) == 1 && lua_isnumber(L, 1)) {
        lua_pushinteger(L, rt_check_int(L, 1));
        lua_replace(L, 1);
    }
    rt_read_color_arguments(L, 1, &drawer->scene->background);
    RtError error;
    if (!rt_drawer_clear(drawer, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// rect(x, y, width [, height])
static int l_rect(lua_State *L) {
    RtDrawer *drawer = rt_drawer_of(L);
    RtBox box;
    RtError error;
    if (read_box(L, drawer->scene->style->rect_mode, &box) && !rt_drawer_rect(drawer, &box, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// ellipse(x, y, width [, height])
static int l_ellipse(lua_State *L) {
    RtDrawer *drawer = rt_drawer_of(L);
    RtBox box;
    RtError error;
    if (read_box(L, drawer->scene->style->ellipse_mode, &box) && !rt_drawer_ellipse(drawer, &box, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// point(x, y)
static int l_point(lua_State *L) {
    if (lua_gettop(L) != 2) {
        return 0;
    }
    float x = rt_check_float(L, 1);
    float y = rt_check_float(L, 2);
    RtError error;
    if (!rt_drawer_point(rt_drawer_of(L), x, y, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// line(x1, y1, x2, y2)
static int l_line(lua_State *L) {
    if (lua_gettop(L) != 4) {
        return 0;
    }
    RtLine line;
    line.from.x = rt_check_float(L, 1);
    line.from.y = rt_check_float(L, 2);
    line.to.x = rt_check_float(L, 3);
    line.to.y = rt_check_float(L, 4);
    RtError error;
    if (!rt_drawer_line(rt_drawer_of(L), &line, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// Where a sprite goes, given `count` arguments in all.
static inline RtBox read_sprite_box(lua_State *L, int count, RtShapeMode mode, const RtImage *image) {
    float x = count >= 3 ? rt_check_float(L, 2) : 0;
    float y = count >= 3 ? rt_check_float(L, 3) : 0;
    if (count >= 4) {
        float width = rt_check_float(L, 4);
        float height = count >= 5 ? rt_check_float(L, 5) : width * (float)image->height / (float)image->width;
        return rt_box_for_mode(mode, x, y, width, height);
    }
    float scale = (float)image->scale;
    return rt_box_for_mode(mode == RT_CORNERS ? RT_CORNER : mode, x, y, (float)image->width / scale,
                           (float)image->height / scale);
}

// sprite(picture [, x, y [, width [, height]]])
static int l_sprite(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 0) {
        return 0;
    }
    const RtImageObject *object = rt_test_object(L, 1, &rt_image_type);
    RtImage *image = object ? object->image : rt_check_picture(L, 1, "sprite");
    if (!image || image->width == 0 || image->height == 0) {
        return 0;
    }
    RtDrawer *drawer = rt_drawer_of(L);
    RtBox box = read_sprite_box(L, count, drawer->scene->style->sprite_mode, image);
    RtError error;
    if (!rt_drawer_sprite(drawer, image, &box, &error)) {
        rt_raise(L, "%s", error.message);
    }
    return 0;
}

// setContext([image [, withDepth [, premultiplied]]])
static int l_set_context(lua_State *L) {
    RtScene *scene = rt_scene_of(L);
    if (lua_isnoneornil(L, 1)) {
        RtError error;
        if (!rt_drawer_clear_depth(rt_drawer_of(L), &error)) {
            rt_raise(L, "%s", error.message);
        }
        rt_scene_set_target(scene, NULL, true);
        return 0;
    }
    RtImage *image = rt_check_image(L, 1);
    rt_drawer_keep_image(rt_drawer_of(L), image, true);
    image->premultiplied = lua_gettop(L) < 3 || lua_toboolean(L, 3);
    rt_scene_set_target(scene, image, lua_toboolean(L, 2));
    return 0;
}

static const luaL_Reg functions[] = {
    {"background", l_background},
    {"rect", l_rect},
    {"ellipse", l_ellipse},
    {"point", l_point},
    {"line", l_line},
    {"sprite", l_sprite},
    {"setContext", l_set_context},
    {NULL, NULL},
};

void rt_open_shapes(lua_State *L) {
    rt_set_globals(L, functions, NULL);
}
