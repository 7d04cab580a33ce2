#include "platform/pages.h"

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

void rt_pages_keep_freed(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}
