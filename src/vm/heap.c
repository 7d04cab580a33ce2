#include "vm/heap.h"

#include "base/array.h"

#include <lfunc.h>
#include <lgc.h>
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
#define SPAN_SIZE ((size_t)64 * GRAIN)
#define SLAB_SIZE 8192
#define CHUNK_SIZE ((uintptr_t)1 << 20)
#define SMALLEST_OBJECT (4 * sizeof(void *)) // bytes, once rounded up to a grain
#define FUNCTION_ADDRESSES 0x08000000U       // the middle of their stable addresses
#define FIRST_ADDRESS 0x10000000U
#define PROGRAM_ADDRESSES 0x20000000U
#define HAS_ADDRESS TESTBIT // of an object's `marked`; only Lua's test suite has another use for it

// It precedes each block that is too large for a pool.
typedef union Header {
    uint32_t stable_address;
    max_align_t alignment;
} Header;

// Blocks of one size. They are handed out in the order of their addresses, so that objects made together lie together:
// the garbage collector visits them in that order, and would otherwise spend most of its time waiting for memory.
typedef struct Slab {
    struct Slab *next; // in its pool's list, which holds those that have a free block
    char *start;
    uint32_t spans;                       // a bit for each of `free` that is not 0
    uint64_t free[SLAB_SIZE / SPAN_SIZE]; // a bit for each grain at which a free block starts
} Slab;

// It is aligned to its size, so a block leads to it. The first few slabs are unused, as this lies in their place.
typedef struct Chunk {
    uint32_t *stable_addresses; // one for each SMALLEST_OBJECT bytes; NULL until the first is given
    Slab slabs[CHUNK_SIZE / SLAB_SIZE];
} Chunk;

typedef struct Pool {
    uint64_t ready; // the free blocks of `span`, taken from its slab
    char *span;
    Slab *slabs;
} Pool;

struct RtHeap {
    RtBudget *budget;
    size_t used;
    Pool pools[LARGEST_POOLED / GRAIN + 1];
    RT_ARRAY(Chunk *) chunks;
    size_t chunk_used; // bytes of the last one
    uint32_t next_address;
};

static size_t pool_of(size_t size) {
    return (size + GRAIN - 1) / GRAIN;
}

static Chunk *chunk_of(const void *block) {
    return (Chunk *)((const char *)block - (uintptr_t)block % CHUNK_SIZE);
}

static inline void give_block(RtHeap *heap, size_t pool, void *block) {
    uintptr_t offset = (uintptr_t)block % CHUNK_SIZE;
    Slab *slab = &chunk_of(block)->slabs[offset / SLAB_SIZE];
    if (!slab->spans) {
        slab->next = heap->pools[pool].slabs;
        heap->pools[pool].slabs = slab;
    }
    size_t span = offset % SLAB_SIZE / SPAN_SIZE;
    slab->spans |= 1U << span;
    slab->free[span] |= (uint64_t)1 << offset % SPAN_SIZE / GRAIN;
    ASAN_POISON_MEMORY_REGION(block, pool * GRAIN);
}

// Returns NULL if the pool has no free block.
static inline void *take_block(RtHeap *heap, size_t number) {
    Pool *pool = &heap->pools[number];
    if (!pool->ready) {
        Slab *slab = pool->slabs;
        if (!slab) {
            return NULL;
        }
        size_t span = (size_t)__builtin_ctz(slab->spans);
        pool->span = slab->start + span * SPAN_SIZE;
        pool->ready = slab->free[span];
        slab->free[span] = 0;
        slab->spans &= slab->spans - 1;
        pool->slabs = slab->spans ? slab : slab->next;
    }
    void *block = pool->span + (size_t)__builtin_ctzll(pool->ready) * GRAIN;
    pool->ready &= pool->ready - 1;
    ASAN_UNPOISON_MEMORY_REGION(block, number * GRAIN);
    return block;
}

static bool add_chunk(RtHeap *heap) {
    Chunk *chunk = aligned_alloc(CHUNK_SIZE, CHUNK_SIZE);
    if (!chunk) {
        return false;
    }
    chunk->stable_addresses = NULL;
    *rt_array_push(&heap->chunks) = chunk;
    heap->chunk_used = (sizeof *chunk / SLAB_SIZE + 1) * SLAB_SIZE;
    return true;
}

static bool add_slab(RtHeap *heap, size_t pool) {
    if (heap->chunk_used == CHUNK_SIZE && !add_chunk(heap)) {
        return false;
    }
    Chunk *chunk = heap->chunks.items[heap->chunks.count - 1];
    char *start = (char *)chunk + heap->chunk_used;
    chunk->slabs[heap->chunk_used / SLAB_SIZE] = (Slab){.start = start};
    heap->chunk_used += SLAB_SIZE;
    size_t size = pool * GRAIN;
    for (size_t offset = 0; offset + size <= SLAB_SIZE; offset += size) {
        give_block(heap, pool, start + offset);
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
    void *block = take_block(heap, pool);
    return !block && add_slab(heap, pool) ? take_block(heap, pool) : block;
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
    if (!block) { // Lua then passes the kind of object as its size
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
    }
    budget->used += size - old_size;
    heap->used += size - old_size;
    return result;
}

inline void *rt_heap_take_ready(RtHeap *heap, size_t size) {
    RtBudget *budget = heap->budget;
    void *block = budget->used + size <= budget->limit ? take_block(heap, pool_of(size)) : NULL;
    if (block) {
        budget->used += size;
        heap->used += size;
    }
    return block;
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
    *heap = (RtHeap){.budget = budget, .chunk_used = CHUNK_SIZE, .next_address = FIRST_ADDRESS};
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
        free((*chunk)->stable_addresses);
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

_Static_assert(sizeLclosure(0) >= SMALLEST_OBJECT && sizeudata(0, 0) >= SMALLEST_OBJECT &&
                   sizelstring(0) + GRAIN > SMALLEST_OBJECT && sizeof(UpVal) >= SMALLEST_OBJECT,
               "two objects would share the place of a stable address");

// It lies inside the block of the whole state, which is in no pool.
static bool is_main_thread(const GCObject *object) {
    return object->tt == LUA_VTHREAD && (const lua_State *)object == G(((const lua_State *)object))->mainthread;
}

static uint32_t *place_of_address(const void *object) {
    if (is_large(object)) {
        return &((Header *)object - 1)->stable_address;
    }
    Chunk *chunk = chunk_of(object);
    if (!chunk->stable_addresses) {
        chunk->stable_addresses = rt_alloc(CHUNK_SIZE / SMALLEST_OBJECT, sizeof(uint32_t));
    }
    return &chunk->stable_addresses[(uintptr_t)object % CHUNK_SIZE / SMALLEST_OBJECT];
}

uintptr_t rt_heap_object_hash(const void *object) {
    return testbit(((const GCObject *)object)->marked, HAS_ADDRESS) ? *place_of_address(object) : FIRST_ADDRESS - 1;
}

uintptr_t rt_heap_object_address(lua_State *L, void *object) {
    GCObject *header = object;
    if (!testbit(header->marked, HAS_ADDRESS) && !is_main_thread(header)) {
        RtHeap *heap = G(L)->ud;
        *place_of_address(object) = heap->next_address++;
        l_setbit(header->marked, HAS_ADDRESS);
    }
    return rt_heap_object_hash(object);
}

void rt_heap_begin_program(RtHeap *heap) {
    heap->next_address = PROGRAM_ADDRESSES;
}

uintptr_t rt_heap_function_address(lua_CFunction function) {
    return FUNCTION_ADDRESSES + (uintptr_t)function - (uintptr_t)lua_gettop;
}

const void *rt_heap_value_address(lua_State *L, int index) {
    lua_pushvalue(L, index);
    const TValue *value = s2v(L->top.p - 1);
    uintptr_t address = ttislcf(value)         ? rt_heap_function_address(fvalue(value))
                        : iscollectable(value) ? rt_heap_object_address(L, gcvalue(value))
                                               : (uintptr_t)lua_topointer(L, -1);
    lua_pop(L, 1);
    return (const void *)address; // NOLINT(performance-no-int-to-ptr)
}
