// What a slot game does to a pot over many pulls. Each row says how it was found: exactly where
// that is feasible, and else by an approximation that is known to be good, or by simulation.
#pragma once

#include "ai/solve/pots.h"
#include "ai/solve/solver.h"

typedef struct {
    const pf_setup *setup;     // with its policy; the game has the option `pulls`, and `bust_rate`
    const pf_payouts *payouts; // or NULL if they are not known
    const pf_pots *pots;       // or NULL if the pot is no such chain
    double pulls_to_simulate;  // for one row
    bool lacks_episode;        // whether whole episodes are to be simulated too
} pf_bankroll;

// Writes `bands` and, unless the episodes have a fixed length, `bankroll` to the task's details.
pf_status pf_bankroll_write(const pf_bankroll *bankroll, const pf_solve_task *task,
                            pf_error *error);
