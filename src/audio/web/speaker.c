// Passes the orders on to web/player/sound.js, which plays them with Web Audio.
#include "audio/speaker.h"

#include "audio/stream.h"
#include "platform/web/page.h"

#include <emscripten.h>

#define LONGEST_WHOLE_CLIP (1 << 18) // frames that go to the page at once. A longer clip is streamed

typedef struct Line {
    RtClip *clip; // NULL unless it is streaming
    bool looping;
    RtClipStream stream;
    int chunks_wanted;
} Line;

struct RtSpeaker {
    Line lines[RT_SPEAKER_LINES];
};

static RtSpeaker only_speaker; // as an engine has one page

void rt_speaker_chunk_played(int index);

EMSCRIPTEN_KEEPALIVE void rt_speaker_chunk_played(int index) {
    only_speaker.lines[index].chunks_wanted++;
}

static void feed_stream(Line *line, int index) {
    int16_t samples[2 * RT_CHUNK_FRAMES];
    for (; line->clip && line->chunks_wanted > 0; line->chunks_wanted--) {
        size_t frames = rt_clip_stream_read(&line->stream, line->looping, samples);
        if (frames == 0) {
            return;
        }
        rt_page_send("soundChunk", {"line", index},
                     {"samples", .bytes = samples, .size = frames * line->clip->channels * sizeof *samples});
    }
}

static void end_stream(Line *line) {
    rt_clip_stream_close(&line->stream);
    rt_clip_release(line->clip);
    *line = (Line){0};
}

RtSpeaker *rt_speaker_open(bool loopback) {
    return loopback ? NULL : &only_speaker;
}

void rt_speaker_close(RtSpeaker *speaker) {
    for (int i = 0; speaker && i < RT_SPEAKER_LINES; i++) {
        rt_speaker_stop(speaker, i);
    }
}

bool rt_speaker_is_connected(const RtSpeaker *speaker) {
    (void)speaker;
    return true; // the browser moves to another device by itself
}

void rt_speaker_play(RtSpeaker *speaker, int index, RtClip *clip, int64_t first, RtPlayback playback) {
    Line *line = &speaker->lines[index];
    Line old = *line; // may hold the last reference to `clip`
    bool whole = clip->samples && clip->frames > 0 && clip->frames <= LONGEST_WHOLE_CLIP;
    if (whole) {
        *line = (Line){0};
    } else {
        *line =
            (Line){rt_clip_retain(clip), .stream = rt_clip_stream_open(clip, first), .chunks_wanted = RT_CHUNKS_AHEAD};
    }
    rt_page_send("soundStart", {"line", index}, {"channels", clip->channels}, {"rate", clip->rate},
                 {"first", (double)first},
                 {"samples", .bytes = whole ? clip->samples : NULL,
                  .size = (size_t)clip->frames * clip->channels * sizeof *clip->samples});
    end_stream(&old);
    rt_speaker_adjust(speaker, index, playback);
    feed_stream(line, index);
}

void rt_speaker_adjust(RtSpeaker *speaker, int index, RtPlayback playback) {
    speaker->lines[index].looping = playback.looping;
    rt_page_send("soundAdjust", {"line", index}, {"volume", playback.muted ? 0 : playback.volume},
                 {"pitch", playback.pitch}, {"pan", playback.pan}, {"looping", playback.looping},
                 {"paused", playback.paused});
}

void rt_speaker_stop(RtSpeaker *speaker, int index) {
    end_stream(&speaker->lines[index]);
    rt_page_send("soundStop", {"line", index});
}

void rt_speaker_set_paused(RtSpeaker *speaker, bool paused) {
    (void)speaker;
    rt_page_send("soundPause", {"paused", paused});
}

void rt_speaker_feed(RtSpeaker *speaker) {
    for (int i = 0; i < RT_SPEAKER_LINES; i++) {
        feed_stream(&speaker->lines[i], i);
    }
}
