// How modules report failure: they return false or NULL and leave a sentence for the user in an RtError.
#pragma once
#include <stdbool.h>

#define RT_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef struct RtError {
    char message[1024];
} RtError;

// Stores the message and returns false, so that a caller can `return rt_fail(...)`. `error` may be NULL, and its
// present message may be one of the arguments.
bool rt_fail(RtError *error, const char *format, ...) RT_PRINTF(2);

// Writes "reticle: MESSAGE" and a newline to standard error, with control characters escaped. Standard output belongs
// to the program.
void rt_log(const char *format, ...) RT_PRINTF(1);
