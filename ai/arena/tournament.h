// A round robin on paired seeds. In a contest, each pair of players meets twice on every seed, once
// from each seat. In other games, each player takes every seat of its own episode on every seed.
#pragma once

#include "ai/batch/batch.h"
#include "ai/batch/sweep.h"
#include "ai/batch/tally.h"

// What a game is worth to a player, in half points. An episode that is cut off is a draw.
enum { PF_LOST, PF_DRAWN, PF_WON, PF_VERDICTS };

// Exact sums over seeds, the independent unit. A player's *total* on a seed is its half points in a
// contest, and else its return.
typedef struct {
    uint64_t seeds, truncated, digest;
    pf_sum totals[PF_MAX_PLAYERS];
    pf_sum products[PF_MAX_PLAYERS][PF_MAX_PLAYERS];
    // For players a < b, the seeds with each pair of results for a: from seat 0, and from seat 1.
    uint64_t meetings[PF_MAX_PLAYERS][PF_MAX_PLAYERS][PF_VERDICTS][PF_VERDICTS];
} pf_results;

typedef struct {
    size_t players;
    bool contest;
    pf_match *matches; // a contest's a against b is at a * players + b
} pf_tournament;

// Says why the row's players cannot make a tournament, if they cannot.
pf_status pf_tournament_check(const pf_sweep_row *row, pf_error *error);

// Prepares every match. `agent` is as for pf_match_prepare.
pf_status pf_tournament_open(pf_tournament *tournament, const pf_sweep_row *row, pf_agent *agent,
                             pf_error *error);

// Releases the matches. Harmless on a zeroed tournament.
void pf_tournament_close(pf_tournament *tournament);

// Adds the batch's seeds to the sums. Its `play` and `context` are filled in here.
pf_status pf_tournament_play(pf_results *sums, const pf_tournament *tournament, uint64_t seed,
                             pf_batch batch, const pf_runner *runner, pf_error *error);

// Adds other sums.
void pf_results_merge(pf_results *sums, const pf_results *other);
