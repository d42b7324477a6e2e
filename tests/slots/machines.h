// Seeded random machines of the three slot games, and the mean of a metric over a batch.
#pragma once

#include "tests/support/test.h"

// A prepared setup with random options and random fixed policies. Its pots are small, so that its
// episodes are short and it solves quickly.
pf_setup test_random_machine(const char *game, pf_rng *rng);

typedef struct {
    double mean, error; // the standard error
} test_estimate;

// Estimates a metric, `return` or `win_rate` with the kernel that fits the setup.
test_estimate test_estimate_metric(const pf_setup *setup, const char *name, size_t episodes);

// Fails unless the estimate is within 4.5 standard errors of the exact value, and returns its
// error.
double test_metric_agrees(const pf_setup *setup, const char *name, size_t episodes, double exact);
