// Buffers and accessors.
#include "model/gltf/gltf.h"

static char *read_base64(const char *text, size_t *size) {
    *size = strcspn(text, "=") / 4 * 3 + strcspn(text, "=") % 4 * 3 / 4;
    void *bytes = NULL;
    cgltf_load_buffer_base64(&(cgltf_options){0}, *size, text, &bytes);
    return bytes;
}

char *rt_gltf_read_uri(RtImport *import, char *uri, bool is_picture, size_t *size) {
    cgltf_decode_string(uri);
    if (rt_starts_with(uri, "data:")) {
        const char *mark = strstr(uri, ";base64,");
        return mark ? read_base64(strchr(mark, ',') + 1, size) : NULL;
    }
    cgltf_decode_uri(uri);
    return (is_picture ? rt_import_read_picture : rt_import_read)(import, uri, size);
}

bool rt_gltf_load_buffers(RtImport *import, cgltf_data *file) {
    for (size_t i = 0; i < file->buffers_count; i++) {
        cgltf_buffer *buffer = &file->buffers[i];
        size_t size = 0;
        if (buffer->uri) {
            buffer->data = rt_gltf_read_uri(import, buffer->uri, false, &size);
            buffer->data_free_method = cgltf_data_free_method_memory_free;
            if (!buffer->data) {
                return rt_fail(import->error, "its data \"%.80s\" is missing, or outside the project", buffer->uri);
            }
        } else if (i == 0) {
            buffer->data = (void *)file->bin;
            size = file->bin_size;
        }
        buffer->size = size;
        if (!rt_import_charge(import, size, 1)) {
            return false;
        }
    }
    return true;
}

const uint8_t *rt_gltf_view_bytes(const cgltf_buffer_view *view) {
    bool fits = view->offset <= view->buffer->size && view->size <= view->buffer->size - view->offset;
    return fits ? cgltf_buffer_view_data(view) : NULL;
}

static bool check_dense(RtImport *import, const cgltf_accessor *accessor, bool is_matrix) {
    const cgltf_buffer_view *view = accessor->buffer_view;
    size_t element_size = cgltf_calc_size(accessor->type, accessor->component_type);
    if (element_size == 0 ||
        (is_matrix ? accessor->type != cgltf_type_mat4 : cgltf_num_components(accessor->type) > 4)) {
        return rt_fail(import->error, "an accessor has the wrong type");
    }
    bool fits = !view || accessor->count == 0 ||
                (rt_gltf_view_bytes(view) && accessor->stride > 0 && accessor->offset <= view->size &&
                 element_size <= view->size - accessor->offset &&
                 accessor->count - 1 <= (view->size - accessor->offset - element_size) / accessor->stride);
    return fits || rt_fail(import->error, "an accessor of %zu elements runs past the end of its data", accessor->count);
}

// A sparse accessor is a dense one with some elements replaced. These three are all dense.
typedef struct Accessors {
    cgltf_accessor base, replaced_indices, replacements;
} Accessors;

static Accessors split(const cgltf_accessor *accessor) {
    Accessors parts = {*accessor};
    parts.base.is_sparse = false;
    if (accessor->is_sparse) {
        const cgltf_accessor_sparse *sparse = &accessor->sparse;
        parts.replaced_indices = (cgltf_accessor){
            .component_type = sparse->indices_component_type,
            .type = cgltf_type_scalar,
            .offset = sparse->indices_byte_offset,
            .count = sparse->count,
            .stride = cgltf_component_size(sparse->indices_component_type),
            .buffer_view = sparse->indices_buffer_view,
        };
        parts.replacements = parts.base;
        parts.replacements.offset = sparse->values_byte_offset;
        parts.replacements.count = sparse->count;
        parts.replacements.stride = cgltf_calc_size(accessor->type, accessor->component_type);
        parts.replacements.buffer_view = sparse->values_buffer_view;
    }
    return parts;
}

static void read_floats(const cgltf_accessor *accessor, size_t index, void *element, size_t size) {
    float value[16] = {1, 1, 1, 1};
    cgltf_accessor_read_float(accessor, index, value, cgltf_num_components(accessor->type));
    memcpy(element, value, size);
}

static void read_index(const cgltf_accessor *accessor, size_t index, void *element, size_t size) {
    memcpy(element, &(uint32_t){(uint32_t)cgltf_accessor_read_index(accessor, index)}, size);
}

// Returns the elements, each of `size` bytes, for the caller to free; or NULL.
static void *read_elements(RtImport *import, const cgltf_accessor *accessor, size_t size,
                           void (*read)(const cgltf_accessor *accessor, size_t index, void *element, size_t size)) {
    Accessors parts = split(accessor);
    bool is_matrix = size == sizeof(mat4);
    if (!check_dense(import, &parts.base, is_matrix) || !rt_import_charge(import, accessor->count, size) ||
        (accessor->is_sparse &&
         !(check_dense(import, &parts.replaced_indices, false) && check_dense(import, &parts.replacements, is_matrix) &&
           rt_import_charge(import, parts.replacements.count, size)))) {
        return NULL;
    }
    char *elements = rt_alloc(accessor->count + 1, size);
    for (size_t i = 0; i < accessor->count; i++) {
        read(&parts.base, i, elements + i * size, size);
    }
    for (size_t i = 0; i < parts.replacements.count; i++) {
        size_t index = cgltf_accessor_read_index(&parts.replaced_indices, i);
        if (index >= accessor->count) {
            free(elements);
            rt_fail(import->error, "a sparse accessor's index %zu is out of range", index);
            return NULL;
        }
        read(&parts.replacements, i, elements + index * size, size);
    }
    return elements;
}

bool rt_gltf_read_floats(RtImport *import, const cgltf_accessor *accessor, size_t components, RtModelFloats *values) {
    values->items = read_elements(import, accessor, components * sizeof(float), read_floats);
    values->count = values->capacity = values->items ? accessor->count * components : 0;
    return values->items != NULL;
}

bool rt_gltf_read_finite(RtImport *import, const cgltf_accessor *accessor, size_t components, const char *what,
                         RtModelFloats *values) {
    if (cgltf_num_components(accessor->type) != components) {
        return rt_fail(import->error, "the accessor of %s has the wrong type", what);
    }
    if (!rt_gltf_read_floats(import, accessor, components, values)) {
        return false;
    }
    for (size_t i = 0; i < values->count; i++) {
        if (!isfinite(values->items[i])) {
            return rt_fail(import->error, "element %zu of %s is %s", i / components, what,
                           isnan(values->items[i]) ? "NaN" : "infinite");
        }
    }
    return true;
}

const cgltf_accessor *rt_gltf_find_attribute(const cgltf_attribute *attributes, size_t count, cgltf_attribute_type type,
                                             int set) {
    for (size_t i = 0; i < count; i++) {
        if (attributes[i].type == type && attributes[i].index == set) {
            return attributes[i].data;
        }
    }
    return NULL;
}

bool rt_gltf_read_indices(RtImport *import, const cgltf_accessor *accessor, RtModelIndices *indices) {
    indices->items = read_elements(import, accessor, sizeof(uint32_t), read_index);
    indices->count = indices->capacity = indices->items ? accessor->count : 0;
    return indices->items != NULL;
}
