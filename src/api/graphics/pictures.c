// Pictures by name: files and stand-ins, loaded once, saved, and replaced when they change.
#include "gfx/stand_ins/pictures.h"
#include "api/files/lookup.h"
#include "api/graphics/state.h"
#include "gfx/codec.h"
#include "gfx/text/labels.h"
#include "platform/file.h"

#include <stdio.h>

static RtImage *load_file(const RtApi *api, const char *path, int scale, RtError *error) {
    size_t size;
    char *bytes = rt_sandbox_read(rt_project_sandbox(api->project), path, &size, error);
    if (!bytes) {
        return NULL;
    }
    RtImage *image = rt_api_decode(api, bytes, size, scale, error);
    free(bytes);
    if (!image) {
        rt_fail(error, "cannot read %s: %s", rt_path_name(path), error->message);
    }
    return image;
}

// A new reference to the picture of an asset, or NULL.
static RtImage *load_asset(const RtApi *api, const RtAssetFile *file, RtError *error) {
    switch (file->status) {
    case RT_ASSET_FOUND:
        return load_file(api, file->seen_path, file->scale, error);
    case RT_ASSET_BUILT_IN:
        return rt_stand_in_create(
            rt_gfx_fonts(api->gfx),
            (RtStandInPicture){file->pack, file->item, file->width, file->height, rt_image_scale(api)}, api->budget,
            error);
    default:
        *error = file->missing;
        return NULL;
    }
}

// False for the names of the camera.
static bool find_asset(lua_State *L, int index, RtAssetFile *file) {
    if (rt_names_camera(L, index)) {
        return false;
    }
    rt_find_asset(L, index, RT_ASSET_IMAGE, file);
    if (file->status == RT_ASSET_BUILT_IN) {
        rt_warn_stand_in(L, file);
    }
    return true;
}

static uint64_t key_of(const char *source) {
    return rt_hash(source, strlen(source), 0);
}

// The number of the picture that came from `source`, or 0.
static size_t number_of(const RtGraphicsApi *graphics, const char *source) {
    size_t number = (uintptr_t)rt_map_get(&graphics->pictures_by_source, key_of(source));
    return number > 0 && strcmp(graphics->pictures.items[number - 1].source, source) == 0 ? number : 0;
}

// The asset's number in the list of pictures, from 1; or 0 after a warning.
static size_t load_picture(lua_State *L, RtAssetFile *file, const char *caller) {
    // Only readImage finds nothing there, because programs ask it whether to make or download the picture.
    if (file->in_dropbox) {
        rt_api_warn(L, "%s: %s, so a stand-in is used", caller, file->missing.message);
        file->status = RT_ASSET_BUILT_IN;
    }
    RtApi *api = rt_api(L);
    RtGraphicsApi *graphics = api->graphics;
    char stand_in_name[sizeof file->pack + sizeof file->item] = "";
    if (file->status == RT_ASSET_BUILT_IN) {
        snprintf(stand_in_name, sizeof stand_in_name, "%s:%s", file->pack, file->item);
    }
    const char *source = file->status == RT_ASSET_FOUND ? file->path : stand_in_name;
    size_t number = number_of(graphics, source);
    if (number > 0) {
        return number;
    }
    RtError error;
    RtImage *image = load_asset(api, file, &error);
    if (!image) {
        rt_api_warn(L, "%s: %s", caller, error.message);
        return 0;
    }
    bool is_built_in = file->status == RT_ASSET_BUILT_IN && !file->in_dropbox;
    *rt_array_push(&graphics->pictures) = (RtPicture){rt_strdup(source), image, is_built_in};
    number = graphics->pictures.count;
    rt_map_set(&graphics->pictures_by_source, key_of(source), (void *)(uintptr_t)number); // NOLINT(*-int-to-ptr)
    return number;
}

// Looks up a name that is new, and notes the result in the table of names, which is on top of the stack.
static size_t learn_name(lua_State *L, int index, const char *caller) {
    if (lua_type(L, index) != LUA_TSTRING && !rt_is_asset_key(L, index)) {
        rt_type_error(L, index, "image, asset key or name");
    }
    RtAssetFile file;
    size_t number = find_asset(L, index, &file) ? load_picture(L, &file, caller) : 0;
    lua_pushvalue(L, index);
    lua_pushinteger(L, (lua_Integer)number);
    lua_rawset(L, -3);
    return number;
}

RtImage *rt_check_picture(lua_State *L, int index, const char *caller) {
    RtImage *image = rt_test_image(L, index);
    if (image) {
        return image;
    }
    if (rt_test_object(L, index, &rt_region_type)) {
        return rt_region_picture(L, index, caller);
    }
    const RtGraphicsApi *graphics = rt_api(L)->graphics;
    index = lua_absindex(L, index);
    luaL_checkany(L, index);
    if (lua_isnil(L, index)) {
        rt_api_warn(L, "%s: the picture is nil; is a file missing?", caller);
        return NULL;
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, graphics->names);
    lua_pushvalue(L, index);
    bool known = lua_rawget(L, -2) == LUA_TNUMBER;
    size_t number = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 1);
    if (!known) {
        number = learn_name(L, index, caller);
    }
    lua_pop(L, 1);
    return number ? graphics->pictures.items[number - 1].image : NULL;
}

// spriteSize(picture) -> width, height
static int l_sprite_size(lua_State *L) {
    const RtImage *image = rt_check_picture(L, 1, "spriteSize");
    lua_pushinteger(L, image ? image->width / image->scale : 0);
    lua_pushinteger(L, image ? image->height / image->scale : 0);
    return 2;
}

// The stand-in that the name at index 1 is known to mean, or NULL.
static const RtImage *known_stand_in(lua_State *L) {
    const RtGraphicsApi *graphics = rt_api(L)->graphics;
    lua_rawgeti(L, LUA_REGISTRYINDEX, graphics->names);
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    size_t number = (size_t)lua_tointeger(L, -1);
    lua_pop(L, 2);
    return number && graphics->pictures.items[number - 1].is_stand_in ? graphics->pictures.items[number - 1].image
                                                                      : NULL;
}

// Notes that the image on top of the stack came from the file at `path`.
static void follow_file(lua_State *L, const char *path) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->graphics->copies);
    lua_pushvalue(L, -2);
    lua_pushstring(L, path);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

// readImage(name) -> image, or nil. A file is read afresh each time; a stand-in is made once, and copied.
static int l_read_image(lua_State *L) {
    RtAssetFile file;
    lua_settop(L, 1);
    const RtImage *stand_in = known_stand_in(L);
    if (!stand_in && (lua_isnil(L, 1) || !find_asset(L, 1, &file))) {
        lua_pushnil(L);
        return 1;
    }
    if (!stand_in && file.status == RT_ASSET_BUILT_IN) {
        stand_in = rt_check_picture(L, 1, "readImage");
    }
    RtError error;
    RtImage **slot = rt_push_empty_image(L);
    *slot =
        stand_in ? rt_image_copy(stand_in, rt_image_bounds(stand_in), &error) : load_asset(rt_api(L), &file, &error);
    if (!*slot) {
        rt_api_warn(L, "readImage: %s", error.message);
        lua_pushnil(L);
        return 1;
    }
    if (!stand_in) {
        follow_file(L, file.path);
    }
    rt_report_pixels(L, (*slot)->width, (*slot)->height);
    return 1;
}

// A file has come or gone, so a name may mean something else now.
static void forget_names(lua_State *L) {
    rt_push_weak_table(L, "k");
    lua_rawseti(L, LUA_REGISTRYINDEX, rt_api(L)->graphics->names);
}

void rt_forget_missing_pictures(lua_State *L) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->graphics->names);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (lua_tointeger(L, -1) == 0) {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    lua_pop(L, 1);
}

// On failure the image stays as it was.
static bool reload(RtApi *api, RtImage *image, const char *path, RtError *error) {
    RtImage *fresh = load_file(api, path, image->scale, error);
    if (!fresh) {
        return false;
    }
    if (api->scene->camera.target == image) {
        rt_scene_set_target(api->scene, NULL, true);
    }
    rt_image_replace(image, fresh);
    return true;
}

static bool reload_named(RtApi *api, const char *path, RtError *error) {
    size_t number = number_of(api->graphics, path);
    return number == 0 || reload(api, api->graphics->pictures.items[number - 1].image, path, error);
}

// An image from readImage follows its file until the program changes it.
static bool reload_copies(lua_State *L, const char *path, RtError *error) {
    bool reloaded = true;
    lua_rawgeti(L, LUA_REGISTRYINDEX, rt_api(L)->graphics->copies);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        RtImageObject *copy = rt_test_object(L, -2, &rt_image_type);
        if (copy && copy->image->resource.version == copy->version_read && strcmp(lua_tostring(L, -1), path) == 0) {
            reloaded = reloaded && reload(rt_api(L), copy->image, path, error);
            copy->version_read = copy->image->resource.version;
        }
    }
    lua_pop(L, 1);
    return reloaded;
}

void rt_reload_pictures(lua_State *L, const char *path) {
    forget_names(L);
    RtError error;
    if (rt_is_file(path) && !(reload_named(rt_api(L), path, &error) && reload_copies(L, path, &error))) {
        rt_api_warn(L, "%s; keeping the old picture", error.message);
    }
}

// Saves the image at index 2, with `shrink` of its pixels each way to one of the file's.
static void save_variant(lua_State *L, const char *variant, int shrink) {
    RtImage *image = rt_check_image(L, 2);
    rt_image_fetch(image);
    RtError error;
    RtImage *shrunk = shrink > 1 ? rt_image_shrink(image, shrink, &error) : rt_image_retain(image);
    RtBuffer *png = &rt_api(L)->graphics->encoded;
    png->count = 0;
    bool encoded = shrunk && rt_image_encode(shrunk, png, &error);
    rt_image_release(shrunk);
    if (!encoded) {
        rt_raise(L, "saveImage: %s", error.message);
    }
    size_t size = png->count;
    const char *bytes = lua_pushlstring(L, png->items, size);
    rt_array_free(png);
    rt_save_asset(L, 1, variant, "png", bytes, size);
    lua_pop(L, 1);
}

// saveImage(name, image), or saveImage(name, nil) to delete
static int l_save_image(lua_State *L) {
    static const char *const variants[] = {"", "@2x", "@3x"};
    lua_settop(L, 2);
    int scale = lua_isnil(L, 2) ? 0 : rt_check_image(L, 2)->scale;
    for (int i = 0; i < (int)RT_COUNT(variants); i++) {
        if (scale > 0 && (i == 0 || i + 1 == scale)) {
            save_variant(L, variants[i], scale / (i + 1));
        } else {
            rt_save_asset(L, 1, variants[i], "png", NULL, 0);
        }
    }
    forget_names(L);
    RtAssetFile file;
    RtError error;
    rt_find_asset(L, 1, RT_ASSET_IMAGE, &file);
    if (file.status == RT_ASSET_FOUND && !reload_named(rt_api(L), file.path, &error)) {
        rt_api_warn(L, "saveImage: %s", error.message);
    }
    return 0;
}

static const luaL_Reg functions[] = {
    {"spriteSize", l_sprite_size},
    {"readImage", l_read_image},
    {"saveImage", l_save_image},
    {NULL, NULL},
};

void rt_open_pictures(lua_State *L) {
    RtGraphicsApi *graphics = rt_api(L)->graphics;
    rt_push_weak_table(L, "k");
    graphics->names = luaL_ref(L, LUA_REGISTRYINDEX);
    rt_push_weak_table(L, "k");
    graphics->copies = luaL_ref(L, LUA_REGISTRYINDEX);
    rt_set_globals(L, functions, NULL);
    rt_open_regions(L);
}
