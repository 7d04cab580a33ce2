// All that one run was given, in order, so that it can be played again: how it began, each action that the host took
// on it, and the journal of what it read.
#pragma once
#include "api/parameters/parameters.h"
#include "base/journal.h"
#include "host/run.h"

// Megabytes. Ordinary play takes about a third of one a minute.
#define RT_TAPE_LIMIT (sizeof(size_t) > 4 ? 2000 : 500)

typedef enum RtActionKind {
    RT_ACTION_FRAME,
    RT_ACTION_EVENT,
    RT_ACTION_PAUSE,
    RT_ACTION_RESUME,
    RT_ACTION_RELOAD,  // the code of `edit`
    RT_ACTION_REFRESH, // the families read the paths of `edit` again
    RT_ACTION_TELL,    // the program is told of those paths
} RtActionKind;

typedef struct RtEdit {
    RtTabs sources; // these three are as in RtReload
    size_t tab_count;
    bool order_chosen;
    RtStrings paths;
} RtEdit;

// What a frame left behind, as hashes.
typedef struct RtFrameHashes {
    uint32_t output, state;
} RtFrameHashes;

typedef struct RtAction {
    RtActionKind kind;
    double delta_time;  // of a frame
    RtEvent event;      // its strings are borrowed
    const RtEdit *edit; // borrowed
    bool requested;     // by the program itself
    bool paused;        // viewer.paused as it began

    bool failed;
    bool cleared_screen, read_screen; // in a frame, or since the one before
    RtFrameHashes fingerprint;        // of a frame
} RtAction;

// How a run began.
typedef struct RtBeginning {
    RtRunSettings settings;
    RtTabs tabs;
    RtKeptParameters *parameters; // or NULL
    char *working_folder;
    bool fullscreen, focused;
} RtBeginning;

typedef struct RtTape {
    RtBeginning beginning;
    RtJournal journal;
    RtBuffer actions; // packed
    RT_ARRAY(RtEdit) edits;
    size_t edit_bytes;
    long frames;
    long last_repeatable; // the frame after which a callback was interrupted, or else LONG_MAX
    bool full;            // it takes no more
    bool has_play;        // it holds input that the user would not like to lose
} RtTape;

// Copies `beginning`.
RtTape *rt_tape_create(const RtBeginning *beginning);
// Accepts NULL.
void rt_tape_destroy(RtTape *tape);

// Copies the action. Returns false if that has filled the tape, which then takes no more.
bool rt_tape_append(RtTape *tape, const RtAction *action);
// Reads the action at `position`, from 0, and moves past it. Returns false at the end.
bool rt_tape_read(const RtTape *tape, size_t *position, RtAction *action);

// A byte for each frame from 0 to `last`, for the caller to free: whether what it draws on the screen could be seen at
// the end of `last`, or read before.
bool *rt_tape_frames_to_draw(const RtTape *tape, long last);

RtTabs rt_tabs_copy(const RtTabs *tabs);
