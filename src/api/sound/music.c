// music: a callable table whose fields are those of the one track that is playing.
#include "api/sound/sound.h"

#include <stdio.h>

enum {
    FIELD_TIME,
    FIELD_DURATION,
    FIELD_CHANNELS,
    FIELD_NAME
};
static const char *const fields[] = {
    [FIELD_TIME] = "currentTime", [FIELD_DURATION] = "duration", [FIELD_CHANNELS] = "channels", [FIELD_NAME] = "name"};

// NULL when there is no track.
static RtVoice *current_track(RtSoundApi *sound) {
    return rt_mixer_find(&sound->mixer, sound->music_voice);
}

// music.stop()
static int l_stop(lua_State *L) {
    RtSoundApi *sound = rt_api(L)->sound;
    RtVoice *track = current_track(sound);
    if (track) {
        rt_voice_stop(&sound->mixer, track);
    }
    return 0;
}

// music(asset, loop = false, volume = 1, pan = 0)
static int l_call(lua_State *L) {
    RtSoundApi *sound = rt_api(L)->sound;
    RtPlayback playback = {
        .looping = lua_toboolean(L, 3),
        .volume = rt_number_or(L, 4, 1),
        .pan = rt_number_or(L, 5, 0),
        .pitch = 1,
    };
    RtAssetClip found = rt_clip_for_asset(L, 2, true);
    if (!found.clip) {
        return l_stop(L);
    }
    sound->music_voice = rt_mixer_play_music(&sound->mixer, found.clip, playback)->id;
    snprintf(sound->music_name, sizeof sound->music_name, "%s", found.name);
    return 0;
}

// music.volume, .pan, .paused, .muted, .currentTime, .duration, .channels, .name
static int l_index(lua_State *L) {
    RtSoundApi *sound = rt_api(L)->sound;
    const RtVoice *track = current_track(sound);
    const char *key = rt_string_or_empty(L, 2);
    switch (RT_FIND_NAME(key, fields)) {
    case FIELD_TIME:
        lua_pushnumber(L, track ? track->time : 0);
        return 1;
    case FIELD_DURATION:
        lua_pushnumber(L, track ? rt_clip_seconds(track->clip) : 0);
        return 1;
    case FIELD_CHANNELS:
        lua_pushinteger(L, track ? track->clip->channels : 0);
        return 1;
    case FIELD_NAME:
        lua_pushstring(L, track ? sound->music_name : NULL);
        return 1;
    default:
        return rt_push_playback_field(L, track, key);
    }
}

// music.FIELD = value. Any other key is the program's own.
static int l_newindex(lua_State *L) {
    RtSoundApi *sound = rt_api(L)->sound;
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    RtVoice *track = current_track(sound);
    const char *key = rt_string_or_empty(L, 2);
    int field = RT_FIND_NAME(key, fields);
    if (field == FIELD_TIME && track) {
        rt_voice_seek(&sound->mixer, track, rt_number_or(L, 3, track->time));
    } else if (field < 0 && !rt_set_playback_field(L, track, key, 3)) {
        lua_rawset(L, 1);
    }
    return 0;
}

void rt_open_music(lua_State *L) {
    static const luaL_Reg functions[] = {{"stop", l_stop}, {0}};
    static const luaL_Reg metamethods[] = {{"__call", l_call}, {"__index", l_index}, {"__newindex", l_newindex}, {0}};
    luaL_newlib(L, functions);
    luaL_newlib(L, metamethods);
    lua_setmetatable(L, -2);
    lua_setglobal(L, "music");
}
