#include "net/libcurl.h"

#include "platform/library.h"

#define FIND(name) ((curl->name = rt_shared_library_function(library, "curl_" #name)) != NULL)

bool rt_curl_load(RtCurl *curl, RtError *error) {
    void *library = rt_shared_library_open("curl", 4, error);
    if (!library) {
        return rt_fail(error, "HTTP needs libcurl, so install that (%s)", error->message);
    }
    bool complete = FIND(easy_cleanup) && FIND(easy_getinfo) && FIND(easy_init) && FIND(easy_setopt) &&
                    FIND(easy_strerror) && FIND(multi_add_handle) && FIND(multi_cleanup) && FIND(multi_info_read) &&
                    FIND(multi_init) && FIND(multi_perform) && FIND(multi_poll) && FIND(multi_remove_handle) &&
                    FIND(multi_setopt) && FIND(slist_append) && FIND(slist_free_all);
    return complete || rt_fail(error, "HTTP needs libcurl 7.85 or later");
}
