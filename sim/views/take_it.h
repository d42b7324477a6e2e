// What a policy sees of `take-it`: its view is a pf_take_view.
#pragma once

#include "sim/views/race.h"

enum { PF_MIDDLE = 1 }; // the reel that is covered

typedef struct {
    pf_reel_rules reels;
    int32_t pot, target, pay_pair, pay_triple;
    bool reveal; // the middle reel is shown after `take` too
} pf_take_rules;

typedef struct {
    pf_race race;
    pf_take_rules rules;
    uint8_t reels[PF_REELS];  // the middle one may be PF_COVERED
    uint8_t before[PF_REELS]; // as they were shown before the latest spin
    bool uncovered;           // how the last turn ended
    int32_t won;              // and its payoff
    int32_t early_gain;       // seat 0's, over its first `sure_turns` turns
    uint32_t sure_turns;

    // All that the outer reels have told of the middle one since it was last seen.
    uint8_t alongside;                // where it would be if it had only turned with reel 1
    uint32_t blind_spins[PF_SYMBOLS]; // counted by the steps that reel 3 gained on reel 1
} pf_take_view;

// What a pull costs a seat with this pot.
static inline int32_t pf_take_cost(int32_t pot) {
    return pot > 0;
}

// The payoff of a turn that ends with this action. `take` does not read the middle reel.
static inline int32_t pf_take_pay(const pf_take_rules *rules, const uint8_t reels[PF_REELS],
                                  uint16_t action) {
    bool outer = reels[0] == reels[2];
    if (action == PF_RACE_TAKE)
        return outer ? rules->pay_pair : 0;
    if (reels[PF_MIDDLE] == PF_BAR)
        return 0;
    int pairs = outer + (reels[PF_MIDDLE] == reels[0]) + (reels[PF_MIDDLE] == reels[2]);
    return pairs == 3 ? rules->pay_triple : pairs ? rules->pay_pair : 0;
}
