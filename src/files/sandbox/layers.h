// The inside of the sandbox: how a program's path maps to real ones.
#pragma once
#include "base/map.h"
#include "files/sandbox/sandbox.h"
#include "files/scratch.h"

// Names that start with this are the engine's. Programs neither see nor make them.
#define RT_RESERVED ".reticle-"
// A file with this before its name hides that name in the layers below.
#define RT_TOMBSTONE RT_RESERVED "deleted-"

typedef struct RtStack {
    RtStrings layers; // real folders, the top first
    bool writable, protected, hide_dotfiles;
} RtStack;

typedef struct RtEntrance {
    char *path;
    size_t stack;
    bool listed; // it appears among the names in its parent
} RtEntrance;

struct RtSandbox {
    RT_ARRAY(RtStack) stacks;
    RT_ARRAY(RtEntrance) entrances;
    char *working_folder;
    bool protect;
    RtScratch scratch; // with `protect`, from the first write on
    RtMap writes;      // from the hash of a real path to what was last written there
    RtMap swept;       // the folders that have been cleared of old drafts
    unsigned long changes;
};

typedef struct RtPlace {
    const RtStack *stack;
    char *rest; // "" or "/a/b"; the caller frees it
} RtPlace;

// Fails for a path outside every mount. With `exact_name` the last part keeps its spelling.
bool rt_place_of(const RtSandbox *sandbox, const char *path, bool exact_name, RtPlace *place, RtError *error);
// The real path of the first copy in the layers from `first_layer` down. Otherwise NULL, and errno is ENOENT, or
// EACCES if a link leads out of the sandbox.
char *rt_place_find(const RtSandbox *sandbox, RtPlace place, size_t first_layer);

// For writing as a stream: returns the real path, which with `keep` holds the present contents. Give that path to
// rt_sandbox_end_write when done, and then free it.
char *rt_sandbox_begin_write(RtSandbox *sandbox, const char *path, bool keep, RtError *error);
void rt_sandbox_end_write(RtSandbox *sandbox, const char *real);

// Sets errno to `code` and describes it. Returns false.
bool rt_sandbox_fail(RtError *error, const char *path, int code);
