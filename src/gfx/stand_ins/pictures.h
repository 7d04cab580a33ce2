// Pictures that take the place of Codea's built-in art, which cannot ship with Reticle.
#pragma once
#include "base/str.h"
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

// Appends the emoji, if any, that the stand-in for a name is drawn with, as text that asks for its coloured form.
void rt_stand_in_emoji(const char *pack, const char *item, RtBuffer *text);
