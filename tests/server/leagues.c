// Networks at the daemon: as opponents, in jobs and in leagues.
#include <stdio.h>
#include <unistd.h>

#include "tests/records/shell.h"
#include "tests/server/fixture.h"
#include "tests/support/network.h"

#define DARE "\"game\":\"double-dare\",\"options\":{\"target\":20}"

static int64_t submit(const char *league, const char *player, test_word policy) {
    return int_at(ask(&client, "league.submit", "{%s,'player':'%s','policy':'%s'}", league, player,
                      policy.text),
                  "entry");
}

static const cJSON *settled_table(const char *league) {
    for (int tries = 0; tries < 6000; tries++, usleep(10000)) {
        const cJSON *top = ask(&client, "league.top", "{%s}", league);
        const cJSON *row = json_at(top, "entries.0");
        while (row && bool_at(row, "settled"))
            row = row->next;
        if (!row)
            return top;
    }
    assert_that(false, "the league never settled");
}

// The row of a player, or of a built-in policy; or NULL.
static const cJSON *row_of(const cJSON *top, const char *name) {
    const cJSON *row = json_at(top, "entries.0");
    while (row && strcmp(text_at(row, json_at(row, "player") ? "player" : "policy"), name) != 0)
        row = row->next;
    return row;
}

static double figure_of(const cJSON *top, const char *name, const char *figure) {
    return cJSON_GetNumberValue(json_at(row_of(top, name), figure));
}

static void log_in(const char *name) {
    pf_remote_close(&client);
    client = daemon_connect(&served);
    ask(&client, "auth", "{'token':'%s-secret'}", name);
}

TEST(a_game_between_policies_gives_its_result) {
    const cJSON *view =
        ask(&client, "env.create", "{'game':'transfer','seed':1,'seats':['%s','p90']}",
            put_network("transfer", 0, 1).text);
    assert_true(view_is_over(view));
    assert_int_equal(int_at(view, "seats.0.return"), -1);
    assert_int_equal(int_at(view, "seats.1.return"), 1);
}

TEST(a_contest_is_rated_by_a_round_robin) {
    submit(DARE, "ann", put_network("double-dare", 0, 1));
    submit(DARE, "bob", put_network("double-dare", 1, 1));
    const cJSON *top = settled_table(DARE);
    assert_string_equal(text_at(top, "by"), "rating");
    int entries = cJSON_GetArraySize(json_at(top, "entries"));
    assert_int_equal(int_at(row_of(top, "ann"), "episodes"), (entries - 1) * 2 * 256);
    assert_near(figure_of(top, "random", "mean"), 0, 1e-9);
    assert_true(figure_of(top, "bob", "low") > figure_of(top, "ann", "high") ||
                figure_of(top, "bob", "high") < figure_of(top, "ann", "low"));
    pf_buffer text = {0};
    add_json(&text, top);
    add_json(&text, ask(&client, "league.list", "{}"));
    assert_null(strstr(pf_buffer_text(&text), "seed"));
    pf_buffer_free(&text);
}

TEST(a_solo_game_is_ranked_by_the_return_that_odds_gives) {
    pf_buffer file = {0};
    test_network("breakout", 0, 1, &file);
    daemon_write_file(&served, "still.safetensors", file.data, file.size);
    pf_buffer_free(&file);
    shell_in(served.folder, 0,
             "playfield league breakout --submit net:file=still.safetensors --player ann "
             "--connect %s",
             served.address);
    shell_in(served.folder, 0,
             "playfield odds breakout --policy net:file=still.safetensors --episodes 500 "
             "--connect %s --json",
             served.address);
    double mean = cJSON_GetNumberValue(json_at(shell_json(), "metrics.return.mean"));
    const cJSON *top = settled_table("\"game\":\"breakout\"");
    double width = figure_of(top, "ann", "high") - figure_of(top, "ann", "low");
    assert_string_equal(text_at(top, "by"), "return");
    assert_near(figure_of(top, "ann", "mean"), mean, 2 * width);
    assert_true(figure_of(top, "track", "low") > figure_of(top, "ann", "high"));
    assert_contains(
        shell_in(served.folder, 0, "playfield league breakout --connect %s", served.address).out,
        "ann");
}

TEST(a_league_goes_on_after_a_kill) {
    serve(NULL);
    submit(DARE, "ann", put_network("double-dare", 1, 1));
    pf_remote_close(&client);
    launch_signal(&served, SIGKILL);
    serve(NULL);
    const cJSON *row = row_of(settled_table(DARE), "ann");
    assert_non_null(json_at(row, "rank"));
    assert_null(json_at(row, "error"));
}

TEST(only_a_fitting_network_enters_and_only_once) {
    test_word policy = put_network("double-dare", 1, 1);
    ask_refused(&client, PF_INVALID, "only net:file", "league.submit",
                "{" DARE ",'player':'ann','policy':'optimal'}");
    ask_refused(&client, PF_INVALID, "inputs", "league.submit",
                "{'game':'defender','player':'ann','policy':'%s'}", policy.text);
    ask_refused(&client, PF_INVALID, "player", "league.submit", "{" DARE ",'policy':'%s'}",
                policy.text);
    submit(DARE, "ann", policy);
    ask_refused(&client, PF_REFUSED, "already", "league.submit",
                "{" DARE ",'player':'eve','policy':'%s'}", policy.text);
}

TEST(a_client_has_limits_and_its_own_entries) {
    static const char tokens[] = "ann:ann-secret\nbob:bob-secret\n";
    serve(FLAGS("--token-file", daemon_write_file(&served, "tokens", tokens, strlen(tokens)),
                "--limit", "client_league_entries=1", "--limit", "client_daily_submissions=2"));
    log_in("ann");
    int64_t first = submit(DARE, "ann", put_network("double-dare", 1, 1));
    ask_refused(&client, PF_LIMIT, "client_league_entries", "league.submit",
                "{'game':'double-dare','policy':'%s'}", put_network("double-dare", 1, 2).text);
    int64_t second = submit(DARE, "ann", put_network("double-dare", 1, 2));
    ask_refused(&client, PF_NOT_FOUND, "no network", "league.withdraw", "{'entry':%d}", (int)first);
    ask_refused(&client, PF_LIMIT, "client_daily_submissions", "league.submit",
                "{" DARE ",'policy':'%s'}", put_network("double-dare", 1, 3).text);
    log_in("bob");
    ask_refused(&client, PF_DENIED, "someone else", "league.withdraw", "{'entry':%d}", (int)second);
    log_in("ann");
    ask(&client, "league.withdraw", "{'entry':%d}", (int)second);
    assert_null(row_of(ask(&client, "league.top", "{" DARE "}"), "ann"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(a_game_between_policies_gives_its_result),
        DAEMON_TEST(a_contest_is_rated_by_a_round_robin),
        DAEMON_TEST(a_solo_game_is_ranked_by_the_return_that_odds_gives),
        OWN_DAEMON_TEST(a_league_goes_on_after_a_kill),
        DAEMON_TEST(only_a_fitting_network_enters_and_only_once),
        OWN_DAEMON_TEST(a_client_has_limits_and_its_own_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
