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
// Fills the empty `values` with `components` floats an element, up to 4, or else 16. Those that the accessor lacks
// are 1.
bool rt_gltf_read_floats(RtImport *import, const cgltf_accessor *accessor, size_t components, RtModelFloats *values);
// The same, of an accessor that must have just so many, and all finite. Errors call it `what`.
bool rt_gltf_read_finite(RtImport *import, const cgltf_accessor *accessor, size_t components, const char *what,
                         RtModelFloats *values);
bool rt_gltf_read_indices(RtImport *import, const cgltf_accessor *accessor, RtModelIndices *indices);

// NULL if there is none.
const cgltf_accessor *rt_gltf_find_attribute(const cgltf_attribute *attributes, size_t count, cgltf_attribute_type type,
                                             int set);

// In the next two files, `places` has the model's index for each node of the file, or RT_MODEL_NONE.

// skins.c

// Adds a primitive's influences and morph targets.
bool rt_gltf_read_bending(RtImport *import, const cgltf_primitive *source, size_t vertex_count,
                          RtModelPrimitive *primitive);
// Completes the rest pose of the last node.
bool rt_gltf_rest_node(RtImport *import, const cgltf_node *source);
// Gives each skinned piece its bones.
bool rt_gltf_bind_skins(RtImport *import, const cgltf_data *file, const size_t *places);

// clips.c

bool rt_gltf_add_clips(RtImport *import, const cgltf_data *file, const size_t *places);

// materials.c

// Adds the file's materials in order, and then the default one.
bool rt_gltf_add_materials(RtImport *import, const cgltf_data *file);
// `material` may be NULL.
const cgltf_texture_view *rt_gltf_base_texture(const cgltf_material *material);
