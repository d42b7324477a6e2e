// The forecast, and what the views make of it.
#include "sim/transfer/observe.h"
#include "sim/views/transfer.h"
#include "tests/transfer/support.h"

// The cells of a side at the verdict, after the seats' moves and no more.
static pf_rows cells_in_the_end(pf_duel duel, int seat, int wire) {
    int side = pf_duel_side(&duel, seat);
    uint8_t *outer = duel.sides[side].points[PF_POINT_OUTER];
    if (wire != PF_PARKED && !outer[wire])
        outer[wire] = duel.rules.shot_frames;
    pf_duel_run(&duel, duel.steps_left * duel.rules.step_frames + duel.rules.run_out_frames);
    return pf_duel_cells(&duel, side);
}

static void check_forecast(const pf_duel *duel, pf_rng *rng) {
    pf_forecast forecast;
    pf_forecast_make(&forecast, duel);
    int seat = (int)pf_rng_below(rng, 2), side = pf_duel_side(duel, seat);
    int wire = (int)pf_rng_below(rng, duel->rules.wires);
    pf_rows cells = cells_in_the_end(*duel, seat, PF_PARKED);
    assert_int_equal(forecast.cells[side], cells);
    assert_int_equal(pf_forecast_gain(&forecast, side, wire),
                     pf_rows_count(cells_in_the_end(*duel, seat, wire)) - pf_rows_count(cells));
}

TEST(the_forecast_and_the_gains_are_what_really_happens) {
    for (uint64_t round = 0; round < test_rounds(200); round++)
        test_along_a_duel(round, check_forecast);
}

static float entry(const pf_duel *duel, int seat, const char *wanted) {
    float vector[PF_DUEL_VECTOR_SIZE];
    pf_duel_write_vector(duel, seat, vector);
    for (size_t i = 0; i < PF_DUEL_VECTOR_SIZE; i++) {
        char name[PF_NAME_SIZE];
        pf_duel_name_vector(i, name);
        if (strcmp(name, wanted) == 0)
            return vector[i];
    }
    assert_that(false, "no entry %s", wanted);
}

TEST(the_vector_lists_rows_from_the_cursor) {
    pf_duel duel = test_duel_board("<S>--------G", "C -", "", "");
    assert_near(entry(&duel, PF_PLAYER, "here_colour"), 0, 0);
    assert_near(entry(&duel, PF_PLAYER, "down2_gain"), -0.5, 0);
    assert_near(entry(&duel, PF_PLAYER, "down2_harm"), 0.5, 0);
    assert_near(entry(&duel, PF_PLAYER, "up1_generator"), 1, 0);
    test_duel_step(&duel, PF_DUEL_UP, PF_DUEL_DOWN);
    assert_near(entry(&duel, PF_PLAYER, "here_gain"), 0.5, 0);
    assert_near(entry(&duel, PF_PLAYER, "down1_foe_cursor"), 1, 0);
    assert_near(entry(&duel, PF_ROBOT, "up1_foe_gain"), 0.5, 0);
    assert_near(entry(&duel, PF_ROBOT, "here_colour"), -1, 0);
}

// Swaps the seats, and leaves the board as it is.
static void check_other_seat(const pf_duel *duel, pf_rng *rng) {
    (void)rng;
    pf_duel swapped = *duel;
    swapped.player_side = !duel->player_side;
    for (int seat = 0; seat < 2; seat++) {
        swapped.shots[seat] = duel->shots[!seat];
        swapped.cursors[seat] = duel->cursors[!seat];
    }
    float vectors[2][PF_DUEL_VECTOR_SIZE];
    pf_duel_write_vector(duel, PF_PLAYER, vectors[0]);
    pf_duel_write_vector(&swapped, PF_ROBOT, vectors[1]);
    assert_memory_equal(vectors[0], vectors[1], sizeof vectors[0]);
}

TEST(the_vector_is_the_same_from_either_seat) {
    for (uint64_t round = 0; round < 20; round++)
        test_along_a_duel(round, check_other_seat);
}

TEST(the_text_and_state_show_the_board_and_what_a_shot_would_do) {
    pf_duel duel = test_duel_board("<S>(J)", "G - C ", "x", " ");
    test_duel_fire(&duel, 3, 1);
    test_duel_step(&duel, PF_DUEL_DOWN, PF_DUEL_UP);
    pf_buffer out = {0};
    pf_duel_write_text(&duel, PF_PLAYER, &out);
    const char *text = pf_buffer_text(&out);
    assert_contains(text, "You: droid 476, 6 shots, on the left, cursor on wire 0\n");
    assert_contains(text, " 0 >> --x /----G----[ YOU ]         x----     0 dead\n");
    assert_contains(text, " 1    ----S         [ foe ]==============     1   +0  0,2 G\n");
    assert_contains(text, " 3    ====\\         [ foe ]--------------     3 live  4 with 5 C\n");
    assert_contains(text, " 5    ----/         [ foe ]--------------     5   -1  4 with 3 C\n");
    assert_contains(text, "-------------- << 11   +1  11\n");

    out.size = 0;
    pf_duel_write_state(&duel, PF_ROBOT, &(pf_json){.out = &out});
    text = pf_buffer_text(&out);
    assert_contains(text, "\"you\":{\"droid\":476,\"side\":\"right\",\"shots\":7,\"cursor\":11}");
    assert_contains(text, "\"left\":{\"outer_slots\":[\"splitter_top\",\"splitter\",");
    assert_contains(text, "\"outer_power\":[0,76,0,");
    pf_buffer_free(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_forecast_and_the_gains_are_what_really_happens),
        cmocka_unit_test(the_vector_lists_rows_from_the_cursor),
        cmocka_unit_test(the_vector_is_the_same_from_either_seat),
        cmocka_unit_test(the_text_and_state_show_the_board_and_what_a_shot_would_do),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
