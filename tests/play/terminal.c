// `playfield play`, through a real pseudo-terminal and a real daemon.
#include <stdio.h>
#include <unistd.h>

#include "sim/core/registry.h"
#include "tests/play/pty.h"
#include "tests/records/shell.h"

// It gives a test its folder, and is started only by those that play on it.
static test_daemon host;

static int make_folder(void **fixture) {
    (void)fixture;
    host = (test_daemon){0};
    return (int)launch_prepare(&host, &test_error);
}

static int remove_folder(void **fixture) {
    (void)fixture;
    daemon_finish(&host);
    return 0;
}

#define PLAY(...) pty_play(host.folder, NULL, FLAGS(__VA_ARGS__))

TEST(a_game_of_turns_is_played_stored_and_ranked_on_a_private_daemon) {
    test_pty pty =
        PLAY("slots", "--seed", "18446744073709551615", "--player", "Zoë 機械", "--keys", "stop=x");
    pty_await(&pty, "Pulls: 0");
    pty_await(&pty, "stop: x");
    pty_type(&pty, " s\rzP\033[A");
    pty_await(&pty, "Pulls: 2"); // and the third is spinning
    pty_type(&pty, "x");
    const char *printed = pty_finish(&pty, 0);
    assert_contains(printed, "Pulls: 3");
    assert_contains(printed, "Replay 1, seed 18446744073709551615.\n");
    assert_contains(printed, "open board");
    assert_contains(printed, "Zoë 機械");

    shell_in(host.folder, 0, "playfield scores slots --board open --json");
    char score[64];
    snprintf(score, sizeof score, "Game over. Score: %d.",
             (int)int_at(shell_json(), "scores.0.score"));
    assert_contains(printed, score);
    shell_in(host.folder, 0, "playfield replay verify 1");
    shell_in(host.folder, 0, "test ! -e playfield.db-wal"); // its daemon has closed the file
}

TEST(a_ranked_game_that_is_left_says_what_that_costs) {
    test_pty pty = PLAY("slots", "--ranked", "--player", "Ada");
    pty_await(&pty, "Pulls: 0");
    pty_type(&pty, "q");
    assert_contains(pty_finish(&pty, 0),
                    "Replay 1.\nA ranked game that is left counts as the worst");
    shell_in(host.folder, 0, "playfield replay list --board ranked --json");
    assert_true(bool_at(shell_json(), "replays.0.abandoned"));
}

TEST(a_key_whose_action_is_not_legal_plays_nothing) {
    test_pty pty = PLAY("take-it", "--seed", "1");
    pty_await(&pty, "take: t");
    pty_type(&pty, "ttq"); // nothing can be taken before a pull
    assert_contains(pty_finish(&pty, 0), "You left the game.");
    shell_in(host.folder, 0, "playfield replay list --json");
    assert_true(cJSON_IsArray(json_at(shell_json(), "replays")));
    assert_null(json_at(shell_json(), "replays.0")); // one step would have been stored
}

TEST(every_game_shows_its_keys_takes_them_and_can_be_left) {
    daemon_start(&host, NULL);
    pf_remote remote = daemon_connect(&host);
    for (size_t i = 0; i < pf_registry_count(); i++) {
        const pf_game *game = pf_registry_at(i);
        test_pty pty = PLAY(game->name, "--connect", host.address, "--seed", "1");
        pty_await(&pty, "quit: q");
        if (game->ticks_per_second)
            pty_await(&pty, "Press a key to start.");
        pty_type(&pty, " ");
        while (int_at(ask(&remote, "env.list", "{}"), "envs.0.step") == 0)
            usleep(10000);
        pty_type(&pty, "q");
        char replay[64];
        snprintf(replay, sizeof replay, "Replay %zu, seed 1.", i + 1);
        assert_contains(pty_finish(&pty, 0), replay);
        const cJSON *stored = ask(&remote, "replay.get", "{'id':%zu}", i + 1);
        assert_string_equal(text_at(stored, "replay.game"), game->name);
    }
    pf_remote_close(&remote);
}

TEST(a_real_time_game_runs_by_itself_from_the_chosen_seat) {
    test_pty pty = PLAY("pong", "--seat", "1", "--opponent", "vic:level=9", "--set", "points=1",
                        "--ranked", "--player", "Ada");
    pty_await(&pty, "You play on the right");
    pty_await(&pty, "Press a key to start.");
    pty_type(&pty, "\033[A ");
    pty_await(&pty, "Your bat: rows 11 to 13");
    const char *printed = pty_finish(&pty, 0);
    assert_contains(printed, "You lose. Score: -1.\n");
    assert_contains(printed, "Pong, ranked board");
    assert_contains(printed, "Ada");
}

TEST(two_people_each_move_their_own_bat) {
    test_pty pty =
        PLAY("pong", "--opponent", "me", "--keys", "knob_96=1", "--keys2", "knob_160_fire=9");
    pty_await(&pty, "Player 2");
    pty_type(&pty, "1\033[B");
    pty_await(&pty, "Your bat: rows 2 to 4");
    pty_type(&pty, "q");
    const char *printed = pty_finish(&pty, 0);
    assert_contains(printed, "Scores: 0 and 0.");
    assert_contains(printed, "\n 2 |  ##  ");
    assert_contains(printed, "##  |\n16 |");
}

TEST(two_people_take_turns_with_the_same_keys) {
    test_pty pty = PLAY("double-dare", "--opponent", "me", "--set", "target=1", "--seed", "3");
    pty_await(&pty, "quit: q");
    pty_type_until(&pty, "\r\t\r\tt\t", "Replay 1");
    assert_contains(pty_finish(&pty, 0), " wins. Scores: ");
}

// Seed 3's third pull has a bar, after which the opponent has a turn.
TEST(the_bar_that_ends_a_turn_is_shown) {
    test_pty pty = PLAY("double-dare", "--seed", "3", "--db", ":memory:");
    pty_await(&pty, "quit: q");
    pty_type(&pty, "      "); // the last three come while it is not the person's turn
    pty_await(&pty, "v  v  v");
    pty_await(&pty, "You pulled one bar");
    pty_type(&pty, "\t");
    pty_await(&pty, "Your turn starts");
    pty_type(&pty, "q");
    assert_contains(pty_finish(&pty, 0), "Your opponent pulled one bar");
}

TEST(an_opponents_first_moves_are_shown) {
    test_pty pty = PLAY("take-it", "--seat", "1", "--db", ":memory:");
    pty_await(&pty, "Your opponent pulls...");
    pty_await(&pty, "Tab skips");
    pty_type(&pty, "q");
    assert_contains(pty_finish(&pty, 0), "Your turn starts");
}

// Reads the invite that a waiting player is shown.
static const char *invite_of(test_pty *pty) {
    static char invite[96];
    pty_await(pty, "--join ");
    assert_int_equal(sscanf(pty->output.data + pty->seen, "%95[-0-9a-zA-Z_]", invite), 1);
    return invite;
}

TEST(two_terminals_take_turns_by_invite) {
    daemon_start(&host, NULL);
    test_pty ada = PLAY("take-it", "--connect", host.address, "--invite", "--seat", "1");
    char link[160];
    snprintf(link, sizeof link, "http://example/#/play/take-it?invite=%s", invite_of(&ada));
    test_pty bob = PLAY("take-it", "--connect", host.address, "--join", link);
    pty_await(&bob, "Your turn starts");
    pty_type(&bob, " ");
    pty_await(&ada, "Your opponent pulls...");
    pty_type_until(&bob, "\t", "Your move: take");
    pty_type(&bob, "t");
    pty_type_until(&ada, "\t", "Your turn starts");
    pty_type(&bob, "q"); // while its move still waits for an answer
    assert_contains(pty_finish(&bob, 0), "It is your opponent's turn");
    pty_await(&ada, "The other player has left.");
    pty_type(&ada, "q");
    assert_contains(pty_finish(&ada, 0), "Replay 1.");
    bob = PLAY("take-it", "--connect", host.address, "--join", link);
    assert_contains(pty_finish(&bob, 2), "invite");
}

TEST(two_terminals_play_in_real_time_by_invite) {
    daemon_start(&host, NULL);
    test_pty ada = PLAY("pong", "--connect", host.address, "--invite", "--set", "points=1",
                        "--keys", "knob_96_fire=1");
    test_pty bob = PLAY("pong", "--connect", host.address, "--join", invite_of(&ada), "--keys",
                        "knob_160_fire=9");
    pty_await(&bob, "You play on the right");
    pty_type(&bob, "9");
    pty_await(&bob, "Your bat: rows 20 to 22");
    pty_type_until(&ada, "1", "Your bat: rows 2 to 4");
    pty_type(&bob, "q");
    assert_contains(pty_finish(&bob, 0), "Your bat: rows 20 to 22");
    pty_type(&ada, "q");
    assert_contains(pty_finish(&ada, 0), "Replay 1");
}

#define SHORT_DUEL "--set", "choice_steps=999", "--set", "play_steps=1"

// On the terminal's own clock, and on the daemon's. Nobody fires, so each board is a draw.
TEST(the_clock_waits_while_a_duels_verdict_is_shown) {
    daemon_start(&host, NULL);
    test_pty alone = PLAY("ladder", "--connect", host.address, "--seed", "1", SHORT_DUEL);
    pty_await(&alone, "Press a key to start.");
    pty_type(&alone, " a"); // a target, and a side
    test_pty ada = PLAY("transfer", "--connect", host.address, "--invite", SHORT_DUEL);
    test_pty bob = PLAY("transfer", "--connect", host.address, "--join", invite_of(&ada));
    pty_await(&bob, "steps left to choose"); // or it might miss the verdict
    pty_type_until(&ada, "a", "Time is up");
    test_pty *all[] = {&alone, &bob, &ada};
    for (size_t i = 0; i < PF_COUNT(all); i++) {
        pty_await(all[i], "You drew, 6 cells to 6.");
        pty_await(all[i], "board 2, steps left to choose: 99");
        pty_type(all[i], "q");
        pty_finish(all[i], 0);
    }
}

TEST(a_person_reaches_a_remote_ranked_table_with_a_token) {
    static const char tokens[] = "Grace:0123456789abcdef0123\n";
    daemon_start(&host,
                 FLAGS("--token-file", daemon_write_file(&host, "tokens", tokens, strlen(tokens))));
    const char *const *line = FLAGS("defender", "--connect", host.address, "--ranked", "--set",
                                    "lives=1", "--set", "wave=99");
    test_pty pty = pty_play(host.folder, NULL, line);
    assert_contains(pty_finish(&pty, 1), "token");
    pty = pty_play(host.folder, "wrong-token-wrong-token", line);
    assert_contains(pty_finish(&pty, 1), "token");

    pty = pty_play(host.folder, "0123456789abcdef0123", line);
    pty_await(&pty, "Press a key to start.");
    pty_type_until(&pty, "h", "Game over."); // one jump in four destroys the ship
    const char *printed = pty_finish(&pty, 0);
    assert_contains(printed, "Replay 1, seed ");
    assert_contains(printed, "Defender, ranked board");
    assert_contains(printed, "Grace");
}

TEST(a_request_to_end_stores_the_game_and_any_signal_restores_the_terminal) {
    daemon_start(&host, NULL);
    static const int signals[] = {0, SIGTERM, SIGHUP, SIGQUIT, SIGUSR1};
    for (size_t i = 0; i < PF_COUNT(signals); i++) {
        test_pty pty = PLAY("slots", "--connect", host.address);
        pty_await(&pty, "quit: q");
        pty_type(&pty, " ");
        pty_await(&pty, "You pull...");
        if (signals[i])
            kill(pty.pid, signals[i]);
        else
            pty_type(&pty, "\003");
        if (i < 3)
            assert_contains(pty_finish(&pty, 0), "\nReplay ");
        else
            pty_finish(&pty, 128 + signals[i]);
    }
}

TEST(a_game_pauses_and_gives_the_terminal_back_while_suspended) {
    test_pty pty = PLAY("paddle-demo", "--db", ":memory:");
    pty_await(&pty, "Press a key to start.");
    pty_type(&pty, "d");
    pty_await(&pty, "Ball: column 12");
    pty_type(&pty, "p");
    pty_await(&pty, "Paused.");
    pty_type(&pty, "d");
    pty_await(&pty, "Ball: column 13");
    pty_type(&pty, "\032"); // with no shell to return to, it is not stopped, and goes on at once
    pty_await(&pty, "\033[?1049l");
    pty_await(&pty, "\033[?1049h");
    pty_await(&pty, "Paused.");
    pty_type(&pty, "\033[?11u\033[115u");
    pty_await(&pty, "Ball: column 13, row 22");
    pty_type(&pty, "\033[115;1:3u\033[99;5u");
    assert_contains(pty_finish(&pty, 0), "You left the game.");
}

TEST(a_daemon_that_dies_is_an_error_on_a_restored_terminal) {
    daemon_start(&host, NULL);
    test_pty pty = PLAY("breakout", "--connect", host.address);
    pty_await(&pty, "Press a key to start.");
    launch_signal(&host, SIGKILL);
    pty_type(&pty, " ");
    assert_contains(pty_finish(&pty, 1), "the daemon");
}

static void check_refusal(int status, const char *words, const char *const *arguments) {
    test_pty pty = pty_play(host.folder, NULL, arguments);
    assert_contains(pty_finish(&pty, status), words);
}

TEST(bad_input_is_refused_with_its_cause) {
    check_refusal(2, "did you mean 'pong'", FLAGS("pnog"));
    check_refusal(2, "did you mean 'vic'", FLAGS("pong", "--opponent", "vik"));
    check_refusal(2, "--keys: unknown action 'jump'", FLAGS("pong", "--keys", "jump=j"));
    check_refusal(2, "--opponent me", FLAGS("pong", "--keys2", "up=i"));
    check_refusal(2, "one seat", FLAGS("breakout", "--opponent", "track"));
    check_refusal(2, "--seed", FLAGS("pong", "--ranked", "--seed", "1", "--player", "Ada"));
    check_refusal(2, "for one person", FLAGS("pong", "--ranked", "--opponent", "me"));
    check_refusal(2, "not both", FLAGS("pong", "--db", "a.db", "--connect", "127.0.0.1:1"));
    check_refusal(2, "--invite needs --connect", FLAGS("pong", "--invite"));
    check_refusal(2, "player.claim", FLAGS("slots", "--daily", "--player", "Ada"));
    check_refusal(2, "no --invite", FLAGS("slots", "--invite", "--connect", "127.0.0.1:1"));
    check_refusal(2, "--join takes no --ranked", FLAGS("pong", "--join", "1-a", "--ranked"));
    check_refusal(2, "--join takes no --set", FLAGS("pong", "--join", "1-a", "--set", "points=1"));
    assert_contains(shell_in(host.folder, 2, "playfield play pong </dev/null").err, "terminal");
    shell_in(host.folder, 0, "test ! -e playfield.db");
    check_refusal(2, "player", FLAGS("pong", "--ranked"));
    check_refusal(2, "control character", FLAGS("pong", "--player", "a\033[2J"));
    daemon_start(&host, NULL);
    check_refusal(1, "--connect", FLAGS("pong", "--db", host.db));
}

#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, make_folder, remove_folder)

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_game_of_turns_is_played_stored_and_ranked_on_a_private_daemon),
        IN_FOLDER(a_ranked_game_that_is_left_says_what_that_costs),
        IN_FOLDER(a_key_whose_action_is_not_legal_plays_nothing),
        IN_FOLDER(every_game_shows_its_keys_takes_them_and_can_be_left),
        IN_FOLDER(a_real_time_game_runs_by_itself_from_the_chosen_seat),
        IN_FOLDER(two_people_each_move_their_own_bat),
        IN_FOLDER(two_people_take_turns_with_the_same_keys),
        IN_FOLDER(the_bar_that_ends_a_turn_is_shown),
        IN_FOLDER(an_opponents_first_moves_are_shown),
        IN_FOLDER(the_clock_waits_while_a_duels_verdict_is_shown),
        IN_FOLDER(two_terminals_take_turns_by_invite),
        IN_FOLDER(two_terminals_play_in_real_time_by_invite),
        IN_FOLDER(a_person_reaches_a_remote_ranked_table_with_a_token),
        IN_FOLDER(a_request_to_end_stores_the_game_and_any_signal_restores_the_terminal),
        IN_FOLDER(a_game_pauses_and_gives_the_terminal_back_while_suspended),
        IN_FOLDER(a_daemon_that_dies_is_an_error_on_a_restored_terminal),
        IN_FOLDER(bad_input_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
