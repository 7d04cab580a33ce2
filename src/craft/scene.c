#include "craft/scene.h"

#include "base/numbers.h"

#define MOST_STEPS 4 // in one update

static void clear_scene(void *object) {
    RtCraftScene *scene = object;
    rt_array_each (entity, &scene->entities) {
        rt_entity_leave(*entity);
    }
    rt_array_free(&scene->entities);
    rt_array_free(&scene->cameras);
    rt_block_release(scene->lines);
    rt_craft_release(scene->voxels);
    rt_craft_release(scene->physics);
}

RtCraftScene *rt_craft_scene_create(RtBudget *budget, RtError *error) {
    RtCraftScene *scene = rt_craft_create(sizeof *scene, clear_scene, budget, error);
    if (!scene) {
        return NULL;
    }
    scene->ambient_color = (vec4s){{64, 64, 64, 255}};
    scene->fog_color = (vec4s){{255, 255, 255, 255}};
    scene->fog_near = 10;
    scene->fog_far = 100;
    scene->lines = rt_block_create(10, 0, budget, error);
    if (!scene->lines) {
        rt_craft_release(scene);
        return NULL;
    }
    return scene;
}

RtEntity *rt_craft_scene_add_entity(RtCraftScene *scene, RtError *error) {
    RtEntity *entity = rt_craft_create(sizeof *entity, NULL, scene->object.budget, error);
    if (entity) {
        entity->scene = scene;
        entity->rotation = RT_QUAT_IDENTITY;
        entity->scale = (RtVec3){1, 1, 1};
        entity->active = entity->stale = true;
        *rt_array_push(&scene->entities) = entity;
    }
    return entity;
}

void rt_craft_scene_sweep(RtCraftScene *scene) {
    if (!scene->has_destroyed) {
        return;
    }
    size_t kept = 0;
    rt_array_each (entity, &scene->entities) {
        if ((*entity)->destroyed) {
            rt_entity_leave(*entity);
        } else {
            scene->entities.items[kept++] = *entity;
        }
    }
    scene->entities.count = kept;
    scene->has_destroyed = false;
}

int rt_craft_scene_advance(RtCraftScene *scene, double seconds) {
    scene->unstepped += rt_clamp(seconds, 0, MOST_STEPS * RT_CRAFT_STEP);
    int steps = rt_to_int(scene->unstepped / RT_CRAFT_STEP + 1e-4); // a frame of one step must not round to none
    scene->unstepped -= steps * RT_CRAFT_STEP;
    return steps;
}

bool rt_craft_scene_add_line(RtCraftScene *scene, RtVec3 from, RtVec3 to, vec4s color, RtError *error) {
    if (!rt_block_resize(&scene->lines, scene->lines->count + 1, error)) {
        return false;
    }
    const float line[] = {(float)from.x, (float)from.y, (float)from.z, (float)to.x, (float)to.y,
                          (float)to.z,   color.r,       color.g,       color.b,     color.a};
    memcpy(rt_block_at(scene->lines, scene->lines->count - 1), line, sizeof line);
    return true;
}
