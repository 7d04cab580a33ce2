#include "aim/listener.h"

#include "base/numbers.h"

#define DEFAULT_NEAR 10 // world units. Without perspective, it is whatever is on the screen
#define WIDEST_PAN 0.9  // the far ear still hears something

RtHeard rt_hear(const RtView *view, RtVec3 position, RtEarshot earshot) {
    double distance;
    double side;
    double near = DEFAULT_NEAR;
    if (view->orthographic) {
        RtVec4 clip = rt_view_to_clip(view, position);
        side = clip.x / clip.w;
        distance = rt_vec2_length((RtVec2){side * view->width / 2, clip.y / clip.w * view->height / 2});
        near = rt_vec2_length((RtVec2){view->width / 2, view->height / 2});
    } else {
        RtVec3 seen = rt_mat4_point(&view->camera, rt_mat4_point(&view->world, position));
        side = rt_vec3_normalize(&seen) ? seen.x : 0;
        distance = rt_vec3_distance(position, view->eye);
    }
    near = fmin(earshot.near > 0 ? earshot.near : near, earshot.range / 2);
    // Lowering the curve by its height at the range brings it to silence there without a jump.
    double floor = near / earshot.range;
    double gain = distance <= near ? 1 : (near / distance - floor) / (1 - floor);
    return (RtHeard){rt_clamp(gain, 0, 1), WIDEST_PAN * rt_clamp(side, -1, 1)};
}
