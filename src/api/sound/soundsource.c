// soundsource: a handle on a sound that is playing. It owns nothing, and is inert once the sound has ended.
#include "api/sound/sound.h"

typedef struct Soundsource {
    const RtType *type;
    uint64_t voice;
} Soundsource;

static const RtType soundsource_type = {.name = "soundsource"};

uint64_t *rt_push_soundsource(lua_State *L) {
    Soundsource *source = rt_new_object(L, &soundsource_type, sizeof *source, 0);
    return &source->voice;
}

static RtMixer *mixer_of(lua_State *L) {
    return &rt_api(L)->sound->mixer;
}

// The voice of the first argument, or NULL.
static RtVoice *check_voice(lua_State *L) {
    const Soundsource *source = rt_check_object(L, 1, &soundsource_type);
    return rt_mixer_find(mixer_of(L), source->voice);
}

// One of its pointers is set, or neither if there is no such field.
typedef struct Field {
    const char *name;
    double *number;
    bool *boolean;
} Field;

static Field find_field(RtPlayback *playback, const char *key) {
    const Field fields[] = {
        {"volume", .number = &playback->volume},  {"pitch", .number = &playback->pitch},
        {"pan", .number = &playback->pan},        {"looping", .boolean = &playback->looping},
        {"paused", .boolean = &playback->paused}, {"muted", .boolean = &playback->muted},
    };
    int found = RT_FIND_NAME(key, fields);
    return found >= 0 ? fields[found] : (Field){0};
}

bool rt_push_playback_field(lua_State *L, const RtVoice *voice, const char *key) {
    RtPlayback playback = voice ? voice->playback : (RtPlayback){0};
    Field field = find_field(&playback, key);
    if (field.number) {
        lua_pushnumber(L, *field.number);
    } else if (field.boolean) {
        lua_pushboolean(L, *field.boolean);
    }
    return field.name != NULL;
}

bool rt_set_playback_field(lua_State *L, RtVoice *voice, const char *key, int index) {
    RtPlayback playback = voice ? voice->playback : (RtPlayback){0};
    Field field = find_field(&playback, key);
    if (field.number) {
        *field.number = rt_number_or(L, index, *field.number);
    } else if (field.boolean) {
        *field.boolean = lua_toboolean(L, index);
    }
    if (voice) {
        rt_voice_adjust(mixer_of(L), voice, playback);
    }
    return field.name != NULL;
}

// source.volume, .pitch, .pan, .looping, .paused, .muted, .playing
static int l_index(lua_State *L) {
    const RtVoice *voice = check_voice(L);
    const char *key = rt_string_or_empty(L, 2);
    if (strcmp(key, "playing") == 0) {
        lua_pushboolean(L, voice != NULL);
    } else if (!rt_push_playback_field(L, voice, key)) {
        lua_getfield(L, lua_upvalueindex(1), key);
    }
    return 1;
}

// source.FIELD = value
static int l_newindex(lua_State *L) {
    rt_set_playback_field(L, check_voice(L), rt_string_or_empty(L, 2), 3);
    return 0;
}

// source:stop()
static int l_stop(lua_State *L) {
    RtVoice *voice = check_voice(L);
    if (voice) {
        rt_voice_stop(mixer_of(L), voice);
    }
    return 0;
}

// source:rewind()
static int l_rewind(lua_State *L) {
    RtVoice *voice = check_voice(L);
    if (voice) {
        rt_voice_seek(mixer_of(L), voice, 0);
    }
    return 0;
}

static int start_ramp(lua_State *L, RtControl control) {
    RtVoice *voice = check_voice(L);
    double target = luaL_checknumber(L, 2);
    if (voice) {
        rt_voice_ramp(mixer_of(L), voice, control, target, rt_number_or(L, 3, 0));
    }
    return 0;
}

static int cancel_ramp(lua_State *L, RtControl control) {
    RtVoice *voice = check_voice(L);
    if (voice) {
        rt_voice_cancel_ramp(voice, control);
    }
    return 0;
}

// source:fadeTo(volume, seconds)
static int l_fade_to(lua_State *L) {
    return start_ramp(L, RT_CONTROL_VOLUME);
}

// source:pitchTo(pitch, seconds)
static int l_pitch_to(lua_State *L) {
    return start_ramp(L, RT_CONTROL_PITCH);
}

// source:panTo(pan, seconds)
static int l_pan_to(lua_State *L) {
    return start_ramp(L, RT_CONTROL_PAN);
}

// source:stopFade()
static int l_stop_fade(lua_State *L) {
    return cancel_ramp(L, RT_CONTROL_VOLUME);
}

// source:stopPitch()
static int l_stop_pitch(lua_State *L) {
    return cancel_ramp(L, RT_CONTROL_PITCH);
}

// source:stopPan()
static int l_stop_pan(lua_State *L) {
    return cancel_ramp(L, RT_CONTROL_PAN);
}

// source:stopActions()
static int l_stop_actions(lua_State *L) {
    for (RtControl control = 0; control < RT_CONTROL_COUNT; control++) {
        cancel_ramp(L, control);
    }
    return 0;
}

void rt_open_soundsource(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"__index", l_index},    {"__newindex", l_newindex},      {"stop", l_stop},
        {"rewind", l_rewind},    {"fadeTo", l_fade_to},           {"pitchTo", l_pitch_to},
        {"panTo", l_pan_to},     {"stopFade", l_stop_fade},       {"stopPitch", l_stop_pitch},
        {"stopPan", l_stop_pan}, {"stopActions", l_stop_actions}, {0},
    };
    rt_define_type(L, &soundsource_type, methods);
    lua_pop(L, 1);
}
