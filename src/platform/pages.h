// The C library's use of the system's memory.
#pragma once

// Has the C library keep freed memory for reuse. A software OpenGL driver frees megabytes in each frame, and would
// otherwise wait for the system to hand them back page by page.
void rt_pages_keep_freed(void);
