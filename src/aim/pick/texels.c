// A run of solid texels in a row is a parallelogram. The rows are taken in the order in which the sphere reaches them,
// so a touch cuts the rest short.
#include "aim/pick/texels.h"

#include "aim/pick/track.h"
#include "base/numbers.h"

typedef struct TexelSweep {
    RtSphereCast cast; // `far` comes in as touches are found
    const RtImage *image;
    double alpha;
    RtVec3 origin, across, up; // the picture's corner, and the sides of one texel
    bool found;
    RtSphereTouch *touch;
} TexelSweep;

// The texels, of `count`, that the sphere passes over in a stretch.
static inline void find_texels(RtTrack track, RtStretch stretch, int count, int *first, int *last) {
    double least = track.start + track.rate * (track.rate > 0 ? stretch.near : stretch.far);
    double most = track.start + track.rate * (track.rate > 0 ? stretch.far : stretch.near);
    *first = (int)rt_clamp(least - track.reach, 0, count - 1);
    *last = (int)rt_clamp(most + track.reach, 0, count - 1);
}

static void touch_run(TexelSweep *sweep, int row, int first, int count) {
    RtVec3 corner = rt_vec3_add_scaled(rt_vec3_add_scaled(sweep->origin, sweep->across, first), sweep->up, row);
    RtSphereTouch touch;
    if (rt_touch_parallelogram(&sweep->cast, corner, rt_vec3_scale(sweep->across, count), sweep->up, &touch) &&
        (!sweep->found || rt_touch_is_better(&sweep->cast, &touch, sweep->touch))) {
        touch.u = (first + touch.u * count) / sweep->image->width;
        touch.v = (row + touch.v) / sweep->image->height;
        *sweep->touch = touch;
        sweep->cast.far = touch.distance;
        sweep->found = true;
    }
}

static void touch_row(TexelSweep *sweep, int row, int first, int last) {
    const RtPixel *pixels = rt_image_at(sweep->image, 0, row);
    int least = (int)ceil(sweep->alpha);
    for (int x = first; x <= last; x++) {
        int start = x;
        while (x <= last && pixels[x].a >= least) {
            x++;
        }
        if (x > start) {
            touch_run(sweep, row, start, x - start);
        }
    }
}

bool rt_touch_texels(const RtSphereCast *cast, const RtPlate *plate, const RtImage *image, double alpha,
                     RtSphereTouch *touch) {
    if (image->width == 0 || image->height == 0) {
        return false;
    }
    TexelSweep sweep = {*cast, image, alpha, rt_plate_at(plate, -1, -1), .touch = touch};
    sweep.across = rt_vec3_scale(plate->u, 2.0 / image->width);
    sweep.up = rt_vec3_scale(plate->v, 2.0 / image->height);
    RtTrack x;
    RtTrack y;
    RtStretch over = rt_track_plane(cast, sweep.origin, sweep.across, sweep.up, &x, &y);
    over = rt_track_narrow(rt_track_narrow(over, x, 0, image->width), y, 0, image->height);
    if (!(over.near <= over.far)) {
        return false;
    }
    int lowest;
    int highest;
    find_texels(y, over, image->height, &lowest, &highest);
    for (int i = 0; i <= highest - lowest; i++) {
        int row = y.rate >= 0 ? lowest + i : highest - i;
        over.far = sweep.cast.far < over.far ? sweep.cast.far : over.far;
        RtStretch in_row = rt_track_narrow(over, y, row, row + 1);
        if (in_row.near <= in_row.far) {
            int first;
            int last;
            find_texels(x, in_row, image->width, &first, &last);
            touch_row(&sweep, row, first, last);
        }
    }
    return sweep.found;
}
