// The betting policies of `machine`.
#pragma once

#include "ai/solve/pots.h"
#include "sim/core/policy.h"
#include "sim/machine/machine.h"

extern const pf_policy_kind pf_policy_flat, pf_policy_proportional, pf_policy_martingale,
    pf_policy_stop_loss, pf_policy_bold, pf_policy_machine_optimal;

// Whether a policy's choice follows from the pot alone.
bool pf_machine_bets_by_pot(const pf_policy_kind *kind);

// The bet of a policy that makes the same one whenever the pot allows, and never stops; else 0.
int32_t pf_machine_flat_bet(const pf_policy *policy, const pf_machine_rules *rules);

// The highest bet that a policy may make, and the highest pot at which it may.
int32_t pf_machine_highest_bet(const pf_policy *policy, const pf_machine_rules *rules);
int64_t pf_machine_highest_pot(const pf_policy *policy, const pf_machine_rules *rules);

// The parameter `goal`, which is the first of `bold` and `optimal`.
#define PF_OPTION_GOAL                                                                             \
    {                                                                                              \
        "goal", "the pot at which it stops, or 0 for twice the first", PF_OPTION_INT, 0, 0,        \
            INT32_MAX                                                                              \
    }

static inline int64_t pf_machine_goal(const pf_options *parameters, const pf_machine_rules *rules) {
    return parameters->values[0] ? parameters->values[0] : 2 * rules->pot;
}

// Holds the table of `optimal`, or refuses one that is too large. `runner` may be NULL.
pf_status pf_machine_open_optimal(const pf_policy *policy, const pf_options *options,
                                  const pf_runner *runner, const void **table, pf_error *error);

// Whether that needs no work just now.
bool pf_machine_optimal_is_ready(const pf_policy *policy, const pf_options *options);
