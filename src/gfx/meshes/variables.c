// A linked program's uniforms and attributes: what they are, where they are, and giving them values.
#include "gfx/glsl/glsl.h"
#include "gfx/meshes/program.h"

typedef struct GlType {
    GLenum name;
    RtUniformKind kind;
    int components;
} GlType;

static const GlType types[] = {
    {GL_FLOAT, RT_UNIFORM_FLOAT, 1},
    {GL_FLOAT_VEC2, RT_UNIFORM_FLOAT, 2},
    {GL_FLOAT_VEC3, RT_UNIFORM_FLOAT, 3},
    {GL_FLOAT_VEC4, RT_UNIFORM_FLOAT, 4},
    {GL_FLOAT_MAT3, RT_UNIFORM_FLOAT, 9}, // for the engine's shaders: scripts have no such value
    {GL_FLOAT_MAT4, RT_UNIFORM_FLOAT, 16},
    {GL_INT, RT_UNIFORM_INT, 1},
    {GL_INT_VEC2, RT_UNIFORM_INT, 2},
    {GL_INT_VEC3, RT_UNIFORM_INT, 3},
    {GL_INT_VEC4, RT_UNIFORM_INT, 4},
    {GL_UNSIGNED_INT, RT_UNIFORM_UNSIGNED, 1},
    {GL_BOOL, RT_UNIFORM_BOOL, 1},
    {GL_SAMPLER_2D, RT_UNIFORM_SAMPLER, 1},
    // Scripts cannot give these a picture, but two kinds of sampler may not share a unit.
    {GL_SAMPLER_CUBE, RT_UNIFORM_SAMPLER, 1},
    {GL_SAMPLER_3D, RT_UNIFORM_SAMPLER, 1},
    {GL_SAMPLER_2D_ARRAY, RT_UNIFORM_SAMPLER, 1},
    {GL_SAMPLER_2D_SHADOW, RT_UNIFORM_SAMPLER, 1},
};

// One of the uniforms or attributes that a linked program uses.
typedef struct Variable {
    char name[1024];    // as the source spells it
    const GlType *type; // NULL if it is not a script's to set
    GLint location;
    GLint length;
    bool is_array;
} Variable;

static const GlType *find_type(GLenum name) {
    for (size_t i = 0; i < RT_COUNT(types); i++) {
        if (types[i].name == name) {
            return &types[i];
        }
    }
    return NULL;
}

// `list` is GL_ACTIVE_UNIFORMS or GL_ACTIVE_ATTRIBUTES. Returns false past its end.
static bool read_variable(GLuint program, GLenum list, GLint index, Variable *variable) {
    GLint count = 0;
    glGetProgramiv(program, list, &count);
    if (index >= count) {
        return false;
    }
    GLenum type = 0;
    char *name = variable->name;
    if (list == GL_ACTIVE_UNIFORMS) {
        glGetActiveUniform(program, (GLuint)index, sizeof variable->name, NULL, &variable->length, &type, name);
        variable->location = glGetUniformLocation(program, name);
    } else {
        glGetActiveAttrib(program, (GLuint)index, sizeof variable->name, NULL, &variable->length, &type, name);
        variable->location = glGetAttribLocation(program, name);
    }
    bool ours = rt_starts_with(name, "rtE_") || strcmp(name, "modelViewProjection") == 0;
    variable->type = ours || variable->location < 0 ? NULL : find_type(type);
    variable->is_array = rt_ends_with(name, "[0]");
    if (variable->is_array) {
        name[strlen(name) - strlen("[0]")] = '\0';
    }
    rt_glsl_restore_names(name);
    return true;
}

// A driver may drop the end of an array that the shader never reads, and a script may still fill it.
static int declared_length(const RtGlsl *stages, const Variable *array) {
    for (int stage = 0; stage < RT_BOTH_STAGES; stage++) {
        rt_array_each (declaration, &stages[stage].arrays) {
            if (declaration->size >= array->length && strcmp(declaration->name, array->name) == 0) {
                return declaration->size;
            }
        }
    }
    return INT_MAX;
}

static void add_uniform(RtProgram *program, const RtGlsl *stages, const Variable *variable) {
    bool sampler = variable->type->kind == RT_UNIFORM_SAMPLER;
    if (sampler && program->sampler_count + variable->length > RT_MOST_SAMPLERS) {
        return;
    }
    *rt_array_push(&program->uniforms) = (RtUniform){
        .name = rt_strdup(variable->name),
        .kind = variable->type->kind,
        .components = variable->type->components,
        .length = variable->length,
        .declared = variable->is_array ? declared_length(stages, variable) : 0,
        .offset = sampler ? (size_t)program->sampler_count : program->value_count,
    };
    if (sampler) {
        program->texture_sampler =
            strcmp(variable->name, "texture") ? program->texture_sampler : program->sampler_count;
        program->sampler_count += variable->length;
    } else {
        program->value_count += (size_t)variable->length * (size_t)variable->type->components;
    }
}

static void add_attribute(RtProgram *program, const char *name, int components, bool used) {
    if (program->attributes.count < RT_MOST_ATTRIBUTES && !rt_program_attribute(program, name)) {
        *rt_array_push(&program->attributes) =
            (RtAttribute){rt_strdup(name), components, used, rt_standard_buffer_named(name)};
    }
}

void rt_gl_program_describe(GLuint name, const RtGlsl *stages, RtProgram *program) {
    program->predictable = stages[RT_VERTEX_STAGE].predictable && stages[RT_FRAGMENT_STAGE].predictable;
    program->moves_vertices = !stages[RT_VERTEX_STAGE].predictable;
    program->texture_sampler = -1;
    Variable variable;
    for (GLint i = 0; read_variable(name, GL_ACTIVE_UNIFORMS, i, &variable); i++) {
        if (variable.type) {
            add_uniform(program, stages, &variable);
        }
    }
    for (GLint i = 0; read_variable(name, GL_ACTIVE_ATTRIBUTES, i, &variable); i++) {
        if (variable.type && variable.type->kind == RT_UNIFORM_FLOAT && variable.type->name != GL_FLOAT_MAT3) {
            add_attribute(program, variable.name, variable.type->components, true);
        }
    }
    rt_array_each (declaration, &stages[RT_VERTEX_STAGE].attributes) {
        add_attribute(program, declaration->name, declaration->size, false);
    }
}

static void locate_uniforms(RtGlProgram *gl, const RtProgram *program) {
    gl->uniforms = rt_alloc(program->uniforms.count + 1, sizeof *gl->uniforms);
    for (size_t i = 0; i < program->uniforms.count; i++) {
        gl->uniforms[i] = -1;
    }
    Variable variable;
    for (GLint i = 0; read_variable(gl->name, GL_ACTIVE_UNIFORMS, i, &variable); i++) {
        const RtUniform *uniform = variable.type ? rt_program_uniform(program, variable.name) : NULL;
        if (!uniform) {
            continue;
        }
        gl->uniforms[uniform - program->uniforms.items] = variable.location;
        if (uniform->kind == RT_UNIFORM_SAMPLER) {
            GLint units[RT_MOST_SAMPLERS];
            for (int element = 0; element < uniform->length; element++) {
                units[element] = (GLint)uniform->offset + element;
            }
            glUniform1iv(variable.location, uniform->length, units);
        }
    }
}

void rt_gl_program_locate(RtGlProgram *gl, const RtProgram *program) {
    gl->transform = glGetUniformLocation(gl->name, "modelViewProjection");
    gl->values = rt_alloc(program->value_count + 1, sizeof *gl->values);
    glUniform1i(glGetUniformLocation(gl->name, "rtE_targetCopy"), program->sampler_count);
    locate_uniforms(gl, program);
    for (int i = 0; i < RT_MOST_ATTRIBUTES; i++) {
        gl->attributes[i] = -1;
    }
    Variable variable;
    for (GLint i = 0; read_variable(gl->name, GL_ACTIVE_ATTRIBUTES, i, &variable); i++) {
        const RtAttribute *attribute = rt_program_attribute(program, variable.name);
        if (attribute) {
            gl->attributes[attribute - program->attributes.items] = variable.location;
        }
    }
}

static void send(const RtUniform *uniform, GLint location, const void *values) {
    if (uniform->components == 16) {
        glUniformMatrix4fv(location, uniform->length, GL_FALSE, values);
    } else if (uniform->components == 9) {
        glUniformMatrix3fv(location, uniform->length, GL_FALSE, values);
    } else if (uniform->kind == RT_UNIFORM_FLOAT) {
        const PFNGLUNIFORM1FVPROC by_size[] = {glUniform1fv, glUniform2fv, glUniform3fv, glUniform4fv};
        by_size[uniform->components - 1](location, uniform->length, values);
    } else if (uniform->kind == RT_UNIFORM_UNSIGNED) {
        glUniform1uiv(location, uniform->length, values);
    } else {
        const PFNGLUNIFORM1IVPROC by_size[] = {glUniform1iv, glUniform2iv, glUniform3iv, glUniform4iv};
        by_size[uniform->components - 1](location, uniform->length, values);
    }
}

void rt_gl_program_use(RtGlProgram *gl, const RtShader *shader, const mat4s *transform) {
    glUseProgram(gl->name);
    glUniformMatrix4fv(gl->transform, 1, GL_FALSE, (const float *)transform);
    const RtProgram *program = shader->program;
    for (size_t i = 0; i < program->uniforms.count; i++) {
        const RtUniform *uniform = &program->uniforms.items[i];
        if (uniform->kind == RT_UNIFORM_SAMPLER) {
            continue;
        }
        const void *wanted = rt_block_at(shader->values, uniform->offset);
        void *present = gl->values + uniform->offset;
        size_t size = (size_t)uniform->length * (size_t)uniform->components * sizeof(float);
        if (memcmp(wanted, present, size) != 0) {
            send(uniform, gl->uniforms[i], memcpy(present, wanted, size));
        }
    }
}
