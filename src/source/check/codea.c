#include "source/check/rules.h"

// Adds the variables that are set from `reticle` itself. A test of one is a test of it, and `copies` are the same
// table.
static void find_aliases(const RtUnit *unit, RtMap *absent, RtMap *copies) {
    const RtTokens *tokens = &unit->outline.tokens;
    rt_array_each (reference, &unit->outline.references) {
        if (!reference->global || !rt_token_is(tokens, reference->first, "reticle") ||
            rt_needs_value(tokens, reference)) {
            continue;
        }
        size_t before = reference->first - 1;
        while (rt_token_is_any(tokens, before, "( not type")) {
            before--;
        }
        if (rt_token_is(tokens, before, "=")) {
            rt_set_add_token(absent, tokens, before - 1);
            if (before + 1 == reference->first && !rt_is_tested(tokens, reference->first, reference->last)) {
                rt_set_add_token(copies, tokens, before - 1);
            }
        }
    }
}

typedef struct Use {
    const RtUnit *unit;
    const RtReference *reference;
    bool unreached; // by any run, so that no guard explains it
} Use;

void rt_check_for_codea(RtSurvey *survey, RtFindings *findings) {
    if (rt_set_has(&survey->assigned, "reticle")) {
        return; // the program brings its own
    }
    RtMap absent = {0}, copies = {0};
    rt_set_add(&absent, "reticle");
    rt_array_each (unit, &survey->units) {
        find_aliases(unit, &absent, &copies);
    }
    RT_ARRAY(Use) uses = {0};
    rt_array_each (unit, &survey->units) {
        const RtTokens *tokens = &unit->outline.tokens;
        rt_array_each (reference, &unit->outline.references) {
            bool is_reticle = (reference->global && rt_token_is(tokens, reference->first, "reticle")) ||
                              rt_set_has_token(&copies, tokens, reference->first);
            if (is_reticle && rt_needs_value(tokens, reference)) {
                *rt_array_push(&uses) = (Use){unit, reference, rt_reach_of(unit, reference) == RT_REACH_NEVER};
            }
        }
    }
    rt_survey_trace(survey, &absent);
    rt_array_each (use, &uses) {
        const RtUnit *unit = use->unit;
        if (use->unreached ? !rt_is_guarded(unit, use->reference)
                           : rt_reach_of(unit, use->reference) != RT_REACH_NEVER) {
            char *name = rt_reference_text(&unit->outline, use->reference, 2);
            // Not through rt_findings_add, which keeps only the first of equal warnings.
            *rt_array_push(findings) = (RtFinding){RT_SEVERITY_WARNING,
                                                   "not-in-codea",
                                                   rt_strdup(unit->label),
                                                   rt_token_at(&unit->outline.tokens, use->reference->first)->line,
                                                   rt_format("Codea has no %s", name),
                                                   rt_strdup("put this under `if reticle then`")};
            free(name);
        }
    }
    rt_survey_trace(survey, NULL);
    rt_array_free(&uses);
    rt_map_free(&copies, NULL);
    rt_map_free(&absent, NULL);
}
