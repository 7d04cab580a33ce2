#include "project/check/rules.h"

// True if the name of the file is also written somewhere else, where the program may make it or test for it.
static bool is_named_again(const RtCode *code, const RtModuleLoad *load) {
    RtMap name = {0};
    rt_set_add(&name, load->name);
    size_t count = 0;
    rt_array_each (unit, &code->survey.units) {
        const RtTokens *tokens = &unit->outline.tokens;
        for (size_t i = 0; i < tokens->count; i++) {
            count += tokens->items[i].kind == RT_TOKEN_STRING && rt_set_has_token(&name, tokens, i);
        }
    }
    rt_array_each (other, &code->loads) {
        count -= count > 0 && other->name && strcmp(other->name, load->name) == 0;
    }
    rt_map_free(&name, NULL);
    return count > 0;
}

void rt_check_modules(const RtCode *code, RtFindings *findings) {
    const RtSurvey *survey = &code->survey;
    rt_array_each (load, &code->loads) {
        const RtUnit *unit = &survey->units.items[load->unit];
        const RtTokens *tokens = &unit->outline.tokens;
        size_t function = load->call->first;
        if (load->path || !load->name || !load->call->called || rt_token_is(tokens, function, "loadfile") ||
            rt_set_has_token(&survey->assigned, tokens, function)) {
            continue;
        }
        bool is_module = rt_token_is(tokens, function, "require");
        // A program that touches `package` may find its modules in its own way.
        if (is_module ? rt_is_built_in_module(load->name) || rt_set_has(&survey->used, "package module")
                      : is_named_again(code, load)) {
            continue;
        }
        rt_findings_add(findings,
                        (RtFinding){rt_severity_of(survey, unit, load->call), "missing-module", unit->label,
                                    rt_token_at(tokens, function)->line,
                                    rt_format("there is no %s \"%s\"", is_module ? "module" : "file", load->name),
                                    rt_strdup("correct the name, or put its .lua file in the project's folder")});
    }
}
