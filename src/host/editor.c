#include "host/editor.h"

void rt_editor_mark(const RtProblem *problem) {
    (void)problem;
}

void rt_editor_set_status(RtEditorStatus status) {
    (void)status;
}
