// The parts of the OBJ reader.
#pragma once
#include "base/map.h"
#include "model/import.h"

// lines.c: OBJ and MTL files are lines of words.

typedef struct RtObjLines {
    const char *next, *end;
    int number;    // of the present line, from 1
    RtBuffer line; // the present one, joined to those that continue it; free it when done
    char *rest;    // what is left of it, with no spaces at either end
} RtObjLines;

bool rt_obj_next_line(RtObjLines *lines);
// Each moves past what it takes. The word may be in any letter case.
bool rt_obj_take_word(RtObjLines *lines, const char *word);
// Returns how many numbers there were, up to `most`.
int rt_obj_take_numbers(RtObjLines *lines, float *numbers, int most);

// materials.c

typedef struct RtObjMaterials {
    RtImport *import;
    RtMap by_name, pictures_by_name, libraries; // the first two hold indices, for free()
} RtObjMaterials;

// The index of the material of this name, which is plain grey until a library defines it.
size_t rt_obj_find_material(RtObjMaterials *materials, const char *name);
// Defines the materials of an MTL file's text. Fails only past the model's memory, as does the next.
bool rt_obj_define_materials(RtObjMaterials *materials, const char *text, size_t size);
// Reads the MTL files that follow `mtllib`.
bool rt_obj_read_libraries(RtObjMaterials *materials, const char *names);
void rt_obj_materials_free(RtObjMaterials *materials);

// polygon.c

// Appends triangles that cover the polygon of the primitive's last `count` vertices. It counts its steps down from
// `*steps_left`, and fails if they run out.
bool rt_obj_triangulate(RtModelPrimitive *primitive, size_t count, size_t *steps_left);
