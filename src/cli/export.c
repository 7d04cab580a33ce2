#include "project/export.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "files/archive.h"
#include "files/names.h"
#include "host/game.h"
#include "host/syntax.h"
#include "platform/file.h"
#include "project/check/check.h"

#include <stdio.h>
#include <sys/stat.h>

// Shows what `check` finds, but for its notes. Fails if a tab does not compile.
static bool review(RtProject *project, RtError *error) {
    RtFindings findings = {0};
    bool ok = rt_project_check(project, rt_check_syntax, &findings, error);
    rt_array_each (finding, &findings) {
        if (finding->severity != RT_SEVERITY_NOTE || strcmp(finding->kind, "stand-in") == 0) {
            fprintf(stderr, "%s:%d: %s; %s\n", finding->file, finding->line, finding->message, finding->fix);
        }
        if (strcmp(finding->kind, "syntax") == 0) {
            ok = rt_fail(error, "nothing was exported, because the program does not compile");
        }
    }
    rt_findings_free(&findings);
    return ok;
}

static bool write_export(RtProject *project, const char *path, RtError *error) {
    bool for_codea = rt_name_has_extension(path, "zip");
    RtBuffer zip = {0};
    bool ok = rt_project_export(project, for_codea, path, &zip, error) &&
              (for_codea ? rt_file_write(path, zip.items, zip.count, error) : rt_game_write(path, &zip, error));
    if (ok) {
        printf("Wrote %s, %s.\n", path, for_codea ? "a bundle for Codea" : "an executable that holds the game");
    }
    rt_array_free(&zip);
    return ok;
}

static bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static int export_project(const RtArguments *arguments) {
    const char *output = arguments->values[RT_OPTION_OUTPUT];
    if (!output) {
        return rt_wrong_call("export needs -o FILE: an executable to write, or a .zip for Codea");
    }
    if (rt_is_folder(output) || is_same_file(output, arguments->project.path) ||
        (rt_is_file(output) && !rt_is_archive(output))) {
        return rt_wrong_call("%s exists, and is not an earlier export; choose another name", output);
    }
    RtError error;
    RtProject *project = rt_project_open(&arguments->project, &error);
    bool exported = project && review(project, &error) && write_export(project, output, &error);
    if (!exported) {
        rt_log("%s", error.message);
    }
    int status = exported ? RT_EXIT_NORMAL : project ? RT_EXIT_FAILED : RT_EXIT_WRONG_CALL;
    rt_project_close(project);
    return status;
}

int rt_command_export(int argc, char **argv) {
    return rt_call_command(
        &(RtCommand){"export", RT_TAKES(OUTPUT) | RT_TAKES_FOLDERS, RT_PROJECT_OPERAND, export_project}, argc, argv);
}
