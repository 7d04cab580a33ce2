#include "host/testing/tester.h"

#include "files/encoding.h"
#include "host/guard.h"
#include "host/stage/stage.h"
#include "host/testing/player.h"
#include "platform/file.h"
#include "platform/terminal.h"
#include "platform/watchdog.h"

#define MOST_OUTPUT 2000 // bytes shown with a failure

typedef struct Tester {
    RtRunOptions options;
    RtStage stage;
    char *folder;
    int passed, failed;
} Tester;

// One test of a file, in its own run.
typedef struct Trial {
    const char *file, *path, *source;
    size_t size;
    const char *only;
    int number, count; // among the file's chosen tests; the count is 0 until the file has loaded
    char *name;
} Trial;

static void run_test(RtRun *run, const void *context) {
    Trial *trial = *(Trial *const *)context;
    lua_State *L = run->api.L;
    rt_test_player_push(L);
    rt_script_run(L, "inspect", 0, 1);
    rt_script_run(L, "expect", 1, 1);
    lua_pushstring(L, trial->only);
    rt_script_run(L, "testing", 3, 3); // the file's environment, the list that it fills, and t

    const char *chunk_name = lua_pushfstring(L, "@tests/%s", trial->file);
    if (run->api.load_file(L, trial->source, trial->size, chunk_name, trial->path) != LUA_OK) {
        lua_error(L);
    }
    lua_pushvalue(L, 1);
    lua_setupvalue(L, -2, 1);
    lua_call(L, 0, 0);

    trial->count = (int)lua_rawlen(L, 2);
    if (lua_rawgeti(L, 2, trial->number) == LUA_TTABLE) {
        lua_getfield(L, -1, "name");
        trial->name = rt_strdup(luaL_checkstring(L, -1));
        lua_getfield(L, -2, "body");
        lua_pushvalue(L, 3);
        lua_call(L, 1, 0);
    }
}

static void report_failure(const Trial *trial, const RtProblem *problem, const RtTestPlayer *player) {
    rt_terminal_printf(stdout, "FAIL %s%s%s\n", trial->file, trial->name ? ": " : "", trial->name ? trial->name : "");
    const RtProblem *cause = &player->game_problem;
    rt_problem_print(cause->message && rt_ends_with(problem->message, cause->message) ? cause : problem, stdout);
    size_t size = player->output.count;
    if (size > 0) {
        size_t shown = size > MOST_OUTPUT ? MOST_OUTPUT : size;
        printf("output:\n");
        rt_terminal_write(stdout, player->output.items + size - shown, shown);
    }
    printf("\n");
}

static void play_trial(Tester *tester, Trial *trial, RtProject *project, RtTabs *tabs) {
    RtTestPlayer player = {.folder = tester->folder};
    RtRunSettings settings = rt_stage_settings(&tester->stage, &tester->options);
    settings.api.project = project;
    settings.api.output = rt_test_player_output;
    settings.api.output_context = &player;
    settings.simulated_time = true;

    RtRun *run = rt_run_create(&settings, tabs);
    if (!run->opened || !rt_run_load(run) || !rt_run_frame(run, 0) || !rt_run_protect(run, run_test, &trial)) {
        tester->failed++;
        report_failure(trial, &run->problem, &player);
    } else if (trial->name) {
        tester->passed++;
        rt_terminal_printf(stdout, "ok   %s: %s\n", trial->file, trial->name);
    }
    rt_run_destroy(run);
    rt_test_player_free(&player);
}

// Each opening of the project starts with empty saved data.
static bool run_trial(Tester *tester, Trial *trial, RtError *error) {
    RtProject *project = rt_project_open(&tester->options.project, error);
    if (!project) {
        return false;
    }
    RtTabs tabs = {0};
    RtStrings warnings = {0};
    bool read = rt_project_read_tabs(project, &tabs, &warnings, error);
    if (read) {
        rt_watchdog_feed();
        play_trial(tester, trial, project, &tabs);
    }
    rt_strings_free(&warnings);
    rt_tabs_free(&tabs);
    rt_project_close(project);
    return read;
}

static bool is_interrupted(void) {
    return rt_watchdog_timed_out() || rt_watchdog_quit_asked();
}

static bool run_file(Tester *tester, const char *folder, const char *file, RtError *error) {
    char *path = rt_format("%s/%s", folder, file);
    Trial trial = {.file = file, .path = path, .only = tester->options.only};
    char *bytes = rt_file_read(path, &trial.size, error);
    char *source = bytes ? rt_to_plain_text(bytes, &trial.size) : NULL;
    bool going = source != NULL;
    for (int number = 1, count = 1; going && number <= count && !is_interrupted(); number++) {
        Trial next = trial;
        next.source = source;
        next.number = number;
        going = run_trial(tester, &next, error);
        count = next.count;
        free(next.name);
    }
    free(source);
    free(bytes);
    free(path);
    return going;
}

static bool run_folder(Tester *tester, RtError *error) {
    const char *folder = tester->folder;
    RtStrings names = {0};
    bool going = !rt_is_folder(folder) || rt_folder_list(folder, &names, error);
    rt_guard_start(tester->options.timeout, 0, NULL, NULL);
    rt_array_each (name, &names) {
        if (going && **name != '.' && rt_ends_with(*name, ".lua")) {
            going = run_file(tester, folder, *name, error);
        }
    }
    rt_guard_stop();
    rt_strings_free(&names);
    if (going && tester->passed + tester->failed == 0) {
        return tester->options.only
                   ? rt_fail(error, "no test in %s has '%s' in its name", folder, tester->options.only)
                   : rt_fail(error, "there are no tests: put a .lua file that calls test(name, fn) in %s", folder);
    }
    return going;
}

RtExitStatus rt_tester_run(const RtRunOptions *options) {
    Tester tester = {.options = *options};
    tester.options.headless = tester.options.project.protect_saves = tester.options.project.empty_saves = true;
    setvbuf(stdout, NULL, _IOLBF, 0);

    RtError error;
    RtProject *project = rt_project_open(&tester.options.project, &error);
    bool ran = false;
    if (project) {
        tester.folder = rt_format("%s/tests", rt_project_folder(project));
        ran = rt_stage_open(&tester.stage, &tester.options, rt_project_name(project), &error) &&
              run_folder(&tester, &error);
        rt_stage_close(&tester.stage);
        rt_project_close(project);
        free(tester.folder);
    }
    if (!ran) {
        rt_log("%s", error.message);
        return RT_EXIT_WRONG_CALL;
    }
    if (is_interrupted()) {
        rt_log("%s", rt_guard_timeout_message() ? rt_guard_timeout_message() : "interrupted");
    }
    printf("%d passed, %d failed\n", tester.passed, tester.failed);
    return tester.failed > 0 || is_interrupted() ? RT_EXIT_FAILED : RT_EXIT_NORMAL;
}
