// The sound device; speaker.c implements it on OpenAL. It only takes orders: nothing that the device does comes back to
// a program.
#pragma once
#include "audio/clip.h"

#define RT_SPEAKER_LINES 33
#define RT_LOOPBACK_RATE 44100

typedef struct RtSpeaker RtSpeaker;

// How one line plays its clip.
typedef struct RtPlayback {
    double volume; // 0..1
    double pitch;  // a factor on the clip's rate
    double pan;    // -1 (left) to 1
    bool looping, paused, muted;
} RtPlayback;

// Opens the default sound device, or with `loopback` one that mixes into rt_speaker_render. NULL if there is none.
RtSpeaker *rt_speaker_open(bool loopback);
// Accepts NULL.
void rt_speaker_close(RtSpeaker *speaker);

// False once the device has gone, as when headphones are unplugged. Such a speaker can only be closed.
bool rt_speaker_is_connected(const RtSpeaker *speaker);

// Plays `clip` from the frame `first`, in place of whatever the line at `index` was playing, and retains it.
void rt_speaker_play(RtSpeaker *speaker, int index, RtClip *clip, int64_t first, RtPlayback playback);
void rt_speaker_adjust(RtSpeaker *speaker, int index, RtPlayback playback);
void rt_speaker_stop(RtSpeaker *speaker, int index);
// Holds every line, whatever its own playback says.
void rt_speaker_set_paused(RtSpeaker *speaker, bool paused);

// Decodes more of each long clip. Call it at least once a second.
void rt_speaker_feed(RtSpeaker *speaker);

// Mixes the next `frames` frames of a loopback speaker, as pairs of left and right.
void rt_speaker_render(RtSpeaker *speaker, float *levels, int frames);
