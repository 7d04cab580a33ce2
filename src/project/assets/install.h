// The asset packs in the data folder.
#pragma once
#include "base/array.h"

typedef struct RtPack {
    char *name;
    size_t files; // pictures, sounds, shaders and models
} RtPack;

typedef RT_ARRAY(RtPack) RtPacks;

// Copies in the packs at `path`, and appends them to `installed`. `path` is a .assets or .spritepack folder, a plain
// folder of pictures or sounds, a folder of any of those, or a zip. A pack replaces only an unchanged install from the
// same place; any other clash of names fails before anything is copied.
bool rt_packs_install(const char *data_folder, const char *path, RtPacks *installed, RtError *error);
void rt_packs_list(const char *data_folder, RtPacks *packs);
void rt_packs_free(RtPacks *packs);
