// Picture files, to and from memory.
#pragma once
#include "base/str.h"
#include "scene/image.h"

// Decodes a PNG, JPEG, GIF, BMP or WebP into an upright, premultiplied image with one reference. An animation gives its
// first frame. The message of a failure gives the cause alone, for the caller to add the file's name.
RtImage *rt_image_decode(const void *bytes, size_t size, int scale, RtBudget *budget, RtError *error);
// The same for a model's texture, which is taken as it is stored, whatever it says of its orientation and gamma.
// With `opaque`, the file's alpha is ignored.
RtImage *rt_image_decode_texture(const void *bytes, size_t size, bool opaque, RtBudget *budget, RtError *error);

// Appends a PNG of the image, whose pixels must be current, to `png`.
bool rt_image_encode(const RtImage *image, RtBuffer *png, RtError *error);
