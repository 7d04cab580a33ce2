// Where a moving sphere first touches the solid texels of a sprite.
#pragma once
#include "aim/pick/convex.h"
#include "aim/pick/geometry.h"

// Texels under `alpha` are holes, and the image's pixels must be current. The touch's `u` and `v` are texture
// coordinates. It reads only the texels that the sphere passes over.
bool rt_touch_texels(const RtSphereCast *cast, const RtPlate *plate, const RtImage *image, double alpha,
                     RtSphereTouch *touch);
