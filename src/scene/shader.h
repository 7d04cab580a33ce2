// Shaders as data. A program is a pair of sources and what compiling them showed; a shader is a program with values
// for its uniforms, so that many shaders share one compilation.
#pragma once
#include "base/array.h"
#include "scene/mesh_block.h"
#include "scene/sampler.h"

enum {
    RT_MOST_ATTRIBUTES = 16,
    RT_MOST_SAMPLERS = 17,                 // sixteen, and the mesh's own texture
    RT_COMPILED_PROGRAM_BYTES = 64 * 1024, // what a driver keeps for a small one, roughly
};

typedef enum RtUniformKind {
    RT_UNIFORM_FLOAT,
    RT_UNIFORM_INT,
    RT_UNIFORM_UNSIGNED,
    RT_UNIFORM_BOOL,
    RT_UNIFORM_SAMPLER,
} RtUniformKind;

typedef struct RtUniform {
    char *name; // as the source spells it, without an array's "[0]"
    RtUniformKind kind;
    int components; // of one element: 1 to 4, or 9 or 16 for a matrix
    int length;     // elements in use
    int declared;   // elements that a script may give: 0 unless it is an array
    size_t offset;  // into a shader's `values`, or its `samplers`
} RtUniform;

// The attributes that every mesh has.
typedef enum RtStandardBuffer {
    RT_MESH_POSITIONS,  // x, y, z
    RT_MESH_COLORS,     // r, g, b, a from 0 to 1, not premultiplied
    RT_MESH_TEX_COORDS, // u, v from the texture's bottom left
    RT_MESH_NORMALS,    // x, y, z
    RT_STANDARD_BUFFERS,
} RtStandardBuffer;

// The names that shaders know them by.
extern const char *const rt_standard_buffer_names[RT_STANDARD_BUFFERS];

// RT_STANDARD_BUFFERS for any other name.
RtStandardBuffer rt_standard_buffer_named(const char *name);

typedef struct RtAttribute {
    char *name;
    int components;            // 1 to 4, or 16 for a matrix
    bool used;                 // by the compiled program
    RtStandardBuffer standard; // by its name
} RtAttribute;

typedef enum RtShaderStage {
    RT_VERTEX_STAGE,
    RT_FRAGMENT_STAGE,
    RT_BOTH_STAGES,
} RtShaderStage;

// What messages call each.
extern const char *const rt_shader_stage_names[RT_BOTH_STAGES + 1];

typedef struct RtProgramError {
    RtShaderStage stage;
    int line; // of that stage's source, from 1; 0 if unknown
    char *message;
} RtProgramError;

typedef RT_ARRAY(RtProgramError) RtProgramErrors;
void rt_program_errors_free(RtProgramErrors *errors);

// Only its sources are known until the renderer has tried to compile it, and after that it never changes.
typedef struct RtProgram {
    RtResource resource;
    char *sources[RT_BOTH_STAGES];
    bool compiled;          // and so ready to draw with
    RtProgramErrors errors; // empty unless compiling it failed
    // True if it puts vertices at modelViewProjection * position and discards nothing, so that the CPU can tell
    // what it covers.
    bool predictable;
    bool moves_vertices;          // false if at least it puts them there
    RT_ARRAY(RtUniform) uniforms; // without modelViewProjection, which the engine sets
    RT_ARRAY(RtAttribute) attributes;
    size_t value_count; // numbers in all the uniforms
    int sampler_count;
    int texture_sampler; // the one named `texture`, which the mesh's own texture overrides; or -1
    RtBudget *budget;
} RtProgram;

// Copies the sources. Returns NULL past the budget.
RtProgram *rt_program_create(const char *vertex_source, const char *fragment_source, RtBudget *budget, RtError *error);

// Both accept NULL.
static inline RtProgram *rt_program_retain(RtProgram *program) {
    return (RtProgram *)rt_retain((RtResource *)program);
}

static inline void rt_program_release(RtProgram *program) {
    rt_release((RtResource *)program);
}

// These return NULL for a name that the program lacks.
const RtUniform *rt_program_uniform(const RtProgram *program, const char *name);
const RtAttribute *rt_program_attribute(const RtProgram *program, const char *name);

// A plain value that owns a reference to each of its parts. Zeroed, it has no program.
typedef struct RtShader {
    RtProgram *program;
    RtBlock *values; // one component; integers are held as their bits
    RtImage *samplers[RT_MOST_SAMPLERS];
    RtSampler sampler_settings[RT_MOST_SAMPLERS]; // how each of those is read
} RtShader;

// Gives `shader` a program, with every uniform zero. Past the budget it fails and changes nothing.
bool rt_shader_set_program(RtShader *shader, RtProgram *program, RtError *error);
// A copy that later changes to `shader` leave alone.
RtShader rt_shader_copy(const RtShader *shader);
// Lets go of everything, and zeroes it.
void rt_shader_clear(RtShader *shader);
