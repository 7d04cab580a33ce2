// Finds an object's nearest visible piece. Usually that is the nearest point of its outline, which is exact. Where that
// point is hidden or a hole, it looks for a glimpse of any nearer piece than the best, and walks from that toward the
// aim.
#include "aim/lock/piece.h"

#include "aim/lock/outline.h"
#include "aim/volume/glimpse.h"

#define MOST_STEPS 100 // of a walk
// In points.
#define FINEST_STEP 0.05
#define LEAST_GAIN 0.5 // that is worth another walk

static bool pick_at(RtPieceSearch *search, RtVec2 point, RtAnswer *answer) {
    RtOutcome outcome =
        search->failed ? RT_OUTCOME_NOTHING : rt_pick(search->object->index, &search->query, point, answer);
    if (outcome == RT_OUTCOME_FAILED) {
        search->failed = true;
        search->piece->error = answer->error;
    }
    return outcome == RT_OUTCOME_HIT;
}

static bool is_in_range(const RtPieceSearch *search, const RtRankedHit *hit) {
    return search->lock->range == INFINITY || rt_lock_distance(search->lock, hit->hit.point) <= search->lock->range;
}

static void keep_best(RtPieceSearch *search, RtBearing bearing, const RtRankedHit *hit) {
    search->best = bearing;
    search->piece->position = rt_view_from_draws(search->lock->world, hit->hit.point);
}

bool rt_piece_try_point(RtPieceSearch *search, RtVec2 point) {
    RtBearing bearing = rt_sight_bearing(&search->lock->sight, point);
    RtAnswer answer;
    if (!(bearing.angle < search->best.angle) || !pick_at(search, point, &answer) ||
        !rt_object_has_tag(search->object, answer.first.tag) || !is_in_range(search, &answer.first)) {
        return false;
    }
    keep_best(search, bearing, &answer.first);
    return true;
}

// Steps straight toward the aim, or failing that ever more sideways, to follow the edge of what is in the way.
static bool step_toward_aim(RtPieceSearch *search, double length) {
    static const double turns[] = {0, 45, -45, 70, -70, 85, -85}; // degrees
    RtVec2 from = search->best.point;
    RtVec2 toward = rt_vec2_sub(search->lock->sight.aim, from);
    toward = rt_vec2_scale(toward, length / rt_vec2_length(toward));
    for (size_t i = 0; i < RT_COUNT(turns); i++) {
        double turn = rt_radians(turns[i]);
        if (rt_piece_try_point(search, rt_vec2_add(from, rt_vec2_turn(toward, (RtVec2){cos(turn), sin(turn)})))) {
            return true;
        }
    }
    return false;
}

static void walk(RtPieceSearch *search, double step) {
    for (int i = 0; i < MOST_STEPS && step > FINEST_STEP && search->best.angle < INFINITY; i++) {
        step /= step_toward_aim(search, step) ? 1 : 2;
    }
}

static RtSighted look_toward(void *context, RtVec3 point, RtRankedHit *hit) {
    RtPieceSearch *search = context;
    RtProjected projected;
    RtAnswer answer;
    if (!rt_view_project(&search->layer->view, point, &projected) || !pick_at(search, projected.screen, &answer)) {
        return RT_SIGHTED_UNCLEAR;
    }
    *hit = answer.first;
    if (!rt_object_has_tag(search->object, hit->tag)) {
        const RtRecord *record = &search->object->index->scene->finished;
        const RtCamera *camera = &record->cameras.items[record->draws.items[hit->draw].camera];
        bool is_alike = rt_cameras_match(camera, search->layer->camera) &&
                        rt_box2_equal(rt_camera_pane(camera), rt_camera_pane(search->layer->camera));
        return is_alike ? RT_SIGHTED_COVER : RT_SIGHTED_UNCLEAR;
    }
    RtBearing bearing = rt_sight_bearing(&search->lock->sight, projected.screen);
    if (bearing.angle <= search->cone && is_in_range(search, hit)) {
        const RtSight *sight = &search->lock->sight;
        keep_best(search, bearing, hit);
        walk(search, rt_vec2_distance(bearing.point, sight->aim) / 2);
        search->cone =
            search->best.angle - rt_sight_bearing(sight, (RtVec2){sight->aim.x + LEAST_GAIN, sight->aim.y}).angle;
    }
    return RT_SIGHTED_UNWANTED; // a nearer piece may yet show
}

static bool may_be_in_range(const RtLock *lock, const RtShard *shard) {
    if (lock->range == INFINITY) {
        return true;
    }
    double radius;
    RtVec3 center = rt_shard_center(shard, &radius);
    RtVec3 placed = rt_view_from_draws(lock->world, center);
    double reach = 0; // the radius, in the lock's world
    for (int i = 0; i < shard->count; i++) {
        reach = fmax(reach, rt_vec3_distance(rt_view_from_draws(lock->world, shard->corners[i]), placed));
    }
    return rt_lock_distance(lock, center) - reach <= lock->range;
}

static bool may_be_nearer(void *context, const RtShard *shard) {
    const RtPieceSearch *search = context;
    const RtView *view = &search->layer->view;
    RtVec2 points[RT_MOST_SHARD_CORNERS];
    for (int i = 0; i < shard->count; i++) {
        RtVec4 clip = rt_view_to_clip(view, shard->corners[i]);
        if (!(clip.w > 0)) {
            return true;
        }
        points[i] = rt_view_clip_to_screen(view, clip);
    }
    return rt_sight_nearest(&search->lock->sight, points, shard->count).angle <= search->cone &&
           may_be_in_range(search->lock, shard);
}

static void find_frustum(const RtLayer *layer, RtShadow *frustum) {
    RtVec4 planes[RT_CLIP_PLANES];
    rt_camera_clip_planes(layer->camera, planes);
    frustum->count = RT_CLIP_PLANES;
    for (int i = 0; i < RT_CLIP_PLANES; i++) {
        double row[4];
        for (int column = 0; column < 4; column++) {
            const double *m = &layer->view.matrix.m[4 * column];
            row[column] = planes[i].x * m[0] + planes[i].y * m[1] + planes[i].z * m[2] + planes[i].w * m[3];
        }
        frustum->sides[i] = (RtHalfSpace){{row[0], row[1], row[2]}, row[3]};
    }
}

// Makes the nearest piece within the search's cone the best, unless it is unsure.
static RtGlimpsed glimpse(RtPieceSearch *search) {
    const RtObject *object = search->object;
    const RtLayer *layer = search->layer;
    for (const RtObjectDraw *entry = NULL; (entry = rt_object_next(object, entry));) {
        if (&object->index->layers.items[entry->layer] != layer) {
            return RT_GLIMPSED_UNSURE;
        }
    }
    RtSpace space = {search->query};
    rt_space_open_layers(&space, object->index, object->layers);
    RtShadow frustum;
    find_frustum(layer, &frustum);
    size_t clears = object->index->clears.count;
    uint32_t last_clear = clears > 0 ? object->index->clears.items[clears - 1] : 0;
    RtGlimpse glimpse = {
        .eye = {layer->view.eye, layer->view.forward, layer->view.orthographic},
        .frame = &frustum,
        .first_cover = layer->camera->has_depth ? last_clear : UINT32_MAX,
        .look = look_toward,
        .may_want = may_be_nearer,
        .context = search,
    };
    RtGlimpsed glimpsed = rt_glimpse(&space, &glimpse, object);
    if (space.search.failed) {
        search->failed = true;
        search->piece->error = space.error;
    }
    return glimpsed;
}

static void look_past_cover(RtPieceSearch *search) {
    search->layer = &search->object->index->layers.items[rt_object_next(search->object, NULL)->layer];
    search->cone = search->lock->cone;
    if (!search->failed && glimpse(search) == RT_GLIMPSED_UNSURE) {
        walk(search, rt_piece_try_samples(search));
    }
}

RtPieceOutcome rt_lock_find_piece(const RtLock *lock, const RtObject *object, RtQuery query, RtVisiblePiece *piece) {
    query.layers = &object->layers;
    query.target = object->layers.camera ? object->layers.camera->target : object->layers.target;
    query.is_one_of_many = true;
    RtPieceSearch search = {lock, object, query, .best = {.angle = INFINITY}, .piece = piece};
    if (rt_piece_try_point(&search, lock->sight.aim)) {
        piece->angle = 0;
        return RT_PIECE_FOUND;
    }
    RtBearing outline;
    if (search.failed || !rt_outline_nearest(object, &lock->sight, &outline, &piece->error)) {
        return RT_PIECE_FAILED;
    }
    if (outline.angle > lock->cone) {
        return outline.angle < INFINITY ? RT_PIECE_OUTSIDE : RT_PIECE_HIDDEN;
    }
    if (rt_piece_try_point(&search, outline.point)) {
        search.best.angle = outline.angle;
    } else {
        look_past_cover(&search);
    }
    piece->angle = search.best.angle;
    return search.failed ? RT_PIECE_FAILED : piece->angle <= lock->cone ? RT_PIECE_FOUND : RT_PIECE_HIDDEN;
}
