// Seeded random machines of the three slot games, and the mean of a metric over a batch.
#pragma once

#include "ai/batch/odds.h"
#include "tests/support/test.h"

// A prepared setup with random options and random fixed policies. Its pots are small, so that its
// episodes are short and it solves quickly.
pf_setup test_random_machine(const char *game, pf_rng *rng);

// Plays a batch as `odds` does. The tally is good until the next call.
const pf_tally *test_play_batch(const pf_setup *setup, uint64_t episodes);

// Fails unless the batch's estimate of a metric is within 4.5 standard errors of the exact value.
void test_metric_agrees(const pf_setup *setup, const pf_tally *tally, const char *name,
                        double exact);
