#include "platform/web/page.h"

#include <emscripten.h>

// clang-format off
EM_JS(void, page_set_field, (const char *name, double number, const char *text, const void *bytes, size_t size), {
    Module.message = Module.message || {};
    Module.message[UTF8ToString(name)] = bytes ? HEAPU8.slice(bytes, bytes + size) : text ? UTF8ToString(text) : number;
})

EM_JS(void, page_send_message, (void), {
    const message = Module.message;
    Module.message = null;
    Module.send(message);
})
// clang-format on

void rt_page_send_fields(const RtPageField *fields) {
    for (const RtPageField *field = fields; field->name; field++) {
        page_set_field(field->name, field->number, field->text, field->bytes, field->size);
    }
    page_send_message();
}
