#include "cli/export.h"

#include "cli/commands.h"
#include "cli/run_options.h"
#include "files/archive.h"
#include "files/names.h"
#include "host/capture/output.h"
#include "host/game/game.h"
#include "host/page/page.h"
#include "host/syntax.h"
#include "platform/file.h"
#include "platform/terminal.h"
#include "project/check/check.h"
#include "project/export.h"

#include <stdio.h>

#define OTHER_SYSTEMS "exe msi com bat app dmg pkg ipa apk aab jar wasm appimage deb rpm"

typedef enum Form {
    EXECUTABLE,
    PAGE,
    CODEA_ZIP,
} Form;

static const struct {
    const char *description;
    bool (*is_earlier_one)(const char *path);
} forms[] = {
    [EXECUTABLE] = {"an executable that holds the game", rt_carries_archive},
    [PAGE] = {"a page that plays the game", rt_is_page},
    [CODEA_ZIP] = {"a bundle for Codea", rt_is_packed_archive},
};

static Form form_of(const RtArguments *arguments) {
    const char *path = arguments->values[RT_OPTION_OUTPUT];
    return rt_name_has_extension(path, "html htm") ? PAGE : rt_name_has_extension(path, "zip") ? CODEA_ZIP : EXECUTABLE;
}

static void warn_of_network_in_page(const RtFinding *use, bool allowed) {
    if (!rt_starts_with(use->message, "http")) {
        rt_finding_print(&(RtFinding){.file = use->file,
                                      .line = use->line,
                                      .message = "a page cannot open sockets",
                                      .fix = "use http.request, or export an executable"});
    } else if (!allowed) {
        rt_finding_print(&(RtFinding){
            .file = use->file, .line = use->line, .message = use->message, .fix = "export with --allow-net"});
    }
}

// Shows what `check` finds, but for its notes. Fails if a tab does not compile.
static bool review(RtProject *project, const RtArguments *arguments, RtError *error) {
    RtFindings findings = {0};
    bool ok = rt_project_check(project, rt_check_syntax, &findings, error);
    rt_array_each (finding, &findings) {
        if (finding->severity != RT_SEVERITY_NOTE || strcmp(finding->kind, "stand-in") == 0) {
            rt_finding_print(finding);
        } else if (form_of(arguments) == PAGE && strcmp(finding->kind, "network") == 0) {
            warn_of_network_in_page(finding, arguments->values[RT_OPTION_ALLOW_NET]);
        }
        if (strcmp(finding->kind, "syntax") == 0) {
            ok = rt_fail(error, "nothing was exported, because the program does not compile");
        }
    }
    rt_findings_free(&findings);
    return ok;
}

// A screenshot is not among these, as it may be one of the game's pictures.
bool rt_is_command_output(const char *path) {
    return rt_carries_archive(path) || rt_is_packed_archive(path) || rt_is_page(path) ||
           rt_output_file_is(path, RT_OUTPUT_FILE_RECORDING) || rt_output_file_is(path, RT_OUTPUT_FILE_ANIMATION);
}

static bool write_page(RtProject *project, const RtArguments *arguments, const RtBuffer *zip, RtError *error) {
    RtPageOptions options = {.allow_net = arguments->values[RT_OPTION_ALLOW_NET]};
    RtBuffer html = {0};
    bool ok = rt_read_size(arguments, &options.width, &options.height, error) &&
              rt_page_make(project, zip, &options, &html, error) &&
              rt_file_write(arguments->values[RT_OPTION_OUTPUT], html.items, html.count, error);
    rt_array_free(&html);
    return ok;
}

static bool write_export(RtProject *project, const RtArguments *arguments, RtError *error) {
    const char *path = arguments->values[RT_OPTION_OUTPUT];
    Form form = form_of(arguments);
    RtExportOptions options = {form == CODEA_ZIP, path, arguments->includes, arguments->include_count,
                               rt_is_command_output};
    RtExport export;
    bool ok = rt_project_export(project, &options, &export, error) &&
              (form == PAGE        ? write_page(project, arguments, &export.zip, error)
               : form == CODEA_ZIP ? rt_file_write(path, export.zip.items, export.zip.count, error)
                                   : rt_game_write(path, project, &export.zip, error));
    rt_array_each (warning, &export.warnings) {
        rt_finding_print(warning);
    }
    if (ok) {
        rt_terminal_printf(stdout, "Wrote %s, %s.\n%s", path, forms[form].description,
                           export.outside.count > 0 ? "From outside the project, it holds:\n" : "");
        rt_array_each (name, &export.outside) {
            rt_terminal_printf(stdout, "  %s\n", *name);
        }
    }
    rt_export_free(&export);
    return ok;
}

bool rt_check_includes(const RtArguments *arguments, RtError *error) {
    for (size_t i = 0; i < arguments->include_count; i++) {
        const char *path = arguments->includes[i];
        if (!rt_is_file(path) && !rt_is_folder(path)) {
            return rt_fail(error, "cannot include %s: there is no such file or folder", path);
        }
    }
    return true;
}

static bool check_paths(const RtArguments *arguments, RtError *error) {
    const char *output = arguments->values[RT_OPTION_OUTPUT];
    if (!output) {
        return rt_fail(error, "export needs -o FILE: a .html page, a .zip for Codea, or an executable to write");
    }
    if (form_of(arguments) != PAGE && (arguments->values[RT_OPTION_SIZE] || arguments->values[RT_OPTION_ALLOW_NET])) {
        return rt_fail(error, "--size and --allow-net are for a .html page; an executable takes them when it is run");
    }
    if (!rt_read_size(arguments, &(int){0}, &(int){0}, error) || !rt_check_includes(arguments, error)) {
        return false;
    }
    if (rt_name_has_extension(output, OTHER_SYSTEMS)) {
        return rt_fail(error,
                       "cannot export a .%s file; export to NAME.html, which plays on every system, or to a name with "
                       "no extension for a Linux executable",
                       rt_name_extension(output));
    }
    bool is_input = rt_is_same_file(output, arguments->project.path);
    for (size_t i = 0; i < arguments->include_count; i++) {
        is_input |= rt_is_same_file(output, arguments->includes[i]);
    }
    if (is_input) {
        return rt_fail(error, "%s is one of the export's inputs; choose another name", output);
    }
    RtFileInfo old = rt_file_info(output);
    if (old.kind == RT_FILE_REGULAR && old.read_only) {
        return rt_fail(error, "%s is read-only; choose another name", output);
    }
    return old.kind == RT_FILE_MISSING || forms[form_of(arguments)].is_earlier_one(output) ||
           rt_fail(error, "%s exists, and is not an earlier export; choose another name, or remove it", output);
}

static int export_project(const RtArguments *arguments) {
    RtError error;
    if (!check_paths(arguments, &error)) {
        return rt_wrong_call("%s", error.message);
    }
    RtProjectOptions as_shipped = arguments->project;
    as_shipped.without_saves = true;
    RtProject *project = rt_project_open(&as_shipped, &error);
    bool exported = project && review(project, arguments, &error) && write_export(project, arguments, &error);
    if (!exported) {
        rt_log("%s", error.message);
    }
    int status = exported ? RT_EXIT_NORMAL : project ? RT_EXIT_FAILED : RT_EXIT_WRONG_CALL;
    rt_project_close(project);
    return status;
}

int rt_command_export(int argc, char **argv) {
    return rt_call_command(
        &(RtCommand){"export",
                     RT_TAKES(OUTPUT) | RT_TAKES(INCLUDE) | RT_TAKES(SIZE) | RT_TAKES(ALLOW_NET) | RT_TAKES_FOLDERS,
                     RT_PROJECT_OPERAND, export_project},
        argc, argv);
}
