// Play that enters a table: what it hides and refuses, and that what was acknowledged is kept.
#include <inttypes.h>

#include "sim/core/episode.h"
#include "tests/server/fixture.h"

#define RANKED "'game':'transfer','ranked':true,'player':'Zo\xc3\xab'"

static const cJSON *play_to_the_end(test_word env) {
    for (;;) {
        const cJSON *view =
            ask(&client, "env.run", "{'env':'%s','actions':[0,0,0,0,0,0,0,0]}", env.text);
        if (view_is_over(view))
            return view;
        assert_null(json_at(view, "seed"));
    }
}

TEST(a_ranked_duel_survives_sigkill_just_after_its_reply) {
    serve(NULL);
    const cJSON *view = play_to_the_end(word_at(ask(&client, "env.create", "{" RANKED "}"), "env"));
    assert_int_equal(launch_signal(&served, SIGKILL), 128 + SIGKILL);
    int64_t replay = int_at(view, "replay"), score = int_at(view, "seats.0.score");
    test_word seed = word_at(view, "seed");
    assert_string_equal(text_at(view, "board"), "ranked");

    serve(NULL);
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':%" PRId64 "}", replay), "valid"));
    assert_string_equal(
        text_at(ask(&client, "replay.get", "{'id':%" PRId64 "}", replay), "replay.seed"),
        seed.text);
    const cJSON *row = json_at(ask(&client, "score.top", "{'game':'transfer'}"), "scores.0");
    assert_string_equal(text_at(row, "player"), "Zo\xc3\xab");
    assert_int_equal(int_at(row, "score"), score);
    assert_int_equal(int_at(row, "replay"), replay);
}

TEST(a_ranked_game_keeps_its_secrets) {
    ask_refused(&client, PF_REFUSED, "'seed'", "env.create", "{" RANKED ",'seed':1}");
    ask_refused(&client, PF_REFUSED, "'max_steps'", "env.create", "{" RANKED ",'max_steps':9}");
    ask_refused(&client, PF_REFUSED, "always recorded", "env.create",
                "{" RANKED ",'record':false}");
    ask_refused(&client, PF_REFUSED, "'hash'", "env.create", "{" RANKED ",'observe':'hash'}");
    ask_refused(&client, PF_REFUSED, "one seat", "env.create", "{" RANKED ",'seats':['me','me']}");
    ask_refused(&client, PF_REFUSED, "one seat", "env.create", "{" RANKED ",'seats':['p90']}");
    ask_refused(&client, PF_INVALID, "'player'", "env.create", "{'game':'slots','ranked':true}");
    assert_int_equal(count_of("instances"), 0);

    const cJSON *view = ask(&client, "env.create", "{" RANKED "}");
    test_word env = word_at(view, "env");
    assert_null(json_at(view, "seed"));
    for (const char *const *method = FLAGS("env.snapshot", "env.clone", "env.export"); *method;
         method++)
        ask_refused(&client, PF_REFUSED, "a ranked game refuses", *method, "{'env':'%s'}",
                    env.text);
    ask_refused(&client, PF_REFUSED, "clones", "vec.create", "{'from':'%s','count':2}", env.text);
    ask_refused(&client, PF_REFUSED, "'seed'", "env.reset", "{'env':'%s','seed':1}", env.text);
    ask_refused(&client, PF_REFUSED, "'hash'", "env.step",
                "{'env':'%s','action':0,'observe':['hash']}", env.text);

    // The seed that the end reveals says nothing of the next.
    uint64_t first = pf_get_seed(play_to_the_end(env), "seed", 0);
    assert_null(json_at(ask(&client, "env.reset", "{'env':'%s'}", env.text), "seed"));
    uint64_t second = pf_get_seed(play_to_the_end(env), "seed", 0);
    assert_true(second != first && second != pf_episode_next_seed(first));
}

static int count_replays(void) {
    return cJSON_GetArraySize(json_at(ask(&client, "replay.list", "{}"), "replays"));
}

TEST(leaving_a_ranked_episode_counts_even_before_a_move) {
    test_word env = word_at(ask(&client, "env.create", "{" RANKED "}"), "env");
    ask(&client, "env.reset", "{'env':'%s'}", env.text);
    assert_int_equal(count_replays(), 1);
    assert_int_equal(int_at(ask(&client, "env.close", "{'env':'%s'}", env.text), "replay"), 2);
    env = word_at(ask(&client, "env.create", "{'game':'transfer'}"), "env");
    assert_null(json_at(ask(&client, "env.close", "{'env':'%s'}", env.text), "replay"));
    assert_int_equal(count_replays(), 2);
}

static bool stop_enters(test_word env) {
    const cJSON *view = ask(&client, "env.step", "{'env':'%s','action':'stop'}", env.text);
    assert_non_null(json_at(view, bool_at(view, "entered") ? "board" : "reason"));
    return bool_at(view, "entered");
}

TEST(only_straight_play_enters_the_open_board) {
    test_word env = word_at(ask(&client, "env.create", "{'game':'slots','player':'ann'}"), "env");
    int snapshot = (int)int_at(ask(&client, "env.snapshot", "{'env':'%s'}", env.text), "snapshot");
    ask(&client, "env.restore", "{'env':'%s','snapshot':%d}", env.text, snapshot);
    assert_false(stop_enters(env));

    ask(&client, "env.reset", "{'env':'%s'}", env.text);
    assert_false(stop_enters(word_at(ask(&client, "env.clone", "{'env':'%s'}", env.text), "env")));
    assert_false(stop_enters(env));

    ask(&client, "env.reset", "{'env':'%s'}", env.text);
    assert_true(stop_enters(env));
}

TEST(a_name_entered_in_the_game_names_the_score) {
    test_word env =
        word_at(ask(&client, "env.create",
                    "{'game':'defender','options':{'screens':true,'lives':1,'wave':14},'seed':1}"),
                "env");
    pf_setup setup = test_setup("defender", "screens=true,lives=1,wave=14", "pilot", NULL);
    pf_episode *episode = pf_episode_alloc(&setup);
    pf_tape tape = {0};
    pf_buffer list = {0};
    pf_episode_reset(&setup, episode, 1, &tape);
    for (size_t tick = 0; tick < episode->ticks; tick++) {
        uint16_t action = 0;
        pf_tape_get(&tape, tick, &action, 1);
        pf_buffer_printf(&list, "%s%u", tick ? "," : "", action);
    }
    const cJSON *view =
        ask(&client, "env.run", "{'env':'%s','actions':[%s]}", env.text, pf_buffer_text(&list));
    assert_true(bool_at(view, "entered"));
    assert_string_equal(text_at(ask(&client, "replay.list", "{}"), "replays.0.player"), "CPU");
    pf_buffer_free(&list);
    pf_buffer_free(&tape.bytes);
    free(episode);
    pf_setup_release(&setup);
}

TEST(a_signal_stores_what_is_pending_and_answers_those_who_wait) {
    static const int signals[] = {SIGINT, SIGTERM};
    for (int i = 0; i < 2; i++) {
        serve(NULL);
        assert_int_equal(count_of("envs"), 2 * i);
        ask(&client, "env.create", "{" RANKED "}");
        test_word env = word_at(ask(&client, "env.create", "{'game':'slots'}"), "env");
        ask(&client, "env.step", "{'env':'%s','action':0}", env.text);
        env = word_at(ask(&client, "env.create", "{'game':'pong','seats':['me','open']}"), "env");
        ask_later(&client, "env.observe", "{'env':'%s','wait':true}", env.text);
        ask_later(&client, "env.observe", "{'env':'%s'}", env.text);
        ask_later(&client, "env.create",
                  "{'game':'slots','options':{'pulls':1e9},'seats':['pull'],'record':false}");
        assert_int_equal(count_of("waiting_requests"), 4);
        assert_int_equal(launch_signal(&served, signals[i]), 0);
        for (int reply = 0; reply < 3; reply++)
            assert_int_equal(int_at(next_message(&client), "error.code"), PF_RPC_STOPPED);
        assert_closed(&client);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        OWN_DAEMON_TEST(a_ranked_duel_survives_sigkill_just_after_its_reply),
        DAEMON_TEST(a_ranked_game_keeps_its_secrets),
        DAEMON_TEST(leaving_a_ranked_episode_counts_even_before_a_move),
        DAEMON_TEST(only_straight_play_enters_the_open_board),
        DAEMON_TEST(a_name_entered_in_the_game_names_the_score),
        OWN_DAEMON_TEST(a_signal_stores_what_is_pending_and_answers_those_who_wait),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
