// Whether drivers accept the translations is tested in tests/pictures/shaders.
#include "check.h"

#include "gfx/glsl/glsl.h"

static const RtGlslTarget desktop = {0};
static const RtGlslTarget es = {.es = true};

static RtGlsl translate(const char *source, RtShaderStage stage, RtGlslTarget target) {
    RtGlsl glsl;
    assert_true(rt_glsl_translate(source, stage, target, &glsl, NULL));
    return glsl;
}

static void expect_output(const char *source, RtShaderStage stage, RtGlslTarget target, const char *part) {
    RtGlsl glsl = translate(source, stage, target);
    assert_contains(rt_buffer_text(&glsl.text), part);
    rt_glsl_free(&glsl);
}

static bool is_predictable(const char *source, RtShaderStage stage) {
    RtGlsl glsl = translate(source, stage, desktop);
    bool predictable = glsl.predictable;
    rt_glsl_free(&glsl);
    return predictable;
}

static bool vertex_main_is_predictable(const char *body) {
    char *source = rt_format("uniform mat4 modelViewProjection; attribute vec4 position; void main() { %s }", body);
    bool predictable = is_predictable(source, RT_VERTEX_STAGE);
    free(source);
    return predictable;
}

// The line of the translation that holds `part`, from 1.
static int line_holding(const RtGlsl *glsl, const char *part) {
    const char *text = rt_buffer_text(&glsl->text);
    int line = 1;
    for (const char *at = strstr(text, part); at > text; at--) {
        line += at[-1] == '\n';
    }
    return line;
}

TEST(the_version_comes_first_whatever_the_source_says) {
    RtGlsl glsl = translate("\n\n  #version 300 es\nvoid main() {}", RT_VERTEX_STAGE, desktop);
    assert_true(rt_starts_with(rt_buffer_text(&glsl.text), "#version 330 core\n"));
    assert_null(strstr(rt_buffer_text(&glsl.text), "300 es"));
    rt_glsl_free(&glsl);

    glsl = translate("void main() {}\n#extension GL_OES_standard_derivatives : enable", RT_FRAGMENT_STAGE, es);
    assert_true(rt_starts_with(rt_buffer_text(&glsl.text), "#version 300 es\n"));
    assert_null(strstr(rt_buffer_text(&glsl.text), "#extension"));
    rt_glsl_free(&glsl);
}

TEST(qualifiers_follow_the_stage) {
    expect_output("attribute vec2 a; varying vec2 v;", RT_VERTEX_STAGE, desktop, "in vec2 a; out vec2 v;");
    expect_output("varying vec2 v;", RT_FRAGMENT_STAGE, desktop, "in vec2 v;");
}

TEST(a_variable_called_texture_does_not_hide_the_function) {
    const char *source = "uniform sampler2D texture; void main() { vec4 sample = texture2D(texture, uv); }";
    expect_output(source, RT_FRAGMENT_STAGE, desktop, "vec4 rtU_sample = texture(rtU_texture, uv);");
}

TEST(words_in_comments_and_longer_names_are_left_alone) {
    expect_output("float a /* varying */ = texture2Dx; // attribute", RT_VERTEX_STAGE, desktop, "a = texture2Dx;\n");
}

TEST(a_global_set_from_a_uniform_waits_for_main_on_es) {
    expect_output("uniform float u; float half_u = u / 2.0;", RT_FRAGMENT_STAGE, es,
                  "float half_u; void rtE_initialize0() { half_u = u / 2.0; }");
}

TEST(unset_variables_are_zero_but_members_stay_bare) {
    expect_output("void f() { vec3 a, b = g(1, c); }", RT_VERTEX_STAGE, desktop, "vec3 a = vec3(0), b = g(1, c);");
    expect_output("struct S { vec3 a; };", RT_VERTEX_STAGE, desktop, "struct S { vec3 a; };");
}

TEST(declarations_are_known_even_if_unused) {
    RtGlsl glsl = translate("#define LIGHTS 5\nattribute highp vec3 a, b; attribute mat4 m;\n"
                            "uniform vec4 lights[LIGHTS]; uniform float one, weights[3];",
                            RT_VERTEX_STAGE, desktop);
    assert_int_equal(glsl.attributes.count, 3);
    assert_string_equal(glsl.attributes.items[1].name, "b");
    assert_int_equal(glsl.attributes.items[1].size, 3);
    assert_int_equal(glsl.attributes.items[2].size, 16);
    assert_int_equal(glsl.arrays.count, 2);
    assert_int_equal(glsl.arrays.items[0].size, 5);
    assert_string_equal(glsl.arrays.items[1].name, "weights");
    assert_int_equal(glsl.arrays.items[1].size, 3);
    rt_glsl_free(&glsl);
}

TEST(only_the_plain_transform_is_predictable) {
    assert_true(vertex_main_is_predictable("gl_Position=modelViewProjection*position;"));
    assert_true(vertex_main_is_predictable("gl_Position = modelViewProjection * vec4(position.xyz, 1.0);"));
    assert_false(vertex_main_is_predictable("gl_Position = modelViewProjection * position + shift;"));
    assert_false(vertex_main_is_predictable("gl_Position = modelViewProjection * position; gl_Position.x += 1.0;"));
    assert_false(vertex_main_is_predictable("vec4 position = moved(); gl_Position = modelViewProjection * position;"));
    assert_false(vertex_main_is_predictable(""));

    assert_true(is_predictable("void main() { /* discard; */ }", RT_FRAGMENT_STAGE));
    assert_false(is_predictable("#define CUT discard\nvoid main() { CUT; }", RT_FRAGMENT_STAGE));
}

TEST(each_drivers_log_leads_to_the_sources_own_line_and_names) {
    RtGlsl glsl = translate("// one\r\n/* two\nthree */\n\nfloat sample = oops;\n", RT_FRAGMENT_STAGE, desktop);
    static const char *const places[][2] = {{"0:", "(7): error: "}, {"ERROR: 0:", ": "}, {"0(", ") : "}};
    int line = line_holding(&glsl, "oops");
    for (size_t i = 0; i < RT_COUNT(places); i++) {
        char *log = rt_format("0:1(1): warning: unused\n%s%d%s`rtU_sample' is bad\n0:%d(9): error: and so on\n",
                              places[i][0], line, places[i][1], line);
        RtProgramErrors errors = {0};
        rt_glsl_read_log(&glsl, log, &errors);
        assert_int_equal(errors.count, 1);
        assert_int_equal(errors.items[0].line, 5);
        assert_string_equal(errors.items[0].message, "`sample' is bad");
        rt_program_errors_free(&errors);
        free(log);
    }
    rt_glsl_free(&glsl);
}

static void expect_refusal(const char *source, const char *reason) {
    RtGlsl glsl;
    RtError error;
    assert_false(rt_glsl_translate(source, RT_VERTEX_STAGE, desktop, &glsl, &error));
    assert_contains(error.message, reason);
    rt_glsl_free(&glsl);
}

TEST(deep_nesting_never_reaches_the_driver) {
    char source[1001] = "";
    memset(source, '(', sizeof source - 1);
    expect_refusal(source, "line 1 is nested more than 200 deep");
}

#define TENFOLD_MACROS                                                                                                 \
    "#define TEN(x) x x x x x x x x x x\n"                                                                             \
    "#define HUNDRED(x) TEN(TEN(x))\n"                                                                                 \
    "#define A HUNDRED(i++;)\n"                                                                                        \
    "#define B HUNDRED(A)\n"                                                                                           \
    "#define C HUNDRED(B)\n"

TEST(macros_that_multiply_never_reach_the_driver) {
    expect_output(TENFOLD_MACROS "void main() { B }", RT_VERTEX_STAGE, desktop, "i++; i++;");
    expect_refusal(TENFOLD_MACROS "void main() { C }", "macros expand to more than 1048576 tokens");
    expect_refusal(TENFOLD_MACROS "void main() { HUNDRED(HUNDRED(HUNDRED(i++;))) }", "macros expand");
    expect_output("#define a b + a\n#define b a\nfloat x = a;", RT_VERTEX_STAGE, desktop, "x = a + a ;");
}

TEST(huge_arrays_never_reach_the_driver) {
    expect_output("#define FAR 1000000\nfloat a[65536];", RT_VERTEX_STAGE, desktop, "a[65536];");
    expect_refusal("float a[65537];", "line 1 has an array of more than 65536 elements");
    expect_refusal("#define N 0x1000000\nvec4 a[N];", "line 2 has an array");
    expect_refusal("const int n = 100000000; vec4 a[n];", "line 1 has an array");
}

TEST(any_jumble_of_tokens_translates_with_a_line_for_each_line) {
    static const char *const pieces[] = {
        "uniform ",    "attribute ", "precision ", "highp ",  "float ",   "a",    "texture",     "out ", "#",
        "version 300", "if ",        "else",       "endif",   "define ",  "\n",   "\\\n",        "/*",   "*/",
        "//",          "(",          ")",          "[",       "]",        "{",    "}",           ";",    ",",
        "=",           "1.",         "\xC2",       "struct ", "position", "main", "gl_Position",
    };
    size_t count = RT_COUNT(pieces);
    uint64_t seed = 1;
    for (int round = 0; round < 3000; round++) {
        RtBuffer source = {0};
        for (int i = 0; i < round % 40; i++) {
            rt_buffer_printf(&source, "%s", pieces[(int)random_between(&seed, 0, (double)count)]);
        }
        RtGlsl glsl;
        bool translated = rt_glsl_translate(rt_buffer_text(&source), (RtShaderStage)(round % 2),
                                            round % 3 ? es : desktop, &glsl, NULL);
        assert_int_equal(translated, glsl.error_line == 0);
        size_t newlines = 0;
        rt_array_each (character, &glsl.text) {
            newlines += *character == '\n';
        }
        assert_int_equal(glsl.lines.count, newlines + translated);
        rt_glsl_free(&glsl);
        rt_array_free(&source);
    }
}

TEST(main_follows_every_output_as_firefox_needs) {
    RtGlsl glsl = translate("void main() {}\nvarying vec2 late;", RT_VERTEX_STAGE, es);
    assert_true(line_holding(&glsl, "void main(") > line_holding(&glsl, "vec2 late"));
    rt_glsl_free(&glsl);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_version_comes_first_whatever_the_source_says),
        cmocka_unit_test(main_follows_every_output_as_firefox_needs),
        cmocka_unit_test(qualifiers_follow_the_stage),
        cmocka_unit_test(a_variable_called_texture_does_not_hide_the_function),
        cmocka_unit_test(words_in_comments_and_longer_names_are_left_alone),
        cmocka_unit_test(a_global_set_from_a_uniform_waits_for_main_on_es),
        cmocka_unit_test(unset_variables_are_zero_but_members_stay_bare),
        cmocka_unit_test(declarations_are_known_even_if_unused),
        cmocka_unit_test(only_the_plain_transform_is_predictable),
        cmocka_unit_test(each_drivers_log_leads_to_the_sources_own_line_and_names),
        cmocka_unit_test(deep_nesting_never_reaches_the_driver),
        cmocka_unit_test(macros_that_multiply_never_reach_the_driver),
        cmocka_unit_test(huge_arrays_never_reach_the_driver),
        cmocka_unit_test(any_jumble_of_tokens_translates_with_a_line_for_each_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
