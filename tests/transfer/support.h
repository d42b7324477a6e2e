// What the transfer suites share.
#pragma once

#include "sim/transfer/duel.h"
#include "tests/support/test.h"

enum { TEST_SPEC_SIZE = 400 };

// Seeded options for the duel's rules, far from the defaults, as "key=value,key=value".
void test_duel_options(pf_rng *rng, char options[TEST_SPEC_SIZE]);

// A seeded policy that can play in lanes, with seeded parameters.
void test_duel_policy(pf_rng *rng, char spec[TEST_SPEC_SIZE]);

// Checks that a setup has a fast kernel, which gives the hosted game's outcome for each seed, with
// vector instructions and without.
void test_kernel_agrees(const pf_setup *setup, const uint64_t *seeds, size_t count);

// The same for `count` episodes of a batch.
void test_kernel_agrees_on_batch(const pf_setup *setup, uint64_t seed, size_t count);

// The means of a batch.
typedef struct {
    double win_rate, mean_return, metric; // the metric is the game's first
} test_means;

// Plays a batch with the fastest kernel that fits.
test_means test_duel_batch(const char *game, const char *options, const char *seat0,
                           const char *seat1, size_t count);

// A duel at the start of play, with the player on the left, 7 shots against 8, and the left's frame
// first. Each string gives a stage's slots from the top, and plain wire follows: '-' wire, ' '
// empty, 'x' dead end, 'G' generator, 'C' changer, "<S>" a splitter and "(J)" a joiner.
pf_duel test_duel_board(const char *left_outer, const char *left_inner, const char *right_outer,
                        const char *right_inner);
