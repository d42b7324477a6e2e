// cmocka, and the checks that Playfield's tests share.
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "sim/core/episode.h"

// Opens a test function.
#define TEST(name) static void name(__attribute__((unused)) void **fixture)

// Fails with a message unless `condition` holds. Unlike cmocka's own checks, it tells the static
// analyser that a failed test goes no further.
#define assert_that(condition, ...)                                                                \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            print_error(__VA_ARGS__);                                                              \
            print_error("\n");                                                                     \
            fail();                                                                                \
            abort();                                                                               \
        }                                                                                          \
    } while (0)

// Receives the error of the calls that assert_ok and assert_fails check.
extern pf_error test_error;

// Checks a call that is given `&test_error`.
#define assert_ok(call) assert_that((call) == PF_OK, "%s: %s", #call, test_error.message)
#define assert_fails(call, status, words)                                                          \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_contains(test_error.message, words);                                                \
    } while (0)

#define assert_contains(text, words) test_contains(text, words, __FILE__, __LINE__)
#define assert_near(value, wanted, tolerance)                                                      \
    test_near(value, wanted, tolerance, __FILE__, __LINE__)

void test_contains(const char *text, const char *words, const char *file, int line);
void test_near(double value, double wanted, double tolerance, const char *file, int line);

// A prepared setup. `options` is "key=value,key=value" or ""; a seat is a policy or "me", and NULL
// stands for the game's default policy.
pf_setup test_setup(const char *game, const char *options, const char *seat0, const char *seat1);

// A new episode, reset with the seed, for the caller to free().
pf_episode *test_episode(const pf_setup *setup, uint64_t seed);

// How many rounds a long seeded test plays: `full`, or a tenth under a sanitizer.
uint64_t test_rounds(uint64_t full);
