// Solves races in which a turn gathers points at the risk of losing them: `double-dare`, or Pig.
#pragma once

#include "ai/solve/policy_table.h"

enum { PF_MAX_JEOPARDY_GAINS = 6 };

typedef struct {
    int32_t target;
    bool equal_turns; // seat 1 always has its turn, and ties play on; else the first there wins
    // The chances of a pull's results, which add up to 1.
    double lose;    // the turn ends, and its points are lost
    double bank;    // the turn ends, and they are kept
    double nothing; // the turn goes on
    struct {
        double chance;
        int32_t points; // at least 1
    } gains[PF_MAX_JEOPARDY_GAINS];
    int gain_count;
} pf_jeopardy;

typedef struct {
    pf_policy_table head;
    int32_t target, horizon, reach;
    uint64_t takes[]; // for each position, a bit for each number of points below the horizon
} pf_jeopardy_table;

typedef struct {
    enum { PF_PLAYS_TO_WIN, PF_PLAYS_HOLD, PF_PLAYS_A_COIN, PF_PLAYS_TABLE } way;
    int32_t hold;                   // the points at which it takes
    const pf_jeopardy_table *table; // of the same race
} pf_jeopardy_player;

// The number of values that solving the race weighs.
double pf_jeopardy_size(const pf_jeopardy *race);

// The mean of what a turn banks, each counted as at most `most`. A player that plays to win makes
// that as large as it can. One that follows a table has no such mean.
pf_status pf_jeopardy_turn_mean(const pf_jeopardy *race, const pf_jeopardy_player *player,
                                int32_t most, double *mean, pf_error *error);

// Finds seat 0's chance to win, and the choices of each player that plays to win. The table is the
// caller's to free().
pf_status pf_jeopardy_solve(const pf_jeopardy *race, const pf_jeopardy_player players[2],
                            const pf_runner *runner, pf_jeopardy_table **table, pf_error *error);

// Whether the table takes these points.
bool pf_jeopardy_takes(const pf_jeopardy_table *table, int seat, const int32_t pots[2],
                       int32_t points);
