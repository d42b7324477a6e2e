// The known figures of the default machines, by simulation.
#include "tests/slots/machines.h"

static void check(const char *game, const char *options, const char *first, const char *second,
                  const char *metric, double exact, uint64_t episodes) {
    pf_setup setup = test_setup(game, options, first, second);
    test_metric_agrees(&setup, test_play_batch(&setup, test_rounds(episodes)), metric, exact);
    pf_setup_release(&setup);
}

TEST(the_long_run_of_each_slot_machine) {
    static const struct {
        const char *options;
        double hit_rate, net_per_pull, jackpot;
    } machines[] = {
        {"pulls=500", 0.344868592, 2.951795919, 0.031622864},
        {"pulls=1", 0.344868592, 2.951795919, 0.031622864},
        {"pulls=500,memory=false", 0.350526733, 3.140910304, 0.033508911},
        {"pulls=500,odds=2", 0.329036738, 1.146932075, 0.005848920},
        {"pulls=500,odds=2,memory=false", 0.326867218, 1.150029577, 0.005942139},
    };
    for (size_t i = 0; i < PF_COUNT(machines); i++) {
        pf_setup setup = test_setup("slots", machines[i].options, NULL, NULL);
        const pf_tally *tally = test_play_batch(&setup, test_rounds(200000));
        test_metric_agrees(&setup, tally, "hit_rate", machines[i].hit_rate);
        test_metric_agrees(&setup, tally, "net_per_pull", machines[i].net_per_pull);
        test_metric_agrees(&setup, tally, "jackpot", machines[i].jackpot);
    }
}

TEST(the_chance_of_going_bust) {
    check("slots", "odds=2,pot=5,bank=60", NULL, NULL, "bust_rate", 0.302906703, 1000000);
}

TEST(metrics_are_offered_only_where_they_are_fair) {
    static const char *const cases[][3] = {
        {"slots", "", "net_per_pull"},
        {"slots", "pulls=10", "bust_rate"},
        {"take-it", "reveal=false", "gain_per_turn"},
        {"take-it", "pot=1", "gain_per_turn"},
    };
    for (size_t i = 0; i < PF_COUNT(cases); i++) {
        pf_setup setup = test_setup(cases[i][0], cases[i][1], NULL, NULL);
        size_t index;
        assert_int_equal(pf_odds_find_metric(&setup, cases[i][2], &index, &test_error), PF_INVALID);
    }
}

TEST(double_dare_between_holders) {
    check("double-dare", "", "hold:at=10", "hold:at=28", "win_rate", 0.405777483, 500000);
}

TEST(the_gain_of_each_take_it_policy) {
    static const char *const policies[] = {"take", "uncover", "best"};
    static const double gains[][2] = {{0.25, 0.25}, {0.578125, 0.578125}, {0.966546939, 0.90625}};
    for (size_t i = 0; i < PF_COUNT(policies); i++) {
        check("take-it", "", policies[i], NULL, "gain_per_turn", gains[i][0], 100000);
        check("take-it", "memory=false", policies[i], NULL, "gain_per_turn", gains[i][1], 100000);
    }
}

// With reels that are easy to foresee and a race of a few turns, a mean over every turn is far out.
TEST(the_gain_in_a_short_race_is_not_biased_by_its_end) {
    pf_setup setup = test_setup("take-it", "pot=10,target=14,spin_min=0,spin_max=1,stop_other=99",
                                "take", "take");
    const pf_tally *tally = test_play_batch(&setup, 200000);
    test_metric_agrees(&setup, tally, "gain_per_turn", 0.25);
    const pf_moments *turns = &tally->metrics[PF_METRIC_OWN + 1];
    double gained = 0;
    for (int64_t pot = 0; pot < 100; pot++)
        gained += (double)tally->scores[pf_histogram_bin(pot)] * (double)(pot - 10);
    assert_true(fabs(gained / (double)turns->value - 0.25) > 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_long_run_of_each_slot_machine),
        cmocka_unit_test(the_chance_of_going_bust),
        cmocka_unit_test(metrics_are_offered_only_where_they_are_fair),
        cmocka_unit_test(double_dare_between_holders),
        cmocka_unit_test(the_gain_of_each_take_it_policy),
        cmocka_unit_test(the_gain_in_a_short_race_is_not_biased_by_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
