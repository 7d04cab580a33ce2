#include "check.h"
#include "files/sandbox/stream.h"
#include "platform/file.h"
#include "project/store.h"

#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#define FILE_SIZE 20000 // several of stdio's buffers

static char *folder;

static int make_folder(void **state) {
    (void)state;
    folder = rt_folder_make_temporary(NULL);
    return chdir(folder) != 0 || !rt_folder_make("Game.codea", NULL) ||
           !rt_file_write("Game.codea/Main.lua", "", 0, NULL);
}

static int remove_folder(void **state) {
    (void)state;
    bool removed = chdir("/") == 0 && rt_remove_tree(folder, NULL);
    free(folder);
    return !removed;
}

static RtProject *open_game(bool protect) {
    RtProjectOptions options = {.path = "Game.codea", .data_folder = "data", .protect_saves = protect};
    return rt_project_open(&options, NULL);
}

static RtStore *open_local(RtProject *project) {
    RtError notice, error;
    RtStore *store = rt_store_open(project, RT_STORE_LOCAL, &notice, &error);
    assert_non_null(store);
    assert_string_equal(notice.message, "");
    return store;
}

// Saves `round` in the three ways that a program can. Returns how many of them succeeded.
static int save_round(RtProject *project, int64_t round, RtError *error) {
    char text[FILE_SIZE];
    memset(text, 'a' + (int)(round % 26), sizeof text);
    RtSandbox *sandbox = rt_project_sandbox(project);
    FILE *file;
    RtStream *stream = rt_stream_open(sandbox, "stream.txt", "w", &file, error);
    for (size_t i = 0; i < sizeof text; i += 100) {
        fwrite(text + i, 100, 1, file);
    }
    int saved = rt_stream_close(stream);
    saved += rt_sandbox_write(sandbox, "text.txt", text, sizeof text, error);
    return saved +
           rt_store_set(open_local(project), "round", (RtStoredValue){RT_VALUE_INTEGER, .integer = round}, error);
}

// The file is whole, and from `round` or, with `or_next`, the one after.
static void assert_file_of_round(const char *path, int64_t round, bool or_next) {
    size_t size;
    char *text = rt_file_read(path, &size, NULL);
    assert_non_null(text);
    assert_int_equal(size, FILE_SIZE);
    assert_true(*text == 'a' + round % 26 || (or_next && *text == 'a' + (round + 1) % 26));
    assert_int_equal(strspn(text, (char[]){*text, '\0'}), FILE_SIZE);
    free(text);
}

static int64_t saved_round(void) {
    RtProject *project = open_game(false);
    int64_t round = rt_store_get(open_local(project), "round").integer;
    rt_project_close(project);
    return round;
}

// Tells `report` of each round that is complete.
static _Noreturn void save_for_ever(int report) {
    int64_t round = saved_round();
    RtProject *project = open_game(false);
    while (save_round(project, ++round, NULL) == 3 && write(report, &round, sizeof round) > 0) {
    }
    _exit(1);
}

// Returns the last round that the process reported.
static int64_t kill_while_saving(useconds_t delay) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    pid_t saver = fork();
    assert_true(saver >= 0);
    if (saver == 0) {
        save_for_ever(ends[1]);
    }
    close(ends[1]);
    int64_t round = 0;
    ssize_t got = read(ends[0], &round, sizeof round);
    usleep(delay);
    kill(saver, SIGKILL);
    int status;
    waitpid(saver, &status, 0);
    assert_true(got > 0 && WIFSIGNALED(status));
    while (read(ends[0], &round, sizeof round) > 0) {
    }
    close(ends[0]);
    return round;
}

static size_t count_files(const char *path) {
    RtStrings names = {0};
    rt_folder_list(path, &names, NULL);
    size_t count = names.count;
    rt_strings_free(&names);
    return count;
}

TEST(two_hundred_kills_lose_no_finished_save) {
    uint64_t seed = 1;
    for (int i = 0; i < 200; i++) {
        int64_t reported = kill_while_saving((useconds_t)random_between(&seed, 0, 3000));
        int64_t round = saved_round();
        assert_in_range(round, reported, reported + 1);
        assert_file_of_round("Game.codea/text.txt", round, true);
        assert_file_of_round("Game.codea/stream.txt", round, true);
    }
    assert_in_range(count_files("Game.codea"), 3, 4); // at most the last draft is left
}

TEST(a_full_disk_fails_each_save_and_keeps_the_old_files) {
    RtProject *project = open_game(false);
    assert_int_equal(save_round(project, 1, NULL), 3);

    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    RtError error;
    int saved = save_round(project, 2, &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    assert_int_equal(saved, 0);
    assert_contains(error.message, "Local/Game.plist: File too large");
    assert_int_equal(rt_store_get(open_local(project), "round").integer, 1);
    assert_file_of_round("Game.codea/text.txt", 1, false);
    assert_file_of_round("Game.codea/stream.txt", 1, false);
    assert_int_equal(count_files("Game.codea"), 3);
    rt_project_close(project);
}

TEST(protected_saves_are_read_back_and_then_discarded) {
    RtProject *project = open_game(false);
    save_round(project, 1, NULL);
    rt_project_close(project);

    project = open_game(true);
    assert_int_equal(rt_store_get(open_local(project), "round").integer, 1);
    save_round(project, 2, NULL);
    assert_int_equal(rt_store_get(open_local(project), "round").integer, 2);
    assert_true(rt_sandbox_remove(rt_project_sandbox(project), "stream.txt", NULL));
    assert_false(rt_sandbox_is_file(rt_project_sandbox(project), "stream.txt"));
    rt_project_close(project);

    project =
        rt_project_open(&(RtProjectOptions){"Game.codea", "data", .protect_saves = true, .empty_saves = true}, NULL);
    assert_int_equal(rt_store_get(open_local(project), "round").kind, RT_VALUE_NONE);
    rt_project_close(project);

    assert_int_equal(saved_round(), 1);
    assert_file_of_round("Game.codea/text.txt", 1, false);
    assert_file_of_round("Game.codea/stream.txt", 1, false);
}

TEST(a_write_is_the_programs_own_until_someone_else_changes_the_file) {
    RtProject *project = open_game(false);
    char *text = rt_format("%s/text.txt", rt_project_folder(project));
    char *stream = rt_format("%s/stream.txt", rt_project_folder(project));
    assert_false(rt_project_is_own_write(project, text));
    save_round(project, 1, NULL);
    assert_true(rt_project_is_own_write(project, text) && rt_project_is_own_write(project, stream));

    rt_file_write(text, "edited", 6, NULL);
    assert_false(rt_project_is_own_write(project, text));
    rt_sandbox_remove(rt_project_sandbox(project), "text.txt", NULL);
    assert_true(rt_project_is_own_write(project, text));
    free(stream);
    free(text);
    rt_project_close(project);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(two_hundred_kills_lose_no_finished_save, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_full_disk_fails_each_save_and_keeps_the_old_files, make_folder,
                                        remove_folder),
        cmocka_unit_test_setup_teardown(protected_saves_are_read_back_and_then_discarded, make_folder, remove_folder),
        cmocka_unit_test_setup_teardown(a_write_is_the_programs_own_until_someone_else_changes_the_file, make_folder,
                                        remove_folder),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
