// The model, view and projection matrices, and the clip.
#include "api/graphics/state.h"
#include "api/maths/values.h"
#include "scene/billboard.h"

// translate(x, y [, z])
static int l_translate(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 2 || count == 3) {
        float x = rt_check_float(L, 1);
        float y = rt_check_float(L, 2);
        rt_scene_translate(rt_scene_of(L), x, y, count == 3 ? rt_check_float(L, 3) : 0);
    }
    return 0;
}

// zLevel(z)
static int l_z_level(lua_State *L) {
    if (lua_gettop(L) == 1) {
        rt_scene_translate(rt_scene_of(L), 0, 0, rt_check_float(L, 1));
    }
    return 0;
}

// rotate(degrees [, x, y, z])
static int l_rotate(lua_State *L) {
    int count = lua_gettop(L);
    if (count != 1 && count != 4) {
        return 0;
    }
    float radians = (float)rt_radians(rt_check_float(L, 1));
    if (count == 1) {
        rt_scene_rotate(rt_scene_of(L), radians);
        return 0;
    }
    vec3s axis;
    for (int i = 0; i < 3; i++) {
        axis.raw[i] = rt_check_float(L, 2 + i);
    }
    rt_scene_rotate_about(rt_scene_of(L), radians, axis);
    return 0;
}

// scale(factor), scale(x, y [, z])
static int l_scale(lua_State *L) {
    int count = lua_gettop(L);
    if (count >= 1 && count <= 3) {
        vec3s factors = glms_vec3_fill(rt_check_float(L, 1));
        if (count > 1) {
            factors.y = rt_check_float(L, 2);
            factors.z = count == 3 ? rt_check_float(L, 3) : 1;
        }
        glm_scale(rt_scene_edit_model(rt_scene_of(L))->raw, factors.raw);
    }
    return 0;
}

static int l_push_matrix(lua_State *L) {
    rt_scene_push_matrix(rt_scene_of(L));
    return 0;
}

static int l_pop_matrix(lua_State *L) {
    rt_scene_pop_matrix(rt_scene_of(L));
    return 0;
}

static int l_reset_matrix(lua_State *L) {
    *rt_scene_edit_model(rt_scene_of(L)) = glms_mat4_identity();
    return 0;
}

// applyMatrix(m)
static int l_apply_matrix(lua_State *L) {
    if (lua_gettop(L) == 1) {
        mat4s applied = rt_check_mat4(L, 1);
        mat4s *model = rt_scene_edit_model(rt_scene_of(L));
        *model = glms_mat4_mul(*model, applied);
    }
    return 0;
}

static int get_or_set_matrix(lua_State *L, const mat4s *present, void (*set)(RtScene *scene, mat4s matrix)) {
    if (lua_gettop(L) == 0) {
        rt_push_mat4(L, *present);
        return 1;
    }
    set(rt_scene_of(L), rt_check_mat4(L, 1));
    return 0;
}

static void set_model(RtScene *scene, mat4s model) {
    *rt_scene_edit_model(scene) = model;
}

static int l_model_matrix(lua_State *L) {
    return get_or_set_matrix(L, &rt_scene_of(L)->placement->model, set_model);
}

static int l_view_matrix(lua_State *L) {
    return get_or_set_matrix(L, &rt_scene_of(L)->camera.view, rt_scene_set_view);
}

static int l_projection_matrix(lua_State *L) {
    return get_or_set_matrix(L, &rt_scene_of(L)->camera.projection, rt_scene_set_projection);
}

// Replaces as many of the defaults in `numbers` as there are arguments.
static void read_leading(lua_State *L, double *numbers, int count) {
    for (int i = 0; i < count; i++) {
        numbers[i] = luaL_optnumber(L, i + 1, numbers[i]);
    }
}

// perspective([fov [, aspect [, near [, far]]]])
static int l_perspective(lua_State *L) {
    RtScene *scene = rt_scene_of(L);
    double lens[] = {45, (double)scene->width / scene->height, 0.1, 10 * (scene->height / 2.0) / tan(rt_radians(30))};
    read_leading(L, lens, RT_COUNT(lens));
    rt_scene_set_projection(
        scene, glms_perspective((float)rt_radians(lens[0]), (float)lens[1], (float)lens[2], (float)lens[3]));
    return 0;
}

// ortho([left [, right [, bottom [, top [, near [, far]]]]]])
static int l_ortho(lua_State *L) {
    RtScene *scene = rt_scene_of(L);
    double sides[] = {0, scene->width, 0, scene->height, -10, 10};
    read_leading(L, sides, RT_COUNT(sides));
    rt_scene_set_projection(scene, glms_ortho((float)sides[0], (float)sides[1], (float)sides[2], (float)sides[3],
                                              (float)sides[4], (float)sides[5]));
    return 0;
}

// camera(eyeX, eyeY, eyeZ, centerX, centerY, centerZ, upX, upY, upZ), or any leading part of that
static int l_camera(lua_State *L) {
    double numbers[] = {0, 0, -10, 0, 0, 0, 0, 1, 0};
    read_leading(L, numbers, RT_COUNT(numbers));
    vec3s vectors[3];
    for (int i = 0; i < 9; i++) {
        vectors[i / 3].raw[i % 3] = (float)numbers[i];
    }
    rt_scene_set_view(rt_scene_of(L), glms_lookat(vectors[0], vectors[1], vectors[2]));
    return 0;
}

static int l_no_clip(lua_State *L) {
    rt_scene_set_clip(rt_scene_of(L), NULL);
    return 0;
}

// clip([x, y, width, height])
static int l_clip(lua_State *L) {
    int count = lua_gettop(L);
    if (count == 4) {
        float numbers[4];
        for (int i = 0; i < 4; i++) {
            numbers[i] = rt_check_float(L, i + 1);
        }
        rt_scene_set_clip(rt_scene_of(L), &(RtBox){numbers[0], numbers[1], numbers[2], numbers[3]});
    }
    return count == 0 ? l_no_clip(L) : 0;
}

// reticle.billboard()
static int l_billboard(lua_State *L) {
    RtScene *scene = rt_scene_of(L);
    mat4s facing = rt_scene_billboard(scene);
    *rt_scene_edit_model(scene) = facing;
    return 0;
}

static const luaL_Reg functions[] = {
    {"translate", l_translate},
    {"zLevel", l_z_level},
    {"rotate", l_rotate},
    {"scale", l_scale},
    {"pushMatrix", l_push_matrix},
    {"popMatrix", l_pop_matrix},
    {"resetMatrix", l_reset_matrix},
    {"applyMatrix", l_apply_matrix},
    {"modelMatrix", l_model_matrix},
    {"viewMatrix", l_view_matrix},
    {"projectionMatrix", l_projection_matrix},
    {"perspective", l_perspective},
    {"ortho", l_ortho},
    {"camera", l_camera},
    {"clip", l_clip},
    {"noClip", l_no_clip},
    {NULL, NULL},
};

void rt_open_transforms(lua_State *L) {
    rt_set_globals(L, functions, NULL);
    rt_api_push_reticle(L);
    lua_pushcfunction(L, l_billboard);
    lua_setfield(L, -2, "billboard");
    lua_pop(L, 1);
}
