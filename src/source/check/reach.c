// Works out which functions can run. It goes by names alone: a function may run if code that may run mentions the last
// part of its name.
#include "source/check/survey.h"

#define CALLBACKS                                                                                                      \
    "setup draw touched keyboard hover scroll pinch sizeChanged orientationChanged collide willClose reloaded listen"

typedef struct Trace {
    RtMap mentioned;
    RtMap surely_called; // whole names, such as "Ship.draw"
    RtMap last_function; // from a whole name to the function that has it in the end, or to the trace if unsure
    bool grew;
} Trace;

static uint64_t key_of(const RtOutline *outline, const RtReference *reference, size_t names) {
    char *text = rt_reference_text(outline, reference, names);
    uint64_t key = rt_hash(text, strlen(text), 0);
    free(text);
    return key;
}

static uint64_t key_of_token(const RtTokens *tokens, size_t index) {
    const RtToken *token = rt_token_at(tokens, index);
    return rt_hash(tokens->source + token->offset, token->length, 0);
}

static void add(Trace *trace, RtMap *set, uint64_t key) {
    trace->grew |= !rt_map_get(set, key);
    rt_map_set(set, key, trace);
}

static RtReachability reach_of_function(const Trace *trace, const RtUnit *unit, const RtFunction *function) {
    const RtOutline *outline = &unit->outline;
    if (unit->reach[function->parent] == RT_REACH_NEVER) {
        return RT_REACH_NEVER;
    }
    if (function->name == RT_OUTLINE_NONE) {
        return RT_REACH_MAYBE;
    }
    const RtReference *name = &outline->references.items[function->name];
    if (rt_is_guarded(unit, name)) {
        return RT_REACH_NEVER;
    }
    size_t length = rt_reference_length(name);
    bool is_init = length > 1 && rt_token_is(&outline->tokens, name->last, "init"); // runs when its class is called
    const void *last = name->global ? rt_map_get(&trace->last_function, key_of(outline, name, length)) : NULL;
    bool is_last = last == function;
    bool is_replaced = last && !is_last && last != trace && name->function == 0;
    if (name->global && is_last && rt_map_get(&trace->surely_called, key_of(outline, name, length - is_init))) {
        return RT_REACH_SURELY;
    }
    bool implicit = rt_token_is_any(&outline->tokens, name->last, CALLBACKS) ||
                    rt_starts_with(outline->tokens.source + rt_token_at(&outline->tokens, name->last)->offset, "__");
    bool mentioned = rt_map_get(&trace->mentioned, key_of_token(&outline->tokens, name->last - (is_init ? 2 : 0)));
    return (implicit && !is_replaced) || mentioned ? RT_REACH_MAYBE : RT_REACH_NEVER;
}

static void spread(Trace *trace, RtUnit *unit) {
    const RtOutline *outline = &unit->outline;
    unit->reach[0] = RT_REACH_SURELY;
    for (size_t i = 1; i < outline->functions.count; i++) {
        unit->reach[i] = reach_of_function(trace, unit, &outline->functions.items[i]);
    }
    rt_array_each (reference, &outline->references) {
        RtReachability reach = rt_reach_of(unit, reference);
        if (reach == RT_REACH_NEVER || reference->assigned) {
            continue;
        }
        for (size_t token = reference->first; token <= reference->last; token += 2) {
            add(trace, &trace->mentioned, key_of_token(&outline->tokens, token));
        }
        if (reach == RT_REACH_SURELY && reference->called && reference->global) {
            add(trace, &trace->surely_called, key_of(outline, reference, rt_reference_length(reference)));
        }
    }
}

static void mark_guards(RtUnit *unit, const RtMap *absent) {
    const RtTokens *tokens = &unit->outline.tokens;
    for (size_t i = 0; i < unit->outline.conditions.count; i++) {
        const RtCondition *condition = &unit->outline.conditions.items[i];
        bool guarded = condition->outer != RT_OUTLINE_NONE && unit->guarded[condition->outer];
        for (size_t at = condition->first; absent && !guarded && at <= condition->last; at++) {
            guarded = rt_set_has_token(absent, tokens, at) && !rt_token_is_any(tokens, at + 1, ". : [ (");
        }
        unit->guarded[i] = guarded;
    }
}

void rt_survey_trace(RtSurvey *survey, const RtMap *absent) {
    Trace trace = {.grew = true};
    rt_set_add(&trace.surely_called, "setup");
    rt_set_add(&trace.surely_called, "draw");
    rt_array_each (unit, &survey->units) {
        mark_guards(unit, absent);
        rt_array_each (function, &unit->outline.functions) {
            if (function->name != RT_OUTLINE_NONE && unit->outline.references.items[function->name].global) {
                const RtReference *name = &unit->outline.references.items[function->name];
                uint64_t key = key_of(&unit->outline, name, rt_reference_length(name));
                bool certain = name->function == 0 && !name->conditional;
                rt_map_set(&trace.last_function, key, certain ? (void *)function : &trace);
            }
        }
    }
    while (trace.grew) {
        trace.grew = false;
        rt_array_each (unit, &survey->units) {
            spread(&trace, unit);
        }
    }
    rt_map_free(&trace.mentioned, NULL);
    rt_map_free(&trace.surely_called, NULL);
    rt_map_free(&trace.last_function, NULL);
}
