// Buffer objects, where OpenGL and WebGL differ.
#pragma once
#include "gfx/gfx.h"

#include <glad/gl.h>

// Copies the first `size` bytes of the buffer that is bound to `target`. False if the driver is out of memory.
bool rt_gl_read_buffer(RtGfx *gfx, GLenum target, size_t size, void *bytes);
