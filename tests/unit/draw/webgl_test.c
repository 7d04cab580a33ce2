// The renderer on an OpenGL ES driver that is dressed as WebGL 2: it gives a browser's version, and objects to what a
// browser lacks.
#include "draw/fixture.h"

#include "draw/shapes.h"
#include "gfx/buffers.h"

#include <stdlib.h>

#define REAL(type, name) ((type)rt_window_gl_function(#name))

static GLenum first_bindings[1024]; // by buffer name

static void missing(void) {
    fail_msg("WebGL lacks that function");
}

static const GLubyte *get_string(GLenum name) {
    return name == GL_VERSION ? (const GLubyte *)"OpenGL ES 3.0 (WebGL 2.0)"
                              : REAL(PFNGLGETSTRINGPROC, glGetString)(name);
}

static void bind_buffer(GLenum binding, GLuint name) {
    assert_in_range(name, 0, RT_COUNT(first_bindings) - 1);
    first_bindings[name] = first_bindings[name] ? first_bindings[name] : binding;
    assert_int_equal(first_bindings[name] == GL_ELEMENT_ARRAY_BUFFER, binding == GL_ELEMENT_ARRAY_BUFFER);
    REAL(PFNGLBINDBUFFERPROC, glBindBuffer)(binding, name);
}

static void set_texture_parameter(GLenum binding, GLenum name, GLint value) {
    assert_not_in_range(name, GL_TEXTURE_SWIZZLE_R, GL_TEXTURE_SWIZZLE_A);
    REAL(PFNGLTEXPARAMETERIPROC, glTexParameteri)(binding, name, value);
}

static void *load_as_webgl(const char *name) {
    static const struct {
        const char *name;
        void *function;
    } replaced[] = {
        {"glGetString", get_string},
        {"glBindBuffer", bind_buffer},
        {"glTexParameteri", set_texture_parameter},
        {"glMapBufferRange", missing},
        {"glFlushMappedBufferRange", missing},
        {"glUnmapBuffer", missing},
        {"glFenceSync", missing},
        {"glClientWaitSync", missing},
        {"glDeleteSync", missing},
        {"glFramebufferParameteriMESA", missing},
    };
    for (size_t i = 0; i < RT_COUNT(replaced); i++) {
        if (strcmp(name, replaced[i].name) == 0) {
            return replaced[i].function;
        }
    }
    return rt_window_gl_function(name);
}

static int set_up(void **state) {
    setenv("RETICLE_GL", "es", 1);
    memset(first_bindings, 0, sizeof first_bindings);
    *state = open_fixture(load_as_webgl);
    return 0;
}

static void fill_rect(Fixture *f, RtPixel color, RtBox box) {
    f->drawer.scene->style->smooth = false;
    f->drawer.scene->style->fill = (vec4s){{color.r, color.g, color.b, color.a}};
    assert_true(rt_drawer_rect(&f->drawer, &box, NULL));
}

TEST(quads_go_round_the_buffers_frame_after_frame) {
    Fixture *f = *state;
    assert_true(rt_gfx_is_webgl(f->gfx));
    for (int frame = 0; frame < 5; frame++) {
        rt_drawer_begin_frame(&f->drawer);
        assert_true(rt_drawer_clear(&f->drawer, NULL));
        fill_rect(f, red, (RtBox){(float)frame, 0, 1, 1});
        rt_canvas_flush(f->drawer.canvas);
        for (int i = 0; i < 17000; i++) {
            fill_rect(f, green, (RtBox){(float)frame, 1, 1, 1});
        }
        fill_rect(f, blue, (RtBox){(float)frame, 2, 1, 1});
        rt_drawer_finish_frame(&f->drawer);
        for (int x = 0; x < SIDE; x++) {
            assert_pixel(f, x, 0, x == frame ? red : black);
            assert_pixel(f, x, 1, x == frame ? green : black);
            assert_pixel(f, x, 2, x == frame ? blue : black);
        }
    }
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

TEST(an_indexed_mesh_shows_only_the_channel_that_its_texture_has) {
    Fixture *f = *state;
    make_square(f, 1);
    RtImage *image = make_texture(f, SIDE, SIDE, RT_IMAGE_R8);
    rt_scene_set_target(f->drawer.scene, image, false);
    fill_rect(f, (RtPixel){200, 255, 255, 102}, (RtBox){0, 0, 4, 8});
    rt_scene_set_target(f->drawer.scene, NULL, true);
    fill_rect(f, (RtPixel){255, 255, 255, 255}, (RtBox){0, 0, 8, 8});
    assert_pixel(f, 6, 1, ((RtPixel){255, 255, 255}));
    assert_true(rt_drawer_mesh(&f->drawer, &f->mesh, NULL));
    assert_pixel(f, 1, 1, ((RtPixel){80}));
    assert_pixel(f, 6, 1, black);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(quads_go_round_the_buffers_frame_after_frame, set_up, close_fixture),
        cmocka_unit_test_setup_teardown(an_indexed_mesh_shows_only_the_channel_that_its_texture_has, set_up,
                                        close_fixture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
