// Input files and recordings: one event a line, as docs/replay.md describes.
#pragma once
#include "base/str.h"
#include "platform/event.h"

#define RT_RECORDING_VERSION 2

// Appends the events in `text`, in the order of their frames. A message starts with "NAME:LINE: ".
bool rt_input_parse(const char *name, const char *text, size_t size, RtEvents *events, RtError *error);

// The same for one line that has no frame number.
bool rt_input_parse_event(const char *line, RtEvents *events, RtError *error);

// Appends the line that would be read as `event`.
void rt_input_format(const RtEvent *event, RtBuffer *text);
