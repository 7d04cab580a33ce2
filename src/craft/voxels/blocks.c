#include "craft/voxels/blocks.h"

#define WHITE 0xFFFFFFFFU

enum {
    X,
    Y,
    Z
};

const RtFaceAxes rt_face_axes[RT_BLOCK_FACES] = {
    [RT_FACE_EAST] = {{X, 1}, {Z, -1}, {Y, 1}}, [RT_FACE_SOUTH] = {{Z, 1}, {X, 1}, {Y, 1}},
    [RT_FACE_WEST] = {{X, -1}, {Z, 1}, {Y, 1}}, [RT_FACE_NORTH] = {{Z, -1}, {X, -1}, {Y, 1}},
    [RT_FACE_UP] = {{Y, 1}, {X, 1}, {Z, -1}},   [RT_FACE_DOWN] = {{Y, -1}, {X, 1}, {Z, 1}},
};

const RtBlockType rt_white_block = {RT_BLOCK_SOLID, .colors = {WHITE, WHITE, WHITE, WHITE, WHITE, WHITE}};

static void clear_types(void *object) {
    RtBlockTypes *types = object;
    rt_array_each (texture, &types->textures) {
        rt_image_release(*texture);
    }
    rt_array_free(&types->textures);
    rt_array_free(&types->types);
}

RtBlockTypes *rt_block_types_create(RtBudget *budget, RtError *error) {
    RtBlockTypes *types = rt_craft_create(sizeof *types, clear_types, budget, error);
    if (types) {
        *rt_array_push(&types->types) = (RtBlockType){RT_BLOCK_EMPTY};
    }
    return types;
}

static bool look_alike(const RtBlockType *a, const RtBlockType *b) {
    return a->geometry == b->geometry && a->blends == b->blends && a->tinted == b->tinted &&
           a->has_model == b->has_model && a->hidden == b->hidden &&
           memcmp(a->textures, b->textures, sizeof a->textures) == 0 &&
           memcmp(a->colors, b->colors, sizeof a->colors) == 0;
}

bool rt_block_types_define(RtBlockTypes *types, uint32_t id, const RtBlockType *type, RtError *error) {
    if (id == types->types.count) {
        if (!rt_budget_take(types->object.budget, sizeof *type, error)) {
            return false;
        }
        types->object.size += sizeof *type;
        *rt_array_push(&types->types) = rt_white_block;
    }
    types->object.resource.version += !look_alike(&types->types.items[id], type);
    types->types.items[id] = *type;
    return true;
}

uint32_t rt_block_types_texture(RtBlockTypes *types, RtImage *picture) {
    if (!picture) {
        return 0;
    }
    for (size_t i = 0; i < types->textures.count; i++) {
        if (types->textures.items[i] == picture) {
            return (uint32_t)i + 1;
        }
    }
    *rt_array_push(&types->textures) = rt_image_retain(picture);
    return (uint32_t)types->textures.count;
}
