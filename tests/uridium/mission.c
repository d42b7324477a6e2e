// Landing, the reactor, the endings, and two players.
#include "sim/uridium/escape.h"
#include "sim/uridium/flight.h"
#include "sim/uridium/players.h"
#include "sim/uridium/reactor.h"
#include "sim/uridium/waves.h"
#include "tests/uridium/rig.h"

static void await_the_end(ur_state *state) {
    for (int tick = 0; !rig_step(state, "noop", "noop"); tick++)
        assert_true(tick < 500);
}

static bool lands(int waves, int facing, int pace, int y, bool rolled) {
    ur_state state = rig_flight("");
    ur_view *view = &state.view;
    view->hulls[0].waves = waves;
    view->course =
        (ur_course){ur_strip_x(&view->hulls[0]) - 20 * facing, pace * UR_FINE * facing, facing};
    view->players[0].manta = (ur_manta){.y = y, .roll = rolled * UR_ROLL_TICKS, .rolled = rolled};
    rig_hold(&state, "noop", 15);
    return view->phase == UR_PHASE_LANDING;
}

TEST(the_manta_lands_on_the_open_lights_level_and_heading_right_at_any_speed) {
    for (int pace = 2; pace <= 8; pace++)
        assert_true(lands(8, 1, pace, RIG_Y, false));
    assert_false(lands(7, 1, 3, RIG_Y, false));
    assert_false(lands(8, -1, 3, RIG_Y, false));
    assert_false(lands(8, 1, 3, RIG_Y, true));
    assert_false(lands(8, 1, 3, UR_STRIP_TOP - 1, false));
    assert_false(lands(8, 1, 3, UR_STRIP_BOTTOM, false));
}

static ur_state in_the_reactor(const char *options) {
    ur_state state = rig_flight(options);
    rig_land(&state);
    return state;
}

TEST(the_robot_has_strong_inertia_and_bounces) {
    ur_state state = in_the_reactor("");
    const ur_body *robot = &state.view.players[0].robot;
    rig_hold_shielded(&state, "right", 30);
    int speed = robot->vx;
    rig_hold_shielded(&state, "noop", 25);
    assert_true(speed > UR_FINE && robot->vx > speed * 3 / 4);
    ur_state braking = state;
    rig_hold_shielded(&braking, "left", 15);
    assert_true(braking.view.players[0].robot.vx > 0);
    for (int tick = 0; !(state.view.cues >> UR_CUE_BOUNCE & 1); tick++) {
        assert_true(tick < 100);
        rig_hold_shielded(&state, "right", 1);
    }
    assert_true(robot->vx < 0);
}

TEST(the_robot_shoots_through_the_shields_and_destroys_the_core) {
    ur_state state = in_the_reactor("");
    ur_view *view = &state.view;
    int shields = rig_count(&state, UR_SHIELD);
    int64_t before = 0;
    int seconds = 0;
    for (int tick = 0; view->phase == UR_PHASE_REACTOR; tick++) {
        view->players[0].robot = ur_body_at((ur_point){60, UR_CORE_Y});
        before = view->players[0].score;
        shields = tick ? rig_count(&state, UR_SHIELD) : shields;
        seconds = (UR_REACTOR_TICKS - tick - 1 + 49) / 50;
        rig_hold_shielded(&state, tick / 4 % 2 ? "fire" : "noop", 1);
    }
    assert_int_equal(view->phase, UR_PHASE_ESCAPE);
    assert_true(shields < 5);
    assert_int_equal(view->players[0].score - before, 1000 + 100 * (1 + seconds));
}

TEST(each_shot_pushes_the_robot_back) {
    ur_state state = in_the_reactor("");
    rig_hold(&state, "fire", 1);
    assert_true(state.view.players[0].shots[0].body.vx > 0 && state.view.players[0].robot.vx < 0);
}

TEST(the_robot_is_lost_to_four_hits_or_to_the_clock) {
    ur_state state = in_the_reactor("");
    ur_state waiting = state;
    for (int hit = 0; hit < 4; hit++) {
        assert_int_equal(state.view.phase, UR_PHASE_REACTOR);
        state.view.players[0].shield_ticks = 0;
        rig_shoot(&state, 0);
        rig_hold(&state, "noop", 1);
    }
    assert_int_equal(state.view.players[0].lives, 2);
    rig_await(&state, UR_PHASE_FLIGHT);
    assert_true(!state.view.inside && state.view.hulls[0].level == 1 &&
                !ur_landing_is_open(&state.view));

    rig_hold_shielded(&waiting, "noop", 1499);
    assert_int_equal(waiting.view.phase, UR_PHASE_REACTOR);
    rig_hold_shielded(&waiting, "noop", 1);
    assert_int_equal(waiting.view.phase, UR_PHASE_LOST);
}

TEST(the_manta_speeds_away_before_the_dreadnought_explodes) {
    ur_state state = in_the_reactor("");
    const ur_view *view = &state.view;
    rig_destroy_core(&state);
    while (!(view->cues >> UR_CUE_MELTDOWN & 1) && view->phase == UR_PHASE_ESCAPE)
        rig_hold(&state, "noop", 1);
    assert_true(view->players[0].manta.offset > UR_HALF_SCREEN + 16);
    assert_int_equal(ur_tile_at(&view->hulls[0], ur_cell(view->course.x), 5), UR_TILE_DECK);
    int explosions = 0;
    for (; view->phase_ticks < UR_ESCAPE_TICKS - 1; rig_hold(&state, "noop", 1))
        explosions += (int)(view->cues >> UR_CUE_EXPLOSION & 1);
    assert_true(explosions > 50);
    for (int x = 0; x < view->course.x + UR_HALF_SCREEN - UR_TILE; x += UR_TILE)
        assert_int_equal(ur_tile_at(&view->hulls[0], ur_cell(x), 5), UR_TILE_SPACE);
}

TEST(the_end_screen_follows_the_last_ship_of_the_last_fleet) {
    ur_state state = rig_game("fleets=2", 1);
    for (int level = 1; level <= 8; level++) {
        rig_land(&state);
        assert_int_equal(state.view.hulls[0].level, level);
        rig_destroy_core(&state);
        rig_await(&state, level < 8 ? UR_PHASE_BRIEFING : UR_PHASE_ENDING);
    }
    await_the_end(&state);
    assert_true(state.view.phase == UR_PHASE_ENDING && state.view.hulls[0].destroyed == 8);
}

static void lose_the_lead(ur_state *state) {
    rig_await(state, UR_PHASE_FLIGHT);
    rig_shoot(state, state->view.lead);
    rig_hold(state, "noop", 1);
}

TEST(the_game_is_over_after_three_lives) {
    ur_state state = rig_game("", 1);
    for (int life = 0; life < 3; life++)
        lose_the_lead(&state);
    await_the_end(&state);
    assert_int_equal(state.view.phase, UR_PHASE_GAME_OVER);
}

static void assert_in_control(const ur_view *view, unsigned seats) {
    assert_int_equal(pf_game_uridium.acting(view), seats);
    assert_int_equal(ur_in_control(view, 0) | ur_in_control(view, 1) << 1, seats);
}

TEST(players_in_turns_swap_at_each_loss_and_keep_their_own_progress) {
    ur_state state = rig_game("players=2,lives=2", 1);
    const ur_view *view = &state.view;
    assert_memory_equal(view->hulls[0].tiles, view->hulls[1].tiles, sizeof view->hulls[0].tiles);
    rig_land(&state);
    rig_destroy_core(&state);
    for (int loss = 0; loss < 4; loss++) {
        rig_await(&state, UR_PHASE_FLIGHT);
        assert_in_control(view, 1U << loss % 2);
        assert_int_equal(ur_hull_in_view(view)->level, loss % 2 ? 1 : 2);
        assert_false(view->players[1 - loss % 2].alive);
        lose_the_lead(&state);
    }
    await_the_end(&state);
    assert_true(view->players[0].score > 0 && view->players[1].score == 0);
}

TEST(when_one_player_has_won_the_other_plays_on) {
    ur_state state = rig_game("players=2,fleets=1,start=4", 1);
    for (int seat = 0; seat < 2; seat++) {
        rig_land(&state);
        assert_in_control(&state.view, 1U << seat);
        rig_destroy_core(&state);
        rig_await(&state, UR_PHASE_ENDING);
    }
    await_the_end(&state);
}

TEST(together_the_lead_sets_the_course_and_each_scores_for_itself) {
    ur_state state = rig_flight("players=2,mode=together");
    const ur_view *view = &state.view;
    assert_in_control(view, 3);
    ur_point lead = ur_ship_place(view, 0);
    ur_point wing = ur_ship_place(view, 1);
    rig_put(&state, RIG_X + 60, wing.y + 6, UR_TILE_TANK);
    rig_step(&state, "noop", "fire");
    for (int tick = 1; tick < 20; tick++)
        rig_step(&state, "noop", "down_left");
    assert_int_equal(ur_ship_place(view, 0).x, lead.x + 60);
    assert_int_equal(ur_ship_place(view, 1).x, wing.x + 60 - 19);
    assert_true(ur_ship_place(view, 0).y == lead.y && ur_ship_place(view, 1).y > wing.y);
    assert_true(view->players[0].score == 0 && view->players[1].score == 25);
}

TEST(together_the_survivor_takes_the_lead_and_the_other_rejoins) {
    ur_state state = rig_flight("players=2,mode=together,lives=2");
    const ur_view *view = &state.view;
    lose_the_lead(&state);
    assert_true(view->phase == UR_PHASE_FLIGHT && view->lead == 1 && !view->players[0].alive);
    rig_hold(&state, "noop", UR_REJOIN_TICKS);
    assert_true(view->players[0].alive && view->players[0].shield_ticks);
    assert_int_equal(view->players[1].manta.offset, 0);

    rig_hold(&state, "noop", UR_REJOIN_SHIELD_TICKS);
    rig_shoot(&state, 0);
    rig_hold(&state, "noop", 2 * UR_REJOIN_TICKS);
    assert_true(!view->players[0].alive && !ur_in_control(view, 0) && ur_in_control(view, 1));
    lose_the_lead(&state);
    lose_the_lead(&state);
    await_the_end(&state);
}

TEST(together_both_land_and_both_escape) {
    ur_state state = in_the_reactor("players=2,mode=together");
    const ur_player *players = state.view.players;
    assert_true(players[0].alive && players[1].alive && players[0].robot.x != players[1].robot.x);
    rig_destroy_core(&state);
    assert_int_equal(players[0].score - players[1].score, 1000);
    assert_true(players[1].score > 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_manta_lands_on_the_open_lights_level_and_heading_right_at_any_speed),
        cmocka_unit_test(the_robot_has_strong_inertia_and_bounces),
        cmocka_unit_test(the_robot_shoots_through_the_shields_and_destroys_the_core),
        cmocka_unit_test(each_shot_pushes_the_robot_back),
        cmocka_unit_test(the_robot_is_lost_to_four_hits_or_to_the_clock),
        cmocka_unit_test(the_manta_speeds_away_before_the_dreadnought_explodes),
        cmocka_unit_test(the_end_screen_follows_the_last_ship_of_the_last_fleet),
        cmocka_unit_test(the_game_is_over_after_three_lives),
        cmocka_unit_test(players_in_turns_swap_at_each_loss_and_keep_their_own_progress),
        cmocka_unit_test(when_one_player_has_won_the_other_plays_on),
        cmocka_unit_test(together_the_lead_sets_the_course_and_each_scores_for_itself),
        cmocka_unit_test(together_the_survivor_takes_the_lead_and_the_other_rejoins),
        cmocka_unit_test(together_both_land_and_both_escape),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
