// A hit is one userdata whose fields are made when they are read.
#include "api/picking/picking.h"

typedef struct HitObject {
    const RtType *type;
    RtHit hit;
    bool is_shot;
    RtShotArrival arrival[]; // one, if it is
} HitObject;

// A hit's user values. It has room only up to the last that it needs.
enum {
    OBJECT_VALUE = 1,
    PART_VALUE,
    BONE_VALUE,
    OWNER_VALUE,
    DATA_VALUE
};

static const RtType hit_type = {.name = "hit"};

typedef enum Field {
    OBJECT,
    PART,
    BONE,
    POINT,
    NORMAL,
    DISTANCE,
    UV,
    TRIANGLE,
    INSTANCE,
    SCREEN,
    OFFSET,
    EXPOSURE,
    OWNER, // from here on they are a shot's
    DATA,
    VELOCITY,
    TIME,
    ENDED,
    FIELDS
} Field;

static const char *const field_names[FIELDS] = {"object", "part",     "bone",     "point",  "normal", "distance",
                                                "uv",     "triangle", "instance", "screen", "offset", "exposure",
                                                "owner",  "data",     "velocity", "time",   "ended"};

static HitObject *push_hit(lua_State *L, const RtRankedHit *ranked, size_t extra_size, bool has_shot_values) {
    int values = has_shot_values ? DATA_VALUE : (ranked->bone ? BONE_VALUE : PART_VALUE);
    HitObject *object = rt_new_object(L, &hit_type, sizeof *object + extra_size, values);
    object->hit = ranked->hit;
    if (ranked->bone) {
        lua_pushstring(L, ranked->bone);
        lua_setiuservalue(L, -2, BONE_VALUE);
    }
    if (ranked->tag != RT_TAG_NONE) {
        rt_push_tagged_object(L, ranked->tag);
        lua_setiuservalue(L, -2, OBJECT_VALUE);
    }
    if (ranked->part) {
        lua_pushstring(L, ranked->part);
        lua_setiuservalue(L, -2, PART_VALUE);
    } else if (ranked->tag != RT_TAG_NONE) {
        rt_push_tagged_part(L, ranked->tag);
        lua_setiuservalue(L, -2, PART_VALUE);
    }
    return object;
}

void rt_push_hit(lua_State *L, const RtRankedHit *ranked) {
    push_hit(L, ranked, 0, false);
}

void rt_push_shot_hit(lua_State *L, const RtRankedHit *ranked, const RtShotArrival *arrival, bool has_values) {
    HitObject *object = push_hit(L, ranked, sizeof *arrival, has_values);
    object->is_shot = true;
    object->arrival[0] = *arrival;
    if (has_values) {
        lua_insert(L, -3);
        lua_setiuservalue(L, -3, DATA_VALUE);
        lua_setiuservalue(L, -2, OWNER_VALUE);
    }
}

const RtHit *rt_hit_in_userdata(const void *userdata) {
    const HitObject *object = userdata;
    return object->type == &hit_type ? &object->hit : NULL;
}

static const RtHit *check_hit(lua_State *L) {
    return &((HitObject *)rt_check_object(L, 1, &hit_type))->hit;
}

// The field that the key at index 2 names, or FIELDS.
static Field find_field(lua_State *L) {
    int field = RT_FIND_KEY(L, 2, field_names);
    return field < 0 ? FIELDS : (Field)field;
}

static void push_point_if(lua_State *L, bool known, RtVec2 point) {
    known ? rt_push_vec2(L, point.x, point.y) : lua_pushnil(L);
}

static void push_number_from_one(lua_State *L, uint32_t number) {
    number > 0 ? lua_pushinteger(L, number) : lua_pushnil(L);
}

// Of the hit at index 1, as is the next.
static void push_shot_field(lua_State *L, Field field) {
    const HitObject *object = lua_touserdata(L, 1);
    const RtShotArrival *arrival = object->arrival;
    if (!object->is_shot) {
        lua_pushnil(L);
    } else if (field == OWNER || field == DATA) {
        lua_getiuservalue(L, 1, field == OWNER ? OWNER_VALUE : DATA_VALUE);
    } else if (field == VELOCITY && arrival->is_flat) {
        rt_push_vec2(L, arrival->velocity.x, arrival->velocity.y);
    } else if (field == VELOCITY) {
        rt_push_position(L, arrival->velocity);
    } else {
        field == TIME ? lua_pushnumber(L, arrival->time) : lua_pushboolean(L, arrival->ended);
    }
}

static void push_field(lua_State *L, const RtHit *hit, Field field) {
    switch (field) {
    case OBJECT:
    case PART:
    case BONE:
        lua_getiuservalue(L, 1, 1 + (int)(field - OBJECT));
        break;
    case POINT:
    case NORMAL:
        rt_push_position(L, field == POINT ? hit->point : hit->normal);
        break;
    case DISTANCE:
    case OFFSET:
        lua_pushnumber(L, field == DISTANCE ? hit->distance : hit->offset);
        break;
    case TRIANGLE:
    case INSTANCE:
        push_number_from_one(L, field == TRIANGLE ? hit->triangle : hit->instance);
        break;
    case EXPOSURE:
        hit->exposure > 0 ? lua_pushnumber(L, hit->exposure) : lua_pushnil(L);
        break;
    case UV:
        push_point_if(L, hit->has_uv, hit->uv);
        break;
    case SCREEN:
        push_point_if(L, hit->has_screen, hit->screen);
        break;
    case OWNER:
    case DATA:
    case VELOCITY:
    case TIME:
    case ENDED:
        push_shot_field(L, field);
        break;
    case FIELDS:
        lua_pushnil(L);
    }
}

static int l_index(lua_State *L) {
    push_field(L, check_hit(L), find_field(L));
    return 1;
}

static int l_next(lua_State *L) {
    const RtHit *hit = check_hit(L);
    for (Field field = lua_isnoneornil(L, 2) ? OBJECT : find_field(L) + 1; field < FIELDS; field++) {
        lua_pushstring(L, field_names[field]);
        push_field(L, hit, field);
        if (!lua_isnil(L, -1)) {
            return 2;
        }
        lua_pop(L, 2);
    }
    lua_pushnil(L);
    return 1;
}

static int l_pairs(lua_State *L) {
    lua_pushcfunction(L, l_next);
    lua_pushvalue(L, 1);
    return 2;
}

static int l_tostring(lua_State *L) {
    const RtHit *hit = check_hit(L);
    rt_push_formatted(L, "hit at (%g, %g, %g), %g away", hit->point.x, hit->point.y, hit->point.z, hit->distance);
    return 1;
}

void rt_open_hits(lua_State *L) {
    static const luaL_Reg methods[] = {{"__index", l_index},
                                       {"__newindex", rt_l_refuse_assignment},
                                       {"__pairs", l_pairs},
                                       {"__tostring", l_tostring},
                                       {NULL, NULL}};
    rt_define_type(L, &hit_type, methods);
    lua_pop(L, 1);
}
