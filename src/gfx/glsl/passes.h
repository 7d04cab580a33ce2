// The steps of a translation, for translate.c.
#pragma once
#include "gfx/glsl/glsl.h"
#include "gfx/glsl/tokens.h"

// A name of the source's that could clash with the driver's gets this prefix. Our own names start with rtE_.
#define RT_GLSL_RENAMED "rtU_"

typedef struct RtGlslJob {
    RtGlslTokens tokens;
    RtGlslTarget target;
    RtGlsl *glsl;
    bool version_300;
    const RtGlslToken *color_output; // the name of a 3.00 fragment shader's first output, or NULL
    int initializers;                // functions rtE_initialize0 and up, which set global variables
    RtBuffer forwarders;             // functions that go before the source: see overloads.c
    RtMap structs;                   // by name, the { of each, or the end if there are two
    size_t bytes_added;              // by the passes that could multiply the source's length
} RtGlslJob;

#define RT_GLSL_MOST_ADDED (1 << 20) // bytes

// Fails for a source that could overflow a driver's stack or exhaust its memory.
bool rt_glsl_check_limits(const RtGlslTokens *tokens, RtError *error);

// Fills in the attributes, the arrays and `predictable`. It rewrites nothing.
void rt_glsl_survey(RtGlslJob *job);
// Rewrites the words that mean something else to the driver.
void rt_glsl_rename(RtGlslJob *job);
// Rewrites precision, outputs and initial values. It builds on the renaming.
void rt_glsl_fix_declarations(RtGlslJob *job);
// Rewrites function bodies: their `out` parameters, and variables that hide a parameter. It builds on the last.
void rt_glsl_fix_functions(RtGlslJob *job);
// Rewrites the calls that pick a sampler from an array by a variable. It builds on the renaming.
void rt_glsl_unroll_samplers(RtGlslJob *job);

// posing.c

// Makes variables of the attributes that a pose changes. It builds on the passes above.
void rt_glsl_pose_attributes(RtGlslJob *job);
// What sets those variables.
extern const char rt_glsl_pose_statements[];

// overloads.c

// True for the name of a function that GLSL ES 1.00 has built in.
bool rt_glsl_is_built_in(const RtGlslToken *name);
// Writes the job's forwarders.
void rt_glsl_forward_built_ins(RtGlslJob *job);

// zeros.c

// True for a type that `type(0)` makes a zero of.
bool rt_glsl_is_plain_type(const RtGlslToken *type);
// Notes the members that follow `brace`, for the next.
void rt_glsl_note_struct(RtGlslJob *job, RtGlslToken *brace);
// Appends statements that zero the variable `name`, which may be an array. `type` is the name of its type, or the {
// of its structure. Whatever is of an unknown type is left alone.
void rt_glsl_write_zeros(RtGlslJob *job, const RtGlslToken *type, const RtGlslToken *name, RtBuffer *code);
