// A project's saves lie in the data folder under a name of their own, its slot. A record outside every program's reach
// says which project owns each slot. docs/projects.md has the rules.
#pragma once
#include "base/str.h"

typedef enum RtSlotPart {
    RT_SLOT_VALUES,  // local data
    RT_SLOT_JOURNAL, // its latest changes
    RT_SLOT_FILES,   // what a single file or a zip saved to its project
    RT_SLOT_TABS,    // the tabs that it saved
    RT_SLOT_NOTES,   // a folder with the record, and all the rest
    RT_SLOT_PART_COUNT,
} RtSlotPart;

typedef struct RtSlotOwner {
    const char *name;
    const char *path; // real: the project's folder, single file or archive
    const char *code; // real: the folder or file that holds its tabs
} RtSlotOwner;

// The slot that a project owns, or else the one that it would get. With `claim`, that is recorded.
char *rt_slot_find(const char *data, const RtSlotOwner *owner, bool claim);
// Brings the record up to date with the edits that were made while the project ran.
void rt_slot_update(const char *data, const char *slot, const RtSlotOwner *owner);
// A real path, for the caller to free.
char *rt_slot_path(const char *data, const char *slot, RtSlotPart part);
