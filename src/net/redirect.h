// What a redirect does to a request: RFC 9110, section 15.4.
#pragma once
#include <stdbool.h>

// True for the statuses that are followed, given a Location.
bool rt_is_redirect(long status);
// True if the next request is a GET with no body. Otherwise it keeps both its method and its body.
bool rt_redirect_becomes_get(long status, const char *method);
// True if two absolute URLs spell the same scheme, host and port.
bool rt_same_origin(const char *a, const char *b);
// Whether a header, as the line "Name: value", is sent again. Credentials stay with their origin.
bool rt_redirect_keeps_header(const char *line, bool same_origin, bool has_body);
