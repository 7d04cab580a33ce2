#include "base/embedded.h"
#include "project/check/rules.h"
#include "source/tokens.h"

// Lua's own, and the names that have a rule to themselves.
static const char other_globals[] =
    "_G assert collectgarbage coroutine debug dofile error getmetatable io ipairs load loadfile math next os package "
    "pairs pcall print rawequal rawget rawlen rawset require select setmetatable string table tonumber tostring type "
    "utf8 warn xpcall unpack loadstring setfenv getfenv module "
    "craft OrbitViewer FirstPersonViewer objc style physics2d physics3d mat2 mat3 mat4 typeof scene";

// With any of these, a program can make globals that its text does not show.
#define MAKERS_OF_GLOBALS "_G _ENV load loadstring loadfile dofile require setfenv getfenv module"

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

static void report(const RtUnit *unit, const RtReference *call, const char *name, const RtStrings *known,
                   RtFindings *findings) {
    const char *nearest = rt_nearest_word(name, (const char *const *)known->items, known->count);
    rt_findings_add(findings, (RtFinding){RT_SEVERITY_ERROR, "undefined", unit->tab.label,
                                          rt_token_at(&unit->outline.tokens, call->first)->line,
                                          rt_format("neither the program nor Reticle defines %s", name),
                                          nearest ? rt_format("define it, or did you mean %s?", nearest)
                                                  : rt_strdup("define it, or add the tab or dependency that does")});
}

bool rt_check_calls(const RtSurvey *survey, RtFindings *findings) {
    RtStrings known = {0};
    RtMap known_set = {0};
    list_known_globals(&known);
    rt_array_each (name, &known) {
        rt_survey_add(&known_set, *name);
    }
    bool certain = !rt_survey_has(&survey->used, MAKERS_OF_GLOBALS);
    bool lacks_names = false;
    rt_array_each (unit, &survey->units) {
        rt_array_each (call, &unit->outline.references) {
            char *name = call->global && call->called ? rt_token_text(&unit->outline.tokens, call->first) : NULL;
            if (name && !rt_survey_has(&known_set, name) && !rt_survey_has(&survey->assigned, name) &&
                !rt_survey_has(&survey->tested, name)) {
                lacks_names |= rt_reach_of(unit, call) == RT_REACH_SURELY;
                // A call with a field may be on a value that `parameter` has made.
                bool made = call->last > call->first && rt_survey_has(&survey->used, "parameter");
                if (certain && !made && rt_reach_of(unit, call) == RT_REACH_SURELY) {
                    report(unit, call, name, &known, findings);
                }
            }
            free(name);
        }
    }
    rt_map_free(&known_set, NULL);
    rt_strings_free(&known);
    return lacks_names;
}
