// Passes the orders on to web/player/sound.js, which plays them with Web Audio.
#include "audio/speaker.h"

#include "audio/decoder.h"
#include "platform/web/page.h"

#include <emscripten.h>

// A short clip goes to the page whole. A long one is streamed: sent in chunks, about two seconds ahead.
enum {
    LONGEST_WHOLE_CLIP = 1 << 18,
    CHUNK_FRAMES = 1 << 14,
    CHUNKS = 6
};

typedef struct Line {
    RtClip *clip; // NULL unless it is streaming
    bool looping;
    RtDecoder *decoder; // for a clip that stays in its file
    int64_t next_frame; // of the clip, to be sent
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

// Returns false at the clip's end.
static bool send_chunk(Line *line, int index) {
    const RtClip *clip = line->clip;
    int16_t decoded[CHUNK_FRAMES * 2];
    const int16_t *samples = decoded;
    size_t frames = 0;
    if (line->decoder) {
        frames = rt_decoder_read(line->decoder, line->next_frame, decoded, CHUNK_FRAMES);
    } else if (clip->samples) {
        samples = clip->samples + line->next_frame * clip->channels;
        frames = clip->frames - line->next_frame < CHUNK_FRAMES ? clip->frames - line->next_frame : CHUNK_FRAMES;
    }
    if (frames > 0) {
        rt_page_send("soundChunk", {"line", index},
                     {"samples", .bytes = samples, .size = frames * clip->channels * sizeof *samples});
        line->next_frame += frames;
    }
    return frames > 0;
}

static void feed_stream(Line *line, int index) {
    while (line->clip && line->chunks_wanted > 0) {
        if (send_chunk(line, index)) {
            line->chunks_wanted--;
        } else if (line->looping && line->next_frame > 0) {
            line->next_frame = 0;
        } else {
            return;
        }
    }
}

static void start_stream(Line *line, RtClip *clip, int64_t first) {
    *line = (Line){.clip = rt_clip_retain(clip), .next_frame = first, .chunks_wanted = CHUNKS};
    line->decoder = clip->samples ? NULL : rt_decoder_open(clip->path, NULL);
    if (line->decoder && line->decoder->channels != clip->channels) { // the file changed since it was loaded
        rt_decoder_close(line->decoder);
        line->decoder = NULL;
    }
}

static void end_stream(Line *line) {
    rt_decoder_close(line->decoder);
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
        start_stream(line, clip, first);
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
