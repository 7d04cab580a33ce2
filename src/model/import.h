// What the readers of the formats share.
#pragma once
#include "model/model.h"

typedef struct RtImport {
    RtModel *model;
    const RtSandbox *sandbox; // NULL for a model that can name no files
    const char *path;
    size_t bytes_left;
    RtError *error;
} RtImport;

// Each takes the whole file, followed by a NUL.
bool rt_import_gltf(RtImport *import, const char *bytes, size_t size);
bool rt_import_obj(RtImport *import, const char *text, size_t size);

// Counts `count` items against the model's memory, or fails.
bool rt_import_charge(RtImport *import, size_t count, size_t item_size);

// Reads a file that the model names, from the model's folder unless `name` is absolute. NULL if it cannot.
char *rt_import_read(RtImport *import, const char *name, size_t *size);
// The same, and then tries the model's own folder: a model often names a picture by where it lay on the artist's
// machine.
char *rt_import_read_picture(RtImport *import, const char *name, size_t *size);

// Appends a node, which has this `number` in the file. Fails past the model's memory, as does the next.
bool rt_import_add_node(RtImport *import, const char *name, size_t number, size_t parent, mat4s local);
// Places a primitive at the last node, unless it has no triangles.
bool rt_import_add_piece(RtImport *import, size_t primitive, const char *group);
// Sets a piece's placing, to `wanted` if that can be undone. Returns the matrix that undoes it.
mat4s rt_import_place_piece(RtModelPiece *piece, mat4s wanted);
