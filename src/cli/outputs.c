#include "cli/outputs.h"

#include "files/names.h"
#include "files/paths.h"
#include "host/capture/output.h"
#include "platform/file.h"
#include "project/export.h"

typedef struct Output {
    const char *option, *path;
    RtOutputFile kind;
} Output;

// Neither need exist yet.
static bool is_same_path(const char *a, const char *b) {
    char *first = rt_path_resolve(a);
    char *second = rt_path_resolve(b);
    bool same = strcmp(first, second) == 0 || rt_is_same_file(a, b);
    free(second);
    free(first);
    return same;
}

// An earlier screenshot may since have become one of the program's pictures.
static bool is_input(const RtRunOptions *options, const char *path) {
    if (!rt_is_file(path)) {
        return false;
    }
    if (rt_name_has_extension(path, "lua") || rt_is_same_file(path, options->project.path) ||
        (options->input && rt_is_same_file(path, options->input))) {
        return true;
    }
    RtProjectOptions to_read = options->project;
    to_read.without_saves = true;
    RtProject *project = rt_project_open(&to_read, NULL);
    bool named = project && rt_project_names_file(project, path);
    rt_project_close(project);
    return named;
}

bool rt_check_outputs(const RtRunOptions *options, RtError *error) {
    const Output outputs[] = {
        {"--screenshot", options->screenshot, RT_OUTPUT_FILE_SCREENSHOT},
        {"--gif", options->gif, RT_OUTPUT_FILE_ANIMATION},
        {"--record", options->record, RT_OUTPUT_FILE_RECORDING},
        {"--profile", options->profile, RT_OUTPUT_FILE_PROFILE},
    };
    for (const Output *output = outputs; output < outputs + RT_COUNT(outputs); output++) {
        if (!output->path) {
            continue;
        }
        if (!rt_output_file_may_replace(output->path, output->kind, error)) {
            return rt_fail(error, "%s: %s", output->option, error->message);
        }
        if (is_input(options, output->path)) {
            return rt_fail(error, "%s: %s is one of the run's inputs; choose another name", output->option,
                           output->path);
        }
        for (const Output *other = outputs; other < output; other++) {
            if (other->path && is_same_path(other->path, output->path)) {
                return rt_fail(error, "%s and %s both name %s; give each a file of its own", other->option,
                               output->option, output->path);
            }
        }
    }
    return true;
}
