// Statements that set arrays and structures to zero, member by member.
#include "gfx/glsl/passes.h"

#define DEEPEST_STRUCT 16

bool rt_glsl_is_plain_type(const RtGlslToken *type) {
    return rt_glsl_is_any(type, "float vec2 vec3 vec4 int ivec2 ivec3 ivec4 bool bvec2 bvec3 bvec4 mat2 mat3 mat4");
}

void rt_glsl_note_struct(RtGlslJob *job, RtGlslToken *brace) {
    if (rt_glsl_is(brace->previous->previous, "struct")) {
        uint64_t key = rt_glsl_key(brace->previous);
        rt_map_set(&job->structs, key, rt_map_get(&job->structs, key) ? job->tokens.end : brace);
    }
}

static void write_variable(RtGlslJob *job, const RtGlslToken *type, const RtGlslToken *name, const char *owner,
                           int depth, RtBuffer *code);

static void write_members(RtGlslJob *job, const RtGlslToken *brace, const char *owner, int depth, RtBuffer *code) {
    const RtGlslToken *type = NULL;
    for (const RtGlslToken *token = brace->next;
         !rt_glsl_is_end(token) && !rt_glsl_is(token, "}") && job->bytes_added++ < RT_GLSL_MOST_ADDED;
         token = token->next) {
        if (rt_glsl_is(token, ";")) {
            type = NULL;
        } else if (!type) {
            type = rt_glsl_is_precision(token) ? NULL : token;
        } else if (token->word && token->brackets == 0 &&
                   (token->previous == type || rt_glsl_is(token->previous, ","))) {
            write_variable(job, type, token, owner, depth, code);
        }
    }
}

static void write_variable(RtGlslJob *job, const RtGlslToken *type, const RtGlslToken *name, const char *owner,
                           int depth, RtBuffer *code) {
    const RtGlslToken *brace = rt_glsl_is(type, "{") ? type : rt_map_get(&job->structs, rt_glsl_key(type));
    bool is_struct = brace && !rt_glsl_is_end(brace) && depth < DEEPEST_STRUCT;
    if ((!is_struct && !rt_glsl_is_plain_type(type)) || job->bytes_added > RT_GLSL_MOST_ADDED) {
        return;
    }
    RtBuffer place = {0};
    rt_buffer_printf(&place, "%s%s", owner, rt_glsl_output(name));
    bool is_array = rt_glsl_is(name->next, "[");
    if (is_array) {
        rt_buffer_printf(code, " for (int rtE_i%d = 0; rtE_i%d < %s.length(); rtE_i%d++) {", depth, depth, place.items,
                         depth);
        rt_buffer_printf(&place, "[rtE_i%d]", depth);
    }
    job->bytes_added += place.count;
    if (is_struct) {
        rt_buffer_printf(&place, ".");
        write_members(job, brace, place.items, depth + 1, code);
    } else {
        rt_buffer_printf(code, " %s = %s(0);", place.items, type->text);
    }
    rt_buffer_printf(code, "%s", is_array ? " }" : "");
    rt_array_free(&place);
}

void rt_glsl_write_zeros(RtGlslJob *job, const RtGlslToken *type, const RtGlslToken *name, RtBuffer *code) {
    write_variable(job, type, name, "", 0, code);
}
