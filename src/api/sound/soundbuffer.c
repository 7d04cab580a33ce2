// soundbuffer: samples that a program has worked out itself.
#include "api/sound/sound.h"
#include "base/numbers.h"

// OpenAL's numbers, which Codea passes on.
enum {
    FORMAT_MONO8 = 4352,
    FORMAT_MONO16,
    FORMAT_STEREO8,
    FORMAT_STEREO16
};

typedef struct Soundbuffer {
    const RtType *type;
    RtClip *clip;
    int format;
} Soundbuffer;

static void finalize(RtApi *api, void *object) {
    (void)api;
    rt_clip_release(((Soundbuffer *)object)->clip);
}

static const RtType soundbuffer_type = {.name = "soundbuffer", .finalize = finalize};

RtClip *rt_test_soundbuffer(lua_State *L, int index) {
    const Soundbuffer *buffer = rt_test_object(L, index, &soundbuffer_type);
    return buffer ? buffer->clip : NULL;
}

// soundbuffer(data, format = FORMAT_MONO8, frequency = 44100) -> soundbuffer
static int l_soundbuffer(lua_State *L) {
    size_t size;
    const char *data = luaL_checklstring(L, 1, &size);
    int format = rt_opt_int(L, 2, FORMAT_MONO8);
    int rate = rt_opt_int(L, 3, 44100);
    if (size == 0) { // programs make an empty one with any numbers, to get at its metatable
        format = (int)rt_clamp(format, FORMAT_MONO8, FORMAT_STEREO16);
        rate = (int)rt_clamp(rate, 1, RT_HIGHEST_SAMPLE_RATE);
    }
    if (format < FORMAT_MONO8 || format > FORMAT_STEREO16) {
        rt_raise(L, "soundbuffer: format must be FORMAT_MONO8, _MONO16, _STEREO8 or _STEREO16, got %d", format);
    }
    if (rate < 1 || rate > RT_HIGHEST_SAMPLE_RATE) {
        rt_raise(L, "soundbuffer: frequency must be from 1 to %d samples a second, got %d", RT_HIGHEST_SAMPLE_RATE,
                 rate);
    }
    int bits = format == FORMAT_MONO8 || format == FORMAT_STEREO8 ? 8 : 16;
    int channels = format >= FORMAT_STEREO8 ? 2 : 1;

    Soundbuffer *buffer = rt_new_object(L, &soundbuffer_type, sizeof *buffer, 0);
    RtError error;
    buffer->format = format;
    buffer->clip = rt_clip_from_pcm(data, size, bits, channels, rate, rt_api(L)->budget, &error);
    if (!buffer->clip) {
        rt_raise(L, "soundbuffer: %s", error.message);
    }
    rt_report_memory(L, rt_clip_bytes(buffer->clip));
    return 1;
}

// buffer.format, .frequency, .channels, .duration
static int l_index(lua_State *L) {
    const Soundbuffer *buffer = rt_check_object(L, 1, &soundbuffer_type);
    enum {
        FORMAT,
        FREQUENCY,
        CHANNELS,
        DURATION
    };
    static const char *const fields[] = {
        [FORMAT] = "format", [FREQUENCY] = "frequency", [CHANNELS] = "channels", [DURATION] = "duration"};
    if (!buffer->clip) {
        return 0;
    }
    switch (RT_FIND_KEY(L, 2, fields)) {
    case FORMAT:
        lua_pushinteger(L, buffer->format);
        return 1;
    case FREQUENCY:
        lua_pushinteger(L, buffer->clip->rate);
        return 1;
    case CHANNELS:
        lua_pushinteger(L, buffer->clip->channels);
        return 1;
    case DURATION:
        lua_pushnumber(L, rt_clip_seconds(buffer->clip));
        return 1;
    default:
        return 0;
    }
}

void rt_open_soundbuffer(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", l_index}, {0}};
    static const luaL_Reg functions[] = {{"soundbuffer", l_soundbuffer}, {0}};
    static const RtConstant formats[] = {
        {"FORMAT_MONO8", FORMAT_MONO8},
        {"FORMAT_MONO16", FORMAT_MONO16},
        {"FORMAT_STEREO8", FORMAT_STEREO8},
        {"FORMAT_STEREO16", FORMAT_STEREO16},
        {0},
    };
    rt_define_type(L, &soundbuffer_type, methods);
    lua_pop(L, 1);
    rt_set_globals(L, functions, formats);
}
