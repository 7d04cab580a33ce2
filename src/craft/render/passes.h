// The steps of rt_render_list_draw. Each draws with the scene's target, clip, view and projection.
#pragma once
#include "craft/render.h"

// True if only its shader can tell what an item covers. Such an item is never culled or batched.
bool rt_item_needs_probe(const RtRenderItem *item);

// Sorts the items in view into batches, and adds to the scene's counts.
void rt_make_batches(RtRenderList *list);
// Renders the batches and the sky.
bool rt_render_batches(RtRenderList *list, RtDrawer *drawer, RtError *error);
// Records every item, in view or not.
bool rt_record_items(RtRenderList *list, RtDrawer *drawer, RtError *error);

// The scene's ambient light and fog, and those of its lights that share a bit with `mask`. It lasts until the next
// call.
const RtLighting *rt_lighting_for(RtRenderList *list, uint32_t mask);

bool rt_render_sky(RtRenderList *list, RtDrawer *drawer, RtError *error);
bool rt_render_lines(RtRenderList *list, RtDrawer *drawer, RtError *error);
// It may leave another target, clip and projection in effect, if it fails.
bool rt_render_bloom(RtRenderList *list, RtDrawer *drawer, RtError *error);

// Clears the target's colour and depth within the clip. The colour runs from 0 to 255.
bool rt_clear_to(RtDrawer *drawer, vec4s color, RtError *error);
// Runs a shader over the whole clip, and leaves depth alone.
bool rt_render_cover(RtRenderList *list, RtDrawer *drawer, const RtShader *shader, RtError *error);

static inline void rt_use_blend(RtDrawer *drawer, RtBlendMode mode) {
    drawer->scene->style->blend = (RtBlend){.mode = mode, .equations = {RT_EQUATION_ADD, RT_EQUATION_ADD}};
}
