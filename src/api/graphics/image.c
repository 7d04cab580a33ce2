// The image type. Its methods count from 1, 1 at the bottom left: in points, or in pixels for the raw ones.
#include "api/graphics/state.h"
#include "api/maths/values.h"
#include "gfx/codec.h"

static void finalize_image(RtApi *api, void *object) {
    (void)api;
    rt_image_release(((RtImageObject *)object)->image);
}

const RtType rt_image_type = {.name = "image", .finalize = finalize_image};

RtImage *rt_test_image(lua_State *L, int index) {
    const RtImageObject *object = rt_test_object(L, index, &rt_image_type);
    return object ? object->image : NULL;
}

RtImage **rt_push_empty_image(lua_State *L) {
    return &((RtImageObject *)rt_new_object(L, &rt_image_type, sizeof(RtImageObject), 0))->image;
}

int rt_image_scale(const RtApi *api) {
    return rt_max(1, rt_to_int(round(api->scene->scale)));
}

void rt_report_pixels(lua_State *L, int width, int height) {
    rt_report_memory(L, (size_t)width * (size_t)height * sizeof(RtPixel));
}

static bool check_size(const RtApi *api, int width, int height, RtError *error) {
    int largest = rt_gfx_largest_image(api->gfx);
    return (rt_min(width, height) >= 0 && rt_max(width, height) <= largest) ||
           rt_fail(error, "an image side must be from 0 to %d pixels, got %d by %d", largest, width, height);
}

RtImage *rt_api_decode(const RtApi *api, const void *bytes, size_t size, int scale, RtError *error) {
    RtImage *image = rt_image_decode(bytes, size, scale, api->budget, error);
    if (image && !check_size(api, image->width, image->height, error)) {
        rt_image_release(image);
        return NULL;
    }
    return image;
}

bool rt_push_decoded_image(lua_State *L, const void *bytes, size_t size, RtError *error) {
    RtImage **slot = rt_push_empty_image(L);
    *slot = rt_api_decode(rt_api(L), bytes, size, 1, error);
    if (!*slot) {
        lua_pop(L, 1);
        return false;
    }
    rt_report_pixels(L, (*slot)->width, (*slot)->height);
    return true;
}

RtImage *rt_push_new_image(lua_State *L, int width, int height, int scale, RtImageFormat format, const char *caller) {
    const RtApi *api = rt_api(L);
    RtError error;
    if (!check_size(api, width, height, &error)) {
        rt_raise(L, "%s: %s", caller, error.message);
    }
    rt_report_pixels(L, width, height);
    // Room for its pixels, its texture and its depth buffer, and for what a driver keeps beside them.
    uint64_t room = 3 * (uint64_t)width * (uint64_t)height * sizeof(RtPixel) + 16384;
    if (api->budget && api->budget->used + room > api->budget->limit) {
        lua_gc(L, LUA_GCCOLLECT);
    }
    RtImage **slot = rt_push_empty_image(L);
    *slot = rt_image_create(width, height, scale, format, api->budget, &error);
    if (!*slot) {
        rt_raise(L, "%s: %s", caller, error.message);
    }
    (*slot)->starts_blank = true;
    return *slot;
}

static const RtConstant formats[] = {
    {"rgba", RT_IMAGE_RGBA},     {"rgb", RT_IMAGE_RGB},         {"r8", RT_IMAGE_R8}, {"r16f", RT_IMAGE_R16F},
    {"rgb16f", RT_IMAGE_RGB16F}, {"rgba16f", RT_IMAGE_RGBA16F}, {NULL, 0},
};

static RtImageFormat opt_format(lua_State *L, int index) {
    int asked = lua_isnumber(L, index) ? rt_check_int(L, index) : RT_IMAGE_RGBA;
    for (const RtConstant *format = formats; format->name; format++) {
        if (format->value == asked) {
            return asked;
        }
    }
    return RT_IMAGE_RGBA;
}

// image(bytes) -> image, or nil if they are no picture; image(CAMERA) -> an empty image
static int construct_from_bytes(lua_State *L) {
    size_t size;
    const char *bytes = lua_tolstring(L, 1, &size);
    if (rt_names_camera(L, 1)) {
        rt_push_new_image(L, 0, 0, 1, RT_IMAGE_RGBA, "image");
        return 1;
    }
    RtError error;
    if (!rt_push_decoded_image(L, bytes, size, &error)) {
        rt_api_warn(L, "image: cannot read the data: %s", error.message);
        lua_pushnil(L);
    }
    return 1;
}

// image(width, height [, format]) -> image; image() -> an empty image
static int l_construct(lua_State *L) {
    if (lua_gettop(L) > 0) {
        lua_remove(L, 1);
    }
    if (lua_gettop(L) == 1 && lua_type(L, 1) == LUA_TSTRING) {
        return construct_from_bytes(L);
    }
    int scale = rt_image_scale(rt_api(L));
    if (lua_gettop(L) == 0) {
        rt_push_new_image(L, 0, 0, scale, RT_IMAGE_RGBA, "image");
        return 1;
    }
    int width = rt_to_int((double)rt_check_int(L, 1) * scale);
    int height = rt_to_int((double)rt_check_int(L, 2) * scale);
    rt_push_new_image(L, width, height, scale, opt_format(L, 3), "image");
    return 1;
}

static inline int check_whole(lua_State *L, int index) {
    int is_number;
    lua_Number number = lua_tonumberx(L, index, &is_number);
    return is_number && fabs(number) < INT_MAX ? (int)number : rt_check_int(L, index);
}

// Reads arguments 2 and 3 as the place of a block of `unit` pixels a side. Returns false if it is outside the image.
static inline bool read_block(lua_State *L, const RtImage *image, int unit, RtPixelRect *block) {
    int64_t x = ((int64_t)check_whole(L, 2) - 1) * unit;
    int64_t y = ((int64_t)check_whole(L, 3) - 1) * unit;
    if (x < 0 || y < 0 || x >= image->width || y >= image->height) {
        return false;
    }
    *block = (RtPixelRect){(int)x, (int)y, rt_min(unit, image->width - (int)x), rt_min(unit, image->height - (int)y)};
    return true;
}

static inline int get_pixel(lua_State *L, RtImage *image, int unit) {
    RtPixelRect block;
    if (!read_block(L, image, unit, &block)) {
        rt_raise(L, "pixel out of bounds of image, %d, %d -> given %d, %d", image->width / unit, image->height / unit,
                 rt_check_int(L, 2), rt_check_int(L, 3));
    }
    if (image->drawn_into) {
        rt_image_fetch_pixel(image, block.x, block.y);
    }
    RtPixel pixel = *rt_image_at(image, block.x, block.y);
    lua_pushinteger(L, pixel.r);
    lua_pushinteger(L, pixel.g);
    lua_pushinteger(L, pixel.b);
    lua_pushinteger(L, pixel.a);
    return 4;
}

// image:get(x, y) -> r, g, b, a
static int l_get(lua_State *L) {
    RtImage *image = rt_check_image(L, 1);
    return get_pixel(L, image, image->scale);
}

static int l_raw_get(lua_State *L) {
    return get_pixel(L, rt_check_image(L, 1), 1);
}

// Reads (color) or (r, g, b [, a]) from argument 4. Returns false for any other count.
static inline bool read_pixel(lua_State *L, RtPixel *pixel) {
    int count = lua_gettop(L) - 3;
    uint8_t bytes[4] = {0, 0, 0, 255};
    if (count == 1) {
        const double *channels = rt_check_value(L, 4, &rt_color_type);
        for (int i = 0; i < 4; i++) {
            bytes[i] = (uint8_t)rt_to_int(channels[i]);
        }
    } else if (count == 3 || count == 4) {
        for (int i = 0; i < count; i++) {
            bytes[i] = (uint8_t)check_whole(L, 4 + i);
        }
    } else {
        return false;
    }
    *pixel = (RtPixel){bytes[0], bytes[1], bytes[2], bytes[3]};
    return true;
}

static inline int set_pixel(lua_State *L, RtImage *image, int unit) {
    RtPixelRect block;
    RtPixel pixel;
    if (!read_block(L, image, unit, &block) || !read_pixel(L, &pixel) || image->format != RT_IMAGE_RGBA) {
        return 0;
    }
    if (image->drawn_into) {
        rt_image_fetch(image);
    }
    if (rt_drawer_of(L)->is_targeted) {
        rt_drawer_keep_image(rt_drawer_of(L), image, unit > 1 || rt_image_at(image, block.x, block.y)->a != pixel.a);
    }
    rt_image_fill(image, block, pixel);
    return 0;
}

// image:set(x, y, color), image:set(x, y, r, g, b [, a])
static int l_set(lua_State *L) {
    RtImage *image = rt_check_image(L, 1);
    return set_pixel(L, image, image->scale);
}

static int l_raw_set(lua_State *L) {
    return set_pixel(L, rt_check_image(L, 1), 1);
}

// Reads one axis of a region, 0 for x or 1 for y, and trims it to `limit` pixels.
static void read_span(lua_State *L, int axis, int unit, int limit, int *start, int *length) {
    double first = (rt_check_int(L, 2 + axis) - 1.0) * unit;
    double size = (double)rt_check_int(L, 4 + axis) * unit;
    if (size <= 0) {
        rt_raise(L, "target %s must be > 0", axis == 0 ? "width" : "height");
    }
    *start = (int)rt_clamp(first, 0, limit);
    *length = (int)rt_clamp(first + size, 0, limit) - *start;
    if (*length == 0) {
        rt_raise(L, "rect does not intersect image on %s axis", axis == 0 ? "x" : "y");
    }
}

static int copy_region(lua_State *L, bool raw) {
    rt_check_image(L, 1);
    bool has_region = lua_gettop(L) >= 5;
    RtImage **slot = rt_push_empty_image(L);
    RtImage *image = rt_check_image(L, 1); // again, for a finalizer may have run
    RtPixelRect area = rt_image_bounds(image);
    if (has_region) {
        read_span(L, 0, raw ? 1 : image->scale, image->width, &area.x, &area.width);
        read_span(L, 1, raw ? 1 : image->scale, image->height, &area.y, &area.height);
    }
    RtError error;
    *slot = rt_image_fetch_copy(image, area, &error);
    if (!*slot) {
        rt_raise(L, "copy: %s", error.message);
    }
    rt_report_pixels(L, area.width, area.height);
    return 1;
}

// image:copy([x, y, width, height]) -> image
static int l_copy(lua_State *L) {
    return copy_region(L, false);
}

static int l_raw_copy(lua_State *L) {
    return copy_region(L, true);
}

enum {
    FIELD_WIDTH,
    FIELD_HEIGHT,
    FIELD_RAW_WIDTH,
    FIELD_RAW_HEIGHT,
    FIELD_SCALE,
    FIELD_PREMULTIPLIED
};

static const char *const fields[] = {
    [FIELD_WIDTH] = "width",          [FIELD_HEIGHT] = "height", [FIELD_RAW_WIDTH] = "rawWidth",
    [FIELD_RAW_HEIGHT] = "rawHeight", [FIELD_SCALE] = "scale",   [FIELD_PREMULTIPLIED] = "premultiplied",
};

static int push_field(lua_State *L, const RtImage *image, const char *key) {
    switch (RT_FIND_NAME(key, fields)) {
    case FIELD_WIDTH:
        lua_pushnumber(L, (double)image->width / image->scale);
        break;
    case FIELD_HEIGHT:
        lua_pushnumber(L, (double)image->height / image->scale);
        break;
    case FIELD_RAW_WIDTH:
        lua_pushnumber(L, image->width);
        break;
    case FIELD_RAW_HEIGHT:
        lua_pushnumber(L, image->height);
        break;
    case FIELD_SCALE:
        lua_pushnumber(L, image->scale);
        break;
    case FIELD_PREMULTIPLIED:
        lua_pushboolean(L, image->premultiplied);
        break;
    default:
        lua_pushnil(L);
    }
    return 1;
}

// Methods come first, from the metatable, where a program may add its own.
static int l_index(lua_State *L) {
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL || lua_type(L, 2) != LUA_TSTRING) {
        return 1;
    }
    return push_field(L, rt_check_image(L, 1), lua_tostring(L, 2));
}

// Only `premultiplied` can be written.
static int l_newindex(lua_State *L) {
    if (RT_FIND_KEY(L, 2, fields) == FIELD_PREMULTIPLIED) {
        rt_check_image(L, 1)->premultiplied = lua_toboolean(L, 3);
    }
    return 0;
}

static int l_tostring(lua_State *L) {
    const RtImage *image = rt_check_image(L, 1);
    lua_pushfstring(L, "Image: width = %d, height = %d (raw_width = %d, raw_height = %d)", image->width / image->scale,
                    image->height / image->scale, image->width, image->height);
    return 1;
}

static const luaL_Reg methods[] = {
    {"get", l_get},        {"rawGet", l_raw_get},      {"set", l_set},
    {"rawSet", l_raw_set}, {"copy", l_copy},           {"rawCopy", l_raw_copy},
    {"__index", l_index},  {"__newindex", l_newindex}, {"__tostring", l_tostring},
    {NULL, NULL},
};

void rt_open_images(lua_State *L) {
    rt_define_type(L, &rt_image_type, methods);
    lua_pop(L, 1);

    lua_newtable(L);
    rt_set_constants(L, formats);
    rt_set_call(L, l_construct);
    lua_setglobal(L, "image");
}
