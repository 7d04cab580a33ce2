// What `collide` is given: a snapshot of one contact, which keeps its two bodies alive.
#include "api/physics/physics.h"

enum {
    BODY_A = 1, // user values
    BODY_B = 2,
};

enum {
    FIELD_STATE,
    FIELD_BODY_A,
    FIELD_BODY_B,
    FIELD_ID,
    FIELD_TOUCHING,
    FIELD_POSITION,
    FIELD_NORMAL,
    FIELD_NORMAL_IMPULSE,
    FIELD_TANGENT_IMPULSE,
    FIELD_POINT_COUNT,
    FIELD_POINTS,
};

static const char *const fields[] = {
    [FIELD_STATE] = "state",
    [FIELD_BODY_A] = "bodyA",
    [FIELD_BODY_B] = "bodyB",
    [FIELD_ID] = "id",
    [FIELD_TOUCHING] = "touching",
    [FIELD_POSITION] = "position",
    [FIELD_NORMAL] = "normal",
    [FIELD_NORMAL_IMPULSE] = "normalImpulse",
    [FIELD_TANGENT_IMPULSE] = "tangentImpulse",
    [FIELD_POINT_COUNT] = "pointCount",
    [FIELD_POINTS] = "points",
};

typedef struct Snapshot {
    const RtType *type;
    RtContact contact;
} Snapshot;

static const RtType contact_type = {.name = "contact"};

static void push_points(lua_State *L, const RtContact *contact) {
    lua_createtable(L, contact->point_count, 0);
    for (int i = 0; i < contact->point_count; i++) {
        rt_push_physics_point(L, contact->points[i], RT_UNIT_PIXELS);
        lua_rawseti(L, -2, i + 1);
    }
}

// contact.field
static int l_index(lua_State *L) {
    lua_settop(L, 2);
    const RtContact *contact = &((Snapshot *)rt_check_object(L, 1, &contact_type))->contact;
    switch (RT_FIND_KEY(L, 2, fields)) {
    case FIELD_STATE:
        lua_pushinteger(L, contact->state);
        break;
    case FIELD_BODY_A:
        lua_getiuservalue(L, 1, BODY_A);
        break;
    case FIELD_BODY_B:
        lua_getiuservalue(L, 1, BODY_B);
        break;
    case FIELD_ID:
        lua_pushinteger(L, contact->id);
        break;
    case FIELD_TOUCHING:
        lua_pushboolean(L, contact->state != RT_CONTACT_ENDED);
        break;
    case FIELD_POSITION:
        rt_push_physics_point(L, contact->position, RT_UNIT_PIXELS);
        break;
    case FIELD_NORMAL:
        rt_push_physics_point(L, contact->normal, RT_UNIT_PLAIN);
        break;
    case FIELD_NORMAL_IMPULSE:
        lua_pushnumber(L, contact->normal_impulse);
        break;
    case FIELD_TANGENT_IMPULSE:
        lua_pushnumber(L, contact->tangent_impulse);
        break;
    case FIELD_POINT_COUNT:
        lua_pushinteger(L, contact->point_count);
        break;
    case FIELD_POINTS:
        push_points(L, contact);
        break;
    default:
        lua_rawget(L, lua_upvalueindex(1));
    }
    return 1;
}

void rt_open_contacts(lua_State *L) {
    rt_define_type(L, &contact_type, (luaL_Reg[]){{"__index", l_index}, {NULL, NULL}});
    lua_pop(L, 1);
}

// A body that the program has let go of may linger until its finalizer runs. Its contacts are dropped.
static void report(lua_State *L, const RtContact *contact) {
    int top = lua_gettop(L);
    if (rt_push_handle(L, contact->body_a) && rt_push_handle(L, contact->body_b)) {
        Snapshot *snapshot = rt_new_object(L, &contact_type, sizeof *snapshot, 2);
        snapshot->contact = *contact;
        lua_insert(L, top + 1);
        lua_setiuservalue(L, top + 1, BODY_B);
        lua_setiuservalue(L, top + 1, BODY_A);
        rt_api_callback(L, "collide", 1);
    }
    lua_settop(L, top);
}

void rt_report_contacts(lua_State *L) {
    RtContact contact;
    while (rt_world_next_contact(rt_physics(L)->world, &contact)) {
        bool wanted = lua_getglobal(L, "collide") != LUA_TNIL;
        lua_pop(L, 1);
        if (wanted) {
            report(L, &contact);
        }
    }
}
