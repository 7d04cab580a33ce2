// What other bindings ask of the last frame: its views, where objects are, and what lies between two positions.
#pragma once
#include "api/picking/options.h"

// Pops a part (or false) and the object below it, and returns a tag of this frame for them. It runs no finalizers.
int rt_new_tag(lua_State *L);

// The main camera. Raises if its matrices are singular or not finite.
RtView rt_main_view(lua_State *L, const char *function);

// Copies the option `view` and returns true, or returns false if there is none.
bool rt_option_view(RtOptionTable options, RtView *view);

// The centre of what the last frame drew under the tag of the value at `index`, in the world of `view` (or NULL).
// Returns false if it drew nothing.
bool rt_tagged_center(lua_State *L, int index, const RtView *view, RtTarget *center);

// As lua_call with no results, for a function that draws over the picture: in screen coordinates and the default style,
// under tag(false). All is put back afterward, even after an error.
void rt_call_over_picture(lua_State *L, int arguments);

typedef struct RtSegment {
    RtVec3 from, to;
    double travelled;   // before `from`; a hit's distance includes it
    const RtView *view; // whose world they are in, or NULL
    bool flat;          // test the tagged flat draws, not the main camera's
    bool scenery_only;  // pass through everything that is tagged
    int ignored[2];     // absolute stack indices of objects to pass through, such as shooter and target; 0 for none
} RtSegment;

// True if the segment strikes something in the last frame.
bool rt_segment_is_blocked(lua_State *L, const RtSegment *segment);
// The same, and pushes the hit if there is one.
bool rt_segment_push_hit(lua_State *L, const RtSegment *segment);
