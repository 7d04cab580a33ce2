#include "base/embedded.h"
#include "source/check/rules.h"

// Lua's own, and the names that have a rule to themselves.
static const char other_globals[] =
    "_G _ENV _VERSION assert collectgarbage coroutine debug dofile error getmetatable io ipairs load loadfile math "
    "next os package "
    "pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type "
    "utf8 warn xpcall unpack loadstring setfenv getfenv module "
    "objc style physics2d physics3d mat2 mat3 mat4 typeof scene";

#define MOST_SUGGESTIONS 100 // each looks through the whole program

// With any of these, a program can make globals that its text does not show.
#define MAKERS_OF_GLOBALS "_G _ENV load loadstring setfenv getfenv module"

// The editor definitions declare each global of the API at the start of a line.
static void add_declared_globals(const RtEmbedded *definitions, RtStrings *names) {
    for (const char *line = definitions->text; line; line = strchr(line, '\n'), line = line ? line + 1 : NULL) {
        const char *name = rt_starts_with(line, "function ") ? line + strlen("function ") : line;
        size_t length = strcspn(name, " .:(\n-");
        if (length > 0 && (name[length] == '(' || rt_starts_with(name + length, " ="))) {
            *rt_array_push(names) = rt_copy(name, length);
        }
    }
}

static void list_known_globals(RtStrings *names) {
    for (const RtEmbedded *file = rt_embedded_files; file->path; file++) {
        if (rt_starts_with(file->path, "types/")) {
            add_declared_globals(file, names);
        }
    }
    for (const char *name = other_globals; *name; name += strspn(name, " ")) {
        *rt_array_push(names) = rt_copy(name, strcspn(name, " "));
        name += strcspn(name, " ");
    }
}

typedef struct Globals {
    RtStrings api;
    RtMap given;    // by Reticle, or by name as a parameter or a module is
    RtMap early;    // those that may have been set when the top level that is being read runs
    RtMap absent;   // those that nothing defines
    bool uncertain; // the program may make globals that its text does not show
} Globals;

static void read_makers(const RtUnit *unit, const RtReference *reference, Globals *globals) {
    const RtTokens *tokens = &unit->outline.tokens;
    size_t after = reference->last + 1;
    bool is_table = rt_token_is_any(tokens, reference->first, "_G _ENV");
    if (is_table && reference->last > reference->first) {
        rt_set_add_token(&globals->given, tokens, reference->first + 2);
    } else if (is_table && rt_token_is(tokens, after, "[") && rt_token_at(tokens, after + 1)->kind == RT_TOKEN_STRING &&
               rt_token_is(tokens, after + 2, "]")) {
        rt_set_add_token(&globals->given, tokens, after + 1);
    } else if (rt_token_is_any(tokens, reference->first, MAKERS_OF_GLOBALS)) {
        globals->uncertain |= reference->global || rt_token_is(tokens, reference->first, "_ENV");
    }
}

static bool runs_after_loading(const RtUnit *unit, const RtReference *reference) {
    const RtOutline *outline = &unit->outline;
    size_t name = outline->functions.items[reference->function].name;
    const RtReference *function = name == RT_OUTLINE_NONE ? NULL : &outline->references.items[name];
    return function && function->global && function->first == function->last &&
           rt_token_is_any(&outline->tokens, function->first, "setup draw touched");
}

static void read_globals(const RtSurvey *survey, Globals *globals) {
    list_known_globals(&globals->api);
    rt_array_each (name, &globals->api) {
        rt_set_add(&globals->given, *name);
    }
    bool calls_callbacks = false, has_parameters = false;
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        rt_array_each (reference, &unit->outline.references) {
            read_makers(unit, reference, globals);
            has_parameters |= rt_token_is_any(tokens, reference->first, "parameter iparameter");
            calls_callbacks |= reference->global && !reference->assigned &&
                               rt_token_is_any(tokens, reference->first, "setup draw touched");
            if (rt_token_is(tokens, reference->first, "require")) { // some modules set a global of their name
                rt_set_add_token(&globals->given, tokens,
                                 reference->last + 1 + rt_token_is(tokens, reference->last + 1, "("));
            }
        }
    }
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        for (size_t i = 0; has_parameters && i < tokens->count; i++) {
            if (tokens->items[i].kind == RT_TOKEN_STRING) {
                rt_set_add_token(&globals->given, tokens, i);
            }
        }
        rt_array_each (reference, &unit->outline.references) {
            bool any_time =
                !unit->is_tab || (reference->function > 0 && (calls_callbacks || !runs_after_loading(unit, reference)));
            if (any_time && reference->global && reference->assigned && reference->first == reference->last) {
                rt_set_add_token(&globals->early, tokens, reference->first);
            }
        }
    }
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        rt_array_each (reference, &unit->outline.references) {
            if (reference->global && !rt_set_has_token(&globals->given, tokens, reference->first) &&
                !rt_set_has_token(&survey->assigned, tokens, reference->first)) {
                rt_set_add_token(&globals->absent, tokens, reference->first);
            }
        }
    }
    globals->uncertain |= survey->incomplete;
}

// The global of the API or of the program that `name` is most likely a typo for, for the caller to free; or NULL.
static char *nearest_global(const RtSurvey *survey, const Globals *globals, const char *name) {
    RtStrings names = {0};
    rt_array_each (unit, &survey->units) {
        rt_array_each (reference, &unit->outline.references) {
            if (reference->global && reference->assigned && reference->first == reference->last) {
                *rt_array_push(&names) = rt_token_text(&unit->outline.tokens, reference->first);
            }
        }
    }
    rt_array_each (known, &globals->api) {
        *rt_array_push(&names) = rt_strdup(*known);
    }
    const char *nearest = rt_nearest_word(name, (const char *const *)names.items, names.count);
    char *copy = nearest ? rt_strdup(nearest) : NULL;
    rt_strings_free(&names);
    return copy;
}

static void report(const RtSurvey *survey, const Globals *globals, const RtUnit *unit, const RtReference *use,
                   RtFindings *findings) {
    const RtTokens *tokens = &unit->outline.tokens;
    char *name = rt_token_text(tokens, use->first);
    RtFinding finding = {rt_severity_of(survey, unit, use), "undefined", unit->label,
                         rt_token_at(tokens, use->first)->line};
    if (rt_set_has(&globals->absent, name)) {
        char *nearest = findings->count < MOST_SUGGESTIONS ? nearest_global(survey, globals, name) : NULL;
        finding.message = rt_format("neither the program nor Reticle defines %s", name);
        finding.fix = nearest ? rt_format("define it, or did you mean %s?", nearest)
                              : rt_strdup("define it, or add the tab or dependency that does");
        free(nearest);
    } else {
        finding.message = rt_format("%s is not yet defined when this line runs", name);
        finding.fix = rt_strdup("define it first, or move this line into setup");
    }
    rt_findings_add(findings, finding);
    free(name);
}

static bool fails(const RtSurvey *survey, const Globals *globals, const RtUnit *unit, const RtReference *use) {
    const RtTokens *tokens = &unit->outline.tokens;
    RtReachability reach = rt_reach_of(unit, use);
    if (reach == RT_REACH_NEVER || !rt_needs_value(tokens, use) ||
        rt_set_has_token(&survey->tested, tokens, use->first) ||
        rt_set_has_token(&globals->given, tokens, use->first)) {
        return false;
    }
    bool too_early = unit->is_tab && use->function == 0 && reach == RT_REACH_SURELY &&
                     !rt_set_has_token(&globals->early, tokens, use->first);
    return too_early || rt_set_has_token(&globals->absent, tokens, use->first);
}

bool rt_check_undefined(RtSurvey *survey, bool lacks_dependency, RtFindings *findings) {
    Globals globals = {0};
    read_globals(survey, &globals);
    rt_survey_trace(survey, &globals.absent);
    bool always_fails = false;
    rt_array_each (unit, &survey->units) {
        rt_array_each (use, &unit->outline.references) {
            if (use->global && fails(survey, &globals, unit, use)) {
                bool always = rt_reach_of(unit, use) == RT_REACH_SURELY;
                always_fails |= always;
                if (!globals.uncertain && (always || !lacks_dependency)) {
                    report(survey, &globals, unit, use, findings);
                }
            } else if (use->global && use->assigned && use->function == 0 && use->first == use->last) {
                rt_set_add_token(&globals.early, &unit->outline.tokens, use->first);
            }
        }
    }
    rt_survey_trace(survey, NULL);
    rt_strings_free(&globals.api);
    rt_map_free(&globals.given, NULL);
    rt_map_free(&globals.early, NULL);
    rt_map_free(&globals.absent, NULL);
    return always_fails;
}
