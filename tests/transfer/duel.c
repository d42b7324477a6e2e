// The duel's choice, play, run-out and verdict.
#include <stdio.h>

#include "sim/transfer/transfer.h"
#include "tests/transfer/support.h"

static void tick(const pf_setup *setup, pf_episode *episode, uint16_t player, uint16_t robot) {
    pf_episode_tick(setup, episode, (const uint16_t[]){player, robot}, NULL);
}

static const pf_duel *duel_of(const pf_episode *episode) {
    return (const pf_duel *)episode->data;
}

TEST(editions_and_classes_set_the_wires_shots_and_robot) {
    pf_setup setup = test_setup("transfer", "player_droid=001,robot_droid=999", "me", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    assert_int_equal(duel_of(episode)->rules.wires, 12);
    assert_memory_equal(duel_of(episode)->shots, ((uint8_t[]){3, 13}), 2);
    assert_memory_equal(duel_of(episode)->cells, ((uint8_t[]){0, 1, 0, 1, 0, 1, 0, 1, 0, 1, 0, 1}),
                        12);
    assert_string_equal(setup.policies[PF_ROBOT].kind->name, "c64");
    free(episode);

    setup = test_setup("transfer", "edition=p90", "me", NULL);
    episode = test_episode(&setup, 1);
    assert_int_equal(duel_of(episode)->rules.wires, 14);
    assert_memory_equal(duel_of(episode)->shots, ((uint8_t[]){7, 8}), 2);
    assert_string_equal(setup.policies[PF_ROBOT].kind->name, "p90");
    free(episode);
}

TEST(bad_options_are_refused_with_the_cause) {
    pf_option_list list = pf_game_transfer.options;
    pf_options options = pf_options_default(list);
    assert_fails(pf_options_set(list, &options, "robot_droid", "477", &test_error), PF_INVALID,
                 "robot_droid");
    assert_fails(pf_options_set(list, &options, "wires", "13", &test_error), PF_INVALID, "wires");
    for (int slot = 0; slot < PF_SLOT_LOTS; slot++)
        options.values[PF_DUEL_WEIGHTS + slot] = 0;
    pf_setup setup;
    assert_fails(pf_setup_init(&setup, &pf_game_transfer, &options, &test_error), PF_INVALID,
                 "weights are all 0");
}

TEST(only_the_player_chooses_and_it_gets_the_left_after_99_steps) {
    pf_setup setup = test_setup("transfer", "", "me", "me");
    pf_episode *episode = test_episode(&setup, 1);
    for (int step = 0; step < 99; step++) {
        assert_int_equal(episode->acting, 1);
        assert_int_equal(pf_episode_legal(&setup, episode, PF_PLAYER), 0x31); // noop, left, right
        tick(&setup, episode, step % PF_DUEL_LEFT, PF_DUEL_RIGHT);
    }
    assert_int_equal(episode->acting, 3);
    assert_int_equal(duel_of(episode)->player_side, PF_SIDE_LEFT);
    assert_int_equal(duel_of(episode)->steps_left, 99);

    pf_episode_reset(&setup, episode, 1, NULL);
    tick(&setup, episode, PF_DUEL_RIGHT, PF_DUEL_NOOP);
    tick(&setup, episode, PF_DUEL_DOWN, PF_DUEL_NOOP);
    tick(&setup, episode, PF_DUEL_FIRE, PF_DUEL_NOOP);
    assert_int_equal(duel_of(episode)->sides[PF_SIDE_RIGHT].points[PF_POINT_OUTER][0], 78);
    free(episode);
}

TEST(the_cursor_leaves_the_park_either_way_and_wraps) {
    static const struct {
        uint16_t action;
        int player, robot;
    } moves[] = {{PF_DUEL_LEFT, PF_PARKED, PF_PARKED},
                 {PF_DUEL_DOWN, 0, 11},
                 {PF_DUEL_UP, 11, 0},
                 {PF_DUEL_UP, 10, 1},
                 {PF_DUEL_DOWN, 11, 0},
                 {PF_DUEL_DOWN, 0, 11}};
    static const uint16_t opposite[PF_DUEL_ACTIONS] = {
        [PF_DUEL_UP] = PF_DUEL_DOWN, [PF_DUEL_DOWN] = PF_DUEL_UP};
    pf_duel duel = test_duel_board("", "", "", "");
    for (size_t i = 0; i < PF_COUNT(moves); i++) {
        test_duel_step(&duel, moves[i].action, opposite[moves[i].action]);
        assert_int_equal(duel.cursors[PF_PLAYER], moves[i].player);
        assert_int_equal(duel.cursors[PF_ROBOT], moves[i].robot);
    }
}

TEST(firing_needs_a_shot_and_a_dead_wire_and_parks_the_cursor) {
    pf_duel duel = test_duel_board("", "", "", "");
    duel.shots[PF_ROBOT] = 0;
    test_duel_fire(&duel, PF_PARKED, 4);
    assert_int_equal(duel.shots[PF_PLAYER], 7);
    assert_int_equal(duel.cursors[PF_ROBOT], 4);
    assert_int_equal(duel.sides[PF_SIDE_RIGHT].points[PF_POINT_OUTER][4], 0);

    test_duel_fire(&duel, 4, PF_PARKED);
    assert_int_equal(duel.cursors[PF_PLAYER], PF_PARKED);
    for (int step = 1; step < 40; step++) {
        test_duel_fire(&duel, 4, PF_PARKED);
        assert_int_equal(duel.shots[PF_PLAYER], 6);
        assert_int_equal(pf_duel_legal(&duel, PF_PLAYER) >> PF_DUEL_FIRE, step == 39);
    }
    test_duel_fire(&duel, 4, PF_PARKED);
    assert_int_equal(duel.shots[PF_PLAYER], 5);
}

// Both fire on the top wire, with so many steps left, and the board is played to its end.
static pf_duel contest(const char *left_outer, int first, int player_at, int robot_at) {
    pf_duel duel = test_duel_board(left_outer, "", "", "");
    duel.first = first;
    while (duel.phase == PF_PHASE_PLAY)
        test_duel_fire(&duel, duel.steps_left == player_at ? 0 : PF_PARKED,
                       duel.steps_left == robot_at ? 0 : PF_PARKED);
    return duel;
}

static bool robot_won(pf_duel duel) {
    return duel.phase == PF_PHASE_OVER && duel.winner == PF_ROBOT;
}

TEST(a_cell_ends_in_the_colour_painted_last) {
    assert_true(robot_won(contest("", PF_SIDE_RIGHT, 2, 1)));
    assert_false(robot_won(contest("", PF_SIDE_LEFT, 1, 2)));
    assert_true(robot_won(contest("", PF_SIDE_LEFT, 50, 50)));
    assert_false(robot_won(contest("", PF_SIDE_RIGHT, 50, 50)));
    assert_false(robot_won(contest("G", PF_SIDE_LEFT, 99, 1))); // the run-out outlasts any shot
}

TEST(a_draw_lays_a_new_board_with_new_shots_and_a_new_choice) {
    pf_duel before = test_duel_board("", "", "", ""), duel = contest("", PF_SIDE_LEFT, 1, 2);
    assert_int_equal(duel.phase, PF_PHASE_CHOICE);
    assert_int_equal(duel.boards, 2);
    assert_memory_equal(duel.shots, before.shots, sizeof duel.shots);
    assert_memory_not_equal(duel.sides[0].slots, before.sides[0].slots, sizeof duel.sides[0].slots);
    assert_int_equal(pf_side_live(&duel.sides[0], 12) | pf_side_live(&duel.sides[1], 12), 0);
}

TEST(idle_seats_draw_until_the_cap) {
    pf_setup setup = test_setup("transfer", "", "idle", "idle");
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->truncated && !episode->terminated);
    assert_int_equal(episode->ticks, 20000);
    assert_int_equal(duel_of(episode)->boards, 20000 / 198 + 1);
    assert_int_equal(episode->returns[PF_PLAYER], 0);
    free(episode);
}

TEST(a_bypass_wins_on_the_first_tick_and_scores_by_the_robots_class) {
    static const int points[PF_CLASSES] = {0, 25, 50, 75, 100, 125, 150, 175, 200, 250};
    for (int index = 0; index < PF_DROIDS; index++) {
        char options[TEST_SPEC_SIZE];
        snprintf(options, sizeof options, "bypass=true,robot_droid=%d", pf_droids[index]);
        pf_setup setup = test_setup("transfer", options, "me", "me");
        pf_episode *episode = test_episode(&setup, 1);
        assert_int_equal(episode->acting, 3);
        tick(&setup, episode, index % PF_DUEL_ACTIONS, index / PF_DUEL_ACTIONS);
        pf_outcome outcome = pf_episode_outcome(&setup, episode);
        assert_true(episode->terminated && outcome.returns[PF_PLAYER] == 1 &&
                    outcome.returns[PF_ROBOT] == -1);
        assert_int_equal(outcome.scores[PF_PLAYER], points[pf_droids[index] / 100]);
        assert_int_equal(outcome.scores[PF_ROBOT], 0);
        free(episode);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(editions_and_classes_set_the_wires_shots_and_robot),
        cmocka_unit_test(bad_options_are_refused_with_the_cause),
        cmocka_unit_test(only_the_player_chooses_and_it_gets_the_left_after_99_steps),
        cmocka_unit_test(the_cursor_leaves_the_park_either_way_and_wraps),
        cmocka_unit_test(firing_needs_a_shot_and_a_dead_wire_and_parks_the_cursor),
        cmocka_unit_test(a_cell_ends_in_the_colour_painted_last),
        cmocka_unit_test(a_draw_lays_a_new_board_with_new_shots_and_a_new_choice),
        cmocka_unit_test(idle_seats_draw_until_the_cap),
        cmocka_unit_test(a_bypass_wins_on_the_first_tick_and_scores_by_the_robots_class),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
