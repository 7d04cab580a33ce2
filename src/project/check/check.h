// Finds out, without running it, what would keep a program from running as it does in Codea.
#pragma once
#include "project/project.h"
#include "source/findings.h"

// Returns 0 if a tab compiles; otherwise the line of the error, and Lua's message without its place.
typedef int RtSyntaxCheck(const RtTab *tab, RtError *message);

// Fills the empty `findings`, in the order of files and lines. Fails only if the project cannot be read.
bool rt_project_check(RtProject *project, RtSyntaxCheck *check_syntax, RtFindings *findings, RtError *error);
