// The daemon is started on a database that it must not serve. tests/db/files.c has more kinds.
#include <fcntl.h>
#include <unistd.h>

#include "sim/core/text_file.h"
#include "tests/db/store.h"

enum { MAX_FILE_BYTES = 1 << 24 };

static test_daemon daemon_with_a_score(void) {
    test_daemon daemon = {0};
    daemon_start(&daemon, NULL);
    pf_remote client = daemon_connect(&daemon);
    test_word env =
        word_at(ask(&client, "env.create", "{'game':'slots','ranked':true,'player':'ann'}"), "env");
    ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
    pf_remote_close(&client);
    daemon_stop(&daemon);
    return daemon;
}

static void check_refused(test_daemon *daemon, const char *words) {
    pf_buffer before = {0}, after = {0};
    assert_ok(pf_file_read(daemon->db, MAX_FILE_BYTES, &before, &test_error));
    assert_fails(launch_start(daemon, TEST_PROGRAM, NULL, &test_error), PF_IO, words);
    assert_contains(test_error.message, "ended with status 1:");
    assert_contains(test_error.message, daemon->db);
    assert_ok(pf_file_read(daemon->db, MAX_FILE_BYTES, &after, &test_error));
    assert_int_equal(after.size, before.size);
    assert_memory_equal(after.data, before.data, before.size);
    pf_buffer_free(&before);
    pf_buffer_free(&after);
    daemon_finish(daemon);
}

TEST(a_foreign_database_is_refused_and_untouched) {
    test_daemon daemon = {0};
    assert_ok(launch_prepare(&daemon, &test_error));
    sqlite_on(daemon.db, "CREATE TABLE notes (text); INSERT INTO notes VALUES ('mine')");
    check_refused(&daemon, "not a Playfield database");
}

TEST(a_newer_database_is_refused_and_untouched) {
    test_daemon daemon = daemon_with_a_score();
    sqlite_on(daemon.db, "PRAGMA user_version = 99");
    check_refused(&daemon, "written by a newer Playfield");
}

TEST(a_damaged_database_is_refused_and_untouched) {
    test_daemon daemon = daemon_with_a_score();
    test_word replays =
        sqlite_on(daemon.db, "SELECT (rootpage - 1) * page_size"
                             " FROM sqlite_schema, pragma_page_size WHERE name = 'replays'");
    int file = open(daemon.db, O_WRONLY | O_CLOEXEC);
    assert_int_equal(pwrite(file, "rubbish!", 8, strtol(replays.text, NULL, 10)), 8);
    close(file);
    check_refused(&daemon, "the database is damaged");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_foreign_database_is_refused_and_untouched),
        cmocka_unit_test(a_newer_database_is_refused_and_untouched),
        cmocka_unit_test(a_damaged_database_is_refused_and_untouched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
