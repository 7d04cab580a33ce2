// Rigid bodies in space, on Bullet. Units are metres, kilograms, seconds and radians, and vectors are in the world.
//
// Any number but NaN may be passed: each is clamped to a range that Bullet can work with. Nothing depends on addresses.
#pragma once
#include "scene/resource.h"

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct RtSimulation RtSimulation;
typedef struct RtCollider RtCollider;

typedef struct RtTriple {
    double x, y, z;
} RtTriple;

typedef struct RtCorner {
    float position[3], uv[2];
} RtCorner;

// `open` has the bit 1 << face for each side that is not against another box: +x, +z, -x, -z, +y, -y.
typedef void RtSolidVisitor(void *context, RtTriple min, RtTriple max, unsigned open);

// Boxes that are asked for when needed. Each function takes the form's `holder`, and works in its own space.
typedef struct RtSolidSource {
    void (*each_box)(const void *holder, RtTriple min, RtTriple max, RtSolidVisitor *visit, void *context);
    bool (*cast)(const void *holder, RtTriple from, RtTriple to, double *fraction, RtTriple *normal);
} RtSolidSource;

typedef enum RtFormKind {
    RT_FORM_BOX,
    RT_FORM_SPHERE,
    RT_FORM_CAPSULE,   // along y
    RT_FORM_TRIANGLES, // their convex hull, if the body is dynamic
    RT_FORM_BLOCKS,    // only as the one form of a static body
} RtFormKind;

// A shape, as plain values. The signs of lengths are ignored.
typedef struct RtForm {
    RtFormKind kind;
    RtTriple offset;
    RtTriple size;           // of a box; or the corner of the blocks that is opposite their origin
    double radius, height;   // the height leaves out a capsule's caps
    const RtCorner *corners; // finite, and three for each triangle
    size_t triangle_count;
    const RtSolidSource *source;
    RtTriple scale;     // of the blocks
    RtResource *holder; // keeps the corners or the blocks alive. A reference is taken
} RtForm;

// The values of the globals STATIC, KINEMATIC and DYNAMIC.
typedef enum RtBodyMotion {
    RT_MOTION_STATIC,
    RT_MOTION_KINEMATIC,
    RT_MOTION_DYNAMIC,
} RtBodyMotion;

typedef struct RtColliderState {
    bool present; // it takes part
    RtBodyMotion motion;
    double mass; // without any, a dynamic body is as a static one
    uint32_t group, mask;
    RtTriple position;
    double rotation[4]; // x, y, z, w; of length 1
    RtTriple velocity, spin;
    RtTriple force, torque; // added to those of the next step
    RtTriple linear_factor, angular_factor;
    double friction, rolling_friction, restitution, linear_damping, angular_damping;
    bool awake, may_sleep;
} RtColliderState;

typedef struct RtBodySweep {
    RtTriple from, direction; // finite
    double distance;          // in lengths of `direction`
    double radius;            // 0 for a ray
    uint32_t group, mask;
} RtBodySweep;

typedef struct RtSweepHit {
    void *owner;
    RtTriple point, normal;
    double fraction;
    int triangle; // of the RT_FORM_TRIANGLES that a ray hit, or -1
} RtSweepHit;

typedef enum RtSimulationTrouble {
    RT_SIMULATION_SOUND,
    RT_SIMULATION_CROWDED,  // some bodies overlapped too many others, and passed through a few
    RT_SIMULATION_UNSTABLE, // some bodies went out of range, and were stopped
} RtSimulationTrouble;

RtSimulation *rt_simulation_create(RtTriple gravity);
// Its colliders must have been destroyed. Accepts NULL.
void rt_simulation_destroy(RtSimulation *simulation);
// The memory that it holds now.
size_t rt_simulation_bytes(const RtSimulation *simulation);

// It takes no part until it is given a state. `owner` must not be NULL.
RtCollider *rt_collider_create(RtSimulation *simulation, void *owner);
// Accepts NULL.
void rt_collider_destroy(RtCollider *collider);
// Replaces its shapes, of which it may have one of each kind. It takes no part until it is given a state again, and
// needs this call again before that state is changed to or from a dynamic one.
void rt_collider_set_forms(RtCollider *collider, const RtForm *forms, size_t count, bool dynamic);
void rt_collider_set_state(RtCollider *collider, const RtColliderState *state);
// Its blocks have changed: what rested on them must look again.
void rt_collider_disturb(RtCollider *collider);

// For each collider that a step moved or put to sleep. It must not change the simulation.
typedef void RtMoveVisitor(void *context, void *owner, const RtColliderState *state);

// Contacts are left out once they would take more than `spare_bytes` more memory.
RtSimulationTrouble rt_simulation_step(RtSimulation *simulation, double seconds, RtTriple gravity, size_t spare_bytes,
                                       RtMoveVisitor *visit, void *context);

// Finds the first collider on the way. A ray passes out of a shape that it starts in. A sphere that starts sunk into
// one hits it at once, unless it is moving away.
bool rt_simulation_cast(RtSimulation *simulation, const RtBodySweep *sweep, RtSweepHit *hit);

#ifdef __cplusplus
}
#endif
