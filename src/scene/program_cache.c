#include "scene/program_cache.h"

#include <string.h>

#define SPARE_PROGRAMS 64

static void release_program(void *program) {
    rt_program_release(program);
}

// Keeps the cache in proportion to the programs in use, for a script that makes new source as it runs.
static void drop_unused_programs(RtProgramCache *cache) {
    if (cache->programs.count < 2 * cache->kept + SPARE_PROGRAMS) {
        return;
    }
    RtMap kept = {0};
    for (size_t i = 0; i < cache->programs.capacity; i++) {
        RtMapSlot slot = cache->programs.slots[i];
        RtProgram *program = slot.value;
        if (program && program->resource.references > 1) {
            rt_map_set(&kept, slot.key, rt_program_retain(program));
        }
    }
    rt_map_free(&cache->programs, release_program);
    cache->programs = kept;
    cache->kept = kept.count;
}

RtProgram *rt_program_cache_get(RtProgramCache *cache, const char *vertex, const char *fragment, RtBudget *budget,
                                bool *is_new, RtError *error) {
    uint64_t key = rt_hash(fragment, strlen(fragment), rt_hash(vertex, strlen(vertex), 0));
    RtProgram *known = rt_map_get(&cache->programs, key);
    *is_new = !known || strcmp(known->sources[RT_VERTEX_STAGE], vertex) != 0 ||
              strcmp(known->sources[RT_FRAGMENT_STAGE], fragment) != 0;
    RtProgram *program = *is_new ? rt_program_create(vertex, fragment, budget, error) : rt_program_retain(known);
    if (program && !known) {
        drop_unused_programs(cache);
        rt_map_set(&cache->programs, key, rt_program_retain(program));
    }
    return program;
}

void rt_program_cache_free(RtProgramCache *cache) {
    rt_map_free(&cache->programs, release_program);
}
