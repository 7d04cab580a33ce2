// Codea's single-file export, in which a line `--# Name` starts each tab.
#pragma once
#include "base/array.h"

typedef struct RtTabText {
    char *name;
    char *path; // of the file that holds it
    char *text; // UTF-8 with plain line feeds
    size_t size;
    int line; // where it starts in the file
} RtTabText;

typedef RT_ARRAY(RtTabText) RtTabTexts;

// Appends the tabs of `text`, which is the file at `path`. No two get the same name.
void rt_split_tabs(const char *path, const char *text, size_t size, RtTabTexts *tabs);

// The tab called `name`, or NULL.
RtTabText *rt_tab_texts_find(const RtTabTexts *tabs, const char *name);
void rt_tab_texts_remove(RtTabTexts *tabs, RtTabText *tab);
void rt_tab_texts_free(RtTabTexts *tabs);
