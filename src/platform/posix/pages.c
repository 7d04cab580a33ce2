#include "platform/pages.h"

#include <stdint.h>
#include <sys/mman.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#define ALIGNMENT ((uintptr_t)1 << 32)
#define FIRST_SLOT ((uintptr_t)0x20 << 40) // clear of the executable, the libraries and the sanitizers' shadow
#define SLOT_SIZE ((uintptr_t)4 << 40)

static char *map(uintptr_t hint, size_t size) {
    void *pages = mmap((void *)hint, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    return pages == MAP_FAILED ? NULL : pages;
}

void *rt_pages_map(size_t size, int slot) {
    char *pages = map(FIRST_SLOT + (uintptr_t)slot * SLOT_SIZE, size);
    if (!pages || (uintptr_t)pages % ALIGNMENT == 0) {
        return pages;
    }
    // The hint was not taken: map too much, and trim both ends.
    munmap(pages, size);
    pages = map(0, size + ALIGNMENT);
    if (!pages) {
        return NULL;
    }
    size_t lead = ALIGNMENT - (uintptr_t)pages % ALIGNMENT;
    munmap(pages, lead);
    munmap(pages + lead + size, ALIGNMENT - lead);
    return pages + lead;
}

void rt_pages_unmap(void *pages, size_t size) {
    munmap(pages, size);
}

void rt_pages_keep_freed(void) {
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, 64 << 20);
    mallopt(M_MMAP_THRESHOLD, 4 << 20);
#endif
}
