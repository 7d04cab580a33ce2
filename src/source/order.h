// Works out from their code how the tabs of a folder should load, when nothing lists them.
#pragma once
#include "source/markers.h"

// Moves a tab that defines a name before those that use it while they load. Others keep their order.
void rt_order_tabs(RtTabTexts *tabs);
