#include "host/editor.h"

#include "platform/web/page.h"

void rt_editor_mark(const RtProblem *problem) {
    rt_page_send("problem", {"file", .text = problem && problem->file ? problem->file : ""},
                 {"line", problem ? problem->line : 0}, {"text", .text = problem ? problem->message : ""});
}

void rt_editor_set_paused(bool paused) {
    rt_page_send("paused", {"paused", paused});
}
