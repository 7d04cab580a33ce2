#include "project/check/check.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "files/encoding.h"
#include "host/syntax.h"
#include "platform/terminal.h"

#include <stdio.h>

static const char *const severities[] = {"error", "warning", "note"};

static void print_text(const char *name, const RtFindings *findings, const size_t *counts) {
    rt_array_each (finding, findings) {
        rt_terminal_printf(stdout, "%s:%d: %s: %s\n    %s\n", finding->file, finding->line,
                           severities[finding->severity], finding->message, finding->fix);
    }
    rt_terminal_printf(stdout, "%s:", name);
    for (size_t i = 0; i < RT_COUNT(severities) && findings->count > 0; i++) {
        rt_terminal_printf(stdout, "%s %zu %s%s", i ? "," : "", counts[i], severities[i], counts[i] == 1 ? "" : "s");
    }
    puts(findings->count > 0 ? "" : " no problems found");
}

// JSON must be UTF-8, so any other byte becomes the replacement character.
static void print_json_field(const char *name, const char *text) {
    rt_terminal_printf(stdout, "\"%s\": \"", name);
    const char *end = text + strlen(text);
    const char *invalid = text + rt_utf8_length(text, (size_t)(end - text));
    for (const char *at = text; at < end; at++) {
        if (at == invalid) {
            printf("\\ufffd");
            invalid = at + 1 + rt_utf8_length(at + 1, (size_t)(end - at - 1));
        } else if (*at == '\xC2' && (unsigned char)at[1] < 0xA0) { // a C1 control character
            printf("\\u%04x", (unsigned char)*++at);
        } else if ((unsigned char)*at < ' ' || *at == 0x7F) {
            printf("\\u%04x", *at);
        } else {
            printf("%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    putchar('"');
}

static void print_json(const char *name, const RtFindings *findings, const size_t *counts) {
    printf("{\"version\": 1, ");
    print_json_field("project", name);
    printf(", \"errors\": %zu, \"warnings\": %zu, \"notes\": %zu, \"findings\": [", counts[RT_SEVERITY_ERROR],
           counts[RT_SEVERITY_WARNING], counts[RT_SEVERITY_NOTE]);
    rt_array_each (finding, findings) {
        rt_terminal_printf(stdout, "%s\n  {", finding == findings->items ? "" : ",");
        print_json_field("file", finding->file);
        rt_terminal_printf(stdout, ", \"line\": %d, \"severity\": \"%s\", \"kind\": \"%s\", ", finding->line,
                           severities[finding->severity], finding->kind);
        print_json_field("message", finding->message);
        printf(", ");
        print_json_field("fix", finding->fix);
        putchar('}');
    }
    puts(findings->count > 0 ? "\n]}" : "]}");
}

static int check(const RtArguments *arguments) {
    RtError error;
    RtFindings findings = {0};
    RtProjectOptions to_read = arguments->project;
    to_read.protect_saves = true;
    RtProject *project = rt_project_open(&to_read, &error);
    int status = RT_EXIT_WRONG_CALL;
    if (project && rt_project_check(project, rt_check_syntax, &findings, &error)) {
        size_t counts[RT_COUNT(severities)] = {0};
        rt_array_each (finding, &findings) {
            counts[finding->severity]++;
        }
        (arguments->values[RT_OPTION_JSON] ? print_json : print_text)(rt_project_name(project), &findings, counts);
        status = counts[RT_SEVERITY_ERROR] ? RT_EXIT_FAILED : RT_EXIT_NORMAL;
    } else {
        rt_log("%s", error.message);
    }
    rt_findings_free(&findings);
    rt_project_close(project);
    return status;
}

int rt_command_check(int argc, char **argv) {
    return rt_call_command(&(RtCommand){"check", RT_TAKES(JSON) | RT_TAKES_FOLDERS, RT_PROJECT_OPERAND, check}, argc,
                           argv);
}
