// All that is known exactly about a design's rounds, whoever plays it.
#pragma once

#include "ai/machine/census.h"
#include "ai/solve/policy_table.h"
#include "ai/solve/pots.h"

// What one spin gives on average.
typedef struct {
    double pay, free_spins;
    double feature_rate;                                 // the chance that it wins any free spins
    double times[PF_PAY_NUMBERS], coins[PF_PAY_NUMBERS]; // by the number of a pay
} pf_spin_means;

typedef struct {
    int64_t pay, free_spins;
    double chance;
} pf_spin_chance;

// One block of memory.
typedef struct {
    pf_policy_table table;
    pf_spin_means means[PF_SPIN_KINDS];
    size_t counts[PF_SPIN_KINDS]; // of `results`; 0 without a census
    pf_spin_chance results[]; // of paid spins and then of free ones, as pf_census_sorted has them
} pf_analysis;

// A round's figures, in coins at a bet of 1. Those that need a census are NaN without one.
typedef struct {
    double mean, paid_mean, free_spins, feature_rate;
    double hit_rate, stddev, skew;
    double largest_spin, largest; // infinite if free spins can win more
} pf_round_figures;

// Works a spin's means out reel by reel. Unless pf_census_counts_pays, that is all of them.
void pf_spin_means_factor(const pf_design *design, int kind, pf_spin_means *means);

// Takes a shard of both censuses, leaving out the free spins' where the paid ones' will do.
pf_status pf_analysis_count(pf_census censuses[PF_SPIN_KINDS], const pf_design *design,
                            pf_shard shard, const pf_runner *runner, pf_error *error);

// About how many positions all of that looks at.
double pf_analysis_work(const pf_design *design);

// Makes an analysis, for the caller to free(), from those censuses; or with NULL from the reels
// alone.
pf_status pf_analysis_make(const pf_design *design, pf_census *censuses, pf_analysis **analysis,
                           pf_error *error);

// Holds the whole analysis of the options' design, until pf_policy_table_release.
pf_status pf_analysis_open(const pf_options *options, const pf_runner *runner,
                           const pf_analysis **analysis, pf_error *error);

// Whether that needs no work just now.
bool pf_analysis_is_ready(const pf_options *options);

// The most positions that one process is asked to look at.
#define PF_ANALYSIS_MAX_WORK 1e12

pf_round_figures pf_analysis_figures(const pf_analysis *analysis);

// The distribution of a round's pay, from an analysis with a census. With free spins it has no end,
// and is given up to at least `wanted` coins if that is feasible. The caller frees its `items`.
pf_status pf_analysis_payouts(const pf_analysis *analysis, const pf_design *design, int64_t wanted,
                              pf_payouts *payouts, pf_error *error);
