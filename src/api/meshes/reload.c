#include "api/meshes/reload.h"

#include "api/meshes/programs.h"
#include "api/meshes/shader.h"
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

// `source` with the edit made, or NULL if it has no part in it. A source may have been pieced together from several
// strings, so a piece counts if it looks like GLSL and the edit has not been made already.
static char *edit_source(const char *source, const char *old_text, const char *new_text) {
    if (strcmp(source, old_text) == 0) {
        return rt_strdup(new_text);
    }
    const char *place = strpbrk(old_text, ";#") && strchr(old_text, ' ') ? strstr(source, old_text) : NULL;
    if (!place || (strstr(new_text, old_text) && strstr(source, new_text))) {
        return NULL;
    }
    return rt_format("%.*s%s%s", (int)(place - source), source, new_text, place + strlen(old_text));
}

void rt_shaders_replace_source(lua_State *L, const char *old_text, const char *new_text) {
    RtApi *api = rt_api(L);
    lua_pushnil(L);
    for (RtShaderObject *object; (object = rt_next_shader(L));) {
        if (!object->shader.program) {
            continue;
        }
        char *const *sources = object->wanted->sources;
        char *vertex = edit_source(sources[RT_VERTEX_STAGE], old_text, new_text);
        char *fragment = edit_source(sources[RT_FRAGMENT_STAGE], old_text, new_text);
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
