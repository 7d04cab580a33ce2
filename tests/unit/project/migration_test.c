// Kills the first run over the saves of version 1 before each of its changes to the disk in turn.
#include "check.h"
#include "platform/file.h"
#include "project/store.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static int changes_left = -1; // no limit

static void count_change(void) {
    if (changes_left >= 0 && changes_left-- == 0) {
        raise(SIGKILL);
    }
}

// These three stand in for the C library's. Every change that outlasts a draft goes through one of them.
// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
int rename(const char *from, const char *to) {
    count_change();
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

int mkdir(const char *path, mode_t mode) {
    count_change();
    return mkdirat(AT_FDCWD, path, mode);
}

int remove(const char *path) {
    count_change();
    return unlinkat(AT_FDCWD, path, rt_link_info(path).kind == RT_FILE_FOLDER ? AT_REMOVEDIR : 0);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

static RtProject *open_project(const char *path) {
    return rt_project_open(&(RtProjectOptions){path, "data"}, NULL);
}

static RtStoredValue value_of(RtProject *project, RtStoreKind kind, const char *key) {
    RtError notice, error;
    const RtStore *store = rt_store_open(project, kind, &notice, &error);
    assert_non_null(store);
    return rt_store_get(store, key);
}

static void assert_text(RtProject *project, const char *path, const char *expected) {
    char *text = rt_sandbox_read(rt_project_sandbox(project), path, NULL, NULL);
    assert_string_equal(text ? text : "no file", expected);
    free(text);
}

static void assert_all_is_there(void) {
    RtProject *project = open_project("Raid.codea");
    assert_int_equal(value_of(project, RT_STORE_LOCAL, "best").integer, 4071);
    assert_int_equal(value_of(project, RT_STORE_GLOBAL, "debt").integer, -5);
    rt_project_close(project);

    project = open_project("single/notes.lua");
    assert_int_equal(value_of(project, RT_STORE_LOCAL, "page").integer, 17);
    assert_true(value_of(project, RT_STORE_PROJECT, "volume").number == 0.25);
    assert_memory_equal(value_of(project, RT_STORE_INFO, "Author").bytes, "Ada", 3);
    assert_text(project, "level.txt", "edited");
    assert_text(project, "made.txt", "made");
    assert_text(project, "spare.txt", "no file");
    RtTabs tabs = {0};
    RtStrings warnings = {0};
    assert_true(rt_project_read_tabs(project, &tabs, &warnings, NULL));
    assert_int_equal(tabs.count, 3);
    assert_contains(tabs.items[1].source, "rewritten");
    assert_contains(tabs.items[2].source, "added");
    rt_strings_free(&warnings);
    rt_tabs_free(&tabs);
    rt_project_close(project);
}

// Returns false if the migration had no more changes than that to make.
static bool kill_after(int changes) {
    pid_t child = fork();
    assert_true(child >= 0);
    if (child == 0) {
        changes_left = changes;
        rt_project_close(open_project("Raid.codea"));
        rt_project_close(open_project("single/notes.lua"));
        _exit(0);
    }
    int status;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status);
}

TEST(a_kill_at_any_step_of_the_migration_loses_nothing) {
    char *folder = rt_folder_make_temporary(NULL);
    int steps = 0;
    for (bool killed = true; killed; steps++) {
        char *copy = rt_format("%s/%d", folder, steps);
        assert_true(rt_copy_tree(FIXTURES "/saves-1", copy, NULL) && chdir(copy) == 0);
        killed = kill_after(steps);
        assert_all_is_there();
        assert_all_is_there();
        free(copy);
    }
    assert_in_range(steps, 10, 100);
    assert_true(chdir("/") == 0 && rt_remove_tree(folder, NULL));
    free(folder);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_kill_at_any_step_of_the_migration_loses_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
