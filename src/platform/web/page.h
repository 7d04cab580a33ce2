// Messages to the page that shows the engine. web/engine/messages.js lists them. Nothing waits for an answer, so the
// engine runs as well in a worker as in the page itself.
#pragma once
#include <stddef.h>

// A field holds `bytes` if it has them, or else `text`, or else `number`.
typedef struct RtPageField {
    const char *name;
    double number;
    const char *text;
    const void *bytes;
    size_t size;
} RtPageField;

// The list ends with a field that has no name. Everything is copied.
void rt_page_send_fields(const RtPageField *fields);

// rt_page_send("resize", {"width", 640}, {"title", .text = "Raid"});
#define rt_page_send(type, ...) rt_page_send_fields((RtPageField[]){{"type", .text = (type)}, __VA_ARGS__, {0}})
