#include "craft/camera.h"

#include "craft/scene.h"

static void attach_camera(RtComponent *component) {
    RtCraftScene *scene = component->entity->scene;
    RtCraftCamera *camera = (RtCraftCamera *)component;
    camera->order = ++scene->cameras_made;
    *rt_array_push(&scene->cameras) = camera;
}

static void detach_camera(RtComponent *component) {
    RtCraftScene *scene = component->entity->scene;
    size_t place = 0;
    while (&scene->cameras.items[place]->component != component) {
        place++;
    }
    rt_array_remove(&scene->cameras, place);
}

const RtComponentKind rt_camera_kind = {.attach = attach_camera, .detach = detach_camera};

static void clear_camera(void *object) {
    RtCraftCamera *camera = object;
    rt_craft_release(camera->bloom);
    for (size_t i = 0; i < RT_COUNT(camera->bloom_levels); i++) {
        rt_image_release(camera->bloom_levels[i]);
    }
}

RtCraftCamera *rt_craft_camera_create(RtBudget *budget, RtError *error) {
    RtCraftCamera *camera = rt_craft_create(sizeof *camera, clear_camera, budget, error);
    if (camera) {
        camera->component.kind = &rt_camera_kind;
        camera->field_of_view = 45;
        camera->near_plane = 0.1F;
        camera->far_plane = 1000;
        camera->ortho_size = 5;
        camera->clears_color = camera->clears_depth = true;
        camera->clear_color.a = 255;
        camera->mask = UINT32_MAX;
        camera->viewport = (RtBox){0, 0, 1, 1};
    }
    return camera;
}

RtBloom *rt_bloom_create(RtBudget *budget, RtError *error) {
    RtBloom *bloom = rt_craft_create(sizeof *bloom, NULL, budget, error);
    if (bloom) {
        bloom->threshold = bloom->intensity = 1;
        bloom->soft_threshold = 0.5F;
        bloom->iterations = 8;
    }
    return bloom;
}

RtCraftCamera *rt_craft_next_camera(const RtCraftScene *scene, size_t after) {
    rt_array_each (camera, &scene->cameras) {
        if ((*camera)->order > after && rt_entity_world((*camera)->component.entity)->active) {
            return *camera;
        }
    }
    return NULL;
}

RtLens rt_camera_lens(const RtCraftCamera *camera, double width, double height) {
    const double least = 1e-6, most = 1e12;
    const RtQuat about_turn = {.y = 1};
    RtEntity *entity = camera->component.entity;
    RtQuat rotation = entity ? rt_entity_world(entity)->rotation : RT_QUAT_IDENTITY;
    RtBox share = camera->viewport;
    RtLens lens = {
        .viewport = {(float)(share.x * width), (float)(share.y * height), (float)fmax(share.width * width, least),
                     (float)fmax(share.height * height, least)},
        .eye = entity ? rt_entity_world_position(entity) : (RtVec3){0},
        .forward = rt_quat_turn(rotation, (RtVec3){0, 0, 1}),
        .rotation = rt_quat_multiply(rotation, about_turn),
        .ortho = camera->ortho,
        .half_height = camera->ortho ? copysign(rt_clamp(fabsf(camera->ortho_size), least, most), camera->ortho_size)
                                     : tan(rt_radians(rt_clamp(camera->field_of_view, 0.001, 179.9)) / 2),
        .near = rt_clamp(camera->near_plane, camera->ortho ? -most : 1e-4, most),
    };
    lens.half_width = lens.half_height * lens.viewport.width / lens.viewport.height;
    lens.far = rt_clamp(camera->far_plane, lens.near + 1e-3 * fmax(fabs(lens.near), 1e-3), 2 * most);
    return lens;
}

mat4s rt_lens_view(const RtLens *lens) {
    RtQuat back = rt_quat_conjugate(lens->rotation);
    RtMat4 view = rt_mat4_compose(rt_quat_turn(back, rt_vec3_scale(lens->eye, -1)), back, (RtVec3){1, 1, 1});
    return rt_mat4_narrow(&view);
}

mat4s rt_lens_projection(const RtLens *lens, double width, double height) {
    RtBox box = lens->viewport;
    double span = lens->far - lens->near;
    RtMat4 matrix = {{[0] = box.width / width / lens->half_width, [5] = box.height / height / lens->half_height}};
    RtVec2 center = {(2 * box.x + box.width) / width - 1, (2 * box.y + box.height) / height - 1};
    double *m = matrix.m;
    if (lens->ortho) {
        m[10] = -2 / span;
        m[12] = center.x;
        m[13] = center.y;
        m[14] = -(lens->far + lens->near) / span;
        m[15] = 1;
    } else {
        m[8] = -center.x;
        m[9] = -center.y;
        m[10] = -(lens->far + lens->near) / span;
        m[11] = -1;
        m[14] = -2 * lens->far * lens->near / span;
    }
    return rt_mat4_narrow(&matrix);
}

static RtVec3 offset_from_eye(const RtLens *lens, RtVec2 point, double depth) {
    RtBox box = lens->viewport;
    double spread = lens->ortho ? 1 : depth;
    RtVec3 seen = {(2 * (point.x - box.x) / box.width - 1) * lens->half_width * spread,
                   (2 * (point.y - box.y) / box.height - 1) * lens->half_height * spread, -depth};
    return rt_quat_turn(lens->rotation, seen);
}

RtVec3 rt_lens_unproject(const RtLens *lens, RtVec2 point, double depth) {
    return rt_vec3_add(lens->eye, offset_from_eye(lens, point, depth));
}

RtVec3 rt_lens_direction(const RtLens *lens, RtVec2 point) {
    RtVec3 direction = offset_from_eye(lens, point, 1);
    return !lens->ortho && rt_vec3_normalize(&direction) ? direction : lens->forward;
}

RtVec2 rt_lens_project(const RtLens *lens, RtVec3 position) {
    RtVec3 seen = rt_quat_turn(rt_quat_conjugate(lens->rotation), rt_vec3_sub(position, lens->eye));
    double spread = lens->ortho ? 1 : (seen.z == 0 ? 1e-9 : -seen.z);
    RtBox box = lens->viewport;
    return (RtVec2){box.x + box.width * (seen.x / spread / lens->half_width + 1) / 2,
                    box.y + box.height * (seen.y / spread / lens->half_height + 1) / 2};
}
