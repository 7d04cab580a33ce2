// Memory for large tables that are read at random.
#pragma once
#include <stddef.h>

// Room for `count` items on a 64-byte boundary, not zeroed, on huge pages where the system has them. Release it with
// rt_free_aligned, which accepts NULL. Ends the process if there is no memory.
void *rt_alloc_aligned(size_t count, size_t item_size);
void rt_free_aligned(void *items);
