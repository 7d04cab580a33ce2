// A program's code, read without running it: its tabs and modules, and which of its functions can run.
#pragma once
#include "base/map.h"
#include "project/project.h"
#include "source/findings.h"
#include "source/outline.h"

typedef enum RtReach {
    RT_REACH_NEVER, // nothing that runs names it
    RT_REACH_MAYBE,
    RT_REACH_SURELY, // it is called, under no condition, from the top level, setup or draw
} RtReach;

typedef struct RtUnit {
    RtTab tab;
    RtOutline outline;
    RtReach *reach; // for each function
} RtUnit;

typedef struct RtSurvey {
    RtProject *project;
    RT_ARRAY(RtUnit) units;
    RtMap assigned; // the globals that the program sets
    RtMap tested;   // the globals whose existence it tests
    RtMap used;     // all that it names
} RtSurvey;

// Free the survey even if this fails. `findings` may be NULL.
bool rt_survey_open(RtSurvey *survey, RtProject *project, RtFindings *findings, RtError *error);
void rt_survey_free(RtSurvey *survey);

// True if one of the sets above holds one of `names`, which are separated by single spaces.
bool rt_survey_has(const RtMap *set, const char *names);
void rt_survey_add(RtMap *set, const char *name);

RtReach rt_reach_of(const RtUnit *unit, const RtReference *reference);
// True if the tokens from `first` to `last` are only looked at, as in `if x then` or `x ~= nil`.
bool rt_is_tested(const RtTokens *tokens, size_t first, size_t last);
// The token of a call's first argument if that is a string and nothing more; otherwise 0.
size_t rt_string_argument(const RtUnit *unit, const RtReference *call);
// The path of the file that `require(name)` would run, or NULL, for the caller to free.
char *rt_module_path(const RtProject *project, const char *name);

// Fills in each unit's `reach`.
void rt_survey_trace(RtSurvey *survey);
