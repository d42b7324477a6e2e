// The ship: its controls, handling and weapons, and what they score.
#include "tests/defender/stage.h"

TEST(every_sensible_combination_of_controls_is_an_action_named_by_its_parts) {
    static const char *const parts[] = {"up", "down", "thrust", "reverse", "fire"};
    uint32_t seen = 0;
    for (unsigned controls = 1; controls < DEF_BOMB; controls++) {
        if (controls & DEF_UP && controls & DEF_DOWN)
            continue;
        pf_buffer name = {0};
        for (size_t i = 0; i < PF_COUNT(parts); i++)
            if (controls >> i & 1)
                pf_buffer_printf(&name, "%s%s", name.size ? "_" : "", parts[i]);
        const uint16_t action = pf_defender_action(controls);
        assert_string_equal(pf_game_defender.actions[action].name, pf_buffer_text(&name));
        assert_int_equal(pf_game_defender.actions[action].keys != NULL,
                         __builtin_popcount(controls) == 1);
        pf_defender game = stage_empty("", 1);
        stage_play(&game, controls, 1);
        assert_int_equal(pf_sign(game.view.ship.vy),
                         !!(controls & DEF_DOWN) - !!(controls & DEF_UP));
        assert_int_equal(game.view.ship.facing, controls & DEF_REVERSE ? -1 : 1);
        assert_int_equal(game.view.ship.vx != 0, !!(controls & DEF_THRUSTING));
        assert_int_equal(game.view.laser_count, !!(controls & DEF_FIRE));
        seen |= 1U << action;
        pf_buffer_free(&name);
    }
    assert_int_equal(__builtin_popcount(seen) + 3, pf_game_defender.action_count);
    assert_string_equal(pf_game_defender.actions[pf_defender_action(DEF_BOMB)].name, "bomb");
    assert_string_equal(pf_game_defender.actions[pf_defender_action(DEF_JUMP)].name, "hyperspace");
}

TEST(the_world_is_8192_pixels_round_at_50_steps_a_second) {
    assert_int_equal(pf_game_defender.ticks_per_second, 50);
    pf_defender game = stage_empty("", 1);
    int64_t flown = 0;
    while (flown < PX(8192 + 100)) {
        stage_play(&game, DEF_THRUSTING, 1);
        flown += game.view.ship.vx;
    }
    assert_int_equal(game.view.ship.x, flown - PX(8192));
    assert_int_equal(def_offset(PX(8190), PX(3)), PX(5));
    assert_int_equal(def_offset(PX(3), PX(8190)), -PX(5));
}

TEST(thrust_tops_out_at_6_pixels_either_way_and_drag_stops_the_ship) {
    for (int facing = -1; facing <= 1; facing += 2) {
        pf_defender game = stage_empty("", 1);
        game.view.ship.facing = facing;
        stage_play(&game, DEF_THRUSTING, 1);
        assert_int_equal(game.view.ship.vx, facing * PX(3) / 32);
        stage_play(&game, DEF_THRUSTING, 500);
        assert_int_equal(game.view.ship.vx, facing * PX(6));
        stage_play(&game, 0, 1);
        assert_int_equal(game.view.ship.vx, facing * PX(6) * 63 / 64);
        stage_play(&game, 0, 300);
        assert_int_equal(game.view.ship.vx, 0);
    }
}

TEST(a_climb_gathers_speed_and_stops_at_once_and_the_ground_is_harmless) {
    pf_defender game = stage_empty("", 1);
    stage_play(&game, DEF_DOWN, 1);
    assert_int_equal(game.view.ship.vy, PX(1));
    stage_play(&game, DEF_DOWN, 16);
    assert_int_equal(game.view.ship.vy, PX(3) / 2);
    stage_play(&game, DEF_DOWN, 20);
    assert_int_equal(game.view.ship.vy, PX(2));
    int32_t y = game.view.ship.y;
    stage_play(&game, 0, 1);
    assert_int_equal(game.view.ship.y, y);
    stage_play(&game, DEF_DOWN | DEF_THRUSTING, 300);
    assert_int_equal(game.view.ship.y, DEF_BOTTOM);
    assert_int_equal(def_turn(&game)->ships, 3);
    stage_play(&game, DEF_UP, 200);
    assert_int_equal(game.view.ship.y, DEF_TOP);
}

TEST(a_held_reverse_turns_once_and_the_screen_scrolls_to_leave_room_ahead) {
    pf_defender game = stage_empty("", 1);
    assert_in_range(game.view.ship.screen_px, 40, 100);
    stage_play(&game, DEF_REVERSE, 60);
    assert_int_equal(game.view.ship.facing, -1);
    assert_in_range(game.view.ship.screen_px, 220, 280);
    stage_play(&game, 0, 1);
    stage_play(&game, DEF_REVERSE, 1);
    assert_int_equal(game.view.ship.facing, 1);
}

TEST(at_most_four_lasers_cross_the_screen_at_8_pixels_a_step) {
    pf_defender game = stage_empty("", 1);
    stage_play(&game, DEF_FIRE, 1);
    int head = game.view.lasers[0].head_px, most = 0;
    stage_play(&game, DEF_FIRE, 1);
    assert_int_equal(game.view.lasers[0].head_px, head + 8);
    for (int i = 0; i < 200; i++) {
        stage_play(&game, DEF_FIRE, 1);
        most = (int)pf_max(most, game.view.laser_count);
    }
    assert_int_equal(most, 4);
    pf_defender_thing *beyond = stage_alien(&game, DEF_POD, 270, 0);
    beyond->vx = beyond->vy = 0;
    assert_int_equal(stage_play(&game, DEF_FIRE, 100), 0);
    stage_play(&game, 0, 40);
    assert_int_equal(game.view.laser_count, 0);
}

static const int32_t points[DEF_ALIEN_KINDS] = {
    [DEF_LANDER] = 150, [DEF_MUTANT] = 150, [DEF_SWARMER] = 150,
    [DEF_BAITER] = 200, [DEF_BOMBER] = 250, [DEF_POD] = 1000,
};

TEST(each_alien_scores_its_points_when_shot_or_rammed) {
    for (int kind = 0; kind < DEF_ALIEN_KINDS; kind++) {
        pf_defender game = stage_empty("", 1);
        stage_alien(&game, kind, 23, 0)->vy = 0;
        assert_int_equal(stage_play(&game, DEF_FIRE, 1), points[kind]);
        assert_int_equal(game.view.alive[kind], 0);
        assert_int_equal(game.view.laser_count, 0);
        assert_int_equal(def_turn(&game)->ships, 3);

        game = stage_empty("", 1);
        stage_alien(&game, kind, 0, 0);
        assert_int_equal(stage_play(&game, 0, 1), points[kind]);
        assert_int_equal(game.view.phase, DEF_DYING);
        assert_int_equal(def_turn(&game)->ships, 2);
    }
}

TEST(a_laser_cannot_skip_an_alien_that_rushes_at_it) {
    for (int start = 200; start < 230; start++) {
        pf_defender game = stage_empty("", 1);
        game.view.ship.vx = PX(6);
        pf_defender_thing *pod = stage_alien(&game, DEF_POD, start, 0);
        pod->vx = -PX(11);
        pod->vy = 0;
        stage_play(&game, DEF_FIRE, 1);
        stage_until(&game, 0, DEF_SOUND_POD_BURSTS, 10);
        assert_int_equal(game.view.phase, DEF_PLAYING);
    }
}

TEST(a_missile_or_a_mine_costs_a_ship_and_scores_25) {
    for (int kind = DEF_MISSILE; kind <= DEF_MINE; kind++) {
        pf_defender game = stage_empty("", 1);
        stage_shot(&game, kind, 60, 0);
        stage_until(&game, DEF_THRUSTING, DEF_SOUND_SHIP_EXPLODES, 60);
        assert_int_equal(def_turn(&game)->score, 25);
        assert_int_equal(def_turn(&game)->ships, 2);
    }
}

TEST(every_10000_points_give_a_ship_and_a_bomb) {
    pf_defender game = stage_empty("", 1);
    pf_defender_player *player = def_turn(&game);
    assert_true(player->ships == 3 && player->bombs == 3 && player->bodies_alive == 10);
    for (int64_t extra = 1; extra <= 3; extra++) {
        player->score = extra * 10000 - 150;
        stage_alien(&game, DEF_LANDER, 23, 0);
        stage_until(&game, DEF_FIRE, DEF_SOUND_EXTRA_SHIP, 1);
        assert_true(player->ships == 3 + extra && player->bombs == 3 + extra);
        stage_play(&game, 0, 10);
    }
}

TEST(the_score_and_its_rewards_go_on_past_any_last_digit) {
    for (int64_t round = 100000; round <= 10000000000; round *= 10) {
        pf_defender game = stage_empty("", 1);
        def_turn(&game)->score = round - 50;
        stage_alien(&game, DEF_LANDER, 23, 0)->vy = 0;
        assert_int_equal(stage_play(&game, DEF_FIRE, 1), 150);
        assert_int_equal(pf_game_defender.score(&game.view, 0), round + 100);
    }
}

TEST(a_smart_bomb_kills_the_aliens_on_the_screen_and_nothing_else) {
    pf_defender game = stage_empty("", 1);
    int32_t worth = 0;
    for (int kind = 0; kind < DEF_ALIEN_KINDS; kind++) {
        stage_alien(&game, kind, 100 + 20 * kind, 30);
        worth += points[kind];
    }
    stage_alien(&game, DEF_BOMBER, 260, 0);
    stage_alien(&game, DEF_BOMBER, -80, 0);
    stage_shot(&game, DEF_MINE, 50, 20);
    stage_shot(&game, DEF_MISSILE, 60, 20);
    def_turn(&game)->bodies[0].x = PX(100);
    assert_int_equal(stage_play(&game, DEF_BOMB, 1), worth);
    assert_int_equal(game.view.alive[DEF_BOMBER], 2);
    assert_in_range(game.view.alive[DEF_SWARMER], 4, 7);
    assert_int_equal(game.view.alien_count, 2 + game.view.alive[DEF_SWARMER]);
    assert_true(game.view.shot_count >= 2);
    assert_int_equal(def_turn(&game)->bodies_alive, 10);
}

TEST(a_held_bomb_goes_off_once_and_none_goes_off_when_none_is_left) {
    pf_defender game = stage_empty("", 1);
    for (int left = 2; left >= 0; left--) {
        stage_play(&game, DEF_BOMB, 10);
        assert_int_equal(def_turn(&game)->bombs, left);
        stage_play(&game, 0, 1);
    }
    stage_alien(&game, DEF_POD, 100, 0);
    assert_false(pf_game_defender.legal(&game, 0) >> pf_defender_action(DEF_BOMB) & 1);
    assert_int_equal(stage_play(&game, DEF_BOMB, 1), 0);
    assert_int_equal(def_turn(&game)->bombs, 0);
}

TEST(hyperspace_clears_shots_and_takes_55_steps_to_anywhere_at_a_risk) {
    enum { JUMPS = 20000 };
    const pf_defender start = stage_empty("", 1);
    int deaths = 0, facing_left = 0, far_half = 0, low = 0;
    for (int seed = 0; seed < JUMPS; seed++) {
        pf_defender game = start;
        const pf_defender_ship *ship = &game.view.ship;
        game.rng = pf_rng_seed((uint64_t)seed);
        game.view.ship.vx = PX(5);
        stage_shot(&game, DEF_MINE, 50, 0);
        stage_until(&game, DEF_JUMP, DEF_SOUND_HYPERSPACE, 1);
        assert_true(game.view.shot_count == 0 && ship->vx == 0);
        stage_play(&game, DEF_THRUSTING, 54);
        assert_true(game.view.phase == DEF_HYPERSPACE && ship->vx == 0);
        stage_play(&game, 0, 1);
        assert_int_not_equal(game.view.phase, DEF_HYPERSPACE);
        deaths += game.view.phase == DEF_DYING;
        facing_left += ship->facing < 0;
        far_half += abs(def_offset(0, ship->x)) > DEF_WORLD / 4;
        low += ship->y > (DEF_TOP + DEF_BOTTOM) / 2;
    }
    assert_near((double)deaths / JUMPS, 63.0 / 256, 0.01);
    assert_near((double)facing_left / JUMPS, 0.5, 0.015);
    assert_near((double)far_half / JUMPS, 0.5, 0.015);
    assert_near((double)low / JUMPS, 0.5, 0.015);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sensible_combination_of_controls_is_an_action_named_by_its_parts),
        cmocka_unit_test(the_world_is_8192_pixels_round_at_50_steps_a_second),
        cmocka_unit_test(thrust_tops_out_at_6_pixels_either_way_and_drag_stops_the_ship),
        cmocka_unit_test(a_climb_gathers_speed_and_stops_at_once_and_the_ground_is_harmless),
        cmocka_unit_test(a_held_reverse_turns_once_and_the_screen_scrolls_to_leave_room_ahead),
        cmocka_unit_test(at_most_four_lasers_cross_the_screen_at_8_pixels_a_step),
        cmocka_unit_test(each_alien_scores_its_points_when_shot_or_rammed),
        cmocka_unit_test(a_laser_cannot_skip_an_alien_that_rushes_at_it),
        cmocka_unit_test(a_missile_or_a_mine_costs_a_ship_and_scores_25),
        cmocka_unit_test(every_10000_points_give_a_ship_and_a_bomb),
        cmocka_unit_test(the_score_and_its_rewards_go_on_past_any_last_digit),
        cmocka_unit_test(a_smart_bomb_kills_the_aliens_on_the_screen_and_nothing_else),
        cmocka_unit_test(a_held_bomb_goes_off_once_and_none_goes_off_when_none_is_left),
        cmocka_unit_test(hyperspace_clears_shots_and_takes_55_steps_to_anywhere_at_a_risk),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
