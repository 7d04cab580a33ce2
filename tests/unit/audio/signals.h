// Makes and measures the tones that the audio tests use.
#pragma once
#include "audio/clip.h"
#include "base/numbers.h"
#include "check.h"
#include "platform/file.h"

#include <sndfile.h>
#include <unistd.h>

enum {
    RATE = 44100
};

// A sine of height 0.25 in each channel. It doubles in pitch at `change` seconds. A channel of 0 Hz is silent.
typedef struct Tone {
    int channels;
    double hertz[2];
    double seconds, change;
} Tone;

static inline RtClip *make_tone(Tone tone) {
    RtClip *clip = rt_clip_new(tone.channels, RATE, (int64_t)(tone.seconds * RATE), NULL, NULL);
    for (int64_t i = 0; i < clip->frames * tone.channels; i++) {
        int64_t frame = i / tone.channels;
        double time = (double)frame / RATE;
        double hertz = tone.hertz[i % tone.channels] * (tone.change > 0 && time >= tone.change ? 2 : 1);
        clip->samples[i] = rt_to_sample(0.25 * sin(2 * RT_PI * hertz * time));
    }
    return clip;
}

static inline void write_tone(const char *path, int format, Tone tone) {
    RtClip *clip = make_tone(tone);
    SNDFILE *file =
        sf_open(path, SFM_WRITE, &(SF_INFO){.samplerate = RATE, .channels = tone.channels, .format = format});
    assert_non_null(file);
    // Given integers, libsndfile 1.2 writes a stereo MP3 from uninitialised memory.
    size_t count = (size_t)clip->frames * tone.channels;
    float *levels = rt_alloc(count, sizeof *levels);
    for (size_t i = 0; i < count; i++) {
        levels[i] = (float)clip->samples[i] / 32768;
    }
    sf_writef_float(file, levels, clip->frames);
    free(levels);
    sf_close(file);
    rt_clip_release(clip);
}

// Group fixtures: the tests run in a folder of their own.
static inline int enter_scratch_folder(void **folder) {
    *folder = rt_folder_make_temporary(NULL);
    return chdir(*folder);
}

static inline int remove_scratch_folder(void **folder) {
    rt_remove_tree(*folder, NULL);
    free(*folder);
    return 0;
}
