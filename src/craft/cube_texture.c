#include "craft/cube_texture.h"

#include "gfx/canvas.h"

#define LARGEST_FACE (RT_LARGEST_IMAGE / 8)

typedef struct View {
    RtImage *image;
    RtPixelRect area;
} View;

// OpenGL's faces run +x, -x, +y, -y, +z, -z, have their first row at the top, and are as seen from outside. So each is
// a view turned half round.
static RtImage *assemble(const View views[RT_CUBE_FACES], RtBudget *budget, RtError *error) {
    static const int face_of_view[RT_CUBE_FACES] = {1, 0, 3, 2, 4, 5};
    int side = 1;
    for (int i = 0; i < RT_CUBE_FACES; i++) {
        side = rt_min(rt_max(side, rt_max(views[i].area.width, views[i].area.height)), LARGEST_FACE);
    }
    RtImage *cube = rt_image_create(side, RT_CUBE_FACES * side, 1, RT_IMAGE_RGBA, budget, error);
    if (!cube) {
        return NULL;
    }
    for (int i = 0; i < RT_CUBE_FACES; i++) {
        RtPixelRect area = views[i].area;
        if (rt_pixel_rect_is_empty(area)) {
            continue;
        }
        rt_image_fetch(views[i].image);
        for (int y = 0; y < side; y++) {
            const RtPixel *from = rt_image_at(views[i].image, area.x, area.y + (2 * y + 1) * area.height / (2 * side));
            RtPixel *to = rt_image_at(cube, side - 1, (face_of_view[i] + 1) * side - 1 - y);
            for (int x = 0; x < side; x++) {
                to[-x] = from[(2 * x + 1) * area.width / (2 * side)];
            }
        }
    }
    rt_image_mark_edited(cube, rt_image_bounds(cube));
    return cube;
}

RtImage *rt_cube_from_views(RtImage *const views[RT_CUBE_FACES], RtBudget *budget, RtError *error) {
    View whole[RT_CUBE_FACES];
    for (int i = 0; i < RT_CUBE_FACES; i++) {
        whole[i] = (View){views[i], views[i] ? rt_image_bounds(views[i]) : (RtPixelRect){0}};
    }
    return assemble(whole, budget, error);
}

RtImage *rt_cube_from_cross(RtImage *cross, RtBudget *budget, RtError *error) {
    static const int cells[RT_CUBE_FACES][2] = {{2, 1}, {0, 1}, {1, 0}, {1, 2}, {1, 1}, {3, 1}};
    int width = cross ? cross->width / 4 : 0, height = cross ? cross->height / 3 : 0;
    View views[RT_CUBE_FACES];
    for (int i = 0; i < RT_CUBE_FACES; i++) {
        views[i] = (View){cross, {cells[i][0] * width, cells[i][1] * height, width, height}};
    }
    return assemble(views, budget, error);
}
