// What a program may learn of the system that it runs on.
#pragma once

// "desktop" or "web".
const char *rt_system_name(void);

// The number that programs expect for a value of errno.
int rt_system_error_number(int code);
