// The `rand` of Apple's C library, so that a seed gives the sound that it gives on an iPad.
#pragma once
#include <stdint.h>

#define RT_RANDOM_MODULUS 2147483647

// Its state is the seed, to begin with.
typedef struct RtRandom {
    uint32_t state;
} RtRandom;

static inline uint32_t rt_random_next(RtRandom *random) {
    random->state = (uint32_t)((uint64_t)(random->state ? random->state : 123459876) * 16807 % RT_RANDOM_MODULUS);
    return random->state;
}

// `from` may be the greater.
static inline float rt_random_between(RtRandom *random, double from, double to) {
    return (float)(from + (to - from) * rt_random_next(random) / RT_RANDOM_MODULUS);
}
