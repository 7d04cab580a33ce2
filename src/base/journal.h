// What a run took from outside itself: clock readings, saved data, files and network replies. A run that is played
// again is answered from the first one's journal, so it sees the same, and changes nothing outside.
//
// A reading has a topic, such as "os.clock", and a place: the moment of the run, and how often that topic has been read
// in that moment. Only a value that differs from the topic's last is kept. A topic that starts with a dot is local: it
// means something only on this machine and with this code, so it stays out of recordings.
#pragma once
#include "base/map.h"
#include "base/str.h"

typedef struct RtReading {
    const char *topic;
    uint32_t moment, ordinal;
    const char *bytes; // followed by a NUL. From a journal, it lasts until that next changes
    size_t size;
} RtReading;

typedef void (*RtReadingVisitor)(void *context, const RtReading *reading);

// A zeroed journal is empty. The functions that a run calls accept NULL, which keeps nothing and answers nothing.
typedef struct RtJournal {
    RtMap topics;
    RtBuffer values;
    size_t bytes; // that it holds, about
    size_t limit; // past which it notes nothing
    uint32_t moment;
    const struct RtJournal *source; // answers, while frames are played again; otherwise NULL
    bool code_differs;              // from that of the source's run, so its local topics do not answer
    int depth;                      // of writes under way, whose own reads and writes are not kept
    RtReadingVisitor listener;      // is told of each reading that is kept; may be NULL
    void *listener_context;
} RtJournal;

void rt_journal_free(RtJournal *journal);
// Adds a reading. One that does not come after its topic's last is ignored.
void rt_journal_insert(RtJournal *journal, const RtReading *reading);
// Topic by topic, each in order.
void rt_journal_visit(const RtJournal *journal, RtReadingVisitor visit, void *context);

// True if the run must leave the outside alone.
static inline bool rt_journal_repeats(const RtJournal *journal) {
    return journal && journal->source;
}

// What the source read at this place, or nearest to it. Returns NULL if it has no such topic: then read the real thing,
// and call rt_journal_note. `size` may be NULL.
const char *rt_journal_recall(RtJournal *journal, const char *topic, size_t *size);
void rt_journal_note(RtJournal *journal, const char *topic, const void *bytes, size_t size);
// Both, for a number that is cheap to read: returns the one to use.
double rt_journal_number(RtJournal *journal, const char *topic, double real);

// Bracket a change to the outside: `return rt_journal_end_write(j, rt_journal_begin_write(j) && write(), error)`.
// When it is repeated, the first returns false, and the second gives the outcome, message and errno of the first time.
bool rt_journal_begin_write(RtJournal *journal);
bool rt_journal_end_write(RtJournal *journal, bool written, RtError *error);
