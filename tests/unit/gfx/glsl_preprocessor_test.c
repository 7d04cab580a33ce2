#include "check.h"

#include "gfx/glsl/preprocessor.h"

// `expected` has a space after each lexeme.
static void expect_code(const char *source, const char *expected) {
    RtPreprocessor preprocessor;
    assert_true(rt_glsl_preprocess(source, &preprocessor));
    RtBuffer code = {0};
    rt_array_each (lexeme, &preprocessor.code) {
        rt_buffer_printf(&code, "%s ", lexeme->text);
    }
    assert_string_equal(rt_buffer_text(&code), expected);
    rt_array_free(&code);
    rt_glsl_preprocessor_free(&preprocessor);
}

static void expect_error(const char *source, int line, const char *message) {
    RtPreprocessor preprocessor;
    assert_false(rt_glsl_preprocess(source, &preprocessor));
    assert_int_equal(preprocessor.error_line, line);
    assert_contains(preprocessor.error.message, message);
    rt_glsl_preprocessor_free(&preprocessor);
}

TEST(macros_expand_as_in_c) {
    expect_code("#define A 1\nA\n#undef A\nA\n#define A 2\nA __LINE__", "1 A 2 6 ");
    expect_code("#define F(a, b) b - a\nF((1, 2), F(3, 4)) F", "4 - 3 - ( 1 , 2 ) F ");
    expect_code("#define F (a) a\n#define G() 5\nF G() G", "( a ) a 5 G ");
    expect_code("#define T SQUARE\n#define SQUARE(x) x * x\nT(\n3)", "3 * 3 ");
    expect_code("#define a b + a\n#define b a\n#define SAME(x) x\nSAME(a)", "a + a ");
    expect_code("#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)", "2 * 9 * g ");
    expect_code("#define N 3\n#define CAT(a, b) a ## b\n#define VEC(n) CAT(vec, n)\nVEC(N) CAT(x, N) CAT(, y) CAT(z,)",
                "vec3 xN y z ");
    expect_code("#define LONG 1 \\\n + 2 // comment\nLONG", "1 + 2 ");
}

TEST(conditions_choose_one_branch) {
    expect_code("#if 0\na\n#if 1\nb\n#else\n#junk\n#endif\n#elif 2 > 1\nc\n#elif 1\nd\n#else\ne\n#endif", "c ");
    expect_code("#ifdef GL_ES\na\n#endif\n#ifndef GL_ES\nb\n#endif", "a ");
    expect_code("#version 300 es\n__VERSION__", "300 ");
    static const char *const truths[] = {
        "1 + 2 * 3 == 7",        "(1 + 2) * 3 == 9",        "7 - 2 - 1 == 4",    "-7 / 2 == -3 && 7 % 4 == 3",
        "1 << 4 == 0x10",        "010 >> 1 == 4",           "!UNKNOWN",          "defined GL_ES && !defined(UNKNOWN)",
        "(6 & 3 | 8 ^ 1) == 11", "2 <= 2 && !(2 < 2) || 0", "~0 != 0 && 3 >= 3", "__VERSION__ == 100",
    };
    for (size_t i = 0; i < RT_COUNT(truths); i++) {
        char *source = rt_format("#if %s\nyes\n#endif\n#if !(%s)\nno\n#endif", truths[i], truths[i]);
        expect_code(source, "yes ");
        free(source);
    }
}

TEST(a_mistake_is_named_with_its_line) {
    expect_error("a\n#if 1\nb", 2, "#if has no #endif");
    expect_error("\n\n#else", 3, "#else has no #if");
    expect_error("#if 1.5\n#endif", 1, "not an expression of integers");
    expect_error("#if (1\n#endif", 1, "not an expression of integers");
    expect_error("#define F(a) a\n\nF(1, 2)", 3, "`F' takes 1 arguments, not 2");
    expect_error("#define F(a) a\nF(1", 2, "have no )");
    expect_error("#define\n", 1, "needs the name of a macro");
    expect_error("#include <x>", 1, "unknown directive #include <x>");
    expect_error("#ifdef GL_ES\n#error no, thanks\n#endif", 2, "#error no, thanks");
    expect_error("#define HASH #\nHASH define x", 2, "must start its line");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(macros_expand_as_in_c),
        cmocka_unit_test(conditions_choose_one_branch),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
