#include "audio/mixer.h"

#include "base/numbers.h"

enum {
    MUSIC_VOICE = RT_EFFECT_VOICES
};

#define RETRY_TIME 2 // seconds between attempts to open a device

_Static_assert(MUSIC_VOICE < RT_SPEAKER_LINES, "each voice has a line of the speaker");

static double *control_value(RtPlayback *playback, RtControl control) {
    double *values[RT_CONTROL_COUNT] = {&playback->volume, &playback->pitch, &playback->pan};
    return values[control];
}

static double within_range(RtControl control, double value) {
    static const struct { double low, high, usual; } ranges[RT_CONTROL_COUNT] = {{0, 1, 0}, {0, 64, 1}, {-1, 1, 0}};
    return isnan(value) ? ranges[control].usual : rt_clamp(value, ranges[control].low, ranges[control].high);
}

static RtPlayback within_ranges(RtPlayback playback) {
    for (RtControl control = 0; control < RT_CONTROL_COUNT; control++) {
        double *value = control_value(&playback, control);
        *value = within_range(control, *value);
    }
    return playback;
}

static int line_of(const RtMixer *mixer, const RtVoice *voice) {
    return (int)(voice - mixer->voices);
}

// Whatever is playing goes on from where it has got to.
static void open_speaker(RtMixer *mixer) {
    if (mixer->speaker || mixer->output == RT_MIXER_SILENT || mixer->retry_in > 0) {
        return;
    }
    mixer->retry_in = RETRY_TIME;
    mixer->speaker = rt_speaker_open(mixer->output == RT_MIXER_LOOPBACK);
    if (!mixer->speaker) {
        return;
    }
    rt_speaker_set_paused(mixer->speaker, mixer->paused);
    for (RtVoice *voice = mixer->voices; voice < mixer->voices + RT_COUNT(mixer->voices); voice++) {
        if (voice->clip) {
            rt_voice_seek(mixer, voice, voice->time);
        }
    }
}

static void set_clip(RtVoice *voice, RtClip *clip) {
    RtClip *old = voice->clip;
    voice->clip = clip ? rt_clip_retain(clip) : NULL;
    rt_clip_release(old);
}

static RtVoice *start(RtMixer *mixer, RtVoice *voice, RtClip *clip, RtPlayback playback) {
    open_speaker(mixer);
    set_clip(voice, clip);
    *voice = (RtVoice){.id = ++mixer->last_id, .clip = clip, .playback = within_ranges(playback)};
    rt_voice_seek(mixer, voice, 0);
    return voice;
}

void rt_mixer_close(RtMixer *mixer) {
    rt_speaker_close(mixer->speaker);
    mixer->speaker = NULL;
    for (size_t i = 0; i < RT_COUNT(mixer->voices); i++) {
        set_clip(&mixer->voices[i], NULL);
    }
}

// Among idle voices too the oldest is best, since the device may still be playing the tail of a later one.
static bool is_better_to_reuse(const RtVoice *a, const RtVoice *b) {
    return !a->clip == !b->clip ? a->id < b->id : !a->clip;
}

RtVoice *rt_mixer_play(RtMixer *mixer, RtClip *clip, RtPlayback playback) {
    RtVoice *best = &mixer->voices[0];
    for (int i = 1; i < RT_EFFECT_VOICES; i++) {
        if (is_better_to_reuse(&mixer->voices[i], best)) {
            best = &mixer->voices[i];
        }
    }
    return start(mixer, best, clip, playback);
}

RtVoice *rt_mixer_play_music(RtMixer *mixer, RtClip *clip, RtPlayback playback) {
    return start(mixer, &mixer->voices[MUSIC_VOICE], clip, playback);
}

RtVoice *rt_mixer_find(RtMixer *mixer, uint64_t id) {
    for (size_t i = 0; i < RT_COUNT(mixer->voices); i++) {
        if (mixer->voices[i].clip && mixer->voices[i].id == id) {
            return &mixer->voices[i];
        }
    }
    return NULL;
}

static void advance_ramps(RtMixer *mixer, RtVoice *voice, double seconds) {
    for (RtControl control = 0; control < RT_CONTROL_COUNT; control++) {
        RtRamp *ramp = &voice->ramps[control];
        if (ramp->seconds_left > 0) {
            RtPlayback playback = voice->playback;
            double *value = control_value(&playback, control);
            double part = seconds / ramp->seconds_left;
            *value = part < 1 ? *value + (ramp->target - *value) * part : ramp->target;
            ramp->seconds_left = fmax(0, ramp->seconds_left - seconds);
            rt_voice_adjust(mixer, voice, playback);
        }
    }
}

static void advance_time(RtVoice *voice, double seconds) {
    double length = rt_clip_seconds(voice->clip);
    voice->time += seconds * voice->playback.pitch;
    if (voice->time < length) {
        return;
    }
    if (voice->playback.looping && length > 0) {
        voice->time = fmod(voice->time, length);
    } else {
        set_clip(voice, NULL); // the device lags a little, and is left to finish by itself
    }
}

void rt_mixer_advance(RtMixer *mixer, double seconds) {
    if (mixer->speaker && !rt_speaker_is_connected(mixer->speaker)) {
        rt_speaker_close(mixer->speaker);
        mixer->speaker = NULL;
    }
    mixer->retry_in -= seconds;
    for (size_t i = 0; i < RT_COUNT(mixer->voices); i++) {
        RtVoice *voice = &mixer->voices[i];
        if (voice->clip) {
            open_speaker(mixer);
            advance_ramps(mixer, voice, seconds);
        }
        if (voice->clip && !voice->playback.paused) {
            advance_time(voice, seconds);
        }
    }
    if (mixer->speaker) {
        rt_speaker_feed(mixer->speaker);
    }
}

void rt_mixer_set_paused(RtMixer *mixer, bool paused) {
    mixer->paused = paused;
    if (mixer->speaker) {
        rt_speaker_set_paused(mixer->speaker, paused);
    }
}

void rt_mixer_reload(RtMixer *mixer, const char *path) {
    for (size_t i = 0; i < RT_COUNT(mixer->voices); i++) {
        RtVoice *voice = &mixer->voices[i];
        bool lasting = voice->clip && (voice->playback.looping || i == MUSIC_VOICE);
        RtClip *clip =
            lasting && rt_clip_is_from(voice->clip, path) ? rt_clip_load(path, voice->clip->budget, NULL) : NULL;
        if (clip) {
            set_clip(voice, clip);
            rt_voice_seek(mixer, voice, fmod(voice->time, rt_clip_seconds(clip)));
            rt_clip_release(clip);
        }
    }
}

void rt_voice_adjust(RtMixer *mixer, RtVoice *voice, RtPlayback playback) {
    voice->playback = within_ranges(playback);
    if (mixer->speaker) {
        rt_speaker_adjust(mixer->speaker, line_of(mixer, voice), voice->playback);
    }
}

void rt_voice_seek(RtMixer *mixer, RtVoice *voice, double seconds) {
    RtClip *clip = voice->clip;
    voice->time = rt_clamp(seconds, 0, rt_clip_seconds(clip));
    if (mixer->speaker) {
        int64_t first = (int64_t)fmax(0, fmin(voice->time * clip->rate, (double)clip->frames - 1));
        rt_speaker_play(mixer->speaker, line_of(mixer, voice), clip, first, voice->playback);
    }
}

void rt_voice_stop(RtMixer *mixer, RtVoice *voice) {
    set_clip(voice, NULL);
    if (mixer->speaker) {
        rt_speaker_stop(mixer->speaker, line_of(mixer, voice));
    }
}

void rt_voice_ramp(RtMixer *mixer, RtVoice *voice, RtControl control, double target, double seconds) {
    voice->ramps[control] = (RtRamp){within_range(control, target), seconds > 0 ? seconds : 0};
    if (voice->ramps[control].seconds_left == 0) {
        RtPlayback playback = voice->playback;
        *control_value(&playback, control) = target;
        rt_voice_adjust(mixer, voice, playback);
    }
}

void rt_voice_cancel_ramp(RtVoice *voice, RtControl control) {
    voice->ramps[control].seconds_left = 0;
}
