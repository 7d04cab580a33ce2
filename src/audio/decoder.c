#include "audio/decoder.h"

#include "audio/clip.h"
#include "base/numbers.h"
#include "base/str.h"
#include "platform/stderr.h"

#include <sndfile.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void explain_failure(const char *path, RtError *error) {
    const char *extension = strrchr(path, '.');
    if (extension &&
        (rt_equal_ignoring_case(extension, ".m4a", SIZE_MAX) || rt_equal_ignoring_case(extension, ".aac", SIZE_MAX))) {
        rt_fail(error, "AAC is not supported; convert it to MP3 or WAV");
    } else if (sf_error(NULL) == SF_ERR_UNSUPPORTED_ENCODING) {
        rt_fail(error, "its encoding is not supported; convert it to MP3 or WAV");
    } else if (sf_error(NULL) == SF_ERR_SYSTEM) {
        rt_fail(error, "%s", sf_strerror(NULL));
    } else {
        rt_fail(error, "it is damaged, or not a WAV, AIFF, CAF, MP3, Ogg or FLAC file");
    }
}

RtDecoder *rt_decoder_open(const char *path, RtError *error) {
    SF_INFO info = {0};
    int saved_stderr = rt_stderr_silence();
    SNDFILE *file = sf_open(path, SFM_READ, &info);
    rt_stderr_restore(saved_stderr);
    if (!file) {
        explain_failure(path, error);
        return NULL;
    }
    if (info.frames <= 0 || info.samplerate > RT_HIGHEST_SAMPLE_RATE) {
        rt_fail(error, "its header is damaged: %lld frames at %d Hz", (long long)info.frames, info.samplerate);
        sf_close(file);
        return NULL;
    }
    RtDecoder *decoder = rt_new(RtDecoder);
    decoder->channels = rt_min(info.channels, 2);
    decoder->rate = info.samplerate;
    decoder->frames = info.frames < INT_MAX ? info.frames : INT_MAX; // a cut-off Ogg file claims to be endless
    decoder->file = file;
    decoder->file_channels = info.channels;
    return decoder;
}

void rt_decoder_close(RtDecoder *decoder) {
    if (decoder) {
        sf_close(decoder->file);
        free(decoder);
    }
}

// Goes through floats, because libsndfile does not scale a floating-point file that is read as integers.
static size_t read_on(RtDecoder *decoder, int16_t *samples, size_t count) {
    float levels[4096]; // libsndfile allows 1024 channels at most
    size_t room = RT_COUNT(levels) / decoder->file_channels;
    size_t done = 0;
    while (done < count) {
        sf_count_t got = sf_readf_float(decoder->file, levels, (sf_count_t)(count - done < room ? count - done : room));
        if (got <= 0) {
            break;
        }
        for (sf_count_t frame = 0; frame < got; frame++) {
            for (int channel = 0; channel < decoder->channels; channel++) {
                *samples++ = rt_to_sample(levels[frame * decoder->file_channels + channel]);
            }
        }
        done += got;
    }
    return done;
}

size_t rt_decoder_read(RtDecoder *decoder, int64_t first, int16_t *samples, size_t count) {
    size_t done = 0;
    int saved_stderr = rt_stderr_silence();
    if (first == decoder->position || sf_seek(decoder->file, first, SEEK_SET) == first) {
        done = read_on(decoder, samples, count);
        decoder->position = first + (int64_t)done;
    }
    rt_stderr_restore(saved_stderr);
    return done;
}
