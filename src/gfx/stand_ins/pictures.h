// Pictures that take the place of Codea's built-in art, which cannot ship with Reticle.
#pragma once
#include "gfx/text/fonts.h"
#include "scene/image.h"

typedef struct RtStandInPicture {
    const char *pack, *item;
    int width, height; // points
    int scale;
} RtStandInPicture;

// It looks like what its name says, by the tables in data/stand_ins, or else is a tile with the name written on it.
// Fails past the budget.
RtImage *rt_stand_in_create(RtFonts *fonts, RtStandInPicture wanted, RtBudget *budget, RtError *error);
