// What is wrong with a project, or worth knowing about it, by file and line.
#pragma once
#include "base/str.h"

typedef enum RtSeverity {
    RT_SEVERITY_ERROR,   // the program stops when it gets there
    RT_SEVERITY_WARNING, // it runs, but something is left out
    RT_SEVERITY_NOTE,    // it runs, but not quite as on an iPad
} RtSeverity;

typedef struct RtFinding {
    RtSeverity severity;
    const char *kind; // a constant, such as "missing-asset"
    char *file;       // as messages show it
    int line;
    char *message;
    char *fix; // what to do about it
} RtFinding;

typedef RT_ARRAY(RtFinding) RtFindings;

// Copies `file`, and takes over `message` and `fix`. Drops a repeat, and everything if `findings` is NULL.
void rt_findings_add(RtFindings *findings, RtFinding finding);
void rt_findings_free(RtFindings *findings);

// Writes "FILE:LINE: MESSAGE; FIX" to standard error.
void rt_finding_print(const RtFinding *finding);
