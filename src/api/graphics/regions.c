// reticle.region: a piece of a sprite sheet.
//
// A region keeps its piece as an image of its own, which follows the sheet. So it joins the atlas as any small picture
// does, its neighbours never bleed into it, and picks read the very pixels that were drawn.
#include "api/graphics/state.h"
#include "base/numbers.h"

typedef struct RegionObject {
    const RtType *type;
    RtImage *sheet;   // a reference is held; NULL if the picture is missing
    RtPixelRect area; // in points
    RtImage *piece;   // likewise; NULL until it is used
    uint64_t version; // of the sheet, when the piece was cut
} RegionObject;

static void finalize_region(RtApi *api, void *object) {
    (void)api;
    RegionObject *region = object;
    rt_image_release(region->piece);
    rt_image_release(region->sheet);
}

const RtType rt_region_type = {.name = "region", .finalize = finalize_region};

// A sheet may shrink when its file is saved, and what the region then reaches past is transparent.
static RtImage *cut_piece(const RegionObject *region, RtError *error) {
    RtImage *sheet = region->sheet;
    int scale = sheet->scale;
    RtPixelRect area = region->area;
    RtImage *piece =
        rt_image_create(area.width * scale, area.height * scale, scale, sheet->format, sheet->budget, error);
    if (!piece) {
        return NULL;
    }
    rt_image_fetch(sheet);
    int width = rt_min(piece->width, sheet->width - area.x * scale);
    int height = rt_min(piece->height, sheet->height - area.y * scale);
    for (int y = 0; width > 0 && y < height; y++) {
        memcpy(rt_image_at(piece, 0, y), rt_image_at(sheet, area.x * scale, area.y * scale + y),
               (size_t)width * sizeof(RtPixel));
    }
    piece->starts_blank = false;
    piece->premultiplied = sheet->premultiplied;
    return piece;
}

RtImage *rt_region_picture(lua_State *L, int index, const char *caller) {
    RegionObject *region = lua_touserdata(L, index);
    if (region->sheet && (!region->piece || region->version != region->sheet->resource.version)) {
        RtError error;
        RtImage *piece = cut_piece(region, &error);
        if (!piece) {
            rt_raise(L, "%s: %s", caller, error.message);
        }
        if (region->piece) {
            rt_drawer_keep_image(rt_drawer_of(L), region->piece, true);
            rt_image_replace(region->piece, piece);
        } else {
            region->piece = piece;
        }
        region->version = region->sheet->resource.version;
    }
    return region->piece;
}

static int check_whole(lua_State *L, int index, const char *name, int least) {
    double number = luaL_checknumber(L, index);
    if (!(number >= least && number <= RT_LARGEST_IMAGE && number == floor(number))) {
        rt_raise(L, "region: %s must be a whole number from %d to %d, got %g", name, least, RT_LARGEST_IMAGE, number);
    }
    return (int)number;
}

// Pushes the table of a picture's regions by their areas. The picture is at index 1.
static void push_known_regions(lua_State *L) {
    lua_pushvalue(L, 1);
    if (lua_rawget(L, lua_upvalueindex(1)) == LUA_TNIL) {
        lua_pop(L, 1);
        rt_push_weak_table(L, "v");
        lua_pushvalue(L, 1);
        lua_pushvalue(L, -2);
        lua_rawset(L, lua_upvalueindex(1));
    }
}

// reticle.region(picture, x, y, width, height) -> region. Asking again gives the same one, so a frame may.
static int l_region(lua_State *L) {
    lua_settop(L, 5);
    luaL_argexpected(L, lua_isuserdata(L, 1) || lua_type(L, 1) == LUA_TSTRING, 1, "picture");
    RtPixelRect area;
    area.x = check_whole(L, 2, "x", 0);
    area.y = check_whole(L, 3, "y", 0);
    area.width = check_whole(L, 4, "width", 1);
    area.height = check_whole(L, 5, "height", 1);
    lua_Integer key =
        (lua_Integer)area.x << 48 | (lua_Integer)area.y << 32 | (lua_Integer)area.width << 16 | area.height;
    push_known_regions(L);
    lua_rawgeti(L, -1, key);
    const RtImage *sheet = rt_check_picture(L, 1, "region");
    RegionObject *region = rt_test_object(L, 7, &rt_region_type);
    if (region && (region->sheet == sheet || rt_test_object(L, 1, &rt_region_type))) {
        lua_settop(L, 7);
        return 1;
    }
    if (sheet &&
        (area.x + area.width > sheet->width / sheet->scale || area.y + area.height > sheet->height / sheet->scale)) {
        rt_raise(L, "region: %d by %d at (%d, %d) reaches outside the picture, which is %d by %d", area.width,
                 area.height, area.x, area.y, sheet->width / sheet->scale, sheet->height / sheet->scale);
    }
    rt_report_pixels(L, area.width, area.height);
    region = rt_new_object(L, &rt_region_type, sizeof *region, 0);
    const RegionObject *outer = rt_test_object(L, 1, &rt_region_type);
    region->area = area;
    region->area.x += outer ? outer->area.x : 0;
    region->area.y += outer ? outer->area.y : 0;
    region->sheet = rt_image_retain(outer ? outer->sheet : rt_check_picture(L, 1, "region"));
    lua_pushvalue(L, -1);
    lua_rawseti(L, 6, key);
    return 1;
}

static int l_index(lua_State *L) {
    static const char *const names[] = {"x", "y", "width", "height"};
    const RtPixelRect *area = &((RegionObject *)rt_check_object(L, 1, &rt_region_type))->area;
    int field = RT_FIND_KEY(L, 2, names);
    field < 0 ? lua_pushnil(L) : lua_pushinteger(L, (int[]){area->x, area->y, area->width, area->height}[field]);
    return 1;
}

void rt_open_regions(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", l_index}, {NULL, NULL}};
    rt_define_type(L, &rt_region_type, methods);
    rt_api_push_reticle(L);
    rt_push_weak_table(L, "k");
    lua_pushcclosure(L, l_region, 1);
    lua_setfield(L, -2, "region");
    lua_pop(L, 2);
}
