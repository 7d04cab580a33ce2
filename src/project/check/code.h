// All of a project's code: its tabs, its dependencies' tabs, and the files that those run.
#pragma once
#include "project/project.h"
#include "source/check/survey.h"

// A call of require, dofile or loadfile that names its file outright.
typedef struct RtModuleLoad {
    size_t unit;
    const RtReference *call;
    char *name; // as written, or the file name of an asset key; NULL if the key is nil
    char *path; // the file or project that it runs, as the program sees it; NULL if there is none
} RtModuleLoad;

typedef struct RtCode {
    RtProject *project;
    RtTabs files; // one for each unit of the survey
    RtSurvey survey;
    RT_ARRAY(RtModuleLoad) loads;
} RtCode;

// Free the code even if this fails. `findings` may be NULL.
bool rt_code_read(RtCode *code, RtProject *project, RtFindings *findings, RtError *error);
void rt_code_free(RtCode *code);

// True if `require(name)` needs no file.
bool rt_is_built_in_module(const char *name);
