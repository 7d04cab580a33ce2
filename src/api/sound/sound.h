// What the files of the sound family share.
#pragma once
#include "api/bind.h"
#include "audio/cache.h"
#include "audio/mixer.h"
#include "audio/patch.h"
#include "audio/random.h"

#define RT_MEGABYTE (1024.0 * 1024.0)

typedef struct RtSoundApi {
    RtMixer mixer;
    RtClipCache generated, loaded;
    RtPatch last_patch;
    RtRandom seeds;       // for presets that are given none
    uint64_t music_voice; // an id
    char music_name[256];
} RtSoundApi;

void rt_open_sound(lua_State *L);
void rt_open_soundbuffer(lua_State *L);
void rt_open_soundsource(lua_State *L);
void rt_open_music(lua_State *L);

// clips.c. A clip that these return belongs to a cache: play it before anything else can call Lua.

// Raises when memory runs out.
RtClip *rt_clip_for_patch(lua_State *L, const RtPatch *patch);

typedef struct RtAssetClip {
    RtClip *clip; // NULL after a warning
    bool missing; // there is no such asset, as opposed to one that cannot be decoded
    char name[256];
} RtAssetClip;

// The clip for the asset at `index`, or its stand-in.
RtAssetClip rt_clip_for_asset(lua_State *L, int index, bool is_music);

// patch_table.c: parameter tables, such as {Waveform = SOUND_NOISE, DecayTime = 0.2}.
RtPatch rt_to_patch(lua_State *L, int index);
void rt_push_patch(lua_State *L, const RtPatch *patch);

// soundbuffer.c. The samples of the soundbuffer at `index`, or NULL for any other value.
RtClip *rt_test_soundbuffer(lua_State *L, int index);

// soundsource.c

// Pushes a soundsource that stays inert until the id of a voice is stored through the result.
uint64_t *rt_push_soundsource(lua_State *L);

// Push, or set from the value at `index`, the field of a soundsource or of `music` that is called `key`. They return
// false if there is none. A NULL voice reads as 0 or false, and ignores what is set.
bool rt_push_playback_field(lua_State *L, const RtVoice *voice, const char *key);
bool rt_set_playback_field(lua_State *L, RtVoice *voice, const char *key, int index);
