// Meshes, and the nodes that place them.
#include "model/gltf/gltf.h"

static const cgltf_accessor *find_attribute(const cgltf_primitive *source, cgltf_attribute_type type, int set) {
    return rt_gltf_find_attribute(source->attributes, source->attributes_count, type, set);
}

// Applies KHR_texture_transform, and moves the origin from the picture's top to its bottom.
static void place_tex_coords(RtModelFloats *values, const cgltf_texture_view *view) {
    cgltf_texture_transform transform =
        view->has_transform ? view->transform : (cgltf_texture_transform){.scale = {1, 1}};
    float cosine = cosf(transform.rotation);
    float sine = sinf(transform.rotation);
    for (size_t i = 0; i < values->count; i += 2) {
        float u = values->items[i] * transform.scale[0];
        float v = values->items[i + 1] * transform.scale[1];
        values->items[i] = transform.offset[0] + cosine * u + sine * v;
        values->items[i + 1] = 1 - (transform.offset[1] - sine * u + cosine * v);
    }
}

static bool read_attributes(RtImport *import, const cgltf_primitive *source, size_t vertex_count,
                            RtModelPrimitive *primitive) {
    const cgltf_texture_view *view = rt_gltf_base_texture(source->material);
    int set = view->has_transform && view->transform.has_texcoord ? view->transform.texcoord : view->texcoord;
    const cgltf_accessor *accessors[RT_MODEL_ATTRIBUTES] = {
        [RT_MODEL_POSITIONS] = find_attribute(source, cgltf_attribute_type_position, 0),
        [RT_MODEL_COLORS] = find_attribute(source, cgltf_attribute_type_color, 0),
        [RT_MODEL_TEX_COORDS] = find_attribute(source, cgltf_attribute_type_texcoord, set),
        [RT_MODEL_NORMALS] = find_attribute(source, cgltf_attribute_type_normal, 0),
    };
    for (int i = 0; i < RT_MODEL_ATTRIBUTES; i++) {
        if (accessors[i] && accessors[i]->count != vertex_count) {
            return rt_fail(import->error, "a primitive has %zu positions, and %zu of another attribute", vertex_count,
                           accessors[i]->count);
        }
        if (accessors[i] &&
            !rt_gltf_read_floats(import, accessors[i], rt_model_components[i], &primitive->attributes[i])) {
            return false;
        }
    }
    place_tex_coords(&primitive->attributes[RT_MODEL_TEX_COORDS], view);
    return true;
}

// Which of a list, strip or fan's vertices is a corner of a triangle.
static size_t corner_of(cgltf_primitive_type type, size_t triangle, size_t corner) {
    if (type == cgltf_primitive_type_triangle_strip) {
        return triangle + (triangle % 2 && corner > 0 ? 3 - corner : corner);
    }
    if (type == cgltf_primitive_type_triangle_fan) {
        return corner == 2 ? 0 : triangle + corner + 1;
    }
    return 3 * triangle + corner;
}

static bool read_triangles(RtImport *import, const cgltf_primitive *source, size_t vertex_count,
                           RtModelIndices *corners) {
    RtModelIndices listed = {0};
    bool is_read = !source->indices || rt_gltf_read_indices(import, source->indices, &listed);
    size_t count = source->indices ? listed.count : vertex_count;
    size_t triangles = source->type == cgltf_primitive_type_triangles ? count / 3 : count > 2 ? count - 2 : 0;
    is_read = is_read && rt_import_charge(import, triangles, 3 * sizeof(uint32_t));
    for (size_t i = 0; is_read && i < 3 * triangles; i++) {
        size_t place = corner_of(source->type, i / 3, i % 3);
        size_t vertex = source->indices ? listed.items[place] : place;
        *rt_array_push(corners) = (uint32_t)vertex;
        is_read = vertex < vertex_count ||
                  rt_fail(import->error, "index %zu is out of range for %zu vertices", vertex, vertex_count);
    }
    rt_array_free(&listed);
    return is_read;
}

// Points and lines become primitives with no triangles.
static bool add_primitive(RtImport *import, const cgltf_data *file, const cgltf_primitive *source) {
    RtModelPrimitive *primitive = rt_array_push(&import->model->primitives);
    *primitive = (RtModelPrimitive){
        .material = source->material ? cgltf_material_index(file, source->material) : file->materials_count,
    };
    const cgltf_accessor *positions = find_attribute(source, cgltf_attribute_type_position, 0);
    return !positions || source->type < cgltf_primitive_type_triangles ||
           (read_attributes(import, source, positions->count, primitive) &&
            rt_gltf_read_bending(import, source, positions->count, primitive) &&
            read_triangles(import, source, positions->count, &primitive->indices));
}

// Fills in the index of each mesh's first primitive.
static bool add_meshes(RtImport *import, const cgltf_data *file, size_t *first_primitives) {
    for (size_t i = 0; i < file->meshes_count; i++) {
        const cgltf_mesh *mesh = &file->meshes[i];
        char *name = *rt_array_push(&import->model->mesh_names) = rt_strdup(mesh->name ? mesh->name : "");
        cgltf_decode_string(name);
        first_primitives[i] = import->model->primitives.count;
        for (size_t j = 0; j < mesh->primitives_count; j++) {
            if (!add_primitive(import, file, &mesh->primitives[j])) {
                return false;
            }
        }
    }
    return true;
}

typedef struct Visit {
    const cgltf_node *node;
    size_t parent;
    const char *group; // the name of the nearest ancestor that has one
} Visit;

typedef struct Walk {
    RtImport *import;
    const cgltf_data *file;
    const size_t *first_primitives;
    size_t *places;          // for each node of the file, its index in the model
    bool is_hidden;          // nodes are added without their meshes
    RT_ARRAY(Visit) waiting; // the next is last
} Walk;

static bool add_node(Walk *walk, Visit visit) {
    RtModel *model = walk->import->model;
    const cgltf_node *node = visit.node;
    mat4s local;
    cgltf_node_transform_local(node, (float *)&local);
    if (!rt_import_add_node(walk->import, node->name ? node->name : "", cgltf_node_index(walk->file, node),
                            visit.parent, local) ||
        !rt_gltf_rest_node(walk->import, node)) {
        return false;
    }
    walk->places[cgltf_node_index(walk->file, node)] = model->nodes.count - 1;
    char *name = model->nodes.items[model->nodes.count - 1].name;
    cgltf_decode_string(name);
    for (size_t i = 0; node->mesh && !walk->is_hidden && i < node->mesh->primitives_count; i++) {
        size_t mesh = cgltf_mesh_index(walk->file, node->mesh);
        const char *mesh_name = model->mesh_names.items[mesh];
        const char *group = name[0] ? name : mesh_name[0] ? mesh_name : visit.group;
        if (!rt_import_add_piece(walk->import, walk->first_primitives[mesh] + i, group)) {
            return false;
        }
    }
    for (size_t i = node->children_count; i-- > 0;) {
        *rt_array_push(&walk->waiting) =
            (Visit){node->children[i], model->nodes.count - 1, name[0] ? name : visit.group};
    }
    return true;
}

// cgltf refuses a node with two parents, so a walk down from one with none meets no cycle.
static bool add_tree(Walk *walk, const cgltf_node *root) {
    if (!root->parent && walk->places[cgltf_node_index(walk->file, root)] == RT_MODEL_NONE) {
        *rt_array_push(&walk->waiting) = (Visit){root, RT_MODEL_NONE, ""};
    }
    bool is_added = true;
    while (is_added && walk->waiting.count > 0) {
        is_added = add_node(walk, walk->waiting.items[--walk->waiting.count]);
    }
    return is_added;
}

static bool lacks_joints(const Walk *walk) {
    for (size_t i = 0; i < walk->file->skins_count; i++) {
        const cgltf_skin *skin = &walk->file->skins[i];
        for (size_t j = 0; j < skin->joints_count; j++) {
            if (walk->places[cgltf_node_index(walk->file, skin->joints[j])] == RT_MODEL_NONE) {
                return true;
            }
        }
    }
    return false;
}

static bool add_trees(Walk *walk) {
    const cgltf_data *file = walk->file;
    const cgltf_scene *scene = file->scene ? file->scene : file->scenes_count > 0 ? file->scenes : NULL;
    bool is_added = true;
    for (size_t i = 0; is_added && i < (scene ? scene->nodes_count : file->nodes_count); i++) {
        is_added = add_tree(walk, scene ? scene->nodes[i] : &file->nodes[i]);
    }
    // Some files keep a skeleton outside the scene.
    walk->is_hidden = lacks_joints(walk);
    for (size_t i = 0; is_added && walk->is_hidden && i < file->nodes_count; i++) {
        is_added = add_tree(walk, &file->nodes[i]);
    }
    return is_added;
}

// With their skins, and the clips that move them.
static bool add_nodes(RtImport *import, const cgltf_data *file, const size_t *first_primitives) {
    Walk walk = {import, file, first_primitives, rt_alloc(file->nodes_count + 1, sizeof(size_t))};
    for (size_t i = 0; i < file->nodes_count; i++) {
        walk.places[i] = RT_MODEL_NONE;
    }
    bool is_added = add_trees(&walk) && rt_gltf_bind_skins(import, file, walk.places) &&
                    rt_gltf_add_clips(import, file, walk.places);
    rt_array_free(&walk.waiting);
    free(walk.places);
    return is_added;
}

static bool check_extensions(RtImport *import, const cgltf_data *file) {
    for (size_t i = 0; i < file->extensions_required_count; i++) {
        const char *name = file->extensions_required[i];
        if (rt_ends_with(name, "_compression")) {
            return rt_fail(import->error, "it is compressed with %.60s; export it without compression", name);
        }
    }
    return true;
}

static const char *cause_of(cgltf_result result) {
    switch (result) {
    case cgltf_result_legacy_gltf:
        return "it is glTF 1.0; export it as glTF 2.0";
    case cgltf_result_data_too_short:
        return "it ends too soon";
    case cgltf_result_invalid_json:
        return "its JSON is damaged";
    default:
        return "it is not valid glTF 2.0: a value has the wrong type, or an index is out of range";
    }
}

bool rt_import_gltf(RtImport *import, const char *bytes, size_t size) {
    cgltf_data *file = NULL;
    cgltf_result result = cgltf_parse(&(cgltf_options){0}, bytes, size, &file);
    if (result != cgltf_result_success) {
        return rt_fail(import->error, "%s", cause_of(result));
    }
    size_t *first_primitives = rt_alloc(file->meshes_count + 1, sizeof *first_primitives);
    bool is_read = check_extensions(import, file) && rt_gltf_load_buffers(import, file) &&
                   rt_gltf_add_materials(import, file) && add_meshes(import, file, first_primitives) &&
                   add_nodes(import, file, first_primitives);
    free(first_primitives);
    cgltf_free(file);
    return is_read;
}
