// Compiling a custom material's shader for its options and the scene's lights, and giving it its uniforms.
#include "craft/custom.h"

#include "draw/lit/shaders.h"
#include "gfx/meshes/meshes.h"

#include <stdio.h>

#define MOST_VARIANTS 256

static bool is_on(const RtCustomMaterial *material, const RtCustomOption *option) {
    bool on = option->on;
    rt_array_each (name, &option->properties) {
        const RtCustomProperty *property = rt_custom_property(material, *name);
        on |= property && property->is_set;
    }
    return on;
}

static void add_definitions(const RtCustomMaterial *material, const RtLighting *lighting, RtBuffer *text) {
    bool lit = false;
    rt_array_each (option, &material->options) {
        bool on = is_on(material, option) || (lighting->fog.enabled && strcmp(option->name, "USE_FOG") == 0);
        if (on) {
            rt_buffer_printf(text, "#define %s\n", option->name);
        }
        lit |= on && strcmp(option->name, "USE_LIGHTING") == 0;
    }
    int counts[RT_LIGHT_SPOT + 1] = {0};
    for (int i = 0; lit && i < lighting->count; i++) {
        counts[(int)lighting->lights[i].type]++;
    }
    rt_buffer_printf(text,
                     "#define NUM_DIR_LIGHTS %d\n#define NUM_POINT_LIGHTS %d\n#define NUM_SPOT_LIGHTS %d\n"
                     "#define NUM_HEMI_LIGHTS 0\n#define NUM_RECT_AREA_LIGHTS 0\n#define NUM_CLIPPING_PLANES 0\n",
                     counts[RT_LIGHT_DIRECTIONAL], counts[RT_LIGHT_POINT], counts[RT_LIGHT_SPOT]);
}

// The renderer reverses depth, which Craft's does not, and shaders work out their fog from it.
static char *complete_source(const char *definitions, const char *source) {
    static const char depth[] = "gl_FragCoord.z";
    RtBuffer text = {0};
    rt_buffer_printf(&text, "%s", definitions);
    for (const char *use; (use = strstr(source, depth)); source = use + strlen(depth)) {
        rt_buffer_append(&text, source, (size_t)(use - source));
        rt_buffer_printf(&text, strchr("xyzw", use[strlen(depth)]) ? "%s" : "(1.0 - %s)", depth);
    }
    rt_buffer_printf(&text, "%s", source);
    return text.items;
}

static RtShader *compile(RtCustomShader *custom, RtDrawer *drawer, const char *definitions, RtError *error) {
    if (custom->variants.count == MOST_VARIANTS) {
        rt_fail(error, "the material \"%s\" has been compiled for %d sets of options and lights, which is the limit",
                custom->name, MOST_VARIANTS);
        return NULL;
    }
    char *vertex = complete_source(definitions, custom->sources[RT_VERTEX_STAGE]);
    char *fragment = complete_source(definitions, custom->sources[RT_FRAGMENT_STAGE]);
    RtProgram *program = rt_program_create(vertex, fragment, custom->object.budget, error);
    free(vertex);
    free(fragment);
    if (!program) {
        return NULL;
    }
    rt_gfx_compile(rt_canvas_gfx(drawer->canvas), program);
    RtShader shader = {0};
    bool made = rt_shader_set_program(&shader, program, error);
    rt_program_release(program);
    return made ? rt_copy(&shader, sizeof shader) : NULL;
}

static bool explain(const RtCustomShader *custom, const RtProgram *program, const char *definitions, RtError *error) {
    static const char *const files[] = {"Vertex.vsh", "Fragment.fsh", "linking"};
    const RtProgramError *first = program->errors.items;
    int line = first->line;
    for (const char *c = definitions; *c; c++) {
        line -= *c == '\n';
    }
    char place[32] = "";
    if (line > 0) {
        snprintf(place, sizeof place, ":%d", line);
    }
    return rt_fail(error, "the material \"%s\" does not compile, so it is drawn as Standard: %s%s: %s", custom->name,
                   files[first->stage], place, first->message);
}

static bool find_variant(RtCustomMaterial *material, RtDrawer *drawer, const RtLighting *lighting, RtShader *shader,
                         RtError *error) {
    RtCustomShader *custom = material->shader;
    RtBuffer definitions = {0};
    add_definitions(material, lighting, &definitions);
    uint64_t key = rt_hash(definitions.items, definitions.count, 0);
    RtShader *kept = rt_map_get(&custom->variants, key);
    if (!kept && (kept = compile(custom, drawer, definitions.items, error))) {
        rt_map_set(&custom->variants, key, kept);
    }
    bool found = kept && (kept->program->compiled || explain(custom, kept->program, definitions.items, error)) &&
                 rt_block_edit(&kept->values, error);
    if (found) {
        *shader = *kept;
    }
    rt_array_free(&definitions);
    return found;
}

static void set_matrices(RtShader *shader, const RtScene *scene) {
    mat4s model_view = glms_mat4_mul(scene->camera.view, scene->placement->model);
    mat3s normal = glms_mat3_transpose(glms_mat3_inv(glms_mat4_pick3(model_view)));
    mat4s projection = scene->camera.projection;
    for (int column = 0; column < 4; column++) {
        projection.raw[column][2] *= -1;
    }
    vec4s eye = glms_mat4_inv(scene->camera.view).col[3];
    rt_shader_set_floats(shader, "modelMatrix", &scene->placement->model, 16);
    rt_shader_set_floats(shader, "viewMatrix", &scene->camera.view, 16);
    rt_shader_set_floats(shader, "modelViewMatrix", &model_view, 16);
    rt_shader_set_floats(shader, "projectionMatrix", &projection, 16);
    rt_shader_set_floats(shader, "normalMatrix", &normal, 9);
    rt_shader_set_floats(shader, "cameraPosition", &eye, 3);
}

static void set_light(RtShader *shader, const RtLight *light, int number, const mat4s *view) {
    static const char *const arrays[] = {"directionalLights", "pointLights", "spotLights"};
    const struct {
        const char *name;
        vec3s value;
    } members[] = {
        {"position", glms_mat4_mulv3(*view, light->position, 1)},
        {"direction", glms_mat4_mulv3(*view, light->toward, 0)},
        {"color", light->color},
        {"distance", {{light->range}}},
        {"decay", {{light->range > 0 ? light->decay : 0}}},
        {"coneCos", {{light->outer_cosine}}},
        {"penumbraCos", {{light->inner_cosine}}},
    };
    for (size_t i = 0; i < RT_COUNT(members); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s[%d].%s", arrays[(int)light->type], number, members[i].name);
        rt_shader_set_floats(shader, name, &members[i].value, 3);
    }
}

static void set_lighting(RtShader *shader, const RtLighting *lighting, const mat4s *view) {
    rt_shader_set_floats(shader, "ambientLightColor", &lighting->ambient, 3);
    rt_shader_set_floats(shader, "fogColor", &lighting->fog.color, 3);
    rt_shader_set_floats(shader, "fogNear", &lighting->fog.near, 1);
    rt_shader_set_floats(shader, "fogFar", &lighting->fog.far, 1);
    int counts[RT_LIGHT_SPOT + 1] = {0};
    for (int i = 0; i < lighting->count; i++) {
        set_light(shader, &lighting->lights[i], counts[(int)lighting->lights[i].type]++, view);
    }
}

static void set_properties(RtShader *shader, const RtCustomMaterial *material) {
    rt_array_each (property, &material->properties) {
        if (property->kind < RT_PROPERTY_TEXTURE) {
            rt_shader_set_floats(shader, property->name, &property->value, 4);
        } else {
            RtSampler flat = {RT_WRAP_REPEAT, RT_WRAP_REPEAT, RT_FILTER_LINEAR, RT_FILTER_MIPMAP};
            rt_shader_lend_picture(shader, property->name, property->picture,
                                   property->kind == RT_PROPERTY_CUBE ? rt_cube_sampler : flat);
        }
    }
}

// Gives the mesh's buffers the names that the source has for locations 0 to 3, or else Craft's usual one.
static void name_buffer(RtMesh *mesh, const char *name, RtStandardBuffer which) {
    if (!rt_mesh_find_buffer(mesh, name)) {
        *rt_array_push(&mesh->custom) = (RtCustomBuffer){rt_strdup(name), rt_mesh_buffer_retain(mesh->buffers[which])};
    }
}

static void name_buffers(RtMesh *mesh, const char *source) {
    static const RtStandardBuffer buffers[] = {RT_MESH_POSITIONS, RT_MESH_NORMALS, RT_MESH_TEX_COORDS, RT_MESH_COLORS};
    name_buffer(mesh, "uv", RT_MESH_TEX_COORDS);
    for (const char *at = source; (at = strstr(at, "layout")); at++) {
        char line[160], location[2], name[64];
        snprintf(line, sizeof line, "%.159s", at);
        if (sscanf(line, "layout ( location = %1[0-3] ) attribute %*s %63[A-Za-z0-9_]", location, name) == 2) {
            name_buffer(mesh, name, buffers[location[0] - '0']);
        }
    }
}

bool rt_custom_shading(RtCustomMaterial *material, RtDrawer *drawer, RtMesh *mesh, const RtLighting *lighting,
                       RtMeshShading *shading, RtError *error) {
    *shading = (RtMeshShading){.instances = 1, .smooth = true};
    RtShader *shader = &shading->shader;
    if (!find_variant(material, drawer, lighting, shader, error)) {
        return false;
    }
    set_matrices(shader, drawer->scene);
    set_lighting(shader, lighting, &drawer->scene->camera.view);
    set_properties(shader, material);
    name_buffers(mesh, material->shader->sources[RT_VERTEX_STAGE]);
    rt_mesh_find_inputs(mesh, shading);
    return true;
}
