// Simulation agrees with the solvers, on seeded random machines and policies.
#include "sim/core/setup.h"
#include "sim/slots/slots.h"
#include "tests/slots/machines.h"
#include "tests/solve/solving.h"

// Compares every figure that both have, and returns how many that was.
static int compare(const pf_setup *setup, const pf_solution *solution, uint64_t episodes) {
    const pf_tally *tally = test_play_batch(setup, episodes);
    int compared = 0;
    for (size_t i = 0; i < solution->value_count; i++) {
        const pf_value *value = &solution->values[i];
        size_t index;
        if (pf_odds_find_metric(setup, value->name, &index, NULL) == PF_OK) {
            test_metric_agrees(setup, tally, value->name, value->value);
            compared++;
        }
    }
    return compared;
}

// Whether 32 pulls settle the reels, so that `pulls=N` measures the long run.
static bool settles(const pf_setup *setup) {
    pf_slots_rules rules = pf_slots_rules_make(&setup->options);
    bool lively = rules.reels.spin_max - rules.reels.spin_min >= 2;
    for (int i = 0; i < PF_SYMBOLS; i++)
        lively &= rules.reels.stop[i] <= 70;
    return !rules.pulls || !rules.reels.memory || lively;
}

static void compare_random_machines(const char *game, uint64_t machines, uint64_t episodes,
                                    const char *first, const char *second) {
    pf_rng rng = pf_rng_seed(episodes);
    uint64_t compared = 0;
    for (uint64_t round = 0; round < test_rounds(machines); round++) {
        pf_setup setup = test_random_machine(game, &rng);
        int seat = first && second ? (int)(round % 2) : 0;
        if (first)
            assert_ok(pf_setup_seat(&setup, seat, round % 4 < 2 || !second ? first : second,
                                    &test_error));
        pf_solution solution;
        pf_status status = pf_solve_setup(&setup, NULL, &solution, NULL, &test_error);
        if (status != PF_OK) {
            assert_contains(test_error.message, status == PF_INVALID ? "reveal=true" : "ever");
            continue;
        }
        if (solution.warning_count)
            continue;
        if (setup.game == &pf_game_slots && !settles(&setup)) {
            solution.values[0] = *pf_solution_find(&solution, "return");
            solution.value_count = 1;
        }
        assert_ok(pf_setup_prepare(&setup, &test_error));
        compared += compare(&setup, &solution, episodes) > 0;
        pf_setup_release(&setup);
    }
    assert_in_range(compared, test_rounds(machines) / 3 + 1, machines);
}

TEST(slots) {
    compare_random_machines("slots", 80, 40000, NULL, NULL);
    compare_random_machines("slots", 20, 20000, "random", NULL);
}

TEST(double_dare) {
    compare_random_machines("double-dare", 40, 40000, NULL, NULL);
    compare_random_machines("double-dare", 20, 10000, "optimal", "random");
}

TEST(take_it) {
    compare_random_machines("take-it", 20, 100000, NULL, NULL);
    compare_random_machines("take-it", 20, 10000, "optimal", "random");
}

TEST(best_without_reveal_loses_some_of_its_edge) {
    const char *options = "pot=6,target=20,stop_other=70,reveal=false";
    pf_solution solution = test_solve("take-it", options, "best", "take");
    pf_setup setup = test_setup("take-it", options, "best", "take");
    assert_int_equal(compare(&setup, &solution, test_rounds(400000)), 2);
    // `take` never shows the middle reel, so `best` plays as if the reels had no memory.
    assert_near(test_value(&solution, "gain_per_turn"), 0.90625, 1e-12);
}

TEST(the_bands_allow_for_correlation) {
    pf_setup setup = test_setup("slots", "pulls=1000,stop_match=100,stop_other=90", NULL, NULL);
    pf_solution solution;
    assert_true(pf_solve_quickly(&setup, &solution));
    size_t index;
    assert_ok(pf_odds_find_metric(&setup, "rtp", &index, &test_error));
    double error = pf_odds_estimate(test_play_batch(&setup, 10000), &setup, index).standard_error;
    double stddev = error * sqrt(1000 * 10000);
    assert_near(stddev / test_value(&solution, "long_run_stddev"), 1, 0.03);
    assert_true(fabs(stddev / test_value(&solution, "stddev") - 1) > 0.1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(slots),
        cmocka_unit_test(double_dare),
        cmocka_unit_test(take_it),
        cmocka_unit_test(best_without_reveal_loses_some_of_its_edge),
        cmocka_unit_test(the_bands_allow_for_correlation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
