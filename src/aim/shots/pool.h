// A pool of shots that fly by the same rules. Each of their numbers has an array of its own, in the order of firing.
//
// An update has two halves. rt_pool_plan works out what each shot meets in the last finished frame, and changes no
// shot, so it may fail or be abandoned. rt_pool_commit then moves them all.
#pragma once
#include "aim/pick/objects.h"

#define RT_MOST_SHOTS 16777216 // in one pool

typedef struct RtPoolRules {
    double radius;
    RtVec3 gravity;
    double drag; // speed falls by a factor of e in 1 / drag seconds
    double life; // seconds
    double turn; // degrees a second
    bool bounces;
    double bounce;   // the share of its speed that a shot keeps
    uint32_t pierce; // objects that a shot goes through
} RtPoolRules;

// What only some shots need. Slots are numbered from 1, and a shot keeps its number for life, so that the caller can
// file values under it.
typedef struct RtShotSlot {
    RtVec3 goal;               // where it homes on; the caller sets this and `has_goal` before each update
    bool has_target, has_goal; // the first is false in a free slot
    uint32_t pierced;          // objects so far
    uint32_t next_free;
} RtShotSlot;

typedef struct RtShotImpact {
    RtRankedHit ranked; // its distance is what the shot has flown in this update
    RtVec3 velocity;    // on arrival
    double time;        // into the update
    uint32_t slot;      // or 0
    uint32_t order;     // settles ties: the earlier shot comes first
    bool ended, pierced;
} RtShotImpact;

// Where an update leaves a shot that did more than coast.
typedef struct RtShotChange {
    RtVec3 position, velocity;
    uint32_t shot, pierced;
    bool ended;
} RtShotChange;

// Coasting for some time makes position += velocity * carry + gravity * fall, and velocity = velocity * keep + gravity
// * carry. That is exact for any time, with drag or without.
typedef struct RtCoast {
    double carry, fall, keep;
} RtCoast;

typedef struct RtPool {
    RtPoolRules rules;
    int axes; // 2 or 3; 0 until the caller sets it, before the first shot
    size_t count, capacity;
    double *position[3], *velocity[3]; // `axes` of each
    double *expiry;                    // on `clock`. All have one life, so it never falls from shot to shot
    uint32_t *slot;                    // or 0
    double clock;
    RT_ARRAY(RtShotSlot) slots; // slot n is at n - 1
    uint32_t first_free;
    size_t homing; // slots that have a target

    // The plan.
    double dt;
    size_t expired;                 // this many of the first shots run out of life
    RT_ARRAY(RtShotImpact) impacts; // in order of time
    RT_ARRAY(RtShotChange) changes; // in the order of the shots
    RT_ARRAY(uint32_t) suspects;
    RT_ARRAY(uint8_t) verdicts;
    struct RtShotGrid *grid;

    RtBudget *budget;
    size_t charged;
} RtPool;

// Zero it, and set `rules` and `budget`. This removes every shot and gives back all memory; the pool can be used again.
void rt_pool_clear(RtPool *pool);

// Makes room for one more shot, and finds the slot that it would get. Fails past the budget or RT_MOST_SHOTS.
bool rt_pool_make_room(RtPool *pool, bool needs_slot, uint32_t *slot, RtError *error);
// Adds it. Nothing may have changed the pool since rt_pool_make_room gave `slot`.
void rt_pool_fire(RtPool *pool, RtVec3 position, RtVec3 velocity, uint32_t slot, bool has_target);

static inline RtVec3 rt_pool_vector(const RtPool *pool, double *const axes[3], size_t shot) {
    return (RtVec3){axes[0][shot], axes[1][shot], pool->axes == 3 ? axes[2][shot] : 0};
}

// What the shots fly through. No callback may change the pool.
typedef struct RtPoolWorld {
    RtPickIndex *index;
    const RtObjectTable *objects; // needed if shots pierce
    RtQuery query;                // its view and its filter count
    // True if the shot in this slot passes through the tagged thing: its owner, or one that it pierced before.
    bool (*passes)(void *context, uint32_t slot, int tag);
    // Optional: true for a tagged thing that shots treat as scenery.
    bool (*is_scenery)(void *context, int tag);
    void *context;
} RtPoolWorld;

// Fills in the plan for the next `dt` seconds. Fails past the budget, or as a cast does.
bool rt_pool_plan(RtPool *pool, const RtPoolWorld *world, double dt, RtError *error);
// Carries it out, and tells `release` of each slot that falls free.
void rt_pool_commit(RtPool *pool, void (*release)(void *context, uint32_t slot), void *context);

// For the files of this folder.

RtCoast rt_pool_coast(const RtPoolRules *rules, double time);

// As rt_array_reserve, at the budget's expense. It is false if that fails.
#define rt_pool_reserve(pool, array, needed, error)                                                                    \
    ((needed) <= (array)->capacity ||                                                                                  \
     ((array)->items = rt_pool_grow(pool, (array)->items, &(array)->capacity, needed, sizeof *(array)->items, error),  \
      (needed) <= (array)->capacity))
void *rt_pool_grow(RtPool *pool, void *items, size_t *capacity, size_t needed, size_t item_size, RtError *error);
