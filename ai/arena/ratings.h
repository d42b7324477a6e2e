// Bradley-Terry ratings, from any number of games between each pair.
#pragma once

#include "ai/batch/estimate.h"

enum { PF_MAX_RATED = 66 };

typedef struct {
    double at[PF_MAX_RATED][PF_MAX_RATED];
} pf_square;

typedef struct {
    size_t players;
    uint64_t seeds;            // the independent units behind it all
    double wins[PF_MAX_RATED]; // a draw is half of one
    pf_square games;           // between each two
    pf_square covariance;      // of each two players' wins
} pf_games_won;

// Fits ratings that average 0, where 400 more means odds of ten to one.
void pf_ratings_of(const pf_games_won *record, pf_estimate *ratings);
