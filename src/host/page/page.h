// A game as one web page: the web build of the engine, the game and its fonts, inside web/page/page.html.
#pragma once
#include "files/archive.h"
#include "project/project.h"

// The most bytes that a page may hold before they are compressed. Browsers cannot make much longer strings.
#define RT_LARGEST_PAGE ((size_t)256 << 20)

typedef struct RtPageOptions {
    int width, height; // the view in points, or 0 to leave it to the program
    bool allow_net;
    bool develop; // keep the developer's tools
} RtPageOptions;

// Appends a page that plays `zip`, the project's export. With NULL it plays what `reticle serve` sends it.
bool rt_page_make(RtProject *project, const RtBuffer *zip, const RtPageOptions *options, RtBuffer *html,
                  RtError *error);

// True if the file is a page that rt_page_make made.
bool rt_is_page(const char *path);
