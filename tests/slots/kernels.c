// The fast kernels play the same episodes as the hosted games.
#include "ai/slots/kernels.h"
#include "sim/core/simd.h"
#include "tests/slots/machines.h"

enum { MAX_EPISODES = 300 };

static void assert_same_episodes(const pf_kernel *kernel, const pf_setup *setup, size_t count,
                                 uint64_t seed) {
    static pf_outcome plain[MAX_EPISODES], fast[MAX_EPISODES + 1];
    uint64_t seeds[MAX_EPISODES];
    for (size_t i = 0; i < count; i++)
        seeds[i] = pf_seed_derive(seed, i);
    assert_true(kernel->fits(setup));
    memset(fast, 0x5A, sizeof fast);
    pf_kernel_plain.play(setup, seeds, count, plain);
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

// The defaults, and then random machines with any number of episodes and often a tight step cap.
static void check_kernel(const pf_kernel *kernel, const char *game) {
    if (kernel != &pf_kernel_reels && !pf_simd_avx2())
        skip();
    pf_setup setup = test_setup(game, "", NULL, NULL);
    assert_same_episodes(kernel, &setup, MAX_EPISODES, 1);
    pf_rng rng = pf_rng_seed(2);
    for (uint64_t round = 0; round < test_rounds(1500); round++) {
        setup = test_random_machine(game, &rng);
        setup.max_steps = pf_rng_one_in(&rng, 3) ? 1 + pf_rng_below(&rng, 60) : 2000;
        assert_same_episodes(kernel, &setup, pf_rng_below(&rng, 40), round);
    }
}

TEST(the_portable_reels_match) {
    check_kernel(&pf_kernel_reels, "slots");
}

TEST(the_vector_reels_match) {
    check_kernel(&pf_kernel_reels_avx2, "slots");
}

TEST(double_dare_matches) {
    check_kernel(&pf_kernel_double_dare_avx2, "double-dare");
}

TEST(take_it_matches) {
    check_kernel(&pf_kernel_take_it_avx2, "take-it");
}

TEST(pots_beyond_32_bits_are_kept) {
    pf_setup setup = test_setup("slots",
                                "pulls=900000,pay_bar=1e4,pay_two_bars=1e4,"
                                "pay_three_bars=1e4,pay_three_slashes=1e4",
                                NULL, NULL);
    const pf_kernel *kernel = pf_kernel_choose(&setup);
    assert_same_episodes(kernel, &setup, 2, 3);
    pf_outcome outcome;
    kernel->play(&setup, &(uint64_t){3}, 1, &outcome);
    assert_true(outcome.scores[0] > INT32_MAX);

    setup =
        test_setup("slots", "pot=999990000,bank=1e9,stake=1e4,pay_bar=1e4", "quit:up=1e9", NULL);
    assert_same_episodes(pf_kernel_choose(&setup), &setup, 50, 4);
}

TEST(the_choice_follows_the_policies_and_the_switch) {
    pf_setup setup = test_setup("slots", "", "random", NULL);
    assert_ptr_equal(pf_kernel_choose(&setup), &pf_kernel_plain);
    setup = test_setup("take-it", "", "best", "random");
    assert_ptr_equal(pf_kernel_choose(&setup), &pf_kernel_plain);
    setup = test_setup("slots", "", NULL, NULL);
    assert_ptr_equal(pf_kernel_choose(&setup),
                     pf_simd_avx2() ? &pf_kernel_reels_avx2 : &pf_kernel_reels);
    setenv("PLAYFIELD_SIMD", "off", 1);
    assert_ptr_equal(pf_kernel_choose(&setup), &pf_kernel_reels);
    setup = test_setup("double-dare", "", NULL, NULL);
    assert_ptr_equal(pf_kernel_choose(&setup), &pf_kernel_plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_portable_reels_match),
        cmocka_unit_test(the_vector_reels_match),
        cmocka_unit_test(double_dare_matches),
        cmocka_unit_test(take_it_matches),
        cmocka_unit_test(pots_beyond_32_bits_are_kept),
        cmocka_unit_test(the_choice_follows_the_policies_and_the_switch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
