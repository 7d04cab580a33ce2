#include "vm/heap.h"

#include "base/array.h"

#include <lfunc.h>
#include <lstate.h>
#include <lstring.h>
#include <stdlib.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#else
#define ASAN_POISON_MEMORY_REGION(address, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(address, size) ((void)0)
#endif

#define GRAIN 8
#define LARGEST_POOLED 512
#define SLAB_SIZE 8192
#define CHUNK_SIZE ((uintptr_t)1 << 20)
#define FUNCTION_ADDRESSES 0x08000000U // the middle of their stable addresses
#define FIRST_ADDRESS 0x10000000U

// It starts each chunk, and precedes each block that is too large for a pool.
typedef union Header {
    uintptr_t stable_address;
    max_align_t alignment;
} Header;

typedef struct Block {
    struct Block *next;
} Block;

struct RtHeap {
    RtBudget *budget;
    size_t used;
    Block *free[LARGEST_POOLED / GRAIN + 1];
    RT_ARRAY(void *) chunks; // each is aligned to its size, so a block leads to its header
    size_t chunk_used;       // bytes of the last one
    uintptr_t large_objects; // made so far
};

static size_t pool_of(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

static void give_block(RtHeap *heap, size_t pool, Block *block) {
    block->next = heap->free[pool];
    heap->free[pool] = block;
    ASAN_POISON_MEMORY_REGION(block, pool * GRAIN);
}

static Block *pop_block(RtHeap *heap, size_t pool) {
    Block *block = heap->free[pool];
    ASAN_UNPOISON_MEMORY_REGION(block, pool * GRAIN);
    heap->free[pool] = block->next;
    __builtin_prefetch(block->next, 1);
    return block;
}

static bool add_chunk(RtHeap *heap) {
    Header *chunk = aligned_alloc(CHUNK_SIZE, CHUNK_SIZE);
    if (!chunk) {
        return false;
    }
    chunk->stable_address = FIRST_ADDRESS + heap->chunks.count * CHUNK_SIZE;
    *rt_array_push(&heap->chunks) = chunk;
    heap->chunk_used = sizeof *chunk;
    return true;
}

static bool add_slab(RtHeap *heap, size_t pool) {
    if (CHUNK_SIZE - heap->chunk_used < SLAB_SIZE && !add_chunk(heap)) {
        return false;
    }
    char *slab = (char *)heap->chunks.items[heap->chunks.count - 1] + heap->chunk_used;
    heap->chunk_used += SLAB_SIZE;
    size_t size = pool * GRAIN;
    for (size_t i = SLAB_SIZE / size; i-- > 0;) {
        give_block(heap, pool, (Block *)(slab + i * size));
    }
    return true;
}

static void *resize_large(Header *header, size_t size) {
    header = size < SIZE_MAX - sizeof *header ? realloc(header, sizeof *header + size) : NULL;
    return header ? header + 1 : NULL;
}

static inline void *take(RtHeap *heap, size_t size) {
    if (size > LARGEST_POOLED) {
        return resize_large(NULL, size);
    }
    size_t pool = pool_of(size);
    if (!heap->free[pool] && !add_slab(heap, pool)) {
        return NULL;
    }
    return pop_block(heap, pool);
}

static inline void give(RtHeap *heap, void *block, size_t size) {
    if (size > LARGEST_POOLED) {
        free((Header *)block - 1);
    } else {
        give_block(heap, pool_of(size), block);
    }
}

static void *resize(RtHeap *heap, void *block, size_t old_size, size_t size) {
    if (old_size > LARGEST_POOLED && size > LARGEST_POOLED) {
        return resize_large((Header *)block - 1, size);
    }
    if (pool_of(old_size) == pool_of(size)) {
        return block;
    }
    void *moved = take(heap, size);
    if (moved) {
        memcpy(moved, block, size < old_size ? size : old_size);
        give(heap, block, old_size);
    }
    return moved;
}

static __attribute__((noinline)) void *reallocate(RtHeap *heap, void *block, size_t old_size, size_t size) {
    RtBudget *budget = heap->budget;
    void *result = NULL;
    bool is_new_object = !block && old_size != LUA_TNIL; // with no block, Lua passes the kind of object as its size
    if (!block) {
        old_size = 0;
    }
    if (size == 0) {
        if (block) {
            give(heap, block, old_size);
        }
    } else {
        if (size > old_size && (budget->used > budget->limit || size - old_size > budget->limit - budget->used)) {
            return NULL;
        }
        result = block ? resize(heap, block, old_size, size) : take(heap, size);
        if (!result) {
            return NULL;
        }
        if (size > LARGEST_POOLED && is_new_object) { // between the addresses of pooled blocks
            ((Header *)result - 1)->stable_address = FIRST_ADDRESS + heap->large_objects++ * GRAIN + GRAIN / 2;
        }
    }
    budget->used += size - old_size;
    heap->used += size - old_size;
    return result;
}

inline void *rt_heap_take_ready(RtHeap *heap, size_t size) {
    RtBudget *budget = heap->budget;
    if (!heap->free[pool_of(size)] || budget->used + size > budget->limit) {
        return NULL;
    }
    budget->used += size;
    heap->used += size;
    return pop_block(heap, pool_of(size));
}

// Nearly every call takes or frees a small block, and those need no registers saved.
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    RtHeap *heap = context;
    if (size == 0 && old_size <= LARGEST_POOLED) {
        if (block) {
            give_block(heap, pool_of(old_size), block);
            heap->budget->used -= old_size;
            heap->used -= old_size;
        }
        return NULL;
    }
    void *ready = !block && size <= LARGEST_POOLED ? rt_heap_take_ready(heap, size) : NULL;
    return ready ? ready : reallocate(heap, block, old_size, size);
}

RtHeap *rt_heap_open(RtBudget *budget, lua_State **L) {
    RtHeap *heap = rt_new(RtHeap);
    *heap = (RtHeap){.budget = budget, .chunk_used = CHUNK_SIZE};
    *L = lua_newstate(allocate, heap);
    if (!*L) {
        rt_heap_destroy(heap);
        return NULL;
    }
    return heap;
}

void rt_heap_destroy(RtHeap *heap) {
    rt_array_each (chunk, &heap->chunks) {
        ASAN_UNPOISON_MEMORY_REGION(*chunk, CHUNK_SIZE);
        free(*chunk);
    }
    rt_array_free(&heap->chunks);
    free(heap);
}

size_t rt_heap_used(const RtHeap *heap) {
    return heap->used;
}

static bool is_large(const union GCUnion *object) {
    switch (object->gc.tt) {
    case LUA_VUSERDATA:
        return sizeudata(object->u.nuvalue, object->u.len) > LARGEST_POOLED;
    case LUA_VLCL:
        return sizeLclosure(object->cl.l.nupvalues) > LARGEST_POOLED;
    case LUA_VCCL:
        return sizeCclosure(object->cl.c.nupvalues) > LARGEST_POOLED;
    case LUA_VLNGSTR:
        return sizelstring(object->ts.u.lnglen) > LARGEST_POOLED;
    default:
        return false;
    }
}

uintptr_t rt_heap_object_address(const void *object) {
    // The main thread lies inside the block of the whole state, which is in no pool.
    if (((const GCObject *)object)->tt == LUA_VTHREAD && object == G(((const lua_State *)object))->mainthread) {
        return FIRST_ADDRESS - GRAIN;
    }
    if (is_large(object)) {
        return ((const Header *)object - 1)->stable_address;
    }
    uintptr_t offset = (uintptr_t)object % CHUNK_SIZE;
    return ((const Header *)((const char *)object - offset))->stable_address + offset;
}

uintptr_t rt_heap_function_address(lua_CFunction function) {
    return FUNCTION_ADDRESSES + (uintptr_t)function - (uintptr_t)lua_gettop;
}

const void *rt_heap_value_address(lua_State *L, int index) {
    lua_pushvalue(L, index);
    const TValue *value = s2v(L->top.p - 1);
    uintptr_t address = ttislcf(value)         ? rt_heap_function_address(fvalue(value))
                        : iscollectable(value) ? rt_heap_object_address(gcvalue(value))
                                               : (uintptr_t)lua_topointer(L, -1);
    lua_pop(L, 1);
    return (const void *)address; // NOLINT(performance-no-int-to-ptr)
}
