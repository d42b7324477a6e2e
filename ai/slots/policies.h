// The fixed policies of the three slot games, for the kernels and solvers that recognise them.
#pragma once

#include "sim/core/policy.h"
#include "sim/slots/slots.h"
#include "sim/slots/take_it.h"

extern const pf_policy_kind pf_policy_pull, pf_policy_quit;                    // slots
extern const pf_policy_kind pf_policy_hold;                                    // double-dare
extern const pf_policy_kind pf_policy_take, pf_policy_uncover, pf_policy_best; // take-it

// The pots between which play goes on, both included.
typedef struct {
    int32_t low, high;
} pf_pot_range;

// Where a policy of `slots` pulls, short of bust and bank. False if no range describes it.
bool pf_slots_pulling_range(const pf_policy *policy, const pf_slots_rules *rules,
                            pf_pot_range *range);

// The points at which a policy of `double-dare` takes. False if no such number describes it.
bool pf_dare_holding_points(const pf_policy *policy, int32_t *points);

// Whether a policy of `take-it` chooses by the reels alone, and by whether its pot is empty.
bool pf_take_is_simple(const pf_policy *policy);

// What such a policy does when the reels have gone from `before` to the outer two of `reels`.
uint16_t pf_take_simple_action(const pf_policy *policy, const pf_take_rules *rules,
                               const uint8_t before[PF_REELS], const uint8_t reels[PF_REELS],
                               int32_t pot);
