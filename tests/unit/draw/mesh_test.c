// Meshes drawn from C: indices, sampler settings, cube and depth textures, and what they cost.
#include "draw/fixture.h"

#include "draw/shapes.h"
#include "gfx/meshes/meshes.h"

static const char passing_vertex[] = "uniform mat4 modelViewProjection; attribute vec4 position;"
                                     "attribute vec2 texCoord; varying vec2 uv;"
                                     "void main() { uv = texCoord; gl_Position = modelViewProjection * position; }";

static int set_up(void **state) {
    *state = open_fixture(rt_window_gl_function);
    return 0;
}

static void draw(Fixture *f) {
    assert_true(rt_drawer_clear(&f->drawer, NULL));
    assert_true(f->shader.program ? rt_drawer_shaded_mesh(&f->drawer, &f->mesh, &f->shader, 1, NULL)
                                  : rt_drawer_mesh(&f->drawer, &f->mesh, NULL));
}

static const RtMeshSnapshot *last_snapshot(const Fixture *f) {
    const RtRecord *record = &f->drawer.scene->current;
    return (RtMeshSnapshot *)record->draws.items[record->draws.count - 1].snapshot;
}

TEST(indices_choose_the_triangles) {
    Fixture *f = *state;
    make_square(f, 1);
    const RtPixel white = {255, 255, 255, 255};
    draw(f);
    assert_pixel(f, 6, 1, white);
    assert_pixel(f, 1, 6, white);

    assert_true(rt_mesh_set_indices(&f->mesh, (const uint32_t[]){3, 0, 2, 1}, 4, NULL));
    draw(f);
    assert_pixel(f, 6, 1, black);
    assert_pixel(f, 1, 6, white);

    RtError error;
    assert_false(rt_mesh_set_indices(&f->mesh, (const uint32_t[]){0, 4, 1}, 3, &error));
    assert_contains(error.message, "index 4 is past the last of 4");

    assert_true(rt_mesh_set_indices(&f->mesh, NULL, 0, NULL));
    draw(f);
    assert_pixel(f, 6, 1, white);
    assert_pixel(f, 1, 6, black);
}

TEST(a_vertex_that_has_gone_since_it_was_indexed_is_at_the_origin) {
    Fixture *f = *state;
    make_square(f, 1);
    assert_true(rt_mesh_set_indices(&f->mesh, (const uint32_t[]){3, 1, 2}, 3, NULL));
    assert_true(rt_mesh_buffer_resize(f->mesh.buffers[RT_MESH_POSITIONS], 3, NULL));
    rt_scene_set_tag(f->drawer.scene, 1);
    draw(f);
    assert_pixel(f, 3, 1, ((RtPixel){255, 255, 255}));
    assert_pixel(f, 3, 6, black);
    assert_near(rt_block_at(last_snapshot(f)->geometry->positions, 0)[1], 0, 0);
}

TEST(the_record_has_plain_triangles_and_shares_them_until_an_edit) {
    Fixture *f = *state;
    make_square(f, 3);
    rt_scene_set_tag(f->drawer.scene, 1);
    draw(f);
    const RtMeshSnapshot *first = last_snapshot(f);
    assert_int_equal(first->geometry->triangle_count, 2);
    assert_memory_equal(rt_block_at(first->geometry->positions, 3), ((float[]){0, 0, 0, 8, 8, 0, 0, 8, 0}), 36);
    assert_memory_equal(rt_block_at(first->tex_coords, 5), ((float[]){0, 3}), 8);
    draw(f);
    assert_ptr_equal(last_snapshot(f), first);

    RtBlock **positions = &f->mesh.buffers[RT_MESH_POSITIONS]->block;
    assert_true(rt_block_edit(positions, NULL));
    rt_block_at(*positions, 3)[0] = 5;
    draw(f);
    assert_near(rt_block_at(last_snapshot(f)->geometry->positions, 5)[0], 5, 0);
    assert_near(rt_block_at(first->geometry->positions, 5)[0], 0, 0);
}

TEST(indexed_instances_are_drawn_and_recorded_without_indices) {
    Fixture *f = *state;
    make_square(f, 1);
    assert_true(rt_drawer_compile(&f->drawer,
                                  "uniform mat4 modelViewProjection; attribute vec4 position; attribute float shift;"
                                  "void main() { gl_Position = modelViewProjection *"
                                  "  vec4(position.x / 4.0 + shift, position.yzw); }",
                                  "void main() { gl_FragColor = vec4(0.0, 1.0, 0.0, 1.0); }", &f->shader, NULL));
    assert_true(rt_mesh_add_custom_buffers(&f->mesh, f->shader.program, NULL));
    RtMeshBuffer *shifts = rt_mesh_find_buffer(&f->mesh, "shift");
    shifts->instanced = true;
    assert_true(rt_mesh_buffer_resize(shifts, 2, NULL));
    shifts->block->values[1] = 5;
    rt_scene_set_tag(f->drawer.scene, 1);
    assert_true(rt_drawer_shaded_mesh(&f->drawer, &f->mesh, &f->shader, 2, NULL));
    for (int x = 0; x < SIDE; x++) {
        assert_pixel(f, x, 4, x < 2 || x == 5 || x == 6 ? green : black);
    }
    const RtMeshShading *shading = last_snapshot(f)->shading;
    assert_null(shading->indices);
    assert_int_equal(shading->vertex_count, 6);
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(shading->inputs[i].block->count, shading->inputs[i].instanced ? 2 : 6);
    }
}

TEST(a_draw_that_keeps_depth_hides_nothing_later) {
    Fixture *f = *state;
    RtScene *scene = f->drawer.scene;
    make_square(f, 1);
    assert_true(rt_drawer_compile(&f->drawer, passing_vertex,
                                  "uniform mat3 inks; void main() { gl_FragColor = vec4(inks[2], 1.0); }", &f->shader,
                                  NULL));
    f->shader.values->values[7] = 1;
    RtMeshShading shading = {.shader = f->shader, .instances = 1, .keeps_depth = true};
    rt_mesh_find_inputs(&f->mesh, &shading);
    assert_true(rt_canvas_shaded_mesh(f->drawer.canvas, scene, &f->mesh, &shading, NULL));
    rt_scene_translate(scene, 0, 0, -2);
    assert_true(rt_drawer_rect(&f->drawer, &(RtBox){0, 0, 4, 8}, NULL));
    rt_scene_translate(scene, 0, 0, -2);
    assert_true(rt_canvas_shaded_mesh(f->drawer.canvas, scene, &f->mesh, &shading, NULL));
    assert_pixel(f, 2, 4, ((RtPixel){255, 255, 255}));
    assert_pixel(f, 6, 4, green);
}

TEST(a_source_that_does_not_compile_says_where) {
    Fixture *f = *state;
    RtError error;
    assert_false(
        rt_drawer_compile(&f->drawer, passing_vertex, "\nvoid main() { gl_FragColor = ink; }", &f->shader, &error));
    assert_contains(error.message, "fragment shader, line 2");
    assert_null(f->shader.program);
}

// Three texels, and one to each pixel.
TEST(each_axis_wraps_as_its_sampler_says_at_any_size) {
    Fixture *f = *state;
    static const char *const expected[] = {
        [RT_WRAP_DEFAULT] = "01222222",
        [RT_WRAP_REPEAT] = "01201201",
        [RT_WRAP_CLAMP] = "01222222",
        [RT_WRAP_MIRROR] = "01221001",
    };
    make_square(f, SIDE / 3.0f);
    RtImage *image = make_texture(f, 3, 3, RT_IMAGE_RGBA);
    for (int i = 0; i < 9; i++) {
        image->pixels[i] = (RtPixel){(uint8_t)(i % 3 * 100), (uint8_t)(i / 3 * 100), 0, 255};
    }
    for (uint8_t u = 0; u < 4; u++) {
        for (uint8_t v = 0; v < 4; v++) {
            f->mesh.sampler = (RtSampler){u, v, RT_FILTER_NEAREST, RT_FILTER_NEAREST};
            draw(f);
            for (int i = 0; i < SIDE; i++) {
                assert_pixel(f, i, i, ((RtPixel){(expected[u][i] - '0') * 100, (expected[v][i] - '0') * 100}));
                assert_int_equal(rt_sampler_texel(u, image, (i + 0.5) / 3, 3), expected[u][i] - '0');
            }
        }
    }
    assert_int_equal(rt_sampler_texel(RT_WRAP_MIRROR, image, -0.5 / 3, 3), 0);
    assert_int_equal(rt_sampler_texel(RT_WRAP_REPEAT, image, -0.5 / 3, 3), 2);
}

// The centre of pixel 3 is 3/8 of the way from one texel's centre to the other's.
TEST(a_filter_overrides_the_style) {
    Fixture *f = *state;
    make_square(f, 1);
    RtImage *image = make_texture(f, 2, 1, RT_IMAGE_RGBA);
    image->pixels[0] = black;
    image->pixels[1] = red;
    f->mesh.sampler.magnify = RT_FILTER_NEAREST;
    draw(f);
    assert_pixel(f, 3, 3, black);
    f->drawer.scene->style->smooth = false;
    f->mesh.sampler.magnify = RT_FILTER_LINEAR;
    draw(f);
    assert_pixel(f, 3, 3, ((RtPixel){96}));
}

// A pixel covers 8 by 8 texels, of which one column is lit.
TEST(mipmaps_average_what_a_pixel_covers_and_follow_edits) {
    Fixture *f = *state;
    make_square(f, SIDE);
    RtImage *image = make_texture(f, 8, 8, RT_IMAGE_RGBA);
    rt_image_fill(image, rt_image_bounds(image), black);
    rt_image_fill(image, (RtPixelRect){0, 0, 1, 8}, red);
    draw(f);
    assert_pixel(f, 2, 2, black);
    f->mesh.sampler.minify = RT_FILTER_MIPMAP;
    draw(f);
    assert_pixel(f, 2, 2, ((RtPixel){32}));
    rt_image_fill(image, (RtPixelRect){0, 0, 2, 8}, green);
    draw(f);
    assert_pixel(f, 2, 2, ((RtPixel){0, 64}));
}

static RtImage *sample_with(Fixture *f, const char *fragment, int width, int height, RtTextureKind kind) {
    make_square(f, 1);
    assert_true(rt_drawer_compile(&f->drawer, passing_vertex, fragment, &f->shader, NULL));
    f->shader.sampler_settings[0].kind = kind;
    return f->shader.samplers[0] = rt_image_create(width, height, 1, RT_IMAGE_RGBA, &f->budget, NULL);
}

TEST(a_cube_shows_the_face_that_a_direction_points_at) {
    Fixture *f = *state;
    RtImage *faces = sample_with(f,
                                 "uniform samplerCube sky; uniform vec3 way;"
                                 "void main() { gl_FragColor = textureCube(sky, way); }",
                                 3, 18, RT_TEXTURE_CUBE);
    for (int face = 0; face < 6; face++) {
        rt_image_fill(faces, (RtPixelRect){0, 3 * face, 3, 3}, (RtPixel){(uint8_t)(40 * face + 20), 0, 0, 255});
    }
    float *way = f->shader.values->values;
    for (int face = 0; face < 6; face++) {
        memset(way, 0, sizeof(vec3));
        way[face / 2] = face % 2 ? -1 : 1;
        draw(f);
        assert_pixel(f, 4, 4, ((RtPixel){40 * face + 20}));
    }
    // On the face -z, t = 0 is toward +y.
    rt_image_fill(faces, (RtPixelRect){0, 15, 3, 1}, blue);
    way[1] = 2 / 3.0f;
    draw(f);
    assert_pixel(f, 4, 4, blue);
}

// The flat projection sees z from -10 to 10, so z = 5 is three quarters of the way to the near plane.
TEST(a_depth_texture_holds_what_was_drawn_into_its_image) {
    Fixture *f = *state;
    RtScene *scene = f->drawer.scene;
    RtImage *image = sample_with(f,
                                 "uniform sampler2D depths; varying vec2 uv; void main() {"
                                 "gl_FragColor = vec4(texture2D(depths, uv).r, 0.0, 0.0, 1.0); }",
                                 SIDE, SIDE, RT_TEXTURE_DEPTH);
    draw(f);
    assert_pixel(f, 1, 1, black);

    rt_scene_set_target(scene, image, true);
    rt_scene_translate(scene, 0, 0, 5);
    assert_true(rt_drawer_rect(&f->drawer, &(RtBox){0, 0, 4, 4}, NULL));
    rt_scene_translate(scene, 0, 0, -11);
    assert_true(rt_drawer_rect(&f->drawer, &(RtBox){0, 0, 8, 4}, NULL));
    rt_scene_set_target(scene, NULL, true);
    draw(f);
    assert_pixel(f, 1, 1, ((RtPixel){191}));
    assert_pixel(f, 6, 1, ((RtPixel){51}));
    assert_pixel(f, 1, 6, black);
}

TEST(the_drivers_copy_of_a_mesh_counts_toward_the_budget) {
    Fixture *f = *state;
    assert_true(rt_mesh_buffer_resize(f->mesh.buffers[RT_MESH_POSITIONS], 30000, NULL));
    draw(f);
    assert_true(rt_mesh_buffer_resize(f->mesh.buffers[RT_MESH_POSITIONS], 90000, NULL));
    size_t before = f->budget.used;
    f->budget.limit = before + 700000;
    assert_false(rt_drawer_mesh(&f->drawer, &f->mesh, NULL));
    f->budget.limit = before + 720000;
    assert_true(rt_drawer_mesh(&f->drawer, &f->mesh, NULL));
    assert_int_equal(f->budget.used - before, 60000 * sizeof(vec3));
}

TEST(the_view_counts_toward_the_budget) {
    Fixture *f = *state;
    assert_true(rt_drawer_resize(&f->drawer, 500, 200, 1, NULL));
    assert_in_range(f->budget.used, 400000, 410000);
    f->budget.limit = 1000000;
    RtError error;
    assert_false(rt_drawer_resize(&f->drawer, 500, 200, 2, &error));
    assert_contains(error.message, "a view of 1000 by 400 pixels");
    assert_near(f->drawer.scene->scale, 1, 0);
    assert_true(rt_drawer_resize(&f->drawer, 500, 400, 1, NULL));
}

#define RENDERING(test) cmocka_unit_test_setup_teardown(test, set_up, close_fixture)

int main(void) {
    const struct CMUnitTest tests[] = {
        RENDERING(indices_choose_the_triangles),
        RENDERING(a_vertex_that_has_gone_since_it_was_indexed_is_at_the_origin),
        RENDERING(the_record_has_plain_triangles_and_shares_them_until_an_edit),
        RENDERING(indexed_instances_are_drawn_and_recorded_without_indices),
        RENDERING(a_draw_that_keeps_depth_hides_nothing_later),
        RENDERING(a_source_that_does_not_compile_says_where),
        RENDERING(each_axis_wraps_as_its_sampler_says_at_any_size),
        RENDERING(a_filter_overrides_the_style),
        RENDERING(mipmaps_average_what_a_pixel_covers_and_follow_edits),
        RENDERING(a_cube_shows_the_face_that_a_direction_points_at),
        RENDERING(a_depth_texture_holds_what_was_drawn_into_its_image),
        RENDERING(the_drivers_copy_of_a_mesh_counts_toward_the_budget),
        RENDERING(the_view_counts_toward_the_budget),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
