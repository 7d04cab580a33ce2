// GLSL ES 1.00 lets a loop's index pick a sampler from an array, and later versions want a constant. So the call
// "f(maps[i])" becomes "(i == 1 ? f(maps[1]) : i == 2 ? f(maps[2]) : ... f(maps[0]))".
#include "gfx/glsl/passes.h"

#define LONGEST_ARRAY 16 // a stage has no more texture units
#define MOST_INDICES 2   // in one call

static const char texture_functions[] =
    "texture2D texture2DProj texture2DLod texture2DProjLod textureCube textureCubeLod texture2DLodEXT "
    "texture2DProjLodEXT textureCubeLodEXT texture2DGradEXT texture2DProjGradEXT textureCubeGradEXT texture textureLod";

// Keyed by the hashes of names.
typedef struct Names {
    RtMap samplers, functions; // the functions are those that take a sampler
} Names;

typedef struct Index {
    RtGlslToken *bracket;
    char *array, *value; // as code
} Index;

typedef struct Call {
    RtGlslToken *name, *closer;
    bool is_statement; // so it may return nothing, which rules out ?:
    Index indices[MOST_INDICES];
    size_t index_count;
} Call;

static void collect_names(const RtGlslTokens *tokens, Names *names) {
    RtGlslToken *function = NULL;
    bool in_samplers = false; // a declaration of them
    for (RtGlslToken *token = tokens->code; !rt_glsl_is_end(token); token = token->next) {
        function = rt_glsl_declares_function(token) ? token : function;
        bool follows_type = rt_glsl_is_any(token->previous, "sampler2D samplerCube");
        in_samplers = !rt_glsl_is_any(token, "; {") && (in_samplers || (follows_type && token->brackets == 0));
        if (follows_type || (in_samplers && rt_glsl_is(token->previous, ","))) {
            rt_map_set(&names->samplers, rt_glsl_key(token), token);
        }
        if (follows_type && token->brackets > 0 && function) {
            rt_map_set(&names->functions, rt_glsl_key(function), function);
        }
    }
}

// Appends the output of the tokens from `first` up to but not including `end`.
static void write_range(const RtGlslToken *first, const RtGlslToken *end, RtBuffer *code) {
    for (const RtGlslToken *token = first; token != end; token = token->next) {
        rt_buffer_printf(code, "%s%s", token->spaced && token != first ? " " : "", rt_glsl_output(token));
    }
}

static char *text_of(const RtGlslToken *first, const RtGlslToken *end) {
    RtBuffer code = {0};
    rt_buffer_append(&code, "", 0);
    write_range(first, end, &code);
    return code.items;
}

static void drop_after(const RtGlslToken *first, const RtGlslToken *end) {
    for (RtGlslToken *token = first->next; token != end; token = token->next) {
        rt_glsl_drop(token);
    }
}

// Takes the variable indices out of an argument such as "lights[i].maps[j]", if it is a sampler.
static void take_indices(const Names *names, Call *call, RtGlslToken *first) {
    const RtGlslToken *last_name = first;
    RtGlslToken *end = first->next;
    while (rt_glsl_is_any(end, "[ .")) {
        last_name = rt_glsl_is(end, ".") ? end->next : last_name;
        end = (rt_glsl_is(end, ".") ? end->next : rt_glsl_closer(end))->next;
    }
    if (!rt_glsl_is_any(end, ", )") || !rt_map_get(&names->samplers, rt_glsl_key(last_name))) {
        return;
    }
    RtBuffer array = {0}; // the way to it, through first elements
    for (RtGlslToken *token = first; token != end && !rt_glsl_is_end(token); token = token->next) {
        if (!rt_glsl_is(token, "[")) {
            rt_buffer_printf(&array, "%s", rt_glsl_output(token));
            continue;
        }
        RtGlslToken *closer = rt_glsl_closer(token);
        bool is_number = !token->next->word && token->next->next == closer;
        if (!is_number && call->index_count < MOST_INDICES) {
            call->indices[call->index_count++] = (Index){token, rt_strdup(array.items), text_of(token->next, closer)};
            drop_after(token, closer);
        }
        rt_buffer_printf(&array, "[0]");
        token = closer;
    }
    rt_array_free(&array);
}

// Only the driver knows the array's length, which may be any constant expression. It drops the cases beyond that.
static void write_cases(const Call *call, size_t level, RtBuffer *code) {
    if (level == call->index_count) {
        write_range(call->name, call->closer->next, code);
        return;
    }
    const Index *index = &call->indices[level];
    rt_buffer_printf(code, "%s", call->is_statement ? "" : "(");
    for (int i = 1; i < LONGEST_ARRAY && code->count < RT_GLSL_MOST_ADDED; i++) {
        rt_buffer_printf(code, "%s(%d < %s.length() && (%s) == %d)%s", call->is_statement ? "if " : "", i, index->array,
                         index->value, i, call->is_statement ? " " : " ? ");
        rt_glsl_rewrite(index->bracket, "[%d < %s.length() ? %d : 0", i, index->array, i);
        write_cases(call, level + 1, code);
        rt_buffer_printf(code, "%s", call->is_statement ? "; else " : " : ");
    }
    rt_glsl_rewrite(index->bracket, "[0");
    write_cases(call, level + 1, code);
    rt_buffer_printf(code, "%s", call->is_statement ? "" : ")");
}

static void unroll_call(RtGlslJob *job, const Names *names, RtGlslToken *name) {
    Call call = {name, rt_glsl_closer(name->next)};
    if (rt_glsl_is_end(call.closer)) {
        return;
    }
    call.is_statement =
        rt_glsl_is_any(name->previous, "; { } ) else") && rt_glsl_is(call.closer->next, ";") && name->brackets == 0;
    for (RtGlslToken *token = name->next->next; token != call.closer; token = token->next) {
        if (token->word && rt_glsl_is_any(token->previous, "( ,")) {
            take_indices(names, &call, token);
        }
        token = rt_glsl_is_any(token, "( [ {") ? rt_glsl_closer(token) : token;
    }
    if (call.index_count == 0) {
        return;
    }
    RtBuffer code = {0};
    write_cases(&call, 0, &code);
    rt_glsl_rewrite(name, "%s", code.items);
    drop_after(name, call.closer->next);
    job->bytes_added += code.count;
    rt_array_free(&code);
    for (size_t i = 0; i < call.index_count; i++) {
        free(call.indices[i].array);
        free(call.indices[i].value);
    }
}

void rt_glsl_unroll_samplers(RtGlslJob *job) {
    Names names = {0};
    collect_names(&job->tokens, &names);
    // Backward, so that a call is done before the one that it is an argument of.
    for (size_t i = job->tokens.all.count; i-- > 0 && job->bytes_added < RT_GLSL_MOST_ADDED;) {
        RtGlslToken *name = &job->tokens.all.items[i];
        if (name->word && rt_glsl_is(name->next, "(") && !rt_glsl_declares_function(name) &&
            (rt_glsl_is_any(name, texture_functions) || rt_map_get(&names.functions, rt_glsl_key(name)))) {
            unroll_call(job, &names, name);
        }
    }
    rt_map_free(&names.samplers, NULL);
    rt_map_free(&names.functions, NULL);
}
