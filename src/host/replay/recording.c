#include "host/replay/recording.h"

#include "host/replay/input_file.h"
#include "host/replay/tape.h"
#include "platform/file.h"

#include <errno.h>

bool rt_recording_load(RtRecording *recording, const char *path, RtError *error) {
    size_t size;
    char *text = rt_file_read(path, &size, error);
    bool loaded = text && rt_input_parse(path, text, size, &recording->script, error);
    free(text);
    return loaded;
}

const RtEvent *rt_recording_setting(const RtRecording *recording, RtEventKind kind) {
    rt_array_each (event, &recording->script) {
        if (event->frame <= 1 && event->kind == kind) {
            return event;
        }
    }
    return NULL;
}

void rt_recording_play(RtRecording *recording, long frame, RtEvents *events) {
    for (; recording->played < recording->script.count && recording->script.items[recording->played].frame <= frame;
         recording->played++) {
        const RtEvent *event = &recording->script.items[recording->played];
        bool sets_up = event->kind == RT_EVENT_RECORDING || event->kind == RT_EVENT_TIME ||
                       event->kind == RT_EVENT_SEED || event->kind == RT_EVENT_SIZE;
        if (event->kind != RT_EVENT_READING && (!sets_up || event != rt_recording_setting(recording, event->kind))) {
            rt_events_push(events, *event);
        }
    }
}

bool rt_recording_start(RtRecording *recording, const char *path, RtError *error) {
    if (recording->file) {
        fclose(recording->file);
    }
    recording->path = path;
    recording->frame = 0;
    recording->file = fopen(path, "w");
    if (!recording->file) {
        return rt_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    rt_recording_write(recording, (RtEvent){.kind = RT_EVENT_RECORDING, .value = RT_RECORDING_VERSION});
    return true;
}

void rt_recording_write(RtRecording *recording, RtEvent event) {
    if (recording->file) {
        RtBuffer line = {0};
        event.frame = recording->frame;
        recording->ends = event.kind == RT_EVENT_END;
        rt_input_format(&event, &line);
        fputs(rt_buffer_text(&line), recording->file);
        rt_array_free(&line);
    }
}

void rt_recording_write_settings(RtRecording *recording, const RtEvent *size, double seed, double start_time) {
    if (size) {
        rt_recording_write(recording, *size);
    }
    rt_recording_write(recording, (RtEvent){.kind = RT_EVENT_SEED, .value = seed});
    rt_recording_write(recording, (RtEvent){.kind = RT_EVENT_TIME, .value = start_time});
}

void rt_recording_write_tape(RtRecording *recording, const RtTape *tape) {
    const RtTabs *code = &tape->beginning.tabs;
    double delta_time = 0;
    recording->run = 1;
    rt_journal_visit(&tape->journal, rt_recording_write_reading, recording);
    recording->frame = 1;
    RtAction action;
    for (size_t position = 0; rt_tape_read(tape, &position, &action);) {
        if (action.kind == RT_ACTION_FRAME) {
            if (action.delta_time != delta_time) {
                delta_time = action.delta_time;
                rt_recording_write(recording, (RtEvent){RT_EVENT_DELTA_TIME, .value = delta_time});
            }
            if (action.paused && recording->frame > 1) {
                rt_recording_write(recording, (RtEvent){RT_EVENT_STEP});
            }
            recording->frame++;
        } else if (action.kind == RT_ACTION_EVENT && !action.requested) {
            rt_recording_write(recording, action.event);
        } else if (action.kind == RT_ACTION_PAUSE || action.kind == RT_ACTION_RESUME) {
            rt_recording_write(recording, (RtEvent){action.kind == RT_ACTION_PAUSE ? RT_EVENT_PAUSE : RT_EVENT_RESUME});
        } else if (action.kind == RT_ACTION_RELOAD && !action.failed) {
            rt_recording_write_edit(recording, code, &action.edit->sources, action.edit->tab_count);
            code = &action.edit->sources;
        }
    }
    recording->frame--;
}

void rt_recording_flush(RtRecording *recording) {
    if (recording->file) {
        fflush(recording->file);
    }
}

bool rt_recording_close(RtRecording *recording, RtError *error) {
    rt_events_free(&recording->script);
    if (!recording->file) {
        return true;
    }
    bool failed = ferror(recording->file);
    return (fclose(recording->file) == 0 && !failed) ||
           rt_fail(error, "cannot write all of %s; is the disk full?", recording->path);
}
