// A run of solid texels in a row is a parallelogram. The rows are taken in the order in which the sphere reaches them,
// so a touch cuts the rest short.
#include "aim/pick/texels.h"

#include "base/numbers.h"

// One coordinate of the sphere's centre along its way, and how far to each side of that the sphere reaches.
typedef struct Track {
    double start, rate, reach;
} Track;

// Of distances along the cast. Empty if `near` is above `far`.
typedef struct Stretch {
    double near, far;
} Stretch;

typedef struct TexelSweep {
    RtSphereCast cast; // `far` comes in as touches are found
    const RtImage *image;
    double alpha;
    RtVec3 origin, across, up; // the picture's corner, and the sides of one texel
    bool found;
    RtSphereTouch *touch;
} TexelSweep;

static Track track_along(const TexelSweep *sweep, RtVec3 axis) {
    return (Track){rt_vec3_dot(axis, rt_vec3_sub(sweep->cast.ray.origin, sweep->origin)),
                   rt_vec3_dot(axis, sweep->cast.ray.dir), sweep->cast.radius * rt_vec3_length(axis)};
}

// The part of `stretch` in which the sphere reaches between `low` and `high`.
static inline Stretch narrow(Stretch stretch, Track track, double low, double high) {
    double below = low - track.reach - track.start;
    double above = high + track.reach - track.start;
    if (track.rate == 0) {
        return below <= 0 && above >= 0 ? stretch : (Stretch){1, 0};
    }
    double near = (track.rate > 0 ? below : above) / track.rate;
    double far = (track.rate > 0 ? above : below) / track.rate;
    return (Stretch){near > stretch.near ? near : stretch.near, far < stretch.far ? far : stretch.far};
}

// The texels, of `count`, that the sphere passes over in a stretch.
static inline void find_texels(Track track, Stretch stretch, int count, int *first, int *last) {
    double least = track.start + track.rate * (track.rate > 0 ? stretch.near : stretch.far);
    double most = track.start + track.rate * (track.rate > 0 ? stretch.far : stretch.near);
    *first = (int)rt_clamp(least - track.reach, 0, count - 1);
    *last = (int)rt_clamp(most + track.reach, 0, count - 1);
}

// Of the touches that a sphere starts in, the deepest counts.
static bool is_better(const TexelSweep *sweep, const RtSphereTouch *touch) {
    if (!sweep->found || touch->distance != sweep->touch->distance) {
        return !sweep->found || touch->distance < sweep->touch->distance;
    }
    RtVec3 center = rt_ray_at(sweep->cast.ray, touch->distance);
    return rt_vec3_distance(center, touch->point) < rt_vec3_distance(center, sweep->touch->point);
}

static void touch_run(TexelSweep *sweep, int row, int first, int count) {
    RtVec3 corner = rt_vec3_add_scaled(rt_vec3_add_scaled(sweep->origin, sweep->across, first), sweep->up, row);
    RtSphereTouch touch;
    if (rt_touch_parallelogram(&sweep->cast, corner, rt_vec3_scale(sweep->across, count), sweep->up, &touch) &&
        is_better(sweep, &touch)) {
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
    RtVec3 normal = rt_vec3_cross(sweep.across, sweep.up);
    double square = rt_vec3_dot(normal, normal);
    if (!(square > 0)) {
        return false;
    }
    Track x = track_along(&sweep, rt_vec3_scale(rt_vec3_cross(sweep.up, normal), 1 / square));
    Track y = track_along(&sweep, rt_vec3_scale(rt_vec3_cross(normal, sweep.across), 1 / square));
    Stretch over = narrow((Stretch){0, cast->far}, track_along(&sweep, normal), 0, 0);
    over = narrow(narrow(over, x, 0, image->width), y, 0, image->height);
    if (!(over.near <= over.far)) {
        return false;
    }
    int lowest;
    int highest;
    find_texels(y, over, image->height, &lowest, &highest);
    for (int i = 0; i <= highest - lowest; i++) {
        int row = y.rate >= 0 ? lowest + i : highest - i;
        over.far = sweep.cast.far < over.far ? sweep.cast.far : over.far;
        Stretch in_row = narrow(over, y, row, row + 1);
        if (in_row.near <= in_row.far) {
            int first;
            int last;
            find_texels(x, in_row, image->width, &first, &last);
            touch_row(&sweep, row, first, last);
        }
    }
    return sweep.found;
}
