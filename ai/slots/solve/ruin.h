// An episode of `slots` as a gambler's ruin over pots and reels, solved without iteration.
#pragma once

#include "ai/slots/policies.h"
#include "ai/slots/solve/chain.h"
#include "ai/solve/solve.h"

typedef struct {
    pf_slots_rules rules;
    pf_pot_range range; // where the player may pull
    double pulling;     // and the chance that it does
} pf_ruin;

typedef struct {
    double bust_rate, pulls, gain;
} pf_ruin_result;

// What solving it takes.
typedef struct {
    double multiplications, bytes;
} pf_ruin_cost;

// Counts the work beforehand.
pf_ruin_cost pf_ruin_measure(const pf_ruin *ruin);

// Solves it, given the chain of its reels.
pf_status pf_ruin_solve(const pf_ruin *ruin, const pf_matrix *spin, const pf_runner *runner,
                        pf_ruin_result *result, pf_error *error);
