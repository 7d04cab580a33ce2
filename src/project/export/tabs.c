// Follows `readProjectTab("Project:Tab")` to the one tab of the other project that it names.
#include "files/names.h"
#include "project/bundle.h"
#include "project/export/contents.h"

static bool is_shipped(const RtProject *project, const char *name) {
    bool shipped = rt_names_match(name, project->name);
    rt_array_each (dependency, &project->dependencies) {
        shipped = shipped || rt_names_match(name, dependency->name);
    }
    return shipped;
}

// A run looks for other projects in the folder Dependencies first.
static bool take_tab(RtContents *contents, const char *key, const char *name) {
    RtTabTexts tabs = {0};
    rt_bundle_read_neighbour(contents->project, key, &tabs);
    bool found = false;
    rt_array_each (tab, &tabs) {
        if (rt_names_match(tab->name, name)) {
            char *entry = rt_format("%s/Dependencies/%s/%s.lua", contents->bundle, rt_dependency_name(key), tab->name);
            rt_contents_add(contents, (RtArchiveEntry){entry, NULL, rt_copy(tab->text, tab->size), tab->size},
                            tab->path);
            found = true;
        }
    }
    rt_tab_texts_free(&tabs);
    return found;
}

static void follow_call(RtContents *contents, const RtUnit *unit, const RtReference *call) {
    const RtTokens *tokens = &unit->outline.tokens;
    size_t argument = call->last + 1 + rt_token_is(tokens, call->last + 1, "(");
    char *key = rt_token_at(tokens, argument)->kind == RT_TOKEN_STRING ? rt_token_text(tokens, argument) : NULL;
    char *colon = key ? strrchr(key, ':') : NULL;
    if (colon) {
        *colon = '\0';
        bool is_whole = !rt_token_is(tokens, argument + 1, "..");
        if (!is_shipped(contents->project, rt_dependency_name(key)) &&
            !(is_whole && take_tab(contents, key, colon + 1))) {
            rt_contents_warn(contents, unit->label, rt_token_at(tokens, call->first)->line,
                             rt_format("the export lacks the tab of \"%s\" that is read here", key));
        }
    }
    free(key);
}

void rt_contents_add_tabs_of_others(RtContents *contents, const RtCode *code) {
    rt_array_each (unit, &code->survey.units) {
        rt_array_each (call, &unit->outline.references) {
            if (call->called && call->global && rt_token_is(&unit->outline.tokens, call->first, "readProjectTab")) {
                follow_call(contents, unit, call);
            }
        }
    }
}
