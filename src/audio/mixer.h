// The sounds that are playing. Their progress follows the game's clock, never the device's, so a program sees the
// same with loudspeakers, without them, and in a replay.
#pragma once
#include "audio/speaker.h"

#define RT_EFFECT_VOICES 32

typedef enum RtMixerOutput {
    RT_MIXER_SILENT,
    RT_MIXER_DEVICE, // opened for the first sound, and again if it goes away; silent while there is none
    RT_MIXER_LOOPBACK,
} RtMixerOutput;

typedef enum RtControl {
    RT_CONTROL_VOLUME,
    RT_CONTROL_PITCH,
    RT_CONTROL_PAN,
    RT_CONTROL_COUNT,
} RtControl;

typedef struct RtRamp {
    double target;
    double seconds_left; // 0 when there is no ramp
} RtRamp;

// One sound as it plays. Change it only through the functions below.
typedef struct RtVoice {
    uint64_t id;  // counts up from 1 as sounds start
    RtClip *clip; // NULL once it has ended
    double time;  // seconds into the clip
    RtPlayback playback;
    RtRamp ramps[RT_CONTROL_COUNT];
} RtVoice;

// Set `output` in a zeroed mixer, and it is ready.
typedef struct RtMixer {
    RtMixerOutput output;
    RtSpeaker *speaker; // NULL until the first sound, and while there is no device
    double retry_in;    // seconds before a device is looked for again
    bool paused;
    uint64_t last_id;
    RtVoice voices[RT_EFFECT_VOICES + 1]; // the last is the music's
} RtMixer;

void rt_mixer_close(RtMixer *mixer);

// Starts an effect. When every voice is busy, the one that started first is cut off. Retains the clip.
RtVoice *rt_mixer_play(RtMixer *mixer, RtClip *clip, RtPlayback playback);
// Starts a track, in place of any other.
RtVoice *rt_mixer_play_music(RtMixer *mixer, RtClip *clip, RtPlayback playback);
// The voice with this id, or NULL once its sound has ended.
RtVoice *rt_mixer_find(RtMixer *mixer, uint64_t id);

// Moves every voice and ramp on.
void rt_mixer_advance(RtMixer *mixer, double seconds);
// Holds the loudspeakers, for while the game's clock stands still.
void rt_mixer_set_paused(RtMixer *mixer, bool paused);
// Loops and music from this file go on with its new contents, unless those cannot be decoded.
void rt_mixer_reload(RtMixer *mixer, const char *path);

// Any number is accepted, and is brought into its range.
void rt_voice_adjust(RtMixer *mixer, RtVoice *voice, RtPlayback playback);
void rt_voice_seek(RtMixer *mixer, RtVoice *voice, double seconds);
void rt_voice_stop(RtMixer *mixer, RtVoice *voice);
// Moves a control steadily to `target`, in place of any earlier ramp of it.
void rt_voice_ramp(RtMixer *mixer, RtVoice *voice, RtControl control, double target, double seconds);
// Leaves a control where its ramp has brought it.
void rt_voice_cancel_ramp(RtVoice *voice, RtControl control);
