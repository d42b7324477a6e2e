// Plays sixteen boards at once, one in each lane of a vector, with a bit for each wire.
#pragma once

#include "sim/core/policy.h"
#include "sim/transfer/duel.h"

enum { PF_LANES = 16 };

// The policies that can play in lanes.
typedef enum { PF_HABIT_IDLE, PF_HABIT_RANDOM, PF_HABIT_C64, PF_HABIT_P90 } pf_habit;

// A policy in those terms. `late` is `p90` with a short fuse.
typedef struct {
    pf_habit habit;
    int side;         // as the parameter `side`
    int rest;         // steps after a shot
    int pace, margin; // it acts only while steps left <= pace * shots + margin
} pf_lane_policy;

// A generator for each lane. Even and odd lanes lie apart, so that 32-bit draws interleave into
// 16-bit lanes without a shuffle.
typedef struct {
    uint32_t words[4][2][PF_LANES / 2];
} pf_lane_streams;

typedef struct pf_lanes pf_lanes;
struct pf_lanes {
    // The same for all lanes.
    pf_duel_rules rules;
    pf_lane_policy policies[2];
    void (*play)(pf_lanes *lanes); // lays and plays a board in every lane

    // Set by the caller; a board moves the streams on.
    pf_lane_streams boards, seats[2];
    int16_t shots[2][PF_LANES];

    // What came of the board.
    int16_t leads[PF_LANES];  // the player's cells less the robot's
    int16_t steps[PF_LANES];  // of choice and play
    int16_t spoilt[PF_LANES]; // not 0 if a lot may have needed drawing again, as 1 in 2^21 may
};

// Describes a policy of `transfer`, and says whether it can play in lanes.
bool pf_lane_policy_from(pf_lane_policy *described, const pf_policy *policy);

// Clears the lanes, and chooses `play` for this processor.
void pf_lanes_init(pf_lanes *lanes, const pf_duel_rules *rules);

// Gives a lane its generator.
static inline void pf_lane_seed(pf_lane_streams *streams, int lane, pf_rng rng) {
    int parity = (lane & 1) ^ (__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__);
    for (int word = 0; word < 4; word++)
        streams->words[word][parity][lane / 2] = rng.s[word];
}

// The two builds of `play`.
void pf_lanes_play_avx2(pf_lanes *lanes);
void pf_lanes_play_portable(pf_lanes *lanes);
