// A single-file project, in any encoding, split into its tabs.
#include "files/encoding.h"
#include "fuzz.h"
#include "source/markers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = rt_to_plain_text((const char *)data, &size);
    REQUIRE(strlen(text) <= size);
    REQUIRE(count_byte(text, size, '\r') == 0);

    RtTabTexts tabs = {0};
    rt_split_tabs("Game.lua", text, size, &tabs);
    size_t lines = 1 + count_byte(text, size, '\n');
    size_t total = 0;
    rt_array_each (tab, &tabs) {
        REQUIRE(tab->name[0] && rt_tab_texts_find(&tabs, tab->name) == tab);
        REQUIRE(tab->line >= 1 && (size_t)tab->line <= lines + 1);
        total += tab->size;
    }
    REQUIRE(total <= size);
    rt_tab_texts_free(&tabs);
    free(text);
    return 0;
}
