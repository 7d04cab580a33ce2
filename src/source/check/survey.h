// A program's code, read without running it: its files, its globals, and which of its functions can run.
#pragma once
#include "base/map.h"
#include "source/findings.h"
#include "source/outline.h"

typedef enum RtReachability {
    RT_REACH_NEVER, // nothing that runs names it
    RT_REACH_MAYBE,
    RT_REACH_SURELY, // it is called, under no condition, from the top level, setup or draw
} RtReachability;

// A tab or a module. It borrows its strings and its source.
typedef struct RtUnit {
    char *label;        // its file, as messages show it
    const char *folder; // what `asset` means in it
    bool is_tab;        // it runs at the start, after the tabs before it
    RtOutline outline;
    RtReachability *reach; // for each function
    bool *guarded;         // for each condition: it, or one that it is under, tests an absent name
} RtUnit;

typedef struct RtSurvey {
    RT_ARRAY(RtUnit) units;
    RtMap assigned;  // the globals that the program sets
    RtMap tested;    // the globals whose existence it tests
    RtMap used;      // all that it names
    bool incomplete; // it runs files that are not among the units
} RtSurvey;

// Takes over the unit's outline.
void rt_survey_add_unit(RtSurvey *survey, RtUnit unit);
// Fills in each unit's `reach` and `guarded`. Code under a test of one of the `absent` names, which may be NULL, is
// taken not to run.
void rt_survey_trace(RtSurvey *survey, const RtMap *absent);
void rt_survey_free(RtSurvey *survey);

// Sets of names. `names` are separated by single spaces, and one of them is enough.
bool rt_set_has(const RtMap *set, const char *names);
void rt_set_add(RtMap *set, const char *name);
// The same for a token that is a name or a quoted string.
bool rt_set_has_token(const RtMap *set, const RtTokens *tokens, size_t index);
void rt_set_add_token(RtMap *set, const RtTokens *tokens, size_t index);

RtReachability rt_reach_of(const RtUnit *unit, const RtReference *reference);
bool rt_is_guarded(const RtUnit *unit, const RtReference *reference);
// An error for what every run meets, a warning for what may be met, and otherwise a note.
RtSeverity rt_severity_of(const RtSurvey *survey, const RtUnit *unit, const RtReference *reference);
// True if the tokens from `first` to `last` are only looked at, as in `if x then` or `x ~= nil`.
bool rt_is_tested(const RtTokens *tokens, size_t first, size_t last);
// True if the reference fails when its first name is nil, because it calls or indexes that.
bool rt_needs_value(const RtTokens *tokens, const RtReference *reference);
