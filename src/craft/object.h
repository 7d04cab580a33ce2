// Craft's objects are counted (scene/resource.h), and charged to the run's budget.
#pragma once
#include "base/memory.h"
#include "scene/resource.h"

// The first member of each.
typedef struct RtCraftObject {
    RtResource resource;
    RtBudget *budget;
    size_t size;
    void (*clear)(void *object);
} RtCraftObject;

// A zeroed object of `size` bytes with one reference, or NULL past the budget. `clear`, which may be NULL, lets go of
// what the object holds when the last reference goes.
void *rt_craft_create(size_t size, void (*clear)(void *object), RtBudget *budget, RtError *error);

// Both accept NULL.
static inline void *rt_craft_retain(void *object) {
    return rt_retain(object);
}

static inline void rt_craft_release(void *object) {
    rt_release(object);
}

// Stores a new reference to `object` in the pointer `field`, and releases what was there. Either may be NULL.
#define RT_CRAFT_SET(field, object)                                                                                    \
    do {                                                                                                               \
        void *replaced_ = (field);                                                                                     \
        (field) = rt_craft_retain(object);                                                                             \
        rt_craft_release(replaced_);                                                                                   \
    } while (0)
