// MTL files.
#include "files/names.h"
#include "model/obj/obj.h"

#define DEFAULT_GREY 0.6f

static uint64_t key_of(const char *name) {
    return rt_hash(name, strlen(name), 0);
}

// The index that `map` holds for `name`. A new name gets `next`.
static size_t index_of(RtMap *map, const char *name, size_t next) {
    size_t *index = rt_map_get(map, key_of(name));
    if (!index) {
        index = rt_copy(&next, sizeof next);
        rt_map_set(map, key_of(name), index);
    }
    return *index;
}

size_t rt_obj_find_material(RtObjMaterials *materials, const char *name) {
    RtModel *model = materials->import->model;
    size_t index = index_of(&materials->by_name, name, model->materials.count);
    if (index == model->materials.count) {
        *rt_array_push(&model->materials) =
            (RtModelMaterial){{{DEFAULT_GREY, DEFAULT_GREY, DEFAULT_GREY, 1}}, .picture = RT_MODEL_NONE};
    }
    return index;
}

// Moves past the options before a picture's name, such as "-s 1 1 1 -clamp on".
static void take_options(RtObjLines *lines, RtModelMaterial *material) {
    static const struct {
        const char *name;
        int numbers; // at most; 0 for an option that takes a word
    } options[] = {{"-o", 3},     {"-s", 3},      {"-t", 3},      {"-mm", 2},     {"-bm", 1},
                   {"-boost", 1}, {"-texres", 1}, {"-blendu", 0}, {"-blendv", 0}, {"-type", 0},
                   {"-cc", 0},    {"-clamp", 0},  {"-imfchan", 0}};
    for (size_t i = 0; i < RT_COUNT(options);) {
        if (!rt_obj_take_word(lines, options[i].name)) {
            i++;
            continue;
        }
        if (options[i].numbers > 0) {
            rt_obj_take_numbers(lines, (float[3]){0}, options[i].numbers);
        } else if (strcmp(options[i].name, "-clamp") == 0 && rt_obj_take_word(lines, "on")) {
            material->wrap_u = material->wrap_v = RT_MODEL_CLAMP;
        } else {
            lines->rest += strcspn(lines->rest, " \t");
            lines->rest += strspn(lines->rest, " \t");
        }
        i = 0;
    }
}

static bool read_picture(RtObjMaterials *materials, RtObjLines *lines, RtModelMaterial *material) {
    RtImport *import = materials->import;
    take_options(lines, material);
    if (!lines->rest[0]) {
        return true;
    }
    material->picture = index_of(&materials->pictures_by_name, lines->rest, import->model->pictures.count);
    if (material->picture < import->model->pictures.count) {
        return true;
    }
    RtModelPicture picture = {rt_strdup(lines->rest)};
    picture.bytes = rt_import_read_picture(import, picture.name, &picture.size);
    *rt_array_push(&import->model->pictures) = picture;
    return rt_import_charge(import, picture.bytes ? picture.size : 0, 1);
}

bool rt_obj_define_materials(RtObjMaterials *materials, const char *text, size_t size) {
    RtObjLines lines = {text, text + size};
    RtModelMaterial *material = NULL;
    bool has_opacity = false;
    bool fits = rt_import_charge(materials->import, size, 1);
    while (fits && rt_obj_next_line(&lines)) {
        float number;
        if (rt_obj_take_word(&lines, "newmtl")) {
            size_t index = rt_obj_find_material(materials, lines.rest);
            material = &materials->import->model->materials.items[index];
            has_opacity = false;
        } else if (!material) {
            continue;
        } else if (rt_obj_take_word(&lines, "kd")) {
            if (rt_obj_take_numbers(&lines, material->color.raw, 3) == 1) {
                material->color.y = material->color.z = material->color.x;
            }
        } else if (rt_obj_take_word(&lines, "d")) {
            has_opacity = rt_obj_take_numbers(&lines, &material->color.w, 1);
        } else if (rt_obj_take_word(&lines, "tr") && rt_obj_take_numbers(&lines, &number, 1)) {
            material->color.w = has_opacity ? material->color.w : 1 - number;
        } else if (rt_obj_take_word(&lines, "map_kd")) {
            fits = read_picture(materials, &lines, material);
        }
    }
    rt_array_free(&lines.line);
    return fits;
}

// Sets `*found` if the file exists. Each is read once.
static bool read_library(RtObjMaterials *materials, const char *name, bool *found) {
    if (rt_map_get(&materials->libraries, key_of(name))) {
        *found = true;
        return true;
    }
    size_t size;
    char *text = rt_import_read(materials->import, name, &size);
    if (!text) {
        return true;
    }
    *found = true;
    rt_map_set(&materials->libraries, key_of(name), materials);
    bool fits = rt_obj_define_materials(materials, text, size);
    free(text);
    return fits;
}

// `names` is one name that may hold spaces, or else several. If a model was renamed, its library often was too.
bool rt_obj_read_libraries(RtObjMaterials *materials, const char *names) {
    bool found = false;
    bool fits = read_library(materials, names, &found);
    bool is_list = !found && strchr(names, ' ');
    while (fits && is_list && *names) {
        size_t length = strcspn(names, " ");
        char *name = rt_copy(names, length);
        fits = read_library(materials, name, &found);
        free(name);
        names += length + strspn(names + length, " ");
    }
    if (fits && !found) {
        char *stem = rt_name_stem(materials->import->path);
        char *own = rt_format("%s.mtl", stem);
        fits = read_library(materials, own, &found);
        free(own);
        free(stem);
    }
    return fits;
}

void rt_obj_materials_free(RtObjMaterials *materials) {
    rt_map_free(&materials->by_name, free);
    rt_map_free(&materials->pictures_by_name, free);
    rt_map_free(&materials->libraries, NULL);
}
