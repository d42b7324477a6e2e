// The paddle, and paddle-demo.
#include "sim/paddles/demo.h"
#include "tests/paddles/views.h"

static const pf_scale *const scales[] = {&pf_scale_17, &pf_scale_18, &pf_scale_19, &pf_scale_21,
                                         &pf_scale_22};
static const pf_game *const game = &pf_game_paddle_demo;

static int cell_by_the_rule(const pf_scale *scale, int knob) {
    return scale->span - (int)floor(pf_paddle_reading(knob) * scale->span / 255.0);
}

TEST(a_knob_has_a_dead_band_at_each_end_of_a_quarter_turn) {
    for (int knob = 0; knob < 256; knob++)
        assert_near(pf_paddle_reading(knob), fmin(255, fmax(0, floor((160 - knob) * 255 / 64.0))),
                    0);
    assert_int_equal(pf_paddle_reading(97), 251);
    assert_int_equal(pf_paddle_reading(128), 127);
    assert_int_equal(pf_paddle_reading(159), 3);
}

TEST(a_knob_action_puts_the_bat_straight_where_its_reading_says) {
    for (size_t s = 0; s < PF_COUNT(scales); s++) {
        pf_paddle paddle = pf_paddle_start(scales[s]);
        assert_int_equal(paddle.knob, 128);
        for (int i = 0; i < 512; i++) {
            pf_paddle_act(&paddle, scales[s], PF_PADDLE_KNOB + i);
            assert_int_equal(paddle.knob, i % 256);
            assert_int_equal(paddle.cell, cell_by_the_rule(scales[s], i % 256));
            assert_int_equal(paddle.fire, i >= 256);
        }
        for (int cell = 0; cell <= scales[s]->span; cell++)
            assert_int_equal(cell_by_the_rule(scales[s], pf_paddle_knob_for(scales[s], cell)),
                             cell);
    }
}

static void check_turn(const pf_scale *scale, int knob, int action, int way) {
    int cell = cell_by_the_rule(scale, knob), nearest = knob;
    while (nearest >= 0 && nearest < 256 && cell_by_the_rule(scale, nearest) == cell)
        nearest += way;
    bool can = nearest >= 0 && nearest < 256;
    pf_paddle paddle = {0};
    pf_paddle_act(&paddle, scale, PF_PADDLE_KNOB_FIRE + knob);
    assert_int_equal(pf_paddle_legal(&paddle, scale) >> action & 1, can);
    pf_paddle_act(&paddle, scale, action);
    assert_int_equal(paddle.knob, can ? nearest : knob);
    assert_int_equal(paddle.cell, can ? cell + way : cell);
    assert_false(paddle.fire);
}

TEST(a_turn_goes_to_the_nearest_position_that_moves_the_bat_one_cell) {
    for (size_t s = 0; s < PF_COUNT(scales); s++) {
        for (int knob = 0; knob < 256; knob++) {
            check_turn(scales[s], knob, PF_PADDLE_BACK, -1);
            check_turn(scales[s], knob, PF_PADDLE_ON, 1);
        }
    }
}

static pf_demo new_demo(void) {
    pf_demo demo = {0};
    game->reset(&demo, &(pf_options){0}, 0);
    return demo;
}

TEST(the_registers_hold_the_readings_and_active_low_buttons) {
    pf_demo demo = new_demo();
    assert_contains(state_of(game, &demo, 0),
                    "{\"36872\":127,\"36873\":127,\"37151\":255,\"37152\":255}");
    play_named(game, &demo, "left_knob_96_fire", NULL);
    assert_contains(state_of(game, &demo, 0),
                    "{\"36872\":255,\"36873\":127,\"37151\":239,\"37152\":255}");
    play_named(game, &demo, "right_knob_160_fire", NULL);
    assert_contains(state_of(game, &demo, 0),
                    "{\"36872\":255,\"36873\":0,\"37151\":255,\"37152\":127}");
    assert_contains(state_of(game, &demo, 0), "{\"knob\":160,\"reading\":0,\"fire\":true}]");
}

TEST(the_left_knob_sets_the_demos_column_and_the_right_its_row) {
    pf_demo demo = new_demo();
    assert_contains(state_of(game, &demo, 0), "\"column\":11,\"row\":12,");
    play_named(game, &demo, "left", NULL);
    play_named(game, &demo, "down", NULL);
    assert_contains(state_of(game, &demo, 0), "\"column\":10,\"row\":13,");
    play_named(game, &demo, "right", NULL);
    play_named(game, &demo, "up", NULL);
    assert_contains(state_of(game, &demo, 0), "\"column\":11,\"row\":12,");
    play_named(game, &demo, "left_knob_0", NULL);
    play_named(game, &demo, "right_knob_255", NULL);
    assert_contains(text_of(game, &demo, 0), "\n22 |()  ");
    assert_near(vector_entry(game, &demo, 0, "ball_x"), 0, 0);
    assert_near(vector_entry(game, &demo, 0, "ball_y"), 1, 0);
    assert_int_equal(game->legal(&demo, 0), 0x33); // neither down nor left
}

TEST(each_step_of_fire_moves_the_colour_on) {
    static const int colours[] = {4, 5, 6, 7, 2, 3, 4};
    pf_demo demo = new_demo();
    for (size_t i = 0; i < PF_COUNT(colours); i++) {
        assert_int_equal(demo.colour, colours[i]);
        play_named(game, &demo, "fire", NULL);
    }
    play_named(game, &demo, "noop", NULL);
    assert_contains(text_of(game, &demo, 0), "Colour: green");
}

TEST(only_the_cap_ends_the_demo) {
    pf_setup setup = test_setup("paddle-demo", "", "random", NULL);
    pf_episode *episode = test_episode(&setup, 1);
    assert_true(episode->truncated && !episode->terminated);
    assert_int_equal(episode->ticks, 1000);
    assert_int_equal(episode->returns[0], 0);
    free(episode);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_knob_has_a_dead_band_at_each_end_of_a_quarter_turn),
        cmocka_unit_test(a_knob_action_puts_the_bat_straight_where_its_reading_says),
        cmocka_unit_test(a_turn_goes_to_the_nearest_position_that_moves_the_bat_one_cell),
        cmocka_unit_test(the_registers_hold_the_readings_and_active_low_buttons),
        cmocka_unit_test(the_left_knob_sets_the_demos_column_and_the_right_its_row),
        cmocka_unit_test(each_step_of_fire_moves_the_colour_on),
        cmocka_unit_test(only_the_cap_ends_the_demo),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
