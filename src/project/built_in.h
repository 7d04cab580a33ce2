// The projects that come with Craft, whose Lua is built into the executable from data/craft.
#pragma once
#include "project/project.h"
#include "source/markers.h"

// Their tabs are in no file. Paths and labels start with this.
#define RT_BUILT_IN_FOLDER "(built in)/"

// A bit for each project. Those of higher bits load later.
typedef unsigned RtBuiltInSet;

// The project of this name, in any case, or none.
RtBuiltInSet rt_built_in_named(const char *name);
// Those whose classes the tabs use and do not define, as code from a forum has no list of dependencies.
RtBuiltInSet rt_built_in_implied(const RtTabs *tabs);
// `set` and all that it depends on.
RtBuiltInSet rt_built_in_with_needs(RtBuiltInSet set);

// Appends their names, in load order.
void rt_built_in_list(RtBuiltInSet set, RtStrings *names);
// Appends the tabs of one of them, in the order of their names.
void rt_built_in_read(const char *name, RtTabTexts *tabs);
