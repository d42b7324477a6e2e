// The screens between the play, initials, and the table.
#include "tests/defender/stage.h"

static void tap(pf_defender *game, unsigned controls, int times) {
    for (int i = 0; i < times; i++) {
        stage_play(game, 0, 1);
        stage_play(game, controls, 1);
    }
}

// Checks that a screen shows these words, holds the world still, and ends by itself.
static void sit_through(pf_defender *game, pf_defender_phase phase, const char *words) {
    pf_buffer text = {0};
    assert_int_equal(game->view.phase, phase);
    pf_game_defender.write_text(game, 0, &text);
    assert_contains(pf_buffer_text(&text), words);
    pf_buffer_free(&text);
    const pf_defender before = *game;
    stage_play(game, DEF_THRUSTING, 50);
    assert_true(game->view.phase == phase && game->view.ship.x == before.view.ship.x);
    assert_memory_equal(game->view.aliens, before.view.aliens, sizeof(before.view.aliens));
    for (int steps = 0; game->view.phase == phase; steps++) {
        assert_true(steps < 60 * 50);
        stage_play(game, 0, 1);
    }
}

// Loses the last ship with so many points, and presses fire to get to the initials.
static void finish_with(pf_defender *game, int32_t points) {
    while (game->view.phase != DEF_PLAYING)
        tap(game, DEF_FIRE, 1);
    pf_defender_award(game, points - 25);
    stage_crash(game);
    tap(game, DEF_FIRE, 1);
    assert_int_equal(game->view.phase, DEF_ENTER_INITIALS);
}

static void assert_name(const pf_defender *game, int seat, const char *wanted) {
    char name[PF_NAME_SIZE];
    assert_int_equal(pf_game_defender.entered_name(game, seat, name), wanted != NULL);
    if (wanted)
        assert_string_equal(name, wanted);
}

TEST(the_screens_come_in_order_and_each_ends_by_itself) {
    pf_defender game = stage_game("screens=true,lives=1", 1);
    sit_through(&game, DEF_TITLE, "D E F E N D E R");
    sit_through(&game, DEF_GET_READY, "ATTACK WAVE 1");
    assert_int_equal(stage_clear_wave(&game), 1000);
    sit_through(&game, DEF_WAVE_END, "BONUS 10 x 100 = 1000");
    sit_through(&game, DEF_GET_READY, "ATTACK WAVE 2");
    stage_crash(&game);
    sit_through(&game, DEF_GAME_OVER, "GAME OVER");
    sit_through(&game, DEF_ENTER_INITIALS, "[ ] [ ] [ ]");
    sit_through(&game, DEF_TABLE, "1025  wave 2");
    assert_int_equal(game.view.phase, DEF_FINISHED);
    assert_name(&game, 0, NULL);
}

TEST(without_the_option_no_step_goes_on_a_screen) {
    pf_defender game = stage_game("lives=2", 1);
    assert_int_equal(game.view.phase, DEF_PLAYING);
    stage_clear_wave(&game);
    assert_int_equal(game.view.phase, DEF_PLAYING);
    stage_crash(&game);
    assert_int_equal(game.view.phase, DEF_PLAYING);
    stage_crash(&game);
    assert_int_equal(game.view.phase, DEF_FINISHED);
    assert_name(&game, 0, NULL);
}

TEST(up_and_down_repeat_and_fire_does_not) {
    pf_defender game = stage_game("screens=true,lives=1", 1);
    const char *initials = def_turn(&game)->initials;
    finish_with(&game, 100);
    stage_play(&game, DEF_FIRE, 100); // still held from the screen before
    assert_int_equal(game.view.cursor, 0);
    stage_play(&game, DEF_UP, 1);
    assert_memory_equal(initials, "A  ", 3);
    stage_play(&game, DEF_UP, 35);
    assert_memory_equal(initials, "D  ", 3);
    stage_play(&game, DEF_FIRE, 100);
    assert_int_equal(game.view.cursor, 1);
    stage_play(&game, DEF_DOWN, 11);
    assert_memory_equal(initials, "DY ", 3);
    tap(&game, DEF_UP, 7);
    assert_name(&game, 0, NULL);
    tap(&game, DEF_FIRE, 2);
    assert_int_equal(game.view.phase, DEF_TABLE);
    assert_name(&game, 0, "DE");
}

TEST(initials_are_the_next_games_default_and_the_best_game_names_the_score) {
    pf_defender game = stage_game("screens=true,lives=1,credits=3", 1);
    finish_with(&game, 200);
    for (int letter = 1; letter <= 3; letter++) {
        tap(&game, DEF_UP, letter);
        tap(&game, DEF_FIRE, 1);
    }
    finish_with(&game, 900);
    tap(&game, DEF_FIRE, 3);
    finish_with(&game, 500);
    tap(&game, DEF_DOWN, 1);
    tap(&game, DEF_FIRE, 4);
    assert_int_equal(game.view.phase, DEF_FINISHED);
    const pf_defender_entry *table = game.view.table;
    assert_true(table[0].score == 900 && table[1].score == 500 && table[2].score == 200);
    assert_memory_equal(table[1].initials, " BC", 3);
    assert_name(&game, 0, "ABC");
    assert_int_equal(pf_game_defender.score(&game, 0), 900);
}

TEST(each_of_two_players_enters_initials_in_turn) {
    pf_defender game = stage_game("screens=true,lives=1,players=2", 1);
    for (int seat = 0; seat < 2; seat++) {
        finish_with(&game, 100);
        assert_int_equal(game.view.turn, seat);
        tap(&game, DEF_FIRE, 1);
        tap(&game, DEF_UP, 1 + seat);
        tap(&game, DEF_FIRE, 2);
    }
    assert_true(game.view.phase == DEF_TABLE && game.view.table[0].seat == 0);
    assert_name(&game, 0, "A");
    assert_name(&game, 1, "B");
}

TEST(the_pilot_plays_through_the_screens_and_signs) {
    pf_setup setup = test_setup("defender", "screens=true,lives=1,wave=14", "pilot", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->terminated);
    assert_name((const pf_defender *)episode->data, 0, "CPU");
    free(episode);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_screens_come_in_order_and_each_ends_by_itself),
        cmocka_unit_test(without_the_option_no_step_goes_on_a_screen),
        cmocka_unit_test(up_and_down_repeat_and_fire_does_not),
        cmocka_unit_test(initials_are_the_next_games_default_and_the_best_game_names_the_score),
        cmocka_unit_test(each_of_two_players_enters_initials_in_turn),
        cmocka_unit_test(the_pilot_plays_through_the_screens_and_signs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
