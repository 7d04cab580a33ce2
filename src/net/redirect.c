#include "net/redirect.h"

#include "base/str.h"

#include <string.h>

enum {
    MOVED_PERMANENTLY = 301,
    FOUND = 302,
    SEE_OTHER = 303,
    TEMPORARY_REDIRECT = 307,
    PERMANENT_REDIRECT = 308,
};

static bool begins(const char *line, const char *prefix) {
    return rt_equal_ignoring_case(line, prefix, strlen(prefix));
}

bool rt_is_redirect(long status) {
    return (status >= MOVED_PERMANENTLY && status <= SEE_OTHER) || status == TEMPORARY_REDIRECT ||
           status == PERMANENT_REDIRECT;
}

bool rt_redirect_becomes_get(long status, const char *method) {
    if (status == SEE_OTHER) {
        return strcmp(method, "HEAD") != 0;
    }
    return (status == MOVED_PERMANENTLY || status == FOUND) && strcmp(method, "POST") == 0;
}

static size_t origin_length(const char *url) {
    size_t scheme = strcspn(url, "/");
    size_t host = scheme + strspn(url + scheme, "/");
    return host + strcspn(url + host, "/?#");
}

bool rt_same_origin(const char *a, const char *b) {
    return origin_length(a) == origin_length(b) && rt_equal_ignoring_case(a, b, origin_length(a));
}

bool rt_redirect_keeps_header(const char *line, bool same_origin, bool has_body) {
    if (begins(line, "Authorization:") || begins(line, "Cookie:") || begins(line, "Host:")) {
        return same_origin;
    }
    return has_body || !(begins(line, "Content-") || begins(line, "Transfer-Encoding:") || begins(line, "Digest:"));
}
