// The OpenGL side of an RtProgram.
#pragma once
#include "gfx/meshes/meshes.h"
#include "scene/mesh_probe.h"

#include <glad/gl.h>

#define RT_SKIN_ATTRIBUTES 3 // its bones, weights and originals

typedef struct RtGlProgram {
    GLuint name;
    GLint transform;                           // the location of modelViewProjection
    GLint attributes[RT_MOST_ATTRIBUTES];      // the location of each of the program's, or -1
    GLint *uniforms;                           // likewise
    float *values;                             // what those uniforms hold now
    bool copies_target;                        // it wants a copy of the target on the unit after its samplers
    GLint skin_attributes[RT_SKIN_ATTRIBUTES]; // in a posed variant: the location of each, or -1
} RtGlProgram;

// What draws with a compiled shader, or else what probes it and captures its gl_Position. A variant for probing or for
// a pose is made on first use, which may fail.
RtGlProgram *rt_gl_program(const RtMeshShading *shading, bool probe, RtError *error);

// Reads the sources each time. See rt_gfx_program_traits, which remembers.
RtProgramTraits rt_read_program_traits(const RtProgram *program);

// Makes it current, with the shader's uniforms.
void rt_gl_program_use(RtGlProgram *gl, const RtShader *shader, const mat4s *transform);

// Finds the locations of a newly linked program, which must be current.
void rt_gl_program_locate(RtGlProgram *gl, const RtProgram *program);

// Fills in the uniforms and attributes of `program` from a link of it, and from the translation of its two stages.
struct RtGlsl;
void rt_gl_program_describe(GLuint name, const struct RtGlsl *stages, RtProgram *program);
