// A game as one Linux executable: packaging/launcher.c, then this engine with its libraries, the game's fonts and the
// licences of them all, and then the game.
#pragma once
#include "project/project.h"

// Writes an executable that plays `zip`, the project's export.
bool rt_game_write(const char *path, RtProject *project, const RtBuffer *zip, RtError *error);
