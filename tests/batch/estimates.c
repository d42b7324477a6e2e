// Intervals mean what they say.
#include "ai/batch/odds.h"
#include "ai/solve/solve.h"
#include "tests/support/test.h"

static pf_moments wins_in(uint64_t wins, uint64_t episodes) {
    pf_moments moments = {0};
    pf_moments_add(&moments, (pf_sample){1, 1}, wins);
    pf_moments_add(&moments, (pf_sample){0, 1}, episodes - wins);
    return moments;
}

static void assert_wilson(uint64_t wins, uint64_t episodes, double low, double high) {
    pf_moments moments = wins_in(wins, episodes);
    pf_estimate estimate = pf_estimate_bounded(&moments, episodes, 0, 1);
    assert_near(estimate.low, low, 5e-5);
    assert_near(estimate.high, high, 5e-5);
}

TEST(a_rate_has_wilson_s_interval_and_never_a_width_of_zero) {
    assert_wilson(81, 263, 0.2553, 0.3662);
    assert_wilson(1, 29, 0.0005, 0.1718); // so near 0, the low end is Poisson's
    assert_wilson(0, 20, 0, 0.1611);
    assert_wilson(20, 20, 0.8389, 1);
    assert_wilson(1, 1, 0.2065, 1);
}

TEST(a_mean_has_student_s_interval_and_loses_no_digits_to_a_large_offset) {
    const int64_t offset = INT64_C(1) << 45;
    pf_moments moments = {0};
    pf_moments_add(&moments, (pf_sample){offset + 1, 1}, 1);
    assert_true(isnan(pf_estimate_mean(&moments, 1).low));
    for (int64_t value = 2; value <= 10; value++)
        pf_moments_add(&moments, (pf_sample){offset + value, 1}, 1);
    pf_estimate estimate = pf_estimate_mean(&moments, 10);
    assert_near(estimate.mean - (double)offset, 5.5, 0.01);
    assert_near(estimate.standard_error, sqrt(55.0 / 6 / 10), 1e-12);
    assert_near(pf_student_975(9), 2.2622, 2e-4);
    assert_near(pf_student_975(100), 1.9840, 1e-4);
}

TEST(trials_that_agree_within_an_episode_count_as_one) {
    pf_moments moments = {0};
    pf_moments_add(&moments, (pf_sample){50, 50}, 81);
    pf_moments_add(&moments, (pf_sample){0, 50}, 263 - 81);
    assert_near(pf_estimate_bounded(&moments, 263, 0, 1).low, 0.2553, 5e-5);
}

// The share of 1,000 seeds whose interval holds the exact value.
static double coverage(const char *game, const char *options, const char *metric,
                       uint64_t episodes) {
    enum { SEEDS = 1000 };
    pf_setup setup = test_setup(game, options, NULL, NULL);
    pf_match_player players[PF_MAX_SEATS] = {{setup.policies[0]}, {setup.policies[1]}};
    pf_match match;
    pf_solution solution;
    size_t index = 0;
    assert_ok(pf_match_prepare(&match, &setup, players, NULL, NULL, &test_error));
    assert_ok(pf_odds_find_metric(&setup, metric, &index, &test_error));
    assert_ok(pf_solve_setup(&setup, &(pf_runner){1}, &solution, NULL, &test_error));
    double exact = pf_solution_find(&solution, metric)->value;
    int covered = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        static pf_tally tally;
        memset(&tally, 0, sizeof tally);
        assert_ok(pf_odds_play(&tally, &match, seed, (pf_batch){.count = episodes}, &(pf_runner){1},
                               NULL, &test_error));
        pf_estimate estimate = pf_odds_estimate(&tally, &setup, index);
        covered += estimate.low <= exact && exact <= estimate.high;
    }
    print_message("%s of %s is covered %d times in %d\n", metric, game, covered, SEEDS);
    return (double)covered / SEEDS;
}

TEST(intervals_cover_the_exact_value_95_times_in_100) {
    assert_near(coverage("slots", "pulls=100", "net_per_pull", 200), 0.95, 0.02);
    assert_near(coverage("slots", "pulls=100", "hit_rate", 200), 0.95, 0.02);
    assert_near(coverage("double-dare", "target=30", "win_rate", 400), 0.95, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rate_has_wilson_s_interval_and_never_a_width_of_zero),
        cmocka_unit_test(a_mean_has_student_s_interval_and_loses_no_digits_to_a_large_offset),
        cmocka_unit_test(trials_that_agree_within_an_episode_count_as_one),
        cmocka_unit_test(intervals_cover_the_exact_value_95_times_in_100),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
