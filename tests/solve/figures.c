// Exact figures that are known from elsewhere, or that can be worked out by hand.
#include <stdio.h>

#include "ai/slots/solve/jeopardy.h"
#include "proto/fields.h"
#include "sim/slots/slots.h"
#include "tests/solve/solving.h"

static const double ninth_place = 1e-9;

TEST(the_long_run_of_each_slot_machine) {
    static const struct {
        const char *options;
        double hit_rate, net_per_pull, jackpot;
    } machines[] = {
        {"pulls=1", 0.344868592, 2.951795919, 0.031622864},
        {"pulls=1,memory=false", 0.350526733, 3.140910304, 0.033508911},
        {"pulls=1,odds=2", 0.329036738, 1.146932075, 0.005848920},
        {"pulls=1,odds=2,memory=false", 0.326867218, 1.150029577, 0.005942139},
    };
    for (size_t i = 0; i < PF_COUNT(machines); i++) {
        pf_solution solution = test_solve("slots", machines[i].options, NULL, NULL);
        assert_near(test_value(&solution, "hit_rate"), machines[i].hit_rate, ninth_place);
        assert_near(test_value(&solution, "net_per_pull"), machines[i].net_per_pull, ninth_place);
        assert_near(test_value(&solution, "return"), machines[i].net_per_pull, ninth_place);
        assert_near(test_value(&solution, "jackpot"), machines[i].jackpot, ninth_place);
        assert_int_equal(solution.warning_count, 0);
    }
}

TEST(the_chance_of_going_bust) {
    pf_solution solution = test_solve("slots", "odds=2,pot=5,bank=60", NULL, NULL);
    assert_near(test_value(&solution, "bust_rate"), 0.302906703, ninth_place);
}

// Fresh reels show a bar first one time in 4, so 3 for a bar against a stake of 1 is a fair walk.
TEST(a_fair_machine_is_a_martingale) {
    const char *fair = "memory=false,pay_bar=3,pay_two_bars=3,pay_three_bars=3,pay_three_slashes=0,"
                       "pay_three_checkers=0,pay_three_circles=0,pot=40,bank=200";
    pf_solution solution = test_solve("slots", fair, NULL, NULL);
    assert_near(test_value(&solution, "rtp"), 1, 1e-14);
    assert_near(test_value(&solution, "stddev"), sqrt(3), 1e-12);
    assert_near(test_value(&solution, "long_run_stddev"), sqrt(3), 1e-12);
    assert_near(test_value(&solution, "return"), 0, ninth_place);
    assert_near(test_value(&solution, "bust_rate"), 1 - 40 / 202.0, 0.001); // it ends on 201 to 203
    assert_near(test_value(&solution, "pulls"), 40 * (202 - 40) / 3.0, 15);
}

TEST(the_mean_pull_of_an_episode_is_not_that_of_the_long_run) {
    pf_solution solution = test_solve("slots", "", NULL, NULL);
    double pulls = test_value(&solution, "pulls");
    double bias = test_value(&solution, "return") / pulls - test_value(&solution, "net_per_pull");
    double error_at_a_million = test_value(&solution, "long_run_stddev") / sqrt(1e6 * pulls);
    assert_near(bias / error_at_a_million, 9, 2);
}

static double number(const cJSON *object, const char *name) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

TEST(the_par_sheet_adds_up) {
    pf_solution solution = test_solve("slots", "stake=3,pay_two_bars=0,pulls=1", NULL, NULL);
    pf_buffer text = {0};
    pf_json json = {.out = &text};
    pf_json_object(&json, NULL);
    assert_ok(pf_solve_setup(&solution.setup, NULL, &(pf_solution){0}, &json, &test_error));
    pf_json_object_end(&json);
    cJSON *sheet = cJSON_Parse(pf_buffer_text(&text));
    const cJSON *lines = cJSON_GetObjectItem(sheet, "lines"), *line;
    const cJSON *bands = cJSON_GetObjectItem(sheet, "bands"), *second = bands->child->next;
    double shares = 0, hits = 0, rtp = test_value(&solution, "rtp");
    cJSON_ArrayForEach (line, lines) {
        shares += number(line, "share");
        hits += number(line, "pays") > 0 ? number(line, "chance") : 0;
    }
    assert_near(shares, rtp, 1e-14);
    assert_near(hits, test_value(&solution, "hit_rate"), 1e-14);
    assert_near(rtp, 1 + test_value(&solution, "net_per_pull") / 3, 1e-14);
    assert_near(number(cJSON_GetArrayItem(lines, PF_LINE_THREE_SLASHES), "share"),
                0.031622864 * 53 / 3, 1e-7);
    assert_near(test_value(&solution, "volatility_index") / test_value(&solution, "stddev"), 1.645,
                0.001);
    assert_near(number(bands->child, "pulls"), 1000, 0);
    assert_near(number(cJSON_GetArrayItem(bands, cJSON_GetArraySize(bands) - 1), "pulls"), 1e7, 0);
    // So many pulls are nearly normal, and their skew moves both ends up a little.
    assert_near(number(second, "high") - number(second, "low"),
                2 * 1.645 * test_value(&solution, "long_run_stddev") / 100, 1e-4);
    assert_near(number(second, "low") + number(second, "high") - 2 * rtp, 0.0007, 0.0003);
    cJSON_Delete(sheet);
    pf_buffer_free(&text);
}

TEST(a_long_run_that_depends_on_the_start_is_warned_of) {
    pf_solution solution = test_solve("slots", "spin_min=4,spin_max=4,pulls=1", NULL, NULL);
    assert_int_equal(solution.warning_count, 1);
    assert_contains(solution.warnings[0], "depends on where the reels start");
    // Reel 1 cycles here, but every start sees the same cycle.
    solution = test_solve("slots", "spin_min=1,spin_max=1,pulls=1", NULL, NULL);
    assert_int_equal(solution.warning_count, 0);
    assert_near(test_value(&solution, "hit_rate") - 3 * test_value(&solution, "jackpot"), 0.25,
                1e-12);
}

TEST(double_dare) {
    assert_near(test_win_rate("double-dare", "", NULL, NULL), 0.494215231, ninth_place);
    assert_near(test_win_rate("double-dare", "", "optimal:against=28", "hold:at=28"), 0.512639775,
                ninth_place);
    assert_near(test_win_rate("double-dare", "", "hold:at=10", "hold:at=28"), 0.405777483,
                ninth_place);
}

TEST(holding_at_28_banks_the_most_in_a_turn) {
    double gains[3];
    for (int i = 0; i < 3; i++) {
        char policy[PF_NAME_SIZE];
        snprintf(policy, sizeof policy, "hold:at=%d", 26 + 2 * i);
        pf_solution solution = test_solve("double-dare", "target=2", policy, NULL);
        gains[i] = test_value(&solution, "gain_per_turn");
    }
    assert_true(gains[1] > gains[0] && gains[1] > gains[2]);
}

TEST(optimal_play_cannot_be_exploited_but_a_best_response_exploits_more) {
    const char *small = "target=30";
    double value = test_win_rate("double-dare", small, "optimal", "optimal");
    double first = test_win_rate("double-dare", small, "optimal", "hold:at=8");
    double second = test_win_rate("double-dare", small, "hold:at=8", "optimal");
    assert_true(first > value && second < value);
    assert_true(test_win_rate("double-dare", small, "optimal:against=8", "hold:at=8") > first);
    assert_true(test_win_rate("double-dare", small, "hold:at=8", "optimal:against=8") < second);
    assert_true(test_win_rate("double-dare", small, "optimal:against=8", "optimal") < value);
    small = "pot=6,target=14";
    value = test_win_rate("take-it", small, NULL, NULL);
    assert_true(test_win_rate("take-it", small, "optimal", "best") > value);
    assert_true(test_win_rate("take-it", small, "best", "optimal") < value);
}

// Neller and Presser, "Optimal Play of the Dice Game Pig" (2004).
TEST(pig) {
    pf_jeopardy pig = {.target = 100, .lose = 1.0 / 6, .gain_count = 5};
    for (int face = 2; face <= 6; face++) {
        pig.gains[face - 2].chance = 1.0 / 6;
        pig.gains[face - 2].points = face;
    }
    pf_jeopardy_table *table;
    const pf_jeopardy_player players[2] = {{PF_PLAYS_TO_WIN}, {PF_PLAYS_TO_WIN}};
    assert_ok(pf_jeopardy_solve(&pig, players, NULL, &table, &test_error));
    assert_near(table->head.win_rate, 0.53059273, 1e-8);
    free(table);
}

TEST(the_gain_of_each_take_it_policy) {
    static const char *const policies[] = {"take", "uncover", "best", "best:forget=true"};
    static const double gains[][2] = {
        {0.25, 0.25}, {0.578125, 0.578125}, {0.966546939, 0.90625}, {0.90625, 0.90625}};
    for (size_t i = 0; i < PF_COUNT(policies); i++)
        for (int fresh = 0; fresh < 2; fresh++) {
            pf_setup setup = test_setup("take-it", fresh ? "memory=false" : "", policies[i], NULL);
            pf_solution solution;
            assert_true(pf_solve_quickly(&setup, &solution));
            assert_near(test_value(&solution, "gain_per_turn"), gains[i][fresh], ninth_place);
        }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_long_run_of_each_slot_machine),
        cmocka_unit_test(the_chance_of_going_bust),
        cmocka_unit_test(a_fair_machine_is_a_martingale),
        cmocka_unit_test(the_mean_pull_of_an_episode_is_not_that_of_the_long_run),
        cmocka_unit_test(the_par_sheet_adds_up),
        cmocka_unit_test(a_long_run_that_depends_on_the_start_is_warned_of),
        cmocka_unit_test(double_dare),
        cmocka_unit_test(holding_at_28_banks_the_most_in_a_turn),
        cmocka_unit_test(optimal_play_cannot_be_exploited_but_a_best_response_exploits_more),
        cmocka_unit_test(pig),
        cmocka_unit_test(the_gain_of_each_take_it_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
