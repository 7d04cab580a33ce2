// A drawer with a screen of 8 by 8 pixels, for tests that render. RETICLE_GL chooses the kind of context.
#pragma once
#include "check.h"

#include "draw/mesh.h"
#include "gfx/screen.h"
#include "platform/window.h"

#define SIDE 8

static const RtPixel black = {0, 0, 0, 255}, red = {255, 0, 0, 255}, green = {0, 255, 0, 255}, blue = {0, 0, 255, 255};

typedef struct Fixture {
    RtWindow *window;
    RtGfx *gfx;
    RtBudget budget;
    RtDrawer drawer;
    RtMesh mesh;
    RtShader shader;
} Fixture;

static inline Fixture *open_fixture(RtGlLoader loader) {
    Fixture *f = rt_new(Fixture);
    RtError error;
    f->window =
        rt_window_open(&(RtWindowOptions){.title = "", .width = SIDE, .height = SIDE, .headless = true}, &error);
    assert_non_null(f->window);
    f->gfx = rt_gfx_create(loader, rt_window_is_es(f->window), &error);
    f->budget.limit = 64 << 20;
    assert_true(rt_drawer_init(&f->drawer, f->gfx, rt_scene_create(SIDE, SIDE, 1, &f->budget), false, &error));
    assert_true(rt_mesh_init(&f->mesh, &f->budget, &error));
    f->drawer.scene->style->fill = (vec4s){{255, 255, 255, 255}};
    return f;
}

// Checks that all that was charged has been given back.
static inline int close_fixture(void **state) {
    Fixture *f = *state;
    rt_mesh_free(&f->mesh);
    rt_shader_clear(&f->shader);
    rt_drawer_free(&f->drawer);
    rt_gfx_destroy(f->gfx);
    rt_window_close(f->window);
    size_t used = f->budget.used;
    free(f);
    assert_int_equal(used, 0);
    return 0;
}

#define assert_pixel(f, x, y, expected)                                                                                \
    do {                                                                                                               \
        RtPixel seen_;                                                                                                 \
        RtPixel wanted_ = expected;                                                                                    \
        rt_canvas_read((f)->drawer.canvas, (RtPixelRect){x, y, 1, 1}, &seen_);                                         \
        assert_near(seen_.r, wanted_.r, 2);                                                                            \
        assert_near(seen_.g, wanted_.g, 2);                                                                            \
        assert_near(seen_.b, wanted_.b, 2);                                                                            \
    } while (0)

// Makes the mesh four vertices and two triangles that cover the screen, with texture coordinates from 0 to `reach`.
static inline void make_square(Fixture *f, float reach) {
    const float positions[] = {0, 0, 0, SIDE, 0, 0, SIDE, SIDE, 0, 0, SIDE, 0};
    const float tex_coords[] = {0, 0, reach, 0, reach, reach, 0, reach};
    assert_true(rt_mesh_set(&f->mesh, RT_MESH_POSITIONS, positions, 4, NULL));
    assert_true(rt_mesh_set(&f->mesh, RT_MESH_TEX_COORDS, tex_coords, 4, NULL));
    assert_true(rt_mesh_set_indices(&f->mesh, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 6, NULL));
}

// A new image, which the mesh holds as its texture.
static inline RtImage *make_texture(Fixture *f, int width, int height, RtImageFormat format) {
    RtImage *image = rt_image_create(width, height, 1, format, &f->budget, NULL);
    rt_mesh_set_texture(&f->mesh, image);
    rt_image_release(image);
    return image;
}
