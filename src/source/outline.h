// What a chunk of Lua names, and where: enough to order tabs, mend old code and check a project without running it.
#pragma once
#include "source/tokens.h"

#define RT_OUTLINE_NONE ((size_t)-1)

// A function's body. Number 0 is the chunk itself.
typedef struct RtFunction {
    size_t parent;
    size_t name;                   // the reference that it is declared as or assigned to, or RT_OUTLINE_NONE
    size_t parameters, body, last; // tokens: the opening bracket, the first after the closing one, and `end`
    bool vararg;
    bool uses_dots;
    size_t first_return; // the token after its first `return`, or 0
} RtFunction;

// An expression that decides whether code runs: that of an `if`, or what comes before an `and` or an `or`. That of an
// `if` whose branch returns holds for the rest of the block too.
typedef struct RtCondition {
    size_t first, last; // tokens
    size_t outer;       // the condition that this one is under, or RT_OUTLINE_NONE
} RtCondition;

// A variable and the fields that follow it, `a.b.c` or `a.b:c`; or a method of something nameless, `a[1]:c`.
typedef struct RtReference {
    size_t first, last; // tokens: the names are at first, first + 2, ... last
    size_t function;    // the innermost that holds it
    size_t declaration; // the token that declares the first name (the `:` for `self`), or RT_OUTLINE_NONE
    size_t condition;   // the innermost that it is under, also outside its function, or RT_OUTLINE_NONE
    bool global;        // the first name is not a local variable
    bool assigned;      // to the whole of it
    bool called;        // the whole of it, with arguments from token last + 1
    bool conditional;   // within an `if` of its function, or after an `and` or an `or`
} RtReference;

typedef struct RtOutline {
    RtTokens tokens;
    RT_ARRAY(RtFunction) functions;
    RT_ARRAY(RtReference) references; // in the order of the source
    RT_ARRAY(RtCondition) conditions; // each after the one that it is under
    RT_ARRAY(size_t) statements;      // the first token of each at the top level
    bool returns;                     // the chunk ends with a `return`, as a module does
} RtOutline;

// Reads as far as the first syntax error. The outline borrows `source`.
RtOutline rt_outline(const char *source, size_t size);
void rt_outline_free(RtOutline *outline);

// The first `names` names of a reference, joined by dots, for the caller to free.
char *rt_reference_text(const RtOutline *outline, const RtReference *reference, size_t names);

static inline size_t rt_reference_length(const RtReference *reference) {
    return (reference->last - reference->first) / 2 + 1;
}
