// The two halves of reading a model. The importer runs in a process of its own and sends notes down a pipe.
#pragma once
#include "model/model.h"

#include <assimp/cfileio.h>
#include <stdio.h>

typedef enum RtNoteKind {
    // The kinds before this are the attributes of the latest piece.
    RT_NOTE_PIECE = RT_MODEL_ATTRIBUTES, // its group's name
    RT_NOTE_PIECE_PICTURE,               // a size_t
    RT_NOTE_PICTURE,                     // its name
    RT_NOTE_PICTURE_FILE,
    RT_NOTE_FILE,
    RT_NOTE_END, // why it failed, or ""
} RtNoteKind;

// Followed by `size` bytes, and by at least one zero up to a multiple of this header's size.
typedef struct RtNote {
    size_t kind, size;
} RtNote;

static inline size_t rt_note_room(size_t size) {
    return (size / sizeof(RtNote) + 1) * sizeof(RtNote);
}

typedef struct RtImport {
    const RtSandbox *sandbox;
    const char *path;
    FILE *pipe;
} RtImport;

// import.c: sends the whole model, ending with RT_NOTE_END.
void rt_import_model(RtImport *import);

// files.c
void rt_import_send(const RtImport *import, size_t kind, const void *bytes, size_t size);
void rt_import_send_text(const RtImport *import, RtNoteKind kind, const char *text);
// Reads a file that the model names, from the model's folder unless `name` is absolute. NULL if it cannot.
char *rt_import_read(const RtImport *import, const char *name, size_t *size);
// The only way that assimp has to open a file.
struct aiFileIO rt_import_file_access(RtImport *import);
