#include "host/replay/tape.h"

#include "host/replay/input_file.h"
#include "platform/file.h"

#include <errno.h>

bool rt_tape_load(RtTape *tape, const char *path, RtError *error) {
    size_t size;
    char *text = rt_file_read(path, &size, error);
    bool loaded = text && rt_input_parse(path, text, size, &tape->script, error);
    free(text);
    return loaded;
}

const RtEvent *rt_tape_setting(const RtTape *tape, RtEventKind kind) {
    rt_array_each (event, &tape->script) {
        if (event->frame <= 1 && event->kind == kind) {
            return event;
        }
    }
    return NULL;
}

void rt_tape_play(RtTape *tape, long frame, RtEvents *events) {
    for (; tape->played < tape->script.count && tape->script.items[tape->played].frame <= frame; tape->played++) {
        const RtEvent *event = &tape->script.items[tape->played];
        bool sets_up = event->kind == RT_EVENT_RECORDING || event->kind == RT_EVENT_TIME ||
                       event->kind == RT_EVENT_SEED || event->kind == RT_EVENT_SIZE;
        if (!sets_up || event != rt_tape_setting(tape, event->kind)) {
            rt_events_push(events, *event);
        }
    }
}

bool rt_tape_start_recording(RtTape *tape, const char *path, RtError *error) {
    tape->recording_path = path;
    tape->recording = fopen(path, "w");
    if (!tape->recording) {
        return rt_fail(error, "cannot write %s: %s", path, strerror(errno));
    }
    rt_tape_record(tape, 0, (RtEvent){.kind = RT_EVENT_RECORDING, .value = RT_RECORDING_VERSION});
    return true;
}

void rt_tape_record(RtTape *tape, long frame, RtEvent event) {
    if (tape->recording) {
        RtBuffer line = {0};
        event.frame = frame;
        rt_input_format(&event, &line);
        fputs(rt_buffer_text(&line), tape->recording);
        rt_array_free(&line);
    }
}

void rt_tape_flush(RtTape *tape) {
    if (tape->recording) {
        fflush(tape->recording);
    }
}

bool rt_tape_close(RtTape *tape, RtError *error) {
    rt_events_free(&tape->script);
    if (!tape->recording) {
        return true;
    }
    bool failed = ferror(tape->recording);
    return (fclose(tape->recording) == 0 && !failed) ||
           rt_fail(error, "cannot write all of %s; is the disk full?", tape->recording_path);
}
