// What a tournament's results say about its players, with 95% intervals across seeds.
#pragma once

#include "ai/arena/tournament.h"
#include "ai/batch/estimate.h"

enum { PF_MAX_PAIRS = PF_MAX_PLAYERS * (PF_MAX_PLAYERS - 1) / 2 };

typedef struct {
    size_t a, b;                     // a stands higher
    pf_estimate score;               // a's share of their points; or a's return less b's
    pf_estimate seats[PF_MAX_SEATS]; // in a contest, a's share from each seat
    double p_value;                  // were they equally good; not adjusted
    bool significant;                // at 5% over all the pairs together, by Holm's method
} pf_comparison;

typedef struct {
    size_t order[PF_MAX_PLAYERS];        // the players, the best first
    pf_estimate scores[PF_MAX_PLAYERS];  // a share of all points; or a return
    pf_estimate ratings[PF_MAX_PLAYERS]; // in a contest
    size_t pair_count;
    pf_comparison pairs[PF_MAX_PAIRS];
} pf_standings;

// Works out the standings from the results of one or more seeds.
void pf_standings_make(pf_standings *standings, const pf_results *results, size_t players,
                       bool contest);

// A contest's figures for one player against another, from how many of `total` seeds gave it each
// result from seat 0 and from seat 1.
pf_comparison pf_comparison_of(const uint64_t meetings[PF_VERDICTS][PF_VERDICTS], uint64_t total);

// Fits a contest's Bradley-Terry ratings. They average 0, and 400 more means odds of ten to one.
void pf_ratings_fit(pf_estimate *ratings, const pf_results *results, size_t players);
