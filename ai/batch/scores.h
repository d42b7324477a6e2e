// What a tally's histogram says of seat 0's scores.
#pragma once

#include "ai/batch/estimate.h"

// Writes `quantiles` and `histogram` into an open object.
void pf_scores_write(const pf_tally *tally, pf_json *json);

// How far the highest and lowest scores lie from the median.
pf_reach pf_scores_reach(const pf_tally *tally);
