// Declarations that iOS accepts and other drivers refuse, or read differently.
#include "gfx/glsl/passes.h"

// Drops `first` and what follows it, up to but not including `end`.
static void drop_range(RtGlslToken *first, const RtGlslToken *end) {
    for (; first != end; first = first->next) {
        rt_glsl_drop(first);
    }
}

// Everything is computed in high precision, so that no default can be missing and the two stages cannot disagree.
static void drop_precision(RtGlslTokens *tokens) {
    rt_array_each (token, &tokens->all) {
        if (rt_glsl_is_precision(token)) {
            rt_glsl_drop(token);
        } else if (rt_glsl_is(token, "precision")) {
            // A macro may have left its qualifier out.
            RtGlslToken *semicolon = rt_glsl_is(token->next->next, ";") ? token->next->next : token->next->next->next;
            if (rt_glsl_is(semicolon, ";")) {
                drop_range(token, semicolon->next);
            }
        }
    }
}

// Makes "layout(location = 0) out vec4 color" an ordinary variable, for the prelude's main() to pass on.
static void capture_output(RtGlslJob *job, RtGlslToken *first, const RtGlslToken *end) {
    RtGlslToken *qualifier = first;
    while (qualifier != end && !(rt_glsl_is_global(qualifier) && rt_glsl_is_any(qualifier, "out inout"))) {
        qualifier = qualifier->next;
    }
    if (qualifier == end) {
        return;
    }
    drop_range(first, qualifier->next);
    const RtGlslToken *type = rt_glsl_is_precision(qualifier->next) ? qualifier->next->next : qualifier->next;
    if (!job->color_output && type->next->word) {
        job->color_output = type->next;
        job->glsl->reads_target |= rt_glsl_is(qualifier, "inout");
    }
}

// True for each name that "float a = f(x, y), b;" declares.
static bool is_declared_by(const RtGlslToken *name, const RtGlslToken *type) {
    return name->word && name->brackets == type->brackets && (name == type->next || rt_glsl_is(name->previous, ","));
}

// What follows a variable's name, and its size if it is an array.
static RtGlslToken *after_size(const RtGlslToken *name) {
    return rt_glsl_is(name->next, "[") ? rt_glsl_closer(name->next)->next : name->next;
}

static bool is_unset(const RtGlslToken *name) {
    return name->word && rt_glsl_is_any(after_size(name), ", ;");
}

static bool takes_plain_zero(const RtGlslToken *type, const RtGlslToken *name) {
    return rt_glsl_is_plain_type(type) && !rt_glsl_is(name->next, "[");
}

// On an iPad a variable that was never set reads as zero, and programs come to rely on it. A plain one gets an
// initial value. For the rest, `code` gets statements.
static void zero_unset_variables(RtGlslJob *job, const RtGlslToken *type, RtGlslToken *first_name,
                                 const RtGlslToken *end, RtBuffer *code) {
    for (RtGlslToken *name = first_name; name != end; name = name->next) {
        if ((name != first_name && !is_declared_by(name, first_name->previous)) || !is_unset(name)) {
            continue;
        }
        if (takes_plain_zero(type, name)) {
            rt_glsl_rewrite(name->next, " = %s(0)%s", type->text, name->next->text);
        } else if (name->brackets == 0) {
            rt_glsl_write_zeros(job, type, name, code);
        }
    }
}

// Has `code` run after the declaration that `end` ends, and frees it.
static void run_after(RtGlslJob *job, RtGlslToken *end, RtBuffer *code) {
    if (code->count > 0 && rt_glsl_is_global(end)) {
        rt_glsl_rewrite(end, "%s void rtE_initialize%d() {%s }", rt_glsl_output(end), job->initializers++, code->items);
    } else if (code->count > 0) {
        rt_glsl_rewrite(end, "%s%s", rt_glsl_output(end), code->items);
    }
    rt_array_free(code);
}

// OpenGL ES wants constants as the initial values of globals. So "float a = u, b = 2.0;" becomes
// "float a, b; void rtE_initialize0() { a = u, b = 2.0; }".
static void defer_initial_values(RtGlslJob *job, RtGlslToken *type, RtGlslToken *end) {
    bool has_values = false;
    for (const RtGlslToken *name = type->next; name != end; name = name->next) {
        if (is_declared_by(name, type)) {
            if (!rt_glsl_is_any(name->next, "= , ;") && !is_unset(name)) {
                return;
            }
            has_values |= !is_unset(name) || takes_plain_zero(type, name);
        }
    }
    if (!has_values) {
        return;
    }
    RtBuffer names = {0};
    for (RtGlslToken *name = type->next; name != end; name = name->next) {
        if (!is_declared_by(name, type)) {
            continue;
        }
        rt_buffer_printf(&names, "%s%s", names.count > 0 ? ", " : "", rt_glsl_output(name));
        if (is_unset(name) && !takes_plain_zero(type, name)) {
            for (RtGlslToken *size = name->next, *stop = after_size(name); size != stop; size = size->next) {
                rt_buffer_printf(&names, " %s", rt_glsl_output(size));
                rt_glsl_drop(size);
            }
            rt_glsl_rewrite(name, "0");
        }
    }
    int number = job->initializers++;
    rt_glsl_rewrite(type, "%s %s; void rtE_initialize%d() {", rt_glsl_output(type), rt_buffer_text(&names), number);
    rt_glsl_rewrite(end, "%s }", rt_glsl_output(end));
    rt_array_free(&names);
}

static void fix_statement(RtGlslJob *job, RtGlslToken *first, RtGlslToken *end) {
    bool global = rt_glsl_is_global(first);
    if (global && job->glsl->stage == RT_FRAGMENT_STAGE) {
        if (job->version_300) {
            capture_output(job, first, end);
        } else if (rt_glsl_matches(first, "invariant varying")) {
            rt_glsl_drop(first);
        } else if (rt_glsl_is(first, "invariant")) {
            drop_range(first, end->next);
            return;
        }
    }
    first = rt_glsl_matches(first, "for (") ? first->next->next : first;
    RtGlslToken *type = rt_glsl_is_precision(first) ? first->next : first;
    if (!type->word || !type->next->word || !rt_glsl_is_any(type->next->next, "= , ; [")) {
        return;
    }
    RtBuffer zeros = {0};
    zero_unset_variables(job, type, type->next, end, &zeros);
    if (global && job->target.es) {
        defer_initial_values(job, type, end);
    }
    run_after(job, end, &zeros);
}

// Returns the } of "struct Light { ... } sun, moon;".
static RtGlslToken *fix_struct(RtGlslJob *job, const RtGlslToken *first, RtGlslToken *brace) {
    rt_glsl_note_struct(job, brace);
    RtGlslToken *closer = rt_glsl_closer(brace);
    RtGlslToken *end = rt_glsl_statement_end(closer->next);
    if (rt_glsl_is(first, "struct") && rt_glsl_is(end, ";")) {
        RtBuffer zeros = {0};
        zero_unset_variables(job, brace, closer->next, end, &zeros);
        run_after(job, end, &zeros);
    }
    return closer;
}

// True if this { starts the members of a structure or a uniform block.
static bool opens_members(const RtGlslToken *brace) {
    return brace->previous->word && !rt_glsl_is_any(brace->previous, "else do");
}

void rt_glsl_fix_declarations(RtGlslJob *job) {
    drop_precision(&job->tokens);
    RtGlslToken *end = NULL;
    for (RtGlslToken *first = job->tokens.code; !rt_glsl_is_end(first); first = end->next) {
        end = rt_glsl_statement_end(first);
        if (rt_glsl_is(end, ";")) {
            fix_statement(job, first, end);
        } else if (rt_glsl_is(end, "{") && opens_members(end)) {
            end = fix_struct(job, first, end);
        }
    }
}
