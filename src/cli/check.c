#include "project/check/check.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "files/encoding.h"
#include "host/syntax.h"

#include <stdio.h>

static const char *const severities[] = {"error", "warning", "note"};

static void print_text(const char *name, const RtFindings *findings, const size_t *counts) {
    rt_array_each (finding, findings) {
        printf("%s:%d: %s: %s\n    %s\n", finding->file, finding->line, severities[finding->severity], finding->message,
               finding->fix);
    }
    printf("%s:", name);
    for (size_t i = 0; i < RT_COUNT(severities) && findings->count > 0; i++) {
        printf("%s %zu %s%s", i ? "," : "", counts[i], severities[i], counts[i] == 1 ? "" : "s");
    }
    puts(findings->count > 0 ? "" : " no problems found");
}

static void print_json_field(const char *name, const char *bytes) {
    size_t size = strlen(bytes);
    char *text = rt_to_utf8(bytes, &size);
    printf("\"%s\": \"", name);
    for (const char *at = text; *at; at++) {
        if ((unsigned char)*at < ' ') {
            printf("\\u%04x", *at);
        } else {
            printf("%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
        }
    }
    putchar('"');
    free(text);
}

static void print_json(const char *name, const RtFindings *findings, const size_t *counts) {
    printf("{\"version\": 1, ");
    print_json_field("project", name);
    printf(", \"errors\": %zu, \"warnings\": %zu, \"notes\": %zu, \"findings\": [", counts[RT_SEVERITY_ERROR],
           counts[RT_SEVERITY_WARNING], counts[RT_SEVERITY_NOTE]);
    rt_array_each (finding, findings) {
        printf("%s\n  {", finding == findings->items ? "" : ",");
        print_json_field("file", finding->file);
        printf(", \"line\": %d, \"severity\": \"%s\", \"kind\": \"%s\", ", finding->line, severities[finding->severity],
               finding->kind);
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
    RtProject *project = rt_project_open(&arguments->project, &error);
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
