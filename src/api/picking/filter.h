// Decides which tagged things a shot passes through. A query cannot be left by a Lua error, so an error in a script's
// filter is kept until the query is over.
#pragma once
#include "api/picking/picking.h"

typedef struct RtVerdict {
    int tag;
    const char *part;
    bool accepted;
} RtVerdict;

// Zero all but `L`, and then set what applies. Numbers are absolute stack indices, and 0 for none.
typedef struct RtFilter {
    lua_State *L;
    int function;
    int list;       // of objects to pass through
    int ignored[2]; // more of them
    int position;   // see rt_filter_ignore_owner
    bool rejects_all;

    int error;
    RtVerdict recent[4]; // one query meets the same thing many times
} RtFilter;

// Each reads an option, and leaves it on the stack.
void rt_filter_read_function(RtFilter *filter, RtOptionTable options);
void rt_filter_read_list(RtFilter *filter, RtOptionTable options);

// Passes through any table that holds this very vector as its `pos` or `position`. Leaves three values on the stack.
void rt_filter_ignore_owner(RtFilter *filter, int position);

// Makes `query` use the filter, if it has anything to reject.
void rt_filter_attach(RtFilter *filter, RtQuery *query);

// Raises the error that the script's function raised, if it did.
void rt_filter_finish(const RtFilter *filter);
