#include "platform/system.h"

const char *rt_system_name(void) {
    return "desktop";
}

int rt_system_error_number(int code) {
    return code;
}
