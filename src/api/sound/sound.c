// sound() in all its forms, and soundBufferSize().
#include "api/sound/sound.h"

#include "audio/patch_text.h"
#include "audio/presets.h"
#include "base/numbers.h"

#define MOST_CACHE_MEGABYTES (sizeof(size_t) > 4 ? 1 << 20 : 4095)

// Every form that plays ends with `volume, pitch, pan, loop`, so it has this many arguments at most.
enum {
    MOST_ARGUMENTS = 6
};

// Leaves room for the arguments that were left out, and pushes the result above them. Nothing may allocate in Lua
// between finding a clip and playing it, so this comes first.
static uint64_t *push_result(lua_State *L) {
    lua_settop(L, MOST_ARGUMENTS);
    return rt_push_soundsource(L);
}

// Returns the id of the voice.
static uint64_t play(lua_State *L, RtClip *clip, int volume_index) {
    RtPlayback playback = {
        .volume = rt_number_or(L, volume_index, 1),
        .pitch = rt_number_or(L, volume_index + 1, 1),
        .pan = rt_number_or(L, volume_index + 2, 0),
        .looping = lua_toboolean(L, volume_index + 3),
    };
    return rt_mixer_play(&rt_api(L)->sound->mixer, clip, playback)->id;
}

static int play_patch(lua_State *L, RtPatch patch, int volume_index) {
    uint64_t *voice = push_result(L);
    rt_api(L)->sound->last_patch = patch;
    *voice = play(L, rt_clip_for_patch(L, &patch), volume_index);
    return 1;
}

static int play_preset(lua_State *L, const char *name) {
    RtSoundApi *sound = rt_api(L)->sound;
    // A preset uses the same generator, so an unmixed number would give the last sound, shifted by one.
    uint32_t seed = lua_isnumber(L, 2) ? (uint32_t)rt_check_int(L, 2) : rt_random_next(&sound->seeds) ^ 0x2AAAAAAA;
    return play_patch(L, rt_preset_patch(name, seed, &sound->last_patch), 3);
}

static int play_recording(lua_State *L) {
    uint64_t *voice = push_result(L);
    RtAssetClip found = {.clip = rt_test_soundbuffer(L, 1)};
    if (!found.clip) {
        found = rt_clip_for_asset(L, 1, false);
    }
    if (found.clip) {
        *voice = play(L, found.clip, 2);
    } else if (found.missing) {
        lua_pushnil(L);
    }
    return 1;
}

static RtPatch check_patch_text(lua_State *L, int index) {
    size_t size;
    const char *text = luaL_checklstring(L, index, &size);
    return rt_patch_decode(text, size);
}

static int encode(lua_State *L) {
    luaL_checktype(L, 2, LUA_TTABLE);
    RtPatch patch = rt_to_patch(L, 2);
    char text[RT_PATCH_TEXT_SIZE];
    rt_patch_encode(&patch, text);
    lua_pushstring(L, text);
    return 1;
}

static int decode(lua_State *L) {
    RtPatch patch = check_patch_text(L, 2);
    rt_push_patch(L, &patch);
    return 1;
}

// sound(asset | soundbuffer | parameters, ...), sound(preset, seed, ...), sound(DATA, text, ...) -> soundsource
// sound(ENCODE, parameters) -> text; sound(DECODE, text) -> parameters
static int l_sound(lua_State *L) {
    const char *form = lua_isnone(L, 1) ? "random" : rt_string_or_empty(L, 1);
    if (rt_is_preset(form)) {
        return play_preset(L, form);
    }
    enum {
        DATA,
        ENCODE,
        DECODE
    };
    static const char *const forms[] = {[DATA] = "data", [ENCODE] = "encode", [DECODE] = "decode"};
    switch (RT_FIND_NAME(form, forms)) {
    case DATA:
        return play_patch(L, check_patch_text(L, 2), 3);
    case ENCODE:
        return encode(L);
    case DECODE:
        return decode(L);
    default:
        return lua_istable(L, 1) ? play_patch(L, rt_to_patch(L, 1), 2) : play_recording(L);
    }
}

// soundBufferSize(megabytes); soundBufferSize() -> limit, used
static int l_sound_buffer_size(lua_State *L) {
    RtClipCache *cache = &rt_api(L)->sound->generated;
    if (lua_isnoneornil(L, 1)) {
        lua_pushnumber(L, (double)cache->limit / RT_MEGABYTE);
        lua_pushnumber(L, (double)cache->used / RT_MEGABYTE);
        return 2;
    }
    rt_cache_set_limit(cache, (size_t)ceil(rt_clamp(luaL_checknumber(L, 1), 0, MOST_CACHE_MEGABYTES) * RT_MEGABYTE));
    return 0;
}

void rt_open_sound(lua_State *L) {
    static const luaL_Reg functions[] = {{"sound", l_sound}, {"soundBufferSize", l_sound_buffer_size}, {0}};
    static const RtConstant waves[] = {
        {"SOUND_SQUAREWAVE", RT_WAVE_SQUARE},
        {"SOUND_SAWTOOTH", RT_WAVE_SAWTOOTH},
        {"SOUND_SINEWAVE", RT_WAVE_SINE},
        {"SOUND_NOISE", RT_WAVE_NOISE},
        {0},
    };
    static const char *const forms[][2] = {
        {"SOUND_BLIT", "blit"},     {"SOUND_EXPLODE", "explode"}, {"SOUND_HIT", "hit"},       {"SOUND_JUMP", "jump"},
        {"SOUND_PICKUP", "pickup"}, {"SOUND_POWERUP", "powerup"}, {"SOUND_RANDOM", "random"}, {"SOUND_SHOOT", "shoot"},
        {"DATA", "data"},           {"ENCODE", "encode"},         {"DECODE", "decode"},
    };
    rt_set_globals(L, functions, waves);
    lua_pushglobaltable(L);
    rt_set_strings(L, forms, RT_COUNT(forms));
    lua_pop(L, 1);
}
