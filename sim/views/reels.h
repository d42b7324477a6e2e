// The three reels that the Vegas Slots games share.
#pragma once

#include "sim/core/base.h"

typedef enum { PF_BAR, PF_SLASH, PF_CHECKER, PF_CIRCLE, PF_SYMBOLS } pf_symbol;

enum {
    PF_REELS = 3,
    PF_REEL_PLACES = 64,     // the ways in which three reels can stand
    PF_COVERED = PF_SYMBOLS, // what a view holds for a reel that it may not see
    PF_MAX_SPIN = 1000,
    PF_MAX_PAY = 10000,
    PF_REELS_MAX_STEPS = 100000, // the default cap on an episode's ticks
};

// How a machine spins, as its options say.
typedef struct {
    int32_t spin_min, spin_max;
    int32_t stop[PF_SYMBOLS]; // the percentage chance to stop, by symbol
    bool matching;            // `stop` is by steps ahead of reel 1's symbol instead
    bool first_goes_on;       // reel 1 goes on after the common spin, as the others do
    bool memory;              // the reels keep their places between pulls
} pf_reel_rules;
