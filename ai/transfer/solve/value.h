// The value of a small duel, over all its boards, and the policy `optimal` that plays it.
#pragma once

#include "ai/solve/policy_table.h"
#include "ai/transfer/solve/board.h"
#include "sim/core/policy.h"

typedef struct {
    pf_policy_table head;
    double mixed_rate;
} pf_duel_table;

extern const pf_policy_kind pf_policy_transfer_optimal;

// Refuses options that are plainly too large.
pf_status pf_duel_check_small(const pf_options *options, pf_error *error);

// Holds the table of these options, as pf_policy_table_open does.
pf_status pf_duel_table_open(const pf_options *options, const pf_runner *runner, const void **table,
                             pf_error *error);

// The chance that `optimal` plays each action.
void pf_duel_optimal_chances(const pf_turn *turn, double chances[PF_DUEL_ACTIONS]);
