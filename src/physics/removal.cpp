// Makes the removal of a body or a joint cost the same however large the world is. Box2D 2.4 searches a list for each,
// and has no public way around either search. The simulation comes out exactly as it would with them.
#include "physics/parts.h"

namespace {

// The broad phase's list of the proxies (the boxes of fixtures) that have been made or moved since the last step.
struct MoveBuffer {
    int32 *proxies;
    int32 *count;
};

// Names a protected member of b2Joint. None is ever made.
struct JointAccess : b2Joint {
    static constexpr bool b2Joint::*collide_connected = &JointAccess::m_collideConnected;
};

} // namespace

// A specialization of a member template is a member, so it can reach the private list.
template <>
void b2BroadPhase::UpdatePairs<MoveBuffer>(MoveBuffer *callback) {
    *callback = {m_moveBuffer, &m_moveCount};
}

ProxyRemoval::ProxyRemoval(const RtBody *body) {
    RtWorld *world = body->world;
    auto &broad_phase = const_cast<b2BroadPhase &>(world->box2d.GetContactManager().m_broadPhase);
    MoveBuffer buffer{};
    broad_phase.UpdatePairs(&buffer);

    MoveIndex &index = world->moves;
    for (; index.count < *buffer.count; index.count++) {
        const auto *proxy = static_cast<b2FixtureProxy *>(broad_phase.GetUserData(buffer.proxies[index.count]));
        index.positions[proxy->fixture->GetBody()].push_back(index.count);
    }
    if (auto entry = index.positions.extract(body->box2d)) {
        for (int32 position : entry.mapped()) {
            buffer.proxies[position] = b2BroadPhase::e_nullProxy;
        }
    }
    move_count = buffer.count;
    hidden_count = *move_count;
    *move_count = 0;
}

ProxyRemoval::~ProxyRemoval() {
    *move_count = hidden_count;
}

// Unless the bodies may collide, Box2D looks through all contacts of one for any with the other, to filter them again.
// Any that there are were marked for that when the joint was made.
void destroy_joint(b2World *world, b2Joint *joint) {
    joint->*JointAccess::collide_connected = true;
    world->DestroyJoint(joint);
}
