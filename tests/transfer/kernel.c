// The duel's fast kernel plays the hosted game's episodes.
#include <stdio.h>

#include "ai/batch/kernel.h"
#include "tests/transfer/support.h"

static const char *const policies[] = {"c64", "p90", "late", "random", "idle"};

TEST(every_pair_of_policies_agrees_under_the_defaults) {
    for (size_t pair = 0; pair < 2 * PF_COUNT(policies) * PF_COUNT(policies); pair++) {
        const char *player = policies[pair / 2 % PF_COUNT(policies)];
        const char *robot = policies[pair / 2 / PF_COUNT(policies)];
        pf_setup setup = test_setup("transfer", pair % 2 ? "edition=p90" : "", player, robot);
        bool endless = strcmp(player, "idle") == 0 && strcmp(robot, "idle") == 0;
        test_kernel_agrees_on_batch(&setup, pair, endless ? 3 : test_rounds(300));
        pf_setup_release(&setup);
    }
}

TEST(seeded_options_and_parameters_agree) {
    for (uint64_t round = 0; round < test_rounds(1200); round++) {
        pf_rng rng = pf_rng_seed(round);
        char options[TEST_SPEC_SIZE], player[TEST_SPEC_SIZE], robot[TEST_SPEC_SIZE];
        test_duel_options(&rng, options);
        test_duel_policy(&rng, player);
        test_duel_policy(&rng, robot);
        for (int seat = 0; seat < 2; seat++)
            snprintf(options + strlen(options), TEST_SPEC_SIZE - strlen(options), ",%s_droid=%d",
                     seat ? "robot" : "player", pf_droids[pf_rng_below(&rng, PF_DROIDS)]);
        pf_setup setup = test_setup("transfer", options, player, robot);
        setup.max_steps = (uint32_t)pf_rng_between(&rng, 1, 900);
        test_kernel_agrees_on_batch(&setup, round, (size_t)pf_rng_between(&rng, 1, 50));
        pf_setup_release(&setup);
    }
}

TEST(the_cap_falls_on_the_same_step) {
    static const uint32_t caps[] = {1, 99, 100, 101, 199, 200, 201};
    pf_setup setup = test_setup("transfer", "", "c64", "c64");
    for (size_t i = 0; i < PF_COUNT(caps); i++) {
        setup.max_steps = caps[i];
        test_kernel_agrees_on_batch(&setup, i, 60);
    }
    pf_setup_release(&setup);
}

// Whether one of the first board's lots, among `total`, is thrown away and drawn again.
static bool redraws_a_lot(uint64_t seed, uint32_t total) {
    pf_rng rng = pf_rng_seed(seed);
    for (int lot = 0; lot < 4 * 12; lot++)
        if (pf_rng_next(&rng) * total < (0U - total) % total)
            return true;
    return false;
}

TEST(a_lot_that_is_drawn_again_agrees) {
    enum { SEEDS = 12, TOTAL = 1387 }; // 2^32 leaves a large remainder
    uint64_t seeds[SEEDS], seed = 0;
    for (int found = 0; found < SEEDS; seed++)
        if (redraws_a_lot(seed, TOTAL))
            seeds[found++] = seed;
    pf_setup setup = test_setup("transfer",
                                "dead_end_weight=112,generator_weight=255,changer_weight=255,"
                                "splitter_weight=255,joiner_weight=255,wire_weight=255",
                                "p90", "c64");
    test_kernel_agrees(&setup, seeds, SEEDS);
    pf_setup_release(&setup);
}

TEST(a_bypassed_duel_is_left_to_the_hosted_game) {
    pf_setup setup = test_setup("transfer", "bypass=true", "c64", "c64");
    assert_ptr_equal(pf_batch_kernel_choose(&setup), &pf_batch_kernel_plain);
    pf_setup_release(&setup);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_policies_agrees_under_the_defaults),
        cmocka_unit_test(seeded_options_and_parameters_agree),
        cmocka_unit_test(the_cap_falls_on_the_same_step),
        cmocka_unit_test(a_lot_that_is_drawn_again_agrees),
        cmocka_unit_test(a_bypassed_duel_is_left_to_the_hosted_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
