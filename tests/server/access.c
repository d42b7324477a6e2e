// Tokens, public daemons, and the limits for each client.
#include <unistd.h>

#include "tests/server/fixture.h"

static const char usual_tokens[] = "ann:ann-secret\nbob:bob-secret\nroot:root-secret:admin\n";

static const char *write_tokens(const char *text) {
    return daemon_write_file(&served, "tokens", text, strlen(text));
}

#define SERVE(...)                                                                                 \
    serve(FLAGS("--db", ":memory:", "--token-file", write_tokens(usual_tokens), __VA_ARGS__))

static pf_remote connect_as(const char *name) {
    pf_remote remote = daemon_connect(&served);
    assert_string_equal(text_at(ask(&remote, "auth", "{'token':'%s-secret'}", name), "name"), name);
    return remote;
}

TEST(a_token_comes_before_anything_that_creates_or_stores) {
    SERVE("--no-http");
    for (const char *const *method =
             FLAGS("env.create", "vec.create", "env.import", "env.join", "replay.import");
         *method; method++)
        ask_refused(&client, PF_DENIED, "call auth first", *method, "{}");
    ask(&client, "score.top", "{'game':'slots'}");
    ask_refused(&client, PF_DENIED, "not known", "auth", "{'token':'ann-secre'}");
    assert_false(bool_at(ask(&client, "auth", "{'token':'ann-secret'}"), "admin"));
    ask_refused(&client, PF_DENIED, "plays as 'ann'", "env.create",
                "{'game':'slots','player':'bob'}");
    test_word env = word_at(ask(&client, "env.create", "{'game':'slots','ranked':true}"), "env");
    ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
    assert_string_equal(text_at(ask(&client, "score.top", "{'game':'slots'}"), "scores.0.player"),
                        "ann");

    ask_refused(&client, PF_DENIED, "admin", "admin.remove", "{'replay':1}");
    assert_true(bool_at(ask(&client, "auth", "{'token':'root-secret'}"), "admin"));
    ask(&client, "admin.remove", "{'replay':1}");
    assert_logged("auth ann from 127.0.0.1", true);
    assert_logged("denied an unknown token", true);
    assert_logged("secre", false);
}

TEST(a_connection_gets_only_a_few_guesses) {
    SERVE("--no-http");
    for (int guess = 0; guess < 5; guess++)
        ask_refused(&client, PF_DENIED, "not known", "auth", "{'token':'%d'}", guess);
    ask_refused(&client, PF_DENIED, "too many", "auth", "{'token':'ann-secret'}");
}

TEST(the_public_plays_under_other_names_and_never_as_admin) {
    SERVE("--public");
    ask(&client, "env.create", "{'game':'slots','ranked':true,'player':'<b>x</b>'}");
    ask_refused(&client, PF_DENIED, "belongs to a token", "env.create",
                "{'game':'slots','player':'ann'}");
    ask_refused(&client, PF_DENIED, "admin", "admin.remove", "{'replay':1}");
    daemon_stop(&served);
    serve(FLAGS("--public"));
    ask_refused(&client, PF_DENIED, "not known", "auth", "{'token':'any'}");
    ask_refused(&client, PF_DENIED, "admin", "admin.remove", "{'replay':1}");
}

static void reload_until_logged(const char *tokens, const char *words) {
    write_tokens(tokens);
    kill(served.pid, SIGHUP);
    pf_buffer log = {0};
    for (int tries = 0; tries < 6000 && !strstr(pf_buffer_text(&log), words); tries++) {
        usleep(10000);
        launch_read_log(&served, &log);
    }
    pf_buffer_free(&log);
    assert_logged(words, true);
}

TEST(sighup_reads_the_tokens_again_for_open_connections_too) {
    SERVE("--no-http");
    pf_remote ann = connect_as("ann"), root = connect_as("root");
    reload_until_logged("root:root-secret\ncy:cy-secret\n", "read 2 from");
    ask_refused(&ann, PF_DENIED, "call auth first", "env.create", "{'game':'slots'}");
    ask_refused(&root, PF_DENIED, "admin", "admin.remove", "{'replay':1}");
    reload_until_logged("cy-secret\n", "the old tokens stay");
    ask(&ann, "auth", "{'token':'cy-secret'}");
    ask(&root, "env.create", "{'game':'slots'}");
    assert_logged("secret", false);
    pf_remote_close(&ann);
    pf_remote_close(&root);
}

TEST(token_files_are_read_as_editors_save_them) {
    static const char untidy[] =
        "# players\r\n\r\n  Zo\xeb\xa0:\xa0zoe-secret\xa0 : admin \r\nann:ann-secret";
    pf_buffer utf16 = {0};
    pf_buffer_puts(&utf16, "\xff\xfe");
    for (const char *letter = untidy; *letter; letter++)
        pf_buffer_add(&utf16, (char[]){*letter, 0}, 2);
    serve(FLAGS("--token-file", daemon_write_file(&served, "tokens", utf16.data, utf16.size)));
    pf_buffer_free(&utf16);
    const cJSON *zoe = ask(&client, "auth", "{'token':'zoe-secret'}");
    assert_string_equal(text_at(zoe, "name"), "Zo\xc3\xab");
    assert_true(bool_at(zoe, "admin"));
    ask(&client, "auth", "{'token':'ann-secret'}");
    daemon_stop(&served);

    static const char *const cases[][2] = {
        {"\nsecret\n", "line 2: expected name:token"},
        {"ann:\n", "line 1: expected name:token"},
        {"ann:a:secret\n", "line 1: only 'admin'"},
        {"ann:secret # mine\n", "line 1: a token cannot hold a space"},
        {"ann:my\u00a0secret\n", "line 1: a token cannot hold a space"},
        {":secret\n", "line 1: a name is"},
        {"ann:secret\nbob:secret\n", "line 2: an earlier line has the same token"},
        {"ann:secret1\nann:secret2:admin\n", "line 2: this name is an admin"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++)
        assert_fails(launch_start(&served, TEST_PROGRAM,
                                  FLAGS("--token-file", write_tokens(cases[i][0])), &test_error),
                     PF_IO, cases[i][1]);
    assert_logged("secret", false);
}

TEST(one_client_cannot_use_up_the_daemon) {
    SERVE("--limit", "client_instances=3", "--limit", "client_timed_games=1", "--limit",
          "client_waiting=3", "--limit", "client_memory_bytes=200K", "--limit",
          "client_connections=2");
    pf_remote ann = connect_as("ann"), again = connect_as("ann"), bob = connect_as("bob"),
              root = connect_as("root");
    ask_refused(&client, PF_LIMIT, "(client_connections)", "auth", "{'token':'ann-secret'}");

    test_word env =
        word_at(ask(&ann, "env.create", "{'game':'pong','seats':['me','open']}"), "env");
    ask_refused(&again, PF_LIMIT, "(client_timed_games)", "env.create",
                "{'game':'pong','realtime':true}");
    ask_refused(&again, PF_LIMIT, "(client_instances)", "vec.create", "{'game':'pong','count':3}");
    ask_refused(&again, PF_LIMIT, "(client_memory_bytes)", "env.render", "{'env':'%s'}", env.text);
    for (int i = 0; i < 3; i++)
        ask_later(&ann, "env.observe", "{'env':'%s','wait':true}", env.text);
    ask_refused(&ann, PF_LIMIT, "(client_waiting)", "game.list", "{}");

    ask(&bob, "vec.create", "{'game':'pong','count':3}");
    ask(&root, "vec.create", "{'game':'pong','count':5000}");
    for (pf_remote **each = (pf_remote *[]){&ann, &again, &bob, &root, NULL}; *each; each++)
        pf_remote_close(*each);
}

static const cJSON *play_as(const char *name) {
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'slots','ranked':true,'player':'%s'}", name), "env");
    const cJSON *end = ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
    assert_non_null(json_at(end, "replay"));
    return end;
}

TEST(a_quota_never_locks_a_player_out) {
    SERVE("--public", "--limit", "client_stored_bytes=4K");
    for (int i = 0; i < 100; i++)
        assert_true(bool_at(play_as("cy"), "entered"));
    assert_in_range(cJSON_GetArraySize(json_at(ask(&client, "replay.list", "{}"), "replays")), 10,
                    16);
    const cJSON *row = json_at(ask(&client, "score.top", "{'game':'slots'}"), "scores.0");
    assert_int_equal(int_at(row, "episodes"), 100);
    assert_int_equal(int_at(row, "replay"), 1);
    ask(&client, "job.submit", "{'kind':'solve','game':'double-dare'}");

    // Each further name has a best, which stays.
    char name[] = "a";
    while (bool_at(play_as(name), "entered"))
        assert_true(++name[0] < 'z');
    assert_contains(text_at(play_as(name), "reason"), "client_stored_bytes");
    assert_true(bool_at(play_as("cy"), "entered"));
    ask_refused(&client, PF_LIMIT, "client_stored_bytes", "job.submit",
                "{'kind':'solve','game':'slots'}");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWN_DAEMON_TEST(a_token_comes_before_anything_that_creates_or_stores),
        OWN_DAEMON_TEST(a_connection_gets_only_a_few_guesses),
        OWN_DAEMON_TEST(the_public_plays_under_other_names_and_never_as_admin),
        OWN_DAEMON_TEST(sighup_reads_the_tokens_again_for_open_connections_too),
        OWN_DAEMON_TEST(token_files_are_read_as_editors_save_them),
        OWN_DAEMON_TEST(one_client_cannot_use_up_the_daemon),
        OWN_DAEMON_TEST(a_quota_never_locks_a_player_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
