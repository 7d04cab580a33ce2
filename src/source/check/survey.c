#include "source/check/survey.h"

void rt_set_add(RtMap *set, const char *name) {
    rt_map_set(set, rt_hash(name, strlen(name), 0), set);
}

bool rt_set_has(const RtMap *set, const char *names) {
    while (*names) {
        size_t length = strcspn(names, " ");
        if (rt_map_get(set, rt_hash(names, length, 0))) {
            return true;
        }
        names += length + (names[length] == ' ');
    }
    return false;
}

static uint64_t key_of_token(const RtTokens *tokens, size_t index) {
    const RtToken *token = rt_token_at(tokens, index);
    size_t quote = token->kind == RT_TOKEN_STRING;
    return rt_hash(tokens->source + token->offset + quote, token->length - 2 * quote, 0);
}

bool rt_set_has_token(const RtMap *set, const RtTokens *tokens, size_t index) {
    return rt_map_get(set, key_of_token(tokens, index)) != NULL;
}

void rt_set_add_token(RtMap *set, const RtTokens *tokens, size_t index) {
    rt_map_set(set, key_of_token(tokens, index), set);
}

bool rt_is_guarded(const RtUnit *unit, const RtReference *reference) {
    return reference->condition != RT_OUTLINE_NONE && unit->guarded[reference->condition];
}

RtReachability rt_reach_of(const RtUnit *unit, const RtReference *reference) {
    RtReachability reach = rt_is_guarded(unit, reference) ? RT_REACH_NEVER : unit->reach[reference->function];
    size_t first_return = unit->outline.functions.items[reference->function].first_return;
    bool may_be_skipped = reference->conditional || (first_return && reference->first > first_return);
    return reach == RT_REACH_SURELY && may_be_skipped ? RT_REACH_MAYBE : reach;
}

RtSeverity rt_severity_of(const RtSurvey *survey, const RtUnit *unit, const RtReference *reference) {
    bool tested = rt_set_has_token(&survey->tested, &unit->outline.tokens, reference->first);
    RtReachability reach = rt_reach_of(unit, reference);
    return tested || reach == RT_REACH_NEVER ? RT_SEVERITY_NOTE
           : reach == RT_REACH_SURELY        ? RT_SEVERITY_ERROR
                                             : RT_SEVERITY_WARNING;
}

bool rt_is_tested(const RtTokens *tokens, size_t first, size_t last) {
    bool bracketed = rt_token_is(tokens, last + 1, ")") && rt_token_is_any(tokens, first - 2, "if elseif type");
    return rt_token_is_any(tokens, last + 1, "then and or == ~=") || rt_token_is(tokens, first - 1, "not") || bracketed;
}

bool rt_needs_value(const RtTokens *tokens, const RtReference *reference) {
    return reference->called || reference->last > reference->first || rt_token_is(tokens, reference->last + 1, "[");
}

void rt_survey_add_unit(RtSurvey *survey, RtUnit unit) {
    const RtTokens *tokens = &unit.outline.tokens;
    rt_array_each (reference, &unit.outline.references) {
        if (!reference->global) {
            continue;
        }
        bool whole = !rt_needs_value(tokens, reference);
        rt_set_add_token(&survey->used, tokens, reference->first);
        if (whole && reference->assigned) {
            rt_set_add_token(&survey->assigned, tokens, reference->first);
        } else if (whole && rt_is_tested(tokens, reference->first, reference->last)) {
            rt_set_add_token(&survey->tested, tokens, reference->first);
        }
    }
    unit.reach = rt_alloc(unit.outline.functions.count, sizeof *unit.reach);
    unit.guarded = rt_alloc(unit.outline.conditions.count + 1, sizeof *unit.guarded);
    *rt_array_push(&survey->units) = unit;
}

void rt_survey_free(RtSurvey *survey) {
    rt_array_each (unit, &survey->units) {
        rt_outline_free(&unit->outline);
        free(unit->reach);
        free(unit->guarded);
    }
    rt_array_free(&survey->units);
    rt_map_free(&survey->assigned, NULL);
    rt_map_free(&survey->tested, NULL);
    rt_map_free(&survey->used, NULL);
}
