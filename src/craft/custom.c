// The options and properties of custom materials. render/custom_shading.c draws with them.
#include "craft/custom.h"

#define MOST_NAMES 256 // options, and likewise properties

static void free_variant(void *shader) {
    rt_shader_clear(shader);
    free(shader);
}

static void drop_sources(RtCustomShader *shader) {
    rt_map_free(&shader->variants, free_variant);
    free(shader->sources[RT_VERTEX_STAGE]);
    free(shader->sources[RT_FRAGMENT_STAGE]);
}

static void clear_shader(void *object) {
    RtCustomShader *shader = object;
    drop_sources(shader);
    free(shader->name);
}

RtCustomShader *rt_custom_shader_create(const char *name, RtBudget *budget, RtError *error) {
    RtCustomShader *shader = rt_craft_create(sizeof *shader, clear_shader, budget, error);
    if (shader) {
        shader->name = rt_strdup(name);
    }
    return shader;
}

void rt_custom_shader_set_sources(RtCustomShader *shader, const char *vertex, const char *fragment) {
    drop_sources(shader);
    shader->sources[RT_VERTEX_STAGE] = rt_strdup(vertex);
    shader->sources[RT_FRAGMENT_STAGE] = rt_strdup(fragment);
}

static void clear_material(void *object) {
    RtCustomMaterial *material = object;
    rt_array_each (option, &material->options) {
        free(option->name);
        rt_strings_free(&option->properties);
    }
    rt_array_each (property, &material->properties) {
        free(property->name);
        rt_image_release(property->picture);
    }
    rt_array_free(&material->options);
    rt_array_free(&material->properties);
    rt_craft_release(material->shader);
}

RtCustomMaterial *rt_custom_material_create(RtCustomShader *shader, RtError *error) {
    RtCustomMaterial *material = rt_craft_create(sizeof *material, clear_material, shader->object.budget, error);
    if (material) {
        material->shader = rt_craft_retain(shader);
    }
    return material;
}

static bool check_name(const char *name, size_t count, RtError *error) {
    static const char letters[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789";
    size_t length = strlen(name);
    if (length == 0 || length > 64 || strspn(name, letters) != length) {
        return rt_fail(error, "\"%.80s\" is not a name in GLSL: use up to 64 letters, digits and underscores", name);
    }
    return count < MOST_NAMES || rt_fail(error, "a material may have at most %d of these", MOST_NAMES);
}

RtCustomOption *rt_custom_add_option(RtCustomMaterial *material, const char *name, RtError *error) {
    rt_array_each (option, &material->options) {
        if (strcmp(option->name, name) == 0) {
            return option;
        }
    }
    if (!check_name(name, material->options.count, error)) {
        return NULL;
    }
    RtCustomOption *option = rt_array_push(&material->options);
    *option = (RtCustomOption){.name = rt_strdup(name)};
    return option;
}

RtCustomProperty *rt_custom_property(const RtCustomMaterial *material, const char *name) {
    rt_array_each (property, &material->properties) {
        if (strcmp(property->name, name) == 0) {
            return property;
        }
    }
    return NULL;
}

RtCustomProperty *rt_custom_add_property(RtCustomMaterial *material, const char *name, RtError *error) {
    RtCustomProperty *property = rt_custom_property(material, name);
    if (!property && check_name(name, material->properties.count, error)) {
        property = rt_array_push(&material->properties);
        *property = (RtCustomProperty){.name = rt_strdup(name)};
    }
    return property;
}
