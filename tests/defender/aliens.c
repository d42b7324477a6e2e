// How each kind of alien flies.
#include "tests/defender/stage.h"

static int32_t feet_above_ground(const pf_defender *game, const pf_defender_thing *lander) {
    return def_ground(def_player(&game->view), lander->x) - lander->y -
           PX(pf_defender_kinds[DEF_LANDER].half_height_px);
}

TEST(landers_follow_the_terrain_4_pixels_above_it) {
    pf_defender game = stage_empty("wave=20", 1);
    for (int i = 0; i < DEF_BODIES; i++)
        def_turn(&game)->bodies[i].mode = DEF_CARRIED; // nothing to stop for
    pf_defender_thing *lander = stage_alien(&game, DEF_LANDER, 1000, -50);
    for (int i = 0; i < 150; i++)
        stage_move_aliens(&game);
    int climbs = 0, dives = 0;
    for (int i = 0; i < 6000; i++) {
        stage_move_aliens(&game);
        assert_int_equal(feet_above_ground(&game, lander), PX(4));
        climbs += lander->vy < 0;
        dives += lander->vy > 0;
    }
    assert_true(climbs > 1000 && dives > 1000);
}

TEST(a_lander_lifts_its_body_straight_up_and_mutates_at_the_top) {
    pf_defender game = stage_empty("", 2);
    pf_defender_thing *lander = stage_alien(&game, DEF_LANDER, 3000, 0);
    const pf_defender_thing *body = &def_turn(&game)->bodies[lander->target];
    for (int i = 0; lander->mode != DEF_LIFTING; i++) {
        assert_true(i < 20000);
        stage_move_aliens(&game);
    }
    const int32_t x = lander->x;
    while (lander->kind == DEF_LANDER) {
        assert_true(body->mode == DEF_LIFTED && body->x == x && lander->x == x);
        assert_int_equal(body->y, lander->y + DEF_BODY_HANG);
        stage_move_aliens(&game);
    }
    assert_int_equal(lander->kind, DEF_MUTANT);
    assert_in_range(lander->y, DEF_TOP, DEF_TOP + PX(1));
    assert_true(game.view.sounds >> DEF_SOUND_MUTATION & 1);
    assert_int_equal(body->mode, DEF_DEAD);
    assert_int_equal(def_turn(&game)->bodies_alive, 9);
}

TEST(two_landers_never_share_a_body) {
    pf_defender game = stage_empty("", 2);
    const pf_defender_thing *body = &def_turn(&game)->bodies[5];
    for (int i = 0; i < 2; i++)
        pf_defender_add_alien(&game, DEF_LANDER, body->x, body->y - PX(24))->target = 5;
    stage_until(&game, 0, DEF_SOUND_ABDUCTION, 200);
    stage_play(&game, 0, 5);
    assert_int_equal(game.view.aliens[0].mode, DEF_LIFTING);
    assert_int_equal(game.view.aliens[1].mode, DEF_CRUISING);
}

// A Mutant that starts so far from the ship, after it has thought once.
static pf_defender_thing mutant_after_thinking(const char *options, int right_px, int below_px) {
    pf_defender game = stage_empty(options, 1);
    pf_defender_thing *mutant = stage_alien(&game, DEF_MUTANT, right_px, below_px);
    for (int i = 0; i < 3; i++)
        stage_move_aliens(&game);
    mutant->y -= game.view.ship.y + PX(below_px) + mutant->vy - PX(100); // 100, plus its hop
    return *mutant;
}

TEST(a_mutant_closes_in_out_of_the_line_of_fire_and_then_homes) {
    assert_true(mutant_after_thinking("", 3000, 40).vx < 0);
    assert_true(mutant_after_thinking("", 5000, 40).vx > 0);
    assert_int_equal(mutant_after_thinking("", 100, 40).vy, 0);
    assert_true(mutant_after_thinking("", 13, 8).vy > 0);
    assert_true(mutant_after_thinking("", -45, -8).vy < 0);
    assert_true(mutant_after_thinking("", 12, 40).vy < 0);
    assert_true(mutant_after_thinking("", -44, -40).vy > 0);
    assert_int_equal(abs(mutant_after_thinking("wave=2", 100, 40).y - PX(100)), PX(1));
    assert_int_equal(abs(mutant_after_thinking("wave=3", 100, 40).y - PX(100)), PX(2));

    pf_defender game = stage_empty("", 1);
    stage_alien(&game, DEF_MUTANT, 1000, 80);
    stage_until(&game, 0, DEF_SOUND_SHIP_EXPLODES, 1200);
}

TEST(bombers_come_in_groups_of_three_at_most_and_weave_at_a_constant_speed) {
    pf_defender game = stage_game("wave=4", 3);
    const pf_defender_thing *bombers = game.view.aliens;
    for (int i = 0; i < 5; i++)
        assert_int_equal(bombers[i].kind, DEF_BOMBER);
    assert_true(bombers[0].vx == bombers[1].vx && bombers[0].vx == bombers[2].vx);
    assert_in_range(def_offset(bombers[0].x, bombers[2].x), PX(1), PX(150));
    assert_true(abs(def_offset(bombers[2].x, bombers[3].x)) > PX(150));
    const int vx = bombers->vx;
    int turns = 0, top = DEF_BOTTOM, bottom = DEF_TOP;
    for (int i = 0; i < 1000; i++) {
        bool rising = bombers->vy < 0;
        stage_move_aliens(&game);
        assert_int_equal(bombers->vx, vx);
        turns += rising != (bombers->vy < 0);
        top = (int)pf_min(top, bombers->y);
        bottom = (int)pf_max(bottom, bombers->y);
    }
    assert_true(turns >= 10);
    assert_in_range(bottom - top, PX(25), PX(60));
}

TEST(a_pod_drifts_at_a_constant_speed_wraps_and_never_fires) {
    pf_defender game = stage_empty("", 1);
    pf_defender_thing *pod = stage_alien(&game, DEF_POD, 100, 0);
    const pf_defender_thing start = *pod;
    assert_true(start.vx && start.vy);
    int wraps = 0;
    for (int i = 0; i < 4000; i++) {
        int y = pod->y;
        game.view.ship.x = def_wrap(pod->x - PX(100));
        stage_move_aliens(&game);
        wraps += abs(pod->y - y) > PX(190);
    }
    assert_true(pod->vx == start.vx && pod->vy == start.vy && wraps >= 2);
    assert_int_equal(pod->x, def_wrap(start.x + 4000 * start.vx));
    assert_int_equal(game.view.shot_count, 0);
}

TEST(a_shot_pod_frees_four_to_seven_swarmers_and_rarely_fewer) {
    enum { PODS = 51200 };
    static const int in_256[] = {0, 1, 1, 1, 64, 63, 63, 63};
    int broods[PF_COUNT(in_256)] = {0};
    pf_defender game = stage_empty("", 1);
    for (int i = 0; i < PODS; i++) {
        stage_remove_aliens(&game);
        stage_alien(&game, DEF_POD, 100, 0);
        pf_defender_smart_bomb(&game);
        assert_in_range(game.view.alive[DEF_SWARMER], 1, 7);
        broods[game.view.alive[DEF_SWARMER]]++;
    }
    for (size_t size = 1; size < PF_COUNT(in_256); size++) {
        double expected = in_256[size] * (PODS / 256.0);
        assert_near(broods[size], expected, 4 * sqrt(expected));
    }
}

TEST(no_more_than_20_swarmers_exist) {
    pf_defender game = stage_empty("", 1);
    for (int i = 0; i < 8; i++)
        stage_alien(&game, DEF_POD, 100, 0);
    stage_play(&game, DEF_BOMB, 1);
    assert_int_equal(game.view.alien_count, 20);
}

TEST(a_swarmer_weaves_about_the_ships_height_and_turns_150_pixels_past_it) {
    pf_defender game = stage_empty("", 1);
    game.view.ship.y = PX(150);
    pf_defender_thing *swarmer = stage_alien(&game, DEF_SWARMER, 400, 30);
    const int speed = abs(swarmer->vx);
    swarmer->vx = -speed;
    int turns = 0, crossings = 0;
    for (int i = 0; i < 2000; i++) {
        const pf_defender_thing before = *swarmer;
        stage_move_aliens(&game);
        assert_int_equal(abs(swarmer->vx), speed);
        assert_true(abs(swarmer->vy) <= PX(2));
        crossings += (before.y < PX(150)) != (swarmer->y < PX(150));
        if (swarmer->vx != before.vx) {
            assert_in_range(abs(def_offset(0, before.x)), PX(150), PX(150) + 3 * speed);
            turns++;
        }
    }
    assert_true(turns >= 8 && crossings >= 20);
}

TEST(a_baiter_takes_the_shorter_way_at_nearly_twice_the_ships_speed) {
    for (int way = -1; way <= 1; way += 2) {
        pf_defender game = stage_empty("", 1);
        const pf_defender_thing *baiter = stage_alien(&game, DEF_BAITER, way * 4000, 0);
        int fastest = 0, ups = 0;
        for (int i = 0; i < 300; i++) {
            stage_move_aliens(&game);
            assert_int_equal(pf_sign(baiter->vx), -way);
            fastest = (int)pf_max(fastest, abs(baiter->vx));
        }
        assert_in_range(fastest, DEF_TOP_SPEED * 18 / 10, 2 * DEF_TOP_SPEED - 1);
        for (int i = 0; i < 3000; i++) {
            stage_move_aliens(&game);
            assert_int_equal(abs(baiter->vy), PX(1));
            ups += baiter->vy < 0;
        }
        assert_in_range(ups, 500, 2500);
    }
}

static void fly_with_baiter(pf_defender *game, unsigned controls, int steps) {
    for (int i = 0; i < steps; i++) {
        pf_defender_fly(game, controls, i ? 0 : controls);
        stage_move_aliens(game);
    }
}

TEST(a_baiter_matches_the_ships_speed_until_a_reverse_shakes_it_off) {
    pf_defender game = stage_empty("", 1);
    const pf_defender_ship *ship = &game.view.ship;
    const pf_defender_thing *baiter = stage_alien(&game, DEF_BAITER, -1000, 0);
    fly_with_baiter(&game, DEF_THRUSTING, 1000);
    assert_true(baiter->vx == ship->vx && def_on_screen(&game.view, baiter->x));
    fly_with_baiter(&game, DEF_THRUSTING | DEF_REVERSE, 150);
    assert_false(def_on_screen(&game.view, baiter->x));
    fly_with_baiter(&game, DEF_THRUSTING, 500);
    assert_true(baiter->vx == ship->vx && def_on_screen(&game.view, baiter->x));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landers_follow_the_terrain_4_pixels_above_it),
        cmocka_unit_test(a_lander_lifts_its_body_straight_up_and_mutates_at_the_top),
        cmocka_unit_test(two_landers_never_share_a_body),
        cmocka_unit_test(a_mutant_closes_in_out_of_the_line_of_fire_and_then_homes),
        cmocka_unit_test(bombers_come_in_groups_of_three_at_most_and_weave_at_a_constant_speed),
        cmocka_unit_test(a_pod_drifts_at_a_constant_speed_wraps_and_never_fires),
        cmocka_unit_test(a_shot_pod_frees_four_to_seven_swarmers_and_rarely_fewer),
        cmocka_unit_test(no_more_than_20_swarmers_exist),
        cmocka_unit_test(a_swarmer_weaves_about_the_ships_height_and_turns_150_pixels_past_it),
        cmocka_unit_test(a_baiter_takes_the_shorter_way_at_nearly_twice_the_ships_speed),
        cmocka_unit_test(a_baiter_matches_the_ships_speed_until_a_reverse_shakes_it_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
