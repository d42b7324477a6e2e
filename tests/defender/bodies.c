// The Bodies, the landscape that they stand on, and deep space.
#include "tests/defender/stage.h"

// Puts a Lander 30 pixels in front of the ship, with Body 0 so far off the ground, and shoots it.
static pf_defender_thing *shoot_abductor(pf_defender *game, int height_px) {
    pf_defender_thing *body = &def_turn(game)->bodies[0];
    body->mode = DEF_LIFTED;
    body->y = def_foothold(def_turn(game), body->x) - PX(height_px);
    game->view.ship.x = def_wrap(body->x - PX(23));
    game->view.ship.y = body->y - DEF_BODY_HANG;
    pf_defender_thing *lander = stage_alien(game, DEF_LANDER, 23, 0);
    lander->mode = DEF_LIFTING;
    lander->target = lander->vx = 0;
    stage_until(game, DEF_FIRE, DEF_SOUND_BODY_FALLS, 1);
    assert_int_equal(body->mode, DEF_FALLING);
    return body;
}

TEST(a_body_survives_a_fall_of_up_to_about_50_pixels_which_scores_250) {
    pf_defender game = stage_empty("", 1);
    const pf_defender_thing *body = shoot_abductor(&game, 48);
    stage_play(&game, 0, 4);
    assert_int_equal(body->vy, PX(1) / 32);
    stage_until(&game, 0, DEF_SOUND_BODY_LANDS, 120);
    assert_true(game.view.earned == 250 && body->mode == DEF_STANDING);

    game = stage_empty("", 1);
    body = shoot_abductor(&game, 52);
    stage_until(&game, 0, DEF_SOUND_BODY_DIES, 120);
    assert_true(game.view.earned == 0 && body->mode == DEF_DEAD);
    assert_int_equal(def_turn(&game)->bodies_alive, 9);
}

TEST(catching_a_body_scores_500_and_so_does_setting_it_down) {
    pf_defender game = stage_empty("", 1);
    const pf_defender_thing *body = shoot_abductor(&game, 100);
    stage_play(&game, DEF_DOWN, 8);
    stage_until(&game, DEF_THRUSTING, DEF_SOUND_BODY_CAUGHT, 30);
    assert_int_equal(game.view.earned, 500);
    assert_int_equal(stage_play(&game, DEF_THRUSTING | DEF_FIRE, 100), 0);
    assert_true(body->mode == DEF_CARRIED && body->x == game.view.ship.x);
    stage_until(&game, DEF_DOWN, DEF_SOUND_BODY_LANDS, 100);
    assert_true(game.view.earned == 500 && body->mode == DEF_STANDING);
    assert_int_equal(body->y, def_foothold(def_turn(&game), body->x));
    assert_int_equal(def_turn(&game)->rescues, 1);
}

static void shoot_body(pf_defender *game, const pf_defender_thing *body) {
    game->view.ship.x = def_wrap(body->x - PX(40));
    game->view.ship.y = body->y;
    stage_until(game, DEF_FIRE, DEF_SOUND_BODY_DIES, 12);
    assert_true(game->view.earned == 0 && body->mode == DEF_DEAD);
}

TEST(lasers_kill_bodies_and_a_lander_that_loses_its_body_goes_back_down) {
    pf_defender game = stage_empty("", 1);
    shoot_body(&game, shoot_abductor(&game, 100));
    shoot_body(&game, &def_turn(&game)->bodies[1]);

    const pf_defender_thing *body = &def_turn(&game)->bodies[5];
    pf_defender_thing *lander = pf_defender_add_alien(&game, DEF_LANDER, body->x, body->y - PX(24));
    lander->target = 5;
    stage_until(&game, 0, DEF_SOUND_ABDUCTION, 200);
    shoot_body(&game, body);
    stage_play(&game, 0, 1);
    assert_true(lander->kind == DEF_LANDER && lander->mode == DEF_CRUISING);
}

TEST(bodies_walk_along_the_ground) {
    pf_defender game = stage_empty("", 1);
    const pf_defender_player before = *def_turn(&game);
    stage_play(&game, 0, 16 * 9);
    for (int i = 0; i < DEF_BODIES; i++) {
        const pf_defender_thing *body = &def_turn(&game)->bodies[i];
        assert_in_range(abs(def_offset(before.bodies[i].x, body->x)), PX(1), PX(9));
        assert_int_equal(body->y, def_foothold(&before, body->x));
    }
}

TEST(the_last_body_takes_the_planet_with_it_until_the_next_fifth_wave) {
    pf_defender game = stage_game("wave=3", 1);
    pf_defender_player *player = def_turn(&game);
    for (int i = 1; i < DEF_BODIES; i++)
        pf_defender_kill_body(&game, &player->bodies[i]);
    assert_int_equal(game.view.alive[DEF_LANDER], 5);
    shoot_body(&game, &player->bodies[0]);
    assert_true(game.view.sounds >> DEF_SOUND_PLANET_EXPLODES & 1);
    assert_true(game.view.alive[DEF_LANDER] == 0 && game.view.alive[DEF_MUTANT] == 5);
    player->squad_timer = 1;
    stage_play(&game, 0, 1);
    assert_true(game.view.alive[DEF_LANDER] == 0 && game.view.alive[DEF_MUTANT] == 10);

    assert_int_equal(stage_clear_wave(&game), 0);
    assert_true(player->wave == 4 && player->bodies_alive == 0);
    assert_true(game.view.alive[DEF_LANDER] == 0 && game.view.alive[DEF_MUTANT] == 5);
    stage_clear_wave(&game);
    assert_true(player->wave == 5 && player->bodies_alive == 10);
    assert_int_equal(game.view.alive[DEF_LANDER], 5);
}

// Whether the pieces are flats and whole shapes of scenery, none laid over another. Counts a use
// of each shape that can be one of them.
static bool is_scenery(const char pieces[DEF_PIECES], int uses[DEF_SHAPES]) {
    bool whole[DEF_PIECES + 1] = {true}; // up to this piece
    for (int at = 0; at < DEF_PIECES; at++) {
        whole[at + 1] |= whole[at] && pieces[at] == '_';
        for (int i = 0; whole[at] && i < DEF_SHAPES && at + DEF_SHAPE_PIECES <= DEF_PIECES; i++) {
            if (memcmp(&pieces[at], pf_defender_scenery[i], DEF_SHAPE_PIECES) == 0) {
                whole[at + DEF_SHAPE_PIECES] = true;
                uses[i]++;
            }
        }
    }
    return whole[DEF_PIECES];
}

TEST(a_landscape_is_shapes_of_six_pieces_on_the_screen_and_meets_itself) {
    int uses[DEF_SHAPES] = {0};
    for (uint64_t seed = 0; seed < test_rounds(3000); seed++) {
        uint8_t heights[DEF_PIECES];
        char pieces[DEF_PIECES];
        pf_rng rng = pf_rng_seed(seed);
        pf_defender_make_landscape(heights, &rng);
        for (int i = 0; i < DEF_PIECES; i++) {
            int drop = heights[(i + 1) % DEF_PIECES] - heights[i];
            assert_in_range(heights[i], DEF_PEAK_PX, DEF_VALLEY_PX);
            assert_true(drop == 0 || abs(drop) == DEF_PIECE_PX);
            pieces[i] = "/_\\"[1 + pf_sign(drop)];
        }
        assert_true(is_scenery(pieces, uses));
    }
    for (int i = 0; i < DEF_SHAPES; i++)
        assert_true(uses[i] > 100);
}

TEST(the_landscape_is_new_each_wave_and_kept_after_a_death) {
    pf_defender game = stage_game("", 1);
    const pf_defender_player first = *def_turn(&game);
    stage_crash(&game);
    assert_memory_equal(first.heights, def_turn(&game)->heights, DEF_PIECES);
    stage_clear_wave(&game);
    assert_memory_not_equal(first.heights, def_turn(&game)->heights, DEF_PIECES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_survives_a_fall_of_up_to_about_50_pixels_which_scores_250),
        cmocka_unit_test(catching_a_body_scores_500_and_so_does_setting_it_down),
        cmocka_unit_test(lasers_kill_bodies_and_a_lander_that_loses_its_body_goes_back_down),
        cmocka_unit_test(bodies_walk_along_the_ground),
        cmocka_unit_test(the_last_body_takes_the_planet_with_it_until_the_next_fifth_wave),
        cmocka_unit_test(a_landscape_is_shapes_of_six_pieces_on_the_screen_and_meets_itself),
        cmocka_unit_test(the_landscape_is_new_each_wave_and_kept_after_a_death),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
