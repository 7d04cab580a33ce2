#include "check.h"
#include "project/plist.h"

#define ORDER "<key>Order</key><array><string>A</string><string>B</string></array>"

// Checks the strings of Order, joined by bars.
static void assert_order(const char *bytes, size_t size, const char *expected) {
    plist_t root = rt_plist_decode(bytes, size ? size : strlen(bytes), NULL);
    assert_non_null(root);
    RtStrings names = {0};
    RtBuffer joined = {0};
    rt_plist_get_strings(root, "Order", &names);
    rt_array_each (name, &names) {
        rt_buffer_printf(&joined, "%s|", *name);
    }
    assert_string_equal(rt_buffer_text(&joined), expected);
    rt_array_free(&joined);
    rt_strings_free(&names);
    plist_free(root);
}

TEST(sloppy_xml_gives_the_same_list) {
    const char *const texts[] = {
        "<plist><dict>" ORDER "</dict></plist>",
        "\xEF\xBB\xBF\r\n<?xml version=\"1.0\"?><plist version=1><dict>" ORDER "</dict></plist>junk",
        "<dict><key>About</key><string>R&D <b>1 < 2</b></string>" ORDER "</dict>",
        "<dict><key>About</key><string>Fish & chips &c; &#; &</string>" ORDER "</dict>",
        "<dict><!-- <key>Order</key> --><key>Empty</key><array/>" ORDER "</dict>",
    };
    for (size_t i = 0; i < RT_COUNT(texts); i++) {
        assert_order(texts[i], 0, "A|B|");
    }
}

TEST(entities_are_decoded_and_other_bytes_stay) {
    assert_order("<dict><key>Order</key><array><string>&lt;&#233;&#xE9;\xE9&amp;</string><string/>"
                 "<string><![CDATA[&amp;]]></string></array></dict>",
                 0, "<éé\xE9&||&amp;|");
}

TEST(text_that_ends_too_soon_is_refused_wherever_it_ends) {
    const char *xml = "<plist><dict>" ORDER "<key>About</key><string>a &amp; b</string></dict>";
    for (size_t size = 0; size < strlen(xml); size++) {
        RtError error;
        assert_null(rt_plist_decode(xml, size, &error));
        assert_contains(error.message, "ends too soon");
    }
}

static plist_t written_and_read(plist_t root) {
    size_t size;
    char *xml = rt_plist_write(root, &size);
    plist_free(root);
    root = rt_plist_decode(xml, size, NULL);
    assert_non_null(root);
    free(xml);
    return root;
}

TEST(integers_keep_their_sign) {
    const int64_t numbers[] = {-7, 0, 3000000000, INT64_MIN, INT64_MAX};
    const char *const texts[] = {">-7<", ">0<", ">3000000000<", ">-9223372036854775808<", ">9223372036854775807<"};
    for (size_t i = 0; i < RT_COUNT(numbers); i++) {
        plist_t root = plist_new_dict();
        plist_dict_set_item(root, "n", rt_plist_new_integer(numbers[i]));
        size_t size;
        char *xml = rt_plist_write(root, &size);
        assert_contains(xml, texts[i]);
        root = written_and_read(root);
        uint64_t bits;
        plist_get_uint_val(plist_dict_get_item(root, "n"), &bits);
        assert_true((int64_t)bits == numbers[i]);
        free(xml);
        plist_free(root);
    }
}

TEST(any_key_and_string_comes_back) {
    const char *const texts[] = {"",          " ",      "\n\t a \n", "&amp;",   "<string>",
                                 "</string>", "<!-- x", "<![CDATA[", "\x01\xE9"};
    for (size_t i = 0; i < RT_COUNT(texts); i++) {
        plist_t root = plist_new_dict();
        plist_dict_set_item(root, texts[i], plist_new_string(texts[i]));
        root = written_and_read(root);
        assert_non_null(plist_dict_get_item(root, texts[i]));
        assert_string_equal(rt_plist_string(plist_dict_get_item(root, texts[i])), texts[i]);
        plist_free(root);
    }
}

TEST(binary_lists_are_read) {
    const char *xml = "<plist><dict>" ORDER "</dict></plist>";
    plist_t root = NULL;
    char *bytes = NULL;
    uint32_t size = 0;
    plist_from_xml(xml, (uint32_t)strlen(xml), &root);
    plist_to_bin(root, &bytes, &size);
    assert_order(bytes, size, "A|B|");

    RtError error;
    assert_null(rt_plist_decode(bytes, size - 9, &error));
    assert_contains(error.message, "damaged");
    free(bytes);
    plist_free(root);
}

TEST(a_binary_list_that_doubles_at_each_level_is_refused) {
    enum {
        LEVELS = 30
    };
    RtBuffer file = {0};
    unsigned char offsets[LEVELS + 1];
    rt_buffer_printf(&file, "bplist00");
    for (int level = 0; level <= LEVELS; level++) {
        offsets[level] = (unsigned char)file.count;
        // An array that holds the next object twice; the last object is `true`.
        unsigned char array[] = {level < LEVELS ? 0xA2 : 0x09, level + 1, level + 1};
        rt_buffer_append(&file, array, sizeof array);
    }
    unsigned char trailer[32] = {[6] = 1, [7] = 1, [15] = LEVELS + 1, [31] = (unsigned char)file.count};
    rt_buffer_append(&file, offsets, sizeof offsets);
    rt_buffer_append(&file, trailer, sizeof trailer);

    assert_null(rt_plist_decode(file.items, file.count, NULL));
    rt_array_free(&file);
}

TEST(endless_nesting_is_refused) {
    RtBuffer text = {0};
    rt_buffer_printf(&text, "<dict>" ORDER "<key>Deep</key>");
    for (int i = 0; i < 100000; i++) {
        rt_buffer_printf(&text, "<array>");
    }
    assert_null(rt_plist_decode(text.items, text.count, NULL));
    rt_array_free(&text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sloppy_xml_gives_the_same_list),
        cmocka_unit_test(entities_are_decoded_and_other_bytes_stay),
        cmocka_unit_test(text_that_ends_too_soon_is_refused_wherever_it_ends),
        cmocka_unit_test(integers_keep_their_sign),
        cmocka_unit_test(any_key_and_string_comes_back),
        cmocka_unit_test(binary_lists_are_read),
        cmocka_unit_test(a_binary_list_that_doubles_at_each_level_is_refused),
        cmocka_unit_test(endless_nesting_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
