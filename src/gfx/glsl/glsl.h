// Turns the shaders that Codea runs, GLSL ES 1.00 and 3.00 as iOS reads them, into GLSL that any OpenGL 3.3 or
// OpenGL ES 3.0 driver accepts. Nothing here needs OpenGL, and any text is safe to pass.
#pragma once
#include "base/str.h"
#include "scene/shader.h"

typedef struct RtGlslTarget {
    bool es;
    bool framebuffer_fetch; // the driver has GL_EXT_shader_framebuffer_fetch
    bool probe;             // write what was covered instead of a colour: see shaders/glsl/fragment.glsl
    bool posed;             // bend the vertices first: see shaders/glsl/posing.glsl
} RtGlslTarget;

// An attribute, or a uniform array, as the source declares it. Drivers forget those that go unused.
typedef struct RtGlslDeclaration {
    char *name;
    int size; // an attribute's components, or an array's length
} RtGlslDeclaration;

typedef RT_ARRAY(RtGlslDeclaration) RtGlslDeclarations;

typedef struct RtGlsl {
    RtShaderStage stage;
    RtBuffer text;
    RT_ARRAY(int) lines; // for each line of `text`, the line of the source that it came from, or 0
    RtGlslDeclarations attributes;
    RtGlslDeclarations arrays; // those whose length is a number, or a name for one
    bool predictable;          // see RtProgram
    int error_line;            // of a failure in the preprocessor, or 0
    bool reads_target;         // it uses the colour that is already there
} RtGlsl;

// Fails only for a wrong directive or macro, or a source that is too large or too deeply nested to hand to a driver.
// Other mistakes are left for the driver to find. Either way, `glsl` needs rt_glsl_free.
bool rt_glsl_translate(const char *source, RtShaderStage stage, RtGlslTarget target, RtGlsl *glsl, RtError *error);
void rt_glsl_free(RtGlsl *glsl);

// What `source` becomes when a string of the program is edited, or NULL if that has no part in it.
char *rt_glsl_edit_source(const char *source, const char *old_text, const char *new_text);

// Changes the names in a driver's text back to those of the source, in place.
void rt_glsl_restore_names(char *text);

// Appends the errors in the log of a failure, one at least, with the source's own names and line numbers. `glsl` is
// what was compiled, or NULL for the log of a link.
void rt_glsl_read_log(const RtGlsl *glsl, const char *log, RtProgramErrors *errors);
