// The outline of a tab as it will be once it is mended.
#pragma once
#include "source/markers.h"
#include "source/outline.h"

typedef struct RtTabOutline {
    RtOutline outline;
    char *repaired;
} RtTabOutline;

// The outline borrows the tab's text.
RtTabOutline rt_tab_outline(const RtTabText *tab);
void rt_tab_outline_free(RtTabOutline *parsed);
