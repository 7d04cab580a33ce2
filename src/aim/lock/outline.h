// The point of an object's outline that is nearest in angle to the aim, whatever may hide it.
#pragma once
#include "aim/lock/sight.h"
#include "aim/pick/objects.h"

// The point is on the screen, and just inside the outline. Its angle is infinite if none of the object is on the
// screen. Fails past the budget.
bool rt_outline_nearest(const RtObject *object, const RtSight *sight, RtBearing *nearest, RtError *error);
