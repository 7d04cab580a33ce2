#include "source/findings.h"

#include "platform/terminal.h"

static bool is_repeat(const RtFindings *findings, const RtFinding *finding) {
    rt_array_each (other, findings) {
        if (strcmp(other->message, finding->message) == 0 &&
            (finding->severity != RT_SEVERITY_ERROR ||
             (other->line == finding->line && strcmp(other->file, finding->file) == 0))) {
            return true;
        }
    }
    return false;
}

void rt_findings_add(RtFindings *findings, RtFinding finding) {
    if (!findings || is_repeat(findings, &finding)) {
        free(finding.message);
        free(finding.fix);
        return;
    }
    finding.file = rt_strdup(finding.file);
    *rt_array_push(findings) = finding;
}

void rt_findings_free(RtFindings *findings) {
    rt_array_each (finding, findings) {
        free(finding->file);
        free(finding->message);
        free(finding->fix);
    }
    rt_array_free(findings);
}

void rt_finding_print(const RtFinding *finding) {
    if (finding->line > 0) {
        rt_terminal_printf(stderr, "%s:%d: %s; %s\n", finding->file, finding->line, finding->message, finding->fix);
    } else {
        rt_terminal_printf(stderr, "%s: %s; %s\n", finding->file, finding->message, finding->fix);
    }
}
