// Takes standard input and output for a protocol. From then on the rest of the process reads nothing, and what it
// writes to standard output and error is kept to be collected.
#pragma once
#include "base/error.h"
#include "base/str.h"

#include <stdio.h>

bool rt_streams_take(RtError *error);
void rt_streams_give_back(void);

// Appends what the peer has sent, waiting up to `seconds` if that is nothing. Both return false once it has gone.
bool rt_streams_read(RtBuffer *bytes, double seconds);
bool rt_streams_write(const char *bytes, size_t size);

// Appends what has been written to `stream`, which is stdout or stderr, since the last call.
void rt_streams_collect(FILE *stream, RtBuffer *text);
