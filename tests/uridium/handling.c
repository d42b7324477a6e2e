// The Manta flies as it does on the C64.
#include "tests/uridium/rig.h"

TEST(the_stick_adds_80_takes_64_and_holds_the_speed) {
    ur_state state = rig_flight("");
    const ur_course *course = &state.view.course;
    assert_int_equal(pf_game_uridium.ticks_per_second, 50);
    rig_hold(&state, "right", 2);
    assert_int_equal(course->velocity, 768 + 160);
    assert_int_equal(course->x, RIG_X + 6); // only whole pixels are flown
    rig_hold(&state, "left", 1);
    rig_hold(&state, "noop", 10);
    assert_int_equal(course->velocity, 768 + 160 - 64);
    rig_hold(&state, "right", 30);
    int from = course->x;
    rig_hold(&state, "right", 1);
    assert_int_equal(course->x - from, 8);
}

TEST(it_climbs_by_up_to_3_over_117_pixels) {
    ur_state state = rig_flight("");
    const ur_manta *manta = &state.view.players[0].manta;
    static const int HEIGHTS[] = {1, 3, 6, 9, 10, 10};
    for (size_t tick = 0; tick < PF_COUNT(HEIGHTS); tick++) {
        rig_hold(&state, tick < 4 ? "down" : "noop", 1);
        assert_int_equal(manta->y, RIG_Y + HEIGHTS[tick]);
    }
    rig_hold(&state, "up", 60);
    int top = manta->y;
    rig_hold(&state, "down", 60);
    assert_int_equal(manta->y - top, 117);
}

static void brake_into_a_turn(ur_state *state) {
    rig_hold(state, "left", 4);
    assert_int_equal(state->view.course.turn, 0); // at exactly speed 2
    rig_hold(state, "left", 1);
    assert_int_equal(state->view.course.turn, 32);
}

TEST(below_speed_2_it_turns_in_32_ticks_and_flies_the_other_way) {
    ur_state state = rig_flight("");
    brake_into_a_turn(&state);
    rig_hold(&state, "right", 32); // the stick has no say in a turn
    assert_int_equal(state.view.course.turn, 0);
    assert_int_equal(state.view.course.velocity, 448 - 32 * 40);
    int from = state.view.course.x;
    rig_hold(&state, "noop", 10);
    assert_int_equal(state.view.course.x, from - 30);
}

TEST(shots_pass_under_20_ticks_of_a_turn_but_walls_do_not) {
    int safe = 0;
    for (int ticks = 0; ticks < 32; ticks++) {
        ur_state state = rig_flight("");
        brake_into_a_turn(&state);
        rig_hold(&state, "noop", ticks);
        ur_state walled = state;
        rig_shoot(&state, 0);
        rig_hold(&state, "noop", 1);
        safe += state.view.phase == UR_PHASE_FLIGHT;
        rig_put(&walled, walled.view.course.x, RIG_Y, UR_TILE_WALL);
        rig_hold(&walled, "noop", 1);
        assert_int_equal(walled.view.phase, UR_PHASE_LOST);
    }
    assert_int_equal(safe, 20);
}

TEST(flying_off_either_end_at_full_speed_forces_a_turn) {
    ur_state state = rig_flight("");
    const ur_course *course = &state.view.course;
    for (int facing = 1; facing >= -1; facing -= 2) {
        for (int tick = 0; course->facing == facing || course->turn; tick++) {
            assert_true(tick < 1000);
            rig_hold(&state, facing > 0 ? "right" : "left", 1);
        }
        assert_true(facing > 0 ? course->x > state.view.hulls[0].columns * UR_TILE : course->x < 0);
        assert_true(course->velocity * -facing >= UR_SLOWEST);
    }
}

static ur_state before_a_slit(void) {
    ur_state state = rig_flight("");
    for (int y = 0; y < UR_HEIGHT; y += UR_TILE)
        if (y != RIG_Y)
            rig_put(&state, RIG_X + 160, y, UR_TILE_WALL);
    state.view.players[0].manta.y = RIG_Y + 7;
    return state;
}

TEST(only_a_manta_on_its_side_fits_a_gap_of_one_tile) {
    ur_state level = before_a_slit();
    rig_hold(&level, "noop", 80);
    assert_int_equal(level.view.players[0].lives, 2);

    ur_state rolled = before_a_slit();
    const ur_manta *manta = &rolled.view.players[0].manta;
    rig_hold(&rolled, "fire", 8);
    rig_hold(&rolled, "down_fire", 1);
    rig_hold(&rolled, "noop", 6);
    assert_int_equal(manta->roll, 7);
    rig_hold(&rolled, "noop", 65);
    assert_int_equal(manta->roll, 8);
    assert_int_equal(rolled.view.players[0].lives, 3);
    assert_true(rolled.view.course.x > RIG_X + 200);
}

static bool rolls_after(ur_state *state, int fire_ticks) {
    rig_hold(state, "noop", 1);
    rig_hold(state, "fire", fire_ticks);
    rig_hold(state, "up_fire", 1);
    rig_hold(state, "noop", 8);
    return state->view.players[0].manta.roll > 0;
}

TEST(a_roll_needs_held_fire_and_speed_3_and_ends_the_same_way) {
    ur_state state = rig_flight("");
    assert_false(rolls_after(&state, 7));
    assert_true(rolls_after(&state, 8));
    assert_false(rolls_after(&state, 8));
    assert_true(rolls_after(&state, 20));
    rig_hold(&state, "left", 1);
    rig_hold(&state, "noop", 8);
    assert_int_equal(state.view.players[0].manta.roll, 0);
    assert_false(rolls_after(&state, 20));
}

TEST(an_action_is_named_after_its_stick) {
    for (uint16_t action = 0; action < pf_game_uridium.action_count; action++) {
        const char *name = pf_game_uridium.actions[action].name;
        ur_stick stick = pf_uridium_stick(action);
        assert_int_equal(stick.x, !!strstr(name, "right") - !!strstr(name, "left"));
        assert_int_equal(stick.y, !!strstr(name, "down") - !!strstr(name, "up"));
        assert_int_equal(stick.fire, !!strstr(name, "fire"));
        assert_int_equal(pf_uridium_action(stick), action);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stick_adds_80_takes_64_and_holds_the_speed),
        cmocka_unit_test(it_climbs_by_up_to_3_over_117_pixels),
        cmocka_unit_test(below_speed_2_it_turns_in_32_ticks_and_flies_the_other_way),
        cmocka_unit_test(shots_pass_under_20_ticks_of_a_turn_but_walls_do_not),
        cmocka_unit_test(flying_off_either_end_at_full_speed_forces_a_turn),
        cmocka_unit_test(only_a_manta_on_its_side_fits_a_gap_of_one_tile),
        cmocka_unit_test(a_roll_needs_held_fire_and_speed_3_and_ends_the_same_way),
        cmocka_unit_test(an_action_is_named_after_its_stick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
