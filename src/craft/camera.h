// Cameras. One looks along its entity's +z, with +x on its left, and ignores the entity's scale.
#pragma once
#include "craft/entity.h"
#include "scene/image.h"

#define RT_MOST_BLOOM_LEVELS 16

typedef struct RtBloom {
    RtCraftObject object;
    float threshold, soft_threshold, intensity, iterations;
} RtBloom;

// Write to any field but the last three. Colours run from 0 to 255.
typedef struct RtCraftCamera {
    RtComponent component;
    float field_of_view; // degrees, from the bottom to the top
    float near_plane, far_plane;
    bool ortho;
    float ortho_size; // half the height that is seen
    bool clears_color, clears_depth;
    vec4s clear_color;
    uint32_t mask;
    RtBox viewport; // in fractions of the target
    bool hdr, color_texture_enabled;

    RtBloom *bloom;                                  // or NULL; a reference is held
    RtImage *bloom_levels[RT_MOST_BLOOM_LEVELS + 1]; // kept from draw to draw
    size_t order;                                    // among its scene's cameras; it only rises
} RtCraftCamera;

extern const RtComponentKind rt_camera_kind;

// Both return NULL past the budget.
RtCraftCamera *rt_craft_camera_create(RtBudget *budget, RtError *error);
RtBloom *rt_bloom_create(RtBudget *budget, RtError *error);

// The scene's first active camera whose `order` is above `after`, or NULL. Orders start at 1.
RtCraftCamera *rt_craft_next_camera(const struct RtCraftScene *scene, size_t after);

// How a camera sees a target.
typedef struct RtLens {
    RtBox viewport; // in points
    RtVec3 eye, forward;
    RtQuat rotation; // from the space of the view, which looks along -z, to the world
    bool ortho;
    double half_width, half_height; // of what is seen: at a depth of 1, unless it is orthographic
    double near, far;               // always usable, whatever the camera's own are
} RtLens;

// The target's size is in points. A camera with no entity is at the origin.
RtLens rt_camera_lens(const RtCraftCamera *camera, double width, double height);

mat4s rt_lens_view(const RtLens *lens);
// It puts the view in the viewport, so it is for the whole target.
mat4s rt_lens_projection(const RtLens *lens, double width, double height);

// The position that is at a point of the target, and `depth` along `forward`.
RtVec3 rt_lens_unproject(const RtLens *lens, RtVec2 point, double depth);
RtVec2 rt_lens_project(const RtLens *lens, RtVec3 position);
// Of the ray through a point; length 1.
RtVec3 rt_lens_direction(const RtLens *lens, RtVec2 point);
