// The attributes `position` and `normal` take other names, and ordinary variables take theirs. So every use of them in
// the source reads the posed value, and no use needs rewriting.
#include "gfx/glsl/passes.h"

// Of a declaration such as "vec3 a, b;".
static void pose_declaration(const RtGlslToken *type) {
    RtGlslToken *end = rt_glsl_statement_end(type->next);
    for (RtGlslToken *name = type->next; name != end && rt_glsl_is(end, ";"); name = name->next) {
        if (rt_glsl_is_any(name, "position normal")) {
            rt_glsl_rewrite(end, "%s %s %s;\n#define rtE_has_%s\n", rt_glsl_output(end), type->text, name->text,
                            name->text);
            rt_glsl_rewrite(name, RT_GLSL_RENAMED "%s", name->text);
        }
    }
}

void rt_glsl_pose_attributes(RtGlslJob *job) {
    rt_array_each (token, &job->tokens.all) {
        if (rt_glsl_is_global(token) && rt_glsl_is_any(token, "attribute in")) {
            const RtGlslToken *type = rt_glsl_is_precision(token->next) ? token->next->next : token->next;
            if (rt_glsl_is_any(type, "vec2 vec3 vec4")) {
                pose_declaration(type);
            }
        }
    }
}

const char rt_glsl_pose_statements[] = "#ifdef rtE_has_position\n"
                                       "position = rtE_pose_position(" RT_GLSL_RENAMED "position);\n"
                                       "#endif\n"
                                       "#ifdef rtE_has_normal\n"
                                       "normal = rtE_pose_normal(" RT_GLSL_RENAMED "normal);\n"
                                       "#endif\n";
