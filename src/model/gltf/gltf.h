// The parts of the glTF reader. cgltf parses the file and checks its references; the sizes that it states are checked
// here, as each is used.
#pragma once
#include "model/import.h"

#include <cgltf.h>

// data.c

// The contents of a data: URI or of the file that `uri` names, or NULL. It decodes `uri` in place.
char *rt_gltf_read_uri(RtImport *import, char *uri, bool is_picture, size_t *size);
bool rt_gltf_load_buffers(RtImport *import, cgltf_data *file);
// NULL if the view does not lie inside a buffer.
const uint8_t *rt_gltf_view_bytes(const cgltf_buffer_view *view);
// Fills the empty `values` with `components` floats an element, of 4 at most. Those that the accessor lacks are 1.
bool rt_gltf_read_floats(RtImport *import, const cgltf_accessor *accessor, size_t components, RtModelFloats *values);
bool rt_gltf_read_indices(RtImport *import, const cgltf_accessor *accessor, RtModelIndices *indices);

// materials.c

// Adds the file's materials in order, and then the default one.
bool rt_gltf_add_materials(RtImport *import, const cgltf_data *file);
// `material` may be NULL.
const cgltf_texture_view *rt_gltf_base_texture(const cgltf_material *material);
