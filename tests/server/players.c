// Claimed names, the daily challenge, and what an operator does about players and clients.
#include <stdio.h>

#include "tests/db/store.h"
#include "tests/records/shell.h"
#include "tests/server/fixture.h"

#define ADMIN(status, ...)                                                                         \
    shell_in(served.folder, status, "PLAYFIELD_TOKEN=root-secret playfield admin %s --connect %s", \
             __VA_ARGS__, served.address)

static void serve_publicly(void) {
    static const char tokens[] = "root:root-secret:admin\n";
    wait_out_midnight();
    serve(FLAGS("--public", "--token-file",
                daemon_write_file(&served, "tokens", tokens, strlen(tokens))));
}

static void restart(void) {
    pf_remote_close(&client);
    daemon_stop(&served);
    serve_publicly();
}

static test_word claim(const char *name) {
    return word_at(ask(&client, "player.claim", "{'player':'%s'}", name), "token");
}

static pf_remote connect_with(test_word token) {
    pf_remote remote = daemon_connect(&served);
    ask(&remote, "auth", "{'token':'%s'}", token.text);
    return remote;
}

static const cJSON *play(pf_remote *remote, const char *name, const char *board) {
    test_word env = word_at(
        ask(remote, "env.create", "{'game':'slots','%s':true,'player':'%s'}", board, name), "env");
    return ask(remote, "env.run", "{'env':'%s','actions':[0,0,0,0,0,0,0,0,1]}", env.text);
}

static const cJSON *rows(void) {
    return json_at(ask(&client, "score.top", "{'game':'slots'}"), "scores");
}

TEST(names_that_look_alike_are_one) {
    for (const char *const *name = FLAGS("ann", "ann ", "ann\u200b", "\uff41nn\u200e"); *name;
         name++)
        play(&client, *name, "ranked");
    ask_refused(&client, PF_INVALID, "not 0", "env.create", "{'game':'slots','player':' \u200b'}");
    assert_int_equal(int_at(rows(), "0.episodes"), 4);
}

TEST(a_claimed_name_is_its_holders_alone_and_is_marked) {
    serve_publicly();
    play(&client, "ann", "ranked");
    assert_false(bool_at(rows(), "0.claimed"));
    shell_in(served.folder, 0, "playfield claim 'ann ' --connect %s --json", served.address);
    test_word token = word_at(shell_json(), "token");
    restart();
    assert_true(bool_at(rows(), "0.claimed"));
    ask_refused(&client, PF_DENIED, "belongs to a token", "env.create",
                "{'game':'slots','player':'ann\u200b'}");
    ask_refused(&client, PF_REFUSED, "taken", "player.claim", "{'player':'ann'}");
    ask_refused(&client, PF_REFUSED, "taken", "player.claim", "{'player':'root'}");
    claim("bo");
    claim("cy");
    ask_refused(&client, PF_LIMIT, "client_daily_claims", "player.claim", "{'player':'di'}");
    assert_false(bool_at(ask(&client, "auth", "{'token':'%s'}", token.text), "admin"));
    assert_true(bool_at(play(&client, "ann", "ranked"), "entered"));
    assert_logged(token.text, false);
}

TEST(the_daily_challenge_has_one_hidden_seed_and_one_try) {
    serve_publicly();
    ask_refused(&client, PF_DENIED, "player.claim", "env.create",
                "{'game':'slots','daily':true,'player':'ann'}");
    test_word cys = claim("cy");
    pf_remote ann = connect_with(claim("ann")), bo = connect_with(claim("bo")),
              cy = connect_with(cys);
    ask_refused(&ann, PF_REFUSED, "same for all", "env.create",
                "{'game':'slots','daily':true,'options':{'odds':2}}");
    const cJSON *end = play(&ann, "ann", "daily");
    assert_null(json_at(end, "seed"));
    assert_int_equal(int_at(play(&bo, "bo", "daily"), "seats.0.score"),
                     int_at(end, "seats.0.score"));
    ask_refused(&ann, PF_REFUSED, "today's try", "env.create", "{'game':'slots','daily':true}");
    const cJSON *slow = ask(&cy, "env.create", "{'game':'slots','daily':true}");
    test_word env = word_at(slow, "env");
    ask_refused(&client, PF_REFUSED, "watched", "env.watch", "{'id':%d}", (int)int_at(slow, "id"));
    ask_refused(&cy, PF_REFUSED, "one try", "env.reset", "{'env':'%s'}", env.text);
    ask_refused(&client, PF_REFUSED, "hidden", "replay.get", "{'id':1}");
    assert_int_equal(count_at(ask(&client, "replay.list", "{}"), "replays"), 0);
    const cJSON *table = ask(&client, "score.top", "{'game':'slots','board':'daily'}");
    assert_null(json_at(table, "seed"));
    test_word day = word_at(table, "from");
    pf_remote_close(&ann);
    pf_remote_close(&bo);
    pf_remote_close(&cy);

    setenv("PLAYFIELD_CLOCK_SHIFT_S", "86400", 1);
    restart();
    unsetenv("PLAYFIELD_CLOCK_SHIFT_S");
    ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text); // too late for a score
    table = ask(&client, "score.top", "{'game':'slots','board':'daily','date':'%s'}", day.text);
    assert_int_equal(count_at(table, "scores"), 2);
    test_word seed = word_at(table, "seed");
    assert_string_equal(text_at(ask(&client, "replay.get", "{'id':2}"), "seed"), seed.text);
    ask(&client, "auth", "{'token':'%s'}", cys.text);
    assert_string_equal(text_at(play(&client, "cy", "daily"), "board"), "daily");
}

TEST(an_operator_renames_bans_and_removes_a_player) {
    serve_publicly();
    test_word token = claim("ann");
    pf_remote ann = connect_with(token);
    play(&ann, "ann", "ranked");
    play(&client, "bo", "ranked");
    assert_contains(ADMIN(1, "rename ann bo").err, "in use");
    assert_contains(ADMIN(2, "rename nobody x").err, "no player");
    ADMIN(0, "rename ann 'Ann B'");
    play(&ann, "Ann B", "ranked");
    assert_int_equal(
        int_at(ask(&client, "score.top", "{'game':'slots','around':'Ann B','limit':1}"),
               "scores.0.episodes"),
        2);

    ask(&ann, "env.create", "{'game':'slots','ranked':true}");
    ADMIN(0, "ban 'Ann B'");
    assert_closed(&ann);
    restart();
    ask_refused(&client, PF_DENIED, "banned", "auth", "{'token':'%s'}", token.text);
    ask_refused(&client, PF_DENIED, "banned", "env.create", "{'game':'slots','player':'Ann  B'}");
    ADMIN(0, "remove 'Ann B'");
    assert_int_equal(cJSON_GetArraySize(rows()), 1);
    assert_int_equal(int_at(ask(&client, "score.tables", "{}"), "tables.0.episodes"), 1);
    assert_int_equal(count_at(ask(&client, "replay.list", "{}"), "replays"), 1);
    ADMIN(0, "unban 'Ann B'");
    ask_refused(&client, PF_DENIED, "not known", "auth", "{'token':'%s'}", token.text);
    play(&client, "Ann B", "ranked");
    ask_refused(&client, PF_DENIED, "admin", "admin.ban", "{'player':'bo'}");
}

TEST(an_operator_lists_and_disconnects_clients) {
    serve_publicly();
    ask(&client, "env.create", "{'game':'slots'}");
    ADMIN(0, "clients --json");
    assert_string_equal(text_at(shell_json(), "clients.0.client"), "address 127.0.0.1");
    assert_int_equal(int_at(shell_json(), "clients.0.instances"), 1);
    assert_contains(ADMIN(0, "clients").out, "token root");
    assert_contains(ADMIN(2, "disconnect 'token nobody'").err, "no connection");
    ADMIN(0, "disconnect 'address 127.0.0.1'");
    assert_closed(&client);
    client = daemon_connect(&served);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(names_that_look_alike_are_one),
        OWN_DAEMON_TEST(a_claimed_name_is_its_holders_alone_and_is_marked),
        OWN_DAEMON_TEST(the_daily_challenge_has_one_hidden_seed_and_one_try),
        OWN_DAEMON_TEST(an_operator_renames_bans_and_removes_a_player),
        OWN_DAEMON_TEST(an_operator_lists_and_disconnects_clients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
