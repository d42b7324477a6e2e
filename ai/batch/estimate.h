// Means with honest 95% intervals. Episodes are independent; what happens within one need not be.
#pragma once

#include "ai/batch/tally.h"
#include "sim/core/json.h"

// A figure that too few episodes cannot give is NaN.
typedef struct {
    double mean, standard_error, low, high;
} pf_estimate;

// The 97.5% point of Student's t distribution.
double pf_student_975(uint64_t freedom);

// A mean of `episodes` with this standard error, and Student's interval.
pf_estimate pf_estimate_around(double mean, double standard_error, uint64_t episodes);

// The ratio of the values' sum to the counts' sum, with the delta method's standard error.
pf_estimate pf_estimate_mean(const pf_moments *moments, uint64_t episodes);

// The most by which one rare event raises and lowers an episode's value, and the least that the
// mean can be. All are 0 where nothing is known.
typedef struct {
    double up, down, least;
    bool guessed; // from the sample, so that it says nothing of what has not been seen
} pf_reach;

// What values that are never negative show of that by themselves: it follows from their variance
// over their mean.
pf_reach pf_reach_of_counts(const pf_moments *moments);

// pf_estimate_mean, with room for the rare events that the sample may have too few of. With no
// reach, it gives no interval from a few episodes, or from episodes that were all alike.
pf_estimate pf_estimate_wary(const pf_moments *moments, uint64_t episodes, pf_reach reach);

// The same for any estimate, of which `count` is the sum of the counts.
pf_estimate pf_estimate_widen(pf_estimate estimate, double count, uint64_t episodes,
                              pf_reach reach);

// pf_estimate_mean for a ratio that must lie in least..most, with Wilson's interval at the
// effective sample size: it stays within the bounds, and keeps a width when every episode agrees.
pf_estimate pf_estimate_bounded(const pf_moments *moments, uint64_t episodes, double least,
                                double most);

// Writes `mean`, `stderr`, `low` and `high` into an open object.
void pf_estimate_write(pf_estimate estimate, pf_json *json);

// The same, as an object of its own.
void pf_estimate_write_as(pf_estimate estimate, pf_json *json, const char *key);
