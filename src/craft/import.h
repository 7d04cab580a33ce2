// From a model's file to a Craft model.
#pragma once
#include "craft/model.h"
#include "model/model.h"

// Adds a submesh for each material in use, with the pieces where their nodes place them. `pictures` has an image, or
// NULL, for each of the file's. Fails past the budget.
bool rt_craft_model_import(RtCraftModel *model, const RtModel *file, RtImage *const *pictures, RtError *error);
