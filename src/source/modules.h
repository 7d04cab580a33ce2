// Tells the files that a program runs itself, with require or dofile, from its tabs.
#pragma once
#include "source/markers.h"

// For each of `files`, whether one of `tabs` runs it. The caller frees the array.
bool *rt_find_modules(const RtTabTexts *tabs, const RtTabTexts *files);
