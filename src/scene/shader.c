#include "scene/shader.h"

#include "base/str.h"

const char *const rt_shader_stage_names[] = {"vertex shader", "fragment shader", "linking"};

const char *const rt_standard_buffer_names[RT_STANDARD_BUFFERS] = {"position", "color", "texCoord", "normal"};

RtStandardBuffer rt_standard_buffer_named(const char *name) {
    RtStandardBuffer which = RT_MESH_POSITIONS;
    while (which < RT_STANDARD_BUFFERS && strcmp(name, rt_standard_buffer_names[which]) != 0) {
        which++;
    }
    return which;
}

static size_t cost_of(const char *vertex_source, const char *fragment_source) {
    return RT_COMPILED_PROGRAM_BYTES + strlen(vertex_source) + strlen(fragment_source);
}

void rt_program_errors_free(RtProgramErrors *errors) {
    rt_array_each (error, errors) {
        free(error->message);
    }
    rt_array_free(errors);
}

static void destroy_program(RtResource *resource) {
    RtProgram *program = (RtProgram *)resource;
    rt_budget_give(program->budget, cost_of(program->sources[RT_VERTEX_STAGE], program->sources[RT_FRAGMENT_STAGE]));
    rt_array_each (uniform, &program->uniforms) {
        free(uniform->name);
    }
    rt_array_each (attribute, &program->attributes) {
        free(attribute->name);
    }
    rt_array_free(&program->uniforms);
    rt_array_free(&program->attributes);
    rt_program_errors_free(&program->errors);
    free(program->sources[RT_VERTEX_STAGE]);
    free(program->sources[RT_FRAGMENT_STAGE]);
    free(program);
}

RtProgram *rt_program_create(const char *vertex_source, const char *fragment_source, RtBudget *budget, RtError *error) {
    if (!rt_budget_take(budget, cost_of(vertex_source, fragment_source), error)) {
        return NULL;
    }
    RtProgram *program = rt_new(RtProgram);
    *program = (RtProgram){
        .resource = {.references = 1, .destroy = destroy_program},
        .sources = {rt_strdup(vertex_source), rt_strdup(fragment_source)},
        .budget = budget,
    };
    return program;
}

const RtUniform *rt_program_uniform(const RtProgram *program, const char *name) {
    rt_array_each (uniform, &program->uniforms) {
        if (uniform->name[0] == name[0] && strcmp(uniform->name, name) == 0) {
            return uniform;
        }
    }
    return NULL;
}

const RtAttribute *rt_program_attribute(const RtProgram *program, const char *name) {
    rt_array_each (attribute, &program->attributes) {
        if (strcmp(attribute->name, name) == 0) {
            return attribute;
        }
    }
    return NULL;
}

bool rt_shader_set_program(RtShader *shader, RtProgram *program, RtError *error) {
    RtBlock *values = rt_block_create(1, program->value_count, program->budget, error);
    if (!values) {
        return false;
    }
    rt_program_retain(program);
    rt_shader_clear(shader);
    *shader = (RtShader){.program = program, .values = values};
    return true;
}

RtShader rt_shader_copy(const RtShader *shader) {
    rt_program_retain(shader->program);
    rt_block_retain(shader->values);
    for (int i = 0; i < RT_MOST_SAMPLERS; i++) {
        rt_image_retain(shader->samplers[i]);
    }
    return *shader;
}

void rt_shader_clear(RtShader *shader) {
    rt_program_release(shader->program);
    rt_block_release(shader->values);
    for (int i = 0; i < RT_MOST_SAMPLERS; i++) {
        rt_image_release(shader->samplers[i]);
    }
    *shader = (RtShader){0};
}
