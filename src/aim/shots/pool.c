#include "aim/shots/pool.h"

#include "aim/shots/grid.h"

#define FIRST_CAPACITY 16 // a multiple of RT_SHOT_LANES, as every later one then is

// The compiler makes SIMD of it where there is any. Each lane's arithmetic is that of one double.
typedef double Pair __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double)), may_alias));

static bool charge(RtPool *pool, size_t count, size_t item_size, RtError *error) {
    if (count > (SIZE_MAX / 2 - pool->charged) / item_size) {
        return rt_fail(error, "the pool needs more memory than there can be");
    }
    if (!rt_budget_take(pool->budget, count * item_size, error)) {
        return false;
    }
    pool->charged += count * item_size;
    return true;
}

void *rt_pool_grow(RtPool *pool, void *items, size_t *capacity, size_t needed, size_t item_size, RtError *error) {
    size_t wanted = needed > 2 * *capacity ? needed : 2 * *capacity;
    if (!charge(pool, wanted - *capacity, item_size, error)) {
        return items;
    }
    *capacity = wanted;
    return rt_realloc(items, wanted, item_size);
}

void rt_pool_clear(RtPool *pool) {
    for (int axis = 0; axis < 3; axis++) {
        free(pool->position[axis]);
        free(pool->velocity[axis]);
    }
    free(pool->expiry);
    free(pool->slot);
    rt_array_free(&pool->slots);
    rt_array_free(&pool->impacts);
    rt_array_free(&pool->changes);
    rt_array_free(&pool->suspects);
    rt_array_free(&pool->verdicts);
    rt_shot_grid_destroy(pool->grid);
    rt_budget_give(pool->budget, pool->charged);
    *pool = (RtPool){.rules = pool->rules, .budget = pool->budget};
}

// The new room is zeroed, as the lanes past the last shot are read too.
static double *widen(double *values, size_t from, size_t to) {
    values = rt_realloc(values, to, sizeof *values);
    memset(values + from, 0, (to - from) * sizeof *values);
    return values;
}

static bool grow_shots(RtPool *pool, RtError *error) {
    if (pool->capacity >= RT_MOST_SHOTS) {
        return rt_fail(error, "a pool holds at most %d shots", RT_MOST_SHOTS);
    }
    size_t capacity = pool->capacity ? 2 * pool->capacity : FIRST_CAPACITY;
    size_t shot_size = (2 * (size_t)pool->axes + 1) * sizeof(double) + sizeof *pool->slot;
    if (!charge(pool, capacity - pool->capacity, shot_size, error)) {
        return false;
    }
    for (int axis = 0; axis < pool->axes; axis++) {
        pool->position[axis] = widen(pool->position[axis], pool->capacity, capacity);
        pool->velocity[axis] = widen(pool->velocity[axis], pool->capacity, capacity);
    }
    pool->expiry = rt_realloc(pool->expiry, capacity, sizeof *pool->expiry);
    pool->slot = rt_realloc(pool->slot, capacity, sizeof *pool->slot);
    pool->capacity = capacity;
    return true;
}

bool rt_pool_make_room(RtPool *pool, bool needs_slot, uint32_t *slot, RtError *error) {
    *slot = 0;
    if (pool->count == pool->capacity && !grow_shots(pool, error)) {
        return false;
    }
    if (!needs_slot && pool->rules.pierce == 0) {
        return true;
    }
    *slot = pool->first_free ? pool->first_free : (uint32_t)pool->slots.count + 1;
    return rt_pool_reserve(pool, &pool->slots, *slot, error);
}

static void set_vector(RtPool *pool, double *const axes[3], size_t shot, RtVec3 value) {
    axes[0][shot] = value.x;
    axes[1][shot] = value.y;
    if (pool->axes == 3) {
        axes[2][shot] = value.z;
    }
}

void rt_pool_fire(RtPool *pool, RtVec3 position, RtVec3 velocity, uint32_t slot, bool has_target) {
    size_t shot = pool->count++;
    set_vector(pool, pool->position, shot, position);
    set_vector(pool, pool->velocity, shot, velocity);
    pool->expiry[shot] = pool->clock + pool->rules.life;
    pool->slot[shot] = slot;
    if (slot > pool->slots.count) {
        pool->slots.count = slot;
    } else if (slot > 0) {
        pool->first_free = pool->slots.items[slot - 1].next_free;
    }
    if (slot > 0) {
        pool->slots.items[slot - 1] = (RtShotSlot){.has_target = has_target};
        pool->homing += has_target;
    }
}

RtCoast rt_pool_coast(const RtPoolRules *rules, double time) {
    double decay = rules->drag * time;
    if (decay < 1e-4) { // the formula below would lose its digits, and these series have all of theirs
        return (RtCoast){time * (1 - decay / 2 * (1 - decay / 3)), time * time / 2 * (1 - decay / 3 * (1 - decay / 4)),
                         1 - decay * (1 - decay / 2 * (1 - decay / 3))};
    }
    double carry = -expm1(-decay) / rules->drag;
    return (RtCoast){carry, (time - carry) / rules->drag, exp(-decay)};
}

// Coasts `count` shots from `from`, and moves them down to `to`.
static void coast_run(RtPool *pool, RtCoast coast, size_t from, size_t to, size_t count) {
    const double gravity[] = {pool->rules.gravity.x, pool->rules.gravity.y, pool->rules.gravity.z};
    for (int axis = 0; axis < pool->axes && axis < 3; axis++) {
        const double *old_position = pool->position[axis] + from;
        const double *old_velocity = pool->velocity[axis] + from;
        double *position = pool->position[axis] + to;
        double *velocity = pool->velocity[axis] + to;
        double fall = gravity[axis] * coast.fall;
        double gain = gravity[axis] * coast.carry;
        size_t i = 0;
        for (; i + 2 <= count; i += 2) {
            Pair speed = *(const Pair *)(old_velocity + i);
            *(Pair *)(position + i) = *(const Pair *)(old_position + i) + speed * coast.carry + fall;
            *(Pair *)(velocity + i) = speed * coast.keep + gain;
        }
        if (i < count) {
            position[i] = old_position[i] + old_velocity[i] * coast.carry + fall;
            velocity[i] = old_velocity[i] * coast.keep + gain;
        }
    }
    if (from != to) {
        memmove(pool->expiry + to, pool->expiry + from, count * sizeof *pool->expiry);
        memmove(pool->slot + to, pool->slot + from, count * sizeof *pool->slot);
    }
}

static void end_shot(RtPool *pool, size_t shot, void (*release)(void *context, uint32_t slot), void *context) {
    uint32_t slot = pool->slot[shot];
    if (slot > 0) {
        pool->homing -= pool->slots.items[slot - 1].has_target;
        pool->slots.items[slot - 1] = (RtShotSlot){.next_free = pool->first_free};
        pool->first_free = slot;
        release(context, slot);
    }
}

static void apply_change(RtPool *pool, const RtShotChange *change, size_t to) {
    set_vector(pool, pool->position, to, change->position);
    set_vector(pool, pool->velocity, to, change->velocity);
    pool->expiry[to] = pool->expiry[change->shot];
    pool->slot[to] = pool->slot[change->shot];
    if (pool->slot[to] > 0) {
        pool->slots.items[pool->slot[to] - 1].pierced = change->pierced;
    }
}

// Closing the gaps as it goes costs little more than moving the shots, and keeps their order.
void rt_pool_commit(RtPool *pool, void (*release)(void *context, uint32_t slot), void *context) {
    RtCoast coast = rt_pool_coast(&pool->rules, pool->dt);
    size_t next = 0;
    size_t kept = 0;
    while (next < pool->expired) {
        end_shot(pool, next++, release, context);
    }
    rt_array_each (change, &pool->changes) {
        if (change->shot > next) {
            coast_run(pool, coast, next, kept, change->shot - next);
            kept += change->shot - next;
        }
        next = change->shot + 1;
        if (change->ended) {
            end_shot(pool, change->shot, release, context);
        } else {
            apply_change(pool, change, kept++);
        }
    }
    if (pool->count > next) {
        coast_run(pool, coast, next, kept, pool->count - next);
    }
    pool->count = kept + pool->count - next;
    pool->clock = pool->count > 0 ? pool->clock + pool->dt : 0;
}
