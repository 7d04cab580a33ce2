#include "audio/speaker.h"

#include "audio/stream.h"
#include "base/numbers.h"
#include "platform/stderr.h"

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>
#include <stdlib.h>
#include <string.h>

#define LONGEST_WHOLE_CLIP (1 << 20) // frames that go to OpenAL at once. A longer clip is streamed

// How far from straight ahead OpenAL must have a channel of each kind of clip, to play it on one side alone.
#define MONO_ANGLE (RT_PI / 3)
#define STEREO_ANGLE (RT_PI / 6)

typedef struct Line {
    ALuint source;
    ALuint buffers[RT_CHUNKS_AHEAD];
    RtClip *clip; // NULL when idle
    RtPlayback playback;

    bool streaming;
    RtClipStream stream;
    int next_buffer;
} Line;

struct RtSpeaker {
    ALCdevice *device;
    ALCcontext *context;
    bool paused;
    Line lines[RT_SPEAKER_LINES];
};

static ALint source_value(const Line *line, ALenum name) {
    ALint value = 0;
    alGetSourcei(line->source, name, &value);
    return value;
}

static void fill_buffer(ALuint buffer, const RtClip *clip, const int16_t *samples, size_t frames) {
    alBufferData(buffer, clip->channels == 1 ? AL_FORMAT_MONO16 : AL_FORMAT_STEREO16, samples,
                 (ALsizei)(frames * clip->channels * sizeof *samples), clip->rate);
}

static void fill_queue(Line *line) {
    int16_t samples[2 * RT_CHUNK_FRAMES];
    for (int queued = source_value(line, AL_BUFFERS_QUEUED); queued < RT_CHUNKS_AHEAD; queued++) {
        size_t frames = rt_clip_stream_read(&line->stream, line->playback.looping, samples);
        if (frames == 0) {
            return;
        }
        fill_buffer(line->buffers[line->next_buffer], line->clip, samples, frames);
        alSourceQueueBuffers(line->source, 1, &line->buffers[line->next_buffer]);
        line->next_buffer = (line->next_buffer + 1) % RT_CHUNKS_AHEAD;
    }
}

static void follow_pause(const RtSpeaker *speaker, const Line *line) {
    ALint state = source_value(line, AL_SOURCE_STATE);
    if (speaker->paused || line->playback.paused) {
        alSourcePause(line->source);
    } else if (line->clip && (state == AL_INITIAL || state == AL_PAUSED)) {
        alSourcePlay(line->source);
    }
}

// A mono clip moves between the loudspeakers. Of a stereo clip, the far channel moves across to join the near one.
static void set_pan(const Line *line, double pan) {
    alSource3f(line->source, AL_POSITION, (float)sin(pan * MONO_ANGLE), 0, (float)-cos(pan * MONO_ANGLE));
    ALfloat anticlockwise[2] = {(float)(STEREO_ANGLE * fmin(1, 1 - 2 * pan)),
                                (float)(STEREO_ANGLE * fmax(-1, -1 - 2 * pan))};
    alSourcefv(line->source, AL_STEREO_ANGLES, anticlockwise);
}

// OpenAL has one current context for the whole process, and each run has a speaker of its own.
static Line *select_line(RtSpeaker *speaker, int index) {
    if (alcGetCurrentContext() != speaker->context) {
        alcMakeContextCurrent(speaker->context);
    }
    return &speaker->lines[index];
}

static bool connect_device(RtSpeaker *speaker, bool loopback) {
    static const ALCint real[] = {ALC_HRTF_SOFT, ALC_FALSE, 0};
    static const ALCint measured[] = {ALC_FORMAT_CHANNELS_SOFT,
                                      ALC_STEREO_SOFT,
                                      ALC_FORMAT_TYPE_SOFT,
                                      ALC_FLOAT_SOFT,
                                      ALC_FREQUENCY,
                                      RT_LOOPBACK_RATE,
                                      0};
    int saved_stderr = rt_stderr_silence();
    speaker->device = loopback ? alcLoopbackOpenDeviceSOFT(NULL) : alcOpenDevice(NULL);
    if (speaker->device) {
        speaker->context = alcCreateContext(speaker->device, loopback ? measured : real);
        if (!speaker->context) {
            alcCloseDevice(speaker->device);
        }
    }
    rt_stderr_restore(saved_stderr);
    return speaker->context != NULL;
}

RtSpeaker *rt_speaker_open(bool loopback) {
    RtSpeaker *speaker = rt_new(RtSpeaker);
    if (!connect_device(speaker, loopback)) {
        free(speaker);
        return NULL;
    }
    for (int i = 0; i < RT_SPEAKER_LINES; i++) {
        Line *line = select_line(speaker, i);
        alGenSources(1, &line->source);
        alGenBuffers(RT_CHUNKS_AHEAD, line->buffers);
        alSourcef(line->source, AL_ROLLOFF_FACTOR, 0);
    }
    return speaker;
}

void rt_speaker_close(RtSpeaker *speaker) {
    if (!speaker) {
        return;
    }
    for (int i = 0; i < RT_SPEAKER_LINES; i++) {
        rt_speaker_stop(speaker, i);
        alDeleteSources(1, &speaker->lines[i].source);
        alDeleteBuffers(RT_CHUNKS_AHEAD, speaker->lines[i].buffers);
    }
    alcMakeContextCurrent(NULL);
    alcDestroyContext(speaker->context);
    alcCloseDevice(speaker->device);
    free(speaker);
}

bool rt_speaker_is_connected(const RtSpeaker *speaker) {
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(speaker->device, ALC_CONNECTED, 1, &connected);
    return connected;
}

void rt_speaker_play(RtSpeaker *speaker, int index, RtClip *clip, int64_t first, RtPlayback playback) {
    rt_clip_retain(clip);
    rt_speaker_stop(speaker, index);
    Line *line = select_line(speaker, index);
    line->clip = clip;
    line->playback = playback;
    line->streaming = clip->frames > (clip->samples ? LONGEST_WHOLE_CLIP : 0);
    if (line->streaming) {
        line->stream = rt_clip_stream_open(clip, first);
        fill_queue(line);
    } else if (clip->frames > 0) {
        fill_buffer(line->buffers[0], clip, clip->samples, (size_t)clip->frames);
        alSourcei(line->source, AL_BUFFER, (ALint)line->buffers[0]);
        alSourcei(line->source, AL_SAMPLE_OFFSET, (ALint)first);
    }
    rt_speaker_adjust(speaker, index, playback);
}

void rt_speaker_adjust(RtSpeaker *speaker, int index, RtPlayback playback) {
    Line *line = select_line(speaker, index);
    line->playback = playback;
    alSourcef(line->source, AL_GAIN, playback.muted ? 0 : (float)playback.volume);
    alSourcef(line->source, AL_PITCH, (float)playback.pitch);
    alSourcei(line->source, AL_LOOPING, playback.looping && !line->streaming);
    set_pan(line, playback.pan);
    follow_pause(speaker, line);
}

void rt_speaker_stop(RtSpeaker *speaker, int index) {
    Line *line = select_line(speaker, index);
    alSourceRewind(line->source);
    alSourcei(line->source, AL_BUFFER, 0);
    rt_clip_stream_close(&line->stream);
    rt_clip_release(line->clip);
    line->clip = NULL;
    line->streaming = false;
}

void rt_speaker_set_paused(RtSpeaker *speaker, bool paused) {
    speaker->paused = paused;
    for (int i = 0; i < RT_SPEAKER_LINES; i++) {
        follow_pause(speaker, select_line(speaker, i));
    }
}

static void feed_stream(RtSpeaker *speaker, int index) {
    Line *line = select_line(speaker, index);
    bool ran_dry = source_value(line, AL_SOURCE_STATE) == AL_STOPPED;
    ALuint played[RT_CHUNKS_AHEAD];
    alSourceUnqueueBuffers(line->source, source_value(line, AL_BUFFERS_PROCESSED), played);
    if (ran_dry) {
        alSourceRewind(line->source);
    }
    fill_queue(line);
    if (source_value(line, AL_BUFFERS_QUEUED) == 0) {
        rt_speaker_stop(speaker, index);
    } else if (ran_dry) {
        follow_pause(speaker, line);
    }
}

void rt_speaker_feed(RtSpeaker *speaker) {
    for (int i = 0; i < RT_SPEAKER_LINES; i++) {
        if (speaker->lines[i].streaming) {
            feed_stream(speaker, i);
        }
    }
}

void rt_speaker_render(RtSpeaker *speaker, float *levels, int frames) {
    alcRenderSamplesSOFT(speaker->device, levels, frames);
}
