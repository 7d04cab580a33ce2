#include "base/escape.h"
#include "check.h"

static void expect_escaped(const char *text, bool keep_colours, const char *expected) {
    RtBuffer escaped = {0};
    rt_escape_controls(&escaped, text, strlen(text), keep_colours);
    assert_string_equal(rt_buffer_text(&escaped), expected);
    rt_array_free(&escaped);
}

TEST(text_passes_unchanged) {
    expect_escaped("a\tb\nc\r\nÛ ě 字 🎯", false, "a\tb\nc\r\nÛ ě 字 🎯");
}

TEST(controls_are_spelt_out) {
    expect_escaped("\033]0;x\a\b\r\177", true, "\\x1b]0;x\\x07\\x08\\x0d\\x7f");
    expect_escaped("\xc2\x9bJ \x9bJ", true, "\\u{9b}J \\x9bJ");
}

TEST(a_malformed_sequence_hides_no_control) {
    expect_escaped("\xc0\x9b \xe0\x82\x9b \xe2\x9b", true, "\\xc0\\x9b \\xe0\\x82\\x9b \\xe2\\x9b");
}

TEST(only_whole_colour_codes_are_kept) {
    expect_escaped("\033[1;38:5:9mx\033[m", true, "\033[1;38:5:9mx\033[m");
    expect_escaped("\033[>4m\033[2J\033[3", true, "\\x1b[>4m\\x1b[2J\\x1b[3");
    expect_escaped("\033[31m", false, "\\x1b[31m");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_passes_unchanged),
        cmocka_unit_test(controls_are_spelt_out),
        cmocka_unit_test(a_malformed_sequence_hides_no_control),
        cmocka_unit_test(only_whole_colour_codes_are_kept),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
