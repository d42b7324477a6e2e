// Games between clients, games on a clock, and watchers.
#include <inttypes.h>
#include <sys/wait.h>
#include <unistd.h>

#include "proto/documents/replay.h"
#include "tests/server/fixture.h"

typedef struct {
    test_word host, guest;
    int id;
} match;

// A game that `client` hosts and `guest` has joined. `more` is further parameters, with a comma.
static match start_match(pf_remote *guest, const char *game, const char *more) {
    const cJSON *made =
        ask(&client, "env.create", "{'game':'%s','seats':['me','open']%s}", game, more);
    match started = {.host = word_at(made, "env"), .id = (int)int_at(made, "id")};
    started.guest =
        word_at(ask(guest, "env.join", "{'invite':'%s'}", word_at(made, "invites.1").text), "env");
    return started;
}

// Plays a seat to the end on connections of its own, and drops the first in the middle of a step.
static void play_seat(test_word env, int64_t drop_at) {
    pf_remote remote = daemon_connect(&served);
    pf_rng rng = pf_rng_seed((uint64_t)drop_at);
    const cJSON *view = ask(&remote, "env.observe", "{'env':'%s','wait':true}", env.text);
    while (!view_is_over(view)) {
        bool drop = drop_at > 0 && int_at(view, "step") >= drop_at;
        int64_t id = ask_later(&remote, "env.step", "{'env':'%s','action':%u}", env.text,
                               pf_rng_below(&rng, 4));
        if (drop) {
            pf_remote_close(&remote);
            remote = daemon_connect(&served);
            id = ask_later(&remote, "env.observe", "{'env':'%s','wait':true}", env.text);
            drop_at = 0;
        }
        view = answer_to(&remote, id);
    }
    assert_int_equal(drop_at, 0);
    assert_int_equal(int_at(view, "replay"), 1);
    assert_false(bool_at(view, "entered"));
    pf_remote_close(&remote);
}

static pid_t play_in_a_process(test_word env, int64_t drop_at) {
    pid_t child = fork();
    if (child == 0) {
        setenv("CMOCKA_TEST_ABORT", "1", 1);
        play_seat(env, drop_at);
        _exit(0);
    }
    return child;
}

TEST(two_processes_duel_while_a_third_watches_and_one_reconnects) {
    const cJSON *made =
        ask(&client, "env.create", "{'game':'transfer','seats':['me','open'],'player':'ann'}");
    test_word ann = word_at(made, "env"), invite = word_at(made, "invites.1");
    assert_false(bool_at(made, "started"));
    assert_null(json_at(made, "seed"));
    pf_remote watcher = daemon_connect(&served);
    assert_true(bool_at(ask(&watcher, "env.watch", "{'id':%" PRId64 "}", int_at(made, "id")),
                        "players.1.open"));
    pid_t players[2] = {play_in_a_process(ann, 0)};
    test_word bob =
        word_at(ask(&client, "env.join", "{'invite':'%s','player':'bob'}", invite.text), "env");
    players[1] = play_in_a_process(bob, 50);

    int64_t frames = 0, step = -1;
    const cJSON *frame;
    do {
        frame = next_notification(&watcher, "env.frame");
        assert_true(int_at(frame, "step") > step);
        assert_non_null(json_at(frame, "seats.1.obs.state"));
        assert_null(json_at(frame, "seed"));
        step = int_at(frame, "step");
        frames++;
    } while (!view_is_over(frame));
    assert_true(frames > 2);
    assert_int_equal(int_at(frame, "seats.0.return"), -int_at(frame, "seats.1.return"));
    for (size_t i = 0; i < PF_COUNT(players); i++) {
        int status = -1;
        assert_int_equal(waitpid(players[i], &status, 0), players[i]);
        assert_int_equal(status, 0);
    }
    for (const char *const *name = FLAGS("ann", "bob"); *name; name++)
        assert_int_equal(
            int_at(ask(&client, "replay.list", "{'player':'%s'}", *name), "replays.0.id"), 1);
    assert_true(bool_at(ask(&client, "replay.verify", "{'id':1}"), "valid"));
    ask(&client, "env.close", "{'env':'%s'}", ann.text);
    ask(&client, "env.close", "{'env':'%s'}", bob.text);
    assert_int_equal(int_at(next_notification(&watcher, "env.closed"), "id"), 1);
    await_count(&client, "instances", 0);
    pf_remote_close(&watcher);
}

TEST(a_shared_game_keeps_its_secrets) {
    ask_refused(&client, PF_REFUSED, "'seed'", "env.create",
                "{'game':'pong','seats':['me','open'],'seed':1}");
    const cJSON *made = ask(&client, "env.create", "{'game':'take-it','seats':['me','open']}");
    test_word env = word_at(made, "env"), invite = word_at(made, "invites.1");
    ask_refused(&client, PF_NOT_FOUND, "no instance", "env.observe", "{'env':'%s'}", invite.text);
    ask_refused(&client, PF_NOT_FOUND, "invite", "env.join", "{'invite':'%s'}", env.text);
    ask_refused(&client, PF_REFUSED, "'hash'", "env.join", "{'invite':'%s','observe':'hash'}",
                invite.text);
    ask_refused(&client, PF_REFUSED, "'hash'", "env.watch", "{'id':1,'observe':'hash'}");

    pf_buffer shown = {0};
    add_json(&shown, ask(&client, "env.list", "{}"));
    add_json(&shown, ask(&client, "env.watch", "{'id':1}"));
    add_json(&shown, next_notification(&client, "env.frame"));
    for (const char *const *secret = FLAGS(env.text, invite.text, "seed"); *secret; secret++)
        assert_null(strstr(pf_buffer_text(&shown), *secret));
    pf_buffer_free(&shown);

    test_word guest = word_at(ask(&client, "env.join", "{'invite':'%s'}", invite.text), "env");
    ask_refused(&client, PF_NOT_FOUND, "used", "env.join", "{'invite':'%s'}", invite.text);
    for (const char *const *method = FLAGS("env.snapshot", "env.clone", "env.export", "env.reset");
         *method; method++)
        ask_refused(&client, PF_REFUSED, "a shared game", *method, "{'env':'%s'}", guest.text);
    assert_logged(env.text, false);
}

TEST(a_step_waits_for_the_other_seat_and_holds_up_nothing_else) {
    pf_remote guest = daemon_connect(&served);
    match game = start_match(&guest, "pong", "");
    int64_t step = ask_later(&client, "env.step", "{'env':'%s','action':'up'}", game.host.text);
    int64_t after = ask_later(&client, "env.observe", "{'env':'%s'}", game.host.text);
    assert_int_equal(count_of("waiting_requests"), 3);
    assert_int_equal(int_at(ask(&guest, "env.observe", "{'env':'%s'}", game.guest.text), "step"),
                     0);
    const cJSON *view = ask(&guest, "env.step", "{'env':'%s','action':'down'}", game.guest.text);
    assert_int_equal(cJSON_GetArraySize(json_at(view, "seats")), 1);
    assert_int_equal(int_at(view, "seats.0.seat"), 1);
    assert_int_equal(int_at(answer_to(&client, step), "step"), 1);
    assert_int_equal(int_at(answer_to(&client, after), "step"), 1);

    // A connection that goes while its step waits leaves the action, and frees the handle.
    ask_later(&guest, "env.step", "{'env':'%s','action':'down'}", game.guest.text);
    pf_remote_close(&guest);
    await_count(&client, "connections", 1);
    assert_false(
        bool_at(ask(&client, "env.observe", "{'env':'%s'}", game.guest.text), "seats.0.acting"));
    assert_int_equal(
        int_at(ask(&client, "env.step", "{'env':'%s','action':0}", game.host.text), "step"), 2);

    ask(&client, "env.close", "{'env':'%s'}", game.guest.text);
    assert_int_equal(
        int_at(ask(&client, "env.step", "{'env':'%s','action':0}", game.host.text), "step"), 3);
}

TEST(in_a_game_of_turns_each_waits_for_its_own) {
    match game = start_match(&client, "double-dare", "");
    bool host_first =
        bool_at(ask(&client, "env.observe", "{'env':'%s'}", game.host.text), "seats.0.acting");
    const char *first = host_first ? game.host.text : game.guest.text;
    pf_remote other = daemon_connect(&served);
    int64_t wait = ask_later(&other, "env.observe", "{'env':'%s','wait':true}",
                             host_first ? game.guest.text : game.host.text);
    await_count(&client, "waiting_requests", 2);
    while (!pf_remote_ready(&other, 0)) {
        ask_later(&client, "env.step", "{'env':'%s','action':1}", first);
        while (!pf_remote_ready(&client, 1) && !pf_remote_ready(&other, 1))
            continue;
        if (pf_remote_ready(&client, 0))
            assert_true(bool_at(answer_to(&client, client.last_id), "seats.0.acting"));
    }
    assert_true(bool_at(answer_to(&other, wait), "seats.0.acting"));
    assert_int_equal(count_of("waiting_requests"), 2); // the first player's step, now
    pf_remote_close(&other);
}

TEST(a_silent_seat_plays_action_0_and_a_rematch_needs_both) {
    pf_remote guest = daemon_connect(&served);
    match game = start_match(&guest, "pong", ",\"turn_ms\":5,\"max_steps\":4");
    while (!view_is_over(ask(&client, "env.step", "{'env':'%s','action':'up'}", game.host.text)))
        continue;
    const cJSON *missed = ask(&guest, "env.step", "{'env':'%s','action':0}", game.guest.text);
    assert_true(bool_at(missed, "truncated"));
    assert_int_equal(int_at(missed, "replay"), 1);
    ask_refused(&guest, PF_REFUSED, "is over", "env.step", "{'env':'%s','action':0}",
                game.guest.text);

    int64_t again = ask_later(&client, "env.reset", "{'env':'%s'}", game.host.text);
    assert_int_equal(count_of("waiting_requests"), 2);
    assert_int_equal(int_at(ask(&guest, "env.reset", "{'env':'%s'}", game.guest.text), "step"), 0);
    assert_null(json_at(answer_to(&client, again), "seed"));
    await_count(&client, "episodes_stored_total", 2);
    again = ask_later(&client, "env.reset", "{'env':'%s'}", game.host.text);
    ask(&guest, "env.close", "{'env':'%s'}", game.guest.text);
    assert_fails(pf_remote_await(&client, again, NULL, &test_error), PF_REFUSED, "has left");
    pf_remote_close(&guest);
}

TEST(in_real_time_the_game_runs_on_with_the_last_action) {
    ask_refused(&client, PF_REFUSED, "no real time", "env.create",
                "{'game':'slots','realtime':true}");
    test_word env =
        word_at(ask(&client, "env.create", "{'game':'pong','realtime':true,'seed':4}"), "env");
    assert_true(int_at(ask(&client, "env.step", "{'env':'%s','action':'down'}", env.text), "step") >
                0);
    ask(&client, "env.watch", "{'id':1,'png':true,'observe':[]}");
    int64_t first = int_at(next_notification(&client, "env.frame"), "step");
    while (int_at(next_notification(&client, "env.frame"), "step") < first + 5)
        assert_memory_equal(text_at(client.message, "params.png"), "iVBORw0KGgo", 11);
    ask(&client, "env.unwatch", "{'id':1}");
    assert_int_equal(count_of("watchers"), 0);

    pf_replay replay;
    uint16_t actions[PF_MAX_SEATS] = {0}, down = 0;
    assert_ok(
        pf_replay_read(json_at(ask(&client, "env.export", "{'env':'%s'}", env.text), "replay"),
                       &replay, &test_error));
    assert_ok(pf_game_find_action(replay.game, "down", &down, &test_error));
    pf_tape_get(&replay.tape, replay.ticks - 1, actions, replay.seats);
    assert_int_equal(actions[0], down);
    pf_replay_free(&replay);

    ask(&client, "env.create",
        "{'game':'pong','realtime':true,'seats':['vic','vic'],'max_steps':3}");
    await_count(&client, "episodes_stored_total", 1);
}

TEST(a_watcher_that_does_not_read_misses_frames_but_not_the_last) {
    enum { STEPS = 4000 };
    test_word env = word_at(
        ask(&client, "env.create", "{'game':'slots','options':{'pulls':%d}}", STEPS), "env");
    pf_remote watcher = daemon_connect(&served);
    ask(&watcher, "env.watch", "{'id':1,'observe':'gray'}");
    for (int step = 0; step < STEPS; step++)
        ask_later(&client, "env.step", "{'env':'%s','action':0,'observe':[]}", env.text);
    assert_true(view_is_over(answer_to(&client, client.last_id)));
    assert_true(count_of("dropped_frames_total") > 0);
    assert_in_range(count_of("unsent_bytes"), 1, 256 * 1024);
    int frames = 1;
    while (!view_is_over(next_notification(&watcher, "env.frame")))
        frames++;
    assert_int_equal(frames + count_of("dropped_frames_total"), STEPS + 1);
    pf_remote_close(&watcher);
    await_count(&client, "watchers", 0);
}

TEST(the_list_pages_through_live_games_newest_first) {
    for (int i = 0; i < 5; i++)
        ask(&client, "env.create", "{'game':'%s'}", i % 2 ? "pong" : "slots");
    const cJSON *page = ask(&client, "env.list", "{'game':'slots','limit':2}");
    assert_int_equal(int_at(page, "envs.0.id"), 5);
    assert_int_equal(int_at(page, "envs.1.id"), 3);
    page = ask(&client, "env.list", "{'game':'slots','cursor':%" PRId64 "}", int_at(page, "next"));
    assert_int_equal(cJSON_GetArraySize(json_at(page, "envs")), 1);
    assert_null(json_at(page, "next"));
    assert_string_equal(text_at(ask(&client, "env.list", "{}"), "envs.1.players.1.policy"), "vic");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        DAEMON_TEST(two_processes_duel_while_a_third_watches_and_one_reconnects),
        DAEMON_TEST(a_shared_game_keeps_its_secrets),
        DAEMON_TEST(a_step_waits_for_the_other_seat_and_holds_up_nothing_else),
        DAEMON_TEST(in_a_game_of_turns_each_waits_for_its_own),
        DAEMON_TEST(a_silent_seat_plays_action_0_and_a_rematch_needs_both),
        DAEMON_TEST(in_real_time_the_game_runs_on_with_the_last_action),
        DAEMON_TEST(a_watcher_that_does_not_read_misses_frames_but_not_the_last),
        DAEMON_TEST(the_list_pages_through_live_games_newest_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
