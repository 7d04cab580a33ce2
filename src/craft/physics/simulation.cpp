// The world: its memory, its pairs, and its steps.
#include "craft/physics/parts.h"

extern "C" {
#include "base/memory.h"
}

namespace craft {
namespace {

constexpr int MOST_PARTNERS = 48;   // a box in a tight stack has 26
constexpr size_t PAIR_BYTES = 2048; // with its contacts
constexpr size_t HEADER_BYTES = 16; // before each allocation, for its size

thread_local size_t allocated;

void *allocate(size_t size) {
    char *block = static_cast<char *>(rt_alloc(1, size + HEADER_BYTES));
    memcpy(block, &size, sizeof size);
    allocated += size;
    return block + HEADER_BYTES;
}

void deallocate(void *memory) {
    char *block = static_cast<char *>(memory) - HEADER_BYTES;
    size_t size;
    memcpy(&size, block, sizeof size);
    allocated -= size;
    free(block);
}

btDefaultCollisionConstructionInfo small_pools() {
    btDefaultCollisionConstructionInfo info;
    info.m_defaultMaxPersistentManifoldPoolSize = info.m_defaultMaxCollisionAlgorithmPoolSize = 16;
    return info;
}

void count_partners(const btBroadphaseProxy *a, const btBroadphaseProxy *b, int change) {
    Body::of(a)->partners[Body::of(b)->is_dynamic()] += change;
    Body::of(b)->partners[Body::of(a)->is_dynamic()] += change;
}

bool is_crowded(const btBroadphaseProxy *proxy, const btBroadphaseProxy *other) {
    return Body::of(proxy)->partners[Body::of(other)->is_dynamic()] >= MOST_PARTNERS;
}

struct Tidier : btOverlapCallback {
    explicit Tidier(World &its_world) : world(its_world) {}

    // Returns true to remove the pair.
    bool processOverlap(btBroadphasePair &pair) override {
        Body *a = Body::of(pair.m_pProxy0), *b = Body::of(pair.m_pProxy1);
        if (a->disturbed || b->disturbed) {
            world.getPairCache()->cleanOverlappingPair(pair, world.getDispatcher());
            a->activate();
            b->activate();
        }
        return !a->collider || !b->collider;
    }

    World &world;
};

} // namespace

Meter::Meter(size_t &bytes) : total(bytes), before(allocated) {}

Meter::~Meter() {
    total += allocated - before;
}

Pairs::Pairs() {
    setOverlapFilterCallback(this);
}

bool Pairs::needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const {
    const Body *first = Body::of(a), *second = Body::of(b);
    return first->collider && second->collider && (first->is_dynamic() || second->is_dynamic()) &&
           (a->m_collisionFilterGroup & b->m_collisionFilterMask) &&
           (b->m_collisionFilterGroup & a->m_collisionFilterMask);
}

// Bodies that are all in one place would otherwise cost the square of their number.
btBroadphasePair *Pairs::addOverlappingPair(btBroadphaseProxy *a, btBroadphaseProxy *b) {
    int count = getOverlappingPairArray().size();
    if (static_cast<size_t>(count) >= most || (is_crowded(a, b) && is_crowded(b, a))) {
        has_refused = has_refused || (needBroadphaseCollision(a, b) && !findPair(a, b));
        return nullptr;
    }
    btBroadphasePair *pair = btHashedOverlappingPairCache::addOverlappingPair(a, b);
    count_partners(a, b, getOverlappingPairArray().size() - count);
    return pair;
}

void *Pairs::removeOverlappingPair(btBroadphaseProxy *a, btBroadphaseProxy *b, btDispatcher *dispatcher) {
    int count = getOverlappingPairArray().size();
    void *data = btHashedOverlappingPairCache::removeOverlappingPair(a, b, dispatcher);
    count_partners(a, b, getOverlappingPairArray().size() - count);
    return data;
}

void World::disturb(Body *body) {
    body->disturbed = has_disturbed = true;
}

void World::retire(Body *body) {
    body->collider = nullptr;
    disturb(body);
    if (++retired > getNumCollisionObjects() / 2) { // a world that is only cast into takes no steps
        tidy();
    }
}

void World::tidy() {
    if (!has_disturbed) {
        return;
    }
    Tidier tidier(*this);
    getPairCache()->processAllOverlappingPairs(&tidier, getDispatcher());
    releasePredictiveContacts();
    int kept = 0;
    for (int i = 0; i < movable().size(); i++) {
        if (static_cast<Body *>(movable()[i])->collider) {
            movable()[kept++] = movable()[i];
        }
    }
    movable().resize(kept);
    for (int i = getNumCollisionObjects() - 1; i >= 0; i--) {
        Body *body = static_cast<Body *>(m_collisionObjects[i]);
        body->disturbed = false;
        if (!body->collider) {
            btCollisionWorld::removeCollisionObject(body); // NOLINT(bugprone-parent-virtual-call): it would search
            delete body;
        }
    }
    retired = 0;
    has_disturbed = false;
}

Engine::Engine() : configuration(small_pools()) {
    world.setForceUpdateAllAabbs(false);
    world.getSolverInfo().m_splitImpulsePenetrationThreshold = 0; // parting two bodies gives them no speed
}

} // namespace craft

using namespace craft;

RtSimulation *rt_simulation_create(RtTriple gravity) {
    btAlignedAllocSetCustom(allocate, deallocate);
    gContactAddedCallback = BlockShape::smooth_contact;
    auto *simulation = new RtSimulation{sizeof(Engine)};
    Meter meter(simulation->bytes);
    simulation->engine = std::make_unique<Engine>();
    simulation->engine->world.setGravity(bounded(gravity, MAX_ACCELERATION));
    return simulation;
}

void rt_simulation_destroy(RtSimulation *simulation) {
    if (simulation) {
        simulation->engine->world.tidy();
        delete simulation;
    }
}

size_t rt_simulation_bytes(const RtSimulation *simulation) {
    return simulation->bytes;
}

RtSimulationTrouble rt_simulation_step(RtSimulation *simulation, double seconds, RtTriple gravity, size_t spare_bytes,
                                       RtMoveVisitor *visit, void *context) {
    Meter meter(simulation->bytes);
    World &world = simulation->engine->world;
    Pairs &pairs = simulation->engine->pairs;
    world.tidy();
    if (bounded(gravity, MAX_ACCELERATION) != world.getGravity()) {
        for (int i = 0; i < world.movable().size(); i++) {
            world.movable()[i]->activate();
        }
        world.setGravity(bounded(gravity, MAX_ACCELERATION));
    }
    pairs.most = static_cast<size_t>(pairs.getOverlappingPairArray().size()) + spare_bytes / PAIR_BYTES;
    world.stepSimulation(seconds, 0);

    bool is_sound = true;
    for (int i = 0; i < world.movable().size(); i++) {
        Body *body = static_cast<Body *>(world.movable()[i]);
        if (body->isActive() || (body->is_dynamic() && body->collider->state.awake)) {
            is_sound = finish_step(body, seconds) && is_sound;
            world.updateSingleAabb(body); // for casts
            visit(context, body->collider->owner, &body->collider->state);
        }
    }
    bool is_crowded = pairs.has_refused;
    pairs.has_refused = false;
    return !is_sound ? RT_SIMULATION_UNSTABLE : is_crowded ? RT_SIMULATION_CROWDED : RT_SIMULATION_SOUND;
}
