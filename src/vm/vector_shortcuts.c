// Each mirrors a function of api/maths/vector.c, operation for operation, so that both round alike.
#include "vm/heap.h"
#include "vm/interpreter.h"
#include "vm/shortcuts.h"

typedef struct Vector {
    const void *type;
    double v[];
} Vector;

// Runs a statement for each component `i`. It is unrolled, as a loop of two to four turns costs more than its body.
#define EACH_COMPONENT(statement)                                                                                      \
    do {                                                                                                               \
        int i = 0;                                                                                                     \
        statement;                                                                                                     \
        i = 1;                                                                                                         \
        statement;                                                                                                     \
        if (self->vector_size > 2) {                                                                                   \
            i = 2;                                                                                                     \
            statement;                                                                                                 \
            if (self->vector_size > 3) {                                                                               \
                i = 3;                                                                                                 \
                statement;                                                                                             \
            }                                                                                                          \
        }                                                                                                              \
    } while (0)

RT_ALWAYS_INLINE Vector *vector_in(Udata *userdata) {
    return (Vector *)((char *)userdata + udatamemoffset(0));
}

// The components of `value`, if it is of the function's own type.
RT_ALWAYS_INLINE double *test_vector(const CClosure *self, const TValue *value) {
    bool is_vector =
        ttisfulluserdata(value) && uvalue(value)->nuvalue == 0 && vector_in(uvalue(value))->type == self->vector_type;
    return RT_LIKELY(is_vector) ? vector_in(uvalue(value))->v : NULL;
}

// Makes `result` a vector, and returns its components to fill. Returns NULL if Lua would have more to do than that:
// collect garbage, find memory, or note a finalizer.
RT_ALWAYS_INLINE double *new_vector(lua_State *L, const CClosure *self, TValue *result) {
    global_State *g = G(L);
    Table *metatable = hvalue(&self->upvalue[0]);
    size_t length = sizeof(Vector) + self->vector_size * sizeof(double);
    size_t size = sizeudata(0, length);
    l_mem debt = g->GCdebt + (l_mem)size;
    Udata *userdata = debt <= 0 && (metatable->flags & 1U << TM_GC) ? rt_heap_take_ready(g->ud, size) : NULL;
    if (!RT_LIKELY(userdata)) {
        return NULL;
    }
    g->GCdebt = debt;
    userdata->next = g->allgc;
    userdata->tt = LUA_VUSERDATA;
    userdata->marked = luaC_white(g);
    userdata->nuvalue = 0;
    userdata->len = length;
    userdata->metatable = metatable;
    g->allgc = obj2gco(userdata);
    setuvalue(L, result, userdata);
    vector_in(userdata)->type = self->vector_type;
    return vector_in(userdata)->v;
}

// Ends a shortcut with a new vector, whose component `i` is `expression`.
#define RETURN_VECTOR(expression)                                                                                      \
    double *made = new_vector(L, self, result);                                                                        \
    if (!made) {                                                                                                       \
        return RT_DECLINED;                                                                                            \
    }                                                                                                                  \
    EACH_COMPONENT(made[i] = (expression));                                                                            \
    return 1

RT_ALWAYS_INLINE int give_number(TValue *result, double number) {
    setfltvalue(result, number);
    return 1;
}

RT_ALWAYS_INLINE double dot(const CClosure *self, const double *u, const double *v) {
    double sum = -0.0; // adding to it changes nothing, not even the sign of a zero
    EACH_COMPONENT(sum += u[i] * v[i]);
    return sum;
}

RT_ALWAYS_INLINE double squared_distance(const CClosure *self, const double *u, const double *v) {
    double sum = 0;
    EACH_COMPONENT(sum += (u[i] - v[i]) * (u[i] - v[i]));
    return sum;
}

// A shortcut whose argument is the vector `u`, and which ends with the given statements.
#define OF_ONE_VECTOR(name, ...)                                                                                       \
    RT_SHORTCUT(name) {                                                                                                \
        const double *u = count >= 1 ? test_vector(self, a) : NULL;                                                    \
        if (!u) {                                                                                                      \
            return RT_DECLINED;                                                                                        \
        }                                                                                                              \
        __VA_ARGS__;                                                                                                   \
    }

// A shortcut whose arguments are the vectors `u` and `v`.
#define OF_TWO_VECTORS(name, ...)                                                                                      \
    RT_SHORTCUT(name) {                                                                                                \
        const double *u = count == 2 ? test_vector(self, a) : NULL;                                                    \
        const double *v = u ? test_vector(self, b) : NULL;                                                             \
        if (!v) {                                                                                                      \
            return RT_DECLINED;                                                                                        \
        }                                                                                                              \
        __VA_ARGS__;                                                                                                   \
    }

OF_ONE_VECTOR(len, return give_number(result, sqrt(dot(self, u, u))))
OF_ONE_VECTOR(len_sqr, return give_number(result, dot(self, u, u)))
OF_ONE_VECTOR(normalize, double length = sqrt(dot(self, u, u)); RETURN_VECTOR(u[i] / length))
OF_TWO_VECTORS(add, RETURN_VECTOR(u[i] + v[i]))
OF_TWO_VECTORS(subtract, RETURN_VECTOR(u[i] - v[i]))
OF_TWO_VECTORS(dot_product, return give_number(result, dot(self, u, v)))
OF_TWO_VECTORS(dist, return give_number(result, sqrt(squared_distance(self, u, v))))
OF_TWO_VECTORS(dist_sqr, return give_number(result, squared_distance(self, u, v)))

RT_SHORTCUT(multiply) {
    if (count != 2) {
        return RT_DECLINED;
    }
    bool number_first = ttisnumber(a);
    const double *u = test_vector(self, number_first ? b : a);
    double factor;
    if (!u || !rt_to_number(number_first ? a : b, &factor)) {
        return RT_DECLINED;
    }
    RETURN_VECTOR(u[i] * factor);
}

RT_SHORTCUT(divide) {
    const double *u = count == 2 ? test_vector(self, a) : NULL;
    double divisor;
    if (!u || !rt_to_number(b, &divisor)) {
        return RT_DECLINED;
    }
    RETURN_VECTOR(u[i] / divisor);
}

RT_SHORTCUT(construct) {
    double components[4] = {0};
    bool complete = count == self->vector_size;
    EACH_COMPONENT(complete = complete && rt_to_number(i == 0 ? a : rt_following(b, i - 1), &components[i]));
    if (!complete) {
        return RT_DECLINED;
    }
    RETURN_VECTOR(components[i]);
}

// The component of `vector` that a key of "x", "y", "z" or "w" names, or NULL.
RT_ALWAYS_INLINE double *find_component(const CClosure *self, double *vector, const TString *key) {
    unsigned from_w = (unsigned)(getshrstr(key)[0] - 'w');
    unsigned position = (from_w + 3) % 4;
    return key->shrlen == 1 && from_w < 4 && position < self->vector_size ? &vector[position] : NULL;
}

RT_SHORTCUT(get_field) {
    double *u = count == 2 && ttisshrstring(b) ? test_vector(self, a) : NULL;
    if (!u) {
        return RT_DECLINED;
    }
    if (tsvalue(b)->shrlen == 1) {
        const double *component = find_component(self, u, tsvalue(b));
        return component ? give_number(result, *component) : RT_DECLINED;
    }
    const TValue *method = rt_table_field(hvalue(&self->upvalue[0]), tsvalue(b));
    if (isempty(method)) {
        return RT_DECLINED;
    }
    setobj(L, result, method);
    return 1;
}

RT_SHORTCUT(set_field) {
    double *u = count == 3 && ttisshrstring(b) ? test_vector(self, a) : NULL;
    double *component = u ? find_component(self, u, tsvalue(b)) : NULL;
    if (!component || !rt_to_number(rt_following(b, 1), component)) {
        return RT_DECLINED;
    }
    setnilvalue(result);
    return 0;
}

static void attach(lua_State *L, luai_Shortcut shortcut, const void *type, int size) {
    CClosure *function = clCvalue(s2v(L->top.p - 1));
    function->shortcut = shortcut;
    function->vector_type = type;
    function->vector_size = (lu_byte)size;
}

void rt_add_vector_shortcuts(lua_State *L, const void *type, int size) {
    static const struct {
        const char *name;
        luai_Shortcut shortcut;
    } functions[] = {
        {"__index", get_field}, {"__newindex", set_field}, {"__add", add},
        {"__sub", subtract},    {"__mul", multiply},       {"__div", divide},
        {"len", len},           {"lenSqr", len_sqr},       {"dot", dot_product},
        {"dist", dist},         {"distSqr", dist_sqr},     {"normalize", normalize},
    };
    attach(L, construct, type, size);
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++) {
        lua_getfield(L, -2, functions[i].name);
        attach(L, functions[i].shortcut, type, size);
        lua_pop(L, 1);
    }
}
