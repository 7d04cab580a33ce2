#include "platform/browser.h"

#include "base/str.h"
#include "platform/web/page.h"

bool rt_browser_open(const char *url) {
    bool is_page = rt_starts_with(url, "http://") || rt_starts_with(url, "https://");
    if (is_page) {
        rt_page_send("open", {"url", .text = url});
    }
    return is_page;
}
