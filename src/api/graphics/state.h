// The graphics family's state, and the parts that it opens.
#pragma once
#include "api/graphics/graphics.h"
#include "base/map.h"
#include "base/str.h"

// A file or a stand-in that the program has drawn by name.
typedef struct RtPicture {
    char *source;   // the file's path, or the stand-in's "Pack:Name"
    RtImage *image; // a reference is held
    bool is_stand_in;
} RtPicture;

typedef struct RtGraphicsApi {
    RtDrawer drawer; // first, for rt_api_drawer
    RT_ARRAY(RtPicture) pictures;
    RtMap pictures_by_source; // to a number in `pictures`
    int names;        // in the registry: a table from each name or asset key to a number in `pictures`, or 0 for none
    int copies;       // in the registry: a weak table from each image that readImage gave to the path of its file
    RtBuffer encoded; // a PNG on its way into a Lua string, kept here so that an error cannot leak it
    int backing_mode;
    bool sprite_batching;
} RtGraphicsApi;

typedef struct RtImageObject {
    const RtType *type;
    RtImage *image;
    uint64_t version_read; // the image's version when it last matched its file
} RtImageObject;

extern const RtType rt_image_type;

static inline RtImage *rt_check_image(lua_State *L, int index) {
    const RtImageObject *object = rt_check_object(L, index, &rt_image_type);
    rt_check_made(L, index, object->image);
    return object->image;
}

void rt_open_style(lua_State *L);
void rt_open_transforms(lua_State *L);
void rt_open_shapes(lua_State *L);
void rt_open_images(lua_State *L);
void rt_open_pictures(lua_State *L);
void rt_open_regions(lua_State *L);

extern const RtType rt_region_type;
// The pixels of the region at `index`, as its sheet has them now. Raises past the budget.
RtImage *rt_region_picture(lua_State *L, int index, const char *caller);

// Gives everything that came from the file at `path` its new contents.
void rt_reload_pictures(lua_State *L, const char *path);

// Has each name that led to no picture looked up again: the program may have written its file since.
void rt_forget_missing_pictures(lua_State *L);

// True for the strings CAMERA and CAMERA_DEPTH, which name an empty picture: there is no camera.
static inline bool rt_names_camera(lua_State *L, int index) {
    return rt_is_string(L, index, "CAMERA") || rt_is_string(L, index, "CAMERA_DEPTH");
}

// The pixels per point of a new image.
int rt_image_scale(const RtApi *api);

// Pushes a new blank image, or raises with a message that starts with `caller`.
RtImage *rt_push_new_image(lua_State *L, int width, int height, int scale, RtImageFormat format, const char *caller);

// As rt_report_memory, for an image of this size.
void rt_report_pixels(lua_State *L, int width, int height);

// As rt_image_decode, within the run's budget and the driver's limit.
RtImage *rt_api_decode(const RtApi *api, const void *bytes, size_t size, int scale, RtError *error);

static inline RtScene *rt_scene_of(lua_State *L) {
    return rt_api(L)->scene;
}
