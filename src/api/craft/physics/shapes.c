// craft.shape
#include "api/craft/physics/physics.h"

enum {
    SHAPE_MODEL = RT_COMPONENT_OWN
};

// For a field's `set`, in any of the four classes.
static RtCraftShape *shape_being_set(lua_State *L) {
    return ((RtCraftHandle *)lua_touserdata(L, 1))->object;
}

static void set_number(lua_State *L, void *place) {
    if (rt_craft_store_number(L, place)) {
        rt_craft_shape_touch(shape_being_set(L));
    }
}

static void set_triple(lua_State *L, void *place) {
    if (rt_craft_store_triple(L, place)) {
        rt_craft_shape_touch(shape_being_set(L));
    }
}

// Both indices are absolute.
static void use_model(lua_State *L, RtCraftShape *shape, int value, int model) {
    RtError error;
    if (!rt_craft_shape_set_model(shape, luaL_opt(L, rt_craft_check_model, model, NULL), &error)) {
        rt_raise(L, "craft.shape.model: %s", error.message);
    }
    lua_pushvalue(L, model);
    lua_setiuservalue(L, value, SHAPE_MODEL);
}

static void get_model(lua_State *L, void *shape) {
    (void)shape;
    lua_getiuservalue(L, 1, SHAPE_MODEL);
}

static void set_model(lua_State *L, void *shape) {
    use_model(L, shape, 1, 3);
}

#define NUMBER(name)                                                                                                   \
    { #name, .offset = offsetof(RtCraftShape, form.name), .get = rt_craft_get_number, .set = set_number }
#define TRIPLE(name)                                                                                                   \
    { #name, .offset = offsetof(RtCraftShape, form.name), .get = rt_craft_get_triple, .set = set_triple }
#define ENTITY                                                                                                         \
    { "entity", .get = rt_craft_get_entity }

static const RtCraftField box_fields[] = {ENTITY, TRIPLE(size), TRIPLE(offset), {0}};
static const RtCraftField sphere_fields[] = {ENTITY, NUMBER(radius), TRIPLE(offset), {0}};
static const RtCraftField capsule_fields[] = {ENTITY, NUMBER(radius), NUMBER(height), TRIPLE(offset), {0}};
static const RtCraftField model_fields[] = {ENTITY, {"model", .get = get_model, .set = set_model}, {0}};

static const RtCraftClass classes[] = {
    [RT_FORM_BOX] = {RT_CRAFT_TYPE("shape.box"), box_fields, .user_values = RT_COMPONENT_ENTITY},
    [RT_FORM_SPHERE] = {RT_CRAFT_TYPE("shape.sphere"), sphere_fields, .user_values = RT_COMPONENT_ENTITY},
    [RT_FORM_CAPSULE] = {RT_CRAFT_TYPE("shape.capsule"), capsule_fields, .user_values = RT_COMPONENT_ENTITY},
    [RT_FORM_TRIANGLES] = {RT_CRAFT_TYPE("shape.model"), model_fields, .user_values = SHAPE_MODEL},
};

static RtCraftShape *push_shape(lua_State *L, RtForm form) {
    if (!rt_vec3_is_finite(rt_triple_vec3(form.size)) || !rt_vec3_is_finite(rt_triple_vec3(form.offset)) ||
        !isfinite(form.radius) || !isfinite(form.height)) {
        rt_raise(L, "craft.%s was given NaN or an infinity", classes[form.kind].type.name);
    }
    RtError error;
    RtCraftHandle *handle = rt_craft_push_empty(L, &classes[form.kind]);
    return rt_craft_fill(L, handle, rt_craft_shape_create(form, rt_api(L)->budget, &error), &error);
}

static int add_shape(lua_State *L, RtForm form) {
    push_shape(L, form);
    rt_craft_attach(L);
    return 1;
}

static RtTriple optional_triple(lua_State *L, int index, double fallback) {
    return rt_triple(lua_isnoneornil(L, index) ? (RtVec3){fallback, fallback, fallback}
                                               : rt_craft_check_vec3(L, index));
}

// entity:add(craft.shape.box[, size[, offset]])
static int l_box(lua_State *L) {
    return add_shape(L, (RtForm){RT_FORM_BOX, .size = optional_triple(L, 2, 1), .offset = optional_triple(L, 3, 0)});
}

// entity:add(craft.shape.sphere[, radius[, offset]])
static int l_sphere(lua_State *L) {
    return add_shape(L,
                     (RtForm){RT_FORM_SPHERE, .radius = luaL_optnumber(L, 2, 1), .offset = optional_triple(L, 3, 0)});
}

// entity:add(craft.shape.capsule[, radius[, height]])
static int l_capsule(lua_State *L) {
    return add_shape(L,
                     (RtForm){RT_FORM_CAPSULE, .radius = luaL_optnumber(L, 2, 0.5), .height = luaL_optnumber(L, 3, 1)});
}

// entity:add(craft.shape.model[, model])
static int l_model(lua_State *L) {
    lua_settop(L, 2);
    use_model(L, push_shape(L, (RtForm){RT_FORM_TRIANGLES}), 3, 2);
    rt_craft_attach(L);
    return 1;
}

void rt_craft_add_shape_types(lua_State *L) {
    rt_craft_add_component_type(L, "box", l_box);
    rt_craft_add_component_type(L, "sphere", l_sphere);
    rt_craft_add_component_type(L, "capsule", l_capsule);
    rt_craft_add_component_type(L, "model", l_model);
}
