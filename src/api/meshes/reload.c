#include "api/meshes/reload.h"

#include "api/meshes/programs.h"
#include "api/meshes/shader.h"
#include "gfx/glsl/glsl.h"
#include "platform/file.h"

// Takes over `program`, or reports why there is none.
static void reload(RtApi *api, RtShaderObject *object, RtProgram *program, RtError *error) {
    if (program) {
        rt_shader_want(object, program, true);
        api->meshes->reloaded = true;
    } else {
        rt_fail(error, "a shader stays as it was: %s", error->message);
        api->output(api->output_context, RT_OUTPUT_WARNING, error->message, strlen(error->message));
    }
}

void rt_shaders_replace_source(lua_State *L, const char *old_text, const char *new_text) {
    RtApi *api = rt_api(L);
    lua_pushnil(L);
    for (RtShaderObject *object; (object = rt_next_shader(L));) {
        if (!object->shader.program) {
            continue;
        }
        char *const *sources = object->wanted->sources;
        char *vertex = rt_glsl_edit_source(sources[RT_VERTEX_STAGE], old_text, new_text);
        char *fragment = rt_glsl_edit_source(sources[RT_FRAGMENT_STAGE], old_text, new_text);
        if (vertex || fragment) {
            RtError error;
            RtProgram *program = rt_program_of_sources(api, vertex ? vertex : sources[RT_VERTEX_STAGE],
                                                       fragment ? fragment : sources[RT_FRAGMENT_STAGE], &error);
            reload(api, object, program, &error);
        }
        free(vertex);
        free(fragment);
    }
}

void rt_shaders_file_changed(RtApi *api, const char *path) {
    char *parent = rt_path_parent(path);
    lua_pushnil(api->L);
    for (RtShaderObject *object; (object = rt_next_shader(api->L));) {
        if (object->shader.program && object->folder && strcmp(object->folder, parent) == 0) {
            RtError error;
            reload(api, object, rt_program_of_folder(api, object->folder, &error), &error);
        }
    }
    free(parent);
}

bool rt_shaders_compile_reloaded(RtApi *api) {
    if (!api->meshes->reloaded) {
        return true;
    }
    bool all_compiled = true;
    api->meshes->reloaded = false;
    const RtProgram *shown = NULL;
    lua_pushnil(api->L);
    for (RtShaderObject *object; (object = rt_next_shader(api->L));) {
        RtProgram *program = object->wanted;
        if (object->unreported && program != shown) {
            // The same mistake, made again, is in the cache and would not be shown by compiling it.
            if (program->errors.count > 0) {
                rt_program_show_errors(api, program, object->folder);
            }
            rt_program_compile(api, program, object->folder);
            all_compiled &= program->compiled;
            shown = program;
        }
        object->unreported = false;
    }
    return all_compiled;
}
