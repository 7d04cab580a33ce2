// What an export says of the project that it came from.
#pragma once
#include "project/project.h"

// A number that stays the same while the project is edited, and that no other project has. It tells nothing of where
// the project lies.
uint64_t rt_project_lasting_id(const RtProject *project);

// The PNG that Codea shows for it, for the caller to free; or NULL.
char *rt_project_icon(const RtProject *project, size_t *size);

// True if any of its code holds one of `words`, which are separated by single spaces, as a name or in a string.
bool rt_project_names(RtProject *project, const char *words);
