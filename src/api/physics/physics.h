// What the files of the physics family share. Programs work in pixels and degrees, the world in metres and radians.
//
// Any allocation may run a finalizer, which may destroy any body or joint. So a binding finds its RtBody or RtJoint
// only after its last check, and is done with it before it pushes a result.
#pragma once
#include "api/maths/values.h"
#include "physics/physics.h"

typedef struct RtPhysicsApi {
    RtWorld *world;
    double pixels_per_metre;
    bool paused;
} RtPhysicsApi;

static inline RtPhysicsApi *rt_physics(lua_State *L) {
    return rt_api(L)->physics;
}

// Each takes the table `physics` on top of the stack, and adds its functions.
void rt_open_bodies(lua_State *L);
void rt_open_joints(lua_State *L);
void rt_open_physics_queries(lua_State *L);

void rt_open_contacts(lua_State *L);
// Calls `collide` with each contact that the world has queued.
void rt_report_contacts(lua_State *L);

// Handles

// The userdata of a body or a joint. The world does not keep it alive.
typedef struct RtPhysicsHandle {
    const RtType *type;
    RtPhysicsId id;
    size_t charge; // bytes taken from the budget
} RtPhysicsHandle;

extern const RtType rt_body_type;

void rt_open_handles(lua_State *L);
// Pushes a handle with no id yet, and charges the budget for what it will stand for.
RtPhysicsHandle *rt_new_handle(lua_State *L, const RtType *type, int user_values, size_t charge);
// Makes the handle on top of the stack the one that rt_push_handle gives for its id.
void rt_register_handle(lua_State *L, const RtPhysicsHandle *handle);
void rt_refund_handle(RtApi *api, RtPhysicsHandle *handle);
// Pushes the handle of `id`, unless the program has let go of it.
bool rt_push_handle(lua_State *L, RtPhysicsId id);
// Pushes an array of the handles among the world's results.
void rt_push_result_handles(lua_State *L);

// Values

typedef enum RtPhysicsUnit {
    RT_UNIT_PLAIN,
    RT_UNIT_PIXELS,
    RT_UNIT_DEGREES,
} RtPhysicsUnit;

typedef enum RtFieldForm {
    RT_FIELD_NUMBER,
    RT_FIELD_VECTOR, // two consecutive values
    RT_FIELD_FLAG,
    RT_FIELD_CONSTANT,
    RT_FIELD_CATEGORIES,
} RtFieldForm;

// A field of a body or a joint that stands for one of its values.
typedef struct RtPhysicsField {
    const char *name;
    int value; // an RtBodyValue or RtJointValue
    RtFieldForm form;
    RtPhysicsUnit unit;
} RtPhysicsField;

static inline int rt_field_size(const RtPhysicsField *field) {
    return field->form == RT_FIELD_VECTOR ? 2 : 1;
}
void rt_push_field(lua_State *L, const RtPhysicsField *field, const double numbers[2]);
// Reads the value of a __newindex. Returns false, with a warning, if it must be ignored.
bool rt_check_field(lua_State *L, const RtPhysicsField *field, double numbers[2]);

RtPoint rt_check_physics_point(lua_State *L, int index, RtPhysicsUnit unit);
void rt_push_physics_point(lua_State *L, RtPoint point, RtPhysicsUnit unit);
// The bit of a category number, which is clamped to 0..15.
unsigned rt_category_bit(double category);

// Codea carries on after a NaN, which programs get from normalising a zero vector. So does Reticle, but it ignores the
// call: this warns that `what` was ignored and returns false if either number is NaN.
bool rt_accept_numbers(lua_State *L, const char *what, double first, double second);
