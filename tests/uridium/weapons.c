// The guns, what they score, and the bonuses.
#include "sim/uridium/weapons.h"
#include "sim/uridium/scoring.h"
#include "sim/uridium/waves.h"
#include "tests/uridium/rig.h"

enum { GUN_Y = RIG_Y + 6 };

// The points that one volley scores.
static int volley(ur_state *state) {
    int64_t before = state->view.players[0].score;
    rig_hold(state, state->view.players[0].last_fire ? "noop" : "fire", 1);
    rig_hold(state, state->view.players[0].last_fire ? "fire" : "noop", 14);
    return (int)(state->view.players[0].score - before);
}

static ur_state with_bonus(ur_kind icon) {
    ur_state state = rig_flight("");
    rig_dummy(&state, icon, RIG_X + 30, RIG_Y);
    rig_hold(&state, "noop", 4);
    assert_int_equal(rig_count(&state, icon), 0);
    assert_true(state.view.cues >> UR_CUE_BONUS & 1);
    state.view.course.x = RIG_X;
    return state;
}

TEST(each_press_and_release_fires_a_pair_up_to_six_bolts) {
    ur_state state = rig_flight("");
    rig_hold(&state, "fire", 1);
    int from = ur_pixels(state.view.players[0].shots[0].body.x);
    rig_hold(&state, "fire", 2);
    assert_int_equal(ur_pixels(state.view.players[0].shots[0].body.x), from + 32);
    assert_int_equal(rig_shots(&state, UR_SHOT_BOLT), 2);
    static const int BOLTS[] = {4, 6, 6, 6};
    for (size_t i = 0; i < PF_COUNT(BOLTS); i++) {
        rig_hold(&state, i % 2 ? "fire" : "noop", 1);
        assert_int_equal(rig_shots(&state, UR_SHOT_BOLT), BOLTS[i]);
    }
}

TEST(surface_parts_score_10_25_and_100_and_a_wall_shields_them) {
    static const int PARTS[][2] = {{UR_TILE_POD, 10}, {UR_TILE_TANK, 25}, {UR_TILE_PARKED, 100}};
    for (size_t i = 0; i < PF_COUNT(PARTS); i++) {
        ur_state state = rig_flight("");
        rig_put(&state, RIG_X + 140, GUN_Y, PARTS[i][0]);
        ur_state walled = state;
        rig_put(&walled, RIG_X + 110, GUN_Y, UR_TILE_WALL);
        assert_int_equal(volley(&walled), 0);
        assert_int_equal(volley(&state), PARTS[i][1]);
        assert_int_equal(ur_tile_at(&state.view.hulls[0], ur_cell(RIG_X + 140), ur_cell(GUN_Y)),
                         UR_TILE_WRECK);
        assert_int_equal(volley(&state), 0);
    }
}

TEST(a_shot_gun_is_a_wreck_that_never_wakes_again) {
    ur_state state = rig_flight("");
    state.view.players[0].manta.y = RIG_Y + 8;
    rig_put(&state, RIG_X + 140, RIG_Y, UR_TILE_BUNKER);
    assert_int_equal(volley(&state), 100);
    rig_put(&state, 0, 0, UR_TILE_DECK);
    rig_hold(&state, "noop", 1);
    assert_int_equal(rig_count(&state, UR_BUNKER), 0);
}

TEST(a_missile_dead_ahead_can_be_shot_down) {
    ur_state state = rig_flight("");
    rig_dummy(&state, UR_MISSILE, RIG_X + 120, RIG_Y);
    assert_int_equal(volley(&state), 0);
    assert_int_equal(rig_count(&state, UR_MISSILE), 0);
}

TEST(fighters_score_by_type) {
    static const int POINTS[] = {100, 150, 250, 500, 750, 1000};
    for (size_t type = 0; type < PF_COUNT(POINTS); type++) {
        ur_state state = rig_flight("");
        rig_dummy(&state, UR_FIGHTER, RIG_X + 120, RIG_Y)->variant = type;
        assert_int_equal(volley(&state), POINTS[type]);
    }
}

// Launches a wave and shoots down all but `spared` of it. Returns the points.
static int rout_a_wave(ur_state *state, int spared) {
    ur_view *view = &state->view;
    int64_t before = view->players[0].score;
    pf_uridium_launch_wave(state);
    for (uint64_t left = view->live & UR_WAVE_SLOTS; __builtin_popcountll(left) > spared;)
        pf_uridium_strike(state, 0, &view->actors[ur_take_bit(&left)]);
    pf_uridium_remove(view, UR_WAVE_SLOTS);
    return (int)(view->players[0].score - before);
}

TEST(a_wiped_out_formation_drops_an_icon_and_pays_100_after_landing) {
    ur_state state = rig_flight("");
    int points = rout_a_wave(&state, 1);
    assert_int_equal(state.view.live & UR_ICON_SLOTS, 0);
    points += rout_a_wave(&state, 0);
    assert_int_equal(__builtin_popcountll(state.view.live & UR_ICON_SLOTS), 1);
    assert_int_equal(state.view.players[0].score, points);
    rig_land(&state);
    assert_int_equal(state.view.players[0].score, points + 100);
}

TEST(waves_after_the_last_score_nothing) {
    ur_state state = rig_flight("");
    for (int wave = 0; wave < 8; wave++)
        assert_true(rout_a_wave(&state, 0) > 0);
    assert_int_equal(rout_a_wave(&state, 0), 0);
    assert_int_equal(state.view.players[0].formations, 8);
}

TEST(a_lost_life_winds_back_four_waves_which_do_not_pay_twice) {
    ur_state state = rig_flight("");
    for (int wave = 0; wave < 6; wave++)
        rout_a_wave(&state, 0);
    rig_shoot(&state, 0);
    rig_await(&state, UR_PHASE_BRIEFING);
    assert_int_equal(state.view.hulls[0].waves, 2);
    for (int wave = 2; wave < 8; wave++)
        assert_int_equal(rout_a_wave(&state, 0) > 0, wave >= 6);
}

TEST(every_10000_points_give_a_life) {
    ur_state state = rig_flight("");
    state.view.players[0].score = 19985;
    for (int lives = 3; lives <= 4; lives++) {
        rig_put(&state, state.view.course.x + 100, GUN_Y, UR_TILE_POD);
        volley(&state);
        assert_int_equal(state.view.players[0].lives, lives);
    }
}

TEST(the_score_and_its_rewards_go_on_past_any_last_digit) {
    uint16_t actions[PF_MAX_SEATS] = {0};
    assert_ok(pf_game_find_action(&pf_game_uridium, "fire", &actions[0], &test_error));
    for (int64_t round = 100000; round <= 10000000000; round *= 10) {
        ur_state state = rig_flight("");
        state.view.players[0].score = round - 5;
        rig_put(&state, RIG_X + 100, GUN_Y, UR_TILE_TANK);
        int64_t paid = 0;
        for (int tick = 0; tick < 15; tick++) {
            int32_t rewards[PF_MAX_SEATS] = {0};
            pf_game_uridium.step(&state, actions, rewards);
            paid += rewards[0];
        }
        assert_int_equal(paid, 25);
        assert_int_equal(pf_game_uridium.score(&state.view, 0), round + 20);
    }
}

TEST(the_doubler_doubles_for_15_seconds) {
    ur_state state = with_bonus(UR_ICON_DOUBLER);
    rig_put(&state, RIG_X + 100, GUN_Y, UR_TILE_TANK);
    assert_int_equal(volley(&state), 50);
    rig_hold(&state, "noop", 734);
    assert_int_equal(state.view.players[0].doubler_ticks, 1);
    rig_put(&state, state.view.course.x + 100 * state.view.course.facing, GUN_Y, UR_TILE_TANK);
    assert_int_equal(volley(&state), 25);
}

TEST(homing_missiles_find_a_fighter_that_bolts_miss) {
    ur_state states[] = {rig_flight(""), with_bonus(UR_ICON_MISSILES)};
    for (int armed = 0; armed < 2; armed++) {
        rig_dummy(&states[armed], UR_FIGHTER, RIG_X + 20, RIG_Y - 50);
        rig_hold(&states[armed], "fire", 55);
        assert_int_equal(rig_count(&states[armed], UR_FIGHTER), !armed);
    }
}

TEST(the_toothpaste_laser_is_long_and_burns_through_all_but_walls) {
    ur_state state = with_bonus(UR_ICON_LASER);
    ur_state empty = state;
    rig_hold(&empty, "fire", 8);
    assert_int_equal(rig_shots(&empty, UR_SHOT_LASER), 2);
    assert_int_equal(empty.view.players[0].shots[0].length, UR_LASER_LENGTH);
    rig_dummy(&empty, UR_FIGHTER, RIG_X + 70, RIG_Y); // well behind the tip
    rig_hold(&empty, "fire", 1);
    assert_int_equal(rig_count(&empty, UR_FIGHTER), 0);

    for (int x = 64; x <= 144; x += UR_TILE)
        rig_put(&state, RIG_X + x, GUN_Y, x == 112 ? UR_TILE_WALL : UR_TILE_POD);
    assert_int_equal(volley(&state), 30);
    rig_hold(&state, "fire", 10);
    assert_int_equal(rig_shots(&state, UR_SHOT_LASER), 0);
}

TEST(bonuses_are_lost_with_the_manta) {
    ur_state state = with_bonus(UR_ICON_LASER);
    state.view.players[0].doubler_ticks = 500;
    rig_shoot(&state, 0);
    rig_await(&state, UR_PHASE_BRIEFING);
    assert_int_equal(state.view.players[0].weapon, UR_WEAPON_BOLTS);
    assert_int_equal(state.view.players[0].doubler_ticks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_press_and_release_fires_a_pair_up_to_six_bolts),
        cmocka_unit_test(surface_parts_score_10_25_and_100_and_a_wall_shields_them),
        cmocka_unit_test(a_shot_gun_is_a_wreck_that_never_wakes_again),
        cmocka_unit_test(a_missile_dead_ahead_can_be_shot_down),
        cmocka_unit_test(fighters_score_by_type),
        cmocka_unit_test(a_wiped_out_formation_drops_an_icon_and_pays_100_after_landing),
        cmocka_unit_test(waves_after_the_last_score_nothing),
        cmocka_unit_test(a_lost_life_winds_back_four_waves_which_do_not_pay_twice),
        cmocka_unit_test(every_10000_points_give_a_life),
        cmocka_unit_test(the_score_and_its_rewards_go_on_past_any_last_digit),
        cmocka_unit_test(the_doubler_doubles_for_15_seconds),
        cmocka_unit_test(homing_missiles_find_a_fighter_that_bolts_miss),
        cmocka_unit_test(the_toothpaste_laser_is_long_and_burns_through_all_but_walls),
        cmocka_unit_test(bonuses_are_lost_with_the_manta),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
