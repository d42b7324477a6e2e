// Sums over episodes. They are integers, so tallies merge exactly, in any order.
#pragma once

#include "sim/core/episode.h"

typedef __int128 pf_sum;

// All that the mean and variance of a ratio of sums need.
typedef struct {
    pf_sum value, count, value_squared, count_squared, product;
} pf_moments;

// Every game has the first metric, contests have the second, and the game's own follow.
enum { PF_METRIC_RETURN, PF_METRIC_WIN_RATE, PF_METRIC_OWN };
enum { PF_TALLY_METRICS = PF_METRIC_OWN + PF_MAX_METRICS };

// Scores within 127 of zero have a bin each; beyond that a bin is at most a 64th of its value wide.
enum { PF_HISTOGRAM_SIDE = 36 * 64, PF_HISTOGRAM_BINS = 2 * PF_HISTOGRAM_SIDE - 1 };

typedef struct {
    uint64_t episodes, truncated, ticks;
    uint64_t digest; // the wrapping sum of pf_tally_mark
    pf_moments metrics[PF_TALLY_METRICS];
    uint64_t scores[PF_HISTOGRAM_BINS]; // of seat 0
} pf_tally;

// The hash of an episode's index and outcome.
uint64_t pf_tally_mark(uint64_t index, const pf_outcome *outcome);

// Whether a seat won a contest. Nobody wins an episode that was cut off.
static inline bool pf_outcome_won(const pf_outcome *outcome, int seat) {
    return !outcome->truncated && outcome->returns[seat] > 0;
}

// Adds a sample `times` times.
void pf_moments_add(pf_moments *moments, pf_sample sample, uint64_t times);

// Adds episode `index` of a batch.
void pf_tally_add(pf_tally *tally, const pf_game *game, uint64_t index, const pf_outcome *outcome);

// Adds another tally.
void pf_tally_merge(pf_tally *tally, const pf_tally *other);

// The bin of a score. Bins rise with their scores.
size_t pf_histogram_bin(int64_t score);

// The lowest and highest score of a bin.
void pf_histogram_range(size_t bin, int64_t *low, int64_t *high);

// Metric `index` of a tally, below PF_TALLY_METRICS, or NULL if the game has no such metric.
const pf_metric *pf_tally_metric(const pf_game *game, size_t index);
