#include "audio/stream.h"

#include <string.h>

RtClipStream rt_clip_stream_open(const RtClip *clip, int64_t first_frame) {
    RtDecoder *decoder = clip->samples ? NULL : rt_decoder_open(clip->path, NULL);
    if (decoder && decoder->channels != clip->channels) { // the file changed since it was loaded
        rt_decoder_close(decoder);
        decoder = NULL;
    }
    return (RtClipStream){clip, decoder, first_frame};
}

void rt_clip_stream_close(RtClipStream *stream) {
    rt_decoder_close(stream->decoder);
    *stream = (RtClipStream){0};
}

size_t rt_clip_stream_read(RtClipStream *stream, bool loops, int16_t samples[2 * RT_CHUNK_FRAMES]) {
    const RtClip *clip = stream->clip;
    size_t frames = 0;
    if (stream->decoder) {
        frames = rt_decoder_read(stream->decoder, stream->next_frame, samples, RT_CHUNK_FRAMES);
    } else if (clip->samples) {
        int64_t left = clip->frames - stream->next_frame;
        frames = (size_t)(left < RT_CHUNK_FRAMES ? left : RT_CHUNK_FRAMES);
        memcpy(samples, clip->samples + stream->next_frame * clip->channels, frames * clip->channels * sizeof *samples);
    }
    if (frames == 0 && loops && stream->next_frame > 0) {
        stream->next_frame = 0;
        return rt_clip_stream_read(stream, false, samples);
    }
    stream->next_frame += (int64_t)frames;
    return frames;
}
