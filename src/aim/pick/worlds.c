#include "aim/pick/worlds.h"

// A frame notes no more than these. Worlds are set up before what is in them, so theirs are among the first matrices.
#define MOST_STACKED 256
#define MOST_VIEWS 65536

#define ANY_DEPTH UINT32_MAX

// A 2D world that zooms with scale(s, s, 0) has no use for z, and must still have an inverse.
static RtMat4 with_depth(RtMat4 matrix) {
    if (matrix.m[8] == 0 && matrix.m[9] == 0 && matrix.m[10] == 0) {
        matrix.m[10] = 1;
    }
    return matrix;
}

static RtMat4 matrix_of(const RtPlacement *placement) {
    return with_depth(rt_mat4_from_floats((const float *)&placement->model));
}

// To within the rounding of floats, since a program may work a matrix out in doubles.
static bool are_same(const RtMat4 *a, const RtMat4 *b) {
    for (int i = 15; i >= 0; i--) { // the translation differs most often
        if (!(fabs(a->m[i] - b->m[i]) <= 3e-7 * (1 + fabs(a->m[i])))) {
            return false;
        }
    }
    return true;
}

static double difference(const RtMat4 *a, const RtMat4 *b) {
    double sum = 0;
    for (int i = 0; i < 16; i++) {
        sum += fabs(a->m[i] - b->m[i]);
    }
    return sum;
}

static bool same_step(RtMatrixStep a, RtMatrixStep b) {
    return a.edit == b.edit && a.depth == b.depth;
}

static uint32_t count_views(const RtWorldFrame *frame, uint64_t site) {
    return (uint32_t)(uintptr_t)rt_map_get(&frame->counts, site);
}

static const RtWorldOrigin *view_at(const RtWorldFrame *frame, uint64_t site, uint32_t ordinal) {
    uintptr_t place = (uintptr_t)rt_map_get(&frame->places, rt_hash(&ordinal, sizeof ordinal, site));
    return place > 0 ? &frame->views.items[place - 1] : NULL;
}

static const RtStackedMatrix *find_stacked(const RtWorldFrame *frame, const RtMat4 *matrix, uint32_t depth) {
    rt_array_each (stacked, &frame->stacked) {
        if ((depth == ANY_DEPTH || depth == stacked->step.depth) && are_same(&stacked->matrix, matrix)) {
            return stacked;
        }
    }
    return NULL;
}

// The one matrix on a frame's stacks that is the view's world. NULL if there is none, or it could be any of several.
static const RtStackedMatrix *identify(const RtWorldFrame *frame, const RtWorldOrigin *view) {
    const RtStackedMatrix *found = NULL;
    int count = 0;
    rt_array_each (stacked, &frame->stacked) {
        if (stacked->step.edit > 0 && are_same(&stacked->matrix, &view->matrix)) {
            if (view->is_model && same_step(stacked->step, view->step)) {
                return stacked;
            }
            found = stacked;
            count++;
        }
    }
    return count == 1 ? found : NULL;
}

// `stacked` is NULL for a line whose world is not known to be drawn under.
static void remember_step(RtWorlds *worlds, uint64_t site, const RtStackedMatrix *stacked) {
    RtMatrixStep *step = rt_map_get(&worlds->steps, site);
    if (!step) {
        step = rt_new(RtMatrixStep);
        rt_map_set(&worlds->steps, site, step);
    }
    *step = stacked ? stacked->step : (RtMatrixStep){.depth = ANY_DEPTH};
}

static void learn_steps(RtWorlds *worlds, const RtWorldFrame *frame) {
    rt_array_each (view, &frame->views) {
        if (view->ordinal == 0) {
            remember_step(worlds, view->site, count_views(frame, view->site) == 1 ? identify(frame, view) : NULL);
        }
    }
}

static void empty_frame(RtWorldFrame *frame, uint64_t serial) {
    frame->serial = serial;
    frame->views.count = frame->stacked.count = 0;
    rt_map_free(&frame->places, NULL);
    rt_map_free(&frame->counts, NULL);
}

void rt_worlds_follow(RtWorlds *worlds, const RtScene *scene) {
    if (worlds->current.serial == scene->current.serial) {
        return;
    }
    learn_steps(worlds, &worlds->current);
    if (worlds->current.serial == scene->finished.serial) {
        RtWorldFrame spare = worlds->finished;
        worlds->finished = worlds->current;
        worlds->current = spare;
    } else if (worlds->finished.serial != scene->finished.serial) {
        empty_frame(&worlds->finished, scene->finished.serial);
    }
    empty_frame(&worlds->current, scene->current.serial);
}

static void free_frame(RtWorldFrame *frame) {
    empty_frame(frame, 0);
    rt_array_free(&frame->views);
    rt_array_free(&frame->stacked);
}

void rt_worlds_free(RtWorlds *worlds) {
    free_frame(&worlds->current);
    free_frame(&worlds->finished);
    rt_map_free(&worlds->steps, free);
}

// Where the matrix that `placement` holds was made. pushMatrix only copies it upward.
static RtMatrixStep step_of(const RtScene *scene, const RtPlacement *placement) {
    while (placement > scene->placements && placement[-1].edit == placement->edit) {
        placement--;
    }
    return (RtMatrixStep){placement->edit, (uint32_t)(placement - scene->placements)};
}

void rt_worlds_note_stack(RtWorlds *worlds, const RtScene *scene) {
    RtWorldFrame *frame = &worlds->current;
    if (frame->stacked.count >= MOST_STACKED || !worlds->is_drawing) {
        return;
    }
    for (const RtPlacement *placement = scene->placements; placement <= scene->placement; placement++) {
        size_t count = frame->stacked.count;
        if (count == 0 || placement->edit > frame->stacked.items[count - 1].step.edit) {
            *rt_array_push(&frame->stacked) = (RtStackedMatrix){matrix_of(placement), step_of(scene, placement)};
        }
    }
}

RtWorldOrigin rt_worlds_note_view(RtWorlds *worlds, const RtScene *scene, RtMat4 matrix, uint64_t site) {
    RtWorldFrame *frame = &worlds->current;
    RtMat4 model = matrix_of(scene->placement);
    RtWorldOrigin view = {with_depth(matrix), site, count_views(frame, site), frame->serial, worlds->is_drawing};
    view.is_model = view.is_drawing && are_same(&view.matrix, &model);
    view.step = step_of(scene, scene->placement);
    // A drag may scroll the world before it takes a view, but the touch that began the drag saw it as it was drawn.
    const RtStackedMatrix *drawn = view.is_drawing ? NULL : identify(&worlds->finished, &view);
    if (drawn) {
        remember_step(worlds, site, drawn);
    }
    const RtWorldOrigin *latest = view.ordinal > 0 ? view_at(frame, site, view.ordinal - 1) : NULL;
    if (latest && are_same(&latest->matrix, &view.matrix)) {
        view.ordinal--;
    } else if (view.is_drawing && frame->views.count < MOST_VIEWS) {
        *rt_array_push(&frame->views) = view;
        rt_map_set(&frame->places, rt_hash(&view.ordinal, sizeof view.ordinal, site),
                   (void *)(uintptr_t)frame->views.count);
        rt_map_set(&frame->counts, site, (void *)(uintptr_t)(view.ordinal + 1));
    }
    return view;
}

// Of the views that the same line took in that frame: one with this very matrix, or else the one in the same place in
// their order, or else the most alike. NULL if it took none.
static const RtWorldOrigin *find_counterpart(const RtWorldFrame *frame, const RtWorldOrigin *view) {
    const RtWorldOrigin *in_order = view->is_drawing ? view_at(frame, view->site, view->ordinal) : NULL;
    if (in_order && are_same(&in_order->matrix, &view->matrix)) {
        return in_order;
    }
    const RtWorldOrigin *alike = NULL;
    double least = INFINITY;
    for (uint32_t i = count_views(frame, view->site); i-- > 0;) {
        const RtWorldOrigin *other = view_at(frame, view->site, i);
        double gap = difference(&other->matrix, &view->matrix);
        if (gap < least) {
            alike = other;
            least = gap;
        }
    }
    return in_order && !(alike && are_same(&alike->matrix, &view->matrix)) ? in_order : alike;
}

static const RtMat4 *find_matrix(const RtWorlds *worlds, const RtWorldOrigin *view) {
    const RtWorldFrame *frame = &worlds->finished;
    if (view->is_drawing && view->serial == frame->serial) {
        return &view->matrix;
    }
    // The usual case: each frame sets its world up, and takes a view of it.
    const RtWorldOrigin *counterpart = find_counterpart(frame, view);
    if (counterpart && counterpart->is_model && view->is_model && same_step(counterpart->step, view->step)) {
        return &counterpart->matrix;
    }
    const RtMatrixStep *known = rt_map_get(&worlds->steps, view->site);
    RtMatrixStep step = known ? *known : view->is_model ? view->step : (RtMatrixStep){.depth = ANY_DEPTH};
    // Has the world stayed where it was? The identity is no sign of that, since buttons and the like are drawn under
    // it.
    if (!are_same(&view->matrix, &rt_mat4_identity) &&
        find_stacked(frame, &view->matrix, view->is_drawing ? step.depth : ANY_DEPTH)) {
        return &view->matrix;
    }
    if (counterpart) {
        return &counterpart->matrix;
    }
    // That frame took no such view. Its world is the matrix that it made at the same step.
    rt_array_each (stacked, &frame->stacked) {
        if (same_step(stacked->step, step)) {
            return &stacked->matrix;
        }
    }
    return &view->matrix;
}

RtMat4 rt_worlds_find(const RtWorlds *worlds, const RtWorldOrigin *view) {
    const RtMat4 *matrix = find_matrix(worlds, view);
    RtMat4 inverse;
    return rt_mat4_invert_affine(matrix, &inverse) ? *matrix : view->matrix;
}
