// An OBJ file's vertices and faces. Each run of faces with one group and one material becomes a node and a primitive.
#include "model/obj/obj.h"

#define MOST_STEPS 500000000 // of triangulation, which takes the square of a concave face's corners

typedef struct Reader {
    RtImport *import;
    RtObjLines lines;
    RtObjMaterials materials;
    RtModelFloats lists[RT_MODEL_ATTRIBUTES]; // colours go by the positions' numbers, and may stop short of them
    char *group;
    RtModelPrimitive primitive; // being filled
    size_t steps_left;
} Reader;

// For a vertex that lacks what others of its primitive have. A normal of zero stands for the face's own.
static const float defaults[RT_MODEL_ATTRIBUTES][4] = {[RT_MODEL_COLORS] = {1, 1, 1, 1}};

// Stores the value of a vertex, and the default for earlier ones that have none.
static void store(RtModelFloats *values, RtModelAttribute attribute, size_t vertex, const float *value) {
    size_t components = rt_model_components[attribute];
    for (size_t i = values->count; i < (vertex + (value != NULL)) * components; i++) {
        *rt_array_push(values) = (i < vertex * components ? defaults[attribute] : value)[i % components];
    }
}

static size_t count_of(const RtModelFloats *attributes, RtModelAttribute attribute) {
    return attributes[attribute].count / rt_model_components[attribute];
}

static bool read_vertex(Reader *reader, RtModelAttribute attribute) {
    float numbers[7] = {[6] = 1};
    int count = rt_obj_take_numbers(&reader->lines, numbers, RT_COUNT(numbers));
    // Exporters write such things as "-1.#IND" for the normal of a face with no area, and it reads as zero.
    if (attribute == RT_MODEL_POSITIONS && count < 3) {
        return rt_fail(reader->import->error, "line %d has too few numbers", reader->lines.number);
    }
    size_t vertex = count_of(reader->lists, attribute);
    store(&reader->lists[attribute], attribute, vertex, numbers);
    if (attribute == RT_MODEL_POSITIONS && count >= 6) {
        store(&reader->lists[RT_MODEL_COLORS], RT_MODEL_COLORS, vertex, numbers + 3);
    }
    return rt_import_charge(reader->import, 1, sizeof numbers);
}

static void copy_value(Reader *reader, RtModelAttribute attribute, size_t index, size_t vertex) {
    if (index < count_of(reader->lists, attribute)) {
        store(&reader->primitive.attributes[attribute], attribute, vertex,
              reader->lists[attribute].items + index * rt_model_components[attribute]);
    }
}

// Reads "3", "3/1", "3//2" or "3/1/2". Numbers count from 1, or back from -1.
static bool read_corner(Reader *reader) {
    static const RtModelAttribute order[] = {RT_MODEL_POSITIONS, RT_MODEL_TEX_COORDS, RT_MODEL_NORMALS};
    RtObjLines *lines = &reader->lines;
    size_t vertex = count_of(reader->primitive.attributes, RT_MODEL_POSITIONS);
    for (size_t i = 0; i == 0 || (i < RT_COUNT(order) && *lines->rest == '/'); i++) {
        lines->rest += i > 0;
        long long count = (long long)count_of(reader->lists, order[i]);
        long long number = strchr(" \t", *lines->rest) ? 0 : strtoll(lines->rest, &lines->rest, 10);
        if (i > 0 && (number == 0 || count == 0)) {
            continue;
        }
        if (number == 0 || number > count || number < -count) {
            return rt_fail(reader->import->error, "on line %d, index %lld is out of range", lines->number, number);
        }
        size_t index = (size_t)(number > 0 ? number - 1 : count + number);
        copy_value(reader, order[i], index, vertex);
        if (i == 0) {
            copy_value(reader, RT_MODEL_COLORS, index, vertex);
        }
    }
    lines->rest += strspn(lines->rest, " \t");
    return rt_import_charge(reader->import, 1, sizeof defaults);
}

static bool read_face(Reader *reader) {
    size_t corners = 0;
    for (; *reader->lines.rest && *reader->lines.rest != '#'; corners++) {
        if (!read_corner(reader)) {
            return false;
        }
    }
    return corners < 3 || rt_obj_triangulate(&reader->primitive, corners, &reader->steps_left) ||
           rt_fail(reader->import->error, "the face on line %d has too many corners (%zu); export it as triangles",
                   reader->lines.number, corners);
}

static bool finish_primitive(Reader *reader) {
    RtModel *model = reader->import->model;
    RtModelPrimitive *primitive = &reader->primitive;
    size_t vertex_count = count_of(primitive->attributes, RT_MODEL_POSITIONS);
    if (vertex_count == 0) {
        return true;
    }
    for (RtModelAttribute i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        store(&primitive->attributes[i], i, primitive->attributes[i].count > 0 ? vertex_count : 0, NULL);
    }
    *rt_array_push(&model->primitives) = *primitive;
    *primitive = (RtModelPrimitive){.material = primitive->material};
    return rt_import_add_node(reader->import, reader->group, reader->import->model->nodes.count, RT_MODEL_NONE,
                              glms_mat4_identity()) &&
           rt_import_add_piece(reader->import, model->primitives.count - 1,
                               model->nodes.items[model->nodes.count - 1].name);
}

static bool set_group(Reader *reader, const char *name) {
    bool fits = strcmp(name, reader->group) == 0 || finish_primitive(reader);
    free(reader->group);
    reader->group = rt_strdup(name);
    return fits;
}

static bool set_material(Reader *reader, const char *name) {
    size_t material = rt_obj_find_material(&reader->materials, name);
    bool fits = material == reader->primitive.material || finish_primitive(reader);
    reader->primitive.material = material;
    return fits;
}

// Comments, lines, curves and smoothing groups are passed over.
static bool read_line(Reader *reader) {
    RtObjLines *lines = &reader->lines;
    if (rt_obj_take_word(lines, "v")) {
        return read_vertex(reader, RT_MODEL_POSITIONS);
    }
    if (rt_obj_take_word(lines, "vt")) {
        return read_vertex(reader, RT_MODEL_TEX_COORDS);
    }
    if (rt_obj_take_word(lines, "vn")) {
        return read_vertex(reader, RT_MODEL_NORMALS);
    }
    if (rt_obj_take_word(lines, "f")) {
        return read_face(reader);
    }
    if (rt_obj_take_word(lines, "g") || rt_obj_take_word(lines, "o")) {
        return !lines->rest[0] || set_group(reader, lines->rest);
    }
    if (rt_obj_take_word(lines, "usemtl")) {
        return set_material(reader, lines->rest);
    }
    return !rt_obj_take_word(lines, "mtllib") || rt_obj_read_libraries(&reader->materials, lines->rest);
}

bool rt_import_obj(RtImport *import, const char *text, size_t size) {
    Reader reader = {import, {text, text + size}, {import}, .group = rt_strdup(""), .steps_left = MOST_STEPS};
    bool is_read = set_material(&reader, "");
    while (is_read && rt_obj_next_line(&reader.lines)) {
        is_read = read_line(&reader);
    }
    is_read = is_read && finish_primitive(&reader);
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        rt_array_free(&reader.lists[i]);
        rt_array_free(&reader.primitive.attributes[i]);
    }
    rt_array_free(&reader.primitive.indices);
    rt_array_free(&reader.lines.line);
    rt_obj_materials_free(&reader.materials);
    free(reader.group);
    return is_read;
}
