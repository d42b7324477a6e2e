// What a policy sees of `double-dare`: its view is a pf_dare_view.
#pragma once

#include "sim/views/race.h"

// What a move did. A pull does one of the first five.
typedef enum {
    PF_DARE_MIXED,
    PF_DARE_PAIR,
    PF_DARE_TRIPLE,
    PF_DARE_ONE_BAR,
    PF_DARE_TWO_BARS, // or three
    PF_DARE_TAKEN,
    PF_DARE_START, // nobody has moved yet
} pf_dare_event;

typedef struct {
    int32_t target, weight_bar, weight_other, pay_triple, pay_pair;
} pf_dare_rules;

typedef struct {
    pf_race race;
    pf_dare_rules rules;
    int32_t points; // of this turn, not yet banked
    int32_t moved;  // the points that the last move added, banked or lost
    uint8_t reels[PF_REELS];
    uint8_t event; // pf_dare_event
} pf_dare_view;

// What a pull that shows these reels does.
static inline pf_dare_event pf_dare_event_of(const uint8_t reels[PF_REELS]) {
    int bars = (reels[0] == PF_BAR) + (reels[1] == PF_BAR) + (reels[2] == PF_BAR);
    if (bars)
        return bars == 1 ? PF_DARE_ONE_BAR : PF_DARE_TWO_BARS;
    int pairs = (reels[0] == reels[1]) + (reels[1] == reels[2]) + (reels[0] == reels[2]);
    return pairs == 3 ? PF_DARE_TRIPLE : pairs ? PF_DARE_PAIR : PF_DARE_MIXED;
}

// The points that a pull without a bar adds.
static inline int32_t pf_dare_pay(const pf_dare_rules *rules, pf_dare_event event) {
    return event == PF_DARE_TRIPLE ? rules->pay_triple
           : event == PF_DARE_PAIR ? rules->pay_pair
                                   : 0;
}
