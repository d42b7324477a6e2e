// The fast kernels play the same episodes as the hosted games.
#include "ai/batch/kernel.h"
#include "tests/slots/machines.h"
#include "tests/support/levels.h"

enum { MAX_EPISODES = 300 };

static void assert_same_episodes(const pf_setup *setup, size_t count, uint64_t seed) {
    static pf_outcome plain[MAX_EPISODES], fast[MAX_EPISODES + 1];
    uint64_t seeds[MAX_EPISODES];
    for (size_t i = 0; i < count; i++)
        seeds[i] = pf_seed_derive(seed, i);
    pf_batch_kernel_plain.play(setup, seeds, count, plain);
    FOR_EACH_LEVEL (level) {
        const pf_batch_kernel *kernel = pf_batch_kernel_choose(setup);
        assert_ptr_not_equal(kernel, &pf_batch_kernel_plain);
        memset(fast, 0x5A, sizeof fast);
        kernel->play(setup, seeds, count, fast);
        for (size_t i = 0; i < count; i++) {
            assert_int_equal(fast[i].ticks, plain[i].ticks);
            assert_int_equal(fast[i].truncated, plain[i].truncated);
            assert_memory_equal(fast[i].returns, plain[i].returns, sizeof plain[i].returns);
            assert_memory_equal(fast[i].scores, plain[i].scores, sizeof plain[i].scores);
            assert_memory_equal(fast[i].samples, plain[i].samples, sizeof plain[i].samples);
        }
        assert_int_equal(fast[count].ticks, 0x5A5A5A5A);
    }
}

// The defaults, and then random machines with any number of episodes and often a tight step cap.
static void check_kernel(const char *game) {
    pf_setup setup = test_setup(game, "", NULL, NULL);
    assert_same_episodes(&setup, MAX_EPISODES, 1);
    pf_rng rng = pf_rng_seed(2);
    for (uint64_t round = 0; round < test_rounds(1500); round++) {
        setup = test_random_machine(game, &rng);
        setup.max_steps = pf_rng_one_in(&rng, 3) ? 1 + pf_rng_below(&rng, 60) : 2000;
        assert_same_episodes(&setup, pf_rng_below(&rng, 40), round);
    }
}

TEST(the_reels_match) {
    check_kernel("slots");
}

TEST(double_dare_matches) {
    check_kernel("double-dare");
}

TEST(take_it_matches) {
    check_kernel("take-it");
}

TEST(pots_beyond_32_bits_are_kept) {
    pf_setup setup = test_setup("slots",
                                "pulls=900000,pay_bar=1e4,pay_two_bars=1e4,"
                                "pay_three_bars=1e4,pay_three_slashes=1e4",
                                NULL, NULL);
    const pf_batch_kernel *kernel = pf_batch_kernel_choose(&setup);
    assert_same_episodes(&setup, 2, 3);
    pf_outcome outcome;
    kernel->play(&setup, &(uint64_t){3}, 1, &outcome);
    assert_true(outcome.scores[0] > INT32_MAX);

    setup =
        test_setup("slots", "pot=999990000,bank=1e9,stake=1e4,pay_bar=1e4", "quit:up=1e9", NULL);
    assert_same_episodes(&setup, 50, 4);
}

TEST(the_choice_follows_the_policies_and_the_level) {
    pf_setup setup = test_setup("slots", "", "random", NULL);
    assert_ptr_equal(pf_batch_kernel_choose(&setup), &pf_batch_kernel_plain);
    setup = test_setup("take-it", "", "best", "random");
    assert_ptr_equal(pf_batch_kernel_choose(&setup), &pf_batch_kernel_plain);
    setup = test_setup("slots", "", NULL, NULL);
    PF_SIMD_DECLARE(const pf_batch_kernel, pf_batch_kernel_reels);
    FOR_EACH_LEVEL (level)
        assert_ptr_equal(pf_batch_kernel_choose(&setup),
                         PF_SIMD_CHOOSE(pf_batch_kernel_reels, level));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reels_match),
        cmocka_unit_test(double_dare_matches),
        cmocka_unit_test(take_it_matches),
        cmocka_unit_test(pots_beyond_32_bits_are_kept),
        cmocka_unit_test(the_choice_follows_the_policies_and_the_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
