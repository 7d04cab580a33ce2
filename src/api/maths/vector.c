// vec2, vec3 and vec4. One function serves all three sizes. The most used have shortcuts, in vm/vector_shortcuts.c,
// which must give the same results.
#include "api/maths/maths.h"
#include "base/numbers.h"
#include "vm/shortcuts.h"

typedef struct Vector {
    const RtType *type;
    double *v;
    int size; // 0 when the value is no vector
} Vector;

static inline Vector test_vector(lua_State *L, int index) {
    RtValue *value = lua_touserdata(L, index);
    if (!value) {
        return (Vector){0};
    }
    const RtType *type = value->type;
    int size = type == &rt_vec3_type ? 3 : type == &rt_vec2_type ? 2 : type == &rt_vec4_type ? 4 : 0;
    return (Vector){type, value->v, size};
}

static _Noreturn void not_a_vector(lua_State *L, int index) {
    lua_pushliteral(L, "__name");
    const char *name = lua_rawget(L, RT_OWN_METATABLE) == LUA_TSTRING ? lua_tostring(L, -1) : "vector";
    lua_pop(L, 1); // the metatable keeps the name alive
    rt_type_error(L, index, name);
}

static inline Vector check_vector(lua_State *L, int index) {
    Vector vector = test_vector(L, index);
    if (vector.size == 0) {
        not_a_vector(L, index);
    }
    return vector;
}

static inline double *new_like(lua_State *L, Vector model) {
    return rt_new_own_value(L, model.type, model.size);
}

static inline double dot(const double *a, const double *b, int size) {
    double sum = a[0] * b[0] + a[1] * b[1];
    for (int i = 2; i < size; i++) {
        sum += a[i] * b[i];
    }
    return sum;
}

static inline int construct(lua_State *L, const RtType *type, int size) {
    double components[4];
    for (int i = 0; i < size; i++) {
        int is_number;
        components[i] = lua_tonumberx(L, i + 1, &is_number);
        if (!is_number) {
            components[i] = luaL_optnumber(L, i + 1, i == 3 ? 1 : 0);
        }
    }
    memcpy(rt_new_own_value(L, type, size), components, size * sizeof(double));
    return 1;
}

// vec2(x = 0, y = 0)
static int l_vec2(lua_State *L) {
    return construct(L, &rt_vec2_type, 2);
}

// vec3(x = 0, y = 0, z = 0)
static int l_vec3(lua_State *L) {
    return construct(L, &rt_vec3_type, 3);
}

// vec4(x = 0, y = 0, z = 0, w = 1)
static int l_vec4(lua_State *L) {
    return construct(L, &rt_vec4_type, 4);
}

// The component that the key of __index or __newindex names, or -1.
static inline int component_key(lua_State *L, int size, bool accept_rgba) {
    if (lua_type(L, 2) != LUA_TSTRING) {
        return rt_position_key(L, size);
    }
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    int component = length != 1 ? -1 : rt_xyzw_component(*key);
    if (component < 0 && length == 1 && accept_rgba) {
        component = rt_rgba_component(*key);
    }
    return component < size ? component : -1;
}

// v.x, v[1], v.method
static int l_index(lua_State *L) {
    Vector a = check_vector(L, 1);
    int component = component_key(L, a.size, a.size == 4);
    if (component < 0) {
        return rt_index_method(L);
    }
    lua_pushnumber(L, a.v[component]);
    return 1;
}

// v.x = number. As in Codea, an unknown key is ignored, and a vec3 takes r, g and b though it does not give them.
static int l_newindex(lua_State *L) {
    Vector a = check_vector(L, 1);
    double number = rt_check_number(L, 3);
    int component = component_key(L, a.size, a.size >= 3);
    if (component >= 0) {
        a.v[component] = number;
    }
    return 0;
}

// a + b
static int l_add(lua_State *L) {
    Vector a = check_vector(L, 1);
    const double *b = rt_check_value(L, 2, a.type);
    double *sum = new_like(L, a);
    for (int i = 0; i < a.size; i++) {
        sum[i] = a.v[i] + b[i];
    }
    return 1;
}

// a - b
static int l_subtract(lua_State *L) {
    Vector a = check_vector(L, 1);
    const double *b = rt_check_value(L, 2, a.type);
    double *difference = new_like(L, a);
    for (int i = 0; i < a.size; i++) {
        difference[i] = a.v[i] - b[i];
    }
    return 1;
}

static inline int push_scaled(lua_State *L, Vector a, double factor) {
    double *product = new_like(L, a);
    for (int i = 0; i < a.size; i++) {
        product[i] = a.v[i] * factor;
    }
    return 1;
}

static inline int push_divided(lua_State *L, Vector a, double divisor) {
    double *quotient = new_like(L, a);
    for (int i = 0; i < a.size; i++) {
        quotient[i] = a.v[i] / divisor;
    }
    return 1;
}

// v * number, number * v
static int l_multiply(lua_State *L) {
    Vector a = test_vector(L, 1);
    int factor_index = 2;
    if (a.size == 0) {
        a = check_vector(L, 2);
        factor_index = 1;
    }
    return push_scaled(L, a, rt_check_number(L, factor_index));
}

// v / number
static int l_divide(lua_State *L) {
    Vector a = check_vector(L, 1);
    return push_divided(L, a, rt_check_number(L, 2));
}

// v // number
static int l_floor_divide(lua_State *L) {
    Vector a = check_vector(L, 1);
    double divisor = rt_check_number(L, 2);
    double *quotient = new_like(L, a);
    for (int i = 0; i < a.size; i++) {
        quotient[i] = floor(a.v[i] / divisor);
    }
    return 1;
}

// -v
static int l_negate(lua_State *L) {
    return push_scaled(L, check_vector(L, 1), -1);
}

// a == b
static int l_equal(lua_State *L) {
    Vector a = test_vector(L, 1);
    return rt_compare_values(L, a.size > 0 ? a.type : &rt_vec2_type, a.size);
}

// tostring(v) -> "(1.000000, 2.000000)"
static int l_tostring(lua_State *L) {
    Vector a = check_vector(L, 1);
    rt_push_tuple(L, a.v, a.size, 6);
    return 1;
}

// v:len() -> number
static int l_len(lua_State *L) {
    Vector a = check_vector(L, 1);
    lua_pushnumber(L, sqrt(dot(a.v, a.v, a.size)));
    return 1;
}

// v:lenSqr() -> number
static int l_len_sqr(lua_State *L) {
    Vector a = check_vector(L, 1);
    lua_pushnumber(L, dot(a.v, a.v, a.size));
    return 1;
}

static inline double squared_distance(lua_State *L) {
    Vector a = check_vector(L, 1);
    const double *b = rt_check_value(L, 2, a.type);
    double sum = 0;
    for (int i = 0; i < a.size; i++) {
        sum += (a.v[i] - b[i]) * (a.v[i] - b[i]);
    }
    return sum;
}

// a:dist(b) -> number
static int l_dist(lua_State *L) {
    lua_pushnumber(L, sqrt(squared_distance(L)));
    return 1;
}

// a:distSqr(b) -> number
static int l_dist_sqr(lua_State *L) {
    lua_pushnumber(L, squared_distance(L));
    return 1;
}

// a:dot(b) -> number
static int l_dot(lua_State *L) {
    Vector a = check_vector(L, 1);
    lua_pushnumber(L, dot(a.v, rt_check_value(L, 2, a.type), a.size));
    return 1;
}

// v:normalize() -> a new vector of length 1; all NaN when v has no length
static int l_normalize(lua_State *L) {
    Vector a = check_vector(L, 1);
    return push_divided(L, a, sqrt(dot(a.v, a.v, a.size)));
}

// v:unpack() -> x, y, ...
static int l_unpack(lua_State *L) {
    Vector a = check_vector(L, 1);
    for (int i = 0; i < a.size; i++) {
        lua_pushnumber(L, a.v[i]);
    }
    return a.size;
}

// a:cross(b) -> a number for vec2, otherwise a vector
static int l_cross(lua_State *L) {
    Vector a = check_vector(L, 1);
    const double *b = rt_check_value(L, 2, a.type);
    double z = a.v[0] * b[1] - a.v[1] * b[0];
    if (a.size == 2) {
        lua_pushnumber(L, z);
        return 1;
    }
    double *product = new_like(L, a);
    product[0] = a.v[1] * b[2] - a.v[2] * b[1];
    product[1] = a.v[2] * b[0] - a.v[0] * b[2];
    product[2] = z;
    if (a.size == 4) {
        product[3] = 0;
    }
    return 1;
}

static inline int push_with_xy(lua_State *L, Vector a, double x, double y) {
    double *result = new_like(L, a);
    result[0] = x;
    result[1] = y;
    for (int i = 2; i < a.size; i++) {
        result[i] = a.v[i];
    }
    return 1;
}

// v:rotate(radians) -> v turned anticlockwise about z
static int l_rotate(lua_State *L) {
    Vector a = check_vector(L, 1);
    double angle = rt_check_number(L, 2);
    double sine = sin(angle);
    double cosine = cos(angle);
    return push_with_xy(L, a, a.v[0] * cosine - a.v[1] * sine, a.v[0] * sine + a.v[1] * cosine);
}

// v:rotate90() -> v turned a quarter anticlockwise about z
static int l_rotate90(lua_State *L) {
    Vector a = check_vector(L, 1);
    return push_with_xy(L, a, -a.v[1], a.v[0]);
}

// a:angleBetween(b) -> radians from -pi to pi, positive when b lies anticlockwise of a
static int l_angle_between(lua_State *L) {
    const double *a = rt_check_value(L, 1, &rt_vec2_type);
    const double *b = rt_check_value(L, 2, &rt_vec2_type);
    double angle = atan2(b[1], b[0]) - atan2(a[1], a[0]);
    lua_pushnumber(L, fabs(angle) > RT_PI ? angle - copysign(2 * RT_PI, angle) : angle);
    return 1;
}

static inline int assign_vec3(lua_State *L, double *v, double x, double y, double z) {
    v[0] = x;
    v[1] = y;
    v[2] = z;
    lua_settop(L, 1);
    return 1;
}

// v:set(x, y, z) -> v
static int l_set(lua_State *L) {
    double *v = rt_check_value(L, 1, &rt_vec3_type);
    double x = luaL_checknumber(L, 2);
    double y = luaL_checknumber(L, 3);
    return assign_vec3(L, v, x, y, luaL_checknumber(L, 4));
}

// v:add(other) -> v
static int l_add_in_place(lua_State *L) {
    double *v = rt_check_value(L, 1, &rt_vec3_type);
    const double *other = rt_check_value(L, 2, &rt_vec3_type);
    return assign_vec3(L, v, v[0] + other[0], v[1] + other[1], v[2] + other[2]);
}

// v:sub(other) -> v
static int l_subtract_in_place(lua_State *L) {
    double *v = rt_check_value(L, 1, &rt_vec3_type);
    const double *other = rt_check_value(L, 2, &rt_vec3_type);
    return assign_vec3(L, v, v[0] - other[0], v[1] - other[1], v[2] - other[2]);
}

// v:mul(number) -> v
static int l_multiply_in_place(lua_State *L) {
    double *v = rt_check_value(L, 1, &rt_vec3_type);
    double factor = rt_check_number(L, 2);
    return assign_vec3(L, v, v[0] * factor, v[1] * factor, v[2] * factor);
}

// v:div(number) -> v
static int l_divide_in_place(lua_State *L) {
    double *v = rt_check_value(L, 1, &rt_vec3_type);
    double divisor = rt_check_number(L, 2);
    return assign_vec3(L, v, v[0] / divisor, v[1] / divisor, v[2] / divisor);
}

static const luaL_Reg shared_functions[] = {
    {"__index", l_index},
    {"__newindex", l_newindex},
    {"__add", l_add},
    {"__sub", l_subtract},
    {"__mul", l_multiply},
    {"__div", l_divide},
    {"__idiv", l_floor_divide},
    {"__unm", l_negate},
    {"__eq", l_equal},
    {"__tostring", l_tostring},
    {"len", l_len},
    {"lenSqr", l_len_sqr},
    {"dist", l_dist},
    {"distSqr", l_dist_sqr},
    {"dot", l_dot},
    {"cross", l_cross},
    {"normalize", l_normalize},
    {"unpack", l_unpack},
    {NULL, NULL},
};

static const luaL_Reg vec2_functions[] = {
    {"rotate", l_rotate},
    {"rotate90", l_rotate90},
    {"angleBetween", l_angle_between},
    {NULL, NULL},
};

static const luaL_Reg vec3_functions[] = {
    {"rotate", l_rotate},
    {"rotate90", l_rotate90},
    {"set", l_set},
    {"add", l_add_in_place},
    {"sub", l_subtract_in_place},
    {"mul", l_multiply_in_place},
    {"div", l_divide_in_place},
    {NULL, NULL},
};

static void open_vector(lua_State *L, const RtType *type, int size, lua_CFunction constructor,
                        const luaL_Reg *own_functions) {
    rt_define_type(L, type, shared_functions);
    if (own_functions) {
        lua_pushvalue(L, -1);
        luaL_setfuncs(L, own_functions, 1);
    }
    lua_pushvalue(L, -1);
    rt_set_constructor(L, type, constructor);
    lua_getglobal(L, type->name);
    rt_add_vector_shortcuts(L, type, size);
    lua_pop(L, 2);
}

void rt_open_vectors(lua_State *L) {
    open_vector(L, &rt_vec2_type, 2, l_vec2, vec2_functions);
    open_vector(L, &rt_vec3_type, 3, l_vec3, vec3_functions);
    open_vector(L, &rt_vec4_type, 4, l_vec4, NULL);
}
