// Waves: what they hold, their clocks, their ends and bonuses, and two players' turns at them.
#include <stdio.h>

#include "tests/defender/stage.h"

static pf_defender start_at_wave(int wave) {
    char options[32];
    snprintf(options, sizeof(options), "wave=%d", wave);
    return stage_game(options, 1);
}

static int landers_left(const pf_defender *game) {
    return game->view.alive[DEF_LANDER] + def_player(&game->view)->waiting[DEF_LANDER];
}

// Runs only the wave's clocks until a cue sounds, and returns the steps; or 0 after `most`.
static int clock_until(pf_defender *game, pf_defender_sound cue, int most) {
    game->view.sounds = 0;
    for (int steps = 1; steps <= most; steps++) {
        pf_defender_run_clocks(game);
        if (game->view.sounds >> cue & 1)
            return steps;
    }
    return 0;
}

TEST(each_wave_has_its_aliens_and_its_gap_between_squads) {
    static const struct {
        int wave, landers, bombers, pods;
        double gap_s;
    } rows[] = {{1, 15, 0, 0, 7.5},
                {2, 20, 3, 1, 6.25},
                {3, 20, 4, 3, 5},
                {4, 20, 5, 4, 4},
                {99, 20, 5, 4, 4}};
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        pf_defender game = start_at_wave(rows[i].wave);
        assert_int_equal(landers_left(&game), rows[i].landers);
        assert_int_equal(game.view.alive[DEF_LANDER], 5);
        assert_int_equal(game.view.alive[DEF_BOMBER], rows[i].bombers);
        assert_int_equal(game.view.alive[DEF_POD], rows[i].pods);
        assert_near(clock_until(&game, DEF_SOUND_ARRIVAL, 1000), rows[i].gap_s * 50, 0.6);
        assert_int_equal(game.view.alive[DEF_LANDER], 10);
    }
}

static void keep_landers(pf_defender *game, int count) {
    stage_remove_aliens(game);
    for (int i = 0; i < count; i++)
        stage_alien(game, DEF_LANDER, 1000, 0);
}

TEST(a_squad_waits_while_eight_landers_live_and_comes_at_once_when_none_do) {
    pf_defender game = start_at_wave(2);
    keep_landers(&game, 8);
    assert_int_equal(clock_until(&game, DEF_SOUND_ARRIVAL, 2000), 0);
    keep_landers(&game, 7);
    assert_int_equal(clock_until(&game, DEF_SOUND_ARRIVAL, 2000), 1);
    assert_int_equal(game.view.alive[DEF_LANDER], 12);
    keep_landers(&game, 0);
    assert_int_equal(clock_until(&game, DEF_SOUND_ARRIVAL, 2000), 1);
    assert_int_equal(game.view.alive[DEF_LANDER], 5);
}

static int lander_speed(pf_defender *game) {
    game->view.aliens[0] = (pf_defender_thing){.kind = DEF_LANDER, .y = DEF_TOP};
    stage_move_aliens(game);
    return game->view.aliens[0].vx;
}

TEST(aliens_are_faster_each_wave_and_every_ten_seconds_within_one) {
    pf_defender game = start_at_wave(1), next = start_at_wave(2);
    const int first = lander_speed(&game);
    assert_true(lander_speed(&next) > first);
    clock_until(&game, DEF_SOUND_BAITER, 499);
    assert_int_equal(lander_speed(&game), first);
    clock_until(&game, DEF_SOUND_BAITER, 1);
    assert_true(lander_speed(&game) > first);
}

TEST(baiters_come_after_4_minutes_then_each_30_seconds_up_to_4_and_are_replaced) {
    pf_defender game = stage_empty("", 1);
    assert_int_equal(stage_until(&game, 0, DEF_SOUND_BAITER, 20000), 4 * 60 * 50);
    for (int i = 0; i < 3; i++)
        assert_int_equal(clock_until(&game, DEF_SOUND_BAITER, 9000), 30 * 50);
    assert_int_equal(clock_until(&game, DEF_SOUND_BAITER, 9000), 0);
    assert_int_equal(game.view.alive[DEF_BAITER], 4);
    game.view.aliens[0].x = def_wrap(game.view.ship.x + PX(23));
    game.view.aliens[0].y = game.view.ship.y;
    assert_int_equal(stage_play(&game, DEF_FIRE, 1), 200);
    assert_int_equal(clock_until(&game, DEF_SOUND_BAITER, 9000), 30 * 50);
    assert_int_equal(game.view.alive[DEF_BAITER], 4);
}

TEST(a_wave_ends_when_all_but_the_baiters_are_dead) {
    for (int kind = 0; kind < DEF_BAITER; kind++) {
        pf_defender game = stage_empty("", 1);
        def_turn(&game)->waiting[DEF_POD] = 0;
        stage_alien(&game, DEF_BAITER, 2000, 0);
        stage_alien(&game, kind, 150, 40);
        stage_play(&game, 0, 2);
        assert_int_equal(def_turn(&game)->wave, 1);
        stage_play(&game, DEF_BOMB, 1);
        if (kind == DEF_POD) {
            assert_int_equal(def_turn(&game)->wave, 1);
            stage_play(&game, 0, 1);
            stage_play(&game, DEF_BOMB, 1);
        }
        assert_true(game.view.sounds >> DEF_SOUND_WAVE_END & 1);
        assert_int_equal(def_turn(&game)->wave, 2);
        assert_true(game.view.alive[DEF_BAITER] == 0 && game.view.alive[DEF_SWARMER] == 0);
        assert_int_equal(def_turn(&game)->baiter_timer, 4 * 60 * 50);
    }
}

TEST(each_body_pays_100_times_the_wave_up_to_wave_10_and_losses_carry_over) {
    static const int rows[][2] = {{1, 700}, {6, 4200}, {10, 7000}, {11, 7000}};
    for (size_t i = 0; i < PF_COUNT(rows); i++) {
        pf_defender game = start_at_wave(rows[i][0]);
        for (int body = 0; body < 3; body++)
            pf_defender_kill_body(&game, &def_turn(&game)->bodies[3 * body]);
        assert_int_equal(stage_clear_wave(&game), rows[i][1]);
        assert_int_equal(def_turn(&game)->bodies_alive, 7);
    }
}

TEST(ramming_the_last_alien_costs_a_ship_and_still_ends_the_wave) {
    for (int last_ship = 0; last_ship <= 1; last_ship++) {
        pf_defender game = stage_empty(last_ship ? "lives=1" : "", 1);
        def_turn(&game)->waiting[DEF_POD] = 0;
        stage_alien(&game, DEF_LANDER, 0, 0);
        assert_int_equal(stage_play(&game, 0, 1 + DEF_DYING_STEPS), 150 + 1000);
        assert_int_equal(game.view.phase, last_ship ? DEF_FINISHED : DEF_PLAYING);
        assert_int_equal(def_turn(&game)->wave, last_ship ? 1 : 2);
    }
}

TEST(after_a_death_the_aliens_are_placed_afresh_without_the_baiters) {
    pf_defender game = start_at_wave(3);
    stage_alien(&game, DEF_BAITER, 100, 50);
    stage_alien(&game, DEF_MUTANT, 100, 50);
    stage_alien(&game, DEF_SWARMER, 100, 50);
    stage_alien(&game, DEF_SWARMER, 100, 50);
    def_turn(&game)->bodies[4].mode = DEF_CARRIED;
    stage_crash(&game);
    static const uint8_t alive[DEF_ALIEN_KINDS] = {
        [DEF_LANDER] = 5, [DEF_MUTANT] = 1, [DEF_BOMBER] = 4, [DEF_POD] = 3, [DEF_SWARMER] = 2};
    assert_memory_equal(game.view.alive, alive, sizeof(alive));
    assert_int_equal(landers_left(&game), 20);
    for (int i = 0; i < game.view.alien_count; i++)
        assert_false(def_on_screen(&game.view, game.view.aliens[i].x));
    for (int i = 0; i < DEF_BODIES; i++)
        assert_int_equal(def_turn(&game)->bodies[i].mode, DEF_STANDING);
}

TEST(the_game_ends_with_the_last_ship) {
    pf_defender game = stage_game("lives=5", 1);
    for (int ships = 5; ships > 0; ships--) {
        assert_int_equal(def_turn(&game)->ships, ships);
        stage_crash(&game);
    }
    assert_int_equal(game.view.phase, DEF_FINISHED);
    assert_true(game.view.sounds >> DEF_SOUND_GAME_OVER & 1);
    assert_int_equal(pf_game_defender.score(&game, 0), 5 * 25);
}

TEST(two_players_take_turns_each_with_a_landscape_and_aliens_of_their_own) {
    pf_defender game = stage_game("players=2,lives=2", 1);
    pf_defender_player *players = game.view.players;
    assert_memory_not_equal(players[0].heights, players[1].heights, DEF_PIECES);
    const pf_defender_player second = players[1];
    stage_clear_wave(&game);
    stage_alien(&game, DEF_MUTANT, 1000, 0);
    pf_defender_kill_body(&game, &players[0].bodies[0]);
    assert_int_equal(game.view.turn, 0);
    assert_memory_equal(&players[1], &second, sizeof(second));

    stage_crash(&game);
    const pf_defender_player first = players[0];
    assert_int_equal(game.view.turn, 1);
    assert_true(def_aliens_left(&game.view) == 15 && players[1].bodies_alive == 10);
    players[1].ships++;
    stage_play(&game, DEF_THRUSTING, 50);
    assert_memory_equal(&players[0], &first, sizeof(first));

    stage_crash(&game);
    assert_int_equal(game.view.turn, 0);
    assert_true(def_aliens_left(&game.view) == 25 && game.view.alive[DEF_MUTANT] == 1);
    stage_crash(&game);
    stage_crash(&game);
    assert_int_equal(game.view.turn, 1); // the first has no ship left, so the second plays on
    stage_crash(&game);
    assert_int_equal(game.view.phase, DEF_FINISHED);
    assert_int_equal(pf_game_defender.score(&game, 0), 1000 + 2 * 25);
    assert_int_equal(pf_game_defender.score(&game, 1), 3 * 25);
}

TEST(options_set_the_baiters_clock) {
    pf_defender game = stage_empty("baiter_delay=5,baiter_gap=2", 1);
    assert_int_equal(clock_until(&game, DEF_SOUND_BAITER, 1000), 5 * DEF_SECOND);
    assert_int_equal(clock_until(&game, DEF_SOUND_BAITER, 1000), 2 * DEF_SECOND);
}

TEST(an_option_scales_a_wave_and_no_more_come_at_once_than_fit) {
    pf_defender few = stage_game("aliens=10", 1), many = stage_game("wave=4,aliens=1000", 1);
    assert_int_equal(landers_left(&few), 2);
    assert_int_equal(landers_left(&many), 200);
    assert_int_equal(many.view.alive[DEF_BOMBER], 7);
    assert_int_equal(many.view.alive[DEF_POD], 5);

    many = stage_empty("aliens=1000", 1);
    def_turn(&many)->waiting[DEF_LANDER] = 100;
    for (int i = 0; i < 18; i++)
        stage_alien(&many, DEF_MUTANT, 500, 0);
    clock_until(&many, DEF_SOUND_BAITER, 3000);
    assert_int_equal(many.view.alive[DEF_LANDER], 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_wave_has_its_aliens_and_its_gap_between_squads),
        cmocka_unit_test(a_squad_waits_while_eight_landers_live_and_comes_at_once_when_none_do),
        cmocka_unit_test(aliens_are_faster_each_wave_and_every_ten_seconds_within_one),
        cmocka_unit_test(
            baiters_come_after_4_minutes_then_each_30_seconds_up_to_4_and_are_replaced),
        cmocka_unit_test(a_wave_ends_when_all_but_the_baiters_are_dead),
        cmocka_unit_test(each_body_pays_100_times_the_wave_up_to_wave_10_and_losses_carry_over),
        cmocka_unit_test(ramming_the_last_alien_costs_a_ship_and_still_ends_the_wave),
        cmocka_unit_test(after_a_death_the_aliens_are_placed_afresh_without_the_baiters),
        cmocka_unit_test(the_game_ends_with_the_last_ship),
        cmocka_unit_test(two_players_take_turns_each_with_a_landscape_and_aliens_of_their_own),
        cmocka_unit_test(options_set_the_baiters_clock),
        cmocka_unit_test(an_option_scales_a_wave_and_no_more_come_at_once_than_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
