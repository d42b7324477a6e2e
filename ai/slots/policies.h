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

// A *situation* is all that the reels tell a seat of `take-it` at its choice: where the middle reel
// would be had it only turned with reel 1, the steps that reel 3 gained on reel 1, reel 3's
// symbol and reel 1's. Each is one digit in base 4.
enum { PF_TAKE_SITUATIONS = 256 };

// A bit for each situation in which a seat uncovers.
typedef struct {
    uint32_t words[PF_TAKE_SITUATIONS / 32];
} pf_take_choices;

// The situation after the reels have gone from `before` to the outer two of `reels`.
static inline unsigned pf_take_situation(const uint8_t before[PF_REELS],
                                         const uint8_t reels[PF_REELS]) {
    unsigned together = (unsigned)(reels[0] - before[0]);
    unsigned alongside = (before[PF_MIDDLE] + together) % PF_SYMBOLS;
    unsigned gained = ((unsigned)(reels[2] - before[2]) - together) % PF_SYMBOLS;
    return alongside << 6 | gained << 4 | (unsigned)reels[2] << 2 | reels[0];
}

// Whether the choices uncover in a situation.
static inline bool pf_take_uncovers(const pf_take_choices *choices, unsigned situation) {
    return choices->words[situation / 32] >> situation % 32 & 1;
}

// The choices of a simple policy, by whether it saw the middle reel before the spin and by what
// uncovering costs.
pf_take_choices pf_take_simple_choices(const pf_policy *policy, const pf_take_rules *rules,
                                       bool seen, int32_t cost);
