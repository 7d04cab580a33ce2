// A script error, explained: where, why, and what the program was doing. Plain text throughout.
#pragma once
#include "project/project.h"

#include <lua.h>
#include <stdio.h>

typedef struct RtProblem {
    char *message; // without its position; NULL when there is no problem
    char *file;    // as an editor can open it; NULL when no line of the program's is to blame
    int line;
    char *hint;        // a way out, or NULL
    RtStrings excerpt; // the source around `line`, starting at `excerpt_line`
    int excerpt_line;
    RtStrings stack;  // the program's own frames, innermost first: "Ship.lua:12: in method 'fire'"
    RtStrings locals; // of the innermost: "speed = 4.5"
} RtProblem;

void rt_problem_clear(RtProblem *problem);

// Replaces `problem` with a Lua error message, whose position is looked up among `sources`.
void rt_problem_set(RtProblem *problem, const RtTabs *sources, const char *message);

// The same with the stack and locals, which must still be there: call it from a message handler.
void rt_problem_capture(RtProblem *problem, const RtTabs *sources, const char *message, lua_State *L);

// Writes "file:line: message" and the rest, and has an editor mark the line.
void rt_problem_print(const RtProblem *problem, FILE *stream);
