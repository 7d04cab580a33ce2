#include "base/str.h"
#include "check.h"
#include "files/encoding.h"
#include "source/modules.h"
#include "source/order.h"
#include "source/repair.h"

static RtTabTexts split(const char *text) {
    RtTabTexts tabs = {0};
    rt_split_tabs("game.lua", text, strlen(text), &tabs);
    return tabs;
}

// Frees `tabs`.
static void assert_names(RtTabTexts *tabs, const char *expected) {
    RtBuffer names = {0};
    rt_array_each (tab, tabs) {
        rt_buffer_printf(&names, "%s%s", names.count ? " " : "", tab->name);
    }
    assert_string_equal(rt_buffer_text(&names), expected);
    rt_array_free(&names);
    rt_tab_texts_free(tabs);
}

static void assert_split(const char *text, const char *expected) {
    RtTabTexts tabs = split(text);
    assert_names(&tabs, expected);
}

static void assert_order(const char *text, const char *expected) {
    RtTabTexts tabs = split(text);
    rt_order_tabs(&tabs);
    assert_names(&tabs, expected);
}

TEST(an_export_splits_into_the_tabs_that_made_it) {
    RtTabTexts tabs = split("\n--# Main\na = 1\n\n--# My Ship \nb = 2\n--# Empty\n");
    assert_string_equal(tabs.items[0].text, "a = 1\n");
    assert_string_equal(tabs.items[1].text, "b = 2");
    assert_int_equal(tabs.items[0].line, 3);
    assert_int_equal(tabs.items[1].line, 6);
    assert_names(&tabs, "Main My Ship Empty");
}

TEST(text_before_the_first_marker_is_a_tab) {
    assert_split("", "Main");
    assert_split("a = 1\n--# Ship\n", "Main Ship");
    assert_split("a = 1\n--# Main\n", "(start) Main");
    assert_split("--# A\n--# A\n", "A A (line 2)");
}

TEST(what_only_looks_like_a_marker_splits_nothing) {
    assert_split("--#Ship\n ---# Ship\n--# \n", "Main");
    assert_split("a = [[\n--# Ship\n]]\n--[[\n--# Rock\n]]\n--# Last\n", "Main Last");
}

TEST(a_definition_goes_before_its_use_at_top_level) {
    assert_order("--# Ant\nAnt = class(Bug)\n--# Bug\nBug = class(Thing)\n--# Main\n--# Thing\nThing = class()",
                 "Main Thing Bug Ant");
    assert_order("--# A\nfunction Game.draw() end\n--# B\nGame = {}", "B A");
    assert_order("--# A\nx = Game.size * 2\n--# B\nGame = {}\n--# C\nGame.size = 3", "B C A");
}

TEST(uses_in_functions_count_only_if_the_top_level_calls_them) {
    assert_order("--# A\nfunction f() return SIZE end\n--# B\nSIZE = 1", "A B");
    assert_order("--# A\nship = Ship()\n--# B\nShip = class()\nfunction Ship:init() self.size = SIZE end\n"
                 "--# C\nSIZE = 1",
                 "B C A");
}

TEST(a_subclass_waits_for_all_the_methods_that_it_copies) {
    assert_order("--# A\nA = class(B)\n--# B\nB = class()\n--# C\nfunction B:more() end", "B C A");
}

TEST(locals_and_defaults_make_no_demands_and_cycles_end) {
    assert_order("--# A\nlocal B = {}\nB.x = 1\n--# B\nB = 2", "A B");
    assert_order("--# A\nG = G or {}\nG.a = 1\n--# B\nG = G or {}\nG.b = 1", "A B");
    assert_order("--# A\nA = B\n--# B\nB = A", "A B");
}

TEST(a_required_file_is_a_module_unless_only_other_hosts_require_it) {
    RtTabTexts tabs =
        split("--# Main\nlocal u = require 'util'\nif not Codea then require('Ship') require('maths') end\n"
              "--# util\nx = 1\n--# Ship\nShip = {}\n--# maths\nreturn {}");
    bool *is_module = rt_find_modules(&tabs, &tabs);
    assert_memory_equal(is_module, ((bool[]){false, true, false, true}), 4 * sizeof(bool));
    free(is_module);
    rt_tab_texts_free(&tabs);
}

static void assert_decoded(const char *bytes, size_t size, const char *expected) {
    char *text = rt_to_plain_text(bytes, &size);
    assert_string_equal(text, expected);
    assert_int_equal(size, strlen(expected));
    free(text);
}

TEST(text_becomes_utf8_with_line_feeds) {
    assert_decoded("\xEF\xBB\xBFx\r\ny\rz\x1A", 10, "x\ny\nz");
    assert_decoded("\xE9 \x80 \xC3\xA9", 6, "\xE9 \x80 é");
    assert_decoded("\xFF\xFE\x3D\xD8\x00\xDE\x3D\xD8", 8, "\xF0\x9F\x98\x80\xEF\xBF\xBD");
    assert_decoded("\xFF\xFE\xE9\0\n\0", 6, "é\n");
    assert_decoded("\xFE\xFF\0\xE9", 4, "é");
}

static void assert_repaired(const char *source, const char *expected) {
    size_t size;
    char *repaired = rt_repair_source(source, strlen(source), &size);
    assert_string_equal(repaired ? repaired : source, expected);
    free(repaired);
}

TEST(old_and_pasted_code_is_mended_outside_its_strings) {
    assert_repaired("x\xC2\xA0= '\xC2\xA0'", "x = '\xC2\xA0'");
    assert_repaired("x = '\\^\\n' .. [[\\^]]", "x = '^\\n' .. [[\\^]]");
    assert_repaired("if x == 1then goto done end t.goto = 1", "if x == 1 then goto done end t.goto_ = 1");
    assert_repaired("function f(...) return arg, ... end", "function f(...) return arg, ... end");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_export_splits_into_the_tabs_that_made_it),
        cmocka_unit_test(text_before_the_first_marker_is_a_tab),
        cmocka_unit_test(what_only_looks_like_a_marker_splits_nothing),
        cmocka_unit_test(a_definition_goes_before_its_use_at_top_level),
        cmocka_unit_test(uses_in_functions_count_only_if_the_top_level_calls_them),
        cmocka_unit_test(a_subclass_waits_for_all_the_methods_that_it_copies),
        cmocka_unit_test(locals_and_defaults_make_no_demands_and_cycles_end),
        cmocka_unit_test(a_required_file_is_a_module_unless_only_other_hosts_require_it),
        cmocka_unit_test(text_becomes_utf8_with_line_feeds),
        cmocka_unit_test(old_and_pasted_code_is_mended_outside_its_strings),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
