// The inside of the sandbox: how a program's path maps to real ones.
#pragma once
#include "files/folder_index.h"
#include "files/sandbox/ledger.h"
#include "files/sandbox/sandbox.h"
#include "files/scratch.h"

// Names that start with this are the engine's. Programs neither see nor make them.
#define RT_RESERVED ".reticle-"
// A file with this before its name hides that name in the layers below.
#define RT_TOMBSTONE RT_RESERVED "deleted-"

typedef struct RtStack {
    RtStrings layers;      // real folders, the top first
    size_t private_layers; // how many of them, from the top, are this program's alone
    size_t hidden_stack;   // the stack that takes its hidden files; 0 if it keeps them itself
    bool protected;        // its top layer is temporary
    const char *read_only; // these three are as in RtMount
    char *only, *originals;
} RtStack;

typedef struct RtMountPoint {
    char *path;
    size_t stack;
    bool listed; // it appears among the names in its parent
} RtMountPoint;

typedef enum RtNoticeKind {
    RT_NOTICE_TRASH,
    RT_NOTICE_RETIRED,
    RT_NOTICE_NEIGHBOUR,
    RT_NOTICE_HIDDEN,
    RT_NOTICE_DISK,
    RT_NOTICE_COUNT,
} RtNoticeKind;

typedef struct RtNotice {
    char *text;
    bool given;
} RtNotice;

struct RtSandbox {
    RT_ARRAY(RtStack) stacks;
    RT_ARRAY(RtMountPoint) points;
    RtStrings forbidden;
    char *working_folder, *trash;
    bool protect;
    RtScratch scratch; // with `protect`, from the first write on
    RtMap retired;     // with `protect`: the saved copies to pass over, by the hash of their real paths
    RtMap writes;      // from the hash of a real path to what was last written there
    RtMap swept;       // the folders that have been cleared of old drafts
    RtLedger ledger;
    RtJournal *journal; // or NULL
    bool reads_are_local;
    int64_t disk_used, disk_limit;
    unsigned long changes;
    // Reading changes these too.
    RtFolderIndex *index;
    RtNotice *notices; // one for each kind
};

typedef struct RtPlace {
    const RtStack *stack;
    char *rest; // "" or "/a/b"; the caller frees it
} RtPlace;

// mounts.c

// The mount point that a tidy path lies under, or NULL.
const RtMountPoint *rt_sandbox_point_of(const RtSandbox *sandbox, const char *path);
// The stack that a real path belongs to; NULL if the program may not reach it.
const RtStack *rt_sandbox_stack_of(const RtSandbox *sandbox, const char *real);
// True if a mounted or forbidden folder lies in the real one.
bool rt_sandbox_holds_mount(const RtSandbox *sandbox, const char *real);
// Takes over `text`.
void rt_sandbox_notify(const RtSandbox *sandbox, RtNoticeKind kind, char *text);
// Each sets errno and describes the failure, and returns false.
bool rt_sandbox_fail(RtError *error, const char *path, int code);
bool rt_sandbox_deny(RtError *error, const char *path, const char *reason);

// layers.c

// Fails for a path outside every mount. With `exact_name` the last part keeps its spelling.
bool rt_place_of(const RtSandbox *sandbox, const char *path, bool exact_name, RtPlace *place, RtError *error);
// The real path of the first copy in the layers from `first_layer` down. Otherwise NULL, and errno is ENOENT, or
// EACCES if a link leads out of the sandbox.
char *rt_place_find(const RtSandbox *sandbox, RtPlace place, size_t first_layer);

// Sorts names, and drops those that repeat.
void rt_names_merge(RtStrings *names);
// Fails unless the path is a folder.
bool rt_sandbox_check_folder(const RtSandbox *sandbox, const char *path, RtError *error);

// What lies under journaled.c: the functions of sandbox.h, on the disk as it is now. `word` may be NULL.

char *rt_sandbox_find_now(const RtSandbox *sandbox, const char *path, RtError *error);
bool rt_sandbox_list_now(const RtSandbox *sandbox, const char *path, const char *word, RtStrings *names,
                         RtError *error);
bool rt_sandbox_write_now(RtSandbox *sandbox, const char *path, const void *bytes, size_t size, RtError *error);
bool rt_sandbox_make_folder_now(RtSandbox *sandbox, const char *path, RtError *error);
bool rt_sandbox_remove_now(RtSandbox *sandbox, const char *path, bool whole_tree, RtError *error);
bool rt_sandbox_rename_now(RtSandbox *sandbox, const char *from, const char *to, RtError *error);

// journaled.c

// A file's contents from the journal, for the caller to free; NULL if they are to be read from the disk.
char *rt_sandbox_recall_file(const RtSandbox *sandbox, const char *path, size_t *size);
// Puts the contents of a file that the program is about to read in the journal.
void rt_sandbox_note_file(const RtSandbox *sandbox, const char *path, const char *real);

// originals.c

// Notes the shipped file, if there is one, that a write to this place is about to hide.
void rt_place_note_original(const RtSandbox *sandbox, RtPlace place);
