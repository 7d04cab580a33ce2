// craft.model(asset). Each file is read once, into an original whose geometry its models share. When the file changes,
// so do the models that have not been edited.
#include "api/craft/craft.h"
#include "api/files/files.h"
#include "api/files/lookup.h"
#include "craft/import.h"
#include "craft/stand_ins/models.h"
#include "gfx/codec.h"

#define ORIGINALS "reticle.craft.originals" // by asset key or name
#define LOADED "reticle.craft.loaded"       // each model to the original that it came from

typedef struct Original {
    RtCraftObject object;
    RtCraftModel *model;
    char *name, *path; // for messages, and in the sandbox. A stand-in has no path
    RtStrings files;   // that it was read from
    RtError warning;   // of a picture that could not be read; or empty
} Original;

static const RtCraftClass original_class = {RT_CRAFT_TYPE("model file")};

static void clear_original(void *object) {
    Original *original = object;
    rt_craft_release(original->model);
    free(original->name);
    free(original->path);
    rt_strings_free(&original->files);
}

static RtImage *decode(Original *original, const RtModelPicture *picture) {
    RtError error = {"it is missing, or outside the project"};
    RtImage *image = picture->bytes ? rt_image_decode_texture(picture->bytes, picture->size, picture->opaque,
                                                              original->object.budget, &error)
                                    : NULL;
    if (!image) {
        rt_fail(&original->warning, "craft.model: cannot read the picture \"%s\" of \"%s\": %s", picture->name,
                original->name, error.message);
    }
    return image;
}

// A new model from the original's file, or NULL. It calls no Lua.
static RtCraftModel *read_file(lua_State *L, Original *original, RtError *error) {
    RtBudget *budget = original->object.budget;
    RtModel file = {0};
    bool is_read = rt_model_read(&file, rt_files_sandbox(L), original->path, budget->limit / 2, error);
    RtCraftModel *model = is_read ? rt_craft_model_create(budget, error) : NULL;
    if (model) {
        RtImage **pictures = rt_alloc(file.pictures.count + 1, sizeof(RtImage *));
        for (size_t i = 0; i < file.pictures.count; i++) {
            pictures[i] = decode(original, &file.pictures.items[i]);
        }
        if (!rt_craft_model_import(model, &file, pictures, error)) {
            rt_craft_release(model);
            model = NULL;
        }
        for (size_t i = 0; i < file.pictures.count; i++) {
            rt_image_release(pictures[i]);
        }
        free((void *)pictures);
        RtStrings earlier = original->files;
        original->files = file.files;
        file.files = earlier;
    }
    rt_model_free(&file);
    return model;
}

static void push_new_original(lua_State *L, int asset) {
    RtAssetFile file;
    rt_find_asset(L, asset, RT_ASSET_MODEL, &file);
    if (file.status == RT_ASSET_MISSING && !file.in_dropbox) {
        rt_raise(L, "craft.model: %s", file.missing.message);
    }
    if (file.status == RT_ASSET_BUILT_IN) {
        rt_warn_stand_in(L, &file);
    } else if (file.status == RT_ASSET_MISSING) {
        rt_api_warn(L, "craft.model: %s, so a stand-in is used", file.missing.message);
    }
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &original_class);
    Original *original =
        rt_craft_fill(L, handle, rt_craft_create(sizeof *original, clear_original, rt_api(L)->budget, &error), &error);
    original->name = rt_strdup(file.name);
    original->path = file.status == RT_ASSET_FOUND ? rt_strdup(file.seen_path) : NULL;
    original->model = original->path ? read_file(L, original, &error)
                                     : rt_stand_in_model(file.pack, file.item, rt_api(L)->budget, &error);
    if (!original->model) {
        rt_raise(L, "craft.model: cannot read \"%s\": %s", file.name, error.message);
    }
    if (*original->warning.message) {
        rt_api_warn(L, "%s", original->warning.message);
    }
}

void rt_craft_load_model(lua_State *L, int asset) {
    int model = lua_gettop(L);
    rt_craft_push_table(L, ORIGINALS, NULL);
    lua_pushvalue(L, asset);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        push_new_original(L, asset);
        lua_pushvalue(L, asset);
        lua_pushvalue(L, -2);
        lua_rawset(L, model + 1);
    }
    const Original *original = rt_craft_check(L, -1, &original_class);
    RtError error;
    if (!rt_craft_model_copy(rt_craft_check(L, model, &rt_model_class), original->model, &error)) {
        rt_raise(L, "craft.model: %s", error.message);
    }
    rt_craft_push_table(L, LOADED, "k");
    lua_pushvalue(L, model);
    lua_pushvalue(L, -3);
    lua_rawset(L, -3);
    lua_settop(L, model);
}

static bool was_read_from(const Original *original, const char *path) {
    bool found = false;
    rt_array_each (file, &original->files) {
        found |= strcmp(*file, path) == 0;
    }
    return found;
}

// For the original on top of the stack, and the table LOADED at `loaded`.
static bool read_again(lua_State *L, int loaded, Original *original, RtError *error) {
    RtCraftModel *fresh = read_file(L, original, error);
    if (!fresh) {
        return rt_fail(error, "cannot read \"%s\": %s", original->name, error->message);
    }
    for (lua_pushnil(L); lua_next(L, loaded); lua_pop(L, 1)) {
        RtCraftModel *model = rt_craft_test(L, -2, &rt_model_class);
        if (model && lua_rawequal(L, -1, -3)) {
            rt_craft_model_follow(model, original->model, fresh);
        }
    }
    rt_craft_release(original->model);
    original->model = fresh;
    return true;
}

void rt_craft_models_file_changed(lua_State *L, const char *path) {
    rt_craft_push_table(L, LOADED, "k");
    int loaded = lua_gettop(L);
    rt_craft_push_table(L, ORIGINALS, NULL);
    RtError error;
    bool all_read = true;
    for (lua_pushnil(L); lua_next(L, loaded + 1); lua_pop(L, 1)) {
        Original *original = rt_craft_test(L, -1, &original_class);
        if (original && was_read_from(original, path)) {
            all_read &= read_again(L, loaded, original, &error);
        }
    }
    lua_pop(L, 2);
    if (!all_read) {
        rt_api_warn(L, "craft.model: %s; keeping the old model", error.message);
    }
}
