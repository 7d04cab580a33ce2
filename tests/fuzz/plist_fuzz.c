// Property lists. Whatever is read must be written in a form that is read whole.
#include "fuzz.h"
#include "project/plist.h"

static void check_round_trip(plist_t root) {
    size_t size;
    char *xml = rt_plist_write(root, &size);
    RtError error;
    plist_t reread = rt_plist_decode(xml, size, &error);
    REQUIRE(reread);
    plist_free(reread);
    free(xml);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RtError error;
    plist_t root = rt_plist_decode((const char *)data, size, &error);
    if (root) {
        RtStrings tabs = {0};
        rt_plist_get_strings(root, "Buffer Order", &tabs);
        rt_strings_free(&tabs);
        check_round_trip(root);
        plist_free(root);
    }
    return 0;
}
