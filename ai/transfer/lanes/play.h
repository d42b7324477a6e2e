// Plays a board in each 16-bit SIMD lane, with a bit for each wire.
#pragma once

#include "ai/transfer/habit.h"
#include "ai/transfer/lanes/rows.h"

enum { PF_DUEL_LANES = PF_SIMD_LANES_16 };

typedef struct {
    // Set by the caller; a board moves the streams on.
    stream boards, seats[2];
    counts shots[2];

    // What came of the board.
    counts leads;    // the player's cells less the robot's
    counts steps;    // of choice and play
    unsigned spoilt; // the lanes in which a lot may have needed drawing again, as 1 in 2^21 may

    // The same for all lanes.
    pf_duel_rules rules;
    pf_duel_habit policies[2];
} pf_duel_lanes;

// Lays and plays a board in every lane.
#define pf_duel_lanes_play PF_SIMD_NAME(pf_duel_lanes_play)
void pf_duel_lanes_play(pf_duel_lanes *lanes);
