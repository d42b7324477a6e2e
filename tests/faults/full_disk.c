// The daemon runs out of room for its files, and then finds some. A limit on the size of its files
// stands in for the disk, as it needs no privileges; tests/db covers ENOSPC itself.
#include <sys/resource.h>
#include <sys/stat.h>

#include "tests/db/store.h"

static void limit_files(const test_daemon *daemon, rlim_t bytes) {
    struct rlimit limit;
    assert_int_equal(prlimit(daemon->pid, RLIMIT_FSIZE, NULL, &limit), 0);
    limit.rlim_cur = bytes < limit.rlim_max ? bytes : limit.rlim_max;
    assert_int_equal(prlimit(daemon->pid, RLIMIT_FSIZE, &limit, NULL), 0);
}

static const cJSON *play(pf_remote *client) {
    test_word env =
        word_at(ask(client, "env.create", "{'game':'slots','ranked':true,'player':'ann'}"), "env");
    return ask(client, "env.run", "{'env':'%s','actions':['pull','pull','stop']}", env.text);
}

static int64_t ranked_episodes(pf_remote *client) {
    return int_at(ask(client, "score.top", "{'game':'slots'}"), "scores.0.episodes");
}

static void check_log(const test_daemon *daemon, const char *words) {
    pf_buffer log = {0};
    launch_read_log(daemon, &log);
    const char *first = strstr(pf_buffer_text(&log), words);
    assert_that(first && !strstr(first + 1, words), "'%s' is not once in: %s", words, log.data);
    pf_buffer_free(&log);
}

TEST(clients_are_told_games_go_on_and_storing_resumes) {
    enum { FAILURES = 10 };
    test_daemon daemon = {0};
    daemon_start(&daemon, NULL);
    pf_remote client = daemon_connect(&daemon);
    assert_int_equal(int_at(play(&client), "replay"), 1);
    pf_buffer document = {0};
    pf_parse_write(json_at(ask(&client, "replay.get", "{'id':1}"), "replay"),
                   &(pf_json){.out = &document}, NULL);

    limit_files(&daemon,
                8 << 10); // less than SQLite's log holds by now, and more than the daemon's
    for (int i = 0; i < FAILURES; i++) {
        const cJSON *view = play(&client);
        assert_true(bool_at(view, "terminated"));
        assert_null(json_at(view, "replay"));
        assert_contains(text_at(view, "store_error"), "disk is full");
    }
    ask_refused(&client, PF_IO, "disk is full", "replay.import", "{'replay':%s}",
                pf_buffer_text(&document));
    assert_int_equal(ranked_episodes(&client), 1);
    await_count(&client, "episodes_to_retry", FAILURES);

    limit_files(&daemon, RLIM_INFINITY);
    await_count(&client, "episodes_to_retry", 0);
    assert_int_equal(int_at(play(&client), "replay"), FAILURES + 2);
    assert_int_equal(ranked_episodes(&client), FAILURES + 2);
    for (int id = 1; id <= FAILURES + 2; id++)
        assert_true(bool_at(ask(&client, "replay.verify", "{'id':%d}", id), "valid"));
    check_log(&daemon, "cannot store episodes");
    check_log(&daemon, "being stored again");
    pf_buffer_free(&document);
    pf_remote_close(&client);
    daemon_stop(&daemon);
    assert_string_equal(sqlite_on(daemon.db, "PRAGMA integrity_check").text, "ok");
    daemon_finish(&daemon);
}

TEST(max_db_holds_the_file_to_its_size_and_keeps_the_scores) {
    enum { MAX_BYTES = 128 << 10, EPISODES = 1500, AT_ONCE = 50 };
    test_daemon daemon = {0};
    daemon_start(&daemon, FLAGS("--max-db", "128K"));
    pf_remote client = daemon_connect(&daemon);
    play(&client);
    for (int stored = 0; stored < EPISODES; stored += AT_ONCE) {
        for (int i = 0; i < AT_ONCE; i++)
            ask_later(&client, "env.create", "{'game':'transfer','seats':['c64','c64']}");
        for (int i = 0; i < AT_ONCE; i++)
            assert_ok(pf_remote_receive(&client, &test_error));
    }
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    ask_refused(&client, PF_NOT_FOUND, "no replay 2", "replay.get", "{'id':2}");
    ask(&client, "replay.get", "{'id':%d}", EPISODES + 1);
    pf_remote_close(&client);
    daemon_stop(&daemon);
    struct stat facts;
    assert_int_equal(stat(daemon.db, &facts), 0);
    assert_true(facts.st_size < MAX_BYTES + AT_ONCE * 1024);
    daemon_finish(&daemon);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clients_are_told_games_go_on_and_storing_resumes),
        cmocka_unit_test(max_db_holds_the_file_to_its_size_and_keeps_the_scores),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
