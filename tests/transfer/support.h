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

// Plays one step, and returns whether that ended the duel.
bool test_duel_step(pf_duel *duel, uint16_t player, uint16_t robot);

// Plays a step in which each seat fires on a wire, as if its cursor were there, unless PF_PARKED.
void test_duel_fire(pf_duel *duel, int player_wire, int robot_wire);

// Plays steps without moves.
void test_duel_wait(pf_duel *duel, int steps);

// Calls `check` at each step of play in a short duel of random moves, under seeded options.
void test_along_a_duel(uint64_t seed, void (*check)(const pf_duel *duel, pf_rng *rng));
