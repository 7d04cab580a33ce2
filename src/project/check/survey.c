#include "project/check/survey.h"

#include "files/names.h"
#include "project/assets/library.h"
#include "project/internal.h"

void rt_survey_add(RtMap *set, const char *name) {
    rt_map_set(set, rt_hash(name, strlen(name), 0), set);
}

bool rt_survey_has(const RtMap *set, const char *names) {
    while (*names) {
        size_t length = strcspn(names, " ");
        if (rt_map_get(set, rt_hash(names, length, 0))) {
            return true;
        }
        names += length + (names[length] == ' ');
    }
    return false;
}

RtReach rt_reach_of(const RtUnit *unit, const RtReference *reference) {
    RtReach reach = unit->reach[reference->function];
    size_t first_return = unit->outline.functions.items[reference->function].first_return;
    bool may_be_skipped = reference->conditional || (first_return && reference->first > first_return);
    return reach == RT_REACH_SURELY && may_be_skipped ? RT_REACH_MAYBE : reach;
}

bool rt_is_tested(const RtTokens *tokens, size_t first, size_t last) {
    bool bracketed = rt_token_is(tokens, last + 1, ")") && rt_token_is_any(tokens, first - 2, "if elseif type");
    return rt_token_is_any(tokens, last + 1, "then and or == ~=") || rt_token_is(tokens, first - 1, "not") || bracketed;
}

size_t rt_string_argument(const RtUnit *unit, const RtReference *call) {
    const RtTokens *tokens = &unit->outline.tokens;
    bool bracketed = rt_token_is(tokens, call->last + 1, "(");
    size_t index = call->last + 1 + bracketed;
    bool alone = !bracketed || rt_token_is_any(tokens, index + 1, ", )");
    return call->called && alone && rt_token_at(tokens, index)->kind == RT_TOKEN_STRING ? index : 0;
}

char *rt_module_path(const RtProject *project, const char *name) {
    char *base = rt_format("%s/%s", project->folder, name);
    for (char *dot = base + strlen(project->folder); (dot = strchr(dot, '.'));) {
        *dot = '/';
    }
    char *path = NULL;
    for (int is_folder = 0; is_folder < 2 && !path; is_folder++) {
        path = rt_format("%s%s.lua", base, is_folder ? "/init" : "");
        if (!rt_sandbox_is_file(project->sandbox, path)) {
            free(path);
            path = NULL;
        }
    }
    free(base);
    return path;
}

// Takes over the contents of `tabs`. With `once`, drops a file that is already there.
static void add_units(RtSurvey *survey, RtTabs *tabs, bool once) {
    RtTabs repeats = {0};
    rt_array_each (tab, tabs) {
        bool known = false;
        rt_array_each (unit, &survey->units) {
            known |= once && strcmp(unit->tab.path, tab->path) == 0;
        }
        if (known) {
            *rt_array_push(&repeats) = *tab;
            continue;
        }
        RtUnit unit = {*tab, rt_outline(tab->source, tab->size)};
        unit.reach = rt_alloc(unit.outline.functions.count, sizeof *unit.reach);
        *rt_array_push(&survey->units) = unit;
    }
    rt_tabs_free(&repeats);
    rt_array_free(tabs);
}

// The file that a call of require or dofile names outright, or NULL.
static char *file_run_by(const RtProject *project, const RtUnit *unit, const RtReference *call) {
    const RtTokens *tokens = &unit->outline.tokens;
    size_t string = rt_string_argument(unit, call);
    bool is_key = rt_token_is(tokens, call->last + 2, "asset") && rt_token_is(tokens, call->last + 5, ")");
    if (!string && !is_key) {
        return NULL;
    }
    char *text = rt_token_text(tokens, string ? string : call->last + 4);
    if (string && !rt_token_is(tokens, call->first, "require")) {
        return text;
    }
    RtAssetEntry entry;
    char *path = string ? rt_module_path(project, text)
                 : rt_library_find(project, project->folder, text, &entry) && rt_name_has_extension(entry.path, "lua")
                     ? rt_strdup(entry.path)
                     : NULL;
    free(text);
    return path;
}

static void read_names(RtSurvey *survey, const RtUnit *unit, RtTabs *modules) {
    const RtTokens *tokens = &unit->outline.tokens;
    rt_array_each (reference, &unit->outline.references) {
        if (!reference->global) {
            continue;
        }
        char *name = rt_token_text(tokens, reference->first);
        bool whole = reference->first == reference->last;
        rt_survey_add(&survey->used, name);
        if (whole && reference->assigned) {
            rt_survey_add(&survey->assigned, name);
        } else if (whole && rt_is_tested(tokens, reference->first, reference->last)) {
            rt_survey_add(&survey->tested, name);
        }
        bool runs_file = reference->called && rt_token_is_any(tokens, reference->first, "require dofile");
        char *path = runs_file ? file_run_by(survey->project, unit, reference) : NULL;
        if (path) {
            rt_project_read_file(survey->project, path, modules, NULL);
        }
        free(path);
        free(name);
    }
}

bool rt_survey_open(RtSurvey *survey, RtProject *project, RtFindings *findings, RtError *error) {
    *survey = (RtSurvey){.project = project};
    RtTabs tabs = {0};
    bool ok = rt_project_gather_tabs(project, &tabs, findings, error);
    add_units(survey, &tabs, false);
    for (size_t i = 0; i < survey->units.count; i++) {
        read_names(survey, &survey->units.items[i], &tabs);
        add_units(survey, &tabs, true);
    }
    rt_survey_trace(survey);
    return ok;
}

void rt_survey_free(RtSurvey *survey) {
    RtTabs tabs = {0};
    rt_array_each (unit, &survey->units) {
        rt_outline_free(&unit->outline);
        free(unit->reach);
        *rt_array_push(&tabs) = unit->tab;
    }
    rt_tabs_free(&tabs);
    rt_array_free(&survey->units);
    rt_map_free(&survey->assigned, NULL);
    rt_map_free(&survey->tested, NULL);
    rt_map_free(&survey->used, NULL);
}
