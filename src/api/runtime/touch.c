// Touches: the objects that `touched` receives, and CurrentTouch.
#include "api/maths/values.h"
#include "api/runtime/state.h"
#include "base/numbers.h"

#define FINGER_RADIUS 20.0 // points; programs size their brushes by it

typedef struct TouchObject {
    const RtType *type;
    RtTouch touch;
} TouchObject;

static const RtType touch_type = {.name = "touch"};

static RtTouch *push_touch(lua_State *L, RtTouch touch) {
    TouchObject *object = rt_new_object(L, &touch_type, sizeof *object, 0);
    object->touch = touch;
    return &object->touch;
}

static const RtTouch *check_touch(lua_State *L) {
    return &((const TouchObject *)rt_check_object(L, 1, &touch_type))->touch;
}

// touch[key] -> value
static int l_index(lua_State *L) {
    enum {
        NUMBER,
        INTEGER,
        VECTOR
    };
    const RtTouch *touch = check_touch(L);
    double dx = touch->x - touch->previous_x;
    double dy = touch->y - touch->previous_y;
    const struct {
        const char *name;
        int kind;
        double x, y;
    } fields[] = {
        {"x", NUMBER, touch->x},
        {"y", NUMBER, touch->y},
        {"state", INTEGER, touch->phase},
        {"id", INTEGER, (double)touch->id}, // it came from a double, so nothing is lost
        {"pos", VECTOR, touch->x, touch->y},
        {"deltaX", NUMBER, dx},
        {"deltaY", NUMBER, dy},
        {"delta", VECTOR, dx, dy},
        {"prevX", NUMBER, touch->previous_x},
        {"prevY", NUMBER, touch->previous_y},
        {"prevPos", VECTOR, touch->previous_x, touch->previous_y},
        {"tapCount", INTEGER, touch->tap_count},
        {"timestamp", NUMBER, touch->timestamp},
        {"type", INTEGER, 0},
        {"precisePos", VECTOR, touch->x, touch->y},
        {"precisePrevPos", VECTOR, touch->previous_x, touch->previous_y},
        {"altitude", NUMBER, RT_PI / 2},
        {"azimuth", NUMBER, 0},
        {"azimuthVec", VECTOR, 0, 0},
        {"force", NUMBER, 0},
        {"maxForce", NUMBER, 0},
        {"radius", NUMBER, FINGER_RADIUS},
        {"radiusTolerance", NUMBER, FINGER_RADIUS / 4},
    };
    int found = RT_FIND_KEY(L, 2, fields);
    if (found < 0) {
        lua_pushvalue(L, 2);
        lua_rawget(L, lua_upvalueindex(1)); // programs add methods to the metatable
    } else if (fields[found].kind == NUMBER) {
        lua_pushnumber(L, fields[found].x);
    } else if (fields[found].kind == INTEGER) {
        lua_pushinteger(L, (lua_Integer)fields[found].x);
    } else {
        rt_push_vec2(L, fields[found].x, fields[found].y);
    }
    return 1;
}

// tostring(touch) -> text
static int l_tostring(lua_State *L) {
    const RtTouch *touch = check_touch(L);
    lua_pushfstring(L, "Touch\n\tx:%f, y:%f\n\tprevX:%f, prevY:%f\n\tid:%I\n\tstate:%d\n\ttapCount:%d", touch->x,
                    touch->y, touch->previous_x, touch->previous_y, (lua_Integer)touch->id, (int)touch->phase,
                    touch->tap_count);
    return 1;
}

void rt_open_touches(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", l_index}, {"__tostring", l_tostring}, {0}};
    static const RtConstant constants[] = {
        {"BEGAN", RT_BEGAN},
        {"MOVING", RT_MOVING},
        {"CHANGED", RT_MOVING},
        {"ENDED", RT_ENDED},
        {"CANCELLED", RT_CANCELLED},
        {"STATIONARY", 4},
        {"DIRECT", 0},
        {"INDIRECT", 1},
        {"STYLUS", 2},
        {"POINTER", 3},
        {0},
    };
    rt_set_globals(L, NULL, constants);
    rt_define_type(L, &touch_type, methods);
    lua_pop(L, 1);

    RtRuntimeApi *runtime = rt_api(L)->runtime;
    runtime->current_touch = push_touch(L, (RtTouch){.phase = RT_CANCELLED});
    lua_pushvalue(L, -1);
    luaL_ref(L, LUA_REGISTRYINDEX);
    lua_setglobal(L, "CurrentTouch");
}

void rt_deliver_touch(RtApi *api, const RtEvent *event) {
    RtRuntimeApi *runtime = api->runtime;
    RtTouch touch;
    int place = rt_touches_follow(&runtime->touches, event, api->elapsed_time, &touch);
    if (place < 0) {
        return;
    }
    if (place == 0) {
        *runtime->current_touch = touch;
        runtime->current_touch->id = 0;
    }
    push_touch(api->L, touch);
    rt_api_callback(api->L, "touched", 1);
    RtPinch pinch;
    if (rt_touches_pinch(&runtime->touches, &touch, &pinch)) {
        rt_deliver_pinch(api, pinch);
    }
}

void rt_cancel_touches(RtApi *api) {
    while (api->runtime->touches.count > 0) {
        const RtTouch *finger = api->runtime->touches.down;
        rt_deliver_touch(api,
                         &(RtEvent){.phase = RT_CANCELLED, .id = (double)finger->id, .x = finger->x, .y = finger->y});
    }
}
