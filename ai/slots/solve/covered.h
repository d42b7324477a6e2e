// Solves the race of `take-it` by value iteration over both pots and the reels.
#pragma once

#include "ai/slots/policies.h"
#include "ai/solve/policy_table.h"

// The pairs of pots at which a turn can start: a row for each of seat 1's pots.
typedef struct {
    int32_t goal;
    int32_t climb; // the most that a turn adds to a pot
    int32_t rows;  // those from the goal up are reached only through ties
} pf_covered_grid;

typedef struct {
    pf_policy_table head;
    pf_covered_grid grid;
    pf_take_choices choices[]; // by pair of pots, and then seat
} pf_covered_table;

typedef struct {
    enum { PF_UNCOVERS_TO_WIN, PF_UNCOVERS_SIMPLY, PF_UNCOVERS_BY_COIN, PF_UNCOVERS_BY_TABLE } way;
    pf_take_choices simple[2]
                          [2]; // by `seen` and cost; also what one that plays to win does in doubt
    const pf_covered_table *table; // of the same machine
} pf_covered_player;

typedef struct {
    pf_take_rules rules;
    pf_covered_player players[2];
    double rounds;  // a rough mean of those that a game from empty pots lasts
    bool climbs;    // some seat's mean gain is above 0
    bool may_stall; // the pots might not climb, so it has to be shown that the race ends
} pf_covered_race;

// The number of values that solving the race holds.
double pf_covered_size(const pf_covered_race *race);

// Refuses a race that is plainly too long for the sweeps to settle.
pf_status pf_covered_check_length(const pf_covered_race *race, pf_error *error);

// Finds seat 0's chance to win. If `table` is not NULL, the choices of the seats that play to win
// are left there for the caller to free().
pf_status pf_covered_solve(const pf_covered_race *race, const pf_runner *runner, double *win_rate,
                           pf_covered_table **table, pf_error *error);

// A seat's choices in a turn that started with these pots.
const pf_take_choices *pf_covered_look_up(const pf_covered_table *table, int seat,
                                          const int32_t pots[2]);
