// Missiles and mines.
#include "tests/defender/stage.h"

enum { CHANCES = 200000 };

// What one alien did with many chances to fire.
typedef struct {
    int shots, quadrants[4];
    int slowest, fastest, shortest, longest;
} volley;

static volley let_fire(pf_defender *game, pf_defender_thing *alien) {
    volley seen = {.slowest = INT32_MAX, .shortest = INT32_MAX};
    const pf_defender_thing *shot = game->view.shots;
    for (int i = 0; i < CHANCES; i++) {
        game->view.shot_count = 0;
        pf_defender_alien_fire(game, alien);
        if (!game->view.shot_count)
            continue;
        assert_true(shot->x == alien->x && shot->y == alien->y);
        assert_int_equal(shot->kind, alien->kind == DEF_BOMBER ? DEF_MINE : DEF_MISSILE);
        int speed = (int)hypot(shot->vx, shot->vy);
        seen.shots++;
        seen.quadrants[(shot->vx > 0) + 2 * (shot->vy > 0)]++;
        seen.slowest = (int)pf_min(seen.slowest, speed);
        seen.fastest = (int)pf_max(seen.fastest, speed);
        seen.shortest = (int)pf_min(seen.shortest, shot->timer);
        seen.longest = (int)pf_max(seen.longest, shot->timer);
    }
    return seen;
}

static void assert_one_in(int times, int one_in) {
    assert_near(times, (double)CHANCES / one_in, 4 * sqrt((double)CHANCES / one_in));
}

TEST(landers_and_baiters_fire_in_any_direction_at_any_speed_for_any_time) {
    for (int baiter = 0; baiter <= 1; baiter++) {
        pf_defender game = stage_empty("", 1);
        volley seen = let_fire(&game, stage_alien(&game, baiter ? DEF_BAITER : DEF_LANDER, 99, 9));
        const int one_in = baiter ? 8 : 64;
        assert_one_in(seen.shots, one_in);
        for (int quadrant = 0; quadrant < 4; quadrant++)
            assert_one_in(seen.quadrants[quadrant], 4 * one_in);
        assert_true(seen.fastest > 2 * seen.slowest && seen.longest > 2 * seen.shortest);
    }
}

TEST(mutants_fire_towards_the_ship) {
    pf_defender game = stage_empty("", 1);
    volley seen = let_fire(&game, stage_alien(&game, DEF_MUTANT, 100, 40));
    assert_one_in(seen.shots, 8);
    assert_int_equal(seen.quadrants[0], seen.shots);
    seen = let_fire(&game, stage_alien(&game, DEF_MUTANT, -50, -40));
    assert_int_equal(seen.quadrants[3], seen.shots);
}

TEST(swarmers_fire_the_way_they_fly_against_their_climb_and_only_while_approaching) {
    for (int heading = 0; heading < 4; heading++) {
        const int right = heading & 1 ? 1 : -1, down = heading & 2 ? 1 : -1;
        pf_defender game = stage_empty("", 1);
        pf_defender_thing *swarmer = stage_alien(&game, DEF_SWARMER, -50 * right, 0);
        swarmer->vx = PX(2 * right);
        swarmer->vy = PX(down);
        volley seen = let_fire(&game, swarmer);
        assert_one_in(seen.shots, 16);
        assert_int_equal(seen.quadrants[heading ^ 2], seen.shots);
        swarmer->vx = PX(-2 * right);
        assert_int_equal(let_fire(&game, swarmer).shots, 0);
    }
}

TEST(bombers_lay_still_mines_that_last_8_to_256_steps) {
    pf_defender game = stage_empty("", 1);
    volley seen = let_fire(&game, stage_alien(&game, DEF_BOMBER, 100, 40));
    assert_one_in(seen.shots, 16);
    assert_true(seen.fastest == 0 && seen.shortest == 8 && seen.longest == 256);

    game.view.shot_count = 0;
    stage_until(&game, 0, DEF_SOUND_MINE, 100);
    const pf_defender_thing mine = game.view.shots[0];
    assert_true(mine.x == game.view.aliens[0].x && mine.y == game.view.aliens[0].y);
    stage_remove_aliens(&game);
    stage_play(&game, 0, mine.timer - 1);
    assert_true(game.view.shot_count == 1 && game.view.shots[0].x == mine.x);
    stage_play(&game, 0, 1);
    assert_int_equal(game.view.shot_count, 0);
}

TEST(a_missile_that_leaves_the_playfield_is_freed) {
    pf_defender game = stage_empty("", 1);
    stage_shot(&game, DEF_MISSILE, 100, 0)->vy = -PX(3);
    stage_shot(&game, DEF_MISSILE, 100, 0)->vy = PX(3);
    stage_play(&game, 0, 30);
    assert_int_equal(game.view.shot_count, 1);
    stage_play(&game, 0, 30);
    assert_int_equal(game.view.shot_count, 0);
}

// The shots of an alien that is kept so far from the ship.
static int shots_in(pf_defender *game, pf_defender_thing *alien, int right_px, int steps) {
    int shots = 0;
    for (int i = 0; i < steps; i++) {
        alien->x = def_wrap(game->view.ship.x + PX(right_px));
        alien->mode = DEF_CRUISING;
        stage_move_aliens(game);
        shots += game->view.shot_count;
        game->view.shot_count = 0;
    }
    return shots;
}

TEST(only_aliens_on_the_screen_fire_and_they_fire_more_in_later_waves) {
    static const pf_defender_kind armed[] = {DEF_LANDER, DEF_MUTANT, DEF_BOMBER};
    for (size_t i = 0; i < PF_COUNT(armed); i++) {
        pf_defender early = stage_empty("", 1), late = stage_empty("wave=9", 1);
        pf_defender_thing *alien = stage_alien(&early, armed[i], 0, 0);
        assert_int_equal(shots_in(&early, alien, 270, 2000) + shots_in(&early, alien, -90, 2000),
                         0);
        int few = shots_in(&early, alien, 200, 40000);
        assert_true(few > 200);
        assert_true(shots_in(&late, stage_alien(&late, armed[i], 0, 0), 200, 40000) > few * 5 / 4);
    }
}

TEST(missiles_and_mines_share_a_pool_of_20) {
    pf_defender game = stage_empty("", 1);
    for (int i = 0; i < 4; i++) {
        stage_alien(&game, DEF_BOMBER, 120, 0)->vx = 0;
        stage_alien(&game, DEF_BAITER, 50, 0);
    }
    for (int i = 0; i < 200; i++)
        stage_move_aliens(&game);
    assert_int_equal(game.view.shot_count, 20);
    int mines = 0;
    for (int i = 0; i < 20; i++)
        mines += game.view.shots[i].kind == DEF_MINE;
    assert_in_range(mines, 1, 19);
}

TEST(shots_are_cleared_at_a_death_and_at_a_waves_end) {
    pf_defender game = stage_game("", 1);
    stage_shot(&game, DEF_MISSILE, 100, 20);
    stage_crash(&game);
    assert_int_equal(game.view.shot_count, 0);
    stage_shot(&game, DEF_MINE, 100, 20);
    stage_clear_wave(&game);
    assert_true(def_turn(&game)->wave == 2 && game.view.shot_count == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landers_and_baiters_fire_in_any_direction_at_any_speed_for_any_time),
        cmocka_unit_test(mutants_fire_towards_the_ship),
        cmocka_unit_test(
            swarmers_fire_the_way_they_fly_against_their_climb_and_only_while_approaching),
        cmocka_unit_test(bombers_lay_still_mines_that_last_8_to_256_steps),
        cmocka_unit_test(a_missile_that_leaves_the_playfield_is_freed),
        cmocka_unit_test(only_aliens_on_the_screen_fire_and_they_fire_more_in_later_waves),
        cmocka_unit_test(missiles_and_mines_share_a_pool_of_20),
        cmocka_unit_test(shots_are_cleared_at_a_death_and_at_a_waves_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
