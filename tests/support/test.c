#include "tests/support/test.h"

#include "tests/support/setup.h"

pf_error test_error;

void test_contains(const char *text, const char *words, const char *file, int line) {
    if (text && strstr(text, words))
        return;
    print_error("'%s' is not in: %.2000s\n", words, text ? text : "(null)");
    _fail(file, line);
}

void test_near(double value, double wanted, double tolerance, const char *file, int line) {
    if (fabs(value - wanted) <= tolerance)
        return;
    print_error("%.12g is not within %g of %.12g\n", value, tolerance, wanted);
    _fail(file, line);
}

pf_setup test_setup(const char *game, const char *options, const char *seat0, const char *seat1) {
    pf_setup setup;
    assert_ok(setup_from_words(&setup, game, options, seat0, seat1, &test_error));
    return setup;
}

pf_episode *test_episode(const pf_setup *setup, uint64_t seed) {
    pf_episode *episode = pf_episode_alloc(setup);
    assert_that(episode, "out of memory");
    pf_episode_reset(setup, episode, seed, NULL);
    return episode;
}

uint64_t test_rounds(uint64_t full) {
    return TEST_SANITIZED ? (full + 9) / 10 : full;
}
