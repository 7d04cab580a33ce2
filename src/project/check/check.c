#include "project/check/check.h"

#include "project/bundle.h"
#include "project/check/rules.h"
#include "project/internal.h"
#include "source/check/rules.h"

static bool check_tabs(const RtTabs *files, RtSyntaxCheck *check_syntax, RtFindings *findings) {
    bool all_compile = true;
    rt_array_each (file, files) {
        RtError problem;
        int line = check_syntax(file, &problem);
        if (line) {
            all_compile = false;
            rt_findings_add(findings,
                            (RtFinding){RT_SEVERITY_ERROR, "syntax", file->label, line, rt_strdup(problem.message),
                                        rt_strdup("correct the syntax on this line, or just before it")});
        }
    }
    return all_compile;
}

static void check_runtime(const RtProject *project, RtFindings *findings) {
    plist_t info = project->file ? NULL : rt_bundle_info(project, project->folder, NULL);
    const char *runtime = rt_plist_string(plist_dict_get_item(info, "Runtime Type"));
    if (runtime && strcmp(runtime, "modern") == 0) {
        rt_bundle_report(
            project, project->folder, "Runtime Type", findings,
            (RtFinding){RT_SEVERITY_ERROR, "unsupported",
                        .message = rt_strdup("the project is for Codea 4, which Reticle does not support yet"),
                        .fix = rt_strdup("port it to the classic API, and set its Runtime Type to legacy")});
    }
    plist_free(info);
}

static int compare_places(const void *a, const void *b) {
    const RtFinding *first = a, *second = b;
    int order = strcmp(first->file, second->file);
    order = order ? order : first->line - second->line;
    return order ? order : strcmp(first->message, second->message);
}

// A missing dependency is an error only if the program cannot do without it.
static void check_globals(RtSurvey *survey, RtFindings *findings) {
    bool lacks_dependency = false;
    rt_array_each (finding, findings) {
        lacks_dependency |=
            strcmp(finding->kind, "missing-dependency") == 0 || strcmp(finding->kind, "unsupported") == 0;
    }
    bool always_fails = rt_check_undefined(survey, lacks_dependency, findings);
    rt_array_each (finding, findings) {
        if (always_fails && strcmp(finding->kind, "missing-dependency") == 0) {
            finding->severity = RT_SEVERITY_ERROR;
        }
    }
}

// The user cannot change the projects that come with Craft.
static void drop_built_in(RtFindings *findings) {
    RtFindings kept = {0}, dropped = {0};
    rt_array_each (finding, findings) {
        RtFindings *list = rt_starts_with(finding->file, RT_BUILT_IN_FOLDER) ? &dropped : &kept;
        *rt_array_push(list) = *finding;
    }
    rt_findings_free(&dropped);
    rt_array_free(findings);
    *findings = kept;
}

bool rt_project_check(RtProject *project, RtSyntaxCheck *check_syntax, RtFindings *findings, RtError *error) {
    RtCode code;
    bool ok = rt_code_read(&code, project, findings, error);
    if (ok) {
        check_runtime(project, findings);
        // What a tab defines after a syntax error is unknown.
        if (check_tabs(&code.files, check_syntax, findings)) {
            check_globals(&code.survey, findings);
        }
        rt_check_features(&code.survey, findings);
        rt_check_modules(&code, findings);
        rt_check_assets(&code, findings);
        drop_built_in(findings);
    }
    if (findings->count > 1) {
        qsort(findings->items, findings->count, sizeof *findings->items, compare_places);
    }
    rt_code_free(&code);
    return ok;
}
