#include "host/editor.h"

#include "platform/web/page.h"

#include <string.h>

void rt_editor_mark(const RtProblem *problem) {
    rt_page_send("problem", {"file", .text = problem && problem->file ? problem->file : ""},
                 {"line", problem ? problem->line : 0}, {"text", .text = problem ? problem->message : ""});
}

void rt_editor_set_status(RtEditorStatus status) {
    static RtEditorStatus told;
    if (memcmp(&status, &told, sizeof status) != 0) {
        told = status;
        rt_page_send("status", {"paused", status.paused}, {"sidebarOpen", status.sidebar_open},
                     {"offersCatchUp", status.offers_catch_up});
    }
}
