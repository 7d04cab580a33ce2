#include "platform/aligned.h"

#include "base/error.h"

#include <stdlib.h>
#include <sys/mman.h>

#define CACHE_LINE ((size_t)64)
#define HUGE_PAGE ((size_t)2 << 20)

void *rt_alloc_aligned(size_t count, size_t item_size) {
    size_t size = (count > 0 ? count : 1) * item_size;
    size_t alignment = size >= HUGE_PAGE ? HUGE_PAGE : CACHE_LINE;
    size = (size + alignment - 1) / alignment * alignment;
    void *items = aligned_alloc(alignment, size);
    if (!items) {
        rt_log("this machine is out of memory; close other programs, or lower --memory");
        _Exit(1);
    }
#ifdef MADV_HUGEPAGE
    // A ray through a large tree would otherwise spend a third of its time looking up pages.
    if (alignment == HUGE_PAGE) {
        madvise(items, size, MADV_HUGEPAGE);
    }
#endif
    return items;
}

void rt_free_aligned(void *items) {
    free(items);
}
