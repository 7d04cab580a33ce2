// Base 64, as in RFC 4648.
#pragma once
#include "base/str.h"

#include <stdint.h>

void rt_base64_encode(RtBuffer *text, const void *bytes, size_t size);
// Skips whatever is not a digit. Returns the number of bytes, which is at most `room`.
size_t rt_base64_decode(const char *text, size_t size, uint8_t *bytes, size_t room);
