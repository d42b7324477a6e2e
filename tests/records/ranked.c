// Ranked and open play, end to end: the real daemon, a socket, and its file.
#include <inttypes.h>

#include "tests/db/store.h"

static test_daemon served;
static pf_remote client;

static void start(const char *const *flags) {
    daemon_start(&served, flags);
    client = daemon_connect(&served);
}

static void restart(int signal) {
    launch_signal(&served, signal);
    pf_remote_close(&client);
    start(NULL);
}

static int set_up(__attribute__((unused)) void **fixture) {
    wait_out_midnight();
    served = (test_daemon){0};
    start(NULL);
    return 0;
}

static int tear_down(__attribute__((unused)) void **fixture) {
    pf_remote_close(&client);
    daemon_finish(&served);
    return 0;
}

#define CREATE(game, more)                                                                         \
    word_at(ask(&client, "env.create", "{'game':'" game "'," more "}"), "env")

static test_word ranked_slots(void) {
    return CREATE("slots", "'ranked':true,'player':'ann'");
}

// Ends a game of slots with the pot as it began.
static const cJSON *stop(test_word env) {
    return ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
}

static const cJSON *leader(const char *by) {
    return json_at(ask(&client, "score.top", "{'game':'slots','by':'%s'}", by), "scores.0");
}

TEST(a_ranked_duel_survives_sigkill_just_after_its_reply) {
    const char *const actions[] = {"left", "down", "down", "fire", "noop"};
    test_word env = CREATE("transfer", "'ranked':true,'player':'Zoë 機械','seats':['me','c64']");
    const cJSON *view;
    size_t step = 0;
    do {
        view = ask(&client, "env.step", "{'env':'%s','action':'%s'}", env.text,
                   actions[step++ % PF_COUNT(actions)]);
    } while (!view_is_over(view));
    kill(served.pid, SIGKILL);
    int64_t id = int_at(view, "replay"), score = int_at(view, "seats.0.score");
    test_word seed = word_at(view, "seed");
    assert_string_equal(text_at(view, "board"), "ranked");
    restart(SIGKILL);

    assert_true(bool_at(ask(&client, "replay.verify", "{'id':%" PRId64 "}", id), "valid"));
    assert_string_equal(
        text_at(ask(&client, "replay.get", "{'id':%" PRId64 "}", id), "replay.seed"), seed.text);
    const char *const periods[] = {"today", "all_time"};
    for (size_t i = 0; i < PF_COUNT(periods); i++) {
        const cJSON *table =
            ask(&client, "score.top", "{'game':'transfer','period':'%s'}", periods[i]);
        assert_int_equal(count_at(table, "scores"), 1);
        assert_string_equal(text_at(table, "scores.0.player"), "Zoë 機械");
        assert_int_equal(int_at(table, "scores.0.score"), score);
        assert_int_equal(int_at(table, "scores.0.replay"), id);
    }
}

TEST(every_way_of_leaving_a_ranked_episode_is_a_loss) {
    test_word env = ranked_slots();
    stop(env);
    ask(&client, "env.reset", "{'env':'%s'}", env.text); // after the end, this costs nothing
    ask(&client, "env.reset", "{'env':'%s'}", env.text);
    ask(&client, "env.close", "{'env':'%s'}", env.text);

    pf_remote vanishing = daemon_connect(&served);
    ask(&vanishing, "env.create", "{'game':'slots','ranked':true,'player':'ann','idle_ms':1}");
    pf_remote_close(&vanishing);
    await_count(&client, "episodes_stored_total", 4);

    const cJSON *row = leader("best");
    assert_int_equal(int_at(row, "episodes"), 4);
    assert_near(json_at(row, "mean")->valuedouble, -99 * 3 / 4.0, 1e-9);
    assert_int_equal(int_at(row, "unfinished"), 0);
    ask_refused(&client, PF_REFUSED, "record", "env.create",
                "{'game':'slots','ranked':true,'player':'ann','record':false}");
}

TEST(holding_episodes_open_lowers_a_rank_until_they_end) {
    test_word held[] = {ranked_slots(), ranked_slots()};
    CREATE("slots", "'ranked':true,'player':'bo'");
    CREATE("slots", "'ranked':true,'player':'ann','options':{'odds':2}");
    for (int i = 0; i < 30; i++)
        stop(ranked_slots());
    const cJSON *row = leader("mean");
    assert_int_equal(int_at(row, "episodes"), 30);
    assert_int_equal(int_at(row, "unfinished"), 2);
    assert_near(json_at(row, "low")->valuedouble, -99 * (2 + sqrt(32)) / (32 + sqrt(32)), 1e-9);
    stop(held[0]);
    stop(held[1]);
    assert_near(json_at(leader("mean"), "low")->valuedouble, -99 / (1 + sqrt(32)), 1e-9);

    ranked_slots();
    stop(ranked_slots());
    restart(SIGKILL);
    assert_near(json_at(leader("best"), "mean")->valuedouble, -99 / 34.0, 1e-9);
}

TEST(the_open_board_takes_a_seed_once_and_no_rewound_episode) {
    assert_string_equal(text_at(stop(CREATE("slots", "'seed':5,'player':'ann'")), "board"), "open");
    assert_contains(text_at(stop(CREATE("slots", "'seed':5,'player':'bo'")), "reason"), "seed");

    test_word env = CREATE("slots", "'seed':6,'player':'bo'");
    test_word clone = word_at(ask(&client, "env.clone", "{'env':'%s'}", env.text), "env");
    assert_false(pf_get_bool(stop(clone), "entered", false));
    pf_buffer snapshot = {0};
    pf_parse_write(json_at(ask(&client, "env.snapshot", "{'env':'%s'}", env.text), "snapshot"),
                   &(pf_json){.out = &snapshot}, NULL);
    ask(&client, "env.restore", "{'env':'%s','snapshot':%s}", env.text, pf_buffer_text(&snapshot));
    pf_buffer_free(&snapshot);
    assert_contains(text_at(stop(env), "reason"), "restored");

    assert_int_equal(
        count_at(ask(&client, "score.top", "{'game':'slots','board':'open'}"), "scores"), 1);
    assert_null(leader("best"));
}

static pf_buffer download(int64_t id) {
    pf_buffer document = {0};
    pf_parse_write(json_at(ask(&client, "replay.get", "{'id':%" PRId64 "}", id), "replay"),
                   &(pf_json){.out = &document}, NULL);
    pf_buffer_text(&document);
    return document;
}

TEST(racing_imports_of_one_replay_enter_it_once) {
    enum { RACERS = 20 };
    pf_buffer document = download(int_at(stop(CREATE("slots", "'seed':1")), "replay"));
    for (int i = 0; i < RACERS; i++)
        ask_later(&client, "replay.import", "{'replay':%s,'player':'p%d'}", document.data, i);
    int entered = 0;
    for (int i = 0; i < RACERS; i++) {
        assert_ok(pf_remote_receive(&client, &test_error));
        entered += bool_at(client.message, "result.entered");
    }
    assert_int_equal(entered, 1);
    pf_buffer_free(&document);
}

TEST(an_admin_removes_and_prunes) {
    int64_t first = int_at(stop(ranked_slots()), "replay");
    int64_t second = int_at(stop(ranked_slots()), "replay");
    stop(CREATE("slots", "'seed':1"));
    assert_int_equal(
        int_at(ask(&client, "admin.remove", "{'replay':%" PRId64 "}", first), "scores"), 1);
    assert_int_equal(int_at(leader("best"), "replay"), second);
    ask_refused(&client, PF_NOT_FOUND, "no replay", "admin.remove", "{'replay':%" PRId64 "}",
                first);
    ask_refused(&client, PF_INVALID, "a date such as", "admin.prune", "{'before':'01/02/2024'}");
    ask_refused(&client, PF_INVALID, "seconds", "admin.prune", "{'before':%" PRId64 "}",
                pf_time_now_ms());
    assert_int_equal(int_at(ask(&client, "admin.prune", "{'before':'2001-01-01'}"), "removed"), 0);
    assert_int_equal(
        int_at(ask(&client, "admin.prune", "{'before':%" PRId64 "}", pf_time_now_ms() / 1000 + 60),
               "removed"),
        1);
    assert_int_equal(count_at(ask(&client, "replay.list", "{}"), "replays"), 1);
    restart(SIGTERM);
    assert_int_equal(int_at(stop(ranked_slots()), "replay"), 4);
}

TEST(only_like_is_compared_with_like) {
    test_word env = CREATE("pong", "'seed':1,'player':'ann','max_steps':1,'repeat':2");
    ask(&client, "env.step", "{'env':'%s','action':0}", env.text);
    env = CREATE("pong", "'seed':2,'player':'bo','max_steps':1,'realtime':true");
    ask(&client, "env.step", "{'env':'%s','action':0}", env.text);
    assert_int_equal(
        count_at(ask(&client, "score.top", "{'game':'pong','board':'open'}"), "scores"), 0);
    const cJSON *cut = ask(&client, "score.top", "{'game':'pong','board':'open','max_steps':1}");
    assert_int_equal(count_at(cut, "scores"), 1);
    assert_int_equal(int_at(cut, "scores.0.played.repeat"), 2);
    cut = ask(&client, "score.top", "{'game':'pong','board':'open','max_steps':1,'realtime':true}");
    assert_string_equal(text_at(cut, "scores.0.player"), "bo");
}

TEST(a_player_may_better_their_own_entry_on_an_open_seed) {
    assert_true(bool_at(stop(CREATE("slots", "'seed':5,'player':'ann'")), "entered"));
    assert_false(bool_at(stop(CREATE("slots", "'seed':5,'player':'ann'")), "entered"));
    for (const char *const *name = FLAGS("bo", "ann"); *name; name++) {
        test_word env = word_at(ask(&client, "env.create",
                                    "{'game':'slots','seed':5,'player':'%s','repeat':1000}", *name),
                                "env");
        const cJSON *end = ask(&client, "env.run", "{'env':'%s','actions':[0,0,0]}", env.text);
        assert_true(int_at(end, "seats.0.return") > 0);
        assert_int_equal(bool_at(end, "entered"), strcmp(*name, "ann") == 0);
    }
}

TEST(a_reset_past_the_ranked_episodes_costs_nothing) {
    test_word env = CREATE("slots", "'ranked':true,'player':'ann','ranked_episodes':2");
    for (int i = 0; i < 2; i++) {
        assert_string_equal(text_at(stop(env), "board"), "ranked");
        assert_int_equal(
            json_at(ask(&client, "env.reset", "{'env':'%s'}", env.text), "seed") != NULL, i);
    }
    ask(&client, "env.close", "{'env':'%s'}", env.text);
    assert_int_equal(int_at(leader("best"), "episodes"), 2);
    assert_int_equal(int_at(leader("best"), "unfinished"), 0);
}

TEST(games_go_on_through_a_clean_restart_and_cost_no_loss) {
    test_word never = ranked_slots();
    test_word duel =
        CREATE("transfer",
               "'ranked':true,'player':'ann','seats':['me','planner'],'sticky':0.25,'repeat':2");
    test_word open = CREATE("slots", "'seed':9,'player':'bo','observe':'hash'");
    stop(ranked_slots());
    ask(&client, "env.run", "{'env':'%s','actions':['left','down','down','fire']}", duel.text);
    test_word hash =
        word_at(ask(&client, "env.step", "{'env':'%s','action':0}", open.text), "seats.0.obs.hash");
    restart(SIGTERM);
    restart(SIGINT);
    assert_int_equal(int_at(leader("best"), "episodes"), 1);
    assert_int_equal(int_at(leader("best"), "unfinished"), 0);
    assert_string_equal(
        text_at(ask(&client, "env.observe", "{'env':'%s'}", open.text), "seats.0.obs.hash"),
        hash.text);
    assert_string_equal(text_at(stop(open), "board"), "open");
    ask_refused(&client, PF_REFUSED, "ranked", "env.snapshot", "{'env':'%s'}", duel.text);
    const cJSON *view;
    do
        view = ask(&client, "env.step", "{'env':'%s','action':0}", duel.text);
    while (!view_is_over(view));
    assert_string_equal(text_at(view, "board"), "ranked");
    assert_true(
        bool_at(ask(&client, "replay.verify", "{'id':%d}", (int)int_at(view, "replay")), "valid"));
    restart(SIGKILL);
    ask_refused(&client, PF_NOT_FOUND, "no instance", "env.observe", "{'env':'%s'}", never.text);
    assert_int_equal(int_at(leader("best"), "episodes"), 1);
}

#define DAEMON_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(a_ranked_duel_survives_sigkill_just_after_its_reply),
        DAEMON_TEST(every_way_of_leaving_a_ranked_episode_is_a_loss),
        DAEMON_TEST(holding_episodes_open_lowers_a_rank_until_they_end),
        DAEMON_TEST(the_open_board_takes_a_seed_once_and_no_rewound_episode),
        DAEMON_TEST(racing_imports_of_one_replay_enter_it_once),
        DAEMON_TEST(an_admin_removes_and_prunes),
        DAEMON_TEST(only_like_is_compared_with_like),
        DAEMON_TEST(a_player_may_better_their_own_entry_on_an_open_seed),
        DAEMON_TEST(a_reset_past_the_ranked_episodes_costs_nothing),
        DAEMON_TEST(games_go_on_through_a_clean_restart_and_cost_no_loss),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
