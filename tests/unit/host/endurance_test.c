// Reloads and restarts leave nothing behind.
#include "check.h"
#include "gfx/canvas/stream.h"
#include "gfx/gfx.h"
#include "host/reload/reload.h"
#include "host/stage/stage.h"
#include "platform/file.h"

// Each version has other numbers, other shader text, a name of its own, and its functions on other lines.
static const char program[] =
    "%s local SPEED = %d\n"
    "Ship = class()\n"
    "function Ship:move() self.x = %d end\n"
    "function helper%d() end\n"
    "RED = 'void main() { gl_FragColor = vec4(%d.0 / 2000.0); }'\n"
    "function setup()\n"
    "    ship, canvas, quad = Ship(), image(32, 32), mesh()\n"
    "    quad:addRect(0, 0, 1, 1)\n"
    "    quad.shader = shader('attribute vec4 position; void main() { gl_Position = position; }', RED)\n"
    "    later = function() return SPEED end\n"
    "end\n"
    "function draw()\n"
    "    ship:move()\n"
    "    assert(ship.x == later())\n"
    "    setContext(canvas) ellipse(9, 9, 9) setContext()\n"
    "    sprite(canvas) text('score') quad:draw()\n"
    "end\n";

// The renderer makes its few spare vertex buffers only when the driver lags.
#define SPARE_BUFFER_OBJECTS (2 * RT_STREAM_BUFFERS)

typedef struct Fixture {
    char *folder, *path;
    RtRunOptions options;
    RtProject *project;
    RtStage stage;
} Fixture;

static void refuse_output(void *context, RtOutputKind kind, const char *text, size_t size) {
    (void)context, (void)kind;
    fail_msg("unexpected output: %.*s", (int)size, text);
}

// Compiling a shader is slow, so it changes in one version of twenty. The engine keeps a few dozen that are out of use.
static RtTabs save_version(const Fixture *fixture, int version) {
    char *text = rt_format(program, &"\n\n"[version % 3], version, version, version % 7, version / 20 % 4);
    FILE *file = fopen(fixture->path, "w");
    fputs(text, file);
    fclose(file);
    free(text);

    RtTabs tabs = {0};
    RtStrings warnings = {0};
    RtError error;
    assert_true(rt_project_read_tabs(fixture->project, &tabs, &warnings, &error));
    rt_strings_free(&warnings);
    return tabs;
}

static int open_fixture(void **state) {
    RtError error;
    Fixture *fixture = *state = rt_new(Fixture);
    fixture->folder = rt_folder_make_temporary(&error);
    fixture->path = rt_format("%s/Main.lua", fixture->folder);
    fixture->options = (RtRunOptions){.project = {.path = fixture->folder, .protect_saves = true},
                                      .width = 32,
                                      .height = 32,
                                      .headless = true,
                                      .memory = (size_t)1 << 30};
    assert_true(rt_file_write(fixture->path, "", 0, &error));
    fixture->project = rt_project_open(&fixture->options.project, &error);
    assert_true(rt_stage_open(&fixture->stage, &fixture->options, "", &error));
    return 0;
}

static int close_fixture(void **state) {
    Fixture *fixture = *state;
    rt_stage_close(&fixture->stage);
    rt_project_close(fixture->project);
    rt_remove_tree(fixture->folder, NULL);
    free(fixture->path);
    free(fixture->folder);
    free(fixture);
    return 0;
}

static RtRun *start(const Fixture *fixture, int version) {
    RtRunSettings settings = rt_stage_settings(&fixture->stage, &fixture->options);
    settings.api.project = fixture->project;
    settings.api.output = refuse_output;
    settings.reloadable = true;
    RtTabs tabs = save_version(fixture, version);
    RtRun *run = rt_run_create(&settings, &tabs);
    assert_true(rt_run_load(run) && rt_run_frame(run, 0) && rt_run_frame(run, 0));
    return run;
}

static void reload_versions(const Fixture *fixture, RtRun *run, int first, int last) {
    for (int version = first; version <= last; version++) {
        RtReload reload = {.sources = save_version(fixture, version), .tab_count = 1};
        rt_reload(run, &reload);
        assert_int_equal(reload.outcome, RT_RELOAD_APPLIED);
        assert_true(version % 10 != 0 || rt_run_frame(run, 0));
        rt_tabs_free(&reload.sources);
    }
    lua_gc(run->api.L, LUA_GCCOLLECT);
    lua_gc(run->api.L, LUA_GCCOLLECT);
}

static void a_thousand_reloads_leave_memory_and_gl_objects_level(void **state) {
    const Fixture *fixture = *state;
    RtRun *run = start(fixture, 0);
    reload_versions(fixture, run, 1, 100);
    size_t memory = run->budget.used;
    size_t objects = rt_gfx_stats(fixture->stage.gfx).live_objects;

    reload_versions(fixture, run, 101, 1100);
    assert_in_range(run->budget.used, 0, memory + 16000); // less than one table for each reload
    assert_in_range(rt_gfx_stats(fixture->stage.gfx).live_objects, 0, objects + SPARE_BUFFER_OBJECTS);
    rt_run_destroy(run);
}

// LeakSanitizer sees to their memory.
static void a_hundred_restarts_leave_gl_objects_level(void **state) {
    const Fixture *fixture = *state;
    rt_run_destroy(start(fixture, 0));
    size_t objects = rt_gfx_stats(fixture->stage.gfx).live_objects;
    for (int version = 1; version <= 100; version++) {
        rt_run_destroy(start(fixture, version));
    }
    assert_int_equal(rt_gfx_stats(fixture->stage.gfx).live_objects, objects);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_reloads_leave_memory_and_gl_objects_level),
        cmocka_unit_test(a_hundred_restarts_leave_gl_objects_level),
    };
    return cmocka_run_group_tests(tests, open_fixture, close_fixture);
}
