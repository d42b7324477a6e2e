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

// The same for a ratio that must lie in least..most, with Wilson's interval at the effective sample
// size: it stays within the bounds, and keeps a width when every episode agrees.
pf_estimate pf_estimate_bounded(const pf_moments *moments, uint64_t episodes, double least,
                                double most);

// Writes `mean`, `stderr`, `low` and `high` into an open object.
void pf_estimate_write(pf_estimate estimate, pf_json *json);
