// Finds the samples for a patch or an asset, making or loading them only once.
#include "api/files/lookup.h"
#include "api/sound/sound.h"
#include "audio/stand_in.h"
#include "audio/synth.h"
#include "base/map.h"
#include "platform/file.h"

#include <stdio.h>

RtClip *rt_clip_for_patch(lua_State *L, const RtPatch *patch) {
    RtApi *api = rt_api(L);
    uint64_t key = rt_hash(patch, sizeof *patch, 0);
    RtClip *clip = rt_cache_find(&api->sound->generated, key);
    if (!clip) {
        RtError error;
        clip = rt_synthesise(patch, api->budget, &error);
        if (!clip) {
            rt_raise(L, "sound: %s", error.message);
        }
        rt_cache_add(&api->sound->generated, key, clip);
    }
    return clip;
}

// A program can rewrite a sound file itself, and live reload does not report that.
static uint64_t file_key(const char *path) {
    return rt_hash(path, strlen(path), rt_file_stamp(path));
}

static RtClip *make_clip(lua_State *L, const RtAssetFile *file, bool is_music, RtError *error) {
    RtBudget *budget = rt_api(L)->budget;
    if (file->status == RT_ASSET_FOUND) {
        return rt_clip_load(file->path, budget, error);
    }
    rt_warn_stand_in(L, file);
    if (is_music) {
        return rt_stand_in_music(file->item, budget, error);
    }
    RtPatch patch = rt_stand_in_effect(file->item);
    return rt_synthesise(&patch, budget, error);
}

static RtClip *load(lua_State *L, const RtAssetFile *file, bool is_music, RtError *error) {
    RtClipCache *cache = &rt_api(L)->sound->loaded;
    bool found = file->status == RT_ASSET_FOUND;
    uint64_t key = found ? file_key(file->path) : rt_hash(file->name, strlen(file->name), is_music);
    RtClip *clip = rt_cache_find(cache, key);
    if (clip) {
        return clip;
    }
    clip = make_clip(L, file, is_music, error);
    if (clip) {
        rt_cache_add(cache, key, clip);
    }
    return clip;
}

RtAssetClip rt_clip_for_asset(lua_State *L, int index, bool is_music) {
    const char *caller = is_music ? "music" : "sound";
    if (lua_type(L, index) != LUA_TSTRING && !rt_is_asset_key(L, index)) {
        // Usually nil, from the key of a file that is not there.
        rt_api_warn(L, "%s: nothing to play (asset expected, got %s)", caller, luaL_typename(L, index));
        return (RtAssetClip){.missing = true};
    }
    RtAssetFile file;
    rt_find_asset(L, index, RT_ASSET_SOUND, &file);
    if (file.status == RT_ASSET_MISSING) {
        rt_api_warn(L, "%s: %s", caller, file.missing.message);
        return (RtAssetClip){.missing = true};
    }
    RtError error;
    RtAssetClip result = {.clip = load(L, &file, is_music, &error)};
    snprintf(result.name, sizeof result.name, "%s", file.name);
    if (!result.clip) {
        rt_api_warn(L, "%s: cannot play \"%s\": %s", caller, file.name, error.message);
    }
    return result;
}
