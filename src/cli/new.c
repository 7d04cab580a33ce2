#include "base/embedded.h"
#include "cli/arguments.h"
#include "cli/commands.h"
#include "files/names.h"
#include "platform/file.h"
#include "platform/terminal.h"

#include <stdio.h>

// Hidden, so that neither Codea nor Reticle takes its files for part of the game.
#define TYPES_FOLDER ".types"

static const char editor_settings[] = "{\n"
                                      "  \"runtime.version\": \"Lua 5.4\",\n"
                                      "  \"workspace.library\": [\"" TYPES_FOLDER "\"],\n"
                                      "  \"workspace.checkThirdParty\": false,\n"
                                      "  \"diagnostics.disable\": [\"lowercase-global\", \"duplicate-set-field\"]\n"
                                      "}\n";

static const char launch_settings[] =
    "{\n"
    "  \"version\": \"0.2.0\",\n"
    "  \"configurations\": [\n"
    "    { \"type\": \"reticle\", \"request\": \"launch\", \"name\": \"Run in Reticle\",\n"
    "      \"program\": \"${workspaceFolder}\", \"args\": [] }\n"
    "  ]\n"
    "}\n";

static bool write_file(const char *folder, const char *name, const char *text, RtError *error) {
    char *path = rt_format("%s/%s", folder, name);
    char *parent = rt_path_parent(path);
    bool ok = rt_folder_make(parent, error) && rt_file_write(path, text, strlen(text), error);
    free(parent);
    free(path);
    return ok;
}

static bool copy_embedded(const char *prefix, const char *folder, RtError *error) {
    bool ok = true;
    for (const RtEmbedded *file = rt_embedded_files; ok && file->path; file++) {
        ok = !rt_starts_with(file->path, prefix) || write_file(folder, file->path + strlen(prefix), file->text, error);
    }
    return ok;
}

static bool write_bundle(const char *bundle, const char *template, RtError *error) {
    char *source = rt_format("data/templates/%s/", template);
    char *types = rt_format("%s/" TYPES_FOLDER, bundle);
    bool ok = copy_embedded(source, bundle, error) && copy_embedded("types/", types, error) &&
              write_file(bundle, ".luarc.json", editor_settings, error) &&
              write_file(bundle, ".vscode/launch.json", launch_settings, error);
    free(types);
    free(source);
    return ok;
}

static int make_bundle(const char *bundle, const char *template) {
    RtError error;
    if (rt_is_file(bundle) || rt_is_folder(bundle)) {
        rt_log("%s already exists; choose another name", bundle);
        return RT_EXIT_WRONG_CALL;
    }
    if (!write_bundle(bundle, template, &error)) {
        rt_remove_tree(bundle, NULL);
        rt_log("%s", error.message);
        return RT_EXIT_WRONG_CALL;
    }
    const char *quote = strpbrk(bundle, " '&()") ? "\"" : "";
    rt_terminal_printf(stdout, "Made %s.\n", bundle);
    rt_terminal_printf(stdout, "  reticle %s%s%s         runs it; save a tab, and the running game changes\n", quote,
                       bundle, quote);
    rt_terminal_printf(stdout, "  reticle test %s%s%s    runs its tests\n", quote, bundle, quote);
    return RT_EXIT_NORMAL;
}

static int new_project(const RtArguments *arguments) {
    const char *template = arguments->values[RT_OPTION_TEMPLATE] ? arguments->values[RT_OPTION_TEMPLATE] : "2d";
    const char *path = arguments->project.path;
    if (strcmp(template, "2d") != 0 && strcmp(template, "3d") != 0) {
        return rt_wrong_call("--template takes 2d or 3d, got '%s'", template);
    }
    if (!rt_name_is_plain(rt_path_name(path)) || strchr(rt_path_name(path), ':')) {
        return rt_wrong_call("'%s' cannot name a project: give a name with no colon and no leading dot", path);
    }
    char *bundle = rt_format("%s%s", path, rt_name_has_extension(path, "codea") ? "" : ".codea");
    int status = make_bundle(bundle, template);
    free(bundle);
    return status;
}

int rt_command_new(int argc, char **argv) {
    return rt_call_command(&(RtCommand){"new", RT_TAKES(TEMPLATE), "a name for the project", new_project}, argc, argv);
}
