// Models that take the place of those in Codea's built-in packs: simple solids that suggest what the name says.
#pragma once
#include "craft/model.h"

// One submesh, coloured by its vertices, from data/stand_ins/models.txt. Fails past the budget.
RtCraftModel *rt_stand_in_model(const char *pack, const char *item, RtBudget *budget, RtError *error);
