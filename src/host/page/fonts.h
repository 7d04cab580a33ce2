// Chooses the fonts that a page takes along.
#pragma once
#include "files/archive.h"
#include "project/project.h"

// Appends the files for the page's folder RT_PAGE_FONTS, each with a name and bytes: the fonts that the engine and the
// project's code can name, cut down to the characters that they hold, with a list of them and their licences. A page
// `for_development` also gets every stand-in, since its code will change; its `project` may be NULL.
bool rt_page_fonts(RtProject *project, bool for_development, RtArchiveEntries *fonts, RtError *error);

// The same choice for a desktop game, whose fonts Fontconfig finds: whole files, and their licences.
bool rt_game_fonts(RtProject *project, RtArchiveEntries *fonts, RtError *error);
