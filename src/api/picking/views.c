// reticle.view, reticle.project and ShootError.
#include "api/picking/picking.h"

typedef struct ViewObject {
    const RtType *type;
    RtView view;
    bool has_world;
    RtWorldOrigin origin;  // of that world
    uint64_t drawn_serial; // of the frame that `view.drawn_world` was found in
} ViewObject;

static const RtType view_type = {.name = "view"};

void rt_push_view(lua_State *L, const RtView *view) {
    ViewObject *object = rt_new_object(L, &view_type, sizeof *object, 0);
    object->view = *view;
    object->has_world = false;
}

// The view, ready to meet the last frame's draws.
static const RtView *catch_up(lua_State *L, ViewObject *object) {
    const RtWorlds *worlds = &rt_picking(L)->worlds;
    if (object->has_world && object->drawn_serial != worlds->finished.serial) {
        object->view.drawn_world = rt_worlds_find(worlds, &object->origin);
        object->drawn_serial = worlds->finished.serial;
    }
    return &object->view;
}

static const RtView *check_view(lua_State *L) {
    return catch_up(L, rt_check_object(L, 1, &view_type));
}

static _Noreturn void refuse_camera(lua_State *L, const char *function) {
    rt_raise(L,
             "%s: the camera's matrices are singular or not finite (does it look at its own position, or along its "
             "up vector?)",
             function);
}

RtView rt_main_view(lua_State *L, const char *function) {
    const RtApi *api = rt_api(L);
    RtView view;
    if (!rt_main_camera_view(&api->picking->index.cameras, api->scene, &view)) {
        refuse_camera(L, function);
    }
    return view;
}

const RtView *rt_option_push_view(RtOptionTable options) {
    if (!rt_option_push(options, "view")) {
        return NULL;
    }
    ViewObject *object = rt_test_object(options.L, -1, &view_type);
    if (!object) {
        rt_refuse(options.L, -1, options.function, "view", "a result of reticle.view()");
    }
    return catch_up(options.L, object);
}

bool rt_option_view(RtOptionTable options, RtView *view) {
    const RtView *given = rt_option_push_view(options);
    if (given) {
        *view = *given;
        lua_pop(options.L, 1);
    }
    return given != NULL;
}

RtView rt_view_from_options(lua_State *L, int index, const char *function) {
    static const char *const names[] = {"view", NULL};
    RtView view;
    return rt_option_view(rt_check_options(L, index, function, names), &view) ? view : rt_main_view(L, function);
}

// A hash of the file and line that called the running function.
static uint64_t call_site(lua_State *L) {
    lua_Debug caller;
    if (!lua_getstack(L, 1, &caller) || !lua_getinfo(L, "Sl", &caller)) {
        return 0;
    }
    return rt_hash(caller.short_src, strlen(caller.short_src),
                   rt_hash(&caller.currentline, sizeof caller.currentline, 0));
}

static RtView current_view(lua_State *L) {
    static const char *const words[] = {"current"};
    if (RT_FIND_KEY(L, 1, words) < 0) {
        rt_refuse(L, 1, "view", "its first argument", "\"current\" or a matrix");
    }
    const RtCamera *camera = &rt_api(L)->scene->camera;
    RtView view;
    if (!rt_camera_view(camera, &view)) {
        refuse_camera(L, "view");
    }
    view.pane = rt_camera_pane(camera);
    view.is_pane = true;
    return view;
}

// reticle.view(["current"][, world]) -> view
static int l_view(lua_State *L) {
    bool is_current = lua_type(L, 1) == LUA_TSTRING;
    RtView plain = is_current ? current_view(L) : rt_main_view(L, "view");
    int given = is_current ? 2 : 1;
    if (lua_isnoneornil(L, given)) {
        rt_push_view(L, &plain);
        return 1;
    }
    const double *elements = rt_test_value(L, given, &rt_matrix_type);
    if (!elements) {
        rt_refuse(L, given, "view", "world", "a matrix");
    }
    RtMat4 world;
    memcpy(world.m, elements, sizeof world.m);
    RtWorldOrigin origin = rt_worlds_note_view(&rt_picking(L)->worlds, rt_api(L)->scene, world, call_site(L));
    RtView view;
    if (!rt_view_make(&view, &plain.projection, &plain.camera, &origin.matrix, plain.width, plain.height)) {
        rt_raise(L, "view: world must be a finite matrix that can be inverted (is it scaled by 0?)");
    }
    view.pane = plain.pane;
    view.is_pane = plain.is_pane;
    ViewObject *object = rt_new_object(L, &view_type, sizeof *object, 0);
    *object = (ViewObject){&view_type, view, .has_world = true, .origin = origin, .drawn_serial = UINT64_MAX};
    return 1;
}

static int push_projection(lua_State *L, const RtView *view, int target) {
    RtProjected projected;
    if (!rt_view_project(view, rt_check_target(L, target, view, "project", "target").position, &projected)) {
        lua_pushnil(L);
        lua_pushliteral(L, "behind");
        return 2;
    }
    rt_push_vec2(L, projected.screen.x, projected.screen.y);
    lua_pushnumber(L, projected.depth);
    lua_pushboolean(L, projected.on_screen);
    return 3;
}

// reticle.project(target[, options]) -> point, depth, onScreen | nil, "behind"
static int l_project(lua_State *L) {
    rt_drop_extra_results(L, 1);
    RtView view = rt_view_from_options(L, 2, "project");
    return push_projection(L, &view, 1);
}

// view:project(target)
static int l_view_project(lua_State *L) {
    return push_projection(L, check_view(L), 2);
}

// view:ray(point) -> ray
static int l_view_ray(lua_State *L) {
    const RtView *view = check_view(L);
    rt_push_ray(L, rt_view_ray(view, rt_check_point(L, 2, "ray", "point")), false);
    return 1;
}

enum {
    EYE,
    FORWARD,
    MATRIX
};

static const char *const view_fields[] = {[EYE] = "eye", [FORWARD] = "forward", [MATRIX] = "matrix"};

static int l_view_index(lua_State *L) {
    const RtView *view = check_view(L);
    switch (RT_FIND_KEY(L, 2, view_fields)) {
    case EYE:
        rt_push_position(L, view->eye);
        return 1;
    case FORWARD:
        rt_push_position(L, view->forward);
        return 1;
    case MATRIX:
        rt_push_matrix(L, view->matrix.m);
        return 1;
    default:
        return rt_index_methods(L);
    }
}

static int l_view_tostring(lua_State *L) {
    const RtView *view = check_view(L);
    rt_push_formatted(L, "view from (%g, %g, %g) along (%g, %g, %g)", view->eye.x, view->eye.y, view->eye.z,
                      view->forward.x, view->forward.y, view->forward.z);
    return 1;
}

static RtView check_camera_arguments(lua_State *L) {
    double fov = rt_check_finite(L, 1, "ShootError", "FOV");
    if (fov <= 0 || fov >= 180) {
        rt_refuse(L, 1, "ShootError", "FOV", "between 0 and 180 degrees");
    }
    RtVec3 eye = rt_check_target(L, 2, NULL, "ShootError", "camPos").position;
    RtVec3 look = rt_check_target(L, 3, NULL, "ShootError", "camLook").position;
    const RtScene *scene = rt_api(L)->scene;
    RtView view;
    if (rt_vec3_sum_of_sizes(rt_vec3_sub(look, eye)) == 0) {
        rt_refuse(L, 3, "ShootError", "camLook", "different from camPos");
    }
    if (!rt_view_look_at(&view, fov, eye, look, scene->width, scene->height)) {
        rt_refuse(L, 1, "ShootError", "FOV", "wide enough to see through");
    }
    return view;
}

// ShootError(FOV, camPos, camLook, enemyPos, point), ShootError(enemyPos, point[, options]) -> distance
static int l_shoot_error(lua_State *L) {
    rt_drop_extra_results(L, 2);
    bool has_camera = lua_gettop(L) > 3 || (lua_type(L, 1) == LUA_TNUMBER && lua_type(L, 3) == LUA_TUSERDATA);
    lua_settop(L, 5);
    RtView view = has_camera ? check_camera_arguments(L) : rt_view_from_options(L, 3, "ShootError");
    int enemy = has_camera ? 4 : 1;
    RtVec3 target = rt_check_target(L, enemy, has_camera ? NULL : &view, "ShootError", "enemyPos").position;
    RtRay ray = rt_view_ray(&view, rt_check_point(L, enemy + 1, "ShootError", "point"));
    lua_pushnumber(L, rt_ray_error(ray, target));
    return 1;
}

void rt_open_views(lua_State *L) {
    static const luaL_Reg methods[] = {
        {"ray", l_view_ray},
        {"project", l_view_project},
        {"__index", l_view_index},
        {"__newindex", rt_l_refuse_assignment},
        {"__tostring", l_view_tostring},
        {NULL, NULL},
    };
    static const luaL_Reg functions[] = {{"view", l_view}, {"project", l_project}, {NULL, NULL}};
    rt_define_type(L, &view_type, methods);
    lua_pop(L, 1);
    luaL_setfuncs(L, functions, 0);
    lua_register(L, "ShootError", l_shoot_error);
}
