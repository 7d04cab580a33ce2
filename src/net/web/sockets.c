#include "net/sockets.h"

const char *rt_sockets_refusal(void) {
    return "a browser has no raw sockets; use http.request";
}
