#include "net/sockets.h"

#include <stddef.h>

const char *rt_sockets_refusal(void) {
    return NULL;
}
