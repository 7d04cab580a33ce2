// Plays an input file, and writes a recording.
#pragma once
#include "base/journal.h"
#include "platform/event.h"
#include "project/project.h"

#include <stdio.h>

struct RtTape;

// A zeroed one plays and records nothing.
typedef struct RtRecording {
    RtEvents script;
    size_t played;

    FILE *file;
    const char *path;
    bool ends;  // its last line so far is `end`
    long frame; // of the lines that are written now
    int run;    // likewise, from 1; each restart begins another
} RtRecording;

// Playing

bool rt_recording_load(RtRecording *recording, const char *path, RtError *error);
// The first event of this kind, if it comes before the first draw; or NULL.
const RtEvent *rt_recording_setting(const RtRecording *recording, RtEventKind kind);
// Appends the events up to this frame that have not been played.
void rt_recording_play(RtRecording *recording, long frame, RtEvents *events);
// Adds what the given run read.
void rt_recording_fill_journal(const RtRecording *recording, int run, RtJournal *journal);

// A recording's edits hold only for the code that they led to. Drops them unless that is what `tabs` have.
void rt_recording_match_edits(RtRecording *recording, const RtTabs *tabs);
// Takes `tabs` back to how they were before the edits that are yet to be played.
void rt_recording_undo_edits(const RtRecording *recording, RtTabs *tabs);
bool rt_recording_has_edits_left(const RtRecording *recording);
// Gives the source of an EDIT event to the tab that it names.
void rt_recording_apply_edit(const RtEvent *edit, RtTabs *tabs);

// Writing

// Empties the file, if it is open already.
bool rt_recording_start(RtRecording *recording, const char *path, RtError *error);
void rt_recording_write(RtRecording *recording, RtEvent event);
// `size` may be NULL.
void rt_recording_write_settings(RtRecording *recording, const RtEvent *size, double seed, double start_time);
// A journal's listener. The context is the recording.
void rt_recording_write_reading(void *context, const RtReading *reading);
// Writes the tabs that differ, among the first `count` of `after`.
void rt_recording_write_edit(RtRecording *recording, const RtTabs *before, const RtTabs *after, size_t count);
// Writes all of a run to a recording that has just been started. Afterwards `frame` is the run's last.
void rt_recording_write_tape(RtRecording *recording, const struct RtTape *tape);
// Hands what is recorded to the system, so that it survives a crash.
void rt_recording_flush(RtRecording *recording);

// Fails if some of the recording could not be written.
bool rt_recording_close(RtRecording *recording, RtError *error);
